//! The notation of written guides, `3R 2U LD [2] L` (`docs/reference/format-routes.md`, 5).
//!
//! It says which way to go and how long to wait, but not when. That takes an engine.

use chipwright_level::{Dir, Ruleset};

use crate::text::moves::{BadMove, steps_per_move};

const LETTERS: [(char, Dir); 4] = [
    ('U', Dir::North),
    ('L', Dir::West),
    ('D', Dir::South),
    ('R', Dir::East),
];
const MOST_MOVES: usize = 1_000_000;
const DEEPEST: usize = 32;

/// One thing that a guide says to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Walk one cell.
    Move(Dir),
    /// Wait this many [steps](crate::text::moves::ticks_per_step).
    Wait(u32),
}

/// A path, and the way back along it, last action first.
#[derive(Default)]
struct Trip {
    out: Vec<Action>,
    back: Vec<Action>,
}

impl Trip {
    fn there_and_back(mut self) -> Vec<Action> {
        self.out.extend(self.back.iter().rev());
        self.out
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    steps_per_move: u32,
    /// Moves still allowed, counting the ways back.
    allowance: usize,
}

impl<'a> Reader<'a> {
    fn bad(&self, cause: impl Into<String>) -> BadMove {
        BadMove {
            offset: self.text.len() - self.rest.len(),
            cause: cause.into(),
        }
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.peek() == Some(symbol) && {
            self.rest = &self.rest[1..];
            true
        }
    }

    fn spend(&mut self, moves: usize) -> Result<(), BadMove> {
        let left = self.allowance.checked_sub(moves);
        self.allowance = left.ok_or_else(|| {
            self.bad("the text expands to more than the limit of a million moves")
        })?;
        Ok(())
    }

    /// A wait, if a number is all there is up to the next `]` or `:`.
    fn wait(&mut self) -> Result<Option<Action>, BadMove> {
        let rest = self.rest.trim_start_matches(|c: char| {
            c.is_ascii_digit() || c.is_whitespace() || matches!(c, '/' | '.')
        });
        let number = self.rest[..self.rest.len() - rest.len()].trim();
        if number.is_empty() || !rest.starts_with([']', ':']) {
            return Ok(None);
        }
        let value = |part: &str| match part.split_once('/') {
            Some((top, bottom)) => Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?),
            None => part.parse().ok(),
        };
        let steps = number
            .split_whitespace()
            .map(value)
            .sum::<Option<f64>>()
            .map(|moves| moves * f64::from(self.steps_per_move));
        let Some(steps) = steps.filter(|steps| steps.is_finite() && steps.fract() == 0.0) else {
            return Err(self.bad(format!(
                "a wait must be a whole number of steps, and a move has {}",
                self.steps_per_move
            )));
        };
        self.spend(
            (steps as usize)
                .div_ceil(self.steps_per_move as usize)
                .max(1),
        )?;
        self.rest = rest;
        Ok(Some(Action::Wait(steps as u32)))
    }

    /// Trips from one cell with commas between them, each walked there and back.
    fn trips(&mut self, depth: usize) -> Result<Vec<Action>, BadMove> {
        let mut actions = self.path(depth + 1)?.there_and_back();
        while self.eat(',') {
            actions.extend(self.path(depth + 1)?.there_and_back());
        }
        Ok(actions)
    }

    /// One side of a square bracket: a wait, or inside parentheses a side trip.
    fn aside(&mut self, depth: usize) -> Result<Vec<Action>, BadMove> {
        match self.wait()? {
            Some(wait) => Ok(vec![wait]),
            None if depth == 0 => Err(self.bad("expected a wait, such as [2] or [1/2]")),
            None => self.trips(depth),
        }
    }

    fn close(&mut self, bracket: char) -> Result<(), BadMove> {
        if self.eat(bracket) {
            Ok(())
        } else {
            Err(self.bad(format!("expected `{bracket}`")))
        }
    }

    /// Skips a remark such as `(chip)`, known by a word in lower case.
    fn skip_remark(&mut self) -> bool {
        let end = self.rest[1..]
            .find(['(', ')'])
            .map(|end| end + 1)
            .filter(|&end| self.rest[end..].starts_with(')'));
        let remark = end.filter(|&end| self.rest[..end].contains(char::is_lowercase));
        remark
            .inspect(|end| self.rest = &self.rest[end + 1..])
            .is_some()
    }

    /// A point that starts a number, as in `.5R`, is no full stop.
    fn is_decimal_point(&self) -> bool {
        let before = &self.text[..self.text.len() - self.rest.len()];
        matches!(self.rest.as_bytes(), [b'.', b'0'..=b'9', ..])
            && !before.ends_with(['U', 'D', 'L', 'R', ')', ']'])
    }

    fn skip_joining_word(&mut self) -> bool {
        let text: &'a str = self.rest;
        let after = |word: &&str| {
            let (start, rest) = text.split_at_checked(word.len())?;
            (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_lowercase))
                .then_some(rest)
        };
        ["and", "then"]
            .iter()
            .find_map(after)
            .inspect(|rest| self.rest = rest)
            .is_some()
    }

    fn path(&mut self, depth: usize) -> Result<Trip, BadMove> {
        if depth > DEEPEST {
            return Err(self.bad("brackets are nested too deeply"));
        }
        let mut trip = Trip::default();
        loop {
            match self.peek() {
                None => return Ok(trip),
                Some(')' | ']' | ':' | ',') if depth > 0 => return Ok(trip),
                Some(mark @ (',' | ';' | '.')) if !self.is_decimal_point() => drop(self.eat(mark)),
                Some(_) if self.skip_joining_word() => {}
                Some('(') if self.skip_remark() => {}
                Some('(') => {
                    self.eat('(');
                    trip.out.extend(self.trips(depth)?);
                    self.close(')')?;
                }
                Some('[') => {
                    self.eat('[');
                    trip.out.extend(self.aside(depth)?);
                    if depth > 0 && self.eat(':') {
                        trip.back.extend(self.aside(depth)?.iter().rev());
                    }
                    self.close(']')?;
                }
                Some(_) => {
                    let (count, dir) = self.letter()?;
                    self.spend(count.saturating_mul(if depth > 0 { 2 } else { 1 }))?;
                    trip.out.extend((0..count).map(|_| Action::Move(dir)));
                    trip.back
                        .extend((0..count).map(|_| Action::Move(dir.back())));
                }
            }
        }
    }

    fn letter(&mut self) -> Result<(usize, Dir), BadMove> {
        let rest: &'a str = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        let Some(&(_, dir)) = LETTERS.iter().find(|(letter, _)| rest.starts_with(*letter)) else {
            let found = rest
                .chars()
                .next()
                .map_or("the end".into(), |c| format!("{c:?}"));
            return Err(self.bad(format!("expected U, D, L or R, and found {found}")));
        };
        self.rest = &rest[1..];
        Ok((
            if digits.is_empty() {
                1
            } else {
                digits.parse().unwrap_or(usize::MAX)
            },
            dir,
        ))
    }
}

/// Reads a guide's moves, with every trip spelt out.
pub fn read(text: &str, ruleset: Ruleset) -> Result<Vec<Action>, BadMove> {
    let mut reader = Reader {
        text,
        rest: text,
        steps_per_move: steps_per_move(ruleset),
        allowance: MOST_MOVES,
    };
    Ok(reader.path(0)?.out)
}

/// Writes moves with counts, letters and waits only.
pub fn write(actions: &[Action], ruleset: Ruleset) -> String {
    let (mut text, mut after_single) = (String::new(), false);
    for group in actions.chunk_by(|a, b| a == b && matches!(a, Action::Move(_))) {
        let is_single = matches!(group, [Action::Move(_)]);
        if !(text.is_empty() || (is_single && after_single)) {
            text.push(' ');
        }
        after_single = is_single;
        text += &match group[0] {
            Action::Move(dir) if is_single => LETTERS[dir as usize].0.to_string(),
            Action::Move(dir) => format!("{}{}", group.len(), LETTERS[dir as usize].0),
            Action::Wait(steps) => {
                let quarters = steps * (4 / steps_per_move(ruleset));
                match (
                    quarters / 4,
                    ["", "1/4", "1/2", "3/4"][quarters as usize % 4],
                ) {
                    (whole, "") => format!("[{whole}]"),
                    (0, part) => format!("[{part}]"),
                    (whole, part) => format!("[{whole} {part}]"),
                }
            }
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trips_are_spelt_out() {
        for (guide, plain) in [
            ("3RU, (chip) [0.5]", "3R U [1/2]"),
            ("2R; D. Then U, and then L.", "2R DUL"),
            ("(2R U)", "2R UD 2L"),
            ("(L, 2D)", "LR 2D 2U"),
            ("(2U [R] U)", "2U RLU 3D"),
            ("(U [1 :2] U)", "U [1] UD [2] D"),
            ("(U [:2R] U [1 1/2])", "2U [1 1/2] D 2R 2L D"),
        ] {
            assert_eq!(
                write(&read(guide, Ruleset::Ms).unwrap(), Ruleset::Ms),
                plain
            );
        }
    }

    #[test]
    fn what_needs_the_prose_around_it_is_refused() {
        for (guide, offset) in [
            ("2R >[U]", 3),
            ("1:A", 1),
            ("R-U", 1),
            ("[1/4]", 1),
            ("(R", 2),
            ("2000000R", 8),
        ] {
            assert_eq!(
                read(guide, Ruleset::Ms).unwrap_err().offset,
                offset,
                "{guide}"
            );
        }
    }
}
