//! The words of a script. Whatever is not one is skipped, so there are no syntax errors.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Text(&'a str),
    Number(i32),
    Label(&'a str),
    Operator(&'static str),
    Directive(&'static str),
    Variable(&'static str),
}

const OPERATORS: &[&str] = &[
    "==", "!=", "<=", ">=", "&&", "||", "=", "<", ">", "+", "-", "*", "/", "%", "&", "|", "^",
];

#[rustfmt::skip]
const DIRECTIVES: &[&str] = &[
    "game", "map", "music", "script", "do", "goto", "chdir", "chain", "edit",
    "art", "bonus", "chips", "dlc", "end", "main", "no_l_doors", "screen", "start", "wav",
];

#[rustfmt::skip]
const VARIABLES: &[&str] = &[
    "level", "score", "line", "reg1", "reg2", "reg3", "reg4", "menu", "result", "flags", "enter",
    "speed", "exit", "gender", "tleft", "keys", "tools", "rand",
];

#[rustfmt::skip]
const CONSTANTS: &[(&str, i32)] = &[
    ("continue", 1), ("replay", 2), ("silent", 4), ("ktools", 16), ("ktime", 32), ("no_bonus", 64),
    ("male", 22), ("female", 86), ("cc2h", 2), ("cc2m", 2), ("cc2s", 2),
];

/// The tokens of one line. Once they run out, `rest` is the line's comment.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub(super) rest: &'a str,
}

impl<'a> Tokens<'a> {
    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self
            .rest
            .split_at(self.rest.find(stop).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn keyword(&mut self) -> Option<Token<'a>> {
        let operators = OPERATORS.iter().map(|&word| (word, Token::Operator(word)));
        let (word, token) = operators
            .chain(
                DIRECTIVES
                    .iter()
                    .map(|&word| (word, Token::Directive(word))),
            )
            .chain(VARIABLES.iter().map(|&word| (word, Token::Variable(word))))
            .chain(
                CONSTANTS
                    .iter()
                    .map(|&(word, value)| (word, Token::Number(value))),
            )
            .find(|(word, _)| {
                self.rest
                    .get(..word.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(word))
            })?;
        self.rest = &self.rest[word.len()..];
        Some(token)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.chars().next()? {
                ';' => return None,
                '/' if self.rest.starts_with("//") => return None,
                '"' => {
                    self.rest = &self.rest[1..];
                    let text = self.take_until(|c| c == '"');
                    self.rest = self.rest.get(1..).unwrap_or_default();
                    return Some(Token::Text(text));
                }
                '#' => return Some(Token::Label(self.take_until(char::is_whitespace))),
                '0'..='9' => {
                    let digits = self.take_until(|c| !c.is_ascii_digit()).bytes();
                    let add = |sum: i32, digit| {
                        sum.wrapping_mul(10).wrapping_add(i32::from(digit - b'0'))
                    };
                    return Some(Token::Number(digits.fold(0, add)));
                }
                other => match self.keyword() {
                    Some(token) => return Some(token),
                    None => self.rest = &self.rest[other.len_utf8()..],
                },
            }
        }
    }
}
