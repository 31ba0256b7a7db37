//! One route of the workbench, as it is stored.

use chipwright_level::{Input, MouseTiming, Move, Replay, Tool};
use chipwright_rules::{Report, Status};
use serde::{Deserialize, Serialize};

use crate::store::route_text;
use crate::timeline::{Listed, Tampering, first_difference};

/// A whole route, from the first tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// Its name in the list.
    pub name: String,
    /// The user's note, or what a search said of it.
    pub note: String,
    /// Its conditions and moves. `ticks` is the position at which it stops.
    #[serde(with = "route_text")]
    pub(super) route: Replay,
    pub(super) edits: Vec<HandEdit>,
    /// The text that it was last typed as, comments and all. Its end may be out of date.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) typed: String,
    /// How it ends, once it has been played through.
    pub ending: Option<Ending>,
}

/// How a branch ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// Whether it wins, loses, or (`None`) just stops.
    pub won: Option<bool>,
    /// The game time.
    pub ticks: u32,
    /// The seconds on the clock, or `None` if untimed.
    #[serde(default)]
    pub seconds_left: Option<u32>,
    /// Steam: bonus points.
    #[serde(default)]
    pub bonus: i32,
}

impl From<Report> for Ending {
    fn from(report: Report) -> Self {
        Self {
            won: report.outcome.map(|_| report.won()),
            ticks: report.ticks,
            seconds_left: report.seconds_left,
            bonus: report.bonus,
        }
    }
}

/// Counters set and lists reordered by hand at one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct HandEdit {
    pub(super) position: u32,
    chips: i32,
    keys: [i32; 4],
    /// File codes.
    tools: [Option<u8>; 4],
    ticks_left: Option<u32>,
    seconds_left: Option<u32>,
    #[serde(default)]
    pub(super) moved_up: Vec<Listed>,
}

impl HandEdit {
    pub(super) fn new(position: u32, status: &Status, moved_up: Vec<Listed>) -> Self {
        let Status {
            chips,
            keys,
            ticks_left,
            seconds_left,
            ..
        } = *status;
        Self {
            position,
            chips,
            keys,
            tools: status.tools.map(|tool| tool.map(Tool::code)),
            ticks_left,
            seconds_left,
            moved_up,
        }
    }

    fn tampering(&self) -> Tampering {
        let mut status = Status::default();
        (status.chips, status.keys) = (self.chips, self.keys);
        (status.ticks_left, status.seconds_left) = (self.ticks_left, self.seconds_left);
        status.tools = self
            .tools
            .map(|code| Tool::ALL.into_iter().find(|tool| Some(tool.code()) == code));
        Tampering {
            position: self.position,
            status,
            moved_up: self.moved_up.clone(),
        }
    }
}

impl Branch {
    pub(super) fn new(name: String, route: Replay) -> Self {
        Self {
            name,
            note: String::new(),
            route,
            edits: Vec::new(),
            typed: String::new(),
            ending: None,
        }
    }

    /// Its inputs.
    pub fn moves(&self) -> &[Move] {
        &self.route.moves
    }

    /// The route with every input that was entered, whether or not the game takes it.
    pub fn as_entered(&self) -> Replay {
        self.route.clone()
    }

    /// The position at which it stops, unless the game ends sooner.
    pub fn end(&self) -> u32 {
        self.route.ticks
    }

    /// Whether the counters or lists were changed by hand, which bars it from being a solution.
    pub fn is_experiment(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Whether a search made any of it.
    pub fn is_machine_made(&self) -> bool {
        self.route.machine_made
    }

    /// Whether it is played as the 1992 program would.
    pub fn is_1992(&self) -> bool {
        self.route.start.mouse_timing == MouseTiming::Mscc
    }

    /// Whether it has a click.
    pub fn uses_mouse(&self) -> bool {
        self.moves()
            .iter()
            .any(|step| matches!(step.input, Input::Click { .. }))
    }

    pub(super) fn tamperings(&self) -> Vec<Tampering> {
        self.edits.iter().map(HandEdit::tampering).collect()
    }

    /// The position up to which two branches are the same run.
    pub(super) fn shared_with(&self, other: &Self) -> u32 {
        if self.route.start != other.route.start {
            return 0;
        }
        let differs = [
            first_difference(self.moves(), other.moves(), |step| step.tick),
            first_difference(&self.edits, &other.edits, |edit| edit.position),
        ];
        differs
            .into_iter()
            .flatten()
            .fold(self.end().min(other.end()), u32::min)
    }

    /// A nameless copy that stops at `position`.
    pub(super) fn until(&self, position: u32) -> Self {
        let mut head = Self::new(String::new(), self.route.clone());
        head.route.moves.retain(|step| step.tick < position);
        head.route.ticks = position;
        head.route.machine_made &= !head.moves().is_empty();
        head.typed.clone_from(&self.typed);
        head.edits = self
            .edits
            .iter()
            .filter(|edit| edit.position <= position)
            .cloned()
            .collect();
        head
    }

    /// Gives the last move all of its time, so that one cut short by the end of the game reads like the rest.
    pub(super) fn finish_last_move(&mut self) {
        let last = self
            .moves()
            .iter()
            .rfind(|step| step.input != Input::RELEASE);
        let finished = last.map_or(0, |step| step.tick + self.route.ruleset.ticks_per_move());
        self.route.ticks = self.end().max(finished);
    }

    /// Goes on with what `other` does from `position`.
    pub(super) fn append(&mut self, other: &Self, position: u32) {
        let end = self.end();
        let rest = other.moves().iter().filter(|step| step.tick >= position);
        self.route.moves.extend(rest.map(|step| Move {
            tick: step.tick - position + end,
            input: step.input,
        }));
        self.route.ticks = end + other.end().saturating_sub(position);
        self.route.machine_made |= other.route.machine_made;
    }
}
