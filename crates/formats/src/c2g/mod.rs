//! C2G scripts, which string Steam levels into a set (`docs/reference/format-c2m.md`, 8).

mod machine;
mod tokens;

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
    let mut unhonoured = None;
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((line, rest)) = lines.next() {
        let mut tokens = Tokens { rest };
        let mut previous = None;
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
                    break;
                }
                (Some(Token::Directive("chain")), Token::Text(path)) => {
                    script.steps.push(Step::Chain(reference(path)));
                }
                (Some(Token::Directive("chdir")), Token::Text(path)) => {
                    folder = within(&folder, path) + "/";
                }
                (_, Token::Directive("script")) => {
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
                (_, Token::Directive(word @ ("goto" | "do"))) => {
                    unhonoured = unhonoured.or(Some((line, word)))
                }
                (Some(Token::Number(1..)), Token::Variable("enter")) => {
                    unhonoured = unhonoured.or(Some((line, "enter")))
                }
                (Some(Token::Number(flags)), Token::Variable("flags")) if flags & 0x30 != 0 => {
                    unhonoured = unhonoured.or(Some((line, "flags")));
                }
                _ => {}
            }
            if folder.len() > 4096 || script.steps.len() > 3 * limits::LEVELS {
                return Err(Place::Line(line).fault("the script passes the limit of 100,000 levels, or of 4,096 characters in a path"));
            }
        }
        script.note_meta(tokens.rest);
    }
    if let Some((line, word)) = unhonoured {
        warnings.add(
            Place::Line(line),
            format!("`{word}` is not honoured: the levels come in the order written, and each starts afresh"),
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

/// Writes a script. A double quote, which no string can hold, becomes a single one.
pub fn write(script: &Script) -> Vec<u8> {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "'").replace(['\r', '\n'], " "));
    let mut lines = vec![format!(
        "game {}",
        quoted(script.name.as_deref().unwrap_or_default())
    )];
    for (key, value) in [("by", &script.author), ("description", &script.description)] {
        lines.extend(value.lines().map(|line| format!("; meta {key}: {line}")));
    }
    for step in &script.steps {
        match step {
            Step::Map(map) => lines.push(format!("map {}", quoted(&map.path.replace('/', "\\")))),
            Step::Chain(next) => {
                lines.push(format!("chain {}", quoted(&next.path.replace('/', "\\"))))
            }
            Step::Page(page) => {
                lines.push("script".into());
                lines.extend(page.lines().map(quoted));
                lines.push(";".into());
            }
        }
    }
    let text = lines.join("\r\n") + "\r\n";
    to_1252(&text).unwrap_or_else(|_| format!("\u{feff}{text}").into_bytes())
}
