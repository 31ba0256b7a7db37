//! Runs a script's arithmetic and jumps.

use std::collections::{HashMap, HashSet};

use super::tokens::{Token, Tokens};
use crate::{Fault, Place, limits::SCRIPT_STATEMENTS};

#[derive(Clone, Copy)]
enum Value {
    /// With whether it is the same whenever the set is played.
    Number(i32, bool),
    Variable(&'static str),
}

/// Where to go after a line.
enum Next {
    Line(usize),
    Level,
}

#[derive(Clone, Debug)]
pub(super) struct Machine {
    variables: HashMap<&'static str, i32>,
    /// The variables whose values depend on a win or on chance.
    uncertain: HashSet<&'static str>,
    /// Whether play may have taken another way through the script than the one that was run.
    pub(super) has_strayed: bool,
    pub(super) music: String,
    random: u32,
    statements: usize,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            variables: HashMap::from([("level", 1)]),
            uncertain: HashSet::from(["rand"]),
            has_strayed: false,
            music: String::new(),
            random: 1,
            statements: 0,
        }
    }
}

/// Counts the statements run before the first level, and refuses a script that loops there.
pub(super) fn reach_first_level(text: &str) -> Result<usize, Fault> {
    let mut machine = Machine::default();
    machine.run(text).map(|()| machine.statements)
}

impl Machine {
    /// Runs as far as a `map`, a `chain` or the end.
    pub(super) fn run(&mut self, text: &str) -> Result<(), Fault> {
        // Tokens are kept, so that a loop over a line of padding costs nothing for the padding.
        let mut parsed: HashMap<usize, Vec<Token>> = HashMap::new();
        let lines: Vec<(usize, &str)> = (0..)
            .zip(text.lines())
            .filter(|(_, line)| !line.is_empty())
            .collect();
        let mut labels = HashMap::new();
        for &(number, rest) in lines.iter().filter(|(_, line)| line.contains('#')) {
            if let Some(Token::Label(label)) = (Tokens { rest }).next() {
                labels.entry(label.to_lowercase()).or_insert(number);
            }
        }
        let mut next = 0;
        while let Some(&(number, rest)) = lines.get(lines.partition_point(|line| line.0 < next)) {
            if self.statements > SCRIPT_STATEMENTS {
                return Err(Place::Line(number + 1).fault(
                    "the script is in an endless loop: 1,000,000 statements ran without reaching a level",
                ));
            }
            let tokens = parsed
                .entry(number)
                .or_insert_with(|| Tokens { rest }.take(SCRIPT_STATEMENTS + 1).collect());
            match self.run_line(number, tokens, &labels) {
                Next::Line(line) => next = line,
                Next::Level => break,
            }
        }
        Ok(())
    }

    /// A variable's value, and whether it is certain.
    pub(super) fn get(&self, name: &str) -> (i32, bool) {
        (
            self.variables.get(name).copied().unwrap_or(0),
            !self.uncertain.contains(name),
        )
    }

    pub(super) fn set(&mut self, name: &'static str, (value, is_certain): (i32, bool)) {
        self.variables.insert(name, value);
        if is_certain && name != "rand" {
            self.uncertain.remove(name);
        } else {
            self.uncertain.insert(name);
        }
    }

    fn run_line(
        &mut self,
        number: usize,
        tokens: &[Token],
        labels: &HashMap<String, usize>,
    ) -> Next {
        // A long line counts for more, or one of a million words could loop for hours.
        let weight = |token: &Token| {
            if let Token::Label(label) = token {
                1 + label.len() / 16
            } else {
                1
            }
        };
        self.statements += 1 + tokens.iter().map(weight).sum::<usize>() / 16;
        self.variables.insert("line", number as i32);
        let mut stack = Vec::new();
        for (index, &token) in tokens.iter().enumerate() {
            match (token, tokens.get(index + 1)) {
                (Token::Number(value), _) => stack.push(Value::Number(value, true)),
                (Token::Variable(name), _) => stack.push(Value::Variable(name)),
                (Token::Operator(operator), _) => {
                    if let [.., lower, upper] = stack[..] {
                        stack.truncate(stack.len() - 2);
                        stack.push(self.operate(operator, lower, upper));
                    }
                }
                (Token::Directive("map" | "chain"), Some(Token::Text(_))) => return Next::Level,
                (Token::Directive("goto"), Some(Token::Label(label))) => {
                    let target = labels.get(&label.to_lowercase());
                    self.has_strayed |= target.is_none();
                    return Next::Line(target.unwrap_or(&number) + 1);
                }
                (Token::Directive("music"), Some(&Token::Text(name))) => self.music = name.into(),
                (Token::Directive("do"), _) => {
                    let (value, is_certain) = stack.pop().map_or((1, true), |top| self.number(top));
                    self.has_strayed |= !is_certain;
                    if value == 0 {
                        break;
                    }
                }
                (Token::Directive("edit"), _) => break,
                _ => {}
            }
        }
        match usize::try_from(self.variables["line"]) {
            Ok(line) if line != number => {
                self.has_strayed = true;
                Next::Line(line)
            }
            _ => Next::Line(number + 1),
        }
    }

    fn number(&mut self, value: Value) -> (i32, bool) {
        match value {
            Value::Number(number, is_certain) => (number, is_certain),
            Value::Variable("rand") => {
                self.random = self.random.wrapping_mul(1_103_515_245).wrapping_add(12_345);
                ((self.random >> 16) as i32, false)
            }
            Value::Variable(name) => self.get(name),
        }
    }

    fn operate(&mut self, operator: &str, lower: Value, upper: Value) -> Value {
        let ((a, is_certain), (b, is_certain_too)) = (self.number(lower), self.number(upper));
        let result = match operator {
            "=" => {
                if let Value::Variable(name) = upper
                    && name != "score"
                {
                    self.set(name, (a, is_certain));
                }
                return Value::Number(a, is_certain);
            }
            "==" => (a == b).into(),
            "!=" => (a != b).into(),
            "<=" => (a <= b).into(),
            ">=" => (a >= b).into(),
            "<" => (a < b).into(),
            ">" => (a > b).into(),
            "&&" => (a != 0 && b != 0).into(),
            "||" => (a != 0 || b != 0).into(),
            "+" => a.wrapping_add(b),
            "-" => a.wrapping_sub(b),
            "*" => a.wrapping_mul(b),
            "/" | "%" if b == 0 => 0,
            "/" => a.wrapping_div(b),
            "%" => a.wrapping_rem(b),
            "&" => a & b,
            "|" => a | b,
            _ => a ^ b,
        };
        Value::Number(result, is_certain && is_certain_too)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_that_ends_is_accepted() {
        let script = "#again\nreg1 1 + reg1 =\nreg1 500 < do goto #again\nmap \"a.c2m\"";
        assert!(reach_first_level(script).unwrap() >= 1000);
    }

    #[test]
    fn setting_the_line_can_loop_too() {
        let fault = reach_first_level("1 0 / reg1 =\n0 line =\nmap \"a.c2m\"").unwrap_err();
        assert!(fault.cause.contains("endless loop"));
    }
}
