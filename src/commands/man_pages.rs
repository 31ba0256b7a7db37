//! `chipwright man-pages`, which is for packagers.

use std::path::PathBuf;

use clap::{Args, CommandFactory};

use super::Cli;
use crate::output::{Answer, Done};

/// Write a man page for the program and one for each command
#[derive(Args)]
#[command(hide = true)]
pub(crate) struct ManPages {
    /// The folder to write them in
    folder: PathBuf,
}

impl ManPages {
    pub(crate) fn run(self) -> Done {
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &self.folder))
            .map_err(|error| format!("{}: cannot write there: {error}", self.folder.display()))?;
        Ok(Answer::Yes)
    }
}
