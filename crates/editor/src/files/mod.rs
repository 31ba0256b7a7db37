//! Opening, saving, importing and exporting.

mod questions;
mod recovery;

use std::path::{Path, PathBuf};

use chipwright_document::{Document, PackFile, Recovery, Saving, put_solution};
use chipwright_level::{Board, Pack, Ruleset};
use chipwright_library::{
    Error, Loaded, SolutionFormat, Solutions, encode_solutions, open_set, open_solutions, read_set,
    read_solutions,
};
use chipwright_ui::{Host, IS_WEB, Picked};

use egui::{Context, Event};
use questions::Question;
use recovery::Autosave;

use crate::analysis::stored;

pub(crate) const OPEN: &str = "Open a pack to edit";
const SAVE_AS: &str = "Save the pack";
pub(crate) const IMPORT_LEVELS: &str = "Add the levels of a pack";
pub(crate) const IMPORT_SOLUTIONS: &str = "Import solutions into the pack";
const EXPORT: &str = "Export the pack's solutions";

/// What was read, once its warnings or its error have been shown.
fn reported<T>(read: Result<Loaded<T>, Error>, host: &mut Host) -> Option<T> {
    let loaded = read.map_err(|error| host.warn(error.to_string())).ok()?;
    loaded
        .warnings
        .iter()
        .take(3)
        .for_each(|warning| host.warn(warning.to_string()));
    Some(loaded.value)
}

/// Something that drops the document.
#[derive(Clone)]
pub(crate) enum Then {
    Leave,
    New(Ruleset),
    Open(Picked),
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
            .and_then(|loaded| reported(Ok(loaded), host))
            .unwrap_or_else(|| without_file(&path.to_string_lossy(), pack)),
    }
}

/// Stores a file's solutions with their levels, as one edit.
pub(crate) fn import_solutions(doc: &mut Document, file: &Picked, host: &mut Host) {
    let (pack, level) = (doc.pack(), Some(doc.current()));
    let read = match file {
        Picked::Path(path) => open_solutions(path, pack, level),
        Picked::Bytes { name, bytes } => read_solutions(name, bytes, pack, level),
    };
    if let Some(solutions) = reported(read, host) {
        doc.edit_levels("Import solutions", |index, level| {
            for replay in solutions.for_level(index) {
                put_solution(level, replay.clone());
            }
        });
        host.say(format!("Solutions imported: {}", solutions.iter().count()));
    }
}

pub(crate) fn add_levels(doc: &mut Document, read: Result<Loaded<Pack>, Error>, host: &mut Host) {
    if let Some(pack) = reported(read, host) {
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
        }
    }

    pub(crate) fn offer_recovery(&mut self, host: &mut Host) {
        self.question = recovery::latest(host).map(|(name, copy)| Question::Recover(name, copy));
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
            self.after_asking(doc, Then::Open(file));
        }
        match host.files.take(SAVE_AS) {
            Some(Picked::Path(path)) => self.save_to(doc, &path, host),
            Some(Picked::Bytes { name, .. }) => self.save_to(doc, Path::new(&name), host),
            None => {}
        }
        match host.files.take(IMPORT_LEVELS) {
            Some(Picked::Path(path)) => add_levels(doc, open_set(path), host),
            Some(Picked::Bytes { name, bytes }) => add_levels(doc, read_set(&name, &bytes), host),
            None => {}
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
        let (doc, file) = match &then {
            Then::Leave => return None,
            Then::New(ruleset) => PackFile::create(*ruleset),
            Then::Open(Picked::Path(path)) => reported(PackFile::open(path), host)?,
            Then::Open(Picked::Bytes { name, bytes }) => {
                without_file(name, reported(read_set(name, bytes), host)?)
            }
            Then::Recover(_, copy) => reported(copy.restore(), host)?,
        };
        self.autosave.discard(host);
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
            None => self.question = Some(Question::SaveAs),
        }
    }

    pub(crate) fn save_as(&mut self) {
        (self.after_save, self.question) = (None, Some(Question::SaveAs));
    }

    /// The name of the pack's file, with another ending.
    fn name_ending(&self, ending: &str) -> String {
        let stem = Path::new(self.file.name())
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        format!("{}{ending}", stem.trim_start_matches('@'))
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
        if IS_WEB {
            for (path, bytes) in saving.files() {
                host.files
                    .save("Download", &path.to_string_lossy(), bytes.to_vec());
            }
            if let Some((path, bytes)) = saving.story() {
                host.files.save("Download", &path.to_string_lossy(), bytes);
            }
            self.file.note_saved(doc, saving);
        } else if let Err(error) = self.file.save(doc, saving) {
            return host.warn(format!("Not saved. {error}"));
        }
        let names: Vec<_> = saving
            .files()
            .iter()
            .map(|(path, _)| {
                path.file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned()
            })
            .collect();
        host.say(format!("Saved {}", names.join(" and ")));
        self.autosave.discard(host);
        self.due = then;
    }

    pub(crate) fn export_tws(&self, pack: &Pack, ruleset: Ruleset, host: &mut Host) {
        let mut solutions = Solutions::new();
        for (index, level) in pack
            .levels
            .iter()
            .enumerate()
            .filter(|(_, level)| matches!(level.board, Board::Cc1(_)))
        {
            stored(level, ruleset)
                .into_iter()
                .for_each(|replay| solutions.add(index, replay.clone()));
        }
        if solutions.iter().next().is_none() {
            return host.say(format!(
                "No level has a solution for {}. Win a playtest first.",
                ruleset.title()
            ));
        }
        match encode_solutions(pack, &solutions, SolutionFormat::Tws) {
            Ok(file) => {
                file.losses
                    .iter()
                    .take(3)
                    .for_each(|loss| host.warn(loss.to_string()));
                host.files.save(
                    EXPORT,
                    &self.name_ending(&format!("-{ruleset}.tws")),
                    file.bytes,
                );
            }
            Err(fault) => host.warn(fault.to_string()),
        }
    }
}
