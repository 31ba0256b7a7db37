//! Opening, saving, importing and exporting.

mod questions;
mod recovery;

use std::path::{Path, PathBuf};

use chipwright_document::{Document, PackFile, Recovery, Saving};
use chipwright_level::{Board, Pack, Ruleset};
use chipwright_library::{Error, Loaded, Purpose, Solutions, tile_world_name};
use chipwright_ui::{Batch, Host, IS_WEB, Picked};

use egui::{Context, Event};
use questions::Question;
use recovery::Autosave;
pub use recovery::UnsavedPack;

use crate::analysis::stored;

pub(crate) const OPEN: &str = "Open a pack to edit";
const SAVE_AS: &str = "Save the pack";
pub(crate) const IMPORT_LEVELS: &str = "Add the levels of a pack";
pub(crate) const IMPORT_SOLUTIONS: &str = "Import solutions into the pack";

/// Something that drops the document.
#[derive(Clone)]
pub(crate) enum Then {
    Leave,
    New(Ruleset),
    Open(Batch),
    /// Take up the work that the editor of this name never saved.
    Recover(String, Recovery),
}

/// The pack's file and recovery copy, and the questions about them.
pub(crate) struct Files {
    pub(crate) file: PackFile,
    pub(crate) autosave: Autosave,
    question: Option<Question>,
    /// What was put off until the pack is saved.
    after_save: Option<Then>,
    /// What nothing stands in the way of any more.
    due: Option<Then>,
    /// In a browser, whether the user has chosen the name and format to download under.
    is_named: bool,
}

fn without_file(name: &str, pack: Pack) -> (Document, PackFile) {
    let doc = Document::new(pack);
    let file = PackFile::nowhere(name, doc.pack());
    (doc, file)
}

/// What the editor opens on.
pub(crate) fn first_pack(
    set: Option<(Pack, Option<PathBuf>)>,
    host: &mut Host,
) -> (Document, PackFile) {
    match set {
        None => PackFile::create(Ruleset::Ms),
        Some((pack, None)) => without_file(&pack.name.clone(), pack),
        Some((pack, Some(path))) if pack.levels.is_empty() && !path.exists() => {
            let name = path.display();
            host.say(format!("{name} does not exist yet. Saving creates it."));
            PackFile::create_at(&path)
        }
        Some((pack, Some(path))) => PackFile::open(&path)
            .ok()
            .and_then(|loaded| host.reported(Ok(loaded)))
            .unwrap_or_else(|| without_file(&path.to_string_lossy(), pack)),
    }
}

/// Stores a file's solutions with their levels, as one edit.
pub(crate) fn import_solutions(doc: &mut Document, file: &Picked, host: &mut Host) {
    let Some(found) = host.reported(file.open_solutions(doc.pack(), Some(doc.current()))) else {
        return;
    };
    let (count, before) = (found.iter().count(), Solutions::of_pack(doc.pack()));
    let mut all = before.clone();
    all.merge(doc.pack(), found);
    let added = all
        .iter()
        .filter(|&(index, new)| !before.for_level(index).contains(new))
        .count();
    doc.edit_levels("Import solutions", |index, level| {
        level.solutions = all.for_level(index).to_vec()
    });
    host.say(match count - added {
        0 => format!("Solutions imported: {added}"),
        rest => {
            format!("Solutions imported: {added}. For the other {rest}, the pack has one as good.")
        }
    });
}

fn import_story(doc: &mut Document, file: &Picked, host: &mut Host) {
    let mut told = doc.pack().clone();
    if let Err(error) = file.add_story_to(&mut told) {
        return host.warn(error.to_string());
    }
    doc.edit_levels("Import story", |index, level| {
        level.clone_from(&told.levels[index])
    });
    doc.edit_pack("Import credits", |pack| *pack = told);
    host.say("Added the story and credits.");
}

fn import_others(doc: &mut Document, batch: &Batch, host: &mut Host) {
    for (purpose, file) in &batch.others {
        match purpose {
            Purpose::Story => import_story(doc, file, host),
            Purpose::Solutions => import_solutions(doc, file, host),
            _ => {}
        }
    }
}

pub(crate) fn add_levels(doc: &mut Document, read: Result<Loaded<Pack>, Error>, host: &mut Host) {
    if let Some(pack) = host.reported(read) {
        host.say(format!("Levels added: {}", pack.levels.len()));
        doc.add_levels(pack.levels);
    }
}

impl Files {
    pub(crate) fn new(file: PackFile) -> Self {
        Self {
            file,
            autosave: Autosave::new(),
            question: None,
            after_save: None,
            due: None,
            is_named: false,
        }
    }

    /// The copy of the last download is offered only in place of a new pack.
    pub(crate) fn offer_recovery(&mut self, is_new: bool, host: &mut Host) {
        let latest =
            recovery::copies(host).find(|(name, _)| is_new || name != recovery::DOWNLOADED);
        self.question = latest.map(|(name, copy)| Question::Recover(name, copy));
    }

    /// Goes on to the unsaved work that is older than that of the editor of this name.
    fn offer_older(&mut self, session: &str, host: &mut Host) {
        let older = recovery::copies(host)
            .find(|(name, _)| name.as_str() < session && name != recovery::DOWNLOADED);
        self.question = older.map(|(name, copy)| Question::Recover(name, copy));
    }

    pub(crate) fn open(&mut self, doc: &mut Document, batch: Batch, host: &mut Host) {
        match batch.set {
            Some(_) => self.after_asking(doc, Then::Open(batch)),
            None => import_others(doc, &batch, host),
        }
    }

    /// Drops the document, after asking if that would lose work.
    pub(crate) fn after_asking(&mut self, doc: &Document, then: Then) {
        if self.file.is_behind(doc) {
            self.question = Some(Question::Unsaved(then));
        } else {
            self.due = Some(then);
        }
    }

    pub(crate) fn is_leaving(&self) -> bool {
        matches!(self.question, Some(Question::Unsaved(Then::Leave)))
            || [&self.after_save, &self.due]
                .iter()
                .any(|then| matches!(then, Some(Then::Leave)))
    }

    /// Asks any question and takes in chosen files. Returns what is now to become of the document.
    pub(crate) fn update(
        &mut self,
        ctx: &Context,
        doc: &mut Document,
        host: &mut Host,
    ) -> Option<Then> {
        if let Some(file) = host.files.take(OPEN) {
            self.open(doc, Batch::new([file]), host);
        }
        if let Some(file) = host.files.take(SAVE_AS) {
            self.save_to(doc, file.name(), host);
        }
        if let Some(file) = host.files.take(IMPORT_LEVELS) {
            add_levels(doc, file.open_set(&[]), host);
        }
        if let Some(file) = host.files.take(IMPORT_SOLUTIONS) {
            import_solutions(doc, &file, host);
        }
        let refocused = ctx.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if refocused && self.file.has_changed_on_disk() {
            host.warn(format!(
                "{} has been changed by another program. Open it again to see the changes.",
                self.file.name()
            ));
        }
        if self.question.is_some() {
            doc.finish();
            self.ask(ctx, doc, host);
        }
        self.due.take()
    }

    /// The document that takes this one's place, unless it cannot be read.
    pub(crate) fn successor(&mut self, then: Then, host: &mut Host) -> Option<(Document, Self)> {
        let (mut doc, file) = match &then {
            Then::Leave => return None,
            Then::New(ruleset) => PackFile::create(*ruleset),
            Then::Open(batch) => match batch.set.as_ref()? {
                Picked::Path(path) => host.reported(PackFile::open(path))?,
                file => without_file(
                    &file.name().to_string_lossy(),
                    host.reported(file.open_set(&batch.companions()))?,
                ),
            },
            Then::Recover(_, copy) => host.reported(copy.restore())?,
        };
        self.autosave.discard(host);
        if let Then::Open(batch) = &then {
            import_others(&mut doc, batch, host);
        }
        let mut files = Self::new(file);
        if let Then::Recover(session, _) = &then
            && files.autosave.write(&doc, &files.file, host)
        {
            recovery::forget(host, session);
        }
        Some((doc, files))
    }

    pub(crate) fn save(&mut self, doc: &Document, then: Option<Then>, host: &mut Host) {
        self.after_save = then;
        match self.file.path().map(PathBuf::from) {
            Some(path) => self.save_to(doc, &path, host),
            None if self.is_named => self.save_to(doc, &PathBuf::from(self.file.name()), host),
            None => self.ask_for_format(),
        }
    }

    pub(crate) fn save_as(&mut self) {
        self.after_save = None;
        self.ask_for_format();
    }

    fn ask_for_format(&mut self) {
        let stem = Path::new(self.file.name())
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        self.question = Some(Question::SaveAs(stem.trim_start_matches('@').into()));
    }

    fn save_to(&mut self, doc: &Document, path: &Path, host: &mut Host) {
        match self.file.prepare(doc, path) {
            Ok(saving) if saving.changed_on_disk || !saving.losses().is_empty() => {
                self.question = Some(Question::Confirm(Box::new(saving)))
            }
            Ok(saving) => self.write(doc, &saving, host),
            Err(error) => {
                self.after_save = None;
                host.warn(format!("Not saved. {error}"));
            }
        }
    }

    fn write(&mut self, doc: &Document, saving: &Saving, host: &mut Host) {
        let then = self.after_save.take();
        // In case the save is cut short.
        self.autosave.write(doc, &self.file, host);
        let written = if IS_WEB {
            self.download(doc, saving, host)
        } else {
            self.write_to_disk(doc, saving, host)
        };
        match written {
            Ok(()) => {
                self.autosave.discard(host);
                self.due = then;
            }
            Err(error) => host.warn(format!("Not saved. {error}")),
        }
    }

    fn write_to_disk(
        &mut self,
        doc: &Document,
        saving: &Saving,
        host: &mut Host,
    ) -> Result<(), Error> {
        let saved = self.file.write(doc, saving)?;
        let names = saved.written.iter().filter_map(|path| path.file_name());
        let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
        host.say(format!("Saved {}", names.join(" and ")));
        host.warn_of(saved.remarks());
        Ok(())
    }

    /// A page never learns whether a download arrived, so a copy stays in the store.
    fn download(&mut self, doc: &Document, saving: &Saving, host: &mut Host) -> Result<(), Error> {
        let (name, bytes) = saving.download()?;
        host.files.save("Download", &name, bytes);
        host.warn_of(saving.notes());
        self.file.note_saved(doc, saving);
        self.is_named = true;
        recovery::keep_download(host, doc, &self.file);
        Ok(())
    }

    pub(crate) fn export_tws(&self, pack: &Pack, ruleset: Ruleset, host: &mut Host) {
        let mut solutions = Solutions::of_pack(pack);
        solutions.retain(|index, replay| {
            let level = &pack.levels[index];
            matches!(level.board, Board::Cc1(_)) && stored(level, ruleset) == Some(replay)
        });
        if solutions.iter().next().is_none() {
            let rules = ruleset.title();
            return host.say(format!(
                "No level has a solution for {rules}. Win a playtest first."
            ));
        }
        let name = tile_world_name(self.file.name(), ruleset);
        host.files.export(&name, pack.clone(), solutions);
    }
}
