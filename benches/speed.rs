//! The engines beside Debian's `tworld -b`, in one run. `docs/performance.md` has the figures.

mod common;

use std::{hint::black_box, path::PathBuf, time::Instant};

use chipwright_level::{Level, Replay, Ruleset};
use chipwright_library::{Solutions, open_set, open_solutions};
use chipwright_rules::{Game, Playback, play};
use common::{Ran, chipwright, corpus, median, run, tile_world};
use nix::sys::resource::{UsageWho, getrusage};

const PACKS: [&str; 3] = ["CCLP1", "CCLP3", "CCLP4"];
/// Each time is the least of this many, since noise only adds.
const ROUNDS: usize = 9;

/// A set, and its solutions unless it holds them.
fn files(pack: &str, ruleset: Ruleset) -> Vec<PathBuf> {
    match ruleset {
        Ruleset::Steam => vec![corpus(&format!("steam/{pack}.zip"))],
        _ => vec![
            corpus(&format!("cc1/{pack}.dat")),
            corpus(&format!("cc1/{pack}-{}.tws", ruleset.name())),
        ],
    }
}

fn packs(ruleset: Ruleset) -> &'static [&'static str] {
    if ruleset == Ruleset::Steam {
        &["CC2LP1"]
    } else {
        &PACKS
    }
}

fn verify(pack: &str, ruleset: Ruleset, jobs: &str) -> Ran {
    let ran = run(chipwright("verify")
        .args(files(pack, ruleset))
        .args(["--jobs", jobs]));
    let won = if ruleset == Ruleset::Steam { 200 } else { 149 };
    assert!(
        ran.out.contains(&format!("\n{won} won, 0 failed")),
        "{pack}: {}",
        ran.out
    );
    ran
}

/// Seconds for all of a ruleset's packs.
#[derive(Clone, Copy, Default)]
struct Times {
    cpu: f64,
    one_job: f64,
    two_jobs: f64,
    tile_world: f64,
}

fn whole_process(ruleset: Ruleset) -> Times {
    let mut total = Times::default();
    for pack in packs(ruleset) {
        let mut least = [f64::MAX; 4];
        for _ in 0..ROUNDS {
            let (one, two) = (verify(pack, ruleset, "1"), verify(pack, ruleset, "2"));
            let theirs = files(pack, ruleset).get(1).map_or(0.0, |solutions| {
                let (ran, valid) = tile_world(pack, ruleset.name(), solutions);
                assert!(valid >= 140, "{pack}: {}", ran.out);
                ran.cpu
            });
            for (least, time) in least.iter_mut().zip([one.cpu, one.wall, two.wall, theirs]) {
                *least = least.min(time);
            }
        }
        total.cpu += least[0];
        total.one_job += least[1];
        total.two_jobs += least[2];
        total.tile_world += least[3];
    }
    total
}

fn solved_levels(pack: &str, ruleset: Ruleset) -> Vec<(Level, Replay)> {
    let files = files(pack, ruleset);
    let pack = open_set(&files[0]).expect("the set").value;
    let solutions = files.get(1).map_or_else(
        || Solutions::of_pack(&pack),
        |file| {
            open_solutions(file, &pack, None)
                .expect("the solutions")
                .value
        },
    );
    solutions
        .iter()
        .map(|(index, replay)| (pack.levels[index].clone(), replay.clone()))
        .collect()
}

/// The least nanoseconds that `work` takes for each of `count` things.
fn nanoseconds(count: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_nanos() as f64 / count as f64
    };
    (0..ROUNDS).map(once).fold(f64::MAX, f64::min)
}

/// Nanoseconds for a tick, a copy, a key with its hash, and a copy with a move and a key.
fn operations(level: &Level, replay: &Replay) -> [f64; 4] {
    const MOMENTS: u32 = 24;
    const REPEATS: usize = 10;
    let ruleset = replay.ruleset;
    let start = Playback::new(level, ruleset, replay).expect("a playable level");
    let tick = nanoseconds(replay.ticks.max(1) as usize, || {
        assert!(start.clone().finish().won())
    });

    let (mut game, mut key) = (start.game().clone(), Vec::new());
    let mut moments = Vec::new();
    for moment in 0..MOMENTS {
        while game.now() < replay.ticks * moment / MOMENTS && game.outcome().is_none() {
            game.tick(replay.input_at(game.now()));
        }
        let inputs: Vec<_> = (0..ruleset.ticks_per_move())
            .map(|tick| replay.input_at(game.now() + tick))
            .collect();
        let before = game.clone();
        inputs.iter().for_each(|&input| game.tick(input));
        moments.push((
            before.fingerprint(&mut key),
            before,
            inputs,
            game.fingerprint(&mut key),
        ));
    }
    let count = moments.len() * REPEATS;
    let each = || moments.iter().flat_map(|moment| [moment; REPEATS]);
    let copy = nanoseconds(count, || {
        for (_, before, ..) in each() {
            game.clone_from(before);
            assert_eq!(Game::now(black_box(&game)), before.now());
        }
    });
    let keyed = nanoseconds(count, || {
        each().for_each(|(print, before, ..)| assert_eq!(before.fingerprint(&mut key), *print))
    });
    let all = nanoseconds(count, || {
        for (_, before, inputs, print) in each() {
            game.clone_from(before);
            inputs.iter().for_each(|&input| game.tick(input));
            assert_eq!(game.fingerprint(&mut key), *print);
        }
    });
    [tick, copy, keyed, all]
}

fn main() {
    const RULESETS: [Ruleset; 3] = [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam];
    // The peak is over all children so far, so this comes before Tile World runs.
    for ruleset in RULESETS {
        packs(ruleset)
            .iter()
            .for_each(|pack| drop(verify(pack, ruleset, "2")));
    }
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN)
        .expect("the children's usage")
        .max_rss();
    println!(
        "Peak memory of verify: {:.1} MB\n",
        peak as f64 * 1024.0 / 1e6
    );

    let times = RULESETS.map(whole_process);
    println!(
        "| Rules | verify --jobs 1, CPU | tworld -b, CPU | Ratio | Two jobs against one |\n|---|---|---|---|---|"
    );
    for (ruleset, ours) in RULESETS.into_iter().zip(times) {
        // Tile World has no Steam rules, so its Lynx time is the yardstick.
        let theirs = if ruleset == Ruleset::Steam {
            times[1]
        } else {
            ours
        }
        .tile_world;
        println!(
            "| {} | {:.0} ms | {:.0} ms | {:.1} | {:.2} |",
            ruleset.name(),
            ours.cpu * 1e3,
            theirs * 1e3,
            theirs / ours.cpu,
            ours.one_job / ours.two_jobs
        );
    }

    let ms_levels = PACKS
        .iter()
        .flat_map(|pack| solved_levels(pack, Ruleset::Ms));
    let ms_ticks: u32 = ms_levels
        .map(|(level, replay)| {
            play(&level, Ruleset::Ms, &replay)
                .expect("a playable level")
                .ticks
        })
        .sum();
    let their_tick = times[0].tile_world * 1e9 / f64::from(ms_ticks);
    println!(
        "\nOn the median level of CCLP1 or CC2LP1. A tick of tworld -b under MS takes {their_tick:.0} ns.\n"
    );
    println!(
        "| Rules | Tick | Copy | Key | Copy, move and key | In tworld ticks |\n|---|---|---|---|---|---|"
    );
    for ruleset in RULESETS {
        let levels: Vec<[f64; 4]> = solved_levels(packs(ruleset)[0], ruleset)
            .iter()
            .map(|(level, replay)| operations(level, replay))
            .collect();
        let [tick, copy, key, all] =
            [0, 1, 2, 3].map(|column| median(levels.iter().map(|row| row[column]).collect()));
        println!(
            "| {} | {tick:.0} ns | {copy:.0} ns | {key:.0} ns | {all:.0} ns | {:.2} |",
            ruleset.name(),
            all / their_tick
        );
    }
}
