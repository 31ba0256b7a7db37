//! Running searches over many levels and threads, within limits.

use std::{
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use chipwright_level::{MouseTiming, Pack, Pos, Replay};
use chipwright_library::printable;
use chipwright_rules::{Objective, Report};
use chipwright_search::{Attempt, Budget, Options, Search, Verdict};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::{
    checkpoint::Checkpoint,
    lock,
    report::{PlannerRow, Row},
};
use crate::output::{Failure, grouped};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// What the search of each level may spend, and how it goes about it.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) states: Option<u64>,
    /// For each thread.
    pub(super) options: Options,
}

/// One level's search, which several threads may share.
pub(super) struct Task {
    index: usize,
    /// The route to improve. For `solve`, the rules, the start and the first moves, if any.
    route: Replay,
    waypoints: Vec<Pos>,
    /// For `adapt`: the route under other rules.
    source: Option<Replay>,
    /// For `optimize`: what came of the route that was given, if it wins.
    before: Option<Option<Report>>,
    /// Whether an earlier run got as far as this level.
    was_reached: bool,
    began: OnceLock<Instant>,
    is_done: AtomicBool,
    threads: AtomicU64,
    states: AtomicU64,
    result: Mutex<TaskResult>,
}

#[derive(Default)]
struct TaskResult {
    best: Option<Report>,
    /// A proof or a want of memory, with its scope.
    verdict: Option<(Verdict, String)>,
    elapsed: Duration,
    was_cut_short: bool,
    attempt: Option<Attempt>,
    planners: Vec<PlannerRow>,
}

impl Task {
    fn new(index: usize, route: Replay, best: Option<Report>) -> Self {
        Self {
            index,
            route,
            waypoints: Vec::new(),
            source: None,
            before: None,
            was_reached: false,
            began: OnceLock::new(),
            is_done: false.into(),
            threads: 0.into(),
            states: 0.into(),
            result: Mutex::new(TaskResult {
                best,
                ..TaskResult::default()
            }),
        }
    }

    pub(super) fn solve(
        index: usize,
        start: Replay,
        waypoints: Vec<Pos>,
        earlier: Option<Report>,
    ) -> Self {
        Self {
            waypoints,
            was_reached: earlier.is_some(),
            is_done: earlier.is_some().into(),
            ..Self::new(index, start, earlier)
        }
    }

    pub(super) fn adapt(
        index: usize,
        source: Replay,
        to: Replay,
        earlier: Option<Report>,
        translated: Option<Report>,
    ) -> Self {
        Self {
            source: Some(source),
            was_reached: earlier.is_some(),
            ..Self::solve(index, to, Vec::new(), earlier.or(translated))
        }
    }

    pub(super) fn optimize(
        index: usize,
        given: Replay,
        before: Option<Report>,
        earlier: Option<(Replay, Report)>,
        objective: Objective,
    ) -> Self {
        let better = earlier
            .filter(|(_, earlier)| before.is_none_or(|before| objective.prefers(earlier, &before)));
        let was_reached = better.is_some();
        let (route, best) = better.map_or((given, before), |(route, report)| (route, Some(report)));
        Self {
            was_reached,
            is_done: best.is_none().into(),
            before: Some(before),
            ..Self::new(index, route, best)
        }
    }
}

pub(super) struct Batch<'a> {
    pack: &'a Pack,
    tasks: Vec<Task>,
    checkpoint: Checkpoint<'a>,
    limits: Limits,
    taken: AtomicUsize,
    solved: AtomicUsize,
    bars: MultiProgress,
    overall: ProgressBar,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .expect("our templates are well formed")
        .progress_chars("=> ")
}

impl<'a> Batch<'a> {
    pub(super) fn new(
        pack: &'a Pack,
        mut tasks: Vec<Task>,
        checkpoint: Checkpoint<'a>,
        limits: Limits,
    ) -> Self {
        // A run that was cut short goes on where it stopped, and only then tries the earlier levels again.
        let reached = tasks
            .iter()
            .rposition(|task| task.was_reached)
            .map_or(0, |last| last + 1);
        tasks.rotate_left(reached);
        let bars = MultiProgress::new();
        let overall = bars.add(
            ProgressBar::new(tasks.len() as u64)
                .with_style(style("[{bar:30}] {pos}/{len} levels, {elapsed} {wide_msg}")),
        );
        Self {
            pack,
            solved: tasks
                .iter()
                .filter(|task| lock(&task.result).best.is_some())
                .count()
                .into(),
            tasks,
            checkpoint,
            limits,
            taken: 0.into(),
            bars,
            overall,
        }
    }

    pub(super) fn run(self, jobs: usize) -> Result<Vec<Row>, Failure> {
        // Without the handler Ctrl+C still loses nothing but the last second's gains and the report.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
        self.checkpoint.saving_during(|| {
            rayon::scope(|scope| (0..jobs).for_each(|_| scope.spawn(|_| self.work())));
            self.overall.finish_and_clear();
        })?;
        let mut rows: Vec<Row> = self.tasks.iter().map(|task| self.row(task)).collect();
        rows.sort_by_key(|row| row.level);
        Ok(rows)
    }

    /// Takes levels in turn, and when none is left, helps with those still being searched.
    fn work(&self) {
        let bar = self
            .bars
            .add(ProgressBar::no_length().with_style(style("  {wide_msg}")));
        while !INTERRUPTED.load(Relaxed) {
            let fresh = self.tasks.get(self.taken.fetch_add(1, Relaxed));
            let busy = || {
                self.tasks
                    .iter()
                    .filter(|task| !task.is_done.load(Relaxed))
                    .min_by_key(|task| task.threads.load(Relaxed))
            };
            let Some(task) = fresh.or_else(busy) else {
                break;
            };
            if !task.is_done.load(Relaxed) {
                self.search(task, &bar);
            }
            self.overall.inc(fresh.is_some().into());
            self.overall
                .set_message(format!("{} solved", self.solved.load(Relaxed)));
        }
        bar.finish_and_clear();
    }

    fn search(&self, task: &Task, bar: &ProgressBar) {
        let (level, limits, route) = (&self.pack.levels[task.index], self.limits, &task.route);
        let began = *task.began.get_or_init(Instant::now);
        let mut options = limits.options;
        options.seed = options
            .seed
            .wrapping_add(task.threads.fetch_add(1, Relaxed) << 32);
        let search = match (task.before, &task.source) {
            (Some(_), _) => Search::improve(level, route, options),
            // Following a route is done only with Tile World's timing.
            (None, Some(source)) if route.start.mouse_timing == MouseTiming::TileWorld => {
                Search::adapt(level, source, route.ruleset, options)
            }
            (None, _) => Search::builder(level, route.ruleset)
                .after(route, route.ticks)
                .via(task.waypoints.iter().copied())
                .options(options)
                .build(),
        };
        let mut search = match search {
            Ok(search) => search,
            Err(reason) => {
                lock(&task.result).verdict = Some((Verdict::Unsolvable, reason.to_string()));
                task.is_done.store(true, Relaxed);
                return;
            }
        };
        let mut budget = Budget::new(
            limits.time,
            limits
                .states
                .map(|limit| limit.saturating_sub(task.states.load(Relaxed))),
        );
        let (mut counted, mut shown) = (0, None::<Instant>);
        let (mut is_over, mut is_complete) = (false, false);
        while !is_over {
            let has_more = budget.advance(&mut search);
            let progress = search.progress();
            let states = task.states.fetch_add(progress.states - counted, Relaxed)
                + progress.states
                - counted;
            counted = progress.states;
            // The limits are the level's, whichever threads have spent them.
            is_complete = !has_more
                || limits.time.is_some_and(|limit| began.elapsed() >= limit)
                || limits.states.is_some_and(|limit| states >= limit);
            is_over = is_complete || task.is_done.load(Relaxed) || INTERRUPTED.load(Relaxed);
            self.record(task, &search);
            if !bar.is_hidden() && shown.is_none_or(|shown| shown.elapsed().as_millis() > 100) {
                let best = progress
                    .best_ticks
                    .map_or(String::new(), |ticks| format!(", best {ticks} ticks"));
                bar.set_message(format!(
                    "level {}, {}: {:.0} s, {} states{best}",
                    task.index + 1,
                    printable(&level.title),
                    began.elapsed().as_secs_f64(),
                    grouped(states as i64)
                ));
                self.overall.tick();
                shown = Some(Instant::now());
            }
        }
        let mut result = lock(&task.result);
        let is_first_to_stop = !task.is_done.swap(true, Relaxed);
        result.was_cut_short |= is_first_to_stop && !is_complete;
        result.elapsed = began.elapsed();
        result.attempt = result
            .attempt
            .take()
            .into_iter()
            .chain(search.attempt())
            .min_by_key(|attempt| attempt.chips_left);
        PlannerRow::add(&mut result.planners, &search.stats());
        // Another thread may have done better under other starting conditions.
        let cost = |report: Option<Report>| report.map(|report| options.objective.cost(&report));
        if !matches!(search.verdict(), Verdict::Found | Verdict::OutOfTime)
            && cost(search.best_report()) == cost(result.best)
        {
            result.verdict = Some((search.verdict(), search.scope()));
        }
    }

    fn record(&self, task: &Task, search: &Search) {
        let mut result = lock(&task.result);
        let is_gain = |new: &Report| {
            result
                .best
                .is_none_or(|best| self.limits.options.objective.prefers(new, &best))
        };
        if let Some(report) = search.best_report().filter(is_gain)
            && let Some(best) = search.best()
        {
            self.solved.fetch_add(result.best.is_none().into(), Relaxed);
            (result.best, result.verdict) = (Some(report), None);
            self.checkpoint.record(task.index, best);
        }
    }

    fn row(&self, task: &Task) -> Row {
        let result = lock(&task.result);
        let status = match (&result.verdict, result.best) {
            (Some((verdict, _)), _) => verdict.name(),
            (None, Some(_)) => Verdict::Found.name(),
            (None, None) if task.before.is_some() => "unsolved",
            (None, None) => Verdict::OutOfTime.name(),
        };
        Row {
            level: task.index + 1,
            title: self.pack.levels[task.index].title.clone(),
            ruleset: task.route.ruleset.name(),
            status,
            ticks: result.best.map(|best| best.ticks),
            seconds_left: result.best.and_then(|best| best.seconds_left),
            score: result.best.map(|best| best.score),
            before: task.before.map(Into::into),
            best: result
                .attempt
                .clone()
                .filter(|_| result.best.is_none())
                .map(Into::into),
            planners: result.planners.clone(),
            states: task.states.load(Relaxed),
            seconds: result.elapsed.as_millis() as f64 / 1000.0,
            interrupted: result.was_cut_short || !task.is_done.load(Relaxed),
            translated: task.source.is_some()
                && !task.was_reached
                && result.best.is_some()
                && task.began.get().is_none(),
            scope: result
                .verdict
                .clone()
                .filter(|verdict| verdict.0 != Verdict::OutOfMemory)
                .map(|verdict| verdict.1),
        }
    }
}
