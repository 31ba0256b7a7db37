//! `rules-steam.md`, and `rules-steam-elements.md` for sections that begin with E.
//!
//! Tools in a trace: `3b` skates, `3c` suction boots, `3d` fire boots, `3e` flippers, `12` a yellow teleport.

use chipwright_level::{Pos, Ruleset};
use chipwright_rules::{Crash, Outcome};

use crate::scene::{Scene, scene};

pub(crate) fn steam(picture: &str) -> Scene {
    scene(Ruleset::Steam, picture)
}

/// 17
#[test]
fn a_step_takes_twelve_frames_and_six_onto_ice() {
    steam("@._..")
        .given("1-33:E")
        .shows("3 2,1@chip:E*; 15 3,1@chip:E*; 21 4,1@chip:E*; 33 5,1@chip:E*");
}

/// 6.1
#[test]
fn keys_count_only_on_every_third_frame_and_opposites_cancel() {
    steam("@. .")
        .given("4-5:E 9:EWS 12:S")
        .never("2,1@chip")
        .shows("12 1,2@chip:S*");
}

/// 8.2
#[test]
fn a_pushed_block_arrives_a_frame_before_the_player() {
    steam("@O~")
        .given("3:E")
        .shows("3 2,1@chip:E* 3,1@block; 13 3,1@fx");
}

/// 11.4
#[test]
fn the_clock_loses_a_frame_on_a_win_and_runs_out_a_frame_early() {
    steam("@E")
        .with("time: 10")
        .given("3:E")
        .shows("end won frames=14 time=585");
    steam("@E")
        .with("time: 1")
        .shows("end lost frames=59 time=0");
}

/// 11.4
#[test]
fn every_player_must_leave_so_a_map_with_none_is_won() {
    steam("E").shows("end won frames=1");
    steam("@E @E")
        .given("3:E 15:E")
        .shows("14 1,2@chip:S*; end won frames=26");
}

/// E7
#[test]
fn a_time_penalty_ends_an_untimed_level() {
    steam("@p")
        .legend("p = time penalty")
        .given("3:E")
        .shows("end lost frames=14");
}

/// E9.3
#[test]
fn teeth_chase_chip_and_flee_from_melinda() {
    steam("a....@")
        .legend("a = teeth")
        .shows("12 2,1@teeth:E; 36 3,1@teeth:E; 60 4,1@teeth:E");
    steam(".a.M")
        .legend("a = teeth; M = Melinda")
        .shows("12 1,1@teeth:W");
}

/// 7.1
#[test]
fn a_monster_kills_by_looking_unless_there_is_a_helmet() {
    steam("a@")
        .legend("a = tank east")
        .shows("end lost frames=3");
    steam("@H...a")
        .legend("a = tank west; H = helmet")
        .given("3:E")
        .shows("27 3,1@tank:W; end unfinished");
}

/// 10.4
#[test]
fn a_force_floor_carries_the_player_once_and_can_then_be_left() {
    steam("@>>> #...")
        .given("3:E 9-15:S")
        .shows("9 3,1@chip:E*; 15 3,2@chip:S*")
        .names("override", 15);
}

/// 10.4
#[test]
fn a_player_who_starts_on_a_loop_of_force_floors_can_never_steer() {
    steam("E@v #^<")
        .legend("@ = player on force floor east")
        .given("1-200:W")
        .shows("2 3,1@chip:E*; 8 3,2@chip:S*; end unfinished");
}

/// 6.3
#[test]
fn two_keys_probe_both_ways() {
    steam("#. #O @..")
        .given("3:E 15:NE")
        .shows("15 2,1@block 3,3@chip:E*")
        .names("block-slap", 15);
    steam("@o")
        .legend("o = steel foil")
        .given("3:E 15:NE")
        .shows("15 2,0=50 3,1=50");
}

/// E8.1
#[test]
fn a_teleport_is_tried_once_and_is_then_like_floor() {
    steam("@T#T #E")
        .given("3:E 18:S")
        .shows("18 2,2@chip:S*; end won")
        .names("no-way-out", 14);
}

/// E8.2
#[test]
fn a_red_teleport_turns_the_actor_until_there_is_a_way_out() {
    steam("@t#t ###.")
        .legend("t = red teleport")
        .given("3:E")
        .shows("14 4,1@chip:S*; 15 4,2@chip:S*");
}

/// E4.3
#[test]
fn a_trap_ejects_only_as_it_opens() {
    steam("@3 a.")
        .legend("a = block east on trap")
        .given("3:E")
        .shows("14 1,2=41 2,2@block");
    steam("@U. aE")
        .legend("a = block on brown button")
        .given("3:E 30:S")
        .never("3,1@chip")
        .shows("end won frames=41");
}

/// 8.4, 8.5
#[test]
fn a_yellow_teleport_forces_a_second_automatic_drop() {
    steam("@twfkm")
        .legend("t = yellow teleport")
        .given("3-51:E")
        .shows("62 6,1=3e+01 6,1@chip:E*[3d,3b,3c,12]");
}

/// 8.4
#[test]
fn boots_protect_from_the_terrain_that_they_lie_on() {
    steam("@aE")
        .legend("a = flippers on water")
        .given("3-15:E")
        .shows("end won frames=26");
}

/// 6.2
#[test]
fn cycle_comes_before_drop_and_drop_before_switch() {
    steam("@fw. M")
        .legend("M = Melinda")
        .given("3-27:E 39:sdc")
        .shows("39 4,1=3e+01 4,1@chip:E[3d] 1,2@melinda:S*");
}

/// 6.5
#[test]
fn both_players_move_if_the_one_switched_to_acts_later() {
    let pair = steam("@. M.").legend("M = Melinda");
    pair.given("3:sE").shows("3 2,1@chip:E 1,2@melinda:S*");
    pair.given("3:s 6:sE").shows("6 2,1@chip:E* 2,2@melinda:E");
}

/// 16.2
#[test]
fn switching_to_a_player_who_has_just_died_does_no_harm() {
    steam("@ aM")
        .legend("a = tank east; M = Melinda")
        .given("3:s")
        .shows("end lost frames=3");
}

/// 9.3
#[test]
fn a_hooked_block_that_acts_first_follows_a_frame_late() {
    steam("#@ .pO")
        .legend("p = hook")
        .given("3:S 15:W")
        .shows("15 1,2@chip:W*[92]; 16 2,2@block");
}

/// E11, 17
#[test]
fn a_time_bomb_goes_off_in_three_rings() {
    steam("@....")
        .legend("@ = player on time bomb")
        .given("3-39:E")
        .shows("3 1,1@tnt; 257 1,0=01; 258 0,0=01; 259 3,0=01; end unfinished");
}

/// E3.6
#[test]
fn jet_life_turns_a_row_of_three_into_a_column() {
    steam("@ #o jjj #o")
        .legend("o = flame jet; j = burning flame jet")
        .with("jet-life: 10")
        .shows("1 2,2=60 1,3=5f 3,3=5f 2,4=60; 11 2,2=5f 1,3=60");
}

/// Chip slides into a block on a turtle in frame 21, and takes the place of the splash. When that
/// vanishes in frame 37, it leaves his cell with no occupant (9.2, 12).
fn spring_mining() -> Scene {
    steam("@w_a.").legend("a = block on turtle").given("3-15:E")
}

/// 16.1
#[test]
fn a_despawned_player_who_drops_a_tool_crashes_the_game() {
    spring_mining()
        .given("36:d")
        .names("despawn", 21)
        .shows("end unfinished");
    let outcome = spring_mining()
        .given("39:d")
        .shows("end crash frames=39")
        .outcome();
    assert_eq!(
        outcome,
        Some(Outcome::Crash(Crash::DespawnedDrop(Pos::new(4, 1))))
    );
}

/// 12
#[test]
fn a_despawned_player_is_an_occupant_again_after_a_step() {
    spring_mining()
        .given("39:W 75:d")
        .shows("75 2,1=3e+01; end unfinished");
}

/// 14
#[test]
fn on_a_split_screen_a_replay_drives_the_first_player_and_two_cannot_switch() {
    let pair = steam("@E ME").legend("M = Melinda").given("3:s 6:E");
    pair.shows("6 2,2@melinda:E*");
    pair.with("view: split")
        .shows("6 2,1@chip:E*; end unfinished")
        .never("2,2@melinda");
}

/// 14
#[test]
fn on_a_split_screen_switching_skips_the_other_controllers_player() {
    let three = steam("@ M @").legend("M = Melinda").given("3:s 6:s");
    three.shows("3 1,3@chip:S*; 6 1,2@melinda:S*");
    three
        .with("view: split")
        .shows("3 1,3@chip:S*; 6 1,1@chip:S*");
}

/// 14
#[test]
fn on_a_split_screen_teeth_chase_the_nearer_player_and_the_second_on_a_tie() {
    let between = |picture| steam(picture).legend("a = teeth");
    between("@...a..@").shows("12 4,1@teeth:W");
    between("@...a..@")
        .with("view: split")
        .shows("12 6,1@teeth:E");
    between("@..a...@")
        .with("view: split")
        .shows("12 3,1@teeth:W");
    between("@..a..@")
        .with("view: split")
        .shows("12 5,1@teeth:E");
}

/// 14, E9.6
#[test]
fn on_a_split_screen_a_doppelganger_copies_the_nearer_player() {
    let mirror = steam("@. # a. M")
        .legend("a = mirror Chip; M = Melinda")
        .given("3:E");
    mirror.shows("6 2,3@dchip:E");
    mirror.with("view: split").never("2,3@dchip");
}

/// 16.2
#[test]
fn buttons_and_blasts_work_beyond_the_127th_column() {
    let far = "#".repeat(200);
    steam(&format!("@o{far}j"))
        .legend("o = orange button; j = burning flame jet")
        .given("3:E")
        .shows("14 203,1=5f");
    steam(&format!("{far}@...."))
        .legend("@ = player on time bomb")
        .given("3-39:E")
        .shows("257 200,1=01; 258 199,1=01");
}

/// Ice blocks in a line that railroads fold into this many pairs of rows, with room at its end.
fn folded_chain(pairs: usize) -> Scene {
    let row = "I".repeat(100);
    let folds = format!("#d{row}e #p{row}q ").repeat(pairs);
    steam(&format!("#@ #I {folds}#."))
        .legend("I = ice block; d = ice block on railroad tracks=ne entered=south; e = ice block on railroad tracks=sw entered=east; q = ice block on railroad tracks=nw entered=south; p = ice block on railroad tracks=se entered=west")
        .given("3:S")
}

/// 9.1, E3.9
#[test]
fn a_push_goes_down_a_chain_of_ice_blocks_and_round_corners() {
    folded_chain(1).shows("3 2,2@chip:S* 2,5@iceblock");
}

/// Each push is made inside the one before, so the engine ends the game before its stack does.
#[test]
fn a_chain_of_thousands_is_a_named_crash() {
    assert!(matches!(
        folded_chain(50).outcome(),
        Some(Outcome::Crash(Crash::EndlessChain(_)))
    ));
}

/// E3.9
#[test]
fn a_failed_push_turns_the_arrows_for_a_block_that_is_waiting_to_push() {
    let scene = steam("AI @#")
        .legend("A = frame block arrows=ns on railroad tracks=se entered=north; I = ice block on force floor west");
    assert_eq!(scene.outcome(), None);
    scene.given("9:N").shows("end lost");
}
