//! The replay inside a C2M level (`docs/reference/format-c2m.md`, 6).

use chipwright_level::{Dir, Keys, Move, Replay, Ruleset};

use crate::limits;

/// The keys, from the lowest bit.
const KEYS: [Keys; 7] = [
    Keys::DROP,
    Keys::of(Dir::South),
    Keys::of(Dir::West),
    Keys::of(Dir::East),
    Keys::of(Dir::North),
    Keys::SWITCH,
    Keys::CYCLE,
];
const OTHER_PLAYER: u8 = 0x80;
const LONGEST_DELAY: u32 = 0xFC;
const END: u8 = 0xFF;

pub(super) fn read(bytes: &[u8]) -> Result<Option<Replay>, &'static str> {
    let [_, slide, blob, pairs @ ..] = bytes else {
        return Ok(None);
    };
    let mut replay = Replay::new(Ruleset::Steam);
    replay.start.first_slide = Dir::from_clockwise(*slide);
    replay.start.blob_modifier = *blob;
    for pair in pairs.chunks_exact(2).take_while(|pair| pair[0] != END) {
        let until = replay.ticks + u32::from(pair[0]);
        if until > limits::replay_ticks(Ruleset::Steam) {
            return Err(limits::REPLAY_TOO_LONG);
        }
        if !replay.held.is_empty() {
            let input = replay.held.into();
            let decisions = replay.ticks / 3 + 1..until / 3 + 1;
            replay.moves.extend(decisions.map(|nth| Move {
                tick: 3 * nth,
                input,
            }));
        }
        replay.ticks = until;
        if pair[1] & OTHER_PLAYER == 0 {
            let down = (0..KEYS.len()).filter(|bit| pair[1] >> bit & 1 == 1);
            replay.held = down.fold(Keys::NONE, |keys, bit| keys | KEYS[bit]);
        }
    }
    replay.moves.shrink_to_fit();
    Ok(Some(replay))
}

pub(super) fn write(replay: &Replay) -> Vec<u8> {
    let bits = |keys: Keys| {
        (0..KEYS.len())
            .filter(|&bit| keys.contains(KEYS[bit]))
            .map(|bit| 1u8 << bit)
            .sum::<u8>()
    };
    let mut out = vec![
        0,
        replay.start.first_slide.clockwise(),
        replay.start.blob_modifier,
    ];
    let (mut frame, mut held) = (0, Keys::NONE);
    let mut change = |at: u32, keys: Keys| {
        while at - frame > LONGEST_DELAY {
            out.extend([LONGEST_DELAY as u8, OTHER_PLAYER, 0, bits(held)]);
            frame += LONGEST_DELAY;
        }
        out.extend([(at - frame) as u8, bits(keys)]);
        (frame, held) = (at, keys);
    };
    let inputs = replay.moves.last().map_or(0, |last| last.tick / 3);
    let mut previous = None;
    for index in 0..inputs {
        let keys = replay.input_at(3 * (index + 1)).keys();
        if previous.replace(keys) != Some(keys) {
            change(3 * index, keys);
        }
    }
    if replay.ticks > 3 * inputs {
        change(3 * inputs, Keys::NONE);
    }
    change(replay.ticks.max(3 * inputs), replay.held);
    // NotCC lets go of the keys at the end mark.
    if replay.held.is_empty() {
        out.extend([END, 0]);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_end_mark_while_a_key_is_held() {
        let mut replay = Replay::new(Ruleset::Steam);
        assert!(write(&replay).ends_with(&[END, 0]));
        replay.held = Dir::East.into();
        assert!(write(&replay).ends_with(&[0, 8]));
        assert_eq!(read(&write(&replay)), Ok(Some(replay)));
    }
}
