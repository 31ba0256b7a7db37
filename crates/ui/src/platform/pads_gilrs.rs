//! Gamepads on desktops other than Linux.

use std::time::Duration;

use gilrs::{Axis, Button, Gilrs};

use crate::gamepad::PadButton;

const BUTTONS: [(Button, PadButton); 12] = [
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::Start, PadButton::Start),
    (Button::Select, PadButton::Select),
];

pub(crate) struct Pads {
    gilrs: Option<Gilrs>,
    ctx: egui::Context,
}

impl Pads {
    pub(crate) fn new(ctx: &egui::Context) -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            ctx: ctx.clone(),
        }
    }

    /// What has been held since the last call, oldest first, so that a quick tap is not missed.
    pub(crate) fn states(&mut self) -> Vec<Vec<PadButton>> {
        let mut states = Vec::new();
        let Some(gilrs) = &mut self.gilrs else {
            return states;
        };
        while gilrs.next_event().is_some() {
            let mut held = Vec::new();
            for (_, pad) in gilrs.gamepads() {
                held.extend(
                    BUTTONS
                        .iter()
                        .filter(|row| pad.is_pressed(row.0))
                        .map(|row| row.1),
                );
                held.extend(PadButton::of_stick(
                    pad.value(Axis::LeftStickX),
                    -pad.value(Axis::LeftStickY),
                ));
            }
            states.push(held);
        }
        // Pads do not wake the window, so it must keep looking.
        let wait = if gilrs.gamepads().next().is_some() {
            15
        } else {
            1000
        };
        self.ctx.request_repaint_after(Duration::from_millis(wait));
        states
    }
}
