//! From keys going down and up to the input of each tick.
//!
//! All buffering is here, outside the engines, so no replay depends on a setting.

use chipwright_level::{Dir, Input, Keys, Pos, Ruleset};

use crate::Settings;

const ACTIONS: Keys = Keys::from_bits(Keys::DROP.bits() | Keys::CYCLE.bits() | Keys::SWITCH.bits());
/// How far a recorded click can reach (MS rules, 5.1).
const CLICK_REACH: i16 = 9;

/// What the controls need to know about the coming tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub(crate) ruleset: Ruleset,
    pub(crate) is_1992: bool,
    pub(crate) tick: u32,
    /// Whether a direction given now would be taken.
    pub(crate) can_steer: bool,
    pub(crate) player: Option<Pos>,
}

/// The state of a keyboard, pad or mouse between ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    /// Directions that are down, oldest first.
    held: Vec<Dir>,
    /// Directions pressed since the last tick, which count even if they are up again.
    fresh: Keys,
    /// Lynx and Steam: the last press that the player has not yet acted on.
    tap: Keys,
    /// Ticks for which an unused press is still offered.
    linger: u32,
    /// MS: ticks until a held key repeats.
    wait: u32,
    /// Steam: drop, cycle and switch, each of which fires once.
    actions: Keys,
    click: Option<Pos>,
}

impl Controls {
    pub(crate) fn press(&mut self, dir: Dir) {
        self.release(dir);
        self.held.push(dir);
        self.fresh = with(self.fresh, dir);
    }

    pub(crate) fn held(&self) -> Keys {
        self.held.iter().copied().fold(Keys::NONE, with)
    }

    pub(crate) fn release(&mut self, dir: Dir) {
        self.held.retain(|&held| held != dir);
    }

    pub(crate) fn act(&mut self, action: Keys) {
        self.actions = self.actions | Keys::from_bits(action.bits() & ACTIONS.bits());
    }

    pub(crate) fn click(&mut self, cell: Pos) {
        self.click = Some(cell);
    }

    /// The input for the coming tick.
    pub(crate) fn next(&mut self, moment: Moment, settings: &Settings) -> Input {
        match moment.ruleset {
            Ruleset::Ms if moment.is_1992 => self.next_1992(moment, settings),
            Ruleset::Ms => self.next_ms(moment, settings),
            Ruleset::Steam if !moment.tick.is_multiple_of(3) => Input::None,
            Ruleset::Lynx | Ruleset::LynxPedantic | Ruleset::Steam => {
                self.next_held(moment, settings)
            }
        }
    }

    /// Tile World's live play (MS rules, 5.1).
    fn next_ms(&mut self, moment: Moment, settings: &Settings) -> Input {
        const ONE_MOVE: u32 = 3;
        if let Some(click) = self
            .click
            .take()
            .zip(moment.player)
            .and_then(|(cell, player)| click_on(cell, player))
        {
            (self.wait, self.linger) = (ONE_MOVE, ONE_MOVE);
            return click;
        }
        let fresh = std::mem::take(&mut self.fresh);
        if let Some(dir) = Dir::ALL.into_iter().find(|&dir| fresh.contains(dir.into())) {
            self.wait = settings.key_repeat.pause();
            self.linger = if settings.remember_tap {
                ONE_MOVE
            } else {
                self.wait
            };
            return dir.into();
        }
        let lingering = self.linger > 0;
        self.linger = self.linger.saturating_sub(1);
        if self.wait > 0 {
            self.wait -= 1;
            return Input::None;
        }
        match Dir::ALL.into_iter().find(|dir| self.held.contains(dir)) {
            Some(dir) => {
                self.linger = 0;
                dir.into()
            }
            None if lingering => Input::None,
            None => Input::RELEASE,
        }
    }

    /// The 1992 program hears each press and click once, and queues an early key itself. As with
    /// any Windows program, only the key that went down last repeats.
    fn next_1992(&mut self, moment: Moment, settings: &Settings) -> Input {
        let click = self.click.take().zip(moment.player);
        if let Some(click) = click.and_then(|(cell, player)| click_on(cell, player)) {
            return click;
        }
        let mut oldest_first = Dir::ALL
            .into_iter()
            .filter(|dir| !self.held.contains(dir))
            .chain(self.held.iter().copied());
        if let Some(dir) = oldest_first.find(|&dir| self.fresh.contains(dir.into())) {
            self.fresh = self.fresh.without(dir.into());
            self.wait = settings.key_repeat.pause();
            return dir.into();
        }
        let is_due = self.wait == 0 && moment.can_steer;
        self.wait = self.wait.saturating_sub(1);
        self.held
            .last()
            .filter(|_| is_due)
            .map_or(Input::None, |&dir| dir.into())
    }

    /// Lynx and Steam, twenty times a second: whatever is down, and a tap that came too early.
    fn next_held(&mut self, moment: Moment, settings: &Settings) -> Input {
        const ONE_STEP: u32 = 4;
        let fresh = std::mem::take(&mut self.fresh);
        if !fresh.is_empty() {
            self.tap = fresh;
            self.linger = if settings.remember_tap { ONE_STEP } else { 1 };
        }
        let tapped = Dir::ALL
            .into_iter()
            .filter(|&dir| self.linger > 0 && self.tap.contains(dir.into()));
        let keys = tapped.fold(self.held(), with);
        self.linger = if moment.can_steer {
            0
        } else {
            self.linger.saturating_sub(1)
        };
        // Switching works in mid-step; the others wait until the player can act.
        let actions = match moment.ruleset {
            Ruleset::Steam if moment.can_steer => self.actions,
            Ruleset::Steam => self.actions.without(Keys::DROP | Keys::CYCLE),
            _ => Keys::NONE,
        };
        self.actions = self.actions.without(actions);
        (keys | actions).into()
    }
}

/// Of two opposite keys the later counts, so that rolling from one to the other never stalls.
fn with(keys: Keys, dir: Dir) -> Keys {
    keys.without(dir.back().into()) | dir.into()
}

/// The MS click on `cell`, if it is within the reach of a player at `player`.
pub(crate) fn click_on(cell: Pos, player: Pos) -> Option<Input> {
    let offset =
        |to: u8, from: u8| Some(i16::from(to) - i16::from(from)).filter(|d| d.abs() <= CLICK_REACH);
    Some(Input::Click {
        dx: offset(cell.x, player.x)? as i8,
        dy: offset(cell.y, player.y)? as i8,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::KeyRepeat;
    use Dir::{East, North, West};

    /// The inputs of some ticks, as letters. The player can steer on the ticks marked `+`.
    fn inputs(
        controls: &mut Controls,
        ruleset: Ruleset,
        settings: &Settings,
        ticks: &str,
    ) -> String {
        let word = |mark| {
            let moment = Moment {
                ruleset,
                is_1992: false,
                tick: 3,
                can_steer: mark == '+',
                player: None,
            };
            match controls.next(moment, settings) {
                Input::RELEASE => "0".into(),
                Input::Keys(keys) => keys.bits().to_string(),
                _ => "-".to_owned(),
            }
        };
        ticks.chars().map(word).collect::<Vec<_>>().join(" ")
    }

    fn tapped(dir: Dir) -> Controls {
        let mut controls = Controls::default();
        controls.press(dir);
        controls.release(dir);
        controls
    }

    #[test]
    fn an_ms_key_waits_before_it_repeats() {
        for (key_repeat, expected) in [
            (KeyRepeat::Relaxed, "8 - - 8 8"),
            (KeyRepeat::Boosting, "8 - 8 8 8"),
        ] {
            let mut controls = Controls::default();
            controls.press(East);
            let settings = Settings {
                key_repeat,
                ..Settings::default()
            };
            assert_eq!(
                inputs(&mut controls, Ruleset::Ms, &settings, "+...+"),
                expected
            );
            controls.release(East);
            assert_eq!(inputs(&mut controls, Ruleset::Ms, &settings, "."), "0");
        }
    }

    #[test]
    fn two_held_keys_are_up_first_in_ms_and_a_diagonal_in_lynx() {
        let mut controls = Controls::default();
        controls.press(East);
        controls.press(North);
        let settings = Settings::default();
        assert_eq!(
            inputs(&mut controls.clone(), Ruleset::Ms, &settings, "+..."),
            "1 - - 1"
        );
        assert_eq!(inputs(&mut controls, Ruleset::Lynx, &settings, "+."), "9 9");
    }

    #[test]
    fn a_tap_during_a_step_is_played_once_after_it_unless_switched_off() {
        let remembering = Settings::default();
        let purist = Settings {
            remember_tap: false,
            ..Settings::default()
        };
        assert_eq!(
            inputs(&mut tapped(West), Ruleset::Lynx, &remembering, "..++"),
            "2 2 2 0"
        );
        assert_eq!(
            inputs(&mut tapped(West), Ruleset::Lynx, &purist, "..++"),
            "2 0 0 0"
        );
        assert_eq!(
            inputs(&mut tapped(West), Ruleset::Ms, &remembering, "...++"),
            "2 - - - 0"
        );
        assert_eq!(
            inputs(&mut tapped(West), Ruleset::Ms, &purist, "...++"),
            "2 - - 0 0"
        );
    }

    #[test]
    fn a_steam_action_fires_once_and_can_go_with_a_move() {
        let mut controls = Controls::default();
        controls.press(East);
        controls.act(Keys::DROP);
        assert_eq!(
            inputs(&mut controls, Ruleset::Steam, &Settings::default(), ".++"),
            "8 24 8"
        );
    }
}
