//! The files in which a set is published.

use std::path::Path;

use chipwright_formats::Fault;
use chipwright_level::{Pack, Ruleset};
use chipwright_rules::Objective;

use super::{Planned, Saved, commit, containment};
use crate::{
    Encoded, Error, Loss, SetFormat, SolutionFormat, Solutions, disk, encode_set, encode_solutions,
    solutions::serves,
};

const NO_STORY: &[u8] = b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<levelset>\n</levelset>\n";

/// A set and its best solutions, as Tile World or the Steam game takes them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Release {
    /// Each file's name and content.
    pub files: Vec<(String, Vec<u8>)>,
    /// What the files cannot hold.
    pub losses: Vec<Loss>,
    /// What else is left out, but changes no level.
    pub notes: Vec<Loss>,
}

impl Release {
    /// With Steam among the rulesets, `NAME.zip`. Otherwise `NAME.dat`, `NAME.ccx`, and a DAC and a TWS file for each ruleset.
    pub fn new(
        name: &str,
        pack: &Pack,
        solutions: &Solutions,
        rulesets: &[Ruleset],
    ) -> Result<Self, Fault> {
        let (mut release, mut pack) = (Self::default(), pack.clone());
        Solutions::take_from(&mut pack);
        let records = |pack: &Pack, ruleset| {
            let mut records = Solutions::new();
            for (index, level) in pack.levels.iter().enumerate() {
                let record = solutions.record(index, level, ruleset, Objective::default());
                records.for_level_mut(index).extend(record.cloned());
            }
            records
        };
        let published: Vec<_> = if rulesets.contains(&Ruleset::Steam) {
            vec![Ruleset::Steam]
        } else {
            let is_wanted = |&own: &Ruleset| rulesets.iter().any(|&wanted| serves(own, wanted));
            [Ruleset::Ms, Ruleset::Lynx]
                .into_iter()
                .filter(is_wanted)
                .collect()
        };
        if published == [Ruleset::Steam] {
            records(&pack, Ruleset::Steam).put_into(&mut pack);
            release.add(format!("{name}.zip"), encode_set(&pack, SetFormat::Zip)?);
        } else {
            let mut dat = encode_set(&pack, SetFormat::Dat)?;
            let story = dat.story.take().unwrap_or_else(|| NO_STORY.into());
            release.add(format!("{name}.dat"), dat);
            release.files.push((format!("{name}.ccx"), story));
            let last = pack
                .last_level
                .map_or(String::new(), |last| format!("lastlevel={last}\n"));
            for &ruleset in &published {
                pack.ruleset = ruleset;
                let dac = format!("file={name}.dat\n{last}ruleset={ruleset}\n");
                release
                    .files
                    .push((format!("{name}-{ruleset}.dac"), dac.into()));
                let tws = encode_solutions(&pack, &records(&pack, ruleset), SolutionFormat::Tws)?;
                release.add(format!("{name}-{ruleset}.dac.tws"), tws);
            }
        }
        let others = solutions
            .iter()
            .filter(|(_, replay)| !published.iter().any(|&own| serves(replay.ruleset, own)));
        if let count @ 1.. = others.count() {
            release.notes.push(Loss::of_set(format!(
                "solutions for other rules are left out: {count}"
            )));
        }
        Ok(release)
    }

    fn add(&mut self, name: String, encoded: Encoded) {
        self.files.push((name, encoded.bytes));
        self.losses.extend(encoded.losses);
        self.notes.extend(encoded.notes);
    }

    /// Writes every file or none, and makes the folder if need be. A file that held anything which its
    /// successor lacks is first copied to a backup, but for a web page, which is made afresh each time.
    pub fn write(&self, folder: &Path) -> Result<Saved, Error> {
        std::fs::create_dir_all(folder).map_err(|error| {
            Error::new(folder.display(), format!("cannot make the folder: {error}"))
        })?;
        let _lock = disk::lock_folder_of(&folder.join("release"))?;
        let mut files = Vec::new();
        for (name, bytes) in &self.files {
            let path = folder.join(name);
            let old = disk::read_target(&path)?;
            let drops =
                |old: &Vec<u8>| !name.ends_with(".html") && !containment::holds_all(bytes, old);
            files.push(Planned {
                path,
                backup: old.as_ref().is_some_and(drops).then_some("bak"),
                old,
                new: Some(bytes),
            });
        }
        commit(&files)
    }
}
