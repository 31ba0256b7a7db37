//! `chipwright convert`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use chipwright_formats::FileKind;
use chipwright_level::{Pack, Ruleset};
use chipwright_library::{
    Encoded, Error, SetFormat, SolutionFormat, Solutions, convert_alone, encode_set,
    encode_solutions, open_set, open_solutions, printable, read_file,
};
use clap::Args;

use crate::{
    args::{Levels, level_index, ruleset_parser},
    jobs::{Jobs, map_costliest_first},
    output::{self, Answer, Done, Failure, counted, warn, warned},
};

/// Write sets or solutions in another format, or merge several into one
#[derive(Args)]
#[command(after_help = "\
The output's extension picks the format:
  sets       .dat .ccl .c2m .zip .cwpack
  solutions  .tws .cwroute, and for one route .json (SuperCC) .route (ExaCC) .txt (guide)

Sets are joined in the order given. Of several solutions to a level, the fastest that wins is kept.

Examples:
  chipwright convert CCLP1.dat CCLP1-ms.tws -o CCLP1.cwpack
  chipwright convert one.dat two.dat -o both.dat
  chipwright convert mine.tws theirs.tws --set CCLP1.dat -o best.tws
  chipwright convert CCLP1-ms.tws --set CCLP1.dat --level 12 -o 12.json
  chipwright convert CCLP1.dat --lossy -o CCLP1-steam.zip")]
pub(crate) struct Convert {
    /// Level sets, solution files or both
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The set that the solutions are for. Every INPUT then gives only its solutions
    #[arg(long)]
    set: Option<PathBuf>,
    /// Write the file even if it cannot hold everything
    #[arg(long)]
    lossy: bool,
    /// The ruleset that a set asks for, or whose solutions go into a solution file
    #[arg(long, short, value_name = "R", value_parser = ruleset_parser(), ignore_case = true)]
    ruleset: Option<Ruleset>,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    jobs: Jobs,
}

/// Whether a file holds solutions and no levels. One that is unreadable is left to say so when opened.
fn holds_only_solutions(path: &Path) -> bool {
    let is_named = |extensions: &[&str]| {
        path.extension().is_some_and(|found| {
            extensions
                .iter()
                .any(|known| found.eq_ignore_ascii_case(known))
        })
    };
    let kind = path
        .is_file()
        .then(|| read_file(path).ok())
        .flatten()
        .and_then(|bytes| FileKind::of(&bytes).ok());
    match kind {
        Some(FileKind::Tws | FileKind::JsonRoute | FileKind::TextRoute) => true,
        Some(FileKind::OtherText) => is_named(&["txt", "guide", "cwroute"]),
        _ => false,
    }
}

fn join(paths: &[&PathBuf]) -> Result<Option<Pack>, Failure> {
    let mut packs = paths.iter().map(|path| open_set(path).map(warned));
    let Some(mut joined) = packs.next().transpose()? else {
        return Ok(None);
    };
    for pack in packs {
        let pack = pack?;
        joined.ice_blocks |= pack.ice_blocks;
        joined.levels.extend(pack.levels);
        joined.last_level = None;
        joined.renumber();
    }
    Ok(Some(joined))
}

/// Warns of each solution that does not win, and says how many do.
fn replay_all(pack: &Pack, solutions: &Solutions) -> String {
    let all: Vec<_> = solutions.iter().collect();
    let outcome = |&(index, replay): &(usize, &chipwright_level::Replay)| {
        chipwright_rules::play(&pack.levels[index], replay.ruleset, replay)
            .map_or("unplayable", |report| report.outcome_name())
    };
    let outcomes = map_costliest_first(&all, |(_, replay)| replay.ticks.into(), outcome);
    let failures: Vec<_> = all
        .iter()
        .zip(outcomes)
        .filter(|&(_, outcome)| outcome != "won")
        .collect();
    for ((index, replay), outcome) in failures.iter().take(10) {
        warn(format!(
            "level {}: the {} route does not win: it is {outcome}",
            index + 1,
            replay.ruleset.title()
        ));
    }
    match failures.len() {
        0 => counted(all.len(), "winning solution"),
        failed => format!(
            "{}, of which {failed} not winning",
            counted(all.len(), "solution")
        ),
    }
}

impl Convert {
    pub(crate) fn run(self) -> Done {
        self.jobs.start();
        let format = SolutionFormat::of(&self.output)?;
        let (solution_files, sets): (Vec<_>, Vec<_>) = self
            .inputs
            .iter()
            .partition(|path| self.set.is_some() || holds_only_solutions(path));
        let (encoded, summary) =
            match (
                join(&self.set.iter().chain(sets).collect::<Vec<_>>())?,
                &solution_files[..],
            ) {
                (Some(pack), _) => self.encode(pack, &solution_files, format)?,
                (None, [only]) if !self.levels.is_given() && self.ruleset.is_none() => {
                    let encoded = warned(convert_alone(
                        &only.to_string_lossy(),
                        &read_file(only)?,
                        format,
                    )?);
                    (encoded, "not replayed, since no --set was given".into())
                }
                (None, _) => return Err(
                    "solutions are merged and chosen by replaying them; name their set with --set"
                        .into(),
                ),
            };
        encoded
            .losses
            .iter()
            .for_each(|loss| output::note("loss", loss));
        if !encoded.losses.is_empty() && !self.lossy {
            let things = counted(encoded.losses.len(), "thing");
            let cause = format!(
                "not written, since {things} would be lost; add --lossy to write it anyway"
            );
            return Err(Error::new(self.output.display(), cause).into());
        }
        encoded.write(&self.output)?;
        let beside = if encoded.ccx.is_some() {
            ", with the story and authors in a CCX file beside it"
        } else {
            ""
        };
        let mut out = output::stdout();
        writeln!(
            out,
            "Wrote {}: {summary}{beside}",
            printable(&self.output.to_string_lossy())
        )?;
        out.flush()?;
        Ok(Answer::Yes)
    }

    fn encode(
        &self,
        mut pack: Pack,
        files: &[&PathBuf],
        format: SolutionFormat,
    ) -> Result<(Encoded, String), Failure> {
        let failed = |fault| Error::at(self.output.display(), fault);
        let is_set = matches!(format, SolutionFormat::Set(_));
        pack.ruleset = self.ruleset.unwrap_or(pack.ruleset);
        let only = self
            .levels
            .only()
            .map(|position| level_index(&pack, position))
            .transpose()?;
        let mut chosen = vec![false; pack.levels.len()];
        self.levels
            .choose(&pack)?
            .into_iter()
            .for_each(|index| chosen[index] = true);

        let mut solutions = if is_set || self.set.is_none() {
            Solutions::take_from(&mut pack)
        } else {
            Solutions::new()
        };
        for path in files {
            let mut more = warned(open_solutions(path, &pack, only)?);
            more.retain(|index, _| chosen[index]);
            solutions.merge(&pack, more);
        }
        let SolutionFormat::Set(format) = format else {
            let is_wanted = |ruleset: Ruleset| {
                self.ruleset.is_none_or(|wanted| {
                    wanted == ruleset || (wanted.is_lynx() && ruleset.is_lynx())
                })
            };
            solutions.retain(|index, replay| chosen[index] && is_wanted(replay.ruleset));
            if solutions.iter().next().is_none()
                && (files.is_empty() || self.levels.is_given() || self.ruleset.is_some())
            {
                return Err(
                    "there is no solution to write for the chosen levels and ruleset".into(),
                );
            }
            let encoded = encode_solutions(&pack, &solutions, format).map_err(failed)?;
            return Ok((encoded, replay_all(&pack, &solutions)));
        };

        let replayed =
            (!files.is_empty()).then(|| format!(" and {}", replay_all(&pack, &solutions)));
        solutions.put_into(&mut pack);
        // With --set the output is a copy of the whole set, unless it can hold only one level.
        let positions: Vec<usize> = (1..=chosen.len())
            .filter(|position| chosen[position - 1])
            .collect();
        let is_part =
            positions.len() < chosen.len() && (self.set.is_none() || format == SetFormat::C2m);
        if is_part {
            let mut keep = chosen.iter();
            pack.levels.retain(|_| keep.next() == Some(&true));
            pack.last_level = None;
            pack.renumber();
        }
        let mut encoded = encode_set(&pack, format).map_err(failed)?;
        for loss in encoded.losses.iter_mut().filter(|_| is_part) {
            loss.level = loss.level.map(|position| positions[position - 1]);
        }
        Ok((
            encoded,
            counted(pack.levels.len(), "level") + &replayed.unwrap_or_default(),
        ))
    }
}
