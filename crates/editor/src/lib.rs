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

use std::time::Duration;

pub use commands::{Editing, EditorEvent};
pub use editor::Editor;
pub use files::UnsavedPack;

/// How soon to look again at background work. A browser does that work when it looks.
const POLL: Duration = Duration::from_millis(if chipwright_ui::IS_WEB { 0 } else { 60 });
