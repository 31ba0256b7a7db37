//! Reading the service's lists, in which any field may be absent, null or of another type.

use chipwright_library::printable;
use serde_json::Value;

use super::Cause;

const LONGEST_LINE: usize = 200;
const LONGEST_PARAGRAPH: usize = 2000;

/// The entries that could be read, and the count of the rest.
pub(super) struct List<T> {
    pub(super) entries: Vec<T>,
    pub(super) skipped: usize,
}

pub(super) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub(super) fn list<T>(bytes: &[u8], entry: impl Fn(&Value) -> Option<T>) -> Result<List<T>, Cause> {
    let text = String::from_utf8_lossy(without_mark(bytes));
    // Each entry is parsed by itself, so that one with a broken escape or number spoils no other.
    let all: Vec<&serde_json::value::RawValue> =
        serde_json::from_str(&text).map_err(|error| match error.is_eof() {
            true => Cause::Cut,
            false => Cause::Unreadable("it is not a list in JSON".into()),
        })?;
    let values = all
        .iter()
        .filter_map(|raw| serde_json::from_str(raw.get()).ok());
    let entries: Vec<T> = values.filter_map(|value| entry(&value)).collect();
    Ok(List {
        skipped: all.len() - entries.len(),
        entries,
    })
}

fn shortened(text: &str, most: usize) -> String {
    let mut short: String = text.trim().chars().take(most).collect();
    short.extend((short.len() < text.trim().len()).then_some('…'));
    printable(&short).into()
}

/// Text from outside, made fit to show on one line.
pub(super) fn line(text: &str) -> String {
    shortened(text, LONGEST_LINE)
}

/// A name or title, unless it is blank.
pub(super) fn text(value: &Value) -> Option<String> {
    let number = value.as_number().map(ToString::to_string);
    value
        .as_str()
        .map(line)
        .or(number)
        .filter(|text| !text.is_empty())
}

pub(super) fn paragraph(value: &Value) -> String {
    shortened(value.as_str().unwrap_or_default(), LONGEST_PARAGRAPH)
}

/// A whole number, also as `12.0` or `"12"`.
pub(super) fn number<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then(|| T::try_from(number as i64).ok())?
}

/// Whether two names are one, whatever their letter case and spacing.
pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    let words = |name: &str| {
        line(name)
            .to_lowercase()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    words(a) == words(b)
}
