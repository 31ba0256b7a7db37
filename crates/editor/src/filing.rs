//! Opening, saving, importing and exporting.

use std::path::{Path, PathBuf};

use chipwright_document::{Document, PackFile, Saving, put_solution};
use chipwright_level::{Board, Pack, Ruleset};
use chipwright_library::{
    Error, Loaded, SolutionFormat, Solutions, encode_solutions, open_set, open_solutions, read_set,
    read_solutions,
};
use chipwright_ui::{Host, IS_WEB, Picked};

use crate::dialogs::{Dialog, Then};
use crate::inquiry::stored;
use crate::{Editor, EditorEvent};

pub(crate) const OPEN: &str = "Open a pack to edit";
pub(crate) const SAVE_AS: &str = "Save the pack";
pub(crate) const IMPORT_LEVELS: &str = "Add the levels of a pack";
pub(crate) const IMPORT_SOLUTIONS: &str = "Import solutions into the pack";
const EXPORT: &str = "Export the pack's solutions";

/// What was read, once its warnings or its error have been shown.
pub(crate) fn reported<T>(read: Result<Loaded<T>, Error>, host: &mut Host) -> Option<T> {
    let loaded = read.map_err(|error| host.warn(error.to_string())).ok()?;
    loaded
        .warnings
        .iter()
        .take(3)
        .for_each(|warning| host.warn(warning.to_string()));
    Some(loaded.value)
}

impl Editor {
    pub(crate) fn adopt(&mut self, (doc, home): (Document, PackFile), host: &mut Host) {
        self.drop_recovery(host);
        (self.doc, self.home, self.last_attempt, self.listed) = (doc, home, None, None);
        (self.canvas, self.findings, self.evidence, self.standings) = Default::default();
        self.recall_habits(host);
    }

    fn adopt_homeless(&mut self, name: &str, pack: Pack, host: &mut Host) {
        let doc = Document::new(pack);
        let home = PackFile::nowhere(name, doc.pack());
        self.adopt((doc, home), host);
    }

    pub(crate) fn open_set(&mut self, pack: Pack, path: Option<PathBuf>, host: &mut Host) {
        if let Some(path) = path
            .as_deref()
            .filter(|path| pack.levels.is_empty() && !path.exists())
        {
            host.say(format!(
                "{} does not exist yet. Saving creates it.",
                path.display()
            ));
            return self.adopt(PackFile::create_at(path), host);
        }
        match path.as_deref().map(PackFile::open).and_then(Result::ok) {
            Some(loaded) => self.adopt(reported(Ok(loaded), host).expect("it was read"), host),
            None => self.adopt_homeless(
                &path.map_or(pack.name.clone(), |path| path.display().to_string()),
                pack,
                host,
            ),
        }
    }

    /// Does something that drops the document, after asking if that would lose work.
    pub(crate) fn after_asking(&mut self, then: Then, host: &mut Host) {
        if self.is_dirty() {
            self.dialog = Some(Dialog::Unsaved(then));
        } else {
            self.proceed(then, host);
        }
    }

    pub(crate) fn proceed(&mut self, then: Then, host: &mut Host) {
        match then {
            Then::Leave => {
                self.drop_recovery(host);
                self.event = Some(EditorEvent::Leave);
            }
            Then::New(ruleset) => self.adopt(PackFile::create(ruleset), host),
            Then::Open(Picked::Path(path)) => reported(PackFile::open(&path), host)
                .into_iter()
                .for_each(|opened| self.adopt(opened, host)),
            Then::Open(Picked::Bytes { name, bytes }) => reported(read_set(&name, &bytes), host)
                .into_iter()
                .for_each(|pack| self.adopt_homeless(&name, pack, host)),
        }
    }

    /// Edits another set instead, after asking about unsaved work.
    pub fn open_file(&mut self, file: Picked, host: &mut Host) {
        self.trial = None;
        self.after_asking(Then::Open(file), host);
    }

    pub(crate) fn take_files(&mut self, host: &mut Host) {
        if let Some(file) = host.files.take(OPEN) {
            self.open_file(file, host);
        }
        match host.files.take(SAVE_AS) {
            Some(Picked::Path(path)) => self.save_to(&path, host),
            Some(Picked::Bytes { name, .. }) => self.save_to(Path::new(&name), host),
            None => {}
        }
        match host.files.take(IMPORT_LEVELS) {
            Some(Picked::Path(path)) => self.add_levels_from(open_set(path), host),
            Some(Picked::Bytes { name, bytes }) => {
                self.add_levels_from(read_set(&name, &bytes), host)
            }
            None => {}
        }
        if let Some(file) = host.files.take(IMPORT_SOLUTIONS) {
            self.import_solutions(file, host);
        }
    }

    /// Stores a file's solutions with their levels, as one edit.
    pub fn import_solutions(&mut self, file: Picked, host: &mut Host) {
        let read = match file {
            Picked::Path(path) => open_solutions(path, self.doc.pack(), Some(self.doc.current())),
            Picked::Bytes { name, bytes } => {
                read_solutions(&name, &bytes, self.doc.pack(), Some(self.doc.current()))
            }
        };
        if let Some(solutions) = reported(read, host) {
            self.doc.edit_levels("Import solutions", |index, level| {
                solutions
                    .for_level(index)
                    .iter()
                    .for_each(|replay| put_solution(level, replay.clone()))
            });
            host.say(format!("Solutions imported: {}", solutions.iter().count()));
        }
    }

    pub(crate) fn add_levels_from(&mut self, read: Result<Loaded<Pack>, Error>, host: &mut Host) {
        if let Some(pack) = reported(read, host) {
            host.say(format!("Levels added: {}", pack.levels.len()));
            self.doc.add_levels(pack.levels);
        }
    }

    pub(crate) fn save(&mut self, host: &mut Host) {
        match self.home.path().map(PathBuf::from) {
            Some(path) => self.save_to(&path, host),
            None => self.dialog = Some(Dialog::SaveAs),
        }
    }

    /// The name of the pack's file, with another ending.
    pub(crate) fn name_ending(&self, ending: &str) -> String {
        let stem = Path::new(self.home.name())
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        format!("{}{ending}", stem.trim_start_matches('@'))
    }

    fn save_to(&mut self, path: &Path, host: &mut Host) {
        match self.home.prepare(&self.doc, path) {
            Ok(saving) if saving.changed_on_disk || !saving.losses().is_empty() => {
                self.dialog = Some(Dialog::Confirm(Box::new(saving)))
            }
            Ok(saving) => self.write(&saving, host),
            Err(error) => {
                self.after_save = None;
                host.warn(format!("Not saved. {error}"));
            }
        }
    }

    pub(crate) fn write(&mut self, saving: &Saving, host: &mut Host) {
        let then = self.after_save.take();
        self.doc.finish();
        // In case the save is cut short.
        self.catch_up_recovery(host);
        if IS_WEB {
            for (path, bytes) in saving.files() {
                host.files
                    .save("Download", &path.to_string_lossy(), bytes.to_vec());
            }
            if let Some((path, bytes)) = saving.story() {
                host.files.save("Download", &path.to_string_lossy(), bytes);
            }
            self.home.note_saved(&self.doc, saving);
        } else if let Err(error) = self.home.save(&self.doc, saving) {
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
        self.drop_recovery(host);
        then.into_iter().for_each(|then| self.proceed(then, host));
    }

    pub(crate) fn export_tws(&mut self, ruleset: Ruleset, host: &mut Host) {
        let (pack, mut solutions) = (self.doc.pack(), Solutions::new());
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
