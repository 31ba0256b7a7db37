//! Real time, counted out in ticks.

use std::time::Duration;

use chipwright_formats::text::moves::ticks_per_step;
use chipwright_level::Ruleset;
use chipwright_rules::Game;

/// After a stall the game slows down rather than rushing on unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Turns the time between frames into ticks, carrying over the remainder.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    owed: f64,
}

impl Clock {
    /// A clock whose first tick is due at once.
    pub(crate) fn due() -> Self {
        Self { owed: 1.0 }
    }

    /// The ticks due after `elapsed`, at `speed` times the ruleset's own pace.
    pub fn ticks_due(&mut self, ruleset: Ruleset, elapsed: Duration, speed: f32) -> u32 {
        let tick = match ruleset {
            // A game second lasts 1.1 real ones (MS rules, 4.1).
            Ruleset::Ms => 0.055,
            _ => 1.0 / f64::from(ruleset.ticks_per_second()),
        };
        self.owed += elapsed.min(LONGEST_FRAME).as_secs_f64() * f64::from(speed) / tick;
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn fraction(self) -> f32 {
        self.owed as f32
    }
}

/// Whether this is a place to stop and ask the player for a move.
pub(crate) fn at_decision(game: &Game) -> bool {
    game.now().is_multiple_of(ticks_per_step(game.ruleset()))
        && game.mouse_goal().is_none()
        && game.can_steer()
}

/// A number of ticks as seconds, such as `12.35`.
pub fn seconds(ruleset: Ruleset, ticks: u32) -> String {
    format!(
        "{:.2}",
        f64::from(ticks) / f64::from(ruleset.ticks_per_second())
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eleven_real_seconds_are_ten_in_ms_and_eleven_elsewhere() {
        for (ruleset, expected) in [
            (Ruleset::Ms, 200),
            (Ruleset::Lynx, 220),
            (Ruleset::Steam, 660),
        ] {
            let mut clock = Clock::default();
            let frames =
                (0..1000).map(|_| clock.ticks_due(ruleset, Duration::from_micros(11_001), 1.0));
            assert_eq!(frames.sum::<u32>(), expected);
        }
    }
}
