//! Adding solutions to the levels of a C2M file, a zip or a text pack.

use chipwright_formats::{Fault, FileKind, decode_text};
use chipwright_level::{Pack, Replay, Ruleset};

use super::Merge;
use crate::{
    Error, Loss, SetFormat,
    convert::{boards::as_steam_level, read_back::lost_comment, routes::NOT_IN_A_DAT},
    encode_set, read_set,
    save::pairing::pair_levels,
};

impl Merge<'_> {
    /// The set in the file, or else a copy of ours, with the place in it of each of our levels.
    fn read_set(&mut self, format: SetFormat) -> Result<(Pack, Vec<Option<usize>>), Error> {
        let kind = match format {
            SetFormat::Dat => return Err(self.failed(Fault::new(NOT_IN_A_DAT))),
            SetFormat::C2m => FileKind::C2m,
            SetFormat::Zip => FileKind::Zip,
            SetFormat::Text => FileKind::TextPack,
        };
        if self.old.is_empty() {
            let (mut copy, count) = (self.pack.clone(), self.pack.levels.len());
            let mut places: Vec<_> = (0..count).map(Some).collect();
            if let (SetFormat::C2m, Some((only, ..)), 1) =
                (format, self.offers().next(), self.offers().count())
            {
                copy.levels = vec![copy.levels.swap_remove(only)];
                places = (0..count)
                    .map(|index| (index == only).then_some(0))
                    .collect();
            }
            return Ok((copy, places));
        }
        let set = read_set(&self.to.name(), self.old)?;
        if FileKind::of(self.old) != Ok(kind) {
            return Err(self.refuse("it is not in the format that its extension names"));
        }
        // Whatever could not be read may not be written back either.
        self.result.needs_backup |= !set.warnings.is_empty();
        let places = pair_levels(self.pack, &set.value);
        if places.iter().all(Option::is_none) {
            return Err(self.refuse("it holds another set"));
        }
        for (index, place) in places.iter().enumerate() {
            match place {
                Some(place) => {
                    *self.held.for_level_mut(index) = set.value.levels[*place].solutions.clone()
                }
                None => self.lacking.push(index),
            }
        }
        Ok((set.value, places))
    }

    pub(super) fn with_set(&mut self, format: SetFormat) -> Result<Vec<u8>, Error> {
        let (mut set, places) = self.read_set(format)?;
        for (index, ours, offered) in self.offers() {
            let level = &mut set.levels[places[index].ok_or_else(|| self.lacks(index))?];
            let mut replays = std::mem::take(&mut level.solutions);
            if self.to.replaces_designers {
                let is_replaced =
                    |own: &Replay| offered.iter().any(|replay| replay.ruleset == own.ruleset);
                replays.retain(|old| {
                    !is_replaced(old) || !ours.solutions.iter().any(|own| own.moves == old.moves)
                });
            }
            if format == SetFormat::Text {
                self.offer_among(index, level, &mut replays);
            } else {
                let converted = as_steam_level(level).unwrap_or_else(|| level.clone());
                for replay in offered {
                    let place = replays.iter().position(|old| old.ruleset == Ruleset::Steam);
                    if replay.ruleset != Ruleset::Steam {
                        let what = format!(
                            "a C2M holds one Steam replay, so a solution for {} is left out",
                            replay.ruleset.title()
                        );
                        self.result.losses.push(Loss::of_level(index, what));
                    } else if self.takes_place(
                        index,
                        replay,
                        (&converted, replay),
                        place.map(|place| &replays[place]),
                    ) {
                        replays.splice(
                            place.map_or(0..0, |place| place..place + 1),
                            [replay.clone()],
                        );
                        self.result.added += 1;
                    }
                }
            }
            level.solutions = replays;
        }
        if self.old.is_empty() && self.result.added == 0 && !self.result.losses.is_empty() {
            return Ok(Vec::new());
        }
        let encoded = encode_set(&set, format).map_err(|fault| self.failed(fault))?;
        match encoded.losses.first() {
            Some(loss) if !self.old.is_empty() => {
                return Err(self.refuse(format!("this would be lost: {loss}")));
            }
            _ => self.result.losses.extend(encoded.losses),
        }
        self.result.notes.extend(encoded.notes);
        if format != SetFormat::Text {
            return Ok(if self.result.added == 0 && !self.old.is_empty() {
                self.old.to_vec()
            } else {
                encoded.bytes
            });
        }
        let text = decode_text(&encoded.bytes);
        self.result.needs_backup |= lost_comment(&decode_text(self.old), &text).is_some();
        Ok(self.as_saved(text))
    }
}
