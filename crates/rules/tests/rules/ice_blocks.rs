//! Ice blocks under MS (`rules-ms.md`, 20).

use crate::{ms::ms, scene::Scene};

fn icy(picture: &str) -> Scene {
    let mut scene =
        ms(picture).legend("I = ice block; t = tank east; e = teeth west; a = ball east");
    scene.setting.ice_blocks = true;
    scene
}

#[test]
fn without_the_signature_it_is_an_invisible_wall() {
    ms("@I.")
        .legend("I = ice block")
        .route("R")
        .never("chip=2,1");
}

#[test]
fn it_freezes_water_melts_in_fire_and_clears_dirt() {
    icy("@I~E").route("2R").shows("0 3,1=0c; end won ticks=5");
    icy("@II* #E")
        .route("R D")
        .shows("0 4,1=03; end won ticks=4");
    icy("@I%.").route("2R").shows("0 3,1=38; 4 3,1=6f 4,1=38");
}

#[test]
fn a_row_of_any_length_moves_unless_its_head_is_stopped() {
    icy("@IIIII.")
        .route("2R")
        .shows("0 chip=2,1 7,1=38")
        .never("chip=3,1");
}

#[test]
fn it_neither_pushes_a_plain_block_nor_is_pushed_by_one() {
    icy("@IO.").route("R").never("chip=2,1");
    icy("@OI.").route("R").never("chip=2,1");
}

#[test]
fn a_sliding_one_pushes_the_next_and_its_button_works_at_once() {
    icy("@I_I1[").route("R").shows("2 3,1=0c 5,1=38/23 6,1=26");
}

#[test]
fn tanks_and_teeth_push_it_and_other_monsters_do_not() {
    icy("tI1 # @[E")
        .route("_ 2R")
        .shows("4 3,1=38/23; end won ticks=8");
    icy("@#.Ie").route("_").shows("8 3,1=38 1:teeth@4,1W");
    icy("aI. # @").route("_").never("3,1=");
}

#[test]
fn a_tank_is_judged_by_what_its_push_uncovers() {
    let run = icy("tg. # @").legend("g = ice block on gravel").route("_");
    run.shows("4 2,1=2d 3,1=38").never("tank@2,1");
}

#[test]
fn it_stops_a_tank_from_being_cloned() {
    icy("@2 # mI.")
        .legend("m = tank east on clone machine")
        .route("R")
        .never("tank@");
}

#[test]
fn on_a_clone_block_it_is_a_clone_machine() {
    let scene = icy("@2 .# m..")
        .legend("m = ice block on clone block east")
        .with("cloners: 2,1->1,3");
    scene.route("R L R").shows("0 2,3=38; 8 3,3=38");
    icy("@m.")
        .legend("m = ice block on clone block east")
        .route("R")
        .never("3,1=");
}

#[test]
fn it_pushes_nothing_from_a_teleport_that_it_only_tries() {
    icy("TI. # @IT.")
        .route("R")
        .shows("0 3,3=38/29; 2 4,3=38")
        .never("3,1=");
}
