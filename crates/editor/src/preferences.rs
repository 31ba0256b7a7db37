//! The choices that the editor remembers from one day to the next.

use std::collections::BTreeMap;

use chipwright_level::{Board, Level, Pack, Ruleset};
use chipwright_ui::Host;
use serde::{Deserialize, Serialize};

const DOCUMENT: &str = "editor.json";

pub(crate) type Rulesets = &'static [Ruleset];

/// The rulesets that a pack of DAT levels is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Target {
    Ms,
    Lynx,
    Both,
    Steam,
}

impl Target {
    /// The rulesets under which a level of the pack is checked.
    pub(crate) fn rulesets(self, pack: &Pack, level: &Level) -> Rulesets {
        match (&level.board, self, pack.ruleset == Ruleset::LynxPedantic) {
            (Board::Cc2(_), ..) | (_, Self::Steam, _) => &[Ruleset::Steam],
            (_, Self::Ms, _) => &[Ruleset::Ms],
            (_, Self::Lynx, false) => &[Ruleset::Lynx],
            (_, Self::Lynx, true) => &[Ruleset::LynxPedantic],
            (_, Self::Both, false) => &[Ruleset::Ms, Ruleset::Lynx],
            (_, Self::Both, true) => &[Ruleset::Ms, Ruleset::LynxPedantic],
        }
    }
}

/// Which overlays are on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Overlays {
    pub(crate) buried: bool,
    pub(crate) facings: bool,
    pub(crate) order: bool,
    pub(crate) links: bool,
    pub(crate) teleports: bool,
    pub(crate) viewport: bool,
    pub(crate) paths: bool,
    pub(crate) desyncs: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            buried: true,
            facings: false,
            order: false,
            links: true,
            teleports: false,
            viewport: false,
            paths: false,
            desyncs: true,
        }
    }
}

impl Overlays {
    pub(crate) fn switches(&mut self) -> [(&mut bool, &'static str); 8] {
        [
            (&mut self.buried, "Buried tiles"),
            (&mut self.facings, "Facing arrows"),
            (&mut self.order, "Monster order"),
            (&mut self.links, "Trap and clone links"),
            (&mut self.teleports, "Teleport destinations"),
            (&mut self.viewport, "The player's viewport"),
            (&mut self.paths, "Monster paths"),
            (&mut self.desyncs, "Release desyncs"),
        ]
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    check: bool,
    overlays: Overlays,
    /// By the name of the pack's file, which has no room for it.
    targets: BTreeMap<String, Target>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ms_1992: bool,
}

/// The choices in force for one pack.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Preferences {
    /// Whether invalid tiles are refused.
    pub(crate) check: bool,
    pub(crate) overlays: Overlays,
    pub(crate) target: Target,
    /// Whether MS playtests follow the 1992 program.
    pub(crate) ms_1992: bool,
}

impl Preferences {
    pub(crate) fn load(host: &mut Host, file_name: &str, pack: &Pack) -> Self {
        let stored: Stored = host.profile.store().load(DOCUMENT);
        let usual = match pack.ruleset {
            Ruleset::Steam => Target::Steam,
            _ => Target::Both,
        };
        Self {
            check: stored.check,
            ms_1992: stored.ms_1992,
            overlays: stored.overlays,
            target: stored.targets.get(file_name).copied().unwrap_or(usual),
        }
    }

    pub(crate) fn save(self, host: &mut Host, file_name: &str) {
        host.profile
            .store()
            .update(DOCUMENT, |stored: &mut Stored| {
                (stored.check, stored.overlays) = (self.check, self.overlays);
                stored.ms_1992 = self.ms_1992;
                stored.targets.insert(file_name.into(), self.target);
            });
    }
}
