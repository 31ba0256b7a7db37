//! Solutions coming in from files and going out to them.

use chipwright_app_core::{Credit, OpenSet, tile_world};
use chipwright_level::{Board, Pack, Ruleset};
use chipwright_library::{SolutionFormat, Solutions, encode_solutions};
use chipwright_ui::{Host, Picked};

use crate::opening;

/// The title of the dialog that saves solutions.
const EXPORT: &str = "Export solutions";
const MOST_LOSSES: usize = 3;

/// Keeps the solutions in a file that win, and says how many did.
pub(crate) fn import(host: &mut Host, set: &mut OpenSet, file: &Picked) {
    let Some(solutions) = opening::solutions(host, set, file) else {
        return;
    };
    let import = set.import(&solutions, &mut host.profile);
    if let Some((_, first)) = solutions.iter().next().filter(|_| import.won > 0) {
        set.set_ruleset(first.ruleset);
    }
    host.say(format!(
        "Imported {} of {} solutions.",
        import.won,
        import.won + import.failed.len()
    ));
    if !import.failed.is_empty() {
        let mut levels: Vec<String> = import
            .failed
            .iter()
            .take(12)
            .map(usize::to_string)
            .collect();
        levels.extend((import.failed.len() > levels.len()).then(|| "…".into()));
        host.warn(format!(
            "These levels' solutions do not win: {}",
            levels.join(", ")
        ));
    }
    set.add_solutions(solutions);
}

/// Whether the current level is one that a TWS file can hold solutions to.
pub(crate) fn fits_tws(set: &OpenSet) -> bool {
    matches!(set.level().board, Board::Cc1(_)) && set.ruleset() != Ruleset::Steam
}

/// Asks where to save solutions of `pack` under `name`, and says what the format cannot hold.
pub(crate) fn export(
    host: &mut Host,
    pack: &Pack,
    solutions: &Solutions,
    format: SolutionFormat,
    name: &str,
) {
    match encode_solutions(pack, solutions, format) {
        Ok(encoded) => {
            encoded
                .losses
                .iter()
                .take(MOST_LOSSES)
                .for_each(|loss| host.warn(loss.to_string()));
            host.files.save(EXPORT, name, encoded.bytes);
        }
        Err(fault) => host.warn(fault.to_string()),
    }
}

/// Exports the user's best wins under the rules chosen, of one kind or of any.
pub(crate) fn export_bests(
    host: &mut Host,
    set: &OpenSet,
    format: SolutionFormat,
    credit: Option<Credit>,
) {
    let bests = set.bests(&mut host.profile, credit);
    if bests.iter().next().is_none() {
        return host.say(format!(
            "There are no such wins under the {} rules yet.",
            set.ruleset().title()
        ));
    }
    let stem = set
        .file_name()
        .rsplit_once('.')
        .map_or(set.file_name(), |(stem, _)| stem);
    let name = match format {
        SolutionFormat::Tws => tile_world::solution_name(set.file_name()),
        _ => format!("{stem}-{}.cwroute", set.ruleset()),
    };
    export(host, set.pack(), &bests, format, &name);
}
