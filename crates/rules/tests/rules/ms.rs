//! `rules-ms.md`.

use chipwright_level::{Ruleset, Start};
use chipwright_rules::{Game, Outcome};

use crate::scene::{Scene, scene};

pub(crate) fn ms(picture: &str) -> Scene {
    scene(Ruleset::Ms, picture)
}

/// 5.4
#[test]
fn boosting_moves_chip_again_as_a_slide_ends() {
    ms("@_..E")
        .given("0:E 2:E 4:E")
        .shows("2 chip=4,1; end won ticks=4")
        .names("boost", 2);
}

/// 5.2
#[test]
fn a_spring_step_is_two_moves_two_ticks_apart() {
    ms("@.E").given("2:E 4:E").shows("end won ticks=4");
}

/// 5.1, 5.2
#[test]
fn a_bump_spends_the_turn_and_an_early_key_waits() {
    ms("@E").given("0:N 1:E").shows("end won ticks=4");
}

/// 5.2
#[test]
fn a_force_floor_can_be_overridden_even_backwards() {
    ms("@>>. ##E")
        .given("0:E 2:S")
        .shows("2 chip=3,2; end won ticks=2")
        .names("override", 2);
    ms("@>>>>")
        .given("0:E 4:W")
        .shows("2 chip=3,1; 6 chip=4,1; 8 chip=5,1");
}

/// 5.3
#[test]
fn mouse_steps_come_in_the_second_half_of_a_turn() {
    ms("@.E")
        .given("0:(2,0)")
        .shows("0 goal=3,1; 2 chip=2,1; end won ticks=6");
}

/// 4.2
#[test]
fn monsters_move_before_chip_but_not_on_tick_0() {
    let gap = ms("#a @.. #.").legend("a = ball south");
    gap.given("0:E")
        .shows("0 chip=2,2; end lost cause=hit ticks=3");
    gap.given("4:E").shows("end lost cause=hit ticks=4");
}

/// 4.2
#[test]
fn a_monster_moves_again_at_once_after_a_slide() {
    ms("@ a__..")
        .legend("a = ball east")
        .shows("4 1:ball@3,2E; 6 1:ball@4,2E; 8 1:ball@5,2E");
}

/// 4.4
#[test]
fn chip_can_slide_but_not_walk_into_the_exit_as_time_runs_out() {
    ms("@E")
        .with("time: 1")
        .given("20:E")
        .shows("end lost cause=time ticks=20");
    ms("@_E")
        .with("time: 1")
        .given("19:E")
        .shows("end won ticks=19 left=1");
}

/// 4.5
#[test]
fn teeth_keep_to_odd_or_even_step() {
    let chase = ms("a....@").legend("a = teeth east");
    chase.shows("8 1:teeth@2,1E; 16 1:teeth@3,1E");
    chase.stepping(4).shows("4 1:teeth@2,1E; 12 1:teeth@3,1E");
}

/// 10.4
#[test]
fn slide_delay_skips_the_entry_after_a_blocked_one() {
    ms("@ a> a___")
        .legend("a = ball east")
        .shows("4 slip=2,3E+2,2E 2:ball@2,3E; 6 2:ball@3,3E")
        .names("slide-delay", 4);
}

/// 8.1
#[test]
fn a_sliding_block_cannot_be_pushed_along_its_line() {
    ms("@O>")
        .given("0:E 4:E")
        .never("chip=3,1")
        .names("headbanger", 4);
}

/// 8.1
#[test]
fn a_ram_stops_a_sliding_block() {
    ms("@O> #..")
        .given("0:E 4:S 8:E 12:N")
        .shows("0 slip=3,1E; 12 slip=-")
        .names("ram", 12);
}

/// 8.2, 12.2
#[test]
fn a_flicked_block_smashes_a_button() {
    ms("@a1[")
        .legend("a = block on wall")
        .given("0:E")
        .shows("0 2,1=01 3,1=0a/23")
        .never("4,1=26")
        .names("flick", 0)
        .names("button-smash", 0);
}

/// 17.2
#[test]
fn cross_checking_pushes_a_block_over_an_ice_corner() {
    ms("@O_7. ###.")
        .given("2:E 4:E")
        .shows("4 slip=4,1S; 6 chip=4,1 5,1=0a");
}

/// 5.3
#[test]
fn a_mouse_panel_flicks_one_way_and_steps_another() {
    ms("@a. ...")
        .legend("a = block on wall")
        .given("0:(2,1)")
        .shows("2 chip=1,2 3,1=0a");
}

/// 11.1
#[test]
fn partial_posting_passes_a_blocked_teleport_by() {
    ms("@T. TE T")
        .given("0:E")
        .shows("0 chip=1,2 slide=locked:E; end won ticks=1");
}

/// 11.2
#[test]
fn convergence_sends_a_block_off_looking_like_chip() {
    ms("@T.. TaT")
        .legend("a = block on wall")
        .given("0:E")
        .shows("0 slide=steerable:- 2,1=6c/0a; 2 2,1=0a 3,1=6c")
        .names("convergence", 0);
}

/// 9.3
#[test]
fn a_trapped_bug_leaves_the_way_its_controller_went() {
    ms("@3 a.. d. .")
        .legend("a = ball east; d = bug south on trap")
        .given("0:E")
        .shows("4 2:bug@2,3E");
}

/// 9.2
#[test]
fn the_concussion_rule_keeps_a_ball_that_faces_a_wall_in_its_trap() {
    ms("@3 .a")
        .legend("a = ball east on trap")
        .given("0:E")
        .shows("0 chip=2,1")
        .never("ball@1,2");
}

/// 13.1
#[test]
fn chip_can_stop_and_turn_on_an_open_trap() {
    ms("@U. aE")
        .legend("a = block on brown button")
        .given("0:E 12:S")
        .shows("end won ticks=12");
}

/// 12.3
#[test]
fn tank_top_reverses_the_facing_from_before_the_slide() {
    ms("@ av .4.")
        .legend("a = tank east")
        .shows("4 2,3=4e/28 1:tank@2,3W; 8 1:tank@1,3W")
        .names("tank-top", 4);
}

/// 12.3, 13.4
#[test]
fn frankenstein_turns_the_tank_on_a_clone_machine_for_good() {
    ms("@24 .ad")
        .legend("a = tank east on clone machine; d = tank east")
        .given("0:E 4:E")
        .shows("0 2:tank@2,2E; 4 2,2=4c/31; 8 2,2=4d/31 2:tank@1,2W");
}

/// 12.3
#[test]
fn spontaneous_generation_leaves_a_lifeless_tank() {
    ms("@ a2 d4")
        .legend("a = tank east; d = clone block east on clone machine")
        .shows("4 1,2=4d 2,2=4f/24 1:tank@2,2E");
}

/// 12.4
#[test]
fn a_parked_tank_stays_when_the_way_clears() {
    ms("@1 a[")
        .legend("a = tank east")
        .given("8:E")
        .shows("8 2,2=26")
        .never("tank@2,2");
}

/// 14.2
#[test]
fn chip_slides_out_from_under_a_clone_unless_a_monster_has_a_turn() {
    let legend = "a = clone block south on clone machine; o = block on force floor south; d = ball";
    ms("#a @o2 #E")
        .legend(legend)
        .given("2:E")
        .shows("2 2,2=0a/6e; end won ticks=3");
    ms("#a#d @o2 #E")
        .legend(legend)
        .given("2:E")
        .shows("end lost cause=hit ticks=3");
}

/// 3.2
#[test]
fn only_listed_monsters_move_but_all_kill() {
    ms("@a.")
        .legend("a = ball east")
        .with("monsters: none")
        .given("20:E")
        .never("ball")
        .shows("end lost cause=hit ticks=20");
}

/// 3.2
#[test]
fn with_no_chip_tile_chip_starts_unseen_in_the_corner() {
    ms("E")
        .at_top_edge()
        .given("0:E")
        .shows("start chip=0,0; end won ticks=0");
}

/// 6.5, 7.3
#[test]
fn fire_stops_a_bug_and_kills_a_glider() {
    ms("@ # a*").legend("a = bug east").never("1,3=00");
    ms("@ d*").legend("d = glider east").shows("4 1,2=00 1:");
}

/// 16
#[test]
fn chip_keeps_what_is_buried_under_floor_and_a_monster_erases_it() {
    ms("@o. ao.")
        .legend("a = ball east; o = floor on water")
        .given("0:E 4:E")
        .shows("0 2,1=3f/03; 4 2,1=03 2,2=4b; 8 2,2=00");
}

/// 13.2, 13.4. In the 1992 program these reach into its memory.
#[test]
fn a_connection_to_below_the_map_does_nothing() {
    let plain = ms("@23E").given("0:E 4:E 8:E");
    let wired = plain
        .clone()
        .with("cloners: 2,1->0,32")
        .with("traps: 3,1->5,40");
    assert_eq!(wired.shows("end won").lines(), plain.lines());
}

/// 4.4, and 4.2 of the Lynx rules.
#[test]
fn an_untimed_game_is_given_up_in_the_end() {
    for ruleset in [Ruleset::Ms, Ruleset::Lynx] {
        let mut game = Game::new(&ms("@E").level(), ruleset, Start::standard(ruleset)).unwrap();
        game.idle_until(8_388_606);
        assert_eq!(game.verdict(), None);
        game.idle_until(8_388_608);
        assert!(matches!(game.verdict(), Some(Outcome::Lost(_))));
    }
}
