//! Advice for a player who is stuck.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use chipwright_app_core::search_job::{Conclusion, Finding, HintJob, Way};
use chipwright_app_core::{Run, Sliced};
use chipwright_formats::text::pack::read_level;
use chipwright_level::{Dir, Ruleset, Start};

/// Too many states for any route to be proved the fastest at once.
const BLOCKS: &str = "map:\n  @.......c\n  .a.a.a.a.\n  c.a.a.a.c\n  .a.a.a.a.\n  c.a.c.a.c\n  ########S\n  ########E\nlegend: a = block";

fn stepping(ruleset: Ruleset, level: &str) -> Run {
    let level = Arc::new(read_level(ruleset, level).unwrap());
    let mut run = Run::new(level, ruleset, Start::standard(ruleset)).unwrap();
    run.set_stepping(true);
    run
}

/// The answer, which must come with the first win.
fn ask(run: &Run) -> Finding {
    let mut job = HintJob::new(run.timeline(), Duration::from_secs(600)).unwrap();
    loop {
        match job.slice() {
            ControlFlow::Continue(progress) => assert_eq!(progress.best_ticks, None),
            ControlFlow::Break(finding) => return finding,
        }
    }
}

fn step(run: &mut Run, dir: Option<Dir>) {
    match dir {
        Some(dir) => run.step(dir.into()),
        None => run.stand(),
    }
    run.finish_steps();
}

#[test]
fn the_answer_comes_with_the_first_win() {
    assert!(ask(&stepping(Ruleset::Ms, BLOCKS)).route.is_some());
}

#[test]
fn time_between_slices_counts_towards_the_limit() {
    let (run, limit) = (stepping(Ruleset::Ms, BLOCKS), Duration::from_millis(20));
    let mut job = HintJob::new(run.timeline(), limit).unwrap();
    std::thread::sleep(limit);
    let finding = job.slice().break_value().unwrap();
    assert_eq!(finding.conclusion, Conclusion::OutOfTime);
}

#[test]
fn the_hint_follows_a_dawdling_player_to_the_exit() {
    for ruleset in [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam] {
        let level =
            "map:\n  @...aa....#\n  #########.#\n  ######E...#\n  ###########\nlegend: a = ice";
        let mut run = stepping(ruleset, level);
        let mut way = Way::new(run.game(), ask(&run).route.unwrap());
        while run.game().verdict().is_none() {
            for _ in 0..2 {
                step(&mut run, None);
                assert!(way.follow(run.timeline()), "{ruleset}: {:?}", run.replay());
                let words = &way.hint().words;
                assert!(words.starts_with("You can still win"), "{ruleset}: {words}");
            }
            let (at, size) = (
                run.game().player().unwrap().at,
                run.timeline().level().size(),
            );
            let leads_on = |dir: &Dir| at.step(*dir, size) == Some(way.hint().cells[0]);
            step(&mut run, Some(Dir::ALL.into_iter().find(leads_on).unwrap()));
        }
        assert_eq!(run.game().verdict(), Some(chipwright_rules::Outcome::Won));
    }
}

#[test]
fn a_way_that_has_stopped_winning_is_not_called_a_win() {
    let mut run = stepping(Ruleset::Lynx, "time: 3\nmap: @........E");
    let mut way = Way::new(run.game(), ask(&run).route.unwrap());
    (0..10).for_each(|_| step(&mut run, None));
    assert!(way.follow(run.timeline()));
    assert!(way.hint().words.contains("may no longer win"));
}
