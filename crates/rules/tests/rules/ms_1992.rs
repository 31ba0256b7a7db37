//! 1992 play (`rules-ms.md`, 19).

use crate::{ms::ms, scene::Scene};
use chipwright_level::Pos;
use chipwright_rules::{Crash, Outcome};

/// Asserts what a route comes to in 1992 play, and that Tile World makes something else of it.
#[track_caller]
fn differs(scene: Scene, route: &str, expected: &str) -> Scene {
    let run = scene.route(route);
    let original = run.in_1992();
    assert_ne!(original.shows(expected).lines(), run.lines());
    original
}

fn worked_example() -> Scene {
    ms("
        ##a
        ##v
        @_..E
    ")
    .legend("a = ball south")
}

#[test]
fn tile_world_lets_the_sliplist_land_on_chip() {
    assert_eq!(
        worked_example().given("0:(4,0)").lines()[1..],
        [
            "0 goal=5,3",
            "2 chip=2,3 slide=locked:E 1,3=00 2,3=6f/0c",
            "4 chip=3,3 slide=- slip=3,3S 3,1=00 2,3=0c 3,3=4a/6f 1:ball@3,3S",
            "end lost cause=hit ticks=3 left=-",
        ]
    );
}

#[test]
fn the_early_step_comes_before_the_sliplist() {
    differs(worked_example(), "(4,0)", "4 chip=4,3; end won ticks=11").names("twice-step", 4);
}

#[test]
fn a_goal_survives_ice() {
    differs(ms("@____..E"), "(7,0)", "10 chip=7,1; end won ticks=15");
}

#[test]
fn a_goal_survives_a_bounce() {
    let scene = ms("##E## ##X## @.O__ ##_##");
    differs(
        scene,
        "r - - r - (0,2) - u - - u - u",
        "14 chip=3,2; end won ticks=24",
    );
}

#[test]
fn early_steps_come_after_every_second_forced_step() {
    let scene = ms("@vvvvvv vvvvvvv vvvvvvv vvvvvvv vvvvvvv ***E***");
    differs(
        scene,
        "(8,4)",
        "4 chip=3,2; 6 chip=3,3; 8 chip=4,4; end won ticks=11",
    );
}

#[test]
fn the_mouse_adds_no_step_along_a_force_floor() {
    differs(ms("@>>>>>>>E"), "(8,0)", "6 chip=4,1; end won ticks=15");
}

#[test]
fn no_early_step_follows_the_first_forced_step_after_a_key() {
    worked_example()
        .route("- r+(3,0)")
        .in_1992()
        .shows("end lost cause=hit ticks=3");
}

#[test]
fn a_click_in_the_last_tick_of_a_turn_is_in_time() {
    differs(ms("@E"), "- (1,0)'", "end won ticks=3");
}

#[test]
fn a_blocked_early_step_ends_the_walk_after_a_late_sidestep() {
    differs(
        ms("@_.# ##.E"),
        "(4,1)",
        "4 chip=3,1; 10 chip=3,2; end unfinished",
    );
}

#[test]
fn a_mouse_flick_presses_no_button() {
    let scene = ms("@n1 . ] E").legend("n = block on wall");
    differs(scene, "(2,1) - D D", "end won ticks=8").names("button-smash", 4);
}

#[test]
fn the_first_early_key_is_kept_and_played_half_a_turn_late() {
    differs(ms("@.~ #E"), "r+d r", "end won ticks=5");
}

#[test]
fn two_keys_on_ice_give_a_twice_step() {
    let scene = ms("####a ####. ####v @___..E").legend("a = ball south");
    differs(scene, "- r r+r - r", "8 chip=6,4; end won ticks=13").names("twice-step", 8);
}

#[test]
fn a_random_force_floor_gives_two_tries_in_a_tick() {
    let mut run = ms("@&E").given("0:E").in_1992();
    run.replay.ticks = 1;
    let mut ends = [0_u32; 3];
    for seed in 0..800_u32 {
        run.replay.start.seed = seed.wrapping_mul(2_654_435_761);
        ends[usize::from(run.played().player().unwrap().at.x) - 1] += 1;
    }
    // 3/8 are back at the start, 1/4 are still on it, and 3/8 have won.
    assert!(
        ends.iter()
            .zip([300, 200, 300])
            .all(|(count, share)| count.abs_diff(share) < 40),
        "{ends:?}"
    );
}

#[test]
fn only_the_first_run_of_connections_holds_a_trap_open() {
    let scene = ms("@U.E# ##### 3#3#n ##U")
        .legend("n = block on brown button")
        .with("traps: 1,3->2,1 3,3->3,4 5,3->2,1");
    differs(scene, "3R", "end unfinished").never("chip=3,1");
}

#[test]
fn a_tank_on_a_blue_button_sets_the_controller_direction() {
    let scene = ms("t4 # @b~ .E # #n")
        .legend("t = tank east; b = bug north on trap; n = block on brown button")
        .with("traps: 2,6->2,3");
    differs(scene, "2_ D R", "end lost cause=hit ticks=3");
}

#[test]
fn a_sliding_tank_remembers_a_blue_press() {
    differs(
        ms("t____41 # @..4[E").legend("t = tank east"),
        "5R",
        "end won ticks=16",
    );
}

#[test]
fn another_species_blocks_a_clone_machine() {
    let scene = ms("@2[E # ab~1").legend("a = glider east on clone machine; b = ball east");
    differs(scene, "R 2_ 2R", "end unfinished").never("2:glider");
}

#[test]
fn an_item_or_monster_on_an_item_crashes_the_program() {
    for stack in [
        "red key on flippers",
        "ball north on red key",
        "red key on block",
    ] {
        let scene = ms("@aE")
            .legend(&format!("a = {stack}"))
            .with("monsters: none");
        let crash = Outcome::Crash(Crash::Transparency(Pos::new(2, 1)));
        assert_eq!(
            differs(scene, "2R", "end crash cause=- ticks=0").outcome(),
            Some(crash)
        );
    }
}

/// The top row has the clone block, and the bottom row room for its clone.
fn data_reset(top: &str, second: &str, column: usize) -> Scene {
    let bottom = "#".repeat(column - 1) + ".";
    ms(&format!("{top} {second} {} {bottom}", "# ".repeat(29)))
        .at_top_edge()
        .legend("a = wall on clone block north")
}

#[test]
fn a_connection_to_row_32_resets_chips_column_or_row() {
    let scene = data_reset("#######a", "###@2", 8).with("cloners: 5,1->8,32");
    differs(scene, "R", "0 chip=0,1 8,0=01/05 8,31=0a").names("data-reset", 0);
    let scene = data_reset("#.E######a", "@2", 10).with("cloners: 2,1->10,32");
    differs(scene, "2R", "0 chip=2,0; end won ticks=4");
}

#[test]
fn row_32_holds_the_number_of_levels() {
    let mut scene = data_reset("#a", "@2", 2).with("cloners: 2,1->2,32");
    scene.setting.levels_in_set = 0x15;
    differs(scene.clone(), "R", "0 2,0=01/15");
    // This many is the code of a trap, which the block cannot leave.
    scene.setting.levels_in_set = 0x2B;
    scene.route("R").in_1992().never("2,31=");
}

#[test]
fn a_need_of_32768_chips_never_opens_the_socket() {
    differs(ms("@cSE").with("chips: 40000"), "3R", "end unfinished").never("chip=3,1");
}

#[test]
fn a_listed_swimmer_never_moves() {
    differs(
        ms("s.@E")
            .legend("s = swimming Chip east")
            .with("monsters: 1,1"),
        "3_ R",
        "end won ticks=12",
    );
}

#[test]
fn chip_can_start_under_an_unlisted_monster() {
    let scene = ms("@~ aE")
        .legend("a = ball north on Chip south")
        .with("monsters: none");
    differs(scene, "R", "end won ticks=0");
}

#[test]
fn an_item_on_a_chip_tile_is_a_wall_and_a_covered_wall_stays_hidden() {
    differs(
        ms("a@E").legend("a = red key on swimming Chip north"),
        "L R",
        "end won ticks=4",
    );
    differs(
        ms("a@E").legend("a = red key on hidden wall"),
        "L R",
        "end won ticks=4",
    )
    .never("1,1=");
}
