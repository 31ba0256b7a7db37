//! Making one set of several.

use chipwright_formats::{Fault, dat};
use chipwright_level::Pack;

use super::{Loss, read_back::compare_sources};

/// Adds another set's levels, with their solutions, story and credits, and numbers all by position.
/// Gives a note of each thing around its levels that is left behind.
pub fn join_sets(joined: &mut Pack, mut other: Pack) -> Result<Vec<Loss>, Fault> {
    let (mut jumps, mut notes) = (Vec::new(), Vec::new());
    compare_sources(&other, joined, &mut jumps, &mut notes)?;
    for (ours, its) in [
        (&mut joined.description, &other.description),
        (&mut joined.copyright, &other.copyright),
    ] {
        if !ours.contains(its) {
            *ours = format!("{ours}\n{its}").trim_start().to_owned();
        }
    }
    for level in other
        .levels
        .iter_mut()
        .filter(|level| level.credit().is_empty())
    {
        level.story.author.clone_from(&other.author);
    }
    joined.ice_blocks |= other.ice_blocks;
    joined.levels.extend(other.levels);
    joined.last_level = None;
    joined.renumber();
    Ok([jumps, notes].concat())
}

/// A set of the levels at these indexes, in this order, numbered by position. Panics if one is not in the set.
pub fn pick_levels(pack: &Pack, indexes: &[usize]) -> Pack {
    let mut picked = pack.clone();
    picked.levels = indexes
        .iter()
        .map(|&index| pack.levels[index].clone())
        .collect();
    picked
        .levels
        .iter_mut()
        .for_each(|level| level.path.clear());
    picked.last_level = None;
    picked.renumber();
    picked
}

/// Gives each level a password that no other has. It comes from the title and map, so it is the same each time.
pub fn renew_passwords(pack: &mut Pack) {
    let mut blank = pack.clone();
    for level in &mut blank.levels {
        (level.password, level.origin) = (String::new(), None);
    }
    for (level, password) in pack.levels.iter_mut().zip(dat::passwords(&blank)) {
        level.password = password;
    }
}
