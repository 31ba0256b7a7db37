//! `chipwright convert`.

mod inputs;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use chipwright_formats::{FileKind, decode_text, text::comments};
use chipwright_level::{Pack, Replay, Ruleset};
use chipwright_library::{
    Destination, Encoded, Error, Picked, Purpose, Saved, SetFormat, SolutionFormat, Solutions,
    convert_alone, encode_set, encode_solutions, is_same_file, printable, read_file, read_set,
    read_solutions, renew_passwords,
};
use clap::Args;
use serde_json::json;

use self::inputs::Joined;
use crate::{
    args::{Aim, Levels, Rules, level_index, rules_parser},
    jobs::{Jobs, map_costliest_first},
    output::{self, Answer, Done, Failure, accept_losses, counted, warn, warned},
};

/// Write sets or solutions in another format, or merge several into one
#[derive(Args)]
#[command(after_help = "\
The output's extension picks the format:
  sets       .dat .ccl .c2m .zip .cwpack
  solutions  .tws .cwroute, and for one route .json (SuperCC) .route (ExaCC) .txt (guide)

Sets are joined in the order given, and SET#LIST picks levels in the order listed.
Of several solutions to a level, the best that wins is kept.
If the output is one of the inputs, the other inputs' solutions are added to it. Otherwise it is replaced,
and if it held anything that the new file lacks, it is first copied to a backup.

Examples:
  chipwright convert CCLP1.dat CCLP1-ms.tws -o CCLP1.cwpack
  chipwright convert one.dat two.dat -o both.dat
  chipwright convert 'a.dat#9,3' a.tws 'b.dat#2' --name Castles --new-passwords -o new.cwpack
  chipwright convert mine.tws theirs.tws --set CCLP1.dat -o best.tws
  chipwright convert CCLP1-ms.tws --set CCLP1.dat --level 12 -o 12.json
  chipwright convert CCLP1.dat --lossy -o CCLP1-steam.zip")]
pub(crate) struct Convert {
    /// Level sets, solution files or both. SET#LIST, such as a.dat#9,3-5, is those levels in that order
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The set that the solutions are for. Every INPUT then gives only its solutions
    #[arg(long)]
    set: Option<PathBuf>,
    /// The name of the new set
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Give every level a password that no other has
    #[arg(long)]
    new_passwords: bool,
    /// Write the file even if it cannot hold everything
    #[arg(long)]
    lossy: bool,
    /// The ruleset that a set asks for, or whose solutions go into a solution file
    #[arg(long, short, value_name = "R", value_parser = rules_parser(), ignore_case = true)]
    ruleset: Option<Rules>,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What went into the file. The counts are not known without a set.
struct Summary {
    words: String,
    levels: Option<usize>,
    solutions: Option<usize>,
}

impl Summary {
    fn new(words: String, pack: &Pack, solutions: usize) -> Self {
        Self {
            words,
            levels: Some(pack.levels.len()),
            solutions: Some(solutions),
        }
    }
}

const NO_SOLUTION: &str = "there is no solution to write for the chosen levels and ruleset; `adapt` carries routes from one ruleset to another";

fn has_comments(path: &Path) -> bool {
    let is_annotated = |bytes: Vec<u8>| {
        FileKind::of(&bytes) == Ok(FileKind::TextRoute)
            && comments(&decode_text(&bytes)).next().is_some()
    };
    path.is_file() && read_file(path).is_ok_and(is_annotated)
}

/// Warns of each solution that does not win, and says how many do.
fn replay_all(pack: &Pack, solutions: &Solutions) -> String {
    let all: Vec<_> = solutions.iter().collect();
    let outcome = |&(index, replay): &(usize, &Replay)| {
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
    fn ruleset(&self) -> Option<Ruleset> {
        self.ruleset?.ruleset
    }

    fn is_wanted(&self, replay: &Replay) -> bool {
        let timing = self.ruleset.and_then(|rules| rules.mouse_timing);
        self.ruleset().is_none_or(|wanted| {
            wanted == replay.ruleset || (wanted.is_lynx() && replay.ruleset.is_lynx())
        }) && timing.is_none_or(|timing| timing == replay.start.mouse_timing)
    }

    fn destination(&self) -> Destination {
        let mut destination = Destination::new(&self.output);
        destination.objective = self.aim.objective;
        destination
    }

    pub(crate) fn run(self) -> Done {
        self.jobs.start();
        let format = SolutionFormat::of(&self.output)?;
        // Each solution file comes with the number of sets before it.
        let (mut sets, mut files) = (Vec::from_iter(&self.set), Vec::new());
        for path in &self.inputs {
            if self.set.is_some() || Picked::Path(path.clone()).purpose() == Purpose::Solutions {
                files.push((path, sets.len()));
            } else {
                sets.push(path);
            }
        }
        let with_routes = match format {
            SolutionFormat::Set(format) => format == SetFormat::Text,
            _ => files.is_empty(),
        };
        let is_output = |path: &PathBuf| is_same_file(path, &self.output);
        let is_edited = self.name.is_some() || self.new_passwords;
        let adds_to_an_input = sets.len() == 1
            && !is_edited
            && format != SolutionFormat::Set(SetFormat::Dat)
            && (is_output(sets[0]) || files.iter().any(|file| is_output(file.0)))
            && files.iter().any(|file| !is_output(file.0));
        let (saved, summary) =
            match (Joined::open(&sets, with_routes)?, &files[..]) {
                (Some(joined), _) if adds_to_an_input => {
                    files.retain(|file| !is_output(file.0));
                    self.add(joined, &files)?
                }
                (Some(joined), _) => {
                    let (encoded, summary) = self.encode(joined, &files, format)?;
                    (self.replace(&encoded)?, summary)
                }
                (None, [(only, _)])
                    if !self.levels.is_given() && self.ruleset.is_none() && !is_edited =>
                {
                    let encoded = warned(convert_alone(
                        &only.to_string_lossy(),
                        &read_file(only)?,
                        format,
                    )?);
                    (
                        self.replace(&encoded)?,
                        Summary {
                            words: "not replayed, since no --set was given".into(),
                            levels: None,
                            solutions: None,
                        },
                    )
                }
                (None, _) => return Err(
                    "solutions are merged and chosen by replaying them; name their set with --set"
                        .into(),
                ),
            };
        saved
            .passed_over
            .iter()
            .chain(&saved.notes)
            .for_each(|note| output::note("note", note));
        if self.json {
            let losses = saved.losses.iter().map(|loss| {
                json!({ "level": loss.level, "x": loss.at.map(|at| at.x), "y": loss.at.map(|at| at.y), "message": loss.what })
            });
            return Answer::Yes.after(output::print_json(&json!({
                "levels": summary.levels,
                "solutions": summary.solutions,
                "losses": Vec::from_iter(losses),
                "written": Vec::from_iter(saved.written.iter().map(|path| path.to_string_lossy())),
                "backups": Vec::from_iter(saved.backups.iter().map(|(_, copy)| copy.to_string_lossy())),
            })));
        }
        let summary = summary.words;
        let beside = if saved.written.len() > 1 {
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
        for (file, copy) in &saved.backups {
            let line = format!(
                "Kept the old {} as {}, since not all of it is in the new files",
                file.display(),
                copy.display()
            );
            writeln!(out, "{}", printable(&line))?;
        }
        let may_drop_comments =
            format == SolutionFormat::Route && !adds_to_an_input && !sets.is_empty();
        for (path, _) in files
            .iter()
            .filter(|(path, _)| may_drop_comments && has_comments(path))
        {
            let line = format!(
                "The comments in {} are left out; to keep them, make it the output too",
                path.display()
            );
            writeln!(out, "{}", printable(&line))?;
        }
        out.flush()?;
        Ok(Answer::Yes)
    }

    fn replace(&self, encoded: &Encoded) -> Result<Saved, Error> {
        accept_losses(&self.output, &encoded.losses, self.lossy)?;
        self.destination().replace(encoded)
    }

    /// Adds the files' solutions for the chosen levels to `solutions`, and says of each level whether it is chosen.
    fn gather(
        &self,
        joined: &Joined,
        files: &[(&PathBuf, usize)],
        solutions: &mut Solutions,
    ) -> Result<Vec<bool>, Failure> {
        let pack = &joined.pack;
        let only = self
            .levels
            .only()
            .map(|position| level_index(pack, position))
            .transpose()?;
        let mut chosen = vec![false; pack.levels.len()];
        self.levels
            .choose(pack)?
            .into_iter()
            .for_each(|index| chosen[index] = true);
        for &(path, sets_before) in files {
            let mut more = joined.solutions(path, sets_before, only)?;
            more.retain(|index, _| chosen[index]);
            if let Some(timing) = self.ruleset.and_then(|rules| rules.mouse_timing) {
                for index in 0..chosen.len() {
                    let under_ms = more
                        .for_level_mut(index)
                        .iter_mut()
                        .filter(|replay| replay.ruleset == Ruleset::Ms);
                    under_ms.for_each(|replay| replay.start.mouse_timing = timing);
                }
            }
            solutions.merge_for(pack, more, self.aim.objective);
        }
        Ok(chosen)
    }

    fn add(
        &self,
        mut joined: Joined,
        files: &[(&PathBuf, usize)],
    ) -> Result<(Saved, Summary), Failure> {
        joined.pack.ruleset = self.ruleset().unwrap_or(joined.pack.ruleset);
        let (mut solutions, destination) = (Solutions::new(), self.destination());
        self.gather(&joined, files, &mut solutions)?;
        solutions.retain(|_, replay| self.is_wanted(replay));
        if solutions.iter().next().is_none() {
            return Err(NO_SOLUTION.into());
        }
        accept_losses(
            &self.output,
            &destination.try_adding(&joined.pack, &solutions)?.losses,
            self.lossy,
        )?;
        let offered = replay_all(&joined.pack, &solutions);
        let saved = destination.add(&joined.pack, &solutions)?;
        let summary = format!("{} added, of {offered}", saved.added);
        let summary = Summary::new(summary, &joined.pack, saved.added);
        Ok((saved, summary))
    }

    /// The file, and what it holds as it reads back.
    fn encode(
        &self,
        mut joined: Joined,
        files: &[(&PathBuf, usize)],
        format: SolutionFormat,
    ) -> Result<(Encoded, Summary), Failure> {
        let (name, failed) = (self.output.to_string_lossy(), |fault| {
            Error::at(self.output.display(), fault)
        });
        joined.pack.ruleset = self.ruleset().unwrap_or(joined.pack.ruleset);
        let mut solutions = if matches!(format, SolutionFormat::Set(_)) || self.set.is_none() {
            Solutions::take_from(&mut joined.pack)
        } else {
            Solutions::new()
        };
        let chosen = self.gather(&joined, files, &mut solutions)?;
        let Joined {
            mut pack, notes, ..
        } = joined;
        if let Some(name) = &self.name {
            pack.name.clone_from(name);
        }
        if self.new_passwords {
            renew_passwords(&mut pack);
            solutions = solutions.moved((0..chosen.len()).zip(0..));
        }
        if !matches!(
            format,
            SolutionFormat::Route | SolutionFormat::Set(SetFormat::Text | SetFormat::Dat)
        ) {
            solutions.put_records_first(&pack, self.aim.objective);
        }
        let SolutionFormat::Set(format) = format else {
            solutions.retain(|index, replay| chosen[index] && self.is_wanted(replay));
            let first = solutions.iter().next();
            if first.is_none()
                && (files.is_empty() || self.levels.is_given() || self.ruleset.is_some())
            {
                return Err(NO_SOLUTION.into());
            }
            let encoded = encode_solutions(&pack, &solutions, format).map_err(failed)?;
            // With no loss, each has been seen to end as it did.
            if let Some((index, replay)) = first.filter(|_| !encoded.losses.is_empty()) {
                pack.ruleset = replay.ruleset;
                solutions = read_solutions(&name, &encoded.bytes, &pack, Some(index))?.value;
            }
            let summary = Summary::new(
                replay_all(&pack, &solutions),
                &pack,
                solutions.iter().count(),
            );
            return Ok((encoded, summary));
        };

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
        for loss in encoded
            .losses
            .iter_mut()
            .chain(&mut encoded.notes)
            .filter(|_| is_part)
        {
            loss.level = loss.level.map(|position| positions[position - 1]);
        }
        encoded.notes.extend(notes);
        let mut summary = counted(pack.levels.len(), "level");
        let mut held = Solutions::new();
        if !files.is_empty() || self.json {
            let written = read_set(&name, &encoded.bytes)?.value;
            held = Solutions::of_pack(&written);
            summary += &format!(" and {}", replay_all(&written, &held));
        }
        Ok((encoded, Summary::new(summary, &pack, held.iter().count())))
    }
}
