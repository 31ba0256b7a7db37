//! What a caller can choose: the heuristic, the planner, waypoints, the objective and the glitches.

use crate::{RULESETS, first_win, level, run, solver};
use chipwright_level::{Level, Pos, Replay, Ruleset};
use chipwright_rules::{Game, Glitch, Glitches, Objective, Playback, play};
use chipwright_search::{Budget, Options, PlannerKind, Search, State, Verdict};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const ROOM: &str = "map:\n  @....\n  .###.\n  .c.#.\n  ...SE";

fn cells(level: &Level, route: &Replay) -> Vec<Pos> {
    let mut game = Game::new(level, route.ruleset, route.start).unwrap();
    let mut cells = Vec::new();
    while game.now() <= route.ticks && game.outcome().is_none() {
        game.tick(route.input_at(game.now()));
        cells.extend(game.player().map(|player| player.at));
    }
    cells
}

#[test]
fn a_heuristic_of_ones_own_is_asked() {
    let (level, asked) = (level(Ruleset::Ms, ROOM), Arc::new(AtomicU32::new(0)));
    let count = asked.clone();
    let heuristic = move |state: &State<'_>| {
        count.fetch_add(1, Relaxed);
        16 * state.game().status().chips as u32
    };
    let search = Search::builder(&level, Ruleset::Ms)
        .heuristic(heuristic)
        .build()
        .unwrap();
    first_win(&level, search, 10_000);
    assert!(asked.load(Relaxed) > 0);
}

#[test]
fn each_planner_can_run_alone() {
    let level = level(Ruleset::Lynx, ROOM);
    for &planner in PlannerKind::ALL {
        let mut options = Options::default();
        options.planner = Some(planner);
        let mut search = Search::builder(&level, Ruleset::Lynx)
            .options(options)
            .build()
            .unwrap();
        Budget::of_states(100_000).run(&mut search);
        for stats in search.stats() {
            let is_chosen = stats.planner == planner;
            assert_eq!(
                (stats.wins, stats.states > 0),
                (is_chosen.into(), is_chosen)
            );
        }
        assert_eq!(
            search.verdict() == Verdict::Optimal,
            planner == PlannerKind::Exhaustive
        );
    }
}

#[test]
fn improving_keeps_to_its_slice_whichever_planner_is_chosen() {
    // The blob's seeds leave no proof to end the search before it replans.
    let map = "map:\n  c..@.SE\n  #######\n  a......\nlegend: a = blob east\nsolution: R 4L 6R";
    let level = level(Ruleset::Lynx, map);
    for &planner in PlannerKind::ALL {
        let mut options = Options::default();
        options.planner = Some(planner);
        let search = Search::improve(&level, &level.solutions[0], options).unwrap();
        let search = run(search, 1_000_000);
        assert!(!search.progress().finished);
        assert!(
            search.stats().iter().any(|stats| stats.wins > 0),
            "{planner:?}"
        );
    }
}

#[test]
fn waypoints_are_passed_in_order() {
    for ruleset in RULESETS {
        let (level, via) = (
            level(ruleset, ROOM),
            [Pos::new(0, 3), Pos::new(2, 0), Pos::new(2, 2)],
        );
        let search = Search::builder(&level, ruleset).via(via).build().unwrap();
        let mut cells = cells(&level, &first_win(&level, search, 2_000_000)).into_iter();
        assert!(via.iter().all(|&cell| cells.any(|at| at == cell)));
    }
}

#[test]
fn a_failure_says_how_far_it_got() {
    let level = level(
        Ruleset::Ms,
        "map:\n  @c....a#\n  .....:.#\n  ######U#\n  ###3#c.E\nlegend: a = walker west\nchips: 2",
    );
    let attempt = run(solver(&level, Ruleset::Ms), 3_000).attempt().unwrap();
    assert_eq!(attempt.chips_left, 1);
    assert_eq!(cells(&level, &attempt.route).first(), Some(&Pos::new(1, 0)));
}

#[test]
fn bonuses_are_kept_and_fetched_as_the_objective_asks() {
    let map =
        "time: 100\nmap:\n  @......E\n  #.###.##\n  #t###.##\n  #####.##\n  #####.##\n  #####f##
legend: t = time bonus; f = bonus flag 1000\nsolution: 7R";
    let level = level(Ruleset::Steam, map);
    let improved = |route: &Replay, objective| {
        let mut options = Options::default();
        options.objective = objective;
        run(Search::improve(&level, route, options).unwrap(), 500_000)
            .best()
            .unwrap()
    };
    let result = |route: &Replay| {
        play(&level, Ruleset::Steam, route)
            .map(|report| (report.seconds_left.unwrap(), report.bonus))
    };
    let by_score = improved(&level.solutions[0], Objective::Score);
    assert_eq!(result(&by_score), Ok((106, 1000)));
    assert_eq!(result(&improved(&by_score, Objective::Time)), Ok((108, 0)));
    assert_eq!(result(&improved(&by_score, Objective::Ticks)), Ok((99, 0)));
}

#[test]
fn a_forbidden_glitch_is_neither_used_nor_proved_away() {
    let level = level(Ruleset::Ms, "map: @__..__..E");
    let boosts = |route: &Replay| {
        let mut playback = Playback::new(&level, Ruleset::Ms, route).unwrap();
        playback.finish();
        playback.game().glitches().contains(Glitch::Boost)
    };
    assert!(boosts(
        &run(solver(&level, Ruleset::Ms), u64::MAX).best().unwrap()
    ));
    let mut options = Options::default();
    options.forbidden = Glitches::NONE.with(Glitch::Boost);
    let search = run(
        Search::builder(&level, Ruleset::Ms)
            .options(options)
            .build()
            .unwrap(),
        u64::MAX,
    );
    assert!(!boosts(&search.best().unwrap()));
    assert!(search.scope().ends_with("without boosting"));
}

#[test]
fn improving_a_stretch_leaves_the_rest_alone() {
    let level = level(
        Ruleset::Lynx,
        "map:\n  @......E\n  .......#\nsolution: D R U R D R U 4R",
    );
    let search = Search::improve_stretch(&level, &level.solutions[0], 0..14, Options::default());
    assert_eq!(run(search.unwrap(), 200_000).best().unwrap().ticks, 36);
}
