//! The copy of unsaved work that outlives a crash.

use std::collections::BTreeMap;
use std::time::Duration;

use chipwright_document::{Document, PackFile, Recovery};
use chipwright_ui::Host;
use egui::Context;
use serde::{Deserialize, Serialize};

const RECOVERY: &str = "unsaved-edits.json";
/// The name of the copy of a browser's last download. It sorts before those of the editors.
pub(super) const DOWNLOADED: &str = "0";
/// The most seconds for which an edit is in memory alone.
const RECOVERY_DELAY: f64 = 0.3;

/// The unsaved work of every editor, by when it was opened.
#[derive(Default, Serialize, Deserialize)]
struct Unsaved {
    sessions: BTreeMap<String, Recovery>,
}

/// Keeps this editor's entry in the store up to date.
pub(crate) struct Autosave {
    name: String,
    /// The state that the store holds, if any.
    kept: Option<u64>,
    due: Option<f64>,
}

/// Returns whether it could be stored.
fn store(host: &mut Host, session: &str, copy: &Recovery) -> bool {
    let insert =
        |unsaved: &mut Unsaved| drop(unsaved.sessions.insert(session.into(), copy.clone()));
    host.profile.store().update(RECOVERY, insert).is_some()
}

pub(super) fn keep_download(host: &mut Host, doc: &Document, file: &PackFile) {
    store(host, DOWNLOADED, &Recovery::new(doc, file));
}

pub(super) fn forget(host: &mut Host, session: &str) {
    let remove = |unsaved: &mut Unsaved| drop(unsaved.sessions.remove(session));
    host.profile.store().update(RECOVERY, remove);
}

/// The copies in the store, newest first, each after the name of the editor that left it.
pub(super) fn copies(host: &mut Host) -> impl Iterator<Item = (String, Recovery)> + use<> {
    let unsaved: Unsaved = host.profile.store().load(RECOVERY);
    unsaved.sessions.into_iter().rev()
}

/// A pack with changes that an editor never saved. [`Editor::recover`](crate::Editor::recover) takes it up.
#[derive(Clone, Debug)]
pub struct UnsavedPack {
    pub(crate) session: String,
    pub(crate) copy: Recovery,
    name: String,
}

impl UnsavedPack {
    /// All that the store has, newest first.
    pub fn all(host: &mut Host) -> Vec<Self> {
        let unsaved = copies(host).filter(|(session, _)| session != DOWNLOADED);
        let pack = |(session, copy): (_, Recovery)| Self {
            name: chipwright_library::printable(&copy.name).into(),
            session,
            copy,
        };
        unsaved.map(pack).collect()
    }

    /// The name of its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Drops the changes for good.
    pub fn discard(&self, host: &mut Host) {
        forget(host, &self.session);
    }
}

impl Autosave {
    pub(super) fn new() -> Self {
        let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH);
        Self {
            name: now.unwrap_or_default().as_nanos().to_string(),
            kept: None,
            due: None,
        }
    }

    /// Writes the copy soon after each edit.
    pub(crate) fn update(
        &mut self,
        ctx: &Context,
        doc: &Document,
        file: &PackFile,
        host: &mut Host,
    ) {
        if !file.is_behind(doc) {
            self.discard(host);
        } else if self.kept != Some(doc.state()) {
            let now = ctx.input(|input| input.time);
            let due = *self.due.get_or_insert(now + RECOVERY_DELAY);
            if now < due {
                return ctx.request_repaint_after(Duration::from_secs_f64((due - now).max(0.05)));
            }
            self.write(doc, file, host);
        }
    }

    /// Writes the copy now, if it is behind. Returns whether it has been written.
    pub(crate) fn write(&mut self, doc: &Document, file: &PackFile, host: &mut Host) -> bool {
        if !file.is_behind(doc) || self.kept == Some(doc.state()) {
            return false;
        }
        (self.kept, self.due) = (Some(doc.state()), None);
        store(host, &self.name, &Recovery::new(doc, file))
    }

    pub(crate) fn discard(&mut self, host: &mut Host) {
        self.due = None;
        if self.kept.take().is_some() {
            forget(host, &self.name);
        }
    }
}
