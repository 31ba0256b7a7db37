//! Running searches over many levels and threads, within limits.

use std::{
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use chipwright_level::{Pack, Replay, Ruleset, Start};
use chipwright_library::{Error, printable};
use chipwright_search::{Options, Search, Verdict};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::{ledger::Ledger, report::Row};
use crate::output::{Failure, grouped};

/// States between looks at the clock.
const SLICE: u64 = 1000;
/// A level's first result is saved at once, and better ones no more often than this.
const SAVE_EVERY: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) time: Option<Duration>,
    pub(super) states: Option<u64>,
    /// Bytes for each thread.
    pub(super) memory: usize,
    pub(super) seed: u64,
    pub(super) vary_start: bool,
}

/// One level's search, which several threads may share.
pub(super) struct Task {
    index: usize,
    ruleset: Ruleset,
    /// For `optimize`: the route to improve, and the time of the one given if it wins.
    route: Option<(Replay, Option<u32>)>,
    /// Whether an earlier run got as far as this level.
    was_reached: bool,
    began: OnceLock<Instant>,
    is_done: AtomicBool,
    threads: AtomicU64,
    states: AtomicU64,
    result: Mutex<Standing>,
}

#[derive(Default)]
struct Standing {
    ticks: Option<u32>,
    /// A proof or a want of memory, with its scope.
    verdict: Option<(Verdict, String)>,
    elapsed: Duration,
    was_cut_short: bool,
}

impl Task {
    fn new(index: usize, ruleset: Ruleset, ticks: Option<u32>) -> Self {
        Self {
            index,
            ruleset,
            route: None,
            was_reached: false,
            began: OnceLock::new(),
            is_done: false.into(),
            threads: 0.into(),
            states: 0.into(),
            result: Mutex::new(Standing {
                ticks,
                ..Standing::default()
            }),
        }
    }

    pub(super) fn solve(index: usize, ruleset: Ruleset, earlier: Option<Replay>) -> Self {
        Self {
            was_reached: earlier.is_some(),
            is_done: earlier.is_some().into(),
            ..Self::new(index, ruleset, earlier.map(|replay| replay.ticks))
        }
    }

    pub(super) fn optimize(
        index: usize,
        given: Replay,
        ticks: Option<u32>,
        earlier: Option<Replay>,
    ) -> Self {
        let better = earlier.filter(|earlier| ticks.is_none_or(|ticks| earlier.ticks < ticks));
        let best = better.as_ref().map(|better| better.ticks).or(ticks);
        let task = Self::new(index, given.ruleset, best);
        Self {
            was_reached: better.is_some(),
            is_done: best.is_none().into(),
            route: Some((better.unwrap_or(given), ticks)),
            ..task
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Campaign<'a> {
    pack: &'a Pack,
    tasks: Vec<Task>,
    ledger: Mutex<Ledger>,
    budget: Budget,
    taken: AtomicUsize,
    bars: MultiProgress,
    overall: ProgressBar,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .expect("our templates are well formed")
        .progress_chars("=> ")
}

impl<'a> Campaign<'a> {
    pub(super) fn new(
        pack: &'a Pack,
        mut tasks: Vec<Task>,
        ledger: Ledger,
        budget: Budget,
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
            tasks,
            ledger: Mutex::new(ledger),
            budget,
            taken: 0.into(),
            bars,
            overall,
        }
    }

    pub(super) fn run(self, jobs: usize) -> Result<Vec<Row>, Failure> {
        // Without the handler Ctrl+C still loses nothing but the last second's gains and the report.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
        let failures = Mutex::new(Vec::new());
        rayon::scope(|scope| {
            for _ in 0..jobs {
                scope.spawn(|_| {
                    if let Err(error) = self.work() {
                        INTERRUPTED.store(true, Relaxed);
                        lock(&failures).push(error);
                    }
                });
            }
        });
        self.overall.finish_and_clear();
        if let Some(error) = lock(&failures).pop() {
            return Err(error.into());
        }
        let mut rows: Vec<Row> = self.tasks.iter().map(|task| self.row(task)).collect();
        rows.sort_by_key(|row| row.level);
        Ok(rows)
    }

    /// Takes levels in turn, and when none is left, helps with those still being searched.
    fn work(&self) -> Result<(), Error> {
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
                self.search(task, &bar)?;
            }
            self.overall.inc(fresh.is_some().into());
            let solved = self
                .tasks
                .iter()
                .filter(|task| task.is_done.load(Relaxed) && lock(&task.result).ticks.is_some());
            self.overall
                .set_message(format!("{} solved", solved.count()));
        }
        bar.finish_and_clear();
        Ok(())
    }

    fn search(&self, task: &Task, bar: &ProgressBar) -> Result<(), Error> {
        let (level, budget) = (&self.pack.levels[task.index], self.budget);
        let began = *task.began.get_or_init(Instant::now);
        let mut options = Options::default();
        options.seed = budget
            .seed
            .wrapping_add(task.threads.fetch_add(1, Relaxed) << 32);
        (options.memory, options.vary_start) = (budget.memory, budget.vary_start);
        let search = match &task.route {
            Some((route, _)) => Search::improve(level, route, options),
            None => Search::solve(level, task.ruleset, Start::standard(task.ruleset), options),
        };
        let mut search = match search {
            Ok(search) => search,
            Err(reason) => {
                lock(&task.result).verdict = Some((Verdict::Unsolvable, reason.to_string()));
                task.is_done.store(true, Relaxed);
                return Ok(());
            }
        };
        let (mut counted, mut saved, mut shown) = (0, None::<Instant>, None::<Instant>);
        let (mut is_over, mut is_complete) = (false, false);
        while !is_over {
            let left = budget.states.map_or(SLICE, |limit| {
                limit.saturating_sub(task.states.load(Relaxed))
            });
            let progress = search.advance(left.min(SLICE));
            let states = task.states.fetch_add(progress.states - counted, Relaxed)
                + progress.states
                - counted;
            counted = progress.states;
            let is_spent = budget.time.is_some_and(|limit| began.elapsed() >= limit)
                || budget.states.is_some_and(|limit| states >= limit);
            is_complete = progress.finished || is_spent;
            is_over = is_complete || task.is_done.load(Relaxed) || INTERRUPTED.load(Relaxed);
            if progress.best_ticks.is_some()
                && (is_over || saved.is_none_or(|saved| saved.elapsed() > SAVE_EVERY))
            {
                self.record(task, &search)?;
                saved = Some(Instant::now());
            }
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
        // Another thread may have done better under other starting conditions.
        if !matches!(search.verdict(), Verdict::Found | Verdict::OutOfTime)
            && search.progress().best_ticks == result.ticks
        {
            result.verdict = Some((search.verdict(), search.scope()));
        }
        Ok(())
    }

    fn record(&self, task: &Task, search: &Search) -> Result<(), Error> {
        let (Some(best), Some(ticks)) = (search.best(), search.progress().best_ticks) else {
            return Ok(());
        };
        let mut result = lock(&task.result);
        if result.ticks.is_none_or(|known| ticks < known) {
            (result.ticks, result.verdict) = (Some(ticks), None);
        } else if result.ticks != Some(ticks) || task.route.is_none() {
            return Ok(());
        }
        drop(result);
        let mut ledger = lock(&self.ledger);
        ledger.record(task.index, best);
        ledger.save()
    }

    fn row(&self, task: &Task) -> Row {
        let result = lock(&task.result);
        let status = match (&result.verdict, result.ticks) {
            (Some((verdict, _)), _) => verdict.name(),
            (None, Some(_)) => Verdict::Found.name(),
            (None, None) if task.route.is_some() => "unsolved",
            (None, None) => Verdict::OutOfTime.name(),
        };
        Row {
            level: task.index + 1,
            title: self.pack.levels[task.index].title.clone(),
            ruleset: task.ruleset.name(),
            status,
            ticks: result.ticks,
            ticks_before: task.route.as_ref().map(|route| route.1),
            states: task.states.load(Relaxed),
            seconds: result.elapsed.as_millis() as f64 / 1000.0,
            interrupted: result.was_cut_short || !task.is_done.load(Relaxed),
            scope: result
                .verdict
                .clone()
                .filter(|verdict| verdict.0 != Verdict::OutOfMemory)
                .map(|verdict| verdict.1),
        }
    }
}
