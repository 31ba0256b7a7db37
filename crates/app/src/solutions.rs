//! Solutions coming in from files and going out to them.

use chipwright_app_core::{Credit, OpenSet};
use chipwright_level::{Board, Ruleset};
use chipwright_library::{SolutionFormat, tile_world_name};
use chipwright_ui::{Host, Picked};

/// Keeps the solutions in a file that win, and says how many did.
pub(crate) fn import(host: &mut Host, set: &mut OpenSet, file: &Picked) {
    let Some(solutions) = host.reported(file.open_solutions(set.pack(), Some(set.index()))) else {
        return;
    };
    let import = set.import(&solutions, &mut host.profile);
    if let Some((_, first)) = solutions.iter().next().filter(|_| import.won > 0) {
        set.set_ruleset(first.ruleset);
        set.set_mouse_timing(first.start.mouse_timing);
        set.remember(&mut host.profile);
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
        SolutionFormat::Tws => tile_world_name(set.file_name(), set.ruleset()),
        _ => format!("{stem}-{}.cwroute", set.ruleset()),
    };
    host.files.export(&name, set.pack().clone(), bests);
}
