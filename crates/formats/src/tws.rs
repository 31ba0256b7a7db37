//! Tile World's solution files (`docs/reference/format-tws.md`).

use chipwright_level::{Dir, Input, Keys, Move, Replay, Ruleset};

use crate::{
    Fault, Parsed, Place,
    bytes::Bytes,
    encoding::{fits_1252, from_1252, to_1252},
    fault::Warnings,
    limits::{self, Budget},
    unknown_signature,
};

const SIGNATURE: [u8; 4] = [0x35, 0x33, 0x9B, 0x99];
/// The commands of N, W, S, E, NW, SW, NE and SE, by the index that the short forms store.
const DIRECTIONS: [u8; 8] = [1, 2, 4, 8, 3, 6, 9, 12];

/// A solution file. What is not a level's record is kept, unseen, for writing back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tws {
    ruleset: Ruleset,
    set_name: Option<String>,
    /// The levels' records, in file order.
    pub records: Vec<Record>,
    head: Vec<u8>,
    tail: Vec<u8>,
}

/// What a file says about one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The level's stored number.
    pub number: u16,
    /// The level's password: see [`password_bytes`].
    pub password: [u8; 4],
    /// The solution, or `None` if the level was only reached.
    pub replay: Option<Replay>,
    origin: Vec<u8>,
    /// Padding and damaged records that follow this one.
    after: Vec<u8>,
}

impl Record {
    /// A new record.
    pub fn new(number: u16, password: [u8; 4], replay: Option<Replay>) -> Self {
        Self {
            number,
            password,
            replay,
            origin: Vec::new(),
            after: Vec::new(),
        }
    }

    /// Becomes another record, keeping whatever follows this one in its file.
    pub fn take_over(&mut self, other: Self) {
        *self = Self {
            after: std::mem::take(&mut self.after),
            ..other
        };
    }

    /// The password as text.
    pub fn password_text(&self) -> String {
        from_1252(&self.password)
    }
}

/// A password as a record holds it: cut or padded to four bytes.
pub fn password_bytes(password: &str) -> [u8; 4] {
    let writable: String = password
        .chars()
        .take(4)
        .map(|c| if fits_1252(c) { c } else { '?' })
        .collect();
    let bytes = to_1252(&writable).unwrap_or_default();
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

impl Tws {
    /// A file with no records, for Lynx if `ruleset` is either Lynx and otherwise for MS.
    /// Tile World ignores a file whose set name is not the one it knows, so give none if in doubt.
    pub fn new(ruleset: Ruleset, set_name: Option<&str>) -> Self {
        let (ruleset, code) = if ruleset.is_lynx() {
            (Ruleset::Lynx, 1)
        } else {
            (Ruleset::Ms, 2)
        };
        let mut head = [SIGNATURE, [code, 0, 0, 0]].concat();
        let name = set_name.and_then(|name| to_1252(name).ok());
        if let Some(name) = &name {
            head.extend((name.len() as u32 + 17).to_le_bytes());
            head.extend([&[0; 16], &name[..], &[0]].concat());
        }
        let set_name = name.map(|name| from_1252(&name));
        Self {
            ruleset,
            set_name,
            records: Vec::new(),
            head,
            tail: Vec::new(),
        }
    }

    /// MS or Lynx.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The name under which the writer's Tile World listed the set.
    pub fn set_name(&self) -> Option<&str> {
        self.set_name.as_deref()
    }

    /// Takes out the set's name, so that Tile World uses the file for whichever set it is named after.
    pub fn forget_set_name(&mut self) {
        let without_name = |records: &[u8]| {
            let (mut rest, mut kept) = (Bytes(records), Vec::new());
            while let Some(body) = rest.u32().and_then(|length| rest.take(length as usize)) {
                if !is_set_name(body) {
                    kept.extend([&(body.len() as u32).to_le_bytes(), body].concat());
                }
            }
            kept
        };
        let records = self.head.split_off(8 + usize::from(self.head[7]));
        self.head.extend(without_name(&records));
        for record in &mut self.records {
            record.after = without_name(&record.after);
        }
        self.set_name = None;
    }
}

/// Reads a file, keeping every record that can be read. Faults name levels by their stored numbers.
pub fn read(bytes: &[u8]) -> Result<Parsed<Tws>, Fault> {
    let incomplete = || Fault::new("the header is incomplete");
    let mut rest = Bytes(bytes);
    if rest.array() != Some(SIGNATURE) {
        return Err(unknown_signature(bytes));
    }
    let [rules, _, _, extra] = rest.array().ok_or_else(incomplete)?;
    rest.take(extra.into()).ok_or_else(incomplete)?;
    let ruleset = match rules {
        1 => Ruleset::Lynx,
        2 => Ruleset::Ms,
        _ => {
            return Err(Fault::new(format!(
                "unknown ruleset {rules} in the header: 1 is Lynx and 2 is MS"
            )));
        }
    };
    let mut tws = Tws::new(ruleset, None);
    tws.head = bytes[..bytes.len() - rest.0.len()].to_vec();
    let (mut warnings, budget) = (Warnings::default(), Budget::default());
    while !rest.is_empty() {
        let from = rest.0;
        let length = rest.u32();
        if length == Some(u32::MAX) {
            tws.tail = from.to_vec();
            break;
        }
        let Some(body) = length.and_then(|length| rest.take(length as usize)) else {
            let number = length.and(rest.u16()).filter(|&number| number > 0);
            let place = number.map_or(Place::File, |number| Place::Level(number.into()));
            warnings.add(
                place,
                "the file ends in the middle of a record; it may be an incomplete copy",
            );
            break;
        };
        match body.len() {
            0 => {}
            length @ (1..=5 | 7..=15) => {
                warnings.add(
                    Place::File,
                    format!("a record of {length} bytes is too short, and is skipped"),
                );
            }
            _ if is_set_name(body) => tws.set_name = Some(from_1252(&body[16..])),
            _ => {
                let record = read_record(body, ruleset, &mut warnings)?;
                budget.spend(size_of::<Record>())?;
                record
                    .replay
                    .iter()
                    .try_for_each(|replay| budget.spend_on_replay(replay))?;
                tws.records.push(record);
                continue;
            }
        }
        let kept = tws
            .records
            .last_mut()
            .map_or(&mut tws.head, |record| &mut record.after);
        kept.extend(&from[..4 + body.len()]);
    }
    Ok(warnings.beside(tws))
}

fn is_set_name(body: &[u8]) -> bool {
    body.len() > 16 && body[..3] == [0; 3]
}

/// Reads a body of 6 bytes, or of 16 or more.
fn read_record(body: &[u8], ruleset: Ruleset, warnings: &mut Warnings) -> Result<Record, Fault> {
    let mut rest = Bytes(body);
    let mut record = Record::new(
        rest.u16().unwrap_or(0),
        rest.array().unwrap_or_default(),
        None,
    );
    record.origin = body.to_vec();
    let place = Place::Level(record.number.into());
    let (Some([_, conditions]), Some(seed), Some(ticks), false) =
        (rest.array(), rest.u32(), rest.u32(), rest.is_empty())
    else {
        return Ok(record);
    };
    let mut replay = Replay::new(ruleset);
    replay.start.seed = seed;
    replay.start.stepping = conditions >> 3 & 7;
    if ruleset.is_lynx() {
        replay.start.first_slide = Dir::from_index(conditions & 3).right();
    }
    replay.ticks = ticks;
    let limit = limits::replay_ticks(ruleset);
    match read_moves(rest, limit) {
        Ok(moves) if ticks > limit || moves.last().is_some_and(|last| last.tick > limit) => {
            return Err(place.fault(limits::REPLAY_TOO_LONG));
        }
        Ok(moves) => {
            replay.moves = moves;
            record.replay = Some(replay);
        }
        Err(cause) => warnings.add(place, format!("{cause}, so the level has no solution")),
    }
    Ok(record)
}

/// Reads moves, stopping once one is past `limit`.
fn read_moves(mut rest: Bytes, limit: u32) -> Result<Vec<Move>, String> {
    let mut moves = Vec::with_capacity(rest.0.len().min(1 << 16) * 2);
    let mut next_tick = 0;
    while let (Some(&first), true) = (rest.0.first(), next_tick <= limit + 1) {
        let size = match first & 3 {
            0 | 1 => 1,
            2 => 2,
            _ if first & 0x10 == 0 => 4,
            _ => 2 + usize::from(first >> 2 & 3),
        };
        let bytes = rest.take(size).ok_or("its last move is cut off")?;
        let value = bytes
            .iter()
            .rev()
            .fold(0u64, |value, &byte| value << 8 | u64::from(byte));
        let bits = |from: u32, count: u32| (value >> from) as u32 & ((1 << count) - 1);
        let direction = |index: u32| Input::Keys(Keys::from_bits(DIRECTIONS[index as usize]));
        let mut add = |gap: u32, input| {
            moves.push(Move {
                tick: next_tick + gap,
                input,
            });
            next_tick += gap + 1;
        };
        match first & 3 {
            0 => [2, 4, 6]
                .into_iter()
                .for_each(|from| add(3, direction(bits(from, 2)))),
            1 | 2 => add(bits(5, 11), direction(bits(2, 3))),
            _ if first & 0x10 == 0 => add(bits(5, 23), direction(bits(2, 2))),
            _ => {
                let command = bits(5, 9);
                add(
                    bits(14, 23),
                    input_of(command)
                        .ok_or_else(|| format!("it has the unknown command {command}"))?,
                );
            }
        }
    }
    moves.shrink_to_fit();
    Ok(moves)
}

fn input_of(command: u32) -> Option<Input> {
    match command {
        0..16 => DIRECTIONS
            .contains(&(command as u8))
            .then(|| Keys::from_bits(command as u8).into()),
        16..=376 => Some(Input::Click {
            dx: ((command - 16) % 19) as i8 - 9,
            dy: ((command - 16) / 19) as i8 - 9,
        }),
        _ => None,
    }
}

/// Whether a TWS file can hold this input.
pub fn can_hold(input: Input) -> bool {
    match input {
        Input::None => true,
        Input::Keys(keys) => DIRECTIONS.contains(&keys.bits()),
        Input::Click { dx, dy } => (-9..=9).contains(&dx) && (-9..=9).contains(&dy),
    }
}

/// Writes a file. A record that has not changed keeps its bytes.
pub fn write(tws: &Tws) -> Result<Vec<u8>, Fault> {
    let mut out = tws.head.clone();
    for record in &tws.records {
        let old = read_record(&record.origin, tws.ruleset, &mut Warnings::default())?;
        let body = if !record.origin.is_empty() && old.replay == record.replay {
            [
                &record.number.to_le_bytes()[..],
                &record.password,
                &record.origin[6..],
            ]
            .concat()
        } else {
            write_record(record).map_err(|cause| Place::Level(record.number.into()).fault(cause))?
        };
        out.extend((body.len() as u32).to_le_bytes());
        out.extend(body);
        out.extend(&record.after);
    }
    out.extend(&tws.tail);
    Ok(out)
}

fn write_record(record: &Record) -> Result<Vec<u8>, String> {
    let mut out = [&record.number.to_le_bytes()[..], &record.password].concat();
    let Some(replay) = &record.replay else {
        return Ok(out);
    };
    let dial = if replay.ruleset.is_lynx() {
        replay.start.first_slide.left() as u8
    } else {
        0
    };
    out.extend([0, dial | (replay.start.stepping & 7) << 3]);
    out.extend(replay.start.seed.to_le_bytes());
    out.extend(replay.ticks.to_le_bytes());

    let mut moves: Vec<Move> = replay
        .moves
        .iter()
        .copied()
        .filter(|step| step.input != Input::None)
        .collect();
    if moves.is_empty() {
        // A record with no moves means unsolved, so a level that wins itself gets one after the end.
        moves.push(Move {
            tick: replay.ticks + 1,
            input: Dir::North.into(),
        });
    }
    let mut gaps = Vec::with_capacity(moves.len());
    let mut next_tick = 0;
    for step in moves {
        if !can_hold(step.input)
            || step.tick < next_tick
            || step.tick > limits::replay_ticks(Ruleset::Ms) + 1
        {
            return Err(format!(
                "a TWS file cannot hold the input of tick {}",
                step.tick
            ));
        }
        gaps.push((u64::from(step.tick - next_tick), step.input));
        next_tick = step.tick + 1;
    }
    let mut rest = &gaps[..];
    while !rest.is_empty() {
        let (value, size, taken) = encode_next(rest);
        out.extend(&value.to_le_bytes()[..size]);
        rest = &rest[taken..];
    }
    Ok(out)
}

/// The form that Tile World would choose: its bits, its size in bytes, and how many moves it holds.
fn encode_next(moves: &[(u64, Input)]) -> (u64, usize, usize) {
    let index = |input: Input| {
        DIRECTIONS
            .iter()
            .position(|&bits| bits == input.keys().bits())
            .map(|n| n as u64)
    };
    let plain = |at: usize| {
        moves
            .get(at)
            .filter(|step| step.0 == 3)
            .and_then(|step| index(step.1))
            .filter(|&n| n < 4)
    };
    if let (Some(a), Some(b), Some(c)) = (plain(0), plain(1), plain(2)) {
        return (a << 2 | b << 4 | c << 6, 1, 3);
    }
    let (gap, input) = moves[0];
    let (value, size) = match (index(input), gap) {
        (Some(index), 0..8) => (1 | index << 2 | gap << 5, 1),
        (Some(index), 8..2048) => (2 | index << 2 | gap << 5, 2),
        (Some(index @ 0..4), _) => (3 | index << 2 | gap << 5, 4),
        _ => {
            let command = match input {
                Input::Click { dx, dy } => 16 + 19 * (dy + 9) as u64 + (dx + 9) as u64,
                _ => input.keys().bits().into(),
            };
            let extra = [4, 1024, 262_144]
                .iter()
                .filter(|&&bound| gap >= bound)
                .count();
            (
                0x13 | (extra as u64) << 2 | command << 5 | gap << 14,
                2 + extra,
            )
        }
    };
    (value, size, 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_of_the_format_decode() {
        let keys = |bits| Input::Keys(Keys::from_bits(bits));
        let cases: [(&[u8], &[u32], Input); 6] = [
            (&[0x0D, 0xFC, 0x6D], &[0, 4, 8, 12, 16], keys(8)),
            (&[0xA8], &[3, 7, 11], keys(4)),
            (&[0xEE, 0x02], &[23], keys(8)),
            (&[0x6F, 0, 0, 0x90], &[3], keys(8)),
            (&[0x93, 0x58], &[1], Input::Click { dx: 0, dy: 0 }),
            (&[0x7B, 0, 0, 2], &[2048], keys(3)),
        ];
        for (bytes, ticks, input) in cases {
            let expected: Vec<_> = ticks.iter().map(|&tick| Move { tick, input }).collect();
            assert_eq!(read_moves(Bytes(bytes), 10_000), Ok(expected));
        }
    }
}
