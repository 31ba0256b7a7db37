//! Our own file dialog, for desktops that offer none.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, PathBuf};

use egui::{Context, Key, ScrollArea, Ui};

use crate::Picked;
use crate::files::{Answer, Question, with_ending};
use crate::widgets::{self, Action};
use crate::{Icon, theme};

pub(crate) struct FileDialog {
    pub(crate) purpose: &'static str,
    saving: bool,
    /// Whether a file that exists is added to, and not replaced.
    adding: bool,
    ending: Option<OsString>,
    folder: PathBuf,
    /// Folders first, each ending in a separator.
    entries: Vec<String>,
    /// A name in the folder, or a whole path.
    name: String,
    problem: Option<String>,
    /// The existing file that the user has been warned about.
    replacing: Option<PathBuf>,
    focused: bool,
}

impl FileDialog {
    pub(crate) fn new(question: &Question) -> Self {
        let mut dialog = Self {
            purpose: question.purpose,
            saving: question.save_as.is_some(),
            adding: question.is_adding(),
            ending: question.ending(),
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: question.save_as.clone().unwrap_or_default(),
            problem: None,
            replacing: None,
            focused: false,
        };
        dialog.enter(
            question
                .folder
                .clone()
                .or_else(|| std::env::current_dir().ok())
                .unwrap_or_default(),
        );
        dialog
    }

    fn enter(&mut self, folder: PathBuf) {
        let entries = match std::fs::read_dir(&folder) {
            Ok(entries) => entries.flatten(),
            Err(error) => {
                return self.problem = Some(format!("Cannot list {}: {error}", folder.display()));
            }
        };
        let named = entries.filter_map(|entry| {
            let name = entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !name.starts_with('.'))?;
            Some(if entry.path().is_dir() {
                format!("{name}{MAIN_SEPARATOR}")
            } else {
                name
            })
        });
        self.entries = named.collect();
        self.entries
            .sort_by_cached_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
        self.folder = folder;
        self.problem = None;
    }

    pub(crate) fn show(&mut self, ctx: &Context) -> Option<Answer> {
        let mut chosen = None;
        let dismissed = widgets::dialog(ctx, self.purpose, 560.0, |ui| {
            ui.horizontal(|ui| {
                if ui.add(Action::tool(Icon::Up, "Parent folder")).clicked()
                    && let Some(parent) = self.folder.parent()
                {
                    self.enter(parent.to_owned());
                }
                ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
            });
            let double_clicked = self.list(ui);
            if let Some(problem) = &self.problem {
                ui.colored_label(theme::BAD, problem);
            }
            if ui.horizontal(|ui| self.name_row(ui)).inner || double_clicked {
                chosen = self.confirm();
            }
        });
        chosen
            .map(|path| Answer::Picked(Picked::Path(path)))
            .or(dismissed.then_some(Answer::Cancelled))
    }

    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        let list = ScrollArea::vertical()
            .id_salt(&self.folder)
            .max_height(300.0)
            .min_scrolled_height(300.0)
            .auto_shrink(false);
        list.show_rows(
            ui,
            ui.spacing().interact_size.y,
            self.entries.len(),
            |ui, rows| {
                for name in &self.entries[rows] {
                    let row = ui.selectable_label(*name == self.name, name);
                    if row.clicked() {
                        clicked = Some((name.clone(), row.double_clicked()));
                    }
                }
            },
        );
        match clicked {
            Some((name, _)) if name.ends_with(MAIN_SEPARATOR) => self.enter(self.folder.join(name)),
            Some((name, twice)) => {
                self.name = name;
                return twice;
            }
            None => {}
        }
        false
    }

    fn name_row(&mut self, ui: &mut Ui) -> bool {
        let field = widgets::text_field(
            ui,
            &mut self.name,
            "File name or path",
            ui.available_width() - 100.0,
        );
        if !std::mem::replace(&mut self.focused, true) {
            field.request_focus();
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let verb = match (self.saving, self.replacing == Some(self.path())) {
            (true, true) => "Replace",
            (true, false) => "Save",
            (false, _) => "Open",
        };
        ui.add(Action::new(verb).primary().width(84.0)).clicked() || entered
    }

    fn path(&self) -> PathBuf {
        let typed = self.folder.join(&self.name);
        with_ending(&typed, self.ending.as_deref().filter(|_| !typed.is_dir()))
    }

    fn confirm(&mut self) -> Option<PathBuf> {
        let path = self.path();
        self.focused = false;
        // Opening with no name opens the folder itself, which may be a set of C2M files.
        if path.is_dir() && (self.saving || !self.name.is_empty()) {
            self.name.clear();
            self.enter(path);
        } else if self.saving
            && !self.adding
            && path.exists()
            && self.replacing.as_ref() != Some(&path)
        {
            self.problem = Some(format!("{} exists. Replace it?", path.display()));
            self.replacing = Some(path);
        } else if !self.saving && !path.exists() {
            self.problem = Some(format!("There is no {}.", path.display()));
        } else {
            return Some(path);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saving(typed: &str) -> FileDialog {
        let mut dialog = FileDialog::new(&Question {
            purpose: "Save",
            save_as: Some("proposed.toml".into()),
            folder: Some(env!("CARGO_MANIFEST_DIR").into()),
            contents: None,
        });
        dialog.name = typed.into();
        dialog
    }

    #[test]
    fn a_name_with_no_ending_gets_the_proposed_one() {
        for (typed, saved) in [
            ("mine", "mine.toml"),
            ("mine.c2m", "mine.c2m"),
            ("Level 1.5", "Level 1.5.toml"),
            ("Mr. Chip", "Mr. Chip.toml"),
        ] {
            assert!(saving(typed).confirm().unwrap().ends_with(saved), "{typed}");
        }
    }

    #[test]
    fn a_file_that_the_ending_leads_to_is_not_replaced_unasked() {
        let mut dialog = saving("Cargo");
        assert_eq!(dialog.confirm(), None);
        assert!(dialog.confirm().unwrap().ends_with("Cargo.toml"));
    }
}
