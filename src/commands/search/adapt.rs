//! `chipwright adapt`.

use std::path::PathBuf;

use chipwright_check::translate_with_timing;
use chipwright_level::{Replay, Ruleset};
use chipwright_rules::{Report, glitches, play};
use clap::{Args, builder::TypedValueParser};

use super::{Batch, Checkpoint, Common, Task};
use crate::{
    args::{Rules, SET_HELP, SOLUTIONS_HELP, rules_parser},
    jobs::map_costliest_first,
    opened::Opened,
    output::Done,
};

/// Carry routes to another ruleset: translate each, and search where that does not win
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright adapt CCLP1.dat CCLP1-ms.tws --to lynx --output CCLP1-lynx.tws
  chipwright adapt mine.cwpack --ruleset lynx --to steam --output steam.cwroute

--ruleset says which routes to start from. Run the same command again to go on with those not yet carried.
The exit status is 1 if a route was not carried.")]
pub(crate) struct Adapt {
    #[arg(help = SET_HELP)]
    set: PathBuf,
    #[arg(help = SOLUTIONS_HELP)]
    solutions: Option<PathBuf>,
    /// The rules that the new routes are for
    #[arg(long, value_name = "R", ignore_case = true, value_parser = rules_parser().map(empty_route))]
    to: Replay,
    #[command(flatten)]
    common: Common,
}

/// A route with no moves, which starts as these rules do.
fn empty_route(rules: Rules) -> Replay {
    let mut route = Replay::new(rules.ruleset.unwrap_or(Ruleset::Ms));
    route.start.mouse_timing = rules.mouse_timing.unwrap_or_default();
    route
}

impl Adapt {
    /// The route to start from: one for other rules, if there is a choice.
    fn source(&self, opened: &Opened, index: usize) -> Option<Replay> {
        let mut rules = self.common.rules;
        let mut made_for = opened
            .solutions
            .for_level(index)
            .iter()
            .map(|replay| replay.ruleset);
        rules.ruleset = rules
            .ruleset
            .or(made_for.find(|&ruleset| ruleset != self.to.ruleset));
        let run = opened.run(index, rules);
        let mut replay = run.replay?.into_owned();
        replay.ruleset = run.ruleset;
        Some(replay)
    }

    pub(crate) fn run(self) -> Done {
        let (common, to, timing) = (&self.common, self.to.ruleset, self.to.start.mouse_timing);
        let jobs = common.jobs.start();
        let mut opened = Opened::open(
            &self.set,
            self.solutions.as_deref(),
            common.levels.only(),
            common.rules.ruleset,
        )?;
        opened.objective = common.aim.objective;
        let pack = &opened.pack;
        let chosen = common.levels.choose(pack)?.into_iter();
        let given =
            Vec::from_iter(chosen.filter_map(|index| Some((index, self.source(&opened, index)?))));
        if given.is_empty() {
            return Err("there is no route for any chosen level; name a TWS or route file".into());
        }
        let limits = common.limits(pack, jobs, false)?;
        let wanted = Vec::from_iter(given.iter().map(|(index, _)| (*index, to)));
        let checkpoint = Checkpoint::open(&common.output, pack, opened.objective, None, &wanted)?;
        let translated = |index: usize, source: &Replay| {
            let level = &pack.levels[index];
            let mut route =
                translate_with_timing(level, source.ruleset, source, to, timing).ok()?;
            let report = play(level, to, &route).ok().filter(Report::won)?;
            let uses = glitches(level, to, &route).ok()?;
            if uses
                .iter()
                .any(|used| limits.options.forbidden.contains(used.glitch))
            {
                return None;
            }
            (route.ticks, route.machine_made) = (report.ticks, source.machine_made);
            checkpoint.record(index, route);
            Some(report)
        };
        let task = |(index, source): &(usize, Replay)| {
            let earlier = checkpoint.earlier(*index, &self.to);
            let earlier = earlier.map(|(_, report)| report);
            let translated = earlier.is_none().then(|| translated(*index, source));
            Task::adapt(
                *index,
                source.clone(),
                self.to.clone(),
                earlier,
                translated.flatten(),
            )
        };
        let tasks = map_costliest_first(&given, |(_, source)| source.ticks.into(), task);
        common.report(&Batch::new(pack, tasks, checkpoint, limits).run(jobs)?)
    }
}
