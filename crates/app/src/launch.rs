//! What the app opens on.

use std::path::PathBuf;

use chipwright_app_core::link;
use chipwright_level::{MouseTiming, Pack, Ruleset};
use chipwright_library::{Solutions, read_set};

/// The part of the app to begin in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Playing.
    #[default]
    Play,
    /// Watching the level's solution.
    Watch,
    /// The route workbench.
    Route,
    /// The editor.
    Edit,
}

/// How to start. The default is playing the lessons, where the user left off.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Launch {
    /// The part of the app to begin in.
    pub role: Role,
    /// The set, and where it came from.
    pub set: Option<(Pack, PathBuf)>,
    /// The file of a set that the editor is to begin, instead.
    pub new_set: Option<PathBuf>,
    /// Solutions for it, besides its own.
    pub solutions: Option<Solutions>,
    /// The index of the level to open.
    pub level: Option<usize>,
    /// The rules to play by.
    pub ruleset: Option<Ruleset>,
    /// When mouse steps come under MS.
    pub mouse_timing: Option<MouseTiming>,
    /// Trouble to tell the user about.
    pub warnings: Vec<String>,
}

impl Launch {
    /// The level that a page's address carries, being replayed if it comes with a replay.
    pub fn from_address(address: &str) -> Self {
        let mut launch = Self::default();
        let Some(text) = link::read(address) else {
            return launch;
        };
        let read = |text: Vec<u8>| read_set("The link", &text).map_err(|error| error.to_string());
        match text.map_err(|error| error.to_string()).and_then(read) {
            Ok(loaded) => {
                let mut pack = loaded.value;
                if pack.levels.iter().any(|level| !level.solutions.is_empty()) {
                    launch.role = Role::Watch;
                }
                pack.name = "Shared level".into();
                launch.ruleset = Some(pack.ruleset);
                launch.set = Some((pack, "shared-level".into()));
            }
            Err(why) => launch.warnings.push(why),
        }
        launch
    }
}
