//! Making one set of several.

use chipwright_formats::Fault;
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
