//! The output file of a long search: read back at the start, and added to as results come.

use std::{
    collections::HashSet,
    path::Path,
    sync::{Mutex, mpsc},
    time::{Duration, Instant},
};

use chipwright_level::{Pack, Replay, Ruleset};
use chipwright_library::{Destination, Error, SetFormat, SolutionFormat, Solutions};
use chipwright_rules::{Objective, Report, play};

use super::lock;
use crate::output::{Failure, note, warn};

/// The pause between saves is at least this, and at least nine times as long as a save takes. So
/// however large the file grows, saving takes a tenth of the run at most.
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);

pub(super) struct Checkpoint<'a> {
    pack: &'a Pack,
    objective: Objective,
    /// What an earlier run left in the file.
    earlier: Solutions,
    unsaved: Mutex<Solutions>,
    /// With what has been said about the file already.
    file: Mutex<(Destination, HashSet<String>)>,
}

impl<'a> Checkpoint<'a> {
    /// `given` is what `optimize` starts from. Fails, having written nothing, if the file could not
    /// hold the results, is damaged, or is for another set.
    pub(super) fn open(
        path: &Path,
        pack: &'a Pack,
        objective: Objective,
        given: Option<&Solutions>,
        chosen: &[(usize, Ruleset)],
    ) -> Result<Self, Failure> {
        let (format, mut destination) = (SolutionFormat::of(path)?, Destination::new(path));
        let is_new = !path.metadata().is_ok_and(|file| file.len() > 0);
        (destination.objective, destination.is_own) = (objective, is_new);
        destination.replaces_designers = is_new && given.is_none();
        let mut earlier = destination.check_room(pack, chosen)?;
        // A copy of the set has the designer's solutions too, and they are not results.
        earlier.retain(|index, replay| {
            let is_designers = || {
                pack.levels[index]
                    .solutions
                    .iter()
                    .any(|own| own.moves == replay.moves)
            };
            !matches!(format, SolutionFormat::Set(_)) || replay.machine_made || !is_designers()
        });
        let checkpoint = Self {
            pack,
            objective,
            earlier,
            unsaved: Mutex::default(),
            file: Mutex::new((destination, HashSet::new())),
        };
        // Saving now finds out about a folder that is missing or read-only before any work is done.
        let first = given.map_or_else(Solutions::new, |given| that_fit(given, format, chosen));
        if holds_many_levels(format) || first.iter().next().is_some() {
            checkpoint.add(&first, false)?;
        }
        Ok(checkpoint)
    }

    /// The best win that the file had for a level.
    pub(super) fn earlier(&self, index: usize, like: &Replay) -> Option<(Replay, Report)> {
        let level = &self.pack.levels[index];
        // A TWS file does not say which Lynx or which mouse timing it was made under.
        let win = |replay: &Replay| {
            let mut replay = replay.clone();
            (replay.ruleset, replay.start.mouse_timing) = (like.ruleset, like.start.mouse_timing);
            let report = play(level, like.ruleset, &replay)
                .ok()
                .filter(Report::won)?;
            replay.ticks = report.ticks;
            Some((replay, report))
        };
        let related = self
            .earlier
            .for_level(index)
            .iter()
            .filter(|replay| is_same_family(replay.ruleset, like.ruleset));
        related
            .filter_map(win)
            .min_by_key(|(_, report)| self.objective.cost(report))
    }

    /// Takes a result for the next save.
    pub(super) fn record(&self, index: usize, replay: Replay) {
        lock(&self.unsaved).offer_for(index, &self.pack.levels[index], replay, self.objective);
    }

    fn add(&self, solutions: &Solutions, are_results: bool) -> Result<(), Error> {
        let (destination, said) = &mut *lock(&self.file);
        let mut saved = destination.add(self.pack, solutions)?;
        // One backup has all that the file held before this run.
        destination.is_own |= !saved.backups.is_empty();
        saved.passed_over.retain(|_| are_results);
        saved
            .losses
            .iter()
            .filter(|loss| said.insert(loss.to_string()))
            .for_each(warn);
        saved
            .remarks()
            .filter(|remark| said.insert(remark.clone()))
            .for_each(|remark| note("note", remark));
        Ok(())
    }

    fn save(&self) -> Result<(), Error> {
        let results = std::mem::take(&mut *lock(&self.unsaved));
        if results.iter().next().is_none() {
            return Ok(());
        }
        self.add(&results, true).inspect_err(|_| {
            lock(&self.unsaved).merge_for(self.pack, results.clone(), self.objective)
        })
    }

    /// Does the work, saving its results meanwhile and at the end. A save that fails does not stop it.
    pub(super) fn saving_during(&self, work: impl FnOnce()) -> Result<(), Failure> {
        // Reading a zip back uses rayon, and the threads of the usual pool are all busy searching.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let pool = pool.map_err(|error| format!("cannot start a thread: {error}"))?;
        std::thread::scope(|scope| {
            let (_running, stop) = mpsc::channel::<()>();
            scope.spawn(move || {
                let (mut pause, mut is_failing) = (SHORTEST_PAUSE, false);
                while stop.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
                    let began = Instant::now();
                    let failure = pool.install(|| self.save()).err();
                    if let Some(error) = failure.as_ref().filter(|_| !is_failing) {
                        warn(format!(
                            "{error}; the search goes on, and saving will be tried again"
                        ));
                    }
                    is_failing = failure.is_some();
                    pause = (9 * began.elapsed()).max(if is_failing {
                        PAUSE_AFTER_FAILURE
                    } else {
                        SHORTEST_PAUSE
                    });
                }
            });
            work();
        });
        self.save().map_err(|error| self.rescue(error))
    }

    /// Puts the results that could not be saved wherever they can be.
    fn rescue(&self, mut error: Error) -> Failure {
        let name = format!("rescued-{}.cwroute", std::process::id());
        let save_in = |folder: std::path::PathBuf| {
            let path = folder.join(&name);
            Destination::new(&path)
                .add(self.pack, &lock(&self.unsaved))
                .ok()
                .map(|_| path)
        };
        if let Some(path) = ["".into(), std::env::temp_dir()]
            .into_iter()
            .find_map(save_in)
        {
            error.fault.cause += &format!("; the results that it lacks are in {}", path.display());
        }
        error.into()
    }
}

fn holds_many_levels(format: SolutionFormat) -> bool {
    matches!(
        format,
        SolutionFormat::Tws
            | SolutionFormat::Route
            | SolutionFormat::Set(SetFormat::Zip | SetFormat::Text)
    )
}

/// Those of the given solutions that go into the output, improved or not.
fn that_fit(given: &Solutions, format: SolutionFormat, chosen: &[(usize, Ruleset)]) -> Solutions {
    let rulesets: HashSet<Ruleset> = chosen.iter().map(|&(_, ruleset)| ruleset).collect();
    let holds_any_rules = matches!(
        format,
        SolutionFormat::Route | SolutionFormat::Set(SetFormat::Text)
    );
    let (mut fitting, mut room) = (given.clone(), 0..1);
    fitting.retain(|index, replay| {
        (holds_any_rules
            || rulesets
                .iter()
                .any(|&ruleset| is_same_family(ruleset, replay.ruleset)))
            && (holds_many_levels(format)
                || chosen.iter().any(|chosen| chosen.0 == index) && room.next().is_some())
    });
    fitting
}

pub(super) fn is_same_family(one: Ruleset, other: Ruleset) -> bool {
    one == other || (one.is_lynx() && other.is_lynx())
}

#[cfg(test)]
mod tests {
    use chipwright_formats::text::pack::read_level;
    use chipwright_library::open_solutions;

    use super::*;

    #[test]
    fn results_wait_for_a_save_and_one_save_takes_them_all() {
        let level = read_level(Ruleset::Ms, "map: @E\nsolution ms ticks=0: R").unwrap();
        let mut pack = Pack::new(Ruleset::Ms);
        pack.levels = vec![level.clone(); 200];
        pack.renumber();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("found.cwroute");
        let chosen = Vec::from_iter((0..200).map(|index| (index, Ruleset::Ms)));
        let checkpoint = Checkpoint::open(&path, &pack, Objective::Time, None, &chosen);
        let checkpoint = checkpoint.unwrap_or_else(|_| panic!("the file cannot be begun"));
        let saved =
            || open_solutions(&path, &pack, None).map_or(0, |file| file.value.iter().count());

        (0..200).for_each(|index| checkpoint.record(index, level.solutions[0].clone()));
        assert_eq!(saved(), 0);
        checkpoint.save().unwrap();
        assert_eq!(saved(), 200);
        std::fs::remove_file(&path).unwrap();
        checkpoint.save().unwrap();
        assert!(!path.exists(), "a save with nothing new wrote the file");
    }
}
