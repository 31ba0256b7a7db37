//! What happens along a branch, worked out a little at a time so that no key press waits for it.

use std::collections::HashMap;

use chipwright_formats::text::moves::ticks_per_step;
use chipwright_level::cc2::Item;
use chipwright_level::{Color, Input, Pos};
use chipwright_rules::{Event, GlitchUse, Mechanic, Motive, Report, What};

use super::{Branch, Reading};
use crate::Timeline;
use crate::clock::at_decision;

/// Something worth a mark on the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feat {
    /// The player takes an item.
    Pickup(Item),
    /// The player opens a door.
    Door(Color),
    /// The player opens a socket.
    Socket,
    /// The player could move, and stands still.
    Wait,
    /// The player gains on a slide.
    Boost,
    /// The player's move is refused.
    Bump,
    /// Another named effect of the move order, whoever it befalls.
    Mechanic(Mechanic),
    /// The player dies.
    Death,
    /// The player leaves.
    Exit,
}

impl Feat {
    /// A few words for it.
    pub fn name(self) -> String {
        match self {
            Self::Pickup(item) => item.name().into(),
            Self::Door(color) => format!("{} door", color.name()),
            Self::Socket => "socket".into(),
            Self::Wait => "wait".into(),
            Self::Boost => "boost".into(),
            Self::Bump => "bump".into(),
            Self::Mechanic(mechanic) => mechanic.name().replace('-', " "),
            Self::Death => "death".into(),
            Self::Exit => "exit".into(),
        }
    }

    fn of(event: &Event) -> Option<Self> {
        let by_player = event.actor.is_some_and(|who| who.kind.is_player());
        Some(match event.what {
            What::Mechanic(Mechanic::Boost | Mechanic::Override) => Self::Boost,
            What::Mechanic(mechanic) => Self::Mechanic(mechanic),
            _ if !by_player => return None,
            What::Collected(item) => Self::Pickup(item),
            What::Unlocked(color) => Self::Door(color),
            What::SocketOpened => Self::Socket,
            What::Blocked {
                motive: Motive::Choice | Motive::Mouse,
                ..
            } => Self::Bump,
            What::Destroyed(_) => Self::Death,
            What::Exited => Self::Exit,
            _ => return None,
        })
    }

    fn is_milestone(self) -> bool {
        matches!(
            self,
            Self::Pickup(_) | Self::Door(_) | Self::Socket | Self::Exit
        )
    }
}

/// A feat, with its tick and cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The tick in which it happens.
    pub tick: u32,
    /// Where.
    pub at: Pos,
    /// What.
    pub feat: Feat,
}

/// The marks, the trail and the states of one branch.
#[derive(Clone, Debug)]
pub struct BranchSummary {
    timeline: Timeline,
    marks: Vec<Mark>,
    glitches: Vec<GlitchUse>,
    /// Each cell that the player comes to, with the first position at which it is there.
    trail: Vec<(u32, Pos)>,
    /// The fingerprint before each move, by position.
    states: Vec<(u32, u128)>,
    /// Lynx: the tick at which each slot is taken by a copy, and whether it had been used before.
    slots_taken: Vec<(u32, u32, bool)>,
    scratch: Vec<u8>,
}

impl BranchSummary {
    /// A summary of whatever `timeline` holds, with nothing done yet.
    pub(super) fn new(mut timeline: Timeline) -> Self {
        timeline.seek(0);
        let trail = Vec::from_iter(
            timeline
                .game()
                .player()
                .map(|player| (timeline.now(), player.at)),
        );
        Self {
            timeline,
            marks: Vec::new(),
            glitches: Vec::new(),
            trail,
            states: Vec::new(),
            slots_taken: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Turns to a branch with the same starting conditions, keeping what the two share.
    pub(super) fn follow(&mut self, branch: &Branch) {
        self.timeline
            .rewrite(branch.moves(), &branch.tamperings(), branch.end());
        let now = self.timeline.now();
        self.marks.retain(|mark| mark.tick < now);
        self.glitches.retain(|used| used.tick < now);
        self.slots_taken.retain(|&(tick, ..)| tick < now);
        self.trail.retain(|&(position, _)| position <= now);
        self.states.retain(|&(position, _)| position < now);
    }

    /// Takes in one more tick. Returns false when there is none.
    pub(super) fn advance(&mut self) -> bool {
        let (tick, game) = (self.timeline.now(), self.timeline.game());
        if self.is_complete() {
            return false;
        }
        if self.timeline.input_at(tick) != Input::None {
            self.states
                .push((tick, game.fingerprint(&mut self.scratch)));
        }
        let standing = game
            .player()
            .filter(|player| !player.sliding && at_decision(game));
        let step = tick..tick + ticks_per_step(game.ruleset());
        let mut acted = step
            .into_iter()
            .any(|tick| self.timeline.input_at(tick) != Input::None);
        self.timeline.advance(&mut |event: Event| {
            acted |= matches!(event.what, What::InputTaken(_));
            if let (What::SlotTaken { reused }, Some(who)) = (event.what, event.actor) {
                self.slots_taken.push((tick, who.id, reused));
            }
            self.glitches.extend(GlitchUse::of(&event));
            self.marks.extend(Feat::of(&event).map(|feat| Mark {
                tick,
                at: event.at,
                feat,
            }));
        });
        if let Some(player) = standing.filter(|_| !acted) {
            self.marks.push(Mark {
                tick,
                at: player.at,
                feat: Feat::Wait,
            });
        }
        if let Some(player) = self.timeline.game().player()
            && self.trail.last().is_none_or(|&(_, cell)| cell != player.at)
        {
            self.trail.push((tick + 1, player.at));
        }
        true
    }

    /// Whether it has reached the end of the branch.
    pub fn is_complete(&self) -> bool {
        self.timeline.now() >= self.timeline.end()
    }

    /// The position that it has reached.
    pub fn reached(&self) -> u32 {
        self.timeline.now()
    }

    /// How the game stands there.
    pub fn report(&self) -> Report {
        self.timeline.report()
    }

    /// The clock there, if the level is timed.
    pub fn reading(&self) -> Option<Reading> {
        Reading::of(self.timeline.game())
    }

    pub(super) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The glitches used, other than the routine ones.
    pub fn glitches(&self) -> &[GlitchUse] {
        &self.glitches
    }

    /// What happens, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Each cell that the player comes to, with the first position at which it is there.
    pub fn trail(&self) -> &[(u32, Pos)] {
        &self.trail
    }

    /// Where the player is at `position`.
    pub fn cell_at(&self, position: u32) -> Option<Pos> {
        self.trail[..self.trail.partition_point(|&(from, _)| from <= position)]
            .last()
            .map(|&(_, cell)| cell)
    }

    /// Lynx: the slots whose occupant at `position` took over a vacant one, each with the tick at which it did.
    pub fn reused_slots(&self, position: u32) -> HashMap<u32, u32> {
        let mut slots = HashMap::new();
        for &(tick, slot, reused) in self
            .slots_taken
            .iter()
            .take_while(|taken| taken.0 < position)
        {
            if reused {
                slots.insert(slot, tick)
            } else {
                slots.remove(&slot)
            };
        }
        slots
    }

    /// Each chip, key, door and exit that both pass, with the ticks by which this one is ahead there.
    pub fn leads_over(&self, other: &Self) -> Vec<(Mark, i64)> {
        let mut theirs: HashMap<_, Vec<u32>> = HashMap::new();
        for mark in other
            .marks
            .iter()
            .rev()
            .filter(|mark| mark.feat.is_milestone())
        {
            theirs
                .entry((mark.at, mark.feat))
                .or_default()
                .push(mark.tick);
        }
        let lead = |mark: &Mark| {
            Some((
                *mark,
                i64::from(theirs.get_mut(&(mark.at, mark.feat))?.pop()?) - i64::from(mark.tick),
            ))
        };
        self.marks.iter().filter_map(lead).collect()
    }

    /// The positions, here and in `other`, at which the two games are in the same state.
    pub(super) fn meetings(&self, other: &Self) -> Vec<(u32, u32)> {
        let theirs: HashMap<u128, u32> = other
            .all_states()
            .rev()
            .map(|(position, state)| (state, position))
            .collect();
        self.all_states()
            .filter_map(|(position, state)| Some((position, *theirs.get(&state)?)))
            .collect()
    }

    fn all_states(&self) -> impl DoubleEndedIterator<Item = (u32, u128)> {
        let game = self.timeline.game();
        let last = game
            .verdict()
            .is_none()
            .then(|| (self.timeline.now(), game.fingerprint(&mut Vec::new())));
        self.states.iter().copied().chain(last)
    }

    /// The first position at which the player's way differs from that in `other`.
    pub(super) fn parting_from(&self, other: &Self) -> Option<u32> {
        let same = self
            .trail
            .iter()
            .zip(&other.trail)
            .take_while(|(ours, theirs)| ours.1 == theirs.1)
            .count();
        let ends_alike = self.report().outcome_name() == other.report().outcome_name();
        match self.trail.get(same) {
            Some(&(position, _)) => Some(position),
            None if same == other.trail.len() && ends_alike => None,
            None => self.trail.last().map(|&(position, _)| position),
        }
    }
}
