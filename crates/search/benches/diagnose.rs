//! Why the solver fails, in a few CPU minutes. `docs/search.md` explains the parts.
//!
//! `cargo bench -p chipwright-search --bench diagnose -- PART PACK RULESET LEVELS [SECONDS] [SEED]`, where
//! LEVELS is `all`, `odd`, `even` or a list such as `3,9`. Limits are in CPU time, so a busy machine changes little.

use chipwright_level::{Level, Replay, Ruleset, Start};
use chipwright_library::{Solutions, open_set, open_solutions};
use chipwright_search::{Options, Search, estimates_along};
use cpu_time::ThreadTime;
use std::path::{Path, PathBuf};

struct Trial<'a> {
    level: &'a Level,
    ruleset: Ruleset,
    /// A person's solution, for the parts that need one.
    human: Option<&'a Replay>,
    seconds: f64,
    options: Options,
}

/// A line for the level, and what it adds to the pack's total and its greatest possible.
type Finding = (String, usize, usize);

impl Trial<'_> {
    /// Runs a search until its first route or the time limit, and gives the seconds taken.
    fn run(&self, search: &mut Search) -> f64 {
        let began = ThreadTime::now();
        while search.advance(2000).best_ticks.is_none()
            && !search.progress().finished
            && began.elapsed().as_secs_f64() < self.seconds
        {}
        began.elapsed().as_secs_f64()
    }

    fn succeeds(&self, mut search: Search) -> bool {
        self.run(&mut search);
        search.best().is_some()
    }

    /// Whether it wins, and if not, where the engine refuses the plan of its best state.
    fn solve(&self) -> Option<Finding> {
        let start = Start::standard(self.ruleset);
        let mut search = Search::solve(self.level, self.ruleset, start, self.options).ok()?;
        let seconds = self.run(&mut search);
        let (states, is_won) = (search.progress().states, search.best().is_some());
        let mut line = format!(
            "{} {seconds:.2} s, {states} states",
            if is_won { "won" } else { "lost" }
        );
        if let Some(attempt) = search.attempt() {
            line += &format!("; at {} with {} chips left", attempt.at, attempt.chips_left);
            line.extend(attempt.obstacle.map(|cell| format!(", stopped by {cell}")));
        }
        Some((line, is_won.into(), 1))
    }

    /// Whether it carries the human's MS solution to these rules, with no translation first.
    fn adapt(&self) -> Option<Finding> {
        let mut search = Search::adapt(self.level, self.human?, self.ruleset, self.options).ok()?;
        let (seconds, is_won) = (self.run(&mut search), search.best().is_some());
        let line = format!("{} {seconds:.2} s", if is_won { "won" } else { "lost" });
        Some((line, is_won.into(), 1))
    }

    /// How often the heuristic calls the human's route dead, and its longest stretch with no new low.
    fn truth(&self) -> Option<Finding> {
        let estimates = estimates_along(self.level, self.human?).ok()?;
        let dead: Vec<u32> = estimates
            .iter()
            .filter(|point| point.1.is_none())
            .map(|point| point.0)
            .collect();
        let (mut least, mut since, mut longest) = (u32::MAX, 0, 0);
        for estimate in estimates.iter().map(|point| point.1.unwrap_or(u32::MAX)) {
            since = if estimate < least { 0 } else { since + 1 };
            (least, longest) = (least.min(estimate), longest.max(since));
        }
        let percent = |count: usize| 100 * count / estimates.len().max(1);
        let line = format!(
            "dead {}% (first at {:?}), stalled {}%",
            percent(dead.len()),
            dead.first(),
            percent(longest)
        );
        Some((line, (percent(dead.len()) < 10).into(), 1))
    }

    /// The ticks that cut the human's route into equal parts, where the player is at rest.
    fn cuts(&self, parts: u32) -> Option<Vec<u32>> {
        let rests = estimates_along(self.level, self.human?).ok()?;
        let end = rests.last()?.0;
        let before = |tick: u32| {
            rests
                .iter()
                .rev()
                .find(|rest| rest.0 <= tick)
                .map_or(0, |rest| rest.0)
        };
        Some((0..=parts).map(|part| before(end * part / parts)).collect())
    }

    /// Which eighths of the human's route it can cross, told where each ends.
    fn eighths(&self) -> Option<Finding> {
        let (human, mut cuts) = (self.human?, self.cuts(8)?);
        cuts[8] = u32::MAX;
        let cross = |pair: &[u32]| {
            let search = match pair[1] {
                u32::MAX => Search::finish(self.level, human, pair[0], self.options),
                end => Search::bridge(self.level, human, pair[0]..end, self.options),
            };
            if search.is_ok_and(|search| self.succeeds(search)) {
                '.'
            } else {
                'X'
            }
        };
        let line: String = cuts.windows(2).map(cross).collect();
        let crossed = line.matches('.').count();
        Some((line, crossed, 8))
    }

    /// The earliest sixteenth of the human's route that it can finish from, by bisection.
    fn suffix(&self) -> Option<Finding> {
        let (human, cuts) = (self.human?, self.cuts(16)?);
        let first = cuts[..16].partition_point(|&tick| {
            !Search::finish(self.level, human, tick, self.options)
                .is_ok_and(|search| self.succeeds(search))
        });
        Some((format!("from {first}/16"), 16 - first, 16))
    }
}

fn corpus(name: &str) -> PathBuf {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    std::env::var_os("CHIPWRIGHT_CORPUS")
        .map_or(usual, PathBuf::from)
        .join(name)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let [part, name, rules, levels, rest @ ..] = &words[..] else {
        println!(
            "Arguments: solve|adapt|truth|eighths|suffix PACK RULESET all|odd|even|LIST [SECONDS] [SEED]"
        );
        return Ok(());
    };
    let ruleset = Ruleset::ALL
        .into_iter()
        .find(|ruleset| ruleset.name() == rules)
        .ok_or("no such ruleset")?;
    let zip = corpus(&format!("steam/{name}.zip"));
    let pack = open_set(if zip.exists() {
        zip
    } else {
        corpus(&format!("cc1/{name}.dat"))
    })?
    .value;
    let source = if part == "adapt" {
        Ruleset::Ms
    } else {
        ruleset
    };
    let humans = open_solutions(
        corpus(&format!("cc1/{name}-{}.tws", source.name())),
        &pack,
        None,
    )
    .map_or_else(|_| Solutions::of_pack(&pack), |loaded| loaded.value);
    let mut options = Options::default();
    (options.memory, options.seed) = (2 << 30, rest.get(1).map_or(Ok(0), |word| word.parse())?);
    let seconds = rest
        .first()
        .map_or(Ok(if part == "solve" { 1.5 } else { 0.2 }), |word| {
            word.parse()
        })?;
    let is_chosen = |number: usize| match levels.as_str() {
        "all" => true,
        "odd" => number % 2 == 1,
        "even" => number.is_multiple_of(2),
        list => list.split(',').any(|word| word.parse() == Ok(number)),
    };
    let (mut total, mut most) = (0, 0);
    for (index, level) in pack
        .levels
        .iter()
        .enumerate()
        .filter(|(index, _)| is_chosen(index + 1))
    {
        let trial = Trial {
            level,
            ruleset,
            human: humans.best(index, source),
            seconds,
            options,
        };
        let finding = match part.as_str() {
            "solve" => trial.solve(),
            "adapt" => trial.adapt(),
            "truth" => trial.truth(),
            "eighths" => trial.eighths(),
            "suffix" => trial.suffix(),
            _ => return Err("no such part".into()),
        };
        if let Some((line, score, greatest)) = finding {
            println!("{name} {}: {line}", index + 1);
            (total, most) = (total + score, most + greatest);
        }
    }
    println!("{name} {rules} {part}: {total} of {most}");
    Ok(())
}
