//! Runs a script as far as its first level, to see that it gets there.

use std::collections::HashMap;

use super::tokens::{Token, Tokens};
use crate::{Fault, Place, limits::SCRIPT_STATEMENTS};

#[derive(Clone, Copy)]
enum Value {
    Number(i32),
    Variable(&'static str),
}

/// Where to go after a line.
enum Next {
    Line(usize),
    Level,
}

struct Machine<'a> {
    labels: HashMap<String, usize>,
    variables: HashMap<&'a str, i32>,
    random: u32,
    statements: usize,
}

/// Counts the statements run before the first level, and refuses a script that loops there.
pub(super) fn reach_first_level(text: &str) -> Result<usize, Fault> {
    // Tokens are kept, so that a loop over a line of padding costs nothing for the padding.
    let mut parsed: HashMap<usize, Vec<Token>> = HashMap::new();
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    let numbers: Vec<usize> = (0..)
        .zip(text.lines())
        .filter(|(_, l)| !l.is_empty())
        .map(|(n, _)| n)
        .collect();
    let mut machine = Machine {
        labels: HashMap::new(),
        variables: HashMap::from([("level", 1)]),
        random: 1,
        statements: 0,
    };
    for (&number, &rest) in numbers.iter().zip(&lines) {
        if rest.contains('#')
            && let Some(Token::Label(label)) = (Tokens { rest }).next()
        {
            machine.labels.entry(label.to_lowercase()).or_insert(number);
        }
    }
    let mut number = 0;
    loop {
        let index = numbers.partition_point(|&n| n < number);
        let Some(&rest) = lines.get(index) else {
            return Ok(machine.statements);
        };
        number = numbers[index];
        let tokens = parsed
            .entry(number)
            .or_insert_with(|| Tokens { rest }.take(SCRIPT_STATEMENTS + 1).collect());
        let Next::Line(next) = machine.run_line(number, tokens) else {
            return Ok(machine.statements);
        };
        if machine.statements > SCRIPT_STATEMENTS {
            return Err(Place::Line(number + 1).fault(
                "the script is in an endless loop: 1,000,000 statements ran without reaching a level",
            ));
        }
        number = next;
    }
}

impl Machine<'_> {
    fn run_line(&mut self, number: usize, tokens: &[Token]) -> Next {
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
                (Token::Number(value), _) => stack.push(Value::Number(value)),
                (Token::Variable(name), _) => stack.push(Value::Variable(name)),
                (Token::Operator(operator), _) => {
                    if let [.., lower, upper] = stack[..] {
                        stack.truncate(stack.len() - 2);
                        stack.push(Value::Number(self.operate(operator, lower, upper)));
                    }
                }
                (Token::Directive("map" | "chain"), Some(Token::Text(_))) => return Next::Level,
                (Token::Directive("goto"), Some(Token::Label(label))) => {
                    let target = self.labels.get(&label.to_lowercase());
                    return Next::Line(target.unwrap_or(&number) + 1);
                }
                (Token::Directive("do"), _)
                    if stack.pop().is_some_and(|top| self.number(top) == 0) =>
                {
                    break;
                }
                (Token::Directive("edit"), _) => break,
                _ => {}
            }
        }
        match usize::try_from(self.variables["line"]) {
            Ok(line) if line != number => Next::Line(line),
            _ => Next::Line(number + 1),
        }
    }

    fn number(&mut self, value: Value) -> i32 {
        match value {
            Value::Number(number) => number,
            Value::Variable("rand") => {
                self.random = self.random.wrapping_mul(1_103_515_245).wrapping_add(12_345);
                (self.random >> 16) as i32
            }
            Value::Variable(name) => self.variables.get(name).copied().unwrap_or(0),
        }
    }

    fn operate(&mut self, operator: &str, lower: Value, upper: Value) -> i32 {
        let (a, b) = (self.number(lower), self.number(upper));
        match operator {
            "=" => {
                if let Value::Variable(name) = upper
                    && name != "score"
                {
                    self.variables.insert(name, a);
                }
                a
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
        }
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
