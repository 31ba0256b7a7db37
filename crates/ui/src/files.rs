//! Choosing files. Answers come on a later frame, and are collected by what they were asked for.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::Context;

use crate::file_dialog::FileDialog;
use crate::toasts::Toasts;
use crate::{platform, theme};

/// The purpose under which files dropped on the window arrive.
const DROPPED: &str = "Dropped";

/// A file that the user chose.
#[derive(Clone, Debug)]
pub enum Picked {
    /// On a desktop.
    Path(PathBuf),
    /// In a browser.
    Bytes {
        /// The file's name.
        name: String,
        /// Its contents.
        bytes: Vec<u8>,
    },
}

pub(crate) struct Question {
    pub(crate) purpose: &'static str,
    pub(crate) save_as: Option<String>,
    pub(crate) folder: Option<PathBuf>,
    contents: Option<Vec<u8>>,
}

pub(crate) enum Answer {
    Picked(Picked),
    Downloaded(String),
    Cancelled,
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a browser always has a dialog")
    )]
    NoDialog,
    Failed(String),
}

/// An answer, after the purpose that it is for.
type Delivery = (&'static str, Answer);

/// The way back for one answer.
pub(crate) struct Reply {
    purpose: &'static str,
    sender: Sender<Delivery>,
    ctx: Context,
}

impl Reply {
    pub(crate) fn send(&self, answer: Answer) {
        // Nobody listens once the app has closed.
        let _ = self.sender.send((self.purpose, answer));
        self.ctx.request_repaint();
    }
}

/// File dialogs: the system's where it has one, or else our own.
pub struct Files {
    ctx: Context,
    system_dialogs: bool,
    question: Option<Question>,
    dialog: Option<FileDialog>,
    folder: Option<PathBuf>,
    channel: (Sender<Delivery>, Receiver<Delivery>),
    picked: Vec<(&'static str, Picked)>,
}

impl Files {
    pub(crate) fn new(ctx: &Context, system_dialogs: bool) -> Self {
        Self {
            ctx: ctx.clone(),
            system_dialogs,
            question: None,
            dialog: None,
            folder: None,
            channel: channel(),
            picked: Vec::new(),
        }
    }

    /// Asks for a file to read. `purpose` is the dialog's title, and the key for [`take`](Self::take).
    pub fn open(&mut self, purpose: &'static str) {
        self.ask(purpose, None, None);
    }

    /// Asks where to put `bytes`, writes them there and says so. A browser downloads them.
    pub fn save(&mut self, purpose: &'static str, name: &str, bytes: Vec<u8>) {
        self.ask(purpose, Some(name), Some(bytes));
    }

    /// Asks for a path to write to, and writes nothing. A browser answers with the bare name.
    pub fn choose_destination(&mut self, purpose: &'static str, name: &str) {
        self.ask(purpose, Some(name), None);
    }

    /// The file chosen for `purpose`, once.
    pub fn take(&mut self, purpose: &str) -> Option<Picked> {
        let index = self
            .picked
            .iter()
            .position(|(asked, _)| *asked == purpose)?;
        Some(self.picked.remove(index).1)
    }

    /// A file that was dropped on the window, once. Of several, the one that `rank` puts first.
    pub fn take_dropped<R: Ord>(&mut self, rank: impl Fn(&Picked) -> R) -> Option<Picked> {
        let dropped = self
            .picked
            .iter()
            .enumerate()
            .filter(|(_, (purpose, _))| *purpose == DROPPED);
        let (index, _) = dropped.min_by_key(|(_, (_, file))| rank(file))?;
        self.ctx.request_repaint();
        Some(self.picked.remove(index).1)
    }

    fn ask(&mut self, purpose: &'static str, name: Option<&str>, contents: Option<Vec<u8>>) {
        // A level's title may end up in the name, and must not become a path.
        let plain =
            |name: &str| name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let question = Question {
            purpose,
            save_as: name.map(plain),
            folder: self.folder.clone(),
            contents,
        };
        // A download needs no answer, so it does not wait for one and several can go in a frame.
        if let (true, Some(name), Some(bytes)) =
            (crate::IS_WEB, &question.save_as, &question.contents)
        {
            let done = platform::save(name.as_ref(), bytes);
            let answer = done.map_or_else(Answer::Failed, |()| Answer::Downloaded(name.clone()));
            return self.reply(purpose).send(answer);
        }
        if self.system_dialogs {
            platform::ask(&question, self.reply(purpose));
        } else {
            self.dialog = Some(FileDialog::new(&question));
        }
        self.question = Some(question);
    }

    fn reply(&self, purpose: &'static str) -> Reply {
        Reply {
            purpose,
            sender: self.channel.0.clone(),
            ctx: self.ctx.clone(),
        }
    }

    pub(crate) fn show(&mut self, toasts: &mut Toasts) {
        let dropped = self.ctx.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            platform::read_dropped(dropped, self.reply(DROPPED));
        }
        if let Some(dialog) = &mut self.dialog
            && let Some(answer) = dialog.show(&self.ctx)
        {
            let purpose = dialog.purpose;
            self.dialog = None;
            self.reply(purpose).send(answer);
        }
        while let Ok((purpose, answer)) = self.channel.1.try_recv() {
            let question = self
                .question
                .take_if(|question| question.purpose == purpose);
            match answer {
                Answer::Picked(picked) => self.accept(purpose, picked, question, toasts),
                Answer::Downloaded(name) => toasts.add(format!("Saved {name}"), theme::GOOD),
                Answer::Cancelled => {}
                Answer::Failed(why) => toasts.add(why, theme::BAD),
                Answer::NoDialog => {
                    self.system_dialogs = false;
                    self.dialog = question.as_ref().map(FileDialog::new);
                    self.question = question;
                }
            }
            self.ctx.request_repaint();
        }
    }

    fn accept(
        &mut self,
        purpose: &'static str,
        picked: Picked,
        question: Option<Question>,
        toasts: &mut Toasts,
    ) {
        if let Picked::Path(path) = &picked {
            self.folder = path.parent().map(PathBuf::from);
            if let Some(bytes) = question.and_then(|question| question.contents) {
                return match platform::save(path, &bytes) {
                    Ok(()) => toasts.add(format!("Saved {}", path.display()), theme::GOOD),
                    Err(why) => toasts.add(why, theme::BAD),
                };
            }
        }
        self.picked.push((purpose, picked));
    }
}
