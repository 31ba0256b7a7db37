//! Gamepads on Linux, read from the kernel so that the build needs no udev headers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, KeyCode};

use crate::gamepad::PadButton;

const BUTTONS: [(KeyCode, PadButton); 15] = [
    (KeyCode::BTN_DPAD_UP, PadButton::Up),
    (KeyCode::BTN_DPAD_DOWN, PadButton::Down),
    (KeyCode::BTN_DPAD_LEFT, PadButton::Left),
    (KeyCode::BTN_DPAD_RIGHT, PadButton::Right),
    (KeyCode::BTN_SOUTH, PadButton::South),
    (KeyCode::BTN_EAST, PadButton::East),
    (KeyCode::BTN_WEST, PadButton::West),
    (KeyCode::BTN_NORTH, PadButton::North),
    (KeyCode::BTN_TL, PadButton::LeftShoulder),
    (KeyCode::BTN_TR, PadButton::RightShoulder),
    (KeyCode::BTN_START, PadButton::Start),
    (KeyCode::BTN_SELECT, PadButton::Select),
    // Plain joysticks have these instead.
    (KeyCode::BTN_TRIGGER, PadButton::South),
    (KeyCode::BTN_THUMB, PadButton::East),
    (KeyCode::BTN_THUMB2, PadButton::West),
];

type Report = (PathBuf, Vec<PadButton>);

pub(crate) struct Pads {
    reports: Receiver<Report>,
    held: BTreeMap<PathBuf, Vec<PadButton>>,
}

impl Pads {
    pub(crate) fn new(ctx: &egui::Context) -> Self {
        let (sender, reports) = channel();
        let ctx = ctx.clone();
        thread::spawn(move || watch(&sender, &ctx));
        Self {
            reports,
            held: BTreeMap::new(),
        }
    }

    /// What has been held since the last call, oldest first, so that a quick tap is not missed.
    pub(crate) fn states(&mut self) -> Vec<Vec<PadButton>> {
        let state = |(pad, held)| {
            self.held.insert(pad, held);
            self.held.values().flatten().copied().collect()
        };
        self.reports.try_iter().map(state).collect()
    }
}

/// Gives each pad that is plugged in a thread. Opening a device is slow, so only new ones are tried.
fn watch(sender: &Sender<Report>, ctx: &egui::Context) {
    let mut tried = BTreeSet::new();
    while let Ok(entries) = std::fs::read_dir("/dev/input") {
        let present: BTreeSet<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        tried.retain(|path| present.contains(path));
        for path in present {
            if tried.contains(&path) {
                continue;
            }
            let Ok(device) = Device::open(&path) else {
                continue;
            };
            tried.insert(path.clone());
            let has = |key| {
                device
                    .supported_keys()
                    .is_some_and(|keys| keys.contains(key))
            };
            if has(KeyCode::BTN_SOUTH) || has(KeyCode::BTN_TRIGGER) {
                let (sender, ctx) = (sender.clone(), ctx.clone());
                thread::spawn(move || follow(device, &path, &sender, &ctx));
            }
        }
        thread::sleep(Duration::from_secs(2));
    }
}

fn follow(
    mut device: Device,
    path: &std::path::Path,
    sender: &Sender<Report>,
    ctx: &egui::Context,
) {
    let mut last = Vec::new();
    loop {
        let connected = device.fetch_events().map(Iterator::count).is_ok();
        let now = held(&device).filter(|_| connected).unwrap_or_default();
        if now != last {
            last.clone_from(&now);
            if sender.send((path.to_owned(), now)).is_err() {
                return;
            }
            ctx.request_repaint();
        }
        if !connected {
            return;
        }
    }
}

fn held(device: &Device) -> Option<Vec<PadButton>> {
    let keys = device.get_key_state().ok()?;
    let axes: Vec<_> = device.get_absinfo().into_iter().flatten().collect();
    let lean = |wanted: Axis| {
        let axis = axes
            .iter()
            .find(|(axis, info)| *axis == wanted && info.maximum() > info.minimum());
        axis.map_or(0.0, |(_, info)| {
            let (low, high) = (info.minimum() as f32, info.maximum() as f32);
            (2.0 * info.value() as f32 - low - high) / (high - low)
        })
    };
    let buttons = BUTTONS
        .iter()
        .filter(|(code, _)| keys.contains(*code))
        .map(|&(_, button)| button);
    let stick = PadButton::of_stick(lean(Axis::ABS_X), lean(Axis::ABS_Y));
    let hat = PadButton::of_stick(lean(Axis::ABS_HAT0X), lean(Axis::ABS_HAT0Y));
    Some(buttons.chain(stick).chain(hat).collect())
}
