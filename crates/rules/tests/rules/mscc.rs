//! `mouse-timing=mscc` (`rules-ms.md`, 19.3 and 19.4), which no reference trace reaches.

use crate::{ms::ms, scene::Scene};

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
    let run = worked_example().mscc().given("0:(4,0)");
    assert_eq!(
        run.names("twice-step", 4).lines()[1..],
        [
            "0 goal=5,3",
            "2 chip=2,3 slide=locked:E 1,3=00 2,3=6f/0c",
            "4 chip=4,3 slide=- 3,1=00 2,3=0c 3,3=4a 4,3=6f 1:ball@3,3S",
            "10 chip=5,3 goal=- 4,3=00 5,3=6f/15",
            "end won cause=- ticks=10 left=-",
        ]
    );
}

#[test]
fn the_early_step_also_comes_in_the_middle_of_a_turn() {
    ms("@_...E")
        .mscc()
        .given("0:E 1:(4,0)")
        .shows("1 goal=6,1; 2 chip=4,1; 6 chip=5,1; end won ticks=10")
        .names("twice-step", 2);
}

#[test]
fn a_waiting_input_prevents_the_early_step() {
    worked_example()
        .mscc()
        .given("0:(4,0) 4:E")
        .shows("end lost cause=hit ticks=3");
}

#[test]
fn the_early_step_is_the_move_of_its_turn() {
    worked_example()
        .mscc()
        .given("0:(4,0) 5:E")
        .shows("5 goal=-; end won ticks=8");
}

#[test]
fn an_early_step_that_fails_spends_the_turn_too() {
    ms("@_. ##E")
        .mscc()
        .given("0:(4,0) 5:S")
        .shows("4 chip=3,1 goal=-; end won ticks=8");
}

#[test]
fn a_slide_that_the_early_step_starts_goes_on_two_ticks_later() {
    ms("@_._E")
        .mscc()
        .given("0:(4,0)")
        .shows("4 chip=4,1; 6 chip=5,1; end won ticks=5");
}

#[test]
fn a_click_on_ice_is_kept() {
    let run = ms("@__..E").given("0:E 3:(3,0)");
    run.shows("4 chip=4,1").never("chip=5,1");
    run.mscc().shows("3 goal=6,1; 4 chip=5,1; end won ticks=10");
}

#[test]
fn a_click_ahead_is_dropped_if_the_ice_goes_on() {
    ms("@___..E")
        .mscc()
        .given("0:E 1:(5,0)")
        .shows("1 goal=7,1; 2 chip=3,1 goal=-; end unfinished");
}

#[test]
fn a_click_on_chip_is_no_click_ahead() {
    worked_example()
        .mscc()
        .given("0:(4,0) 3:(0,0)")
        .shows("3 goal=-; end lost cause=hit ticks=3");
}

#[test]
fn chip_dodges_off_a_force_floor_and_wins_a_tick_before_the_clock() {
    let run = ms("@>>>><<<<a #####E")
        .legend("a = glider west")
        .given("0:E 7:(1,1)");
    run.shows("end lost cause=hit ticks=7");
    run.mscc().shows("8 chip=6,2; end won ticks=7");
}

#[test]
fn chip_meets_a_rebounding_block_first() {
    let run = ms("
        ####.
        ____O@
        ####^
        ####^
    ")
    .given("0:(-1,2)");
    run.shows("end lost cause=hit ticks=15");
    run.mscc().shows("16 5,2=0a; 18 5,1=0a");
}

#[test]
fn keys_are_never_early() {
    let run = worked_example().given("2:E 4:E");
    assert_eq!(run.shows("end lost cause=hit").lines(), run.mscc().lines());
}
