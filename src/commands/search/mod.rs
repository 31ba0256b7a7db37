//! `chipwright solve` and `chipwright optimize`.

mod campaign;
mod ledger;
mod report;

use std::{path::PathBuf, time::Duration};

use chipwright_level::{Replay, Ruleset};
use chipwright_rules::play;
use clap::Args;

use crate::{
    args::{Levels, Rules, SET_HELP, parse_seconds},
    jobs::Jobs,
    opened::Opened,
    output::{Answer, Done, warn},
};
use campaign::{Budget, Campaign, Task};
use ledger::Ledger;

/// What the program and an opened set take up before any search begins.
const BASE_MIB: usize = 16;
/// The rest is for the gaps that the allocator leaves.
const USABLE_BYTES_PER_MIB: usize = 800 << 10;

/// Find a solution to each level, from the level alone
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright solve @lessons --output lessons.cwroute
  chipwright solve CCLP1.dat --ruleset lynx --level 1-10 --output found.tws
  chipwright solve CC2LP1.zip --time-limit 60 --output solved.zip
  parallel chipwright solve big.dat --jobs 1 --shard {}/8 --output part{}.tws ::: $(seq 8)

Results are saved as they come. Run the same command again to go on with the levels still unsolved.
The exit status is 1 if a chosen level was not solved.")]
pub(crate) struct Solve {
    #[arg(help = SET_HELP)]
    set: PathBuf,
    #[command(flatten)]
    common: Common,
}

/// Make solutions faster, and never slower
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright optimize CCLP1.dat found.tws --output faster.tws
  chipwright optimize CCLP1.dat mine.tws --level 12 --time-limit 600 --output faster.tws
  chipwright optimize @lessons @lessons --ruleset steam --output faster.cwroute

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
    /// A TWS or route file, or a C2M, zip or text pack for a copy of the set
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    levels: Levels,
    /// Wall time for each level [default: 10, or none with --state-limit]
    #[arg(long, short, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// States to look at for each level. With --jobs 1, the search is then repeatable
    #[arg(long, value_name = "N")]
    state_limit: Option<u64>,
    /// Memory for the whole run, shared among the jobs
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    memory_limit: usize,
    /// Another seed makes the search try other things
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Common {
    fn run(
        &self,
        opened: &Opened,
        tasks: Vec<Task>,
        ledger: Ledger,
        jobs: usize,
        vary_start: bool,
    ) -> Done {
        let usual_time = self
            .state_limit
            .is_none()
            .then_some(Duration::from_secs(10));
        let budget = Budget {
            time: self.time_limit.or(usual_time),
            states: self.state_limit,
            memory: self
                .memory_limit
                .saturating_sub(BASE_MIB)
                .saturating_mul(USABLE_BYTES_PER_MIB)
                / jobs,
            seed: self.seed,
            vary_start,
        };
        let rows = Campaign::new(&opened.pack, tasks, ledger, budget).run(jobs)?;
        report::print(&rows, self.json)?;
        Ok(Answer::yes_if(rows.iter().all(|row| row.ticks.is_some())))
    }
}

impl Solve {
    pub(crate) fn run(self) -> Done {
        let common = &self.common;
        let jobs = common.jobs.start();
        let opened = Opened::open(&self.set, None, common.levels.only(), None)?;
        let ruleset = |index: usize| {
            common
                .rules
                .ruleset
                .unwrap_or(opened.pack.ruleset_for(&opened.pack.levels[index]))
        };
        let chosen: Vec<(usize, Ruleset)> = common
            .levels
            .choose(&opened.pack)?
            .into_iter()
            .map(|index| (index, ruleset(index)))
            .collect();
        let ledger = Ledger::open(&common.output, &self.set, &opened.pack, None, &chosen)?;
        let tasks = chosen
            .into_iter()
            .map(|(index, ruleset)| Task::solve(index, ruleset, ledger.earlier(index, ruleset)))
            .collect();
        common.run(&opened, tasks, ledger, jobs, false)
    }
}

impl Optimize {
    pub(crate) fn run(self) -> Done {
        let common = &self.common;
        let jobs = common.jobs.start();
        let opened = Opened::open(
            &self.set,
            Some(&self.solutions),
            common.levels.only(),
            common.rules.ruleset,
        )?;
        let runs = common
            .levels
            .choose(&opened.pack)?
            .into_iter()
            .map(|index| opened.run(index, common.rules));
        let given: Vec<(usize, Replay)> = runs
            .filter_map(|run| {
                let mut replay = run.replay?.into_owned();
                replay.ruleset = run.ruleset;
                Some((run.index, replay))
            })
            .collect();
        if given.is_empty() {
            warn(format_args!(
                "{}: there is no solution for any chosen level",
                self.solutions.display()
            ));
        }
        let chosen: Vec<(usize, Ruleset)> = given
            .iter()
            .map(|(index, replay)| (*index, replay.ruleset))
            .collect();
        let ledger = Ledger::open(
            &common.output,
            &self.set,
            &opened.pack,
            Some(&opened.solutions),
            &chosen,
        )?;
        let task = |(index, replay): (usize, Replay)| {
            let report = play(&opened.pack.levels[index], replay.ruleset, &replay)
                .ok()
                .filter(|report| report.won());
            let earlier = ledger.earlier(index, replay.ruleset);
            Task::optimize(index, replay, report.map(|report| report.ticks), earlier)
        };
        let tasks = given.into_iter().map(task).collect();
        common.run(&opened, tasks, ledger, jobs, !self.keep_start)
    }
}
