//! The smallest level that shows each problem.

use chipwright_check::{
    Code, Problem, Severity, check_in_pack, check_level, compare, evidence, triage,
};
use chipwright_formats::text::pack::read_level;
use chipwright_level::{
    Level, Pack,
    Ruleset::{self, *},
};

fn level(ruleset: Ruleset, text: &str) -> Level {
    read_level(ruleset, &text.replace(" | ", "\n"))
        .unwrap_or_else(|fault| panic!("{fault} in {text}"))
}

fn codes(problems: &[Problem]) -> Vec<&'static str> {
    let mut codes: Vec<_> = problems.iter().map(|problem| problem.code.name()).collect();
    codes.dedup();
    codes
}

#[rustfmt::skip]
const CASES: &[(Ruleset, &str, &[&str])] = &[
    (Ms, "map: @.E", &[]),
    (Lynx, "map: @.Ea | legend: a = drowned Chip", &["reserved-tile"]),
    (Ms, "map: .E", &["no-player"]),
    (Ms, "map: @#@E", &["several-players"]),
    (Ms, "map: @.", &["no-exit"]),
    (Ms, "map: @cE | chips: 2", &["too-few-chips"]),
    (Lynx, "map: @E | fill: void", &["short-layer"]),
    (Ms, "map: @3UE | traps: 1,0->2,0 40,0->2,0", &["link-off-map"]),
    (Ms, "map: @.UE | traps: 1,0->2,0", &["link-no-button"]),
    (Ms, "map: @3UE | traps: 1,0->3,0", &["link-wrong-target"]),
    (Ms, "map: @3UUE | traps: 1,0->2,0 1,0->3,0", &["link-repeated"]),
    (Lynx, "map: @3UE | traps: none", &["button-unlinked"]),
    (LynxPedantic, "map: @3UUE | traps: 1,0->3,0", &["link-order"]),
    (Ms, "map: @#3U3U3E | traps: 2,0->3,0 4,0->5,0 6,0->3,0", &["link-outside-run"]),
    (Ms, "map: @#3U3U3E | traps: 2,0->3,0 6,0->3,0 4,0->5,0", &[]),
    (Ms, "map: @2E | cloners: 1,0->8,32", &["link-off-map", "data-reset"]),
    (Ms, "map: @Ea | legend: a = red key on flippers", &["buried-tile", "crashing-stack"]),
    (Ms, "map: @Ea | legend: a = red key on block", &["buried-actor", "crashing-stack"]),
    (Lynx, "map: @Ea | legend: a = fake exit 3A", &["reserved-tile", "fake-exit"]),
    (Ms, "map: @E | monsters: 0,32", &["list-off-map"]),
    (Ms, "map: @E | monsters: 1,0", &["list-not-monster"]),
    (Ms, "map: @Ea | legend: a = bug | monsters: 2,0 2,0", &["list-repeated"]),
    (Ms, "map: @Ea | legend: a = bug | monsters: none", &["monster-unlisted"]),
    (Ms, "map: @E |  ## | fill: bug | monsters: none", &["monster-unlisted", "too-many-monsters"]),
    (Ms, "map: @E |  ## | fill: bug", &["field-overflow", "too-many-monsters"]),
    (LynxPedantic, "map: @Ea | legend: a = bug on clone machine | fill: block", &["too-many-actors"]),
    (Ms, "map: @E | password: ABC", &["bad-password"]),
    (Ms, "map: @E | time: 1000", &["long-time"]),
    (Ms, "map: @E#a | legend: a = block on ice", &["starts-on-slide"]),
    (Ms, "map: @E#a | legend: a = block on teleport", &["covered-machinery"]),
    (Ms, "map: @E#a.b | legend: a = glider", &["erasable-key"]),
    (Ms, "map: @E#a.b | legend: a = ball north", &[]),
    (Ms, "map: @E#a.* | legend: a = glider", &["reachable-fire"]),
    (Ms, "map: E@.a | legend: a = ball west", &["unsafe-first-move"]),
    (Steam, "game: cc1 | map: @Ea | legend: a = wall on water", &["steam-lapse"]),
    (Steam, "size: 10x10 | map: @E", &[]),
    (Steam, "map: @E", &["map-size"]),
    (Steam, "size: 10x10 | map: .", &["no-player", "no-exit"]),
    (Steam, "size: 10x10 | map: @Ea | legend: a = bug on bomb", &["starts-on-hazard"]),
    (Steam, "size: 10x10 | map: @Ea | legend: a = clone machine", &["empty-cloner"]),
    (Steam, "size: 10x10 | map: @E3?", &["button-unlinked", "empty-hint"]),
];

#[test]
fn each_small_level_has_exactly_its_problems() {
    for &(ruleset, text, expected) in CASES {
        assert_eq!(
            codes(&check_level(&level(ruleset, text), &[ruleset])),
            expected,
            "{text}"
        );
    }
}

#[test]
fn each_fix_cures_its_problem() {
    let mut fixed = 0;
    for &(ruleset, text, _) in CASES.iter().filter(|case| case.2.len() == 1) {
        let mut level = level(ruleset, text);
        let problem = check_level(&level, &[ruleset]).remove(0);
        if let Some(fix) = problem.fix {
            fix.apply(&mut level);
            assert!(
                !codes(&check_level(&level, &[ruleset])).contains(&problem.code.name()),
                "{text}"
            );
            fixed += 1;
        }
    }
    assert_eq!(fixed, 11);
}

#[test]
fn long_texts_and_ice_blocks() {
    let mut pack = Pack::new(Ms);
    pack.ice_blocks = true;
    pack.levels
        .push(level(Ms, "map: @Ea | legend: a = ice block"));
    pack.levels[0].hint = "x".repeat(255);
    pack.refresh_settings();
    assert_eq!(
        codes(&check_in_pack(&pack, 0, &[Ms])),
        ["long-text", "field-overflow"]
    );
    assert_eq!(
        codes(&check_in_pack(&pack, 0, &[Lynx])),
        ["reserved-tile", "field-overflow", "ice-block"]
    );
}

#[test]
fn solutions_say_what_they_depend_on() {
    let found = |ruleset, text| {
        let level = level(ruleset, text);
        evidence(&level, ruleset, &level.solutions[0])
            .iter()
            .map(|problem| problem.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(found(Ms, "map: @.E | solution: 2R"), []);
    assert_eq!(
        found(
            Steam,
            "map: |  @E |  nE | legend: n = Melinda east | solution: s- - sR"
        ),
        [Code::BarredGlitch]
    );
    assert_eq!(found(Ms, "map: @~E | solution: 2R"), [Code::SolutionFails]);
    assert!(
        found(Lynx, "map at 0,1: |  #~# |  @&E |  #~# | solution: R_")
            .contains(&Code::DependsOnLuck)
    );
    assert!(
        found(
            Ms,
            "map: |  #a# |  @.E | legend: a = teeth south | solution: 2R"
        )
        .contains(&Code::BreaksInOtherRuleset)
    );
    assert!(
        found(
            Ms,
            "map: |  #a## |  @..E | legend: a = teeth south | solution: 3R"
        )
        .contains(&Code::DependsOnStepping)
    );
}

#[test]
fn compare_names_the_rule_behind_each_mechanics_level() {
    let pack = chipwright_library::built_in("@mechanics").unwrap();
    for (title, from, against, rule) in [
        ("Boosting", Ms, Lynx, "Boosting"),
        ("Block Slapping", Lynx, Ms, "Block slapping"),
        ("Straight Through the Trap", Ms, Lynx, "Traps"),
        ("Straight Through the Trap", Lynx, Steam, "Traps"),
    ] {
        let level = pack
            .levels
            .iter()
            .find(|level| level.title == title)
            .unwrap();
        let replay = level
            .solutions
            .iter()
            .find(|replay| replay.ruleset == from)
            .unwrap();
        let difference = compare(level, from, replay, against)
            .unwrap()
            .difference
            .unwrap();
        assert!(
            difference.rule.contains(rule),
            "{title}: {}",
            difference.rule
        );
    }
}

#[test]
fn a_translated_route_waits_for_a_splash_only_as_long_as_it_must() {
    let level = level(
        Ms,
        "map: |  @O~.# |  ###E# | solution ms: 3R D | solution lynx: R 11r RRD",
    );
    for (replay, others) in level.solutions.iter().zip([[Lynx, Steam], [Ms, Steam]]) {
        for against in others {
            let comparison = compare(&level, replay.ruleset, replay, against).unwrap();
            assert!(
                comparison.second.report.won() && comparison.difference.is_none(),
                "{comparison:?}"
            );
        }
    }
}

#[test]
fn a_guess_needs_no_action_once_every_ruleset_has_a_win() {
    let level = level(
        Ms,
        "map: @E#a.b | legend: a = glider | time: 1000 | solution ms: R | solution lynx: R",
    );
    let to_act_on = |solutions| {
        let mut problems = check_level(&level, &[Ms, Lynx]);
        triage(&level, &[Ms, Lynx], solutions, &mut problems);
        problems.retain(|problem| problem.needs_action);
        codes(&problems)
    };
    assert_eq!(
        to_act_on(&level.solutions[..1]),
        ["long-time", "erasable-key"]
    );
    assert_eq!(to_act_on(&level.solutions), ["long-time"]);
}

#[test]
fn a_ruleset_that_the_set_disowns_counts_only_if_it_alone_is_checked() {
    let mut level = level(Ms, "map: @k. | legend: k = red key on gravel");
    level.story.unfit_for.push(Lynx);
    let grades = |rulesets: &[Ruleset]| {
        let mut problems = check_level(&level, rulesets);
        triage(&level, rulesets, &[], &mut problems);
        problems
            .iter()
            .map(|problem| (problem.code, problem.severity, problem.needs_action))
            .collect::<Vec<_>>()
    };
    let no_exit = (Code::NoExit, Severity::Error, true);
    assert_eq!(
        grades(&[Ms, Lynx]),
        [(Code::BuriedTile, Severity::Note, false), no_exit]
    );
    assert_eq!(
        grades(&[Lynx]),
        [(Code::BuriedTile, Severity::Error, true), no_exit]
    );
}

/// A level with its MS route, and what `compare` must and must not say under Lynx.
#[rustfmt::skip]
const CAUSES: &[(&str, &str, &str)] = &[
    ("map: |  a.?. |  #.## |  #@E# | legend: a = tank east | solution: 3_ 2U 2D R", "the hint there stops the tank under Lynx", "Move order"),
    ("map: |  #a## |  #.## |  @..E | legend: a = ball south | solution: 3R", "It starts a turn later under MS", "Who may enter"),
    // The ball starts later under MS too, but is ahead by the time that it matters.
    ("map: |  ##########E#### |  a_._._._....... |  ###@.......#### | legend: a = ball east | solution: 7R 2U", "Its slides have gained it", "starts a turn later"),
    // A toggle wall that is shut at that moment is no rule about toggle walls.
    ("map: |  @.]E |  #### |  a.1. | legend: a = tank east | solution: R - r' R", "has not pressed the green button as often", "Who may enter"),
    // Only MS can flick the block into the way out of the second teleport.
    ("map: |  #ET.@## |  ####n## |  ####.T# | legend: n = block on wall | solution: D 3L", "Flicking", "Blocked teleports"),
];

#[test]
fn compare_gives_the_true_cause() {
    for (text, said, unsaid) in CAUSES {
        let level = level(Ms, text);
        let found = compare(&level, Ms, &level.solutions[0], Lynx)
            .unwrap()
            .difference
            .expect(text);
        assert!(
            found.is_explained && found.rule.contains(said) && !found.rule.contains(unsaid),
            "{text}: {}",
            found.rule
        );
    }
}
