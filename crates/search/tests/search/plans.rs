//! The relaxed plan is true: a step that spoils a level is seen to at once, and one that opens it counts.

use crate::{RULESETS, first_win, level, solver};
use chipwright_level::Ruleset;
use chipwright_search::estimates_along;

/// The estimates at the start of a level, and after its route.
fn estimates(ruleset: Ruleset, entries: &str) -> [Option<u32>; 2] {
    let level = level(ruleset, entries);
    let estimates = estimates_along(&level, &level.solutions[0]).unwrap();
    [estimates[0].1, estimates.last().unwrap().1]
}

fn assert_spoils(ruleset: Ruleset, entries: &str) {
    let [before, after] = estimates(ruleset, entries);
    let before = before.unwrap_or_else(|| panic!("{ruleset:?} sees no way in {entries}"));
    assert!(
        after.is_none_or(|after| after > before + 30),
        "{ruleset:?}: {before} to {after:?} in {entries}"
    );
}

fn assert_gains(ruleset: Ruleset, entries: &str) {
    let [before, after] = estimates(ruleset, entries).map(Option::unwrap);
    assert!(
        after < before,
        "{ruleset:?}: {before} to {after} in {entries}"
    );
}

/// The estimate at the start of a level.
fn estimate(ruleset: Ruleset, entries: &str) -> u32 {
    estimates(ruleset, &format!("{entries}\nsolution: 4_"))[0].unwrap_or(u32::MAX)
}

#[test]
fn boots_cannot_be_carried_past_a_thief() {
    for ruleset in RULESETS {
        assert_spoils(ruleset, "map: w.$@w~E\nsolution: R 3L 8_");
    }
}

#[test]
fn boots_cannot_be_carried_round_a_thief_through_water() {
    for ruleset in RULESETS {
        assert_spoils(ruleset, "map:\n  f.$@f*E\n  #~~.###\nsolution: R 3L 8_");
    }
}

#[test]
fn a_chip_behind_one_recessed_wall_is_lost() {
    for ruleset in RULESETS {
        assert_spoils(
            ruleset,
            "map:\n  ..#####\n  .!c!.##\n  @###.##\n  .....SE\nsolution: U R U 8_",
        );
    }
}

#[test]
fn a_door_stops_a_force_floor_only_without_its_key() {
    for ruleset in RULESETS {
        assert_spoils(
            ruleset,
            "map:\n  .r@>R.\n  ###.##\n  ###E##\nsolution: 2L 8_",
        );
    }
}

#[test]
fn a_block_can_be_brought_to_the_end_of_a_slide_and_pushed_from_it() {
    for ruleset in RULESETS {
        let with = |lane: &str| estimate(ruleset, &format!("map:\n  @...###\n  .##O###\n  {lane}"));
        assert_eq!(with(".__..~E"), with(".....~E"));
    }
}

#[test]
fn a_sliding_block_stops_at_a_bomb() {
    assert_eq!(
        estimate(Ruleset::Steam, "map: @O_a_.E\nlegend: a = bomb on ice"),
        estimate(Ruleset::Steam, "map: @OX.E")
    );
}

#[test]
fn a_buried_clone_machine_is_a_wall() {
    let buried = "map: @aE\nlegend: a = floor on clone machine";
    assert!(estimate(Ruleset::Ms, buried) > estimate(Ruleset::Ms, "map: @.E"));
}

#[test]
fn each_bomb_needs_a_monster_of_its_own() {
    let with = |pens: &str| {
        let map = format!("map:\n  @.....XXE\n  ##%#%####\n  {pens}\nlegend: a = teeth north");
        estimate(Ruleset::Ms, &map)
    };
    assert!(with("##a#.####") > with("##a#a####"));
}

#[test]
fn a_key_behind_more_doors_than_can_be_opened_is_no_help() {
    for ruleset in RULESETS {
        assert_spoils(ruleset, "map: .R@rrRRrrRE\nsolution: 2R 3L 8_");
    }
}

#[test]
fn a_shut_trap_holds_the_player() {
    for ruleset in RULESETS {
        assert_spoils(ruleset, "map: 3#U@.E\nsolution: L 8_");
    }
}

#[test]
fn a_teleport_leads_only_to_the_next() {
    for ruleset in RULESETS {
        assert_spoils(
            ruleset,
            "map:\n  #T.E#\n  #####\n  #T.##\n  #####\n  .T###\n  !####\n  @...E\nsolution: 2U 8_",
        );
    }
}

#[test]
fn the_exit_under_the_player_must_be_entered() {
    assert_spoils(
        Ruleset::Ms,
        "map: .a!.\nlegend: a = Chip south on exit\nsolution: 2R 8_",
    );
}

#[test]
fn a_gate_or_a_tank_needs_its_button() {
    for ruleset in RULESETS {
        assert_gains(ruleset, "map: .1@.[E\nsolution: 2L 8_");
        assert_gains(
            ruleset,
            "map:\n  .4@.tE\n  ####.#\nlegend: t = tank north\nsolution: 2L 16_",
        );
    }
}

#[test]
fn a_bomb_needs_a_monster_that_can_get_to_it() {
    let map =
        "map:\n  @.....XE\n  ##%#####\n  ##a#####\nlegend: a = teeth north\nsolution: 2R D U 2_";
    for ruleset in [Ruleset::Ms, Ruleset::Lynx] {
        assert_gains(ruleset, map);
    }
}

#[test]
fn what_a_wire_works_is_found_by_experiment() {
    let legend = "legend: s = switch wires=e; - = floor wires=ew; d = shut switch door";
    assert_gains(
        Ruleset::Steam,
        &format!("map: @s--dE\n{legend}\nsolution: 2R 8_"),
    );
}

#[test]
fn a_block_is_hauled_to_a_far_button_at_once() {
    let map = "map:
  .............#
  .@.O.......#.#
  ..O...O....#.#
  ....O.....p-d#
  ...........#E#
legend: p = pink button wires=e; - = steel wall wires=ew; d = shut switch door";
    let level = level(Ruleset::Steam, map);
    first_win(&level, solver(&level, Ruleset::Steam), 3_000);
}
