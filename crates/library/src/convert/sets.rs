//! Writing a set as a DAT, a C2M, a zip or a text pack.

use chipwright_formats::{Fault, Place, c2m, ccx, dat, text};
use chipwright_level::{Level, Pack, Ruleset};

use super::{
    Encoded, Loss, Losses, SetFormat, boards, fit::fit, read_back, routes::describe_rival, zip,
};
use crate::{set::settle_document, solutions::win};

/// A set as a file. Whatever has not changed since it was read in this format keeps its bytes.
/// The file is read back, and whatever differs is among its losses or notes.
pub fn encode_set(pack: &Pack, format: SetFormat) -> Result<Encoded, Fault> {
    if pack.levels.is_empty() {
        return Err(Fault::new("a set needs at least one level"));
    }
    let mut encoded = Encoded::default();
    // The set as the format can hold it, with every change that we know of listed.
    let mut fitted = std::borrow::Cow::Borrowed(pack);
    encoded.bytes = match (format, pack.levels.len()) {
        (SetFormat::Text, _) => text::pack::write_over(pack, settle_document).into_bytes(),
        (SetFormat::Dat, _) => {
            encoded.story = ccx::write_for(pack);
            encoded.ccx = encoded.story.as_deref().map(ccx::read).transpose()?;
            encode_dat(fitted.to_mut(), &mut encoded.losses)?
        }
        (SetFormat::Zip, _) => match zip::unchanged(pack) {
            Some(bytes) => return Ok(Encoded { bytes, ..encoded }),
            None => zip::encode(fitted.to_mut(), &mut encoded)?,
        },
        (SetFormat::C2m, 1) => encode_c2m(&mut fitted.to_mut().levels[0], 0, &mut encoded)?,
        (SetFormat::C2m, count) => {
            return Err(Fault::new(format!(
                "a C2M holds one level, and the set has {count}; choose one, or write a zip"
            )));
        }
    };
    read_back::compare(pack, &fitted, format, &mut encoded)?;
    encoded.losses.sort_by_key(|loss| loss.level);
    Ok(encoded)
}

fn encode_dat(pack: &mut Pack, all: &mut Vec<Loss>) -> Result<Vec<u8>, Fault> {
    for (index, level) in pack.levels.iter_mut().enumerate() {
        let mut losses = Losses { all, index };
        boards::to_cc1(level, &mut losses);
        if !std::mem::take(&mut level.solutions).is_empty() {
            losses.add(
                None,
                "a DAT cannot hold the level's solutions; save them as a TWS or route file",
            );
        }
    }
    // A record that was read may be a little over what a new one can be, so cut only on need.
    dat::write(pack).or_else(|_| {
        // A made-up password comes from the title as it was, as it does in a TWS file.
        for (index, (password, level)) in dat::passwords(pack)
            .into_iter()
            .zip(&mut pack.levels)
            .enumerate()
        {
            level.password = password;
            fit(level, &mut Losses { all, index });
        }
        dat::write(pack)
    })
}

pub(super) fn encode_c2m(
    level: &mut Level,
    index: usize,
    encoded: &mut Encoded,
) -> Result<Vec<u8>, Fault> {
    let losses = &mut Losses {
        all: &mut encoded.losses,
        index,
    };
    let at_level = |fault: Fault| Place::Level(index + 1).fault(fault.to_string());
    boards::to_cc2(level, losses).map_err(at_level)?;
    level.author = level.credit().to_owned();
    let mut others = std::mem::take(&mut level.solutions);
    let first = others
        .iter()
        .position(|replay| replay.ruleset == Ruleset::Steam);
    level
        .solutions
        .extend(first.map(|first| others.remove(first)));
    for other in &others {
        let left_out = |what: &str| format!("a C2M holds one Steam replay, so {what} is left out");
        match level
            .solutions
            .first()
            .and_then(|kept| describe_rival(level, other, kept))
        {
            Some(record) => encoded.notes.push(Loss::of_level(index, left_out(&record))),
            None => losses.add(
                None,
                left_out(&format!("a solution for {}", other.ruleset.title())),
            ),
        }
    }
    let write = |level: &Level| c2m::write(level, |replay| win(level, replay).is_some());
    write(level).or_else(|_| {
        fit(level, losses);
        write(level).map_err(at_level)
    })
}
