//! `chipwright play`, `edit` and `route`: the app, or what can stand in for it.

use std::{
    io::{IsTerminal, stdin, stdout},
    path::{Path, PathBuf},
};

use chipwright_level::{MouseTiming, Ruleset};
use chipwright_library::{SetFormat, full_name};
use clap::Args;

use super::verify::Verify;
use crate::{
    args::{Rules, SET_HELP, SOLUTIONS_HELP, level_index},
    downloaded,
    opened::Opened,
    output::{Answer, Done, Failure, are_messages_held, hold_messages, note},
    terminal,
};

const LESSONS: &str = "@lessons";

/// Where to begin.
#[derive(Args, Clone, Copy, Default)]
struct Begin {
    /// The level to open, by position in the set [default: where you left off]
    #[arg(long, short, value_name = "N")]
    level: Option<usize>,
    #[command(flatten)]
    rules: Rules,
}

/// Play in a window, or in the terminal
#[derive(Args, Default)]
#[command(after_help = "\
Examples:
  chipwright play                      # where you left off, or the first lesson
  chipwright play CCLP1.dat -r lynx --level 12
  chipwright play lessons2 --terminal  # in step mode, with no window

Where no window can open, it plays in the terminal. With no terminal either, it verifies the set.
Progress is kept in the platform's data folder, or in CHIPWRIGHT_HOME if that is set.")]
pub(crate) struct Play {
    #[arg(help = SET_HELP)]
    set: Option<PathBuf>,
    #[command(flatten)]
    begin: Begin,
    /// Play in the terminal even if a window could open
    #[arg(long)]
    pub(super) terminal: bool,
    /// For a desktop's launcher: show warnings and errors in the window
    #[arg(long, hide = true, conflicts_with = "terminal")]
    from_desktop: bool,
}

/// Open the level editor
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright edit           # a new set
  chipwright edit mine.dat  # that file, or a new set of that name
  chipwright edit mine.dat --level 3
  chipwright edit mine.zip  # likewise, for the Steam game")]
pub(crate) struct Edit {
    #[arg(help = SET_HELP)]
    set: Option<PathBuf>,
    /// The level to open, by position in the set
    #[arg(long, short, value_name = "N", requires = "set")]
    level: Option<usize>,
}

/// Open the route workbench
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright route mechanics --level 9 -r lynx
  chipwright route CCLP1.dat CCLP1-ms.tws --level 4")]
pub(crate) struct Route {
    #[arg(help = SET_HELP, default_value = LESSONS)]
    set: PathBuf,
    #[arg(help = SOLUTIONS_HELP)]
    solutions: Option<PathBuf>,
    #[command(flatten)]
    begin: Begin,
}

/// A set that has been read, and where to begin in it.
pub(crate) struct Session {
    pub(crate) opened: Opened,
    pub(crate) source: PathBuf,
    /// The level's index.
    pub(crate) level: Option<usize>,
    pub(crate) ruleset: Option<Ruleset>,
    pub(crate) mouse_timing: Option<MouseTiming>,
}

impl Session {
    fn open(set: &Path, solutions: Option<&PathBuf>, begin: Begin) -> Result<Self, Failure> {
        let opened = Opened::open(
            set,
            solutions.map(PathBuf::as_path),
            begin.level,
            begin.rules.ruleset,
        )?;
        level_index(&opened.pack, 1)?;
        let mut level = begin
            .level
            .map(|position| level_index(&opened.pack, position))
            .transpose()?;
        let mut ruleset = begin.rules.ruleset;
        if opened.named {
            let mut solved = opened.solutions.iter();
            let first = solved.next();
            ruleset = ruleset.or(first.map(|(_, replay)| replay.ruleset));
            level = level.or(first
                .map(|(index, _)| index)
                .filter(|&first| solved.all(|(index, _)| index == first)));
        }
        Ok(Self {
            opened,
            source: downloaded::find(set)?
                .map_or_else(|| full_name(set.into()), |kept| kept.source.into()),
            level,
            ruleset,
            mouse_timing: begin.rules.mouse_timing,
        })
    }
}

enum Screen {
    Player,
    /// With the file of a set that does not exist yet.
    Editor(#[cfg_attr(not(feature = "window"), expect(dead_code))] Option<PathBuf>),
    Workbench,
}

/// Runs the app until its window closes, or says why none can open.
#[cfg(feature = "window")]
fn window(screen: Screen, session: Option<&Session>) -> Result<(), String> {
    use chipwright_app::{Launch, Role};

    let mut launch = Launch::default();
    launch.warnings = crate::output::take_messages();
    launch.service = chipwright_app_core::community::Service::from_environment();
    launch.role = match screen {
        Screen::Player => Role::Play,
        Screen::Editor(new_set) => {
            launch.new_set = new_set;
            Role::Edit
        }
        Screen::Workbench => Role::Route,
    };
    if let Some(Session {
        opened,
        source,
        level,
        ruleset,
        mouse_timing,
    }) = session
    {
        launch.set = Some((opened.pack.clone(), source.clone()));
        launch.solutions = opened.named.then(|| opened.solutions.clone());
        (launch.level, launch.ruleset, launch.mouse_timing) = (*level, *ruleset, *mouse_timing);
    }
    chipwright_app::run(launch).map_err(|why| format!("no window can open: {why}"))
}

#[cfg(not(feature = "window"))]
fn window(_: Screen, _: Option<&Session>) -> Result<(), String> {
    Err("no window can open: this chipwright was built without the `window` feature".into())
}

impl Play {
    pub(crate) fn of(set: Option<PathBuf>) -> Self {
        Self {
            set,
            ..Self::default()
        }
    }

    pub(crate) fn run(self) -> Done {
        if self.from_desktop {
            hold_messages();
        }
        let Begin { level, rules } = self.begin;
        // With nothing asked for, play goes on in the set that was open last.
        let is_chosen = self.set.is_some()
            || level.is_some()
            || rules.ruleset.is_some()
            || rules.mouse_timing.is_some();
        let set = self.set.unwrap_or(LESSONS.into());
        let session = is_chosen
            .then(|| Session::open(&set, None, self.begin))
            .transpose();
        if are_messages_held() {
            // With no terminal, the window is the only place to say why a file did not open.
            let session = session.inspect_err(Failure::report).ok().flatten();
            window(Screen::Player, session.as_ref())?;
            return Ok(Answer::Yes);
        }
        let session = session?;
        let has_terminal = stdin().is_terminal()
            && stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if self.terminal {
            return if has_terminal {
                terminal::play(session, None)
            } else {
                Err("--terminal needs a terminal for both input and output".into())
            };
        }
        let Err(why) = window(Screen::Player, session.as_ref()) else {
            return Ok(Answer::Yes);
        };
        note("note", &why);
        if has_terminal {
            return terminal::play(session, Some(why));
        }
        note(
            "note",
            "there is no terminal to play in either, so here are the set's solutions, verified",
        );
        Verify::of(set).run()
    }
}

impl Edit {
    pub(crate) fn run(mut self) -> Done {
        let begin = Begin {
            level: self.level,
            ..Begin::default()
        };
        let is_new = |set: &mut PathBuf| {
            let folder = set.parent().filter(|folder| *folder != Path::new(""));
            self.level.is_none()
                && !set.exists()
                && SetFormat::of(set).is_ok()
                && folder.is_none_or(Path::is_dir)
        };
        let new_set = self.set.take_if(is_new);
        let session = self
            .set
            .map(|set| Session::open(&set, None, begin))
            .transpose()?;
        window(Screen::Editor(new_set), session.as_ref())?;
        Ok(Answer::Yes)
    }
}

impl Route {
    pub(crate) fn run(self) -> Done {
        window(
            Screen::Workbench,
            Some(&Session::open(
                &self.set,
                self.solutions.as_ref(),
                self.begin,
            )?),
        )?;
        Ok(Answer::Yes)
    }
}
