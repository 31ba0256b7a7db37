//! `chipwright completions`.

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::output::{Answer, Done};

/// Print a script that completes commands and options in your shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright completions powershell | Out-String | Invoke-Expression
  mkdir -p ~/.local/share/bash-completion/completions
  chipwright completions bash > ~/.local/share/bash-completion/completions/chipwright
  chipwright completions fish > ~/.config/fish/completions/chipwright.fish")]
pub(crate) struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Done {
        // The generator panics if its writer fails, as a closed pipe would.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "chipwright", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Answer::Yes)
    }
}
