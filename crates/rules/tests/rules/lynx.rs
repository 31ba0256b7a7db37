//! `rules-lynx.md`. An actor's last digit is the distance that it has still to go.

use chipwright_level::Ruleset::{self, LynxPedantic};

use crate::scene::{Scene, scene};

fn lynx(picture: &str) -> Scene {
    scene(Ruleset::Lynx, picture)
}

/// 19
#[test]
fn a_step_takes_four_ticks_and_two_onto_ice() {
    lynx("@_.E")
        .given("0:E 6:E")
        .shows("0 0:chip@2,1E4; 2 0:chip@3,1E6; 6 0:chip@4,1E6; end won ticks=10");
}

/// 8.2
#[test]
fn a_bounce_on_ice_costs_a_tick() {
    lynx("@_")
        .given("0:E")
        .shows("2 0:chip@2,1W0; 3 0:chip@1,1W6");
}

/// 9.1
#[test]
fn an_input_waits_until_chip_is_at_rest() {
    lynx("@.E").given("0:E 1:E").shows("4 0:chip@3,1E6");
}

/// 2.2
#[test]
fn chip_swaps_slots_with_the_first_actor() {
    lynx("ad@t")
        .legend("a = bug; d = ball; t = tank")
        .shows("start 0:chip@3,1S0 1:ball@2,1N0 2:bug@1,1N0 3:tank@4,1N0");
}

/// 2.4
#[test]
fn a_buried_tile_or_a_second_chip_is_unplayable() {
    lynx("@aE")
        .legend("a = red key on gravel")
        .shows("end unplayable");
    lynx("@@E").shows("end unplayable");
}

/// 4.2
#[test]
fn chip_may_arrive_in_the_last_tick_of_the_clock() {
    let dash = lynx("@E").with("time: 1");
    dash.given("16:E").shows("end won ticks=20 left=0");
    dash.given("17:E").shows("end lost cause=time ticks=20");
}

/// 12.3
#[test]
fn the_splash_delay_depends_on_the_stepping() {
    let fill = lynx("@O~").given("0-15:E");
    fill.shows("3 3,1=0b; 15 0:chip@3,1E6");
    fill.stepping(1).shows("14 0:chip@3,1E6");
}

/// 10
#[test]
fn teeth_keep_to_the_stepping() {
    let chase = lynx("a....@").legend("a = teeth east");
    chase.shows("0 1:teeth@2,1E6; 8 1:teeth@3,1E6");
    chase.stepping(4).shows("4 1:teeth@2,1E6; 12 1:teeth@3,1E6");
}

/// 9.2
#[test]
fn a_block_is_slapped_aside_as_chip_walks_past() {
    lynx("#. #O @..")
        .given("0:E 4:NE")
        .shows("4 0:chip@3,3E6 1:block@2,1N6")
        .names("block-slap", 4);
}

/// 9.2
#[test]
fn a_diagonal_keeps_the_facing_or_else_goes_across() {
    lynx("@. ..").given("0:SE").shows("0 0:chip@1,2S6");
    lynx(".. @.").given("0:NE").shows("0 0:chip@2,2E6");
}

/// 3, 14.1
#[test]
fn a_blocked_monster_moves_after_all_if_a_toggle_wall_opens_first() {
    lynx("@ t[ a1")
        .legend("t = tank east; a = tank east")
        .shows("3 1:tank@2,2E6; 4 2,2=26");
    lynx("@ a1 t[")
        .legend("t = tank east; a = tank east")
        .shows("4 2:tank@2,3E6");
}

/// 12.2
#[test]
fn chip_cannot_step_into_the_cell_that_a_monster_is_leaving() {
    lynx("@a..")
        .legend("a = ball east")
        .given("0:E")
        .shows("end lost cause=hit ticks=0")
        .names("near-miss", 0);
}

/// 8.3
#[test]
fn the_first_force_floor_carries_chip_and_the_second_can_be_left() {
    lynx("@>>> #...")
        .given("0:E 2:S 4:S")
        .shows("2 0:chip@3,1E4; 4 0:chip@3,2S6")
        .names("override", 4);
}

/// 8.3
#[test]
fn an_override_backwards_wastes_the_tick() {
    lynx("@>>>")
        .given("0:E 4:W")
        .shows("4 0:chip@3,1W0; 5 0:chip@4,1E4");
}

/// 16.3
#[test]
fn random_force_floors_turn_clockwise() {
    lynx("@&& ##.")
        .given("0:E")
        .shows("2 dial=E 0:chip@3,1E4; 4 dial=S 0:chip@3,2S6");
}

/// 13.1
#[test]
fn a_teleport_leads_to_the_one_before_it() {
    lynx("T. @T T.")
        .given("0:E")
        .shows("3 0:chip@1,1E0; 4 0:chip@2,1E6");
}

/// 13.3
#[test]
fn chip_is_stuck_on_a_teleport_with_no_way_out() {
    lynx("@T #E")
        .given("0:E 8-40:S")
        .never("chip@2,2")
        .names("no-way-out", 3);
}

/// 14.4
#[test]
fn an_open_trap_hurries_chip_straight_through() {
    lynx("@U. aE")
        .legend("a = block on brown button")
        .given("0:E 3:S")
        .shows("0 0:chip@2,1E6; 3 0:chip@3,1E4");
}

/// 15.2
#[test]
fn a_clone_with_a_lower_slot_than_the_presser_gets_an_extra_step() {
    let legend = "a = glider east on clone machine; t = tank east";
    lynx("@ a.. t2")
        .legend(legend)
        .shows("3 1:glider@2,2E4 3:glider@1,2E0")
        .names("release-desync", 3);
    lynx("@ t2 a..").legend(legend).shows("3 2:glider@2,3E6");
}

/// 15.2
#[test]
fn so_does_a_monster_that_a_trap_releases() {
    let legend = "a = glider east on trap; t = tank east";
    lynx("@ a.. t3")
        .legend(legend)
        .shows("3 1:glider@2,2E4")
        .names("release-desync", 3);
    lynx("@ t3 a..").legend(legend).shows("3 2:glider@2,3E6");
}

/// 15.1. The ball's splash, made in tick 3, ends in tick 15.
#[test]
fn a_clone_takes_a_slot_once_its_animation_has_ended() {
    let cloner = lynx("@2 d~ a.").legend("d = ball east; a = tank east on clone machine");
    cloner.given("11:E").shows("14 3:tank@1,3E0");
    cloner.given("12:E").shows("15 1:tank@1,3E0");
}

/// 14.2
#[test]
fn a_tank_between_cells_misses_the_blue_button() {
    let tank = lynx("@4 t...").legend("t = tank east");
    tank.given("0:E").shows("4 1:tank@1,2W6");
    tank.given("1:E").shows("8 1:tank@4,2E6");
}

/// 5.1, 7
#[test]
fn a_monster_erases_a_blue_key_leaves_a_red_one_and_stops_at_fire() {
    lynx("@ tbr.*")
        .legend("t = tank east")
        .shows("3 2,2=00; 8 1:tank@4,2E6")
        .never("3,2=00")
        .never("tank@5,2");
}

/// 14.3
#[test]
fn pedantic_buttons_go_by_reading_order() {
    let traps = lynx("@3 t. t.")
        .legend("t = tank east on trap")
        .with("traps: 2,1->1,3")
        .given("0:E");
    traps.shows("3 2:tank@2,3E6").never("tank@2,2");
    traps
        .under(LynxPedantic)
        .shows("3 1:tank@2,2E6")
        .never("tank@2,3");
}

/// 2.4
#[test]
fn pedantic_rules_refuse_a_north_thin_wall() {
    let wall = lynx("@aE").legend("a = thin wall north").given("0-4:E");
    wall.shows("end won")
        .under(LynxPedantic)
        .shows("end unplayable");
}

/// 17.2
#[test]
fn pedantic_terrain_acts_on_whoever_starts_on_it() {
    let start = lynx("@a").legend("@ = player on red door; a = block on water");
    start
        .never("2,1=0b")
        .under(LynxPedantic)
        .shows("0 keys=0,-1,0,0 1,1=00 2,1=0b");
}

/// 17.3
#[test]
fn pedantic_chip_is_stuck_if_he_starts_on_ice() {
    let ice = lynx("@ E").legend("@ = player on ice");
    ice.shows("1 0:chip@1,2S6")
        .under(LynxPedantic)
        .given("0-20:S")
        .never("chip@1,2");
}

/// 17.4
#[test]
fn a_pedantic_block_on_a_recessed_wall_builds_walls_under_chip() {
    lynx("@.#a")
        .legend("a = block on recessed wall")
        .given("4:E")
        .never("1,1=01")
        .under(LynxPedantic)
        .shows("0 1,1=01; 5 2,1=01");
}

/// 17.6
#[test]
fn a_pedantic_breach_makes_the_next_move_fatal() {
    lynx("@E")
        .at_top_edge()
        .given("0:N 4:E")
        .shows("end won")
        .under(LynxPedantic)
        .shows("end lost cause=hit ticks=4");
}

/// 9.1
#[test]
fn clicks_and_opposite_keys_are_no_input() {
    lynx("@. ..")
        .given("0:(1,0) 4:EW 8:NSE 12:E")
        .shows("12 0:chip@2,1E6")
        .never("chip@1,2");
}

/// 18.3. The copy takes the input, turns east, and on its release collides with itself.
#[test]
fn a_second_clone_of_chip_destroys_the_first() {
    let machine = lynx("@. .# # t22")
        .legend("@ = player on clone machine; t = tank east")
        .given("4:E");
    machine.shows("3 0:chip@1,2S4 2:chip@1,1S0; 4 2:chip@1,1E0; end lost cause=hit ticks=7");
}
