//! What is wrong with a level, and why a run goes as it does.
//!
//! [`check_level`] is quick enough for every stroke of an editor. [`desyncs`] and [`evidence`] play
//! the level. [`explain`] and [`compare`] put the engines' events into words.
//!
//! ```
//! use chipwright_check::{Code, Severity, check_level};
//! use chipwright_level::Ruleset;
//!
//! let text = "map: @kE \nlegend: k = red key on gravel";
//! let level = chipwright_formats::text::pack::read_level(Ruleset::Ms, text).unwrap();
//! let problems = check_level(&level, &[Ruleset::Ms, Ruleset::Lynx]);
//! assert_eq!((problems[0].code, problems[0].severity), (Code::BuriedTile, Severity::Error));
//! ```

mod analysis;
mod code;
mod compare;
mod desync;
mod diff;
mod differences;
mod evidence;
mod explain;
mod fix;
mod invalid;
mod likeness;
mod links;
mod lists;
mod originals;
mod problem;
mod repeats;
mod steam;
mod structure;
mod triage;

/// The earlier name of [`Solvability`].
pub use analysis::Solvability as Standing;
pub use analysis::{Analysis, Solvability, is_bust, standing};
use chipwright_level::{Board, Level, Pack, Ruleset};
pub use code::Code;
pub use compare::{
    Comparison, Difference, Side, compare, compare_with_timing, translate, translate_with_timing,
};
pub use desync::desyncs;
pub use diff::{Change, LevelDiff, chip_splits, diff_sets};
pub use evidence::evidence;
pub use explain::{
    Explainer, Line, TickStory, actor_name, describe, order_in_words, phase_title, phases,
    phases_of, rules_title,
};
pub use fix::{Fix, insert_trap_link};
pub use invalid::invalid_tiles;
use problem::Findings;
pub use problem::{Problem, Severity};
pub use repeats::{repeats, repeats_of};
pub use triage::triage;

/// Every problem that shows without playing the level, under any of these rulesets. Invalid tiles
/// come first, in reading order. A C2M level is checked for Steam, whatever the rulesets.
pub fn check_level(level: &Level, rulesets: &[Ruleset]) -> Vec<Problem> {
    match &level.board {
        Board::Cc1(board) => {
            let mut findings = Findings::new(rulesets);
            invalid::check(board, level.setting.ice_blocks, &mut findings);
            structure::check(level, board, &mut findings);
            links::check(board, &mut findings);
            originals::check(board, &mut findings);
            lists::check(board, &mut findings);
            differences::check(level, board, &mut findings);
            steam::check_dat(board, &mut findings);
            findings.problems
        }
        Board::Cc2(board) => {
            let mut findings = Findings::new(&[Ruleset::Steam]);
            steam::check(level, board, &mut findings);
            findings.problems
        }
    }
}

/// [`check_level`] for the level at `index`, with the problems that depend on its set.
pub fn check_in_pack(pack: &Pack, index: usize, rulesets: &[Ruleset]) -> Vec<Problem> {
    let mut findings = Findings::new(rulesets);
    if let Some(level) = pack.levels.get(index) {
        findings.problems = check_level(level, rulesets);
        if let (Board::Cc1(board), true) = (&level.board, pack.ice_blocks) {
            structure::check_ice_blocks(board, &mut findings);
        }
    }
    findings.problems
}
