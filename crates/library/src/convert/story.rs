//! The CCX file that holds a DAT set's authors and story.

use std::{collections::BTreeMap, path::Path};

use chipwright_formats::ccx::{self, Ccx, CcxLevel};
use chipwright_level::Pack;

use crate::{Error, set::ccx_beside, tree::Tree, write_atomically};

/// What a pack has to say beyond its DAT, if anything.
pub(super) fn of(pack: &Pack) -> Option<Ccx> {
    let entry = |(index, level): (usize, &chipwright_level::Level)| CcxLevel {
        position: index + 1,
        author: level.story.author.clone(),
        prologue: level.story.prologue.clone(),
        epilogue: level.story.epilogue.clone(),
    };
    let ccx = canonical(Ccx {
        description: pack.description.clone(),
        copyright: pack.copyright.clone(),
        author: pack.author.clone(),
        levels: pack.levels.iter().enumerate().map(entry).collect(),
    });
    (ccx != Ccx::default()).then_some(ccx)
}

/// The same, with its entries in order and nothing said that goes without saying.
fn canonical(mut ccx: Ccx) -> Ccx {
    let by_position: BTreeMap<_, _> = ccx
        .levels
        .drain(..)
        .map(|level| (level.position, level))
        .collect();
    for (position, mut level) in by_position {
        if level.author == ccx.author {
            level.author.clear();
        }
        if level
            != (CcxLevel {
                position,
                ..CcxLevel::default()
            })
        {
            ccx.levels.push(level);
        }
    }
    ccx
}

/// Leaves a CCX file that already says the same. We write pages as plain text, so one that says
/// something else is first copied to `.ccx.bak`, unless there is such a copy already.
pub(super) fn write_beside(dat: &Path, ccx: &Ccx) -> Result<(), Error> {
    let folder = dat.parent().unwrap_or(Path::new(""));
    let tree = Tree::disk(folder);
    let mut name = ccx_beside(&dat.file_name().unwrap_or_default().to_string_lossy());
    if let Some(found) = tree.find(&name) {
        let old = tree.read(&found)?;
        if ccx::read(&old).is_ok_and(|old| canonical(old) == *ccx) {
            return Ok(());
        }
        let backup = folder.join(format!("{found}.bak"));
        if !backup.exists() {
            write_atomically(&backup, &old)?;
        }
        name = found;
    }
    write_atomically(&folder.join(name), &ccx::write(ccx))
}
