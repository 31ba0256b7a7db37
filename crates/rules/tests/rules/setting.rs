//! How a Steam level begins when a script has a say, and its only yellow teleport.

use crate::steam::steam;
use chipwright_level::{Color, Kind, Pos, Ruleset, Tool};
use chipwright_rules::{Outcome, can_prove};

#[test]
fn a_player_starts_with_the_tools_and_keys_carried_in() {
    let mut run = steam("@~RE").route("3R");
    assert!(matches!(run.outcome(), Some(Outcome::Lost(_))));
    run.setting.tools[2] = Some(Tool::Flippers);
    run.setting.keys[Color::Red as usize] = 1;
    assert_eq!(run.outcome(), Some(Outcome::Won));
}

#[test]
fn a_script_sets_the_clock_voids_the_flags_and_picks_the_player() {
    let mut run = steam("@E nbE")
        .legend("n = Melinda east; b = bonus flag 100")
        .route("2R");
    (
        run.setting.seconds,
        run.setting.no_bonus,
        run.setting.player,
    ) = (Some(7), true, Some(2));
    let game = run.played();
    assert_eq!(
        (game.outcome(), game.player().unwrap().who.kind),
        (Some(Outcome::Won), Kind::Melinda)
    );
    assert_eq!(
        (game.status().seconds_left, game.status().bonus),
        (Some(7), 0)
    );
}

#[test]
fn nothing_is_proved_of_a_start_that_is_not_modelled() {
    let mut level = steam("@E").level();
    assert!(can_prove(&level, Ruleset::Steam));
    level.setting.unmodelled = true;
    assert!(!can_prove(&level, Ruleset::Steam));
}

#[test]
fn a_lone_yellow_teleport_cannot_be_picked_up_except_in_a_trace() {
    let run = |picture| steam(picture).legend("t = yellow teleport").route("R _");
    let lone = run("@t").played();
    assert_eq!(
        (lone.status().tools[0], lone.player().unwrap().at),
        (None, Pos::new(2, 1))
    );
    assert_eq!(
        run("@t#t").played().status().tools[0],
        Some(Tool::YellowTeleport)
    );
    run("@t").shows("14 2,1=01");
}
