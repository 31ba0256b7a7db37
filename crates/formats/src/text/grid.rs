//! A map as a grid of symbols, and the legend that says what each stands for.

use std::{collections::HashMap, fmt::Write};

use chipwright_level::{Pos, Size};

use super::{
    entries::{Source, clip, lines},
    names::Named,
};
use crate::Fault;

/// The symbols that need no legend. They mean the same in both games.
#[rustfmt::skip]
pub(super) const DEFAULT_LEGEND: &[(&str, &str)] = &[
    (".", "floor"), ("#", "wall"), ("@", "Chip south"), ("E", "exit"), ("c", "computer chip"),
    ("S", "socket"), ("?", "hint"), ("O", "block"), ("~", "water"), ("*", "fire"), ("_", "ice"),
    (":", "gravel"), ("%", "dirt"), ("X", "bomb"), ("T", "teleport"), ("U", "trap"), ("$", "thief"),
    ("^", "force floor north"), ("v", "force floor south"), ("<", "force floor west"),
    (">", "force floor east"), ("&", "random force floor"),
    ("F", "ice corner north-west"), ("7", "ice corner north-east"),
    ("J", "ice corner south-east"), ("L", "ice corner south-west"),
    ("r", "red key"), ("b", "blue key"), ("g", "green key"), ("y", "yellow key"),
    ("R", "red door"), ("B", "blue door"), ("G", "green door"), ("Y", "yellow door"),
    ("w", "flippers"), ("f", "fire boots"), ("k", "skates"), ("m", "suction boots"),
    ("1", "green button"), ("2", "red button"), ("3", "brown button"), ("4", "blue button"),
    ("[", "shut toggle wall"), ("]", "open toggle wall"), ("=", "real blue wall"),
    ("-", "fake blue wall"), ("i", "invisible wall"), ("h", "hidden wall"), ("!", "recessed wall"),
];

/// Symbols with the words for each, both slices of the source.
pub(super) type Legend<'a> = HashMap<&'a str, &'a str>;

/// Adds lines of `symbol = words`. A `;` may stand for a line break.
pub(super) fn read_legend<'a>(
    source: Source,
    value: &'a str,
    legend: &mut Legend<'a>,
) -> Result<(), Fault> {
    for mut rest in lines(value).filter(|line| !line.starts_with("// ")) {
        while let Some(first) = rest.chars().next() {
            let equals = rest[first.len_utf8()..]
                .find('=')
                .map(|at| at + first.len_utf8());
            let symbol = rest[..equals.unwrap_or(rest.len())].trim();
            let Some(equals) = equals.filter(|_| !symbol.contains(char::is_whitespace)) else {
                return Err(source.fault(
                    rest,
                    "expected `symbol = tile`, such as `a = bug north on gravel`",
                ));
            };
            let (words, next) = rest[equals + 1..]
                .split_once("; ")
                .unwrap_or((&rest[equals + 1..], ""));
            if legend.insert(symbol, words.trim()).is_some() {
                return Err(source.fault(
                    symbol,
                    format!("`{}` is in this legend twice", clip(symbol)),
                ));
            }
            rest = next.trim_start();
        }
    }
    Ok(())
}

pub(super) fn read_cell<T: Named>(source: Source, words: &str) -> Result<T, Fault> {
    let words = words.trim();
    if words.len() > 400 {
        return Err(source.fault(words, "this is too long to describe a cell"));
    }
    T::from_words(words).map_err(|cause| source.fault(words, cause))
}

/// The rows of a map. If any has a space in it, spaces separate the symbols, which may then be longer.
pub(super) fn read_rows<T: Named>(
    source: Source,
    value: &str,
    legends: [&Legend; 2],
) -> Result<Vec<Vec<T>>, Fault> {
    let spaced = lines(value).any(|row| row.contains(char::is_whitespace));
    let mut known: HashMap<&str, T> = HashMap::new();
    let mut rows: Vec<Vec<T>> = Vec::new();
    for row in lines(value) {
        let symbols: Vec<&str> = if spaced {
            row.split_whitespace().take(256).collect()
        } else {
            row.split_inclusive(|_| true).take(256).collect()
        };
        if symbols.len() > 255 || rows.len() == 255 {
            return Err(source.fault(row, "a map is at most 255 cells each way"));
        }
        if let Some(first) = rows.first().filter(|first| first.len() != symbols.len()) {
            return Err(source.fault(
                row,
                format!(
                    "this row has {} cells, but the first has {}",
                    symbols.len(),
                    first.len()
                ),
            ));
        }
        let mut cell = |symbol| {
            if let Some(&cell) = known.get(symbol) {
                return Ok(cell);
            }
            let cell = match legends.iter().find_map(|legend| legend.get(symbol)) {
                Some(words) => read_cell(source, words)?,
                None => default_cell(symbol).ok_or_else(|| {
                    let hint = if spaced {
                        " (a row has a space, so spaces separate all the symbols; floor is `.`)"
                    } else {
                        ""
                    };
                    source.fault(
                        symbol,
                        format!("`{}` is not in the legend{hint}", clip(symbol)),
                    )
                })?,
            };
            known.insert(symbol, cell);
            Ok(cell)
        };
        rows.push(
            symbols
                .into_iter()
                .map(&mut cell)
                .collect::<Result<_, Fault>>()?,
        );
    }
    Ok(rows)
}

fn default_cell<T: Named>(symbol: &str) -> Option<T> {
    let (_, words) = DEFAULT_LEGEND.iter().find(|(known, _)| *known == symbol)?;
    T::from_words(words).ok()
}

/// Writes the cells from `from` to `to` inclusive as `head`, then the legend that they need.
pub(super) fn write<T: Named>(
    out: &mut String,
    head: &str,
    size: Size,
    cells: &[T],
    from: Pos,
    to: Pos,
) {
    let row = |y: u8| &cells[size.index(Pos::new(from.x, y))..=size.index(Pos::new(to.x, y))];
    let defaults: HashMap<T, &str> = DEFAULT_LEGEND
        .iter()
        .filter_map(|&(symbol, _)| Some((default_cell(symbol)?, symbol)))
        .collect();
    let mut symbols: HashMap<T, String> = HashMap::new();
    let mut others = Vec::new();
    for &cell in (from.y..=to.y).flat_map(row) {
        symbols.entry(cell).or_insert_with(|| {
            let symbol = defaults.get(&cell);
            others.extend(symbol.is_none().then(|| (cell.describe(), cell)));
            symbol.map_or(String::new(), |&symbol| symbol.into())
        });
    }
    others.sort_by(|a, b| a.0.cmp(&b.0));

    // Spare symbols go first, so that a default one changes its meaning only in a crowded level.
    let is_default = |c: &char| {
        DEFAULT_LEGEND
            .iter()
            .any(|(symbol, _)| symbol.starts_with(*c))
    };
    let printable = ('a'..='z')
        .chain('A'..='Z')
        .chain('0'..='9')
        .chain("+(){}|,'`\"\\".chars());
    let (reused, mut free): (Vec<char>, Vec<char>) = printable.partition(is_default);
    let spare = free.len();
    free.extend(
        reused
            .into_iter()
            .filter(|&c| !symbols.values().any(|symbol| symbol.starts_with(c))),
    );
    let spaced = others.len() > free.len() && from.x < to.x;
    let mut legend = String::new();
    for (index, (words, cell)) in others.iter().enumerate() {
        let symbol = if spaced {
            long_symbol(index)
        } else if free.is_empty() {
            // Only a map one cell wide gets here, and its rows cannot show that they are spaced.
            char::from_u32(0x100 + index as u32)
                .unwrap_or('?')
                .to_string()
        } else {
            let initial = |c: &char| {
                words
                    .chars()
                    .next()
                    .is_some_and(|first| first.eq_ignore_ascii_case(c))
            };
            let unspent = &free[..spare.saturating_sub(index)];
            free.remove(unspent.iter().position(initial).unwrap_or(0))
                .to_string()
        };
        let _ = writeln!(legend, "  {symbol} = {words}");
        symbols.insert(*cell, symbol);
    }

    let width = if spaced {
        long_symbol(others.len() - 1).len() + 1
    } else {
        1
    };
    let _ = writeln!(out, "{head}:");
    for y in from.y..=to.y {
        let line: String = row(y)
            .iter()
            .map(|cell| format!("{:width$}", symbols[cell]))
            .collect();
        let _ = writeln!(out, "  {}", line.trim_end());
    }
    if !legend.is_empty() {
        out.extend(["legend:\n", &legend]);
    }
}

/// `aa`, `ab` and so on, with a third letter once those run out.
fn long_symbol(index: usize) -> String {
    let letter =
        |n: usize| char::from(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[n % 52]);
    let digits = [index / (52 * 52), index / 52, index];
    digits[usize::from(digits[0] == 0)..]
        .iter()
        .map(|&digit| letter(digit))
        .collect()
}
