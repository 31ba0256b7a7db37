//! `chipwright diff`.

mod sets;
mod solutions;

use std::path::PathBuf;

use chipwright_library::{Picked, Purpose};
use clap::Args;

use crate::{
    args::{Aim, Levels, Rules},
    jobs::Jobs,
    output::Done,
};

/// Compare two editions of a set cell by cell, or two solution files level by level
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright diff CCLP2.dat CCLXP2.dat
  chipwright diff CCLP2.dat CCLXP2.dat --level 14 --output 14.png
  chipwright diff mine.tws public.tws --set CCLP1.dat
  chipwright diff mine.tws public.tws --set CCLP1.dat --level 12  # with splits

For sets, --level goes by the positions in A, and the exit status is 1 if they differ.")]
pub(crate) struct Diff {
    /// A set, or with --set a solution file
    a: PathBuf,
    /// The one to compare it with
    b: PathBuf,
    /// The set that A and B hold solutions for
    #[arg(long)]
    set: Option<PathBuf>,
    /// Draw one pair of levels side by side as a PNG, with the changed cells marked
    #[arg(long, short, value_name = "FILE", conflicts_with = "set")]
    output: Option<PathBuf>,
    /// List every changed cell, however many there are
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Diff {
    pub(crate) fn run(self) -> Done {
        self.jobs.start();
        let holds_solutions =
            |path: &PathBuf| Picked::Path(path.clone()).purpose() == Purpose::Solutions;
        match &self.set {
            Some(set) => solutions::run(&self, set),
            None if holds_solutions(&self.a) || holds_solutions(&self.b) => {
                Err("solutions are compared by replaying them; name their set with --set".into())
            }
            None => sets::run(&self),
        }
    }
}
