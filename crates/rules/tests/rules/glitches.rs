//! The glitches that the Steam scoreboards bar (`rules-steam.md`, 18), and how any glitch is reported.

use crate::{
    ms::ms,
    scene::{Scene, scene},
};
use chipwright_level::{Pos, Ruleset};
use chipwright_rules::{Glitch, Glitches, Outcome, glitches};

fn uses(run: &Scene) -> Vec<(Glitch, u32, Pos)> {
    let uses = glitches(&run.level(), run.replay.ruleset, &run.replay).unwrap();
    uses.iter()
        .map(|used| (used.glitch, used.tick, used.at))
        .collect()
}

#[test]
fn switching_and_steering_in_one_turn_is_barred() {
    let scene = scene(Ruleset::Steam, "@E nE").legend("n = Melinda east");
    let run = scene.route("s- - sR");
    assert_eq!(
        uses(&run),
        [(Glitch::SimultaneousMovement, 9, Pos::new(1, 2))]
    );
    assert!(run.played().glitches().intersects(Glitches::BARRED));
    // It counts even if the other player, having had its turn, stays.
    assert_eq!(
        uses(&scene.route("sR")),
        [(Glitch::SimultaneousMovement, 3, Pos::new(1, 1))]
    );
    // A player in mid-step cannot steer.
    assert_eq!(uses(&scene.route("r sr")), []);
}

#[test]
fn stepping_inwards_between_two_rings_is_barred() {
    let scene = scene(Ruleset::Steam, "......E @b.....").legend("b = time bomb");
    let run = scene.route("R pR R U 73- L 6_ 4R");
    assert_eq!(run.outcome(), Some(Outcome::Won));
    assert_eq!(
        uses(&run),
        [(Glitch::ExplosionSneaking, 270, Pos::new(3, 1))]
    );
    // From a cell that the bomb never reaches, the same step is legal.
    let run = scene.route("R pR R R 73- L 6_ U 3R");
    assert_eq!((run.outcome(), uses(&run)), (Some(Outcome::Won), vec![]));
}

#[test]
fn routine_glitches_are_counted_but_not_listed() {
    let run = ms("@_.n.").legend("n = block on wall").given("0:E 2:E");
    assert_eq!(uses(&run), [(Glitch::Flick, 2, Pos::new(3, 1))]);
    let mut game = run.played();
    assert_eq!(
        game.glitches(),
        Glitches::NONE.with(Glitch::Boost).with(Glitch::Flick)
    );
    game.forget_glitches();
    assert_eq!(game.glitches(), Glitches::NONE);
}

#[test]
fn a_glitch_is_known_by_its_name_and_its_title() {
    for &glitch in Glitch::ALL {
        assert_eq!(
            [glitch.name(), glitch.title()].map(Glitch::from_name),
            [Some(glitch); 2]
        );
        assert_eq!(Glitches::BARRED.contains(glitch), glitch.is_barred());
    }
}
