//! The clock as optimisers read it.

use chipwright_rules::Game;

/// The time left on a timed level, to the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    seconds: u32,
    /// Ticks since the clock came to show those seconds.
    spent: u32,
    per_second: u32,
}

impl Reading {
    /// The clock of `game`, or `None` if it is untimed.
    pub fn of(game: &Game) -> Option<Self> {
        let (status, per_second) = (game.status(), game.ruleset().ticks_per_second());
        let seconds = status.seconds_left?;
        let spent = seconds
            .saturating_mul(per_second)
            .saturating_sub(status.ticks_left?)
            .min(per_second - 1);
        Some(Self {
            seconds,
            spent,
            per_second,
        })
    }

    /// The seconds that the clock shows, and the part of a second for which it still will: `168.75`.
    pub fn decimal(self) -> String {
        format!(
            "{}.{:02}",
            self.seconds,
            (self.per_second - 1 - self.spent) * 100 / self.per_second
        )
    }

    /// The seconds that the clock shows, and how far into that second it is: `168 -.2`.
    pub fn tile_world(self) -> String {
        let fraction = format!("{:02}", self.spent * 100 / self.per_second);
        format!(
            "{} -.{}",
            self.seconds,
            fraction.strip_suffix('0').unwrap_or(&fraction)
        )
    }

    /// The ticks that must be saved for the clock to show a second more.
    pub fn ticks_to_gain(self) -> u32 {
        self.spent + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_ticks_into_a_second() {
        let reading = Reading {
            seconds: 168,
            spent: 4,
            per_second: 20,
        };
        assert_eq!(
            (
                &*reading.decimal(),
                &*reading.tile_world(),
                reading.ticks_to_gain()
            ),
            ("168.75", "168 -.2", 5)
        );
    }
}
