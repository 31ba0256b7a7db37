//! Gamepads in a browser.

use std::time::Duration;

use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use crate::gamepad::PadButton;

/// Places in the Gamepad API's standard layout.
const BUTTONS: [(u32, PadButton); 12] = [
    (0, PadButton::South),
    (1, PadButton::East),
    (2, PadButton::West),
    (3, PadButton::North),
    (4, PadButton::LeftShoulder),
    (5, PadButton::RightShoulder),
    (8, PadButton::Select),
    (9, PadButton::Start),
    (12, PadButton::Up),
    (13, PadButton::Down),
    (14, PadButton::Left),
    (15, PadButton::Right),
];

pub(crate) struct Pads(egui::Context);

impl Pads {
    pub(crate) fn new(ctx: &egui::Context) -> Self {
        Self(ctx.clone())
    }

    /// What is held now: a browser keeps no history.
    pub(crate) fn states(&mut self) -> Vec<Vec<PadButton>> {
        let slots = web_sys::window().and_then(|window| window.navigator().get_gamepads().ok());
        let pads: Vec<Gamepad> = slots
            .into_iter()
            .flatten()
            .filter_map(|slot| slot.dyn_into().ok())
            .collect();
        let mut held = Vec::new();
        for pad in &pads {
            let pressed = |place| {
                pad.buttons()
                    .get(place)
                    .dyn_into()
                    .is_ok_and(|button: GamepadButton| button.pressed())
            };
            let lean = |axis| pad.axes().get(axis).as_f64().unwrap_or_default() as f32;
            held.extend(BUTTONS.iter().filter(|row| pressed(row.0)).map(|row| row.1));
            held.extend(PadButton::of_stick(lean(0), lean(1)));
        }
        // Pads do not wake the page, so it must keep looking.
        self.0
            .request_repaint_after(Duration::from_millis(if pads.is_empty() {
                1000
            } else {
                15
            }));
        vec![held]
    }
}
