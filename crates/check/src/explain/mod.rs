//! The move order in plain words. Everything here comes from the engines' events and views.

mod mechanics;
mod words;

use chipwright_level::{Input, Level, MouseTiming, Replay, Ruleset};
use chipwright_rules::{Event, Game, Phase, Unplayable};
pub(crate) use mechanics::rule_of;
pub(crate) use words::time_unit;
pub use words::{Line, actor_name, describe};

/// One tick, told.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickStory {
    /// The tick, or Steam frame.
    pub tick: u32,
    /// What the game was given.
    pub input: Input,
    /// The phases that ran, in order, including those in which nothing happened.
    pub phases: Vec<Phase>,
    /// What happened, in order.
    pub lines: Vec<Line>,
    /// The [order](order_in_words) once the tick is over.
    pub order: Vec<String>,
}

/// Plays a replay and tells each tick. Past the replay's end it plays on with no input, until the game is over.
#[derive(Clone, Debug)]
pub struct Explainer<'a> {
    game: Game,
    replay: &'a Replay,
}

impl<'a> Explainer<'a> {
    /// The level under the replay's starting conditions, before its first tick.
    pub fn new(level: &Level, ruleset: Ruleset, replay: &'a Replay) -> Result<Self, Unplayable> {
        Ok(Self {
            game: Game::new(level, ruleset, replay.start)?,
            replay,
        })
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays untold until this tick is next.
    pub fn skip_to(&mut self, tick: u32) {
        while self.game.now() < tick && self.game.outcome().is_none() {
            self.game.tick(self.replay.input_at(self.game.now()));
        }
    }
}

impl Iterator for Explainer<'_> {
    type Item = TickStory;

    fn next(&mut self) -> Option<TickStory> {
        if self.game.outcome().is_some() {
            return None;
        }
        let (tick, ruleset) = (self.game.now(), self.game.ruleset());
        let input = self.replay.input_at(tick);
        let (mut phases, mut lines) = (Vec::new(), Vec::new());
        self.game.tick_observed(input, &mut |event: Event| {
            if phases.last() != Some(&event.phase) {
                phases.push(event.phase);
            }
            lines.extend(describe(&event, ruleset));
        });
        Some(TickStory {
            tick,
            input,
            phases,
            lines,
            order: order_in_words(&self.game),
        })
    }
}

/// The list that decides who goes first, an entry to a string: the sliplist in MS, every slot of the
/// creature list in Lynx, and the actors in Steam.
pub fn order_in_words(game: &Game) -> Vec<String> {
    let ruleset = game.ruleset();
    if ruleset == Ruleset::Ms {
        let entry = |slip: chipwright_rules::Slip| {
            format!(
                "{} at {} going {}",
                actor_name(slip.who),
                slip.at,
                slip.dir.name()
            )
        };
        return game.sliplist().into_iter().map(entry).collect();
    }
    let mut entries: Vec<_> = (0..game.slots())
        .map(|slot| format!("{slot} hidden (vacant)"))
        .collect();
    game.each_actor(|actor| {
        let entry = format!(
            "{} {}{}",
            actor.who.id,
            actor.who.kind.name(),
            if actor.hidden { " (hidden)" } else { "" }
        );
        match entries
            .get_mut(actor.who.id as usize)
            .filter(|_| ruleset.is_lynx())
        {
            Some(slot) => *slot = entry,
            None => entries.push(entry),
        }
    });
    entries
}

pub(crate) fn is_1992(ruleset: Ruleset, replay: &Replay) -> bool {
    ruleset == Ruleset::Ms && replay.start.mouse_timing == MouseTiming::Mscc
}

/// The name in prose of the rules that a replay is played by, which tells 1992 play from Tile World's.
pub fn rules_title(ruleset: Ruleset, replay: &Replay) -> &'static str {
    if is_1992(ruleset, replay) {
        "MS (1992)"
    } else {
        ruleset.title()
    }
}

/// A ruleset's phases, in the order of a tick. Not all run in every tick.
pub fn phases(ruleset: Ruleset) -> &'static [Phase] {
    use Phase::*;
    match ruleset {
        Ruleset::Ms => &[TurnStart, Monsters, ForcedStep, SlipList, Clock, OwnMove],
        Ruleset::Lynx | Ruleset::LynxPedantic => &[Opening, Decision, Movement, Teleport, Closing],
        Ruleset::Steam => &[Clock, Devices, Decision, Movement, Power, Verdict, Buttons],
    }
}

/// As [`phases`], with the two that 1992 play adds.
pub fn phases_of(game: &Game) -> &'static [Phase] {
    use Phase::*;
    if game.is_1992() {
        &[
            TurnStart, QueuedMove, Monsters, ForcedStep, EarlyStep, SlipList, Clock, OwnMove,
        ]
    } else {
        phases(game.ruleset())
    }
}

/// What a phase is for, in a few words.
pub fn phase_title(phase: Phase) -> &'static str {
    match phase {
        Phase::TurnStart => "tanks finish turning",
        Phase::Monsters => "monsters choose and move",
        Phase::ForcedStep => "Chip slides",
        Phase::EarlyStep => "Chip follows a slide with a queued key or the mouse",
        Phase::QueuedMove => "Chip plays a queued key or follows the mouse",
        Phase::SlipList => "monsters and blocks slide",
        Phase::Clock => "the clock runs",
        Phase::OwnMove => "Chip takes his input",
        Phase::Opening => "tanks turn and toggle walls change",
        Phase::Devices => "wired devices react",
        Phase::Decision => "everybody chooses",
        Phase::Movement => "everybody moves",
        Phase::Teleport => "teleports send",
        Phase::Closing => "the ending counts down",
        Phase::Power => "gates and wires settle",
        Phase::Verdict => "the level may end",
        Phase::Buttons => "buttons take effect",
        _ => phase.name(),
    }
}
