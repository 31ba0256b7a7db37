//! Gamepads, turned into key events.
//!
//! A button's event has a spare function key as its position, which the keymap binds like any
//! other, and an arrow, Enter or Escape as its meaning, which is what works egui's menus.

use egui::{Event, Key, Modifiers};

use crate::platform::Pads;

/// How far a stick must lean to count.
const LEAN: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    Start,
    Select,
}

/// Name, stand-in and meaning in menus, in the order of [`PadButton`].
const BUTTONS: [(PadButton, &str, Key, Key); 12] = [
    (PadButton::Up, "PadUp", Key::F24, Key::ArrowUp),
    (PadButton::Down, "PadDown", Key::F25, Key::ArrowDown),
    (PadButton::Left, "PadLeft", Key::F26, Key::ArrowLeft),
    (PadButton::Right, "PadRight", Key::F27, Key::ArrowRight),
    (PadButton::South, "PadA", Key::F28, Key::Enter),
    (PadButton::East, "PadB", Key::F29, Key::Escape),
    (PadButton::West, "PadX", Key::F30, Key::F30),
    (PadButton::North, "PadY", Key::F31, Key::F31),
    (PadButton::LeftShoulder, "PadL", Key::F32, Key::F32),
    (PadButton::RightShoulder, "PadR", Key::F33, Key::Tab),
    (PadButton::Start, "PadStart", Key::F34, Key::F34),
    (PadButton::Select, "PadSelect", Key::F35, Key::F35),
];

impl PadButton {
    pub(crate) fn named(name: &str) -> Option<Self> {
        BUTTONS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub(crate) fn standing_as(key: Key) -> Option<Self> {
        BUTTONS.iter().find(|row| row.2 == key).map(|row| row.0)
    }

    pub(crate) fn name(self) -> &'static str {
        BUTTONS[self as usize].1
    }

    pub(crate) fn stand_in(self) -> Key {
        BUTTONS[self as usize].2
    }

    /// The directions in which a stick leans. Each axis runs from -1 to 1, rightwards and down.
    pub(crate) fn of_stick(x: f32, y: f32) -> impl Iterator<Item = Self> {
        let leans = [
            (-y, Self::Up),
            (y, Self::Down),
            (-x, Self::Left),
            (x, Self::Right),
        ];
        leans
            .into_iter()
            .filter(|&(lean, _)| lean > LEAN)
            .map(|(_, button)| button)
    }
}

/// Every connected pad, as one.
pub(crate) struct Gamepad {
    pads: Pads,
    held: Vec<PadButton>,
}

impl Gamepad {
    pub(crate) fn new(ctx: &egui::Context) -> Self {
        Self {
            pads: Pads::new(ctx),
            held: Vec::new(),
        }
    }

    /// Adds what has changed to `events`. A pad that vanishes lets go of its buttons.
    pub(crate) fn poll(&mut self, events: &mut Vec<Event>) {
        for held in self.pads.states() {
            events.extend(changes(&self.held, &held));
            self.held = held;
        }
    }
}

fn changes<'a>(
    before: &'a [PadButton],
    after: &'a [PadButton],
) -> impl Iterator<Item = Event> + 'a {
    BUTTONS.iter().filter_map(|&(button, _, stand_in, key)| {
        let pressed = after.contains(&button);
        let event = Event::Key {
            key,
            physical_key: Some(stand_in),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        (pressed != before.contains(&button)).then_some(event)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::{Chord, Spec};

    #[test]
    fn a_leaning_stick_is_an_arrow_to_menus_and_a_pad_button_to_the_keymap() {
        let held: Vec<_> = PadButton::of_stick(0.9, 0.2).collect();
        let events: Vec<_> = changes(&[], &held).collect();
        assert!(matches!(
            events[..],
            [Event::Key {
                key: Key::ArrowRight,
                pressed: true,
                ..
            }]
        ));
        let spec = Spec {
            id: "",
            label: "",
            keys: "",
        };
        assert_eq!(Chord::of_event(&events[0], &spec), Chord::parse("PadRight"));
    }

    #[test]
    fn a_vanished_pad_lets_go() {
        let events: Vec<_> = changes(&[PadButton::Up], &[]).collect();
        assert!(matches!(
            events[..],
            [Event::Key {
                key: Key::ArrowUp,
                pressed: false,
                ..
            }]
        ));
    }
}
