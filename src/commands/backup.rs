//! `chipwright backup`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use chipwright_app_core::{Profile, Store, backup};
use chipwright_library::{Error, printable, read_file, write_atomically};
use clap::Args;
use serde_json::json;

use crate::{
    downloaded::with_store,
    output::{self, Answer, Done, Failure, warn, warned},
};

/// Write all your wins, branches, packs and settings to one file, or merge such a file
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright backup --output backup.zip
  chipwright backup --merge backup.zip  # from any desktop or browser; nothing here is lost")]
pub(crate) struct Backup {
    /// The file to write, which must be new
    #[arg(long, short, value_name = "FILE", required_unless_present = "merge")]
    output: Option<PathBuf>,
    /// A backup to add to what is here
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    merge: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What was done, as JSON and in words.
type Account = (serde_json::Value, String);

impl Backup {
    pub(crate) fn run(self) -> Done {
        let (fields, words) = match (self.merge, self.output) {
            (Some(file), _) => merge(&file)?,
            (None, file) => write(&file.unwrap_or_default())?,
        };
        if self.json {
            return Answer::Yes.after(output::print_json(&fields));
        }
        let mut out = output::stdout();
        writeln!(out, "{}", printable(&words))?;
        Answer::Yes.after(out.flush())
    }
}

fn write(file: &Path) -> Result<Account, Failure> {
    let name = file.display().to_string();
    if file.exists() {
        return Err(Error::new(
            name,
            "it exists already, and a backup replaces nothing; choose another name",
        )
        .into());
    }
    write_atomically(file, &warned(with_store(backup::write)?))?;
    Ok((json!({ "written": [name] }), format!("Wrote {name}")))
}

fn merge(file: &Path) -> Result<Account, Failure> {
    let mut profile = Profile::new(Store::home());
    let merged = backup::restore(&mut profile, &file.to_string_lossy(), &read_file(file)?);
    profile.store().take_reports().iter().for_each(warn);
    let added = warned(merged?);
    let fields = json!({ "wins": added.wins, "branches": added.branches, "packs": added.packs, "others": added.others });
    Ok((fields, added.to_string()))
}
