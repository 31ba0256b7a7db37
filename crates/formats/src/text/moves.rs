//! The exact notation for moves, which can say any input on any tick (`docs/routes.md`).
//!
//! ```
//! use chipwright_formats::text::moves;
//! use chipwright_level::Ruleset;
//!
//! let route = moves::read("2R -u", Ruleset::Ms).unwrap();
//! let ticks: Vec<u32> = route.moves.iter().map(|step| step.tick).collect();
//! assert_eq!(ticks, [0, 4, 10]);
//! assert_eq!(moves::write(&route.moves, route.end, Ruleset::Ms), "2R -u");
//! ```

use std::ops::Range;

use chipwright_level::{Dir, Input, Keys, Move, Ruleset};

use crate::{Fault, Place, limits};

/// Each direction's keys, its symbol and its capital.
pub(crate) const DIRECTIONS: [(u8, char, char); 8] = [
    (1, 'u', 'U'),
    (2, 'l', 'L'),
    (4, 'd', 'D'),
    (8, 'r', 'R'),
    (3, '↖', '⇖'),
    (9, '↗', '⇗'),
    (12, '↘', '⇘'),
    (6, '↙', '⇙'),
];
/// The Steam keys that join the next symbol.
pub(crate) const ACTIONS: [(Keys, char); 3] =
    [(Keys::DROP, 'p'), (Keys::CYCLE, 'c'), (Keys::SWITCH, 's')];

/// Moves read from text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// The inputs.
    pub moves: Vec<Move>,
    /// The ticks that the text takes up, closing waits included.
    pub end: u32,
    /// Where each symbol is, in the text and in time. Both rise.
    pub marks: Vec<Mark>,
}

/// One symbol, with its count if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// The ticks played before it starts, and once it is over.
    pub ticks: Range<u32>,
}

/// Text that is not notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct BadMove {
    /// The byte at which the character at fault starts.
    pub offset: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl BadMove {
    /// The same, with the line and column in the `text` that was read.
    pub fn in_text(self, text: &str) -> Fault {
        Place::in_text(text, self.offset).fault(self.cause)
    }
}

/// The ticks in one step: a tenth of a second in MS, and otherwise a twentieth.
pub const fn ticks_per_step(ruleset: Ruleset) -> u32 {
    match ruleset {
        Ruleset::Ms => 2,
        Ruleset::Lynx | Ruleset::LynxPedantic => 1,
        Ruleset::Steam => 3,
    }
}

/// The steps in a plain move.
pub(crate) const fn steps_per_move(ruleset: Ruleset) -> u32 {
    ruleset.ticks_per_move() / ticks_per_step(ruleset)
}

/// The tick on which a step's input is given.
pub const fn tick_of_step(step: u32, ruleset: Ruleset) -> u32 {
    (step + ruleset.first_tick()) * ticks_per_step(ruleset)
}

/// The step to which a tick belongs.
pub const fn step_of_tick(tick: u32, ruleset: Ruleset) -> u32 {
    tick.saturating_sub(ruleset.first_tick()) / ticks_per_step(ruleset)
}

/// The keys of a direction's symbol, and whether it is a capital.
pub(crate) fn direction(symbol: char) -> Option<(Keys, bool)> {
    let found = DIRECTIONS
        .iter()
        .find(|&&(_, small, capital)| symbol == small || symbol == capital);
    found.map(|&(bits, _, capital)| (Keys::from_bits(bits), symbol == capital))
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    ruleset: Ruleset,
}

impl Reader<'_> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn bad(&self, cause: impl Into<String>) -> BadMove {
        BadMove {
            offset: self.offset(),
            cause: cause.into(),
        }
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest
            .strip_prefix(symbol)
            .inspect(|rest| self.rest = rest)
            .is_some()
    }

    fn skip_gaps(&mut self) {
        self.rest = self
            .rest
            .trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        while self.rest.starts_with("//") {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
            self.rest = self
                .rest
                .trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        }
    }

    fn count(&mut self) -> Result<u32, BadMove> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = match &self.rest[..self.rest.len() - rest.len()] {
            "" => 1,
            digits => digits
                .parse()
                .map_err(|_| self.bad(limits::REPLAY_TOO_LONG))?,
        };
        self.rest = rest;
        Ok(count)
    }

    /// One input, and whether it is written as a capital.
    fn symbol(&mut self) -> Result<(Input, bool), BadMove> {
        let mut actions = Keys::NONE;
        while let Some(&(keys, letter)) = ACTIONS
            .iter()
            .find(|(_, letter)| self.rest.starts_with(*letter))
        {
            if self.ruleset != Ruleset::Steam {
                return Err(self.bad(format!(
                    "`{letter}` is a key that only the Steam rules have"
                )));
            }
            self.eat(letter);
            actions = actions | keys;
        }
        let symbol = self
            .rest
            .chars()
            .next()
            .ok_or_else(|| self.bad("a move is missing here"))?;
        let (input, capital) = match symbol {
            '(' if self.ruleset != Ruleset::Steam => return Ok((self.click()?, false)),
            '{' => self.chord()?,
            '-' | '_' => (Input::None, symbol == '_'),
            _ => direction(symbol).map(|(keys, capital)| (keys.into(), capital)).ok_or_else(|| {
                self.bad(format!("{symbol:?} is not a move; expected u, d, l, r, a capital of one, or - to wait"))
            })?,
        };
        self.rest = &self.rest[symbol.len_utf8()..];
        Ok((
            if actions.is_empty() {
                input
            } else {
                (actions | input.keys()).into()
            },
            capital,
        ))
    }

    /// `(dx,dy)`.
    fn click(&mut self) -> Result<Input, BadMove> {
        let offset = |number: &str| number.trim().parse().ok().filter(|n| (-9..=9).contains(n));
        let click = self.rest[1..].split_once(')').and_then(|(inside, rest)| {
            let (dx, dy) = inside.split_once(',')?;
            Some((
                Input::Click {
                    dx: offset(dx)?,
                    dy: offset(dy)?,
                },
                rest,
            ))
        });
        let (input, rest) = click
            .ok_or_else(|| self.bad("a click is (cells east,cells south), each from -9 to 9"))?;
        self.rest = rest;
        Ok(input)
    }

    /// `{keys}`, leaving the closing brace unread.
    fn chord(&mut self) -> Result<(Input, bool), BadMove> {
        self.eat('{');
        let (mut keys, mut capital) = (Keys::NONE, false);
        while !self.rest.starts_with('}') {
            let next = self
                .rest
                .chars()
                .next()
                .and_then(|symbol| Some((symbol, direction(symbol)?)));
            let (symbol, found) =
                next.ok_or_else(|| self.bad("expected a direction, or `}` to close the keys"))?;
            self.eat(symbol);
            (keys, capital) = (keys | found.0, capital || found.1);
        }
        Ok((keys.into(), capital))
    }

    /// The inputs of one step's first and second tick, and whether it is a capital.
    fn step(&mut self) -> Result<([Input; 2], bool), BadMove> {
        let (first, capital) = self.symbol()?;
        if self.ruleset != Ruleset::Ms && self.rest.starts_with(['\'', '’', '+']) {
            return Err(self.bad("only under MS does a step have a second tick"));
        }
        Ok(if self.eat('\'') || self.eat('’') {
            ([Input::None, first], capital)
        } else if self.eat('+') {
            let (second, also) = self.symbol()?;
            ([first, second], capital || also)
        } else {
            ([first, Input::None], capital)
        })
    }
}

/// Reads moves that start at the beginning of a run.
pub fn read(text: &str, ruleset: Ruleset) -> Result<Moves, BadMove> {
    let mut reader = Reader {
        text,
        rest: text,
        ruleset,
    };
    let (mut read, mut step) = (Moves::default(), 0);
    let most_steps = limits::replay_ticks(ruleset) / ticks_per_step(ruleset) + 1;
    reader.skip_gaps();
    while !reader.rest.is_empty() {
        let offset = reader.offset();
        let count = reader.count()?;
        let (inputs, capital) = reader.step()?;
        let length = if capital { steps_per_move(ruleset) } else { 1 };
        if count == 0 || count > (most_steps - step) / length {
            let cause = if count == 0 {
                "a count is 1 or more"
            } else {
                limits::REPLAY_TOO_LONG
            };
            return Err(BadMove {
                offset,
                cause: cause.into(),
            });
        }
        let repeats = if inputs == [Input::None; 2] { 0 } else { count };
        for nth in 0..repeats {
            let ticks = tick_of_step(step + nth * length, ruleset)..;
            let given = ticks.zip(inputs).filter(|&(_, input)| input != Input::None);
            read.moves
                .extend(given.map(|(tick, input)| Move { tick, input }));
        }
        step += count * length;
        let end = step * ticks_per_step(ruleset);
        read.marks.push(Mark {
            bytes: offset..reader.offset(),
            ticks: read.end..end,
        });
        read.end = end;
        reader.skip_gaps();
    }
    Ok(read)
}

/// One input in notation.
pub fn symbol(input: Input) -> String {
    spell(input, false)
}

fn spell(input: Input, capital: bool) -> String {
    if let Input::Click { dx, dy } = input {
        return format!("({dx},{dy})");
    }
    let keys = input.keys();
    let letter = |bits: u8| {
        DIRECTIONS
            .iter()
            .find(|entry| entry.0 == bits)
            .map(|entry| if capital { entry.2 } else { entry.1 })
    };
    let mut text: String = ACTIONS
        .iter()
        .filter(|action| keys.contains(action.0))
        .map(|action| action.1)
        .collect();
    match (letter(keys.bits() & 15), keys.bits() & 15) {
        (Some(letter), _) => text.push(letter),
        (None, 0) if input != Input::RELEASE => text.push(if capital { '_' } else { '-' }),
        (None, _) => {
            let down = Dir::ALL
                .into_iter()
                .filter(|&dir| keys.contains(dir.into()));
            text.push('{');
            text.extend(down.filter_map(|dir| letter(Keys::of(dir).bits())));
            text.push('}');
        }
    }
    text
}

/// Writes moves, with waits after the last up to tick `end`. Spaces separate groups, and are the
/// places at which a line may be broken.
pub fn write(moves: &[Move], end: u32, ruleset: Ruleset) -> String {
    let mut steps: Vec<(u32, [Input; 2])> = Vec::new();
    for &Move { tick, input } in moves.iter().filter(|step| step.input != Input::None) {
        let step = step_of_tick(tick, ruleset);
        if steps.last().is_none_or(|last| last.0 < step) {
            steps.push((step, [Input::None; 2]));
        }
        let half = usize::from(ruleset == Ruleset::Ms && tick % 2 == 1);
        steps.last_mut().expect("a step was just added").1[half] = input;
    }
    let whole = steps_per_move(ruleset);
    let mut groups: Vec<(u32, String)> = Vec::new();
    let mut add = |count: u32, text: String| match groups.last_mut() {
        Some(last) if last.1 == text => last.0 += count,
        _ => groups.extend((count > 0).then_some((count, text))),
    };
    let last_step = end / ticks_per_step(ruleset);
    let mut now = 0;
    for index in 0..=steps.len() {
        let waits = steps
            .get(index)
            .map_or(last_step, |step| step.0)
            .saturating_sub(now);
        add(waits / whole, "_".into());
        add(waits % whole, "-".into());
        let Some(&(step, inputs)) = steps.get(index) else {
            break;
        };
        let room = steps
            .get(index + 1)
            .map_or(last_step, |next| next.0)
            .saturating_sub(step);
        let capital = room >= whole && inputs.iter().any(|input| !input.keys().is_empty());
        add(
            1,
            match inputs {
                [first, Input::None] => spell(first, capital),
                [Input::None, second] => spell(second, capital) + "'",
                [first, second] => spell(first, capital) + "+" + &spell(second, capital),
            },
        );
        now = step + if capital { whole } else { 1 };
    }

    let (mut text, mut run) = (String::new(), 0);
    for (count, symbol) in groups {
        let alone = count > 1 || symbol.chars().count() > 1;
        if !text.is_empty() && (alone || run == 0 || run >= 8) {
            text.push(' ');
            run = 0;
        }
        if count > 1 {
            text.push_str(&count.to_string());
        }
        text.push_str(&symbol);
        run = if alone { 0 } else { run + 1 };
    }
    text
}
