//! The JSON routes of SuperCC and ExaCC (`docs/reference/format-routes.md`, 1 to 4).

use chipwright_level::{Dir, Input, Keys, Ruleset, Start};
use serde::Serializer;
use serde_json::Value;

use crate::{
    Fault, Place, decode_text, limits,
    text::{
        moves::{self, ACTIONS},
        route::LevelName,
    },
};

const STEPPINGS: [&str; 8] = [
    "EVEN", "EVEN1", "EVEN2", "EVEN3", "ODD", "ODD1", "ODD2", "ODD3",
];
/// Clockwise from north.
const SLIDES: [&str; 4] = ["UP", "RIGHT", "DOWN", "LEFT"];
/// Parsed JSON takes many times the room of its text, and a day of moves is a fraction of this.
const MOST_BYTES: usize = 16 << 20;

/// The input of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// Keys, or a click given as an offset from Chip.
    Input(Input),
    /// A click on a cell of the 9 by 9 view, from 0 to 80 in reading order. Only an engine can tell which cell that is.
    ViewCell(u8),
}

/// A route in either JSON form: SuperCC's for MS and Lynx, and ExaCC's for Steam.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonRoute {
    /// The rules.
    pub ruleset: Ruleset,
    /// The starting conditions.
    pub start: Start,
    /// What is given on each [step](moves::ticks_per_step).
    pub steps: Vec<Press>,
    /// ExaCC: the set's name.
    pub set: String,
    /// ExaCC: the level.
    pub level: LevelName,
    /// Whether we wrote it, and marked it as found by a search.
    pub machine_made: bool,
}

fn get<'a>(object: &'a Value, key: &str) -> Option<&'a Value> {
    let found = object
        .as_object()?
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(key));
    found
        .map(|(_, value)| value)
        .filter(|value| !value.is_null())
}

/// A string, or a number as a string.
fn text(object: &Value, key: &str) -> Option<String> {
    get(object, key).map(|value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    })
}

fn fault(key: &str, cause: impl Into<String>) -> Fault {
    Place::Section(key.into()).fault(cause)
}

fn choice(object: &Value, key: &str, names: &[&str]) -> Result<Option<usize>, Fault> {
    let find = |value: String| {
        let found = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(value.trim()));
        found.ok_or_else(|| {
            fault(
                key,
                format!("`{value:.60}` is not one of: {}", names.join(", ")),
            )
        })
    };
    text(object, key).map(find).transpose()
}

fn number(object: &Value, key: &str, least: i64, most: i64) -> Result<Option<i64>, Fault> {
    let parse = |value: String| {
        let number = value
            .trim()
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| {
            fault(
                key,
                format!("`{value:.60}` is not a whole number from {least} to {most}"),
            )
        })
    };
    text(object, key).map(parse).transpose()
}

/// The moves of the chosen route in an ExaCC project.
fn project_moves(model: &Value) -> Option<String> {
    let contents = get(model, "Contents")?;
    let pick = |list: &Value, key: &Value| -> Option<usize> {
        key.as_u64().map(|n| n as usize).filter(|_| list.is_array())
    };
    let mut moves = String::new();
    for entry in get(contents, "construction")?.as_array()? {
        let mut value = contents;
        for (list, key) in [("nodes", "from"), ("connections", "conn")] {
            let (list, key) = (get(value, list)?, get(entry, key)?);
            value = match pick(list, key) {
                Some(index) => list.get(index)?,
                None => list.get(key.as_str().map_or_else(|| key.to_string(), str::to_owned))?,
            };
        }
        moves += get(value, "moves")?.as_str()?;
        if moves.len() > MOST_BYTES {
            return None;
        }
    }
    Some(moves)
}

/// Reads a route, or the chosen route of an ExaCC project.
pub fn read(bytes: &[u8]) -> Result<JsonRoute, Fault> {
    if bytes.len() > MOST_BYTES {
        return Err(Fault::new(
            "a JSON route is at most 16 MiB, which is past the limit of 24 hours",
        ));
    }
    let root: Value = serde_json::from_str(&decode_text(bytes))
        .map_err(|error| Fault::new(format!("it is not valid JSON: {error}")))?;
    let is_exacc = ["For", "Blobmod", "ExportApp", "Model"]
        .iter()
        .any(|key| get(&root, key).is_some());
    let ruleset = match choice(&root, "Rule", &["MS", "LYNX", "Steam"])? {
        Some(index) => [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam][index],
        None if is_exacc => Ruleset::Steam,
        None => Ruleset::Ms,
    };
    let moves = match (get(&root, "Moves"), get(&root, "Model")) {
        (Some(Value::String(moves)), _) => moves.clone(),
        (Some(_), _) => return Err(fault("Moves", "it is not a string")),
        (None, Some(model)) => {
            project_moves(model).ok_or_else(|| fault("Model", "it does not lead to a route"))?
        }
        (None, None) => {
            return Err(Fault::new(
                "the key `Moves` is missing, so this is no route",
            ));
        }
    };
    let mut start = Start::standard(ruleset);
    let slide = match number(&root, "Initial Slide", 0, 3) {
        Ok(Some(index)) => index as usize,
        _ => choice(&root, "Initial Slide", &SLIDES)?.unwrap_or(0),
    };
    if ruleset != Ruleset::Ms {
        start.first_slide = Dir::from_clockwise(slide as u8);
    }
    start.stepping = choice(&root, "Step", &STEPPINGS)?.unwrap_or(0) as u8;
    start.seed = number(&root, "Seed", i32::MIN.into(), u32::MAX.into())?.unwrap_or(0) as u32;
    start.blob_modifier =
        number(&root, "Blobmod", 0, 255)?.map_or(start.blob_modifier, |modifier| modifier as u8);
    let target = get(&root, "For").unwrap_or(&Value::Null);
    Ok(JsonRoute {
        ruleset,
        start,
        steps: read_steps(&moves, ruleset)?,
        set: text(target, "Set").unwrap_or_default(),
        level: LevelName {
            position: number(target, "LevelNumber", 0, i32::MAX.into())?
                .map(|number| number as usize),
            title: text(target, "LevelName").unwrap_or_default(),
            password: String::new(),
        },
        machine_made: get(&root, "MachineMade").is_some(),
    })
}

fn read_steps(moves: &str, ruleset: Ruleset) -> Result<Vec<Press>, Fault> {
    let most = (limits::replay_ticks(ruleset) / moves::ticks_per_step(ruleset)) as usize;
    let (mut steps, mut actions) = (Vec::new(), Keys::NONE);
    let mut symbols = (1..).zip(moves.chars());
    while let Some((position, symbol)) = symbols.next() {
        let bad = |cause: String| fault("Moves", format!("character {position}: {cause}"));
        let action = ACTIONS
            .iter()
            .find(|action| action.1 == symbol && ruleset == Ruleset::Steam);
        let keys = |keys: Keys| {
            Press::Input(if (keys | actions).is_empty() {
                Input::None
            } else {
                (keys | actions).into()
            })
        };
        let (press, capital) = match (symbol, moves::direction(symbol), action) {
            _ if symbol.is_whitespace() => continue,
            (_, _, Some(&(key, _))) => {
                actions = actions | key;
                continue;
            }
            (_, Some((direction, capital)), _) => (keys(direction), capital),
            ('-' | '_', ..) => (keys(Keys::NONE), symbol == '_'),
            ('\u{af}'..='\u{ff}', ..) if ruleset == Ruleset::Ms => {
                (Press::ViewCell((0xFF - symbol as u32) as u8), false)
            }
            ('\u{100}'..='\u{150}', ..) if ruleset == Ruleset::Ms => {
                (Press::ViewCell((0x150 - symbol as u32) as u8), true)
            }
            ('\u{1}', ..) if ruleset == Ruleset::Ms => {
                let mut offset = || {
                    symbols
                        .next()
                        .filter(|&(_, c)| c as u32 <= 18)
                        .map(|(_, c)| c as i8 - 9)
                };
                let (dx, dy) = offset()
                    .zip(offset())
                    .ok_or_else(|| bad("this click has no valid offsets".into()))?;
                (Press::Input(Input::Click { dx, dy }), false)
            }
            _ => {
                return Err(bad(format!(
                    "{symbol:?} is not a move under the {} rules",
                    ruleset.title()
                )));
            }
        };
        actions = Keys::NONE;
        steps.push(press);
        if capital {
            steps.extend((1..moves::steps_per_move(ruleset)).map(|_| Press::Input(Input::None)));
        }
        if steps.len() > most {
            return Err(fault("Moves", limits::REPLAY_TOO_LONG));
        }
    }
    Ok(steps)
}

/// Writes SuperCC's form, or ExaCC's for Steam. An input that the form lacks becomes the nearest
/// that it has, or a wait, so read the result back and replay it.
pub fn write(route: &JsonRoute) -> Vec<u8> {
    let mut moves = String::new();
    for &press in &route.steps {
        let keys = match press {
            Press::ViewCell(cell) => {
                moves.push(char::from(0xFF - cell.min(80)));
                continue;
            }
            Press::Input(input) => input.keys(),
        };
        let (vertical, horizontal) = keys.directions();
        let horizontal = horizontal.filter(|_| route.ruleset != Ruleset::Ms || vertical.is_none());
        let actions = if route.ruleset == Ruleset::Steam {
            keys.without(Keys::from_bits(15))
        } else {
            Keys::NONE
        };
        let keys = [vertical, horizontal]
            .into_iter()
            .flatten()
            .fold(actions, |keys, dir| keys | dir.into());
        moves += &moves::symbol(if keys.is_empty() {
            Input::None
        } else {
            keys.into()
        });
    }
    let start = route.start;
    let slide = SLIDES[usize::from(start.first_slide.clockwise())];
    let mut fields: Vec<(&str, Value)> = vec![("Moves", moves.into())];
    if route.ruleset == Ruleset::Steam {
        let target = serde_json::json!({"Set": route.set, "LevelName": route.level.title, "LevelNumber": route.level.position});
        fields.extend([
            ("Rule", "Steam".into()),
            ("Blobmod", start.blob_modifier.into()),
            ("Initial Slide", slide.into()),
            ("For", target),
            ("ExportApp", "chipwright".into()),
        ]);
    } else {
        fields.extend([
            ("Seed", (start.seed & 0x7FFF_FFFF).to_string().into()),
            ("Step", STEPPINGS[usize::from(start.stepping & 7)].into()),
            (
                "Rule",
                if route.ruleset == Ruleset::Ms {
                    "MS"
                } else {
                    "LYNX"
                }
                .into(),
            ),
            ("Encode", "UTF-8".into()),
            ("Initial Slide", slide.into()),
        ]);
    }
    fields.extend(
        route
            .machine_made
            .then(|| ("MachineMade", "chipwright".into())),
    );
    let mut out = Vec::new();
    (&mut serde_json::Serializer::new(&mut out))
        .collect_map(fields)
        .expect("strings and numbers can be written");
    out.push(b'\n');
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_gives_its_chosen_route() {
        let project = r#"{"Model":{"Type":"graph","Contents":{"rootNode":0,"construction":[{"from":0,"conn":1},{"from":1,"conn":0}],
            "nodes":[{"connections":[{"moves":"l"},{"moves":"pr"}]},{"connections":[{"moves":"s-"}]}]}}}"#;
        let steps =
            [Keys::DROP | Dir::East.into(), Keys::SWITCH].map(|keys| Press::Input(keys.into()));
        assert_eq!(read(project.as_bytes()).unwrap().steps, steps);
    }

    #[test]
    fn a_symbol_that_the_ruleset_lacks_is_placed() {
        let fault = read(br#"{"moves":"r- pr","rule":"lynx"}"#).unwrap_err();
        assert_eq!(
            fault.to_string(),
            "Moves: character 4: 'p' is not a move under the Lynx rules"
        );
    }
}
