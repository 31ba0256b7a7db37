//! C2G scripts, which string Steam levels into a set (`docs/reference/format-c2m.md`, 8).

mod machine;
mod progress;
mod tokens;

use chipwright_level::Pack;

pub(crate) use self::progress::setting_alone;
pub use self::progress::{Progress, steam_part};
use self::tokens::{Token, Tokens};
use crate::{
    Fault, Parsed, Place,
    encoding::{decode_text, to_1252},
    fault::Warnings,
    limits,
};

/// What a script says about its set, read from top to bottom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script {
    /// The name on the `game` line.
    pub name: Option<String>,
    /// From `; meta by:` comments.
    pub author: String,
    /// From `; meta description:` comments.
    pub description: String,
    /// Levels, pages and further scripts, in the order written.
    pub steps: Vec<Step>,
    /// Whether there is music or arithmetic too, which [`write`] would not keep.
    pub has_more: bool,
    /// How many statements run before the first level or chain.
    pub statements: usize,
    /// For each step, the lines since the step before, for a [`Progress`] to run.
    pub code: Vec<String>,
    /// The first line with a jump or a condition.
    pub first_jump: Option<usize>,
    /// The first line with anything else that tells the levels nothing, such as a page's music or the game's speed.
    pub first_extra: Option<usize>,
}

/// One statement of a [`Script`] that adds to the set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A level.
    Map(Reference),
    /// Another script, which takes over.
    Chain(Reference),
    /// A page of story text.
    Page(String),
}

/// A file that a script names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The path from the script's folder, with `/` between folders and `chdir` applied.
    pub path: String,
    /// The line that names it, from 1.
    pub line: usize,
}

/// Whether a script opens with `game`, as the main script of a set does.
pub fn starts_with_game(bytes: &[u8]) -> bool {
    let text = decode_text(&bytes[..bytes.len().min(4096)]);
    text.lines().find_map(|rest| Tokens { rest }.next()) == Some(Token::Directive("game"))
}

/// Reads a script.
pub fn read(bytes: &[u8]) -> Result<Parsed<Script>, Fault> {
    let text = decode_text(bytes);
    if text.lines().nth(limits::SCRIPT_STATEMENTS * 2).is_some() {
        return Err(Fault::new(
            "the script has more than the limit of 2,000,000 lines",
        ));
    }
    let mut script = Script {
        statements: machine::reach_first_level(&text)?,
        ..Script::default()
    };
    let mut warnings = Warnings::default();
    let mut folder = String::new();
    let (mut code, mut music) = (String::new(), None);
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((line, rest)) = lines.next() {
        let mut tokens = Tokens { rest };
        let mut previous = None;
        code.extend([rest, "\n"]);
        for token in tokens.by_ref() {
            let reference = |path: &str| Reference {
                path: within(&folder, path),
                line,
            };
            script.has_more |= matches!(
                token,
                Token::Operator(_) | Token::Directive("music" | "goto")
            );
            match (previous.replace(token), token) {
                (Some(Token::Directive("game")), Token::Text(name)) => {
                    script.name.get_or_insert(name.to_owned());
                }
                (Some(Token::Directive("map")), Token::Text(path)) => {
                    script.steps.push(Step::Map(reference(path)));
                    music = None;
                    break;
                }
                (Some(Token::Directive("chain")), Token::Text(path)) => {
                    script.steps.push(Step::Chain(reference(path)));
                }
                (Some(Token::Directive("chdir")), Token::Text(path)) => {
                    folder = within(&folder, path) + "/";
                }
                (_, Token::Directive("script")) => {
                    script.first_extra = script.first_extra.or(music);
                    let mut page = String::new();
                    while let Some(text) = lines.peek().and_then(|(_, line)| page_line(line)) {
                        page.extend([text, "\n"]);
                        lines.next();
                    }
                    if !page.trim().is_empty() {
                        script
                            .steps
                            .push(Step::Page(page.trim_matches('\n').to_owned()));
                    }
                }
                (_, Token::Directive("goto" | "do"))
                | (Some(Token::Variable("line")), Token::Operator("=")) => {
                    script.first_jump.get_or_insert(line);
                }
                (_, Token::Directive("music")) => {
                    script.first_extra = script.first_extra.or(music.replace(line))
                }
                (Some(Token::Number(1..)), Token::Variable("speed")) => {
                    script.first_extra.get_or_insert(line);
                }
                (Some(Token::Number(flags)), Token::Variable("flags")) if flags & 0x0F != 0 => {
                    script.first_extra.get_or_insert(line);
                }
                _ => {}
            }
            if folder.len() > 4096 || script.steps.len() > 3 * limits::LEVELS {
                return Err(Place::Line(line).fault("the script passes the limit of 100,000 levels, or of 4,096 characters in a path"));
            }
        }
        script.note_meta(tokens.rest);
        // A page does not divide the code, so that a jump over one can be followed.
        for step in &script.steps[script.code.len()..] {
            let is_page = matches!(step, Step::Page(_));
            script.code.push(if is_page {
                String::new()
            } else {
                std::mem::take(&mut code)
            });
        }
    }
    script.first_extra = script.first_extra.or(music);
    if let Some(line) = script.first_jump {
        warnings.add(
            Place::Line(line),
            "a `goto` or `do` does not skip or repeat levels: they come in the order written",
        );
    }
    Ok(warnings.beside(script))
}

fn within(folder: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    if path.starts_with('/') {
        path
    } else {
        format!("{folder}{path}")
    }
}

fn page_line(line: &str) -> Option<&str> {
    let line = line.trim_start();
    match line.strip_prefix('"') {
        Some(text) => text.split('"').next(),
        None => line.is_empty().then_some(""),
    }
}

impl Script {
    fn note_meta(&mut self, comment: &str) {
        let meta = comment
            .trim_start_matches([';', '/', ' '])
            .strip_prefix("meta ");
        let Some((key, value)) = meta.and_then(|meta| meta.split_once(':')) else {
            return;
        };
        let field = match key.trim().to_ascii_lowercase().as_str() {
            "by" => &mut self.author,
            "description" => &mut self.description,
            _ => return,
        };
        if !field.is_empty() {
            field.push('\n');
        }
        field.push_str(value.trim());
    }
}

/// Text with nothing that could end a line. A double quote, which no string can hold, becomes a single one.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('"', "'").replace(char::is_control, " ")
    )
}

fn opening(name: &str, author: &str, description: &str) -> Vec<String> {
    let mut lines = vec![format!("game {}", quoted(name))];
    for (key, value) in [("by", author), ("description", description)] {
        lines.extend(
            value
                .lines()
                .map(|line| format!("; meta {key}: {}", line.replace(char::is_control, " "))),
        );
    }
    lines
}

fn page(text: &str) -> Vec<String> {
    [
        vec!["script".into()],
        text.lines().map(quoted).collect(),
        vec![";".into()],
    ]
    .concat()
}

fn naming(directive: &str, path: &str) -> String {
    format!("{directive} {}", quoted(&path.replace('/', "\\")))
}

fn encode(lines: &[String]) -> Vec<u8> {
    let text = lines.join("\r\n") + "\r\n";
    to_1252(&text).unwrap_or_else(|_| format!("\u{feff}{text}").into_bytes())
}

/// Writes a script's name, credits and steps.
pub fn write(script: &Script) -> Vec<u8> {
    let mut lines = opening(
        script.name.as_deref().unwrap_or_default(),
        &script.author,
        &script.description,
    );
    lines.extend(script.steps.iter().flat_map(|step| match step {
        Step::Map(map) => vec![naming("map", &map.path)],
        Step::Chain(next) => vec![naming("chain", &next.path)],
        Step::Page(text) => page(text),
    }));
    encode(&lines)
}

/// Writes the script for a set whose levels are at `paths`, with their numbers, music, story and settings.
pub fn write_for<'a>(pack: &Pack, paths: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let about = [&pack.description, "\n", &pack.copyright].concat();
    let (mut lines, mut progress) = (
        opening(&pack.name, &pack.author, about.trim()),
        Progress::default(),
    );
    for (level, path) in pack.levels.iter().zip(paths) {
        let story = &level.story;
        lines.extend(story.prologue.iter().flat_map(|text| page(text)));
        lines.extend(progress.lead_to(level));
        lines.extend((!story.music.is_empty()).then(|| format!("music {}", quoted(&story.music))));
        lines.push(naming("map", path));
        lines.extend(story.epilogue.iter().flat_map(|text| page(text)));
    }
    encode(&lines)
}
