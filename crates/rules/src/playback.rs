//! Playing a replay to its end, as `trace-cc1.md` and `trace-steam.md` define it.

use crate::game::Rules;
use crate::{Event, Game, GlitchUse, Glitches, Observer, Outcome, Unplayable};
use chipwright_level::{Input, Level, Move, Pos, Replay, Ruleset};

/// Frames that a Steam level is given after its replay ends.
const STEAM_GRACE: u32 = 3600;

/// What came of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How the game ended, or `None` if the replay left it unfinished.
    pub outcome: Option<Outcome>,
    /// The game time; frames under Steam.
    pub ticks: u32,
    /// The seconds on the clock, or `None` if untimed.
    pub seconds_left: Option<u32>,
    /// Steam: bonus points.
    pub bonus: i32,
    /// The level's score; 0 unless it was won.
    pub score: i64,
    /// Where the player was at the end.
    pub player: Option<Pos>,
}

impl Report {
    /// The report on a game of the level with this [number](Level::number), as it stands.
    pub fn new(game: &Game, number: u32) -> Self {
        let status = game.status();
        let score = 500 * i64::from(number)
            + 10 * i64::from(status.seconds_left.unwrap_or(0))
            + i64::from(status.bonus);
        Self {
            outcome: game.outcome(),
            ticks: game.time(),
            seconds_left: status.seconds_left,
            bonus: status.bonus,
            score: if game.outcome() == Some(Outcome::Won) {
                score
            } else {
                0
            },
            player: game.player().map(|player| player.at),
        }
    }

    /// Whether the level was won.
    pub fn won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }

    /// `won`, `lost`, `crash` or `unfinished`.
    pub fn outcome_name(&self) -> &'static str {
        self.outcome.map_or("unfinished", Outcome::name)
    }
}

/// Plays a whole replay under these rules, whichever it was made for.
pub fn play(level: &Level, ruleset: Ruleset, replay: &Replay) -> Result<Report, Unplayable> {
    Ok(Playback::new(level, ruleset, replay)?.finish())
}

/// A game being driven by a replay.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    game: Game,
    replay: &'a Replay,
    undelivered: &'a [Move],
    number: u32,
}

impl<'a> Playback<'a> {
    /// The level under the replay's starting conditions, before its first tick.
    pub fn new(level: &Level, ruleset: Ruleset, replay: &'a Replay) -> Result<Self, Unplayable> {
        Ok(Self {
            game: Game::new(level, ruleset, replay.start)?,
            replay,
            undelivered: &replay.moves,
            number: level.number,
        })
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// As the Steam reference traces play: a lone yellow teleport can be picked up (element rules, E8.2).
    pub(crate) fn follow_reference(&mut self) {
        if let Rules::Steam(steam) = &mut self.game.0 {
            steam.loosen_yellow_teleports();
        }
    }

    /// Whether the game is over or the replay has run out.
    pub fn is_finished(&self) -> bool {
        let ran_out = match self.game.ruleset() {
            Ruleset::Steam => self.game.now() > self.last_frame(),
            _ => self.game.time() > self.replay.ticks,
        };
        self.game.outcome().is_some() || (ran_out && self.undelivered.is_empty())
    }

    fn last_frame(&self) -> u32 {
        (self.replay.ticks / 3 * 3).saturating_add(STEAM_GRACE)
    }

    fn deliver(&mut self) -> Input {
        let now = self.game.now();
        let mut input = if now > self.replay.ticks && !self.replay.held.is_empty() {
            self.replay.held.into()
        } else {
            Input::None
        };
        while let [first, rest @ ..] = self.undelivered
            && first.tick <= now
        {
            (input, self.undelivered) = (first.input, rest);
        }
        input
    }

    /// Plays one tick, or returns false if finished.
    pub fn step(&mut self) -> bool {
        let going = !self.is_finished();
        if going {
            let input = self.deliver();
            self.game.tick(input);
        }
        going
    }

    /// As [`step`](Self::step), telling the observer what happens.
    pub fn step_observed(&mut self, observer: &mut dyn Observer) -> bool {
        let going = !self.is_finished();
        if going {
            let input = self.deliver();
            self.game.tick_observed(input, observer);
        }
        going
    }

    /// Plays all that is left.
    pub fn finish(&mut self) -> Report {
        while self.play_next_move() {}
        self.report()
    }

    /// As [`finish`](Self::finish), with each use of a glitch that is not [routine](crate::Glitch::is_routine).
    pub fn finish_with_glitches(mut self) -> (Report, Vec<GlitchUse>) {
        // A listener is slow, so only the ticks about a glitch are played again with one, from a recent copy.
        let (mut copy, mut uses) = (self.clone(), Vec::new());
        let copy_every = 50 * self.game.ruleset().ticks_per_move();
        let mut from = self.game.now();
        self.game.forget_glitches();
        while self.play_next_move() {
            let now = self.game.now();
            if self.game.glitches().intersects(Glitches::LISTED) {
                self.game.forget_glitches();
                while copy.game.now() < from && copy.step() {}
                let mut notice = |event: Event| uses.extend(GlitchUse::of(&event));
                while copy.game.now() < now && copy.step_observed(&mut notice) {}
            } else if now - copy.game.now() >= copy_every {
                copy.game.clone_from(&self.game);
                copy.undelivered = self.undelivered;
            }
            from = now;
        }
        uses.dedup();
        (self.report(), uses)
    }

    /// Plays through the next move, or one tick if there is none. Returns false if finished.
    #[inline(always)]
    fn play_next_move(&mut self) -> bool {
        match self.undelivered {
            [next, ..] if self.game.outcome().is_none() && next.tick <= self.replay.ticks => {
                self.game.idle_until(next.tick);
                let input = self.deliver();
                self.game.tick(input);
                true
            }
            _ => self.step(),
        }
    }

    /// The report on the game as it stands.
    pub fn report(&self) -> Report {
        Report::new(&self.game, self.number)
    }
}
