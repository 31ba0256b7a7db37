//! The choices that the editor remembers from one day to the next.

use std::collections::BTreeMap;

use chipwright_level::Ruleset;
use chipwright_ui::Host;
use serde::{Deserialize, Serialize};

use crate::overlays::Overlays;
use crate::{Editor, Target};

const DOCUMENT: &str = "editor.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Habits {
    check: bool,
    overlays: Overlays,
    /// By the name of the pack's file, which has no room for it.
    targets: BTreeMap<String, Target>,
}

impl Editor {
    fn usual_target(&self) -> Target {
        if self.doc.pack().ruleset == Ruleset::Steam {
            Target::Steam
        } else {
            Target::Both
        }
    }

    fn remembered_target(&self) -> Target {
        self.habits
            .targets
            .get(self.home.name())
            .copied()
            .unwrap_or(self.usual_target())
    }

    pub(crate) fn recall_habits(&mut self, host: &mut Host) {
        self.habits = host.profile.store().load(DOCUMENT);
        (self.guard, self.overlays, self.target) = (
            self.habits.check,
            self.habits.overlays.clone(),
            self.remembered_target(),
        );
    }

    pub(crate) fn remember_habits(&mut self, host: &mut Host) {
        if (self.guard, &self.overlays, self.target)
            == (
                self.habits.check,
                &self.habits.overlays,
                self.remembered_target(),
            )
        {
            return;
        }
        let (check, overlays, name, target) =
            (self.guard, &self.overlays, self.home.name(), self.target);
        let note = |habits: &mut Habits| {
            (habits.check, habits.overlays) = (check, overlays.clone());
            habits.targets.insert(name.into(), target);
        };
        note(&mut self.habits);
        host.profile.store().update(DOCUMENT, note);
    }
}
