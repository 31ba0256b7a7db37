//! What a frame and a seek cost on the busiest levels of some sets.
//!
//! `cargo bench -p chipwright-ui -- SET[=SOLUTIONS]...`, with absolute paths. With none, the built-in packs.
//! Each piece of work is repeated and its least time taken, so that other programs do not count.

use std::sync::Arc;
use std::time::{Duration, Instant};

use chipwright_app_core::workbench::{Entry, Workbench};
use chipwright_app_core::{Store, Timeline};
use chipwright_level::{Level, Replay, Ruleset};
use chipwright_library::{BUILT_IN, Solutions, open_set, open_solutions};
use chipwright_rules::{Playback, play};
use chipwright_ui::{Host, ReplayView};
use egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};

const REPEATS: usize = 9;
const FRAMES: u32 = 1200;
const SEEKS: u32 = 100;

struct Case {
    level: Arc<Level>,
    replay: Replay,
    /// The events in the busiest second of its solution, and the tick at which that ends.
    peak: (usize, u32),
    /// The actors that it starts with.
    actors: usize,
}

fn main() {
    let mut sets: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if sets.is_empty() {
        sets = BUILT_IN.map(String::from).into();
    }
    let mut cases: Vec<Case> = sets.iter().flat_map(|set| cases(set)).collect();
    cases.sort_by_key(|case| std::cmp::Reverse(case.peak.0));
    // Nothing is freed until the end, so that each history's memory is new to the process.
    let mut histories = Vec::new();
    for ruleset in [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam] {
        let mut busiest = cases.iter().filter(|case| case.replay.ruleset == ruleset);
        histories.extend(busiest.find_map(seeks));
    }
    for ruleset in [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam] {
        let all = cases.iter().filter(|case| case.replay.ruleset == ruleset);
        let fullest = all.clone().max_by_key(|case| case.actors);
        for case in all.clone().take(1).chain(fullest) {
            frames(case, "viewport");
            frames(case, "whole map");
        }
        all.max_by_key(|case| case.replay.ticks)
            .into_iter()
            .for_each(workbench_step);
    }
}

fn cases(argument: &str) -> Vec<Case> {
    let (set, solutions) = argument
        .split_once('=')
        .map_or((argument, None), |(set, solutions)| (set, Some(solutions)));
    let pack = open_set(set).expect("a set").value;
    let solutions = solutions.map_or_else(
        || Solutions::of_pack(&pack),
        |path| open_solutions(path, &pack, None).expect("solutions").value,
    );
    let case = |(index, replay): (usize, &Replay)| {
        let level: &Level = &pack.levels[index];
        let (mut playback, mut peak) = (Playback::new(level, replay.ruleset, replay).ok()?, (0, 0));
        let (actors, mut events) = (playback.game().actors().len(), 0);
        while playback.step_observed(&mut |_: chipwright_rules::Event| events += 1) {
            let now = playback.game().now();
            if now.is_multiple_of(replay.ruleset.ticks_per_second()) {
                peak = peak.max((std::mem::take(&mut events), now));
            }
        }
        Some(Case {
            level: Arc::new(level.clone()),
            replay: replay.clone(),
            peak,
            actors,
        })
    };
    solutions.iter().filter_map(case).collect()
}

/// The least time of each piece of work, over several runs of them all, from quickest to slowest.
fn least(run: impl FnMut() -> Vec<Duration>) -> Vec<Duration> {
    let runs = std::iter::repeat_with(run).take(REPEATS);
    let mut times = runs
        .reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect())
        .expect("a run");
    times.sort();
    times
}

/// Plays the twenty seconds up to the level's peak at 60 frames a second in 1920 by 1080: ticks, layout and triangles.
fn frames(case: &Case, sight: &str) {
    let ruleset = case.replay.ruleset;
    let from = case
        .peak
        .1
        .saturating_sub(FRAMES / 60 * ruleset.ticks_per_second());
    let (ctx, mut frame) = (Context::default(), 0);
    let mut host = Host::headless(&ctx, Store::in_memory());
    let times = least(|| {
        let mut view =
            ReplayView::new(case.level.clone(), ruleset, &case.replay).expect("it has been played");
        view.pause_at(from);
        let press = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let mut keys = vec![press(Key::Space)];
        keys.extend((sight == "whole map").then(|| press(Key::M)));
        let mut times = Vec::new();
        while times.len() < FRAMES as usize && view.timeline().now() < view.timeline().end() {
            frame += 1;
            let input = RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
                time: Some(f64::from(frame) / 60.0),
                events: std::mem::take(&mut keys),
                ..RawInput::default()
            };
            let began = Instant::now();
            let mut output = ctx.run_ui(input, |ui| {
                view.show(ui, &mut host);
                host.end_frame(&ctx);
            });
            std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
            times.push(began.elapsed());
            output.textures_delta.clear();
        }
        assert!(view.timeline().now() > from, "the replay did not run");
        times
    });
    println!(
        "{:<5} frame, {sight}: median {:.2?}, worst {:.2?}  ({}, {} events a second)",
        ruleset.title(),
        times[times.len() / 2],
        times[times.len() - 1],
        case.level.title,
        case.peak.0
    );
}

/// Seeks about in 999 seconds of the level: its solution up to the peak, then standing still. `None` if that is fatal.
fn seeks(case: &Case) -> Option<Timeline> {
    let (mut level, mut replay) = (Level::clone(&case.level), case.replay.clone());
    let ruleset = replay.ruleset;
    level.time_limit = 0;
    replay.moves.retain(|step| step.tick < case.peak.1);
    (replay.ticks, replay.held) = (999 * ruleset.ticks_per_second(), Default::default());
    play(&level, ruleset, &replay)
        .ok()
        .filter(|report| report.outcome.is_none())?;

    let before = resident_bytes();
    let mut timeline = Timeline::of_replay(Arc::new(level), ruleset, &replay).ok()?;
    let memory = resident_bytes()
        .zip(before)
        .map_or("not measured".into(), |(after, before)| {
            format!("{:.1} MB", (after - before) / 1e6)
        });
    let times = least(|| {
        let seek = |number: u32| {
            let position = (number + 1) * 104_729 % replay.ticks;
            timeline.seek(0);
            let began = Instant::now();
            timeline.seek(position);
            let time = began.elapsed();
            assert_eq!(timeline.game().now(), position.max(timeline.first()));
            time
        };
        (0..SEEKS).map(seek).collect()
    });
    println!(
        "{:<5} seek in 999 s: worst {:.2?}, history {memory}  ({}, {} events a second)",
        ruleset.title(),
        times[times.len() - 1],
        case.level.title,
        case.peak.0
    );
    Some(timeline)
}

/// What the workbench does for a new move near the end of the longest solution: branching, the route's text, the inspector.
fn workbench_step(case: &Case) {
    let ruleset = case.replay.ruleset;
    let times = least(|| {
        let mut bench = Workbench::open(&mut Store::in_memory(), case.level.clone(), ruleset)
            .expect("it has been played");
        bench.add("Solution", "", &case.replay);
        bench.work(Duration::MAX);
        bench.seek(case.replay.ticks - ruleset.ticks_per_second());
        let began = Instant::now();
        bench.enter(Entry::LongWait);
        std::hint::black_box((bench.text(), bench.recent_events(ruleset.ticks_per_move())));
        vec![began.elapsed()]
    });
    println!(
        "{:<5} workbench move at {} s: {:.2?}  ({})",
        ruleset.title(),
        case.replay.ticks / ruleset.ticks_per_second(),
        times[0],
        case.level.title
    );
}

/// Known on Linux only.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
}
