//! The `chipwright` command.

mod args;
mod commands;
mod downloaded;
mod jobs;
mod opened;
mod output;
mod table;
mod terminal;
#[cfg(windows)]
mod windows;

use std::process::ExitCode;

use clap::Parser;

use crate::{
    commands::Cli,
    output::{Answer, Failure},
};

fn main() -> ExitCode {
    match start().run() {
        Ok(Answer::Yes) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(failure) => {
            failure.report();
            #[cfg(windows)]
            if output::are_messages_held() {
                windows::alert(&output::take_messages().join("\n\n"));
            }
            ExitCode::from(2)
        }
    }
}

#[cfg(not(windows))]
fn start() -> Cli {
    Cli::parse()
}

#[cfg(windows)]
fn start() -> Cli {
    windows::join_console();
    let arguments = windows::arguments(&<Cli as clap::CommandFactory>::command());
    let cli = Cli::try_parse_from(arguments).unwrap_or_else(|error| {
        // As when several files are dropped on the program.
        if windows::is_unheard() {
            windows::alert(&error.to_string());
        }
        error.exit()
    });
    if cli.opens_window() {
        windows::close_own_console();
    }
    if windows::is_unheard() && cli.opens_window() {
        output::hold_messages();
    }
    cli
}
