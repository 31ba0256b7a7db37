//! `rules-steam-wires.md`. A switch door is `72` open and `73` shut.

use chipwright_level::Pos;
use chipwright_rules::{Crash, Outcome};

use crate::steam::steam;

/// W8
#[test]
fn a_not_gate_is_live_from_the_first_frame() {
    steam("@ n[")
        .legend("n = NOT gate east")
        .shows("2 2,2=0f")
        .never("2,2=0e");
}

/// W5.1
#[test]
fn a_switch_is_a_frame_slower_than_a_pink_button() {
    let door = |source| {
        steam("@pd")
            .legend(&format!("d = shut switch door; p = {source} wires=e"))
            .given("3:E")
    };
    door("pink button").shows("15 3,1=72");
    door("switch").shows("16 3,1=72");
}

/// W4
#[test]
fn each_gate_adds_a_frame() {
    steam("@ pod")
        .legend("p = pink button wires=e; o = OR gate south; d = shut switch door")
        .given("3:S")
        .never("3,2=72");
    steam("@ po #d")
        .legend("p = pink button wires=e; o = OR gate south; d = shut switch door")
        .given("3:S")
        .shows("16 2,3=72");
}

/// W3.1
#[test]
fn a_black_button_feeds_in_the_first_frame_even_if_pressed() {
    steam("@ ad")
        .legend("a = block on black button wires=e; d = shut switch door")
        .shows("2 2,2=72; 3 2,2=73");
}

/// W5
#[test]
fn a_wire_opens_a_trap_and_ejects_nothing() {
    steam("@p #a.")
        .legend("p = pink button wires=s; a = block east on trap")
        .given("3:E")
        .shows("15 2,2=41")
        .never("3,2@block");
}

/// E4.4
#[test]
fn a_clone_machine_fired_by_wire_tries_every_way() {
    steam("@p #a #.")
        .legend("p = pink button wires=s; a = block east on clone machine")
        .given("3:E")
        .shows("15 2,3@block");
    steam("@2 #a #.")
        .legend("a = block east on clone machine")
        .given("3:E")
        .never("2,3@block");
}

/// W7.3
#[test]
fn a_search_that_wraps_onto_a_wired_teleport_crashes_the_game() {
    let outcome = steam("@T.W")
        .legend("W = teleport wires=n")
        .given("3:E")
        .shows("end crash frames=14")
        .outcome();
    assert_eq!(
        outcome,
        Some(Outcome::Crash(Crash::TeleportLoop(Pos::new(4, 1))))
    );
}

/// W7.3
#[test]
fn but_not_if_its_circuit_begins_before_the_first_unwired_one() {
    steam("###n @T.W")
        .legend("n = floor wires=s; W = teleport wires=n")
        .given("3:E")
        .shows("15 3,2@chip:E*; end unfinished");
}
