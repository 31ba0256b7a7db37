//! How a person can help `solve`: the first moves, waypoints, and a file of its best attempts to go on from.

use std::path::{Path, PathBuf};

use chipwright_level::{Pack, Pos, Replay};
use chipwright_library::{Destination, SolutionFormat, Solutions, encode_solutions};
use clap::Args;

use crate::{
    opened::Opened,
    output::{Failure, note, warn},
};

#[derive(Args)]
pub(super) struct Help {
    /// Begin after the moves that this route file has for the level
    #[arg(long, value_name = "ROUTE")]
    pub(super) from: Option<PathBuf>,
    /// Pass this cell on the way. Repeat it for more, in order
    #[arg(long, value_name = "X,Y", value_parser = parse_cell)]
    pub(super) via: Vec<Pos>,
    /// Write the best attempt at each unsolved level to this route file
    #[arg(long, value_name = "FILE")]
    attempts: Option<PathBuf>,
}

fn parse_cell(text: &str) -> Result<Pos, &'static str> {
    let number = |word: &str| word.trim().parse().ok();
    let parts = text.trim().trim_matches(['(', ')']).split_once(',');
    parts
        .and_then(|(x, y)| Some(Pos::new(number(x)?, number(y)?)))
        .ok_or("a cell is X,Y, counted from 0 at the top left, such as 12,7")
}

impl Help {
    /// Refuses what would only go wrong after the search.
    pub(super) fn check(
        &self,
        pack: &Pack,
        chosen: &[usize],
        output: &Path,
    ) -> Result<(), Failure> {
        if let Some(path) = &self.attempts {
            if SolutionFormat::of(path)? != SolutionFormat::Route {
                return Err(format!(
                    "{}: attempts do not win, so they need a .cwroute file",
                    path.display()
                )
                .into());
            } else if std::path::absolute(path).ok() == std::path::absolute(output).ok() {
                return Err(
                    format!("{}: attempts need a file of their own", path.display()).into(),
                );
            }
        }
        for &index in chosen {
            let size = pack.levels[index].size();
            if let Some(cell) = self.via.iter().find(|&&cell| !size.contains(cell)) {
                let (level, width, height) = (index + 1, size.width, size.height);
                return Err(format!(
                    "--via {cell} is outside level {level}, which is {width} by {height} cells"
                )
                .into());
            }
        }
        Ok(())
    }

    /// The moves that a level's search begins with. Their `ticks` is the first that the search may use.
    pub(super) fn first_moves(
        &self,
        opened: &Opened,
        index: usize,
        rules: crate::args::Rules,
    ) -> Option<Replay> {
        let path = self.from.as_ref()?;
        let run = opened.run(index, rules);
        let Some(route) = run.replay else {
            warn(format_args!(
                "{}: there is no route for level {}, so it is searched from the start",
                path.display(),
                index + 1
            ));
            return None;
        };
        let mut route = route.into_owned();
        route.ruleset = run.ruleset;
        route.ticks = route
            .ticks
            .max(route.moves.last().map_or(0, |last| last.tick + 1));
        Some(route)
    }

    pub(super) fn save_attempts(&self, pack: &Pack, attempts: &Solutions) -> Result<(), Failure> {
        let Some(path) = self
            .attempts
            .as_ref()
            .filter(|_| attempts.iter().next().is_some())
        else {
            return Ok(());
        };
        let encoded = encode_solutions(pack, attempts, SolutionFormat::Route)
            .map_err(|fault| format!("{}: {fault}", path.display()))?;
        let saved = Destination::new(path).replace(&encoded)?;
        saved.losses.iter().for_each(warn);
        saved.remarks().for_each(|remark| note("note", remark));
        Ok(())
    }
}
