//! The built-in packs: every solution wins, and each mechanics level shows its effect.

use chipwright_formats::text::moves;
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Button, Dir, Kind, Level, MouseTiming, Pos, Replay, Ruleset, Tool};
use chipwright_library::{BUILT_IN, built_in, settle};
use chipwright_rules::{
    Cause, Event, Game, Ground, Ignored, Mechanic, Motive, Outcome, Playback, What, play,
};

#[test]
fn every_level_has_a_hint_and_every_solution_wins() {
    for name in BUILT_IN {
        for level in built_in(name).unwrap().levels {
            assert!(
                !level.hint_text(0).is_empty() && !level.solutions.is_empty(),
                "{}",
                level.title
            );
            for replay in &level.solutions {
                assert!(
                    play(&level, replay.ruleset, replay).unwrap().won(),
                    "{} under {}",
                    level.title,
                    replay.ruleset
                );
            }
        }
    }
}

#[test]
fn every_lesson_is_solved_under_all_three_rulesets() {
    let lessons = built_in("@lessons").unwrap().levels;
    assert_eq!(lessons.len(), 8);
    for level in lessons {
        let rulesets: Vec<_> = level
            .solutions
            .iter()
            .map(|replay| replay.ruleset)
            .collect();
        assert_eq!(
            rulesets,
            [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam],
            "{}",
            level.title
        );
    }
}

#[test]
fn lessons_four_and_five_teach_what_their_hints_say() {
    let lessons = built_in("@lessons").unwrap().levels;
    for replay in &lessons[3].solutions {
        let run = watch(&lessons[3], replay);
        assert!(run.has(Kind::Chip, What::Collected(Item::Tool(Tool::FireBoots))));
        assert!(
            run.walked(Pos::new(4, 8), Dir::West),
            "on to the hidden fire"
        );
    }
    for replay in &lessons[4].solutions {
        let run = watch(&lessons[4], replay);
        assert!(run.has(Kind::Chip, What::Pressed(Button::Brown)));
        for kind in [Kind::Glider, Kind::Block] {
            assert!(run.has(kind, What::Destroyed(Cause::Bombed)), "{kind:?}");
        }
    }
}

/// One run of a mechanics level.
struct Shown {
    events: Vec<Event>,
    game: Game,
}

fn level(title: &str) -> Level {
    built_in("@mechanics")
        .unwrap()
        .levels
        .into_iter()
        .find(|level| level.title == title)
        .unwrap()
}

fn watch(level: &Level, replay: &Replay) -> Shown {
    let (mut playback, mut events) = (
        Playback::new(level, replay.ruleset, replay).unwrap(),
        Vec::new(),
    );
    while playback.step_observed(&mut events) {}
    Shown {
        events,
        game: playback.game().clone(),
    }
}

fn stored(title: &str) -> Shown {
    let level = level(title);
    watch(&level, &level.solutions[0])
}

fn attempt(title: &str, ruleset: Ruleset, route: &str) -> Shown {
    let (level, mut replay) = (level(title), Replay::new(ruleset));
    replay.moves = moves::read(route, ruleset).unwrap().moves;
    settle(&level, &mut replay);
    replay.ticks += 100;
    watch(&level, &replay)
}

impl Shown {
    fn of(&self, kind: Kind) -> impl Iterator<Item = &Event> {
        self.events
            .iter()
            .filter(move |event| event.actor.is_some_and(|who| who.kind == kind))
    }

    fn walked(&self, from: Pos, dir: Dir) -> bool {
        let motive = Motive::Choice;
        self.has(Kind::Chip, What::Moved { from, dir, motive })
    }

    fn has(&self, kind: Kind, what: What) -> bool {
        self.of(kind).any(|event| event.what == what)
    }

    /// The tick, cell and motive of each step.
    fn steps(&self, kind: Kind) -> Vec<(u32, Pos, Motive)> {
        let step = |event: &Event| {
            if let What::Moved { motive, .. } = event.what {
                Some((event.tick, event.at, motive))
            } else {
                None
            }
        };
        self.of(kind).filter_map(step).collect()
    }

    fn death(&self) -> Option<Cause> {
        if let Some(Outcome::Lost(loss)) = self.game.outcome() {
            Some(loss.cause)
        } else {
            None
        }
    }

    fn terrain(&self, x: u8, y: u8) -> Terrain {
        let Some(Ground::Cc2(cell)) = self.game.ground(Pos::new(x, y)) else {
            panic!("not a Steam cell")
        };
        cell.terrain
    }
}

#[test]
fn boosting_covers_ten_tiles_a_second() {
    let run = stored("Boosting");
    assert!(run.has(Kind::Chip, What::Mechanic(Mechanic::Boost)));
    let steps = run.steps(Kind::Chip);
    assert_eq!(steps[20].0 - steps[0].0, 40);
    assert_eq!(
        attempt("Boosting", Ruleset::Ms, "18R").death(),
        Some(Cause::OutOfTime)
    );
}

#[test]
fn a_monster_moves_again_at_once_after_a_slide() {
    let mut steps = stored("Off the Ice and Away").steps(Kind::Ball);
    steps.retain(|step| step.1.y == 1);
    assert!(
        steps
            .windows(2)
            .any(|pair| (pair[0].2, pair[1].2, pair[1].0 - pair[0].0)
                == (Motive::Slide, Motive::Choice, 2))
    );
}

#[test]
fn a_gap_of_one_cell_cannot_be_crossed() {
    let through_crossing: Vec<u32> = attempt("Mind the Gap", Ruleset::Ms, "20_")
        .steps(Kind::Fireball)
        .iter()
        .filter(|step| step.1 == Pos::new(3, 3))
        .map(|step| step.0)
        .collect();
    let mut entered_narrow_gap = 0;
    for wait in 0..24 {
        let run = attempt(
            "Mind the Gap",
            Ruleset::Ms,
            &format!("D {} 2D", "-".repeat(wait)),
        );
        let Some(&(entered, ..)) = run.steps(Kind::Chip).get(1) else {
            continue;
        };
        if through_crossing
            .windows(2)
            .any(|pair| pair[1] - pair[0] == 8 && (pair[0] + 4..pair[1]).contains(&entered))
        {
            entered_narrow_gap += 1;
            assert_eq!(run.death(), Some(Cause::Hit(Kind::Fireball)));
        }
    }
    assert!(entered_narrow_gap >= 4);
}

#[test]
fn the_same_click_wins_under_one_mouse_timing_only() {
    let level = level("Two Mouse Timings");
    let mut replay = level.solutions[0].clone();
    assert!(watch(&level, &replay).has(Kind::Chip, What::Mechanic(Mechanic::TwiceStep)));
    replay.start.mouse_timing = MouseTiming::TileWorld;
    assert_eq!(
        watch(&level, &replay).death(),
        Some(Cause::Hit(Kind::Glider))
    );
}

#[test]
fn a_slap_moves_the_block_and_a_push_burns() {
    assert!(stored("Block Slapping").has(Kind::Chip, What::Mechanic(Mechanic::BlockSlap)));
    assert_eq!(
        attempt("Block Slapping", Ruleset::Lynx, "3R U").death(),
        Some(Cause::Burned)
    );
}

#[test]
fn a_blocked_tank_moves_in_the_tick_that_its_wall_opens() {
    let run = stored("Through After All");
    let set_off = run.steps(Kind::Tank)[0].0;
    assert!(run.of(Kind::Tank).any(|event| (event.tick, event.what)
        == (
            set_off,
            What::Chose {
                dir: Dir::East,
                open: false
            }
        )));
}

#[test]
fn a_teleport_with_no_way_out_holds_a_block_and_chip() {
    assert!(stored("Stuck on a Teleport").has(Kind::Block, What::Mechanic(Mechanic::NoWayOut)));
    let run = attempt("Stuck on a Teleport", Ruleset::Lynx, "2R 2D R L D");
    assert!(run.events.iter().any(|event| matches!(
        event.what,
        What::InputIgnored {
            why: Ignored::Stuck,
            ..
        }
    )));
    assert_eq!(
        (run.game.outcome(), run.game.player().unwrap().at),
        (None, Pos::new(4, 3))
    );
}

#[test]
fn lynx_throws_chip_through_an_open_trap() {
    let thrown = stored("Straight Through the Trap").steps(Kind::Chip)[2];
    assert_eq!((thrown.1, thrown.2), (Pos::new(4, 1), Motive::Trap));
    assert_eq!(
        attempt("Straight Through the Trap", Ruleset::Lynx, "2R 2D")
            .game
            .outcome(),
        None
    );
    assert_eq!(
        attempt("Straight Through the Trap", Ruleset::Ms, "2R 2D")
            .game
            .outcome(),
        Some(Outcome::Won)
    );
}

#[test]
fn the_upper_release_desynchronizes_and_the_lower_only_from_a_reused_slot() {
    let (upper, lower) = (Pos::new(1, 2), Pos::new(1, 6));
    for (title, kind, places) in [
        (
            "Release Desync at a Cloner",
            Kind::Fireball,
            &[upper, lower][..],
        ),
        ("Release Desync at a Trap", Kind::Glider, &[upper]),
    ] {
        let run = stored(title);
        let place = |event: &Event| {
            if let What::Mechanic(Mechanic::ReleaseDesync { from, .. }) = event.what {
                Some(from)
            } else {
                None
            }
        };
        assert_eq!(
            run.events.iter().filter_map(place).collect::<Vec<_>>(),
            places,
            "{title}"
        );
        let first_step = |row| {
            let steps: Vec<_> = run
                .steps(kind)
                .into_iter()
                .filter(|step| step.1.y == row)
                .collect();
            steps[1].0 - steps[0].0
        };
        assert_eq!((first_step(2), first_step(6)), (3, 4), "{title}");
    }
}

#[test]
fn a_player_who_starts_on_force_floors_cannot_override() {
    let run = attempt("No Override", Ruleset::Steam, "60d");
    let steps = run.steps(Kind::Chip);
    assert!(steps.len() > 10 && steps[..10].iter().all(|step| step.2 == Motive::Slide));
    assert_eq!(stored("No Override").game.status().bonus, 0);
}

#[test]
fn a_steam_teleport_with_no_way_out_is_floor() {
    let run = stored("No Way Out");
    assert!(run.has(Kind::Chip, What::Mechanic(Mechanic::NoWayOut)));
    assert!(run.walked(Pos::new(3, 1), Dir::South));
}

#[test]
fn an_open_steam_trap_is_floor() {
    let run = stored("An Open Trap Is Floor");
    assert_eq!(run.terrain(3, 1), Terrain::Trap { open: true });
    assert!(run.walked(Pos::new(3, 1), Dir::South));
}

#[test]
fn a_wire_opens_a_trap_without_ejecting() {
    assert_eq!(
        attempt("A Trap Opened by Wire", Ruleset::Steam, "2R").terrain(3, 2),
        Terrain::Trap { open: true }
    );
    let steps = stored("A Trap Opened by Wire").steps(Kind::Block);
    assert_eq!(
        steps
            .iter()
            .map(|step| (step.1, step.2))
            .collect::<Vec<_>>(),
        [(Pos::new(6, 6), Motive::Trap)]
    );
}

#[test]
fn a_yellow_teleport_forces_a_second_drop() {
    let run = stored("The Second Auto-Drop");
    let drop = |event: &Event| {
        if let What::Dropped {
            tool,
            automatic: true,
        } = event.what
        {
            Some((event.tick, tool))
        } else {
            None
        }
    };
    for (place, _) in run
        .events
        .iter()
        .enumerate()
        .filter(|(_, event)| drop(event).is_some())
    {
        assert!(
            matches!(run.events[place - 1].what, What::Collected(_)),
            "the pick-up comes first"
        );
    }
    let drops: Vec<_> = run.events.iter().filter_map(drop).collect();
    assert_eq!(
        drops,
        [
            (drops[0].0, Tool::YellowTeleport),
            (drops[0].0, Tool::Flippers)
        ]
    );
}

#[test]
fn cycle_comes_before_drop_and_drop_before_switch() {
    let run = stored("Cycle, Drop, Switch");
    let actions: Vec<_> = run
        .events
        .iter()
        .filter(|event| {
            matches!(
                event.what,
                What::Cycled | What::Dropped { .. } | What::Switched
            )
        })
        .take(3)
        .collect();
    assert!(actions.iter().all(|event| event.tick == actions[0].tick));
    let order: Vec<_> = actions.iter().map(|event| event.what).collect();
    assert_eq!(
        order,
        [
            What::Cycled,
            What::Dropped {
                tool: Tool::Flippers,
                automatic: false
            },
            What::Switched
        ]
    );
}

#[test]
fn foil_turns_two_walls_in_one_frame() {
    let run = stored("Foil on Two Walls");
    let ticks: Vec<u32> = run
        .events
        .iter()
        .filter(|event| event.what == What::Foiled)
        .map(|event| event.tick)
        .collect();
    assert_eq!(ticks, [ticks[0]; 2]);
    assert_eq!(
        [run.terrain(4, 0), run.terrain(5, 1)],
        [Terrain::SteelWall; 2]
    );
}
