//! The `chipwright` command.

mod args;
mod commands;
mod downloaded;
mod jobs;
mod opened;
mod output;
mod table;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::output::{Answer, Failure};

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(Answer::Yes) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(failure) => {
            failure.report();
            ExitCode::from(2)
        }
    }
}
