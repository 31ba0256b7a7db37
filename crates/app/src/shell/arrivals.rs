//! Where a file, a download or a backup goes when it arrives, and which screen then shows.

use std::path::Path;

use chipwright_app_core::community::Download;
use chipwright_app_core::{KeptSet, OpenSet};
use chipwright_level::Pack;
use chipwright_library::Purpose;
use chipwright_ui::{Batch, Picked};

use super::{App, Showing};
use crate::levels::LevelList;
use crate::{opening, solutions};

impl App {
    fn switch_to(&mut self, set: OpenSet) {
        self.show(Showing::Levels(LevelList::new()));
        (self.set, self.player) = (set, None);
    }

    pub(super) fn open_kept(&mut self, kept: &KeptSet) {
        match kept.open(self.host.profile.store()) {
            Ok(pack) => self.begin(pack.value, &kept.source),
            Err(error) => self.host.warn(error.to_string()),
        }
    }

    /// Opens a set from the store: at its list from the library, and else straight in play.
    fn begin(&mut self, pack: Pack, source: &str) {
        let wants_list = matches!(self.showing, Showing::Library(_)) && pack.levels.len() > 1;
        if let Some(set) = opening::adopt(&mut self.host, pack, Path::new(source)) {
            self.switch_to(set);
            if !wants_list {
                self.play();
            }
        }
    }

    /// A user who has gone on to something else is only told.
    pub(super) fn take_download(&mut self, download: Download) {
        let Download {
            set, pack, is_kept, ..
        } = download;
        self.host.warn_of(pack.warnings);
        if matches!(self.showing, Showing::Packs(_)) {
            return self.begin(pack.value, &set.source);
        }
        if is_kept {
            self.host
                .say(format!("{} has arrived, and is in the library.", set.title));
        }
        if matches!(self.showing, Showing::Library(_)) {
            self.show_library();
        }
    }

    /// Merges a backup, and shows the library, with whatever it has brought.
    pub(super) fn restore(&mut self, file: &Picked) {
        self.leave();
        opening::restore(&mut self.host, file);
        self.set.load_records(&mut self.host.profile);
        (self.settings, self.player) = (None, None);
        if !matches!(self.showing, Showing::Editor) {
            self.show_library();
        }
    }

    pub(super) fn open(&mut self, batch: Batch) {
        if let Some(backup) = batch.set.as_ref().filter(|file| opening::is_backup(file)) {
            self.restore(backup);
            return self.open(Batch::new(batch.companions()));
        }
        for (_, sheet) in batch.others.iter().filter(|file| file.0 == Purpose::Tiles) {
            opening::tileset(&mut self.host, sheet);
        }
        if let (Showing::Editor, Some(screen)) = (&self.showing, &mut self.editor) {
            return screen.editor.open_files(batch, &mut self.host);
        }
        if let Some(file) = &batch.set {
            let Some(set) = opening::set(&mut self.host, file, &batch) else {
                return;
            };
            self.switch_to(set);
        }
        for (purpose, file) in &batch.others {
            match purpose {
                Purpose::Story => self.add_story(file),
                Purpose::Solutions => self.add_solutions(file),
                _ => {}
            }
        }
        if batch.set.is_some() && self.set.pack().levels.len() == 1 {
            self.play();
        }
    }

    fn add_story(&mut self, file: &Picked) {
        match self.set.add_story(file) {
            Ok(()) => self.host.say("Added the story and credits."),
            Err(error) => return self.host.warn(error.to_string()),
        }
        let store = self.host.profile.store();
        if let Some(kept) = KeptSet::of(store, self.set.source()) {
            kept.keep_story(store, file);
        }
        // The player is made afresh, and undo brings back its attempt.
        self.put_away();
        self.player = None;
        if matches!(self.showing, Showing::Player) {
            self.play();
        }
    }

    fn add_solutions(&mut self, file: &Picked) {
        let Showing::Workbench(workbench) = &mut self.showing else {
            solutions::import(&mut self.host, &mut self.set, file);
            return self.show(Showing::Levels(LevelList::new()));
        };
        let read = file.open_solutions(self.set.pack(), Some(self.set.index()));
        if let Some(found) = self.host.reported(read) {
            let name = file
                .name()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            workbench.import(&mut self.host, &self.set, &name, &found);
            self.set.add_solutions(found);
        }
    }
}
