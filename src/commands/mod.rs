//! The commands, a file to each. To add one, give it a module, a variant and an arm below.

mod backup;
mod check;
mod compare;
mod completions;
mod convert;
mod diff;
mod explain;
mod info;
mod man_pages;
mod packs;
mod play;
mod release;
mod render;
mod search;
mod trace;
mod verify;

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
pub(crate) use play::Session;

use crate::{
    args::SET_HELP,
    output::{Done, count_repeated_warnings},
};

/// Play, verify, check, edit, route and solve Chip's Challenge levels under the MS, Lynx and Steam rules
#[derive(Parser)]
#[command(
    version,
    bin_name = "chipwright",
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  chipwright                                # where you left off, or the first lesson
  chipwright verify CCLP1.dat CCLP1-ms.tws  # replay every solution
  chipwright help verify                    # more about one command"
)]
pub(crate) struct Cli {
    #[arg(help = SET_HELP)]
    set: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Edit(play::Edit),
    Route(play::Route),
    Packs(packs::Packs),
    Info(info::Info),
    Verify(verify::Verify),
    Trace(trace::Trace),
    Explain(explain::Explain),
    Compare(compare::Compare),
    Check(check::Check),
    Convert(convert::Convert),
    Diff(diff::Diff),
    Release(release::Release),
    Render(render::Render),
    Solve(search::Solve),
    Optimize(search::Optimize),
    Adapt(search::Adapt),
    Backup(backup::Backup),
    Completions(completions::Completions),
    ManPages(man_pages::ManPages),
}

impl Cli {
    pub(crate) fn run(self) -> Done {
        let done = self.dispatch();
        count_repeated_warnings();
        done
    }

    #[cfg(windows)]
    pub(crate) fn opens_window(&self) -> bool {
        cfg!(feature = "window")
            && match &self.command {
                Some(Command::Play(play)) => !play.terminal,
                None | Some(Command::Edit(_) | Command::Route(_)) => true,
                Some(_) => false,
            }
    }

    fn dispatch(self) -> Done {
        match self.command {
            None => {
                self.set.iter().for_each(|set| refuse_unknown_command(set));
                play::Play::of(self.set).run()
            }
            Some(Command::Play(command)) => command.run(),
            Some(Command::Edit(command)) => command.run(),
            Some(Command::Route(command)) => command.run(),
            Some(Command::Info(command)) => command.run(),
            Some(Command::Verify(command)) => command.run(),
            Some(Command::Trace(command)) => command.run(),
            Some(Command::Explain(command)) => command.run(),
            Some(Command::Compare(command)) => command.run(),
            Some(Command::Check(command)) => command.run(),
            Some(Command::Convert(command)) => command.run(),
            Some(Command::Diff(command)) => command.run(),
            Some(Command::Release(command)) => command.run(),
            Some(Command::Adapt(command)) => command.run(),
            Some(Command::Render(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Optimize(command)) => command.run(),
            Some(Command::Packs(command)) => command.run(),
            Some(Command::Backup(command)) => command.run(),
            Some(Command::Completions(command)) => command.run(),
            Some(Command::ManPages(command)) => command.run(),
        }
    }
}

/// A bare word that names no file was meant as a command, and clap can guess which.
fn refuse_unknown_command(set: &Path) {
    let word = set
        .to_str()
        .filter(|word| word.chars().all(|c| c.is_ascii_alphabetic()));
    let is_set = || {
        set.exists()
            || chipwright_library::names_built_in(set)
            || crate::downloaded::find(set) != Ok(None)
    };
    if let Some(word) = word.filter(|_| !is_set()) {
        Command::augment_subcommands(clap::Command::new("chipwright"))
            .get_matches_from(["chipwright", word]);
    }
}
