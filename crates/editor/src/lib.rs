//! The level editor's screen. The edits themselves are in `chipwright-document`.
//!
//! Each panel keeps its own state and is lent what it needs. Whatever reaches beyond a panel is a
//! request, which the [`Editor`] carries out at the end of the frame.

mod analysis;
mod bars;
mod canvas;
mod cell;
mod commands;
mod comparison;
mod dialogs;
mod editor;
mod evidence;
mod files;
mod findings;
mod levels;
mod order;
mod overlays;
mod pack_report;
mod palette;
mod playtest;
mod preferences;
mod properties;
mod report;
mod side;
mod toolbox;
mod verdicts;

use chipwright_app_core::worker;

pub use commands::{Editing, EditorEvent};
pub use editor::Editor;
pub use files::UnsavedPack;

/// In a browser's worker: does the editor's work that has this name, if any has, and posts the news.
pub fn serve(name: &str, terms: &str, post: &mut dyn FnMut(&str)) {
    worker::serve::<analysis::LevelAnalysis>(name, terms, post);
    worker::serve::<pack_report::PackCheck>(name, terms, post);
}
