//! `chipwright release`.

use std::{io::Write, path::PathBuf};

use chipwright_check::Severity;
use chipwright_level::{Board, Ruleset};
use chipwright_library::{Error, Release as Files, Solutions, printable};
use clap::Args;
use serde_json::json;

use super::check::{Checker, Detail, count, page, print_problems, weigh};
use crate::{
    args::{Rules, SET_HELP, rules_parser},
    jobs::Jobs,
    opened::Opened,
    output::{self, Answer, Done, accept_losses, counted, note, warn},
};

/// Check a set, and write a folder that Tile World or the Steam game can use as it is
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright release mine.cwpack --output Castles
  chipwright release mine.dat ms.tws lynx.tws --ruleset ms,lynx --output Castles

The files are named after the folder. The exit status is 1, and nothing is written, if `check` finds an error.")]
pub(crate) struct Release {
    #[arg(help = SET_HELP)]
    set: PathBuf,
    /// TWS or route files, besides the replays that SET holds
    solutions: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    /// The rules to check and publish for, such as ms,lynx [default: checked as by `check`; published for MS and Lynx, or for Steam]
    #[arg(long, short, value_name = "R", value_parser = rules_parser(), ignore_case = true, value_delimiter = ',')]
    ruleset: Vec<Rules>,
    /// Write the files even if they cannot hold everything
    #[arg(long)]
    lossy: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Release {
    pub(crate) fn run(self) -> Done {
        self.jobs.start();
        let folder = std::path::absolute(&self.output).unwrap_or_default();
        let name = folder.file_name().and_then(|name| name.to_str());
        let name = name
            .filter(|name| {
                name.trim() == *name
                    && !name.contains(|c: char| c.is_control() || ":\\".contains(c))
            })
            .ok_or("the files are named after the folder, so it needs a plain name")?;
        let mut rulesets: Vec<_> = self
            .ruleset
            .iter()
            .filter_map(|rules| rules.ruleset)
            .collect();
        let mut opened =
            Opened::with_all(&self.set, &self.solutions, None, rulesets.first().copied())?;
        if opened.named {
            opened
                .solutions
                .merge(&opened.pack, Solutions::of_pack(&opened.pack));
        }
        let pack = &opened.pack;
        if rulesets.is_empty() {
            let is_steam = pack.ruleset == Ruleset::Steam
                || pack
                    .levels
                    .iter()
                    .any(|level| matches!(level.board, Board::Cc2(_)));
            rulesets = if is_steam {
                vec![Ruleset::Steam]
            } else {
                vec![Ruleset::Ms, Ruleset::Lynx]
            };
        } else if rulesets.contains(&Ruleset::Steam)
            && rulesets.iter().any(|&ruleset| ruleset != Ruleset::Steam)
        {
            return Err("Steam needs a release of its own".into());
        }

        let checker = Checker {
            opened: &opened,
            rules: &self.ruleset,
            mouse_timing: None,
        };
        let mut levels = checker.check(&Vec::from_iter(0..pack.levels.len()));
        weigh(&opened, &Solutions::new(), &mut levels);
        let (errors, warnings) = (
            count(&levels, Severity::Error),
            count(&levels, Severity::Warning),
        );
        let mut written = Vec::new();
        if errors == 0 {
            let mut files = Files::new(name, pack, &opened.solutions, &rulesets)
                .map_err(|fault| Error::at(self.set.display(), fault))?;
            accept_losses(&self.output, &files.losses, self.lossy)?;
            files.files.push((
                "report.html".into(),
                page(&opened, &Solutions::new(), &levels).into(),
            ));
            let saved = files.write(&self.output)?;
            files.notes.iter().for_each(|remark| note("note", remark));
            saved.remarks().for_each(|remark| note("note", remark));
            written.extend(saved.written.iter().map(|path| path.display().to_string()));
        } else {
            warn(format!(
                "nothing was written, since `check` finds {}",
                counted(errors, "error")
            ));
        }
        let print = || {
            if self.json {
                return output::print_json(
                    &json!({ "written": written, "errors": errors, "warnings": warnings }),
                );
            }
            let mut out = output::stdout();
            print_problems(
                &mut out,
                pack,
                &levels,
                Detail::AsFits,
                self.ruleset.is_empty(),
            )?;
            for path in &written {
                writeln!(out, "Wrote {}", printable(path))?;
            }
            Ok(out.flush()?)
        };
        Answer::yes_if(errors == 0).after(print())
    }
}
