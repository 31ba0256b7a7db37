//! The copy of unsaved work that outlives a crash.

use std::collections::BTreeMap;
use std::time::Duration;

use chipwright_document::Recovery;
use chipwright_ui::Host;
use egui::{Context, Event};
use serde::{Deserialize, Serialize};

use crate::dialogs::Dialog;
use crate::{Editor, EditorEvent};

use crate::filing::reported;

const RECOVERY: &str = "unsaved-edits.json";
/// The most seconds for which an edit is in memory alone.
const RECOVERY_DELAY: f64 = 0.3;

/// The unsaved work of every editor, by when it was opened.
#[derive(Default, Serialize, Deserialize)]
struct Unsaved {
    sessions: BTreeMap<String, Recovery>,
}

/// Keeps this editor's entry in the store up to date.
pub(crate) struct Keeper {
    name: String,
    /// The state that the store holds, if any.
    kept: Option<u64>,
    due: Option<f64>,
}

impl Keeper {
    pub(crate) fn new() -> Self {
        let now = web_time::SystemTime::now()
            .duration_since(web_time::UNIX_EPOCH)
            .unwrap_or_default();
        Self {
            name: now.as_nanos().to_string(),
            kept: None,
            due: None,
        }
    }
}

pub(crate) fn forget(host: &mut Host, session: &str) {
    host.profile
        .store()
        .update(RECOVERY, |unsaved: &mut Unsaved| {
            drop(unsaved.sessions.remove(session))
        });
}

impl Editor {
    /// Writes the recovery copy soon after each edit, and looks at the file when the window regains the focus.
    pub(crate) fn keep_safe(&mut self, ctx: &Context, host: &mut Host) {
        let (now, focus) = ctx.input(|input| {
            (
                input.time,
                [true, false].map(|gained| input.events.contains(&Event::WindowFocused(gained))),
            )
        });
        if focus[0] && self.home.has_changed_on_disk() {
            host.warn(format!(
                "{} has been changed by another program. Open it again to see the changes.",
                self.home.name()
            ));
        }
        if !self.is_dirty() || matches!(self.event, Some(EditorEvent::Leave)) {
            return self.drop_recovery(host);
        }
        if self.keeper.kept == Some(self.doc.state()) {
            return;
        }
        let due = *self.keeper.due.get_or_insert(now + RECOVERY_DELAY);
        // Another screen may be about to take over, and this one would get no more frames.
        if (now < due || self.canvas.is_dragging()) && !focus[1] && self.event.is_none() {
            return ctx.request_repaint_after(Duration::from_secs_f64((due - now).max(0.05)));
        }
        self.write_recovery(host);
    }

    /// Writes the recovery copy now, if it is behind.
    pub(crate) fn catch_up_recovery(&mut self, host: &mut Host) {
        if self.is_dirty() && self.keeper.kept != Some(self.doc.state()) {
            self.write_recovery(host);
        }
    }

    fn write_recovery(&mut self, host: &mut Host) -> bool {
        let recovery = Recovery::new(&self.doc, &self.home);
        (self.keeper.kept, self.keeper.due) = (Some(self.doc.state()), None);
        let insert = |unsaved: &mut Unsaved| {
            drop(
                unsaved
                    .sessions
                    .insert(self.keeper.name.clone(), recovery.clone()),
            )
        };
        host.profile.store().update(RECOVERY, insert).is_some()
    }

    pub(crate) fn drop_recovery(&mut self, host: &mut Host) {
        self.keeper.due = None;
        if self.keeper.kept.take().is_some() {
            forget(host, &self.keeper.name);
        }
    }

    pub(crate) fn offer_recovery(&mut self, host: &mut Host) {
        let mut unsaved: Unsaved = host.profile.store().load(RECOVERY);
        self.dialog = unsaved
            .sessions
            .pop_last()
            .map(|(session, recovery)| Dialog::Recover(session, recovery));
    }

    pub(crate) fn recover(&mut self, session: &str, recovery: &Recovery, host: &mut Host) {
        if let Some(restored) = reported(recovery.restore(), host) {
            self.adopt(restored, host);
            if self.write_recovery(host) {
                forget(host, session);
            }
        }
    }
}
