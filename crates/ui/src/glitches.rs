//! The glitches that a run uses, in words.

use chipwright_level::Ruleset;
use chipwright_rules::{Glitch, GlitchUse};
use egui::Color32;

use crate::theme;

/// A line about each glitch among `uses`, with its colour and the tick of its first use.
pub fn describe_glitches(uses: &[GlitchUse], ruleset: Ruleset) -> Vec<(String, Color32, u32)> {
    let unit = if ruleset == Ruleset::Steam {
        "frame"
    } else {
        "tick"
    };
    let line = |&glitch: &Glitch| {
        let mut same = uses.iter().filter(|used| used.glitch == glitch);
        let GlitchUse { tick, at, .. } = *same.next()?;
        let more = match same.count() {
            0 => String::new(),
            count => format!(", and {count} more"),
        };
        let (ruling, color) = if glitch.is_barred() {
            ("barred by the scoreboards", theme::BAD)
        } else {
            ("allowed", theme::GHOST)
        };
        Some((
            format!("Uses {glitch} at {at}, {unit} {tick}{more}: {ruling}"),
            color,
            tick,
        ))
    };
    Glitch::ALL.iter().filter_map(line).collect()
}
