//! What the screens ask of the shell. They know nothing else of it.

use chipwright_app_core::KeptSet;
use chipwright_editor::{EditorEvent, UnsavedPack};
use chipwright_level::{MouseTiming, Replay, Ruleset};
use chipwright_ui::Picked;

chipwright_ui::commands! {
    /// What can be done on any screen.
    pub(crate) enum Anywhere in "Everywhere" {
        Open = "Open a file", "Ctrl+O";
        Settings = "Settings", "Ctrl+Comma";
        FullScreen = "Full screen", "F11";
        Quit = "Quit", "Ctrl+Q";
    }
}

/// A ruleset, and under MS whether it is Tile World's or that of 1992.
pub(crate) type Rules = (Ruleset, MouseTiming);

/// A screen that can be gone back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Library,
    Packs,
    Levels,
}

/// A run on its way to the workbench.
pub(crate) struct Handover {
    pub(crate) name: &'static str,
    pub(crate) route: Replay,
    pub(crate) position: u32,
}

/// What a screen asks of the shell.
pub(crate) enum Request {
    Anywhere(Anywhere),
    Show(Screen),
    Open(Picked),
    /// Open a set that is in the store.
    OpenKept(Box<KeptSet>),
    /// Take up in the editor work that was never saved.
    Recover(Box<UnsavedPack>),
    /// Play the level with this index.
    Play(usize),
    /// Play the current level on from where a route stops.
    PlayOn(Replay),
    /// Turn to the level with this index, and stay on the same screen.
    Level(usize),
    /// Change the rules, and stay on the same screen.
    Rules(Rules),
    /// Open the current level in the workbench.
    Route(Option<Handover>),
    /// Open the current level in the editor.
    Edit,
    /// Open the editor on a new set.
    NewSet,
    /// Whatever the editor asks for.
    FromEditor(Box<EditorEvent>),
}
