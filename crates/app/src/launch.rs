//! What the app opens on.

use std::path::PathBuf;

use chipwright_app_core::community::Service;
use chipwright_app_core::{LevelKey, link};
use chipwright_level::{MouseTiming, Pack, Ruleset};
use chipwright_library::{Picked, Solutions, read_set};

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

/// How to start. The default is playing where the user left off, with no service to contact.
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
    /// Where packs and records come from.
    pub service: Service,
    /// The set as a file, if it came in a link and is to be kept.
    pub(crate) linked: Option<Picked>,
}

impl Launch {
    /// The level that a page's address carries, being replayed if it comes with a replay.
    pub fn from_address(address: &str) -> Self {
        let mut launch = Self::default();
        let Some(text) = link::read(address) else {
            return launch;
        };
        let read = |text: Vec<u8>| match read_set("The link", &text) {
            Ok(loaded) => Ok((loaded.value, text)),
            Err(error) => Err(error.to_string()),
        };
        match text.map_err(|error| error.to_string()).and_then(read) {
            Ok((mut pack, bytes)) => {
                if pack.levels.iter().any(|level| !level.solutions.is_empty()) {
                    launch.role = Role::Watch;
                }
                let first = pack.levels.first();
                let key = first.map(|level| LevelKey::of(level).to_string());
                let name = format!("shared-level-{:.8}", key.unwrap_or_default());
                pack.name = match first.filter(|level| !level.title.is_empty()) {
                    Some(level) => format!("Shared level: {}", level.title),
                    None => "Shared level".into(),
                };
                launch.ruleset = Some(pack.ruleset);
                launch.set = Some((pack, name.clone().into()));
                launch.linked = Some(Picked::Bytes { name, bytes });
            }
            Err(why) => launch.warnings.push(why),
        }
        launch
    }
}
