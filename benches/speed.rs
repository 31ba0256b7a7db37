//! The engines beside Debian's `tworld -b`, in one run. `docs/performance.md` has the figures.

mod common;

use std::{hint::black_box, path::PathBuf, time::Instant};

use chipwright_level::{Level, Replay, Ruleset};
use chipwright_library::{Solutions, open_set, open_solutions};
use chipwright_rules::{Game, Playback, play};
use common::{Ran, chipwright, corpus, median, run, tile_world};
use nix::sys::resource::{UsageWho, getrusage};

const PACKS: [&str; 3] = ["CCLP1", "CCLP3", "CCLP4"];
const RULESETS: [Ruleset; 3] = [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam];
/// Each figure is the median of this many. A shared machine's pace drifts, so a ratio is taken within a round.
const ROUNDS: usize = 21;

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

fn verify(pack: &str, ruleset: Ruleset, jobs: &str) -> Ran<String> {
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

/// One round's seconds for all of a ruleset's packs.
#[derive(Clone, Copy, Default)]
struct Times {
    cpu: f64,
    one_job: f64,
    two_jobs: f64,
    /// Two processes of one job each, at once.
    twins: f64,
    tile_world: f64,
}

fn whole_process(ruleset: Ruleset) -> Times {
    let mut total = Times::default();
    for pack in packs(ruleset) {
        total.two_jobs += verify(pack, ruleset, "2").wall;
        let one = verify(pack, ruleset, "1");
        total.cpu += one.cpu;
        total.one_job += one.wall;
        if let Some(solutions) = files(pack, ruleset).get(1) {
            let ran = tile_world(pack, solutions);
            assert!(ran.out.valid >= 140, "{pack}: {:?}", ran.out);
            total.tile_world += ran.cpu;
        }
        let began = Instant::now();
        std::thread::scope(|scope| {
            scope.spawn(|| verify(pack, ruleset, "1"));
            verify(pack, ruleset, "1");
        });
        total.twins += began.elapsed().as_secs_f64();
    }
    total
}

/// Prints the table of whole processes, and returns Tile World's seconds under MS.
fn compare_processes() -> f64 {
    let round = |_| {
        let [ms, lynx, steam] = RULESETS.map(whole_process);
        // Tile World has no Steam rules, so its Lynx time is the yardstick.
        let tile_world = lynx.tile_world;
        [
            ms,
            lynx,
            Times {
                tile_world,
                ..steam
            },
        ]
    };
    let rounds: Vec<[Times; 3]> = (0..ROUNDS).map(round).collect();
    println!(
        "| Rules | verify --jobs 1, CPU | tworld -b, CPU | Ratio | Two jobs against one | Two processes |\n|---|---|---|---|---|---|"
    );
    for (row, ruleset) in RULESETS.into_iter().enumerate() {
        let middle =
            |of: fn(&Times) -> f64| median(rounds.iter().map(|round| of(&round[row])).collect());
        println!(
            "| {} | {:.0} ms | {:.0} ms | {:.1} | {:.2} | {:.2} |",
            ruleset.name(),
            middle(|times| times.cpu) * 1e3,
            middle(|times| times.tile_world) * 1e3,
            middle(|times| times.tile_world / times.cpu),
            middle(|times| times.one_job / times.two_jobs),
            middle(|times| 2.0 * times.one_job / times.twins),
        );
    }
    median(rounds.iter().map(|[ms, ..]| ms.tile_world).collect())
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

/// The nanoseconds that `work` takes for each of `count` things.
fn nanoseconds(count: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_nanos() as f64 / count as f64
    };
    median((0..ROUNDS).map(once).collect())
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
    // The peak is over all children so far, so this comes before Tile World runs.
    for ruleset in RULESETS {
        packs(ruleset)
            .iter()
            .for_each(|pack| drop(verify(pack, ruleset, "2")));
    }
    verify("CCLP2", Ruleset::Ms, "2");
    verify("CCLXP2", Ruleset::Lynx, "2");
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN)
        .expect("the children's usage")
        .max_rss();
    println!(
        "Peak memory of verify: {:.1} MB\n",
        peak as f64 * 1024.0 / 1e6
    );

    let their_seconds = compare_processes();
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
    let their_tick = their_seconds * 1e9 / f64::from(ms_ticks);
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
