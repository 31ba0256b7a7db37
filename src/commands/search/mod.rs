//! `chipwright solve` and `chipwright optimize`.

mod adapt;
mod batch;
mod checkpoint;
mod help;
mod report;

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use chipwright_formats::limits;
use chipwright_level::{Pack, Replay, Ruleset};
use chipwright_library::{SolutionFormat, Solutions};
use chipwright_rules::{Glitch, Glitches, Report, play};
use chipwright_search::{Options, PlannerKind};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    args::{Aim, Levels, Rules, SET_HELP, parse_seconds},
    downloaded::open_set,
    jobs::Jobs,
    opened::Opened,
    output::{Answer, Done, Failure, warn, warned},
};
pub(crate) use adapt::Adapt;
use batch::{Batch, Limits, Task};
use checkpoint::{Checkpoint, is_same_family};
use help::Help;

/// What the program takes up with no set.
const BASE_MIB: usize = 16;
/// Saving into a set reads the file, writes it and reads that back, with this many copies at the peak.
const COPIES_TO_SAVE_A_SET: usize = 5;
/// A short result, with its row of the report and the copies that saving makes.
const BYTES_PER_RESULT: usize = 1536;
/// The rest is for the gaps that the allocator leaves.
const USABLE_BYTES_PER_MIB: usize = 720 << 10;

/// Find a solution to each level, from the level alone
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright solve lessons --output lessons.cwroute
  chipwright solve CCLP1.dat --ruleset lynx --level 1-10 --output found.tws
  chipwright solve CC2LP1.zip --time-limit 60 --output solved.zip
  chipwright solve mine.dat --level 3 --from start.cwroute --via 12,7 --via 30,2 --output mine.tws
  chipwright solve big.dat --shard 1/8 --output part1.tws

Results are saved as they come. Run the same command again to go on with the levels still unsolved.
The exit status is 1 if a chosen level was not solved.")]
pub(crate) struct Solve {
    #[arg(help = SET_HELP)]
    set: PathBuf,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    help: Help,
    /// Run this planner alone, and do not shorten what it finds
    #[arg(long, value_name = "NAME", value_parser = planner_parser(), ignore_case = true)]
    planner: Option<PlannerKind>,
}

/// Make solutions better, and never worse
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright optimize CCLP1.dat found.tws --output faster.tws
  chipwright optimize CCLP1.dat mine.tws --level 12 --time-limit 600 --output faster.tws
  chipwright optimize lessons lessons --ruleset steam --output faster.cwroute

The output holds every solution, improved or not. Run the same command again to go on from it.
The exit status is 1 if a solution does not win.")]
pub(crate) struct Optimize {
    #[arg(help = SET_HELP)]
    set: PathBuf,
    /// A TWS or route file, or a set that holds solutions
    solutions: PathBuf,
    /// Keep each solution's stepping, first slide direction and seed
    #[arg(long)]
    keep_start: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
struct Common {
    /// A TWS or route file, or a C2M, zip or text pack for a copy of the set. Results are added to what it holds
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    aim: Aim,
    /// Wall time for each level [default: 10, or none with --state-limit]
    #[arg(long, short, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// States to look at for each level. With --jobs 1, the search is then repeatable
    #[arg(long, value_name = "N")]
    state_limit: Option<u64>,
    /// Memory for the whole run. What the set leaves is shared among the jobs
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    memory_limit: usize,
    /// Another seed makes the search try other things
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Let routes use this glitch, although the scoreboards bar it
    #[arg(long, value_name = "KIND", value_parser = parse_glitch, value_delimiter = ',')]
    allow: Vec<Glitch>,
    /// Keep this glitch out of routes
    #[arg(long, value_name = "KIND", value_parser = parse_glitch, value_delimiter = ',')]
    forbid: Vec<Glitch>,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_glitch(name: &str) -> Result<Glitch, String> {
    let names: Vec<_> = Glitch::ALL.iter().map(|glitch| glitch.name()).collect();
    Glitch::from_name(name).ok_or_else(|| format!("the glitches are {}", names.join(", ")))
}

fn planner_parser() -> impl TypedValueParser<Value = PlannerKind> {
    let all = || PlannerKind::ALL.iter().copied();
    PossibleValuesParser::new(all().map(PlannerKind::name)).try_map(move |name| {
        all()
            .find(|kind| kind.name().eq_ignore_ascii_case(&name))
            .ok_or("unknown planner")
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Common {
    /// The MiB that the searches may share.
    fn memory_left(&self, pack: &Pack) -> Result<usize, Failure> {
        let is_set = matches!(SolutionFormat::of(&self.output)?, SolutionFormat::Set(_));
        let set = pack
            .levels
            .iter()
            .map(|level| limits::bytes_in_memory(level) + size_of::<Task>())
            .sum::<usize>();
        let results = pack.levels.len() * BYTES_PER_RESULT;
        let set = (results + set * if is_set { COPIES_TO_SAVE_A_SET } else { 1 }) >> 20;
        if set > 0 && set + BASE_MIB >= self.memory_limit {
            let hint = if is_set {
                ", or write a TWS or route file, which takes less"
            } else {
                ""
            };
            return Err(format!("the program and this set take about {} MiB, which leaves nothing to search in; raise --memory-limit{hint}", set + BASE_MIB).into());
        }
        Ok(self.memory_limit.saturating_sub(BASE_MIB + set))
    }

    fn limits(&self, pack: &Pack, jobs: usize, vary_start: bool) -> Result<Limits, Failure> {
        let mut options = Options::default();
        options.memory = self.memory_left(pack)?.saturating_mul(USABLE_BYTES_PER_MIB) / jobs;
        (options.seed, options.vary_start, options.objective) =
            (self.seed, vary_start, self.aim.objective);
        if let Some(glitch) = self
            .allow
            .iter()
            .find(|glitch| self.forbid.contains(glitch))
        {
            return Err(format!("{} cannot be both allowed and forbidden", glitch.name()).into());
        }
        let barred = Glitches::BARRED
            .iter()
            .filter(|glitch| !self.allow.contains(glitch));
        options.forbidden = barred.chain(self.forbid.iter().copied()).collect();
        let usual_time = self
            .state_limit
            .is_none()
            .then_some(Duration::from_secs(10));
        Ok(Limits {
            time: self.time_limit.or(usual_time),
            states: self.state_limit,
            options,
        })
    }

    fn report(&self, rows: &[report::Row]) -> Done {
        Answer::yes_if(rows.iter().all(|row| row.ticks.is_some()))
            .after(report::print(rows, self.json))
    }
}

impl Solve {
    pub(crate) fn run(self) -> Done {
        let common = &self.common;
        let jobs = common.jobs.start();
        let opened = match &self.help.from {
            Some(route) => Opened::open(
                &self.set,
                Some(route),
                common.levels.only(),
                common.rules.ruleset,
            )?,
            None => Opened {
                pack: warned(open_set(&self.set)?),
                solutions: Solutions::new(),
                named: false,
                objective: common.aim.objective,
            },
        };
        let (pack, indices) = (&opened.pack, common.levels.choose(&opened.pack)?);
        self.help.check(pack, &indices, &common.output)?;
        let first_moves = |index: usize| {
            self.help
                .first_moves(&opened, index, common.rules)
                .unwrap_or_else(|| {
                    let mut none = Replay::new(
                        common
                            .rules
                            .ruleset
                            .unwrap_or(pack.ruleset_for(&pack.levels[index])),
                    );
                    none.start.mouse_timing = common
                        .rules
                        .mouse_timing
                        .filter(|_| none.ruleset == Ruleset::Ms)
                        .unwrap_or_default();
                    none
                })
        };
        let starts: Vec<(usize, Replay)> = indices
            .into_iter()
            .map(|index| (index, first_moves(index)))
            .collect();
        let chosen: Vec<(usize, Ruleset)> = starts
            .iter()
            .map(|(index, start)| (*index, start.ruleset))
            .collect();
        let mut limits = common.limits(pack, jobs, false)?;
        limits.options.planner = self.planner;
        let checkpoint =
            Checkpoint::open(&common.output, pack, common.aim.objective, None, &chosen)?;
        // A win in the file says nothing of one that begins with these moves, or passes these cells.
        let is_helped = self.help.from.is_some() || !self.help.via.is_empty();
        let task = |(index, start): (usize, Replay)| {
            let earlier = checkpoint.earlier(index, &start).filter(|_| !is_helped);
            Task::solve(
                index,
                start,
                self.help.via.clone(),
                earlier.map(|(_, report)| report),
            )
        };
        let tasks = starts.into_iter().map(task).collect();
        let (rows, mut attempts) = (
            Batch::new(pack, tasks, checkpoint, limits).run(jobs)?,
            Solutions::new(),
        );
        for row in &rows {
            if let Some(best) = &row.best {
                attempts.add(row.level - 1, best.route.clone());
            }
        }
        self.help.save_attempts(pack, &attempts)?;
        common.report(&rows)
    }
}

impl Optimize {
    pub(crate) fn run(self) -> Done {
        let (common, objective) = (&self.common, self.common.aim.objective);
        let jobs = common.jobs.start();
        let mut opened = Opened::open(
            &self.set,
            Some(&self.solutions),
            common.levels.only(),
            common.rules.ruleset,
        )?;
        opened.objective = objective;
        let given = |index| {
            let run = opened.run(index, common.rules);
            let mut replay = run.replay?.into_owned();
            replay.ruleset = run.ruleset;
            let report = play(run.level, run.ruleset, &replay)
                .ok()
                .filter(Report::won);
            Some((index, replay, report))
        };
        let given: Vec<_> = common
            .levels
            .choose(&opened.pack)?
            .into_iter()
            .filter_map(given)
            .collect();
        if given.is_empty() {
            warn(format_args!(
                "{}: there is no solution for any chosen level",
                self.solutions.display()
            ));
        }
        let Opened {
            pack,
            mut solutions,
            ..
        } = opened;
        // A route that was made for other rules, and wins under these, is a result already.
        for (index, replay, _) in given.iter().filter(|(.., report)| report.is_some()) {
            if !solutions
                .for_level(*index)
                .iter()
                .any(|old| is_same_family(old.ruleset, replay.ruleset))
            {
                solutions.add(*index, replay.clone());
            }
        }
        solutions.put_records_first(&pack, objective);
        let chosen: Vec<_> = given
            .iter()
            .map(|(index, replay, _)| (*index, replay.ruleset))
            .collect();
        let limits = common.limits(&pack, jobs, !self.keep_start)?;
        let checkpoint =
            Checkpoint::open(&common.output, &pack, objective, Some(&solutions), &chosen)?;
        let task = |(index, replay, report)| {
            let earlier = checkpoint.earlier(index, &replay);
            Task::optimize(index, replay, report, earlier, objective)
        };
        let tasks = given.into_iter().map(task).collect();
        common.report(&Batch::new(&pack, tasks, checkpoint, limits).run(jobs)?)
    }
}
