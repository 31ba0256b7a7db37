//! Choosing files. Answers come on a later frame, and are collected by what they were asked for.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use chipwright_level::Pack;
use chipwright_library::{Picked, Purpose, Solutions};
use egui::Context;

use crate::export::Contents;
use crate::file_dialog::FileDialog;
use crate::toasts::Toasts;
use crate::{platform, theme};

/// The purpose under which files dropped on the window arrive.
const DROPPED: &str = "Dropped";

pub(crate) struct Question {
    pub(crate) purpose: &'static str,
    pub(crate) save_as: Option<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) contents: Option<Contents>,
}

impl Question {
    /// The ending of the proposed name, for a file that the user names without one.
    pub(crate) fn ending(&self) -> Option<OsString> {
        Some(Path::new(self.save_as.as_ref()?).extension()?.to_owned())
    }

    /// Whether a file that exists is added to, and not replaced.
    pub(crate) fn is_adding(&self) -> bool {
        matches!(self.contents, Some(Contents::Solutions(..)))
    }
}

/// The path, with `ending` added if it has none. The end of `Level 1.5` or `Mr. Chip` is no ending.
pub(crate) fn with_ending(path: &Path, ending: Option<&OsStr>) -> PathBuf {
    let is_ending = |typed: &str| {
        typed.starts_with(char::is_alphabetic) && typed.chars().all(char::is_alphanumeric)
    };
    let typed = path.extension().and_then(OsStr::to_str);
    match ending.filter(|_| !typed.is_some_and(is_ending)) {
        Some(ending) => path.with_added_extension(ending),
        None => path.to_owned(),
    }
}

/// Files that the user has opened together.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The one to open as a set, if any has levels. A script comes before the levels that it names.
    pub set: Option<Picked>,
    /// The rest, each with what it is for, in the order in which to take them.
    pub others: Vec<(Purpose, Picked)>,
}

impl Batch {
    /// Sorts out the files.
    pub fn new(files: impl IntoIterator<Item = Picked>) -> Self {
        let mut others: Vec<_> = files
            .into_iter()
            .map(|file| (file.purpose(), file))
            .collect();
        let is_script = |file: &Picked| {
            let ending = file.name().extension().unwrap_or_default();
            ["c2g", "dac"]
                .iter()
                .any(|script| ending.eq_ignore_ascii_case(script))
        };
        others.sort_by_key(|(purpose, file)| (*purpose, !is_script(file)));
        let has_set = matches!(others.first(), Some((Purpose::Levels, _)));
        Self {
            set: has_set.then(|| others.remove(0).1),
            others,
        }
    }

    /// The files among which to look for those that go with the set.
    pub fn companions(&self) -> Vec<Picked> {
        self.others.iter().map(|(_, file)| file.clone()).collect()
    }
}

pub(crate) enum Answer {
    Picked(Picked),
    /// With words for the user.
    Done(String),
    Cancelled,
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a browser always has a dialog")
    )]
    NoDialog,
    #[cfg_attr(
        not(target_arch = "wasm32"),
        expect(
            dead_code,
            reason = "only a browser reads and copies in the background"
        )
    )]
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
    downloads: Vec<Question>,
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
            downloads: Vec::new(),
        }
    }

    /// Asks for a file to read. `purpose` is the dialog's title, and the key for [`take`](Self::take).
    pub fn open(&mut self, purpose: &'static str) {
        self.ask(purpose, None, None);
    }

    /// Asks where to put `bytes`, writes them there and says so. A browser downloads them.
    pub fn save(&mut self, purpose: &'static str, name: &str, bytes: Vec<u8>) {
        self.ask(purpose, Some(name), Some(Contents::Bytes(bytes)));
    }

    /// Asks for a file, adds the solutions to whatever it holds, and says what came of it. The
    /// ending of `name` gives the format. A browser downloads a new file.
    pub fn export(&mut self, name: &str, pack: Pack, solutions: Solutions) {
        let contents = Contents::Solutions(Box::new(pack), solutions);
        self.ask("Export solutions", Some(name), Some(contents));
    }

    /// The files that were dropped on the window, once.
    pub fn take_batch(&mut self) -> Option<Batch> {
        let dropped = self
            .picked
            .extract_if(.., |(purpose, _)| *purpose == DROPPED);
        let files: Vec<_> = dropped.map(|(_, file)| file).collect();
        (!files.is_empty()).then(|| Batch::new(files))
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

    fn ask(&mut self, purpose: &'static str, name: Option<&str>, contents: Option<Contents>) {
        // A level's title may end up in the name, and must not become a path.
        let plain =
            |name: &str| name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let question = Question {
            purpose,
            save_as: name.map(plain),
            folder: self.folder.clone(),
            contents,
        };
        // A browser chooses for itself where downloads go, so several can wait for one frame.
        if crate::IS_WEB && question.contents.is_some() {
            return self.downloads.push(question);
        }
        if self.system_dialogs {
            platform::ask(&question, self.reply(purpose));
        } else {
            self.dialog = Some(FileDialog::new(&question));
        }
        self.question = Some(question);
    }

    pub(crate) fn reply(&self, purpose: &'static str) -> Reply {
        Reply {
            purpose,
            sender: self.channel.0.clone(),
            ctx: self.ctx.clone(),
        }
    }

    pub(crate) fn show(&mut self, toasts: &mut Toasts) {
        for question in std::mem::take(&mut self.downloads) {
            let name = Picked::Path(question.save_as.clone().unwrap_or_default().into());
            self.accept(question.purpose, name, Some(question), toasts);
        }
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
                Answer::Done(news) => toasts.add(news, theme::GOOD),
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
        if let (Picked::Path(path), Some(question)) = (&picked, question) {
            self.folder = path.parent().map(PathBuf::from);
            if let Some(contents) = question.contents {
                if let Err(why) = contents.deliver(path, toasts) {
                    toasts.add(why, theme::BAD);
                }
                return;
            }
        }
        self.picked.push((purpose, picked));
    }
}
