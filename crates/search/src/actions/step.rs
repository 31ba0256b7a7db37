//! A step: one input, played on to the next tick at which the player can steer.

use chipwright_level::{Dir, Input, Keys, Move, Pos, Ruleset};
use chipwright_rules::Game;

/// A slide longer than this many seconds is cut into several steps.
const LONGEST_SLIDE: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) input: Input,
    /// It lasts at least this many ticks.
    pub(crate) ticks: u8,
    /// Whether it then goes on until the player can steer.
    pub(crate) settles: bool,
    /// Steam: whether the input is kept for the next decision frame. Files cannot say that a key is down only between those.
    is_patient: bool,
}

/// The cells that the player entered in a step, and the way it was going.
pub(crate) type Trail = Vec<(Pos, Dir)>;

impl Step {
    /// Nothing in MS happens on odd ticks, or in Steam between decision frames, that a key could change.
    pub(crate) fn shortest(ruleset: Ruleset) -> u8 {
        match ruleset {
            Ruleset::Ms => 2,
            Ruleset::Lynx | Ruleset::LynxPedantic => 1,
            Ruleset::Steam => 3,
        }
    }

    pub(crate) fn press(keys: impl Into<Keys>, ruleset: Ruleset) -> Self {
        Self {
            input: keys.into().into(),
            ticks: Self::shortest(ruleset),
            settles: true,
            is_patient: ruleset == Ruleset::Steam,
        }
    }

    pub(crate) fn wait(ticks: u8) -> Self {
        Self {
            input: Input::None,
            ticks,
            settles: true,
            is_patient: false,
        }
    }

    /// The wait before the first tick at which the player can steer.
    pub(crate) const SETTLE: Self = Self {
        input: Input::None,
        ticks: 0,
        settles: true,
        is_patient: false,
    };

    /// Its one direction, if it has no other.
    #[inline]
    pub(crate) fn direction(self) -> Option<Dir> {
        match self.input.keys().directions() {
            (Some(dir), None) | (None, Some(dir)) => Some(dir),
            _ => None,
        }
    }

    #[inline]
    fn first_tick(self, game: &Game) -> u32 {
        if self.is_patient {
            game.now().next_multiple_of(3)
        } else {
            game.now()
        }
    }

    #[inline]
    pub(crate) fn play(self, game: &mut Game) {
        self.play_watching(game, |_| {});
    }

    #[inline]
    fn play_watching(self, game: &mut Game, mut after_tick: impl FnMut(&Game)) {
        let (begun, ruleset) = (self.first_tick(game), game.ruleset());
        if begun > game.now() {
            game.idle_until(begun);
            after_tick(game);
        }
        let (least, most) = (
            begun + u32::from(self.ticks),
            begun + LONGEST_SLIDE * ruleset.ticks_per_second(),
        );
        let mut input = self.input;
        while game.verdict().is_none()
            && (game.now() < least || (self.settles && game.now() < most && !game.can_steer()))
        {
            game.tick(std::mem::take(&mut input));
            after_tick(game);
        }
    }

    /// Plays the step, and replaces `trail` with its own.
    pub(crate) fn play_with_trail(self, game: &mut Game, trail: &mut Trail) {
        trail.clear();
        let size = game.size();
        let mut last = game.player();
        self.play_watching(game, |game| {
            let now = game.player();
            if let (Some(last), Some(now)) = (last, now)
                && now.at != last.at
            {
                // In MS a slide and a boost cross two cells in one tick.
                if last.sliding && last.at.step(now.facing, size) != Some(now.at) {
                    trail.extend(
                        last.at
                            .step(last.facing, size)
                            .filter(|&between| between != now.at)
                            .map(|between| (between, last.facing)),
                    );
                }
                trail.push((
                    now.at,
                    Dir::ALL
                        .into_iter()
                        .find(|&dir| last.at.step(dir, size) == Some(now.at))
                        .unwrap_or(now.facing),
                ));
            }
            last = now;
        });
    }
}

/// Plays the steps, and gives them as moves.
pub(crate) fn moves_of(game: &mut Game, steps: &[Step]) -> Vec<Move> {
    let mut moves = Vec::new();
    for step in steps {
        if step.input != Input::None && game.verdict().is_none() {
            moves.push(Move {
                tick: step.first_tick(game),
                input: step.input,
            });
        }
        step.play(game);
    }
    moves
}

/// The steps that give a game exactly these inputs, until it is decided or `end` is next.
pub(crate) fn steps_of(game: &mut Game, input_at: impl Fn(u32) -> Input, end: u32) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    while game.verdict().is_none() && game.now() < end {
        let (input, can_steer) = (input_at(game.now()), game.can_steer());
        match steps.last_mut() {
            Some(last) if input == Input::None && !can_steer && last.ticks < u8::MAX => {
                last.ticks += 1
            }
            last => {
                // Settling by itself, a step still fits when what comes before it has changed.
                if let Some(last) = last.filter(|_| can_steer) {
                    (last.ticks, last.settles) = (1, true);
                }
                steps.push(Step {
                    input,
                    ticks: 1,
                    settles: false,
                    is_patient: false,
                });
            }
        }
        game.tick(input);
    }
    if let Some(last) = steps.last_mut() {
        last.settles = true;
    }
    steps
}
