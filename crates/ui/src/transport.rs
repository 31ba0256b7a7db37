//! Playing a timeline at some speed, and the bar that seeks along it.

use std::time::Duration;

use chipwright_app_core::Clock;
use chipwright_level::Ruleset;
use egui::{Color32, Context, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::widgets::{self, Action};
use crate::{Icon, theme};

const SPEEDS: [(f32, &str); 7] = [
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (8.0, "8×"),
    (32.0, "32×"),
];
const NORMAL: usize = 2;

/// Play, pause and speed.
#[derive(Clone, Copy, Debug)]
pub struct Transport {
    /// Whether time runs.
    pub playing: bool,
    was_playing: bool,
    speed: usize,
    clock: Clock,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            playing: false,
            was_playing: false,
            speed: NORMAL,
            clock: Clock::default(),
        }
    }
}

impl Transport {
    /// The ticks to play on this frame.
    pub fn ticks_due(&mut self, ctx: &Context, ruleset: Ruleset) -> u32 {
        let running = std::mem::replace(&mut self.was_playing, self.playing) && self.playing;
        if self.playing {
            ctx.request_repaint();
        }
        if running {
            self.clock
                .ticks_due(ruleset, frame_time(ctx), SPEEDS[self.speed].0)
        } else {
            0
        }
    }

    /// How much of the next tick has passed, while time runs.
    pub fn fraction(&self) -> Option<f32> {
        self.playing.then(|| self.clock.fraction())
    }

    /// Goes up or down through the speeds.
    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self
            .speed
            .saturating_add_signed(steps)
            .min(SPEEDS.len() - 1);
    }

    /// The button that plays or pauses.
    pub fn button(&self) -> Action<'static> {
        if self.playing {
            Action::tool(Icon::Pause, "Pause")
        } else {
            Action::tool(Icon::Play, "Play")
        }
    }

    /// A menu of the speeds.
    pub fn speed_menu(&mut self, ui: &mut Ui) {
        let menu = egui::ComboBox::from_id_salt("speed")
            .width(56.0)
            .selected_text(SPEEDS[self.speed].1);
        let shown = menu.show_ui(ui, |ui| {
            for (index, (_, name)) in SPEEDS.into_iter().enumerate() {
                ui.selectable_value(&mut self.speed, index, name);
            }
        });
        shown
            .response
            .accessible_name("Speed")
            .on_hover_text("Speed");
    }
}

/// The time since the last frame.
pub(crate) fn frame_time(ctx: &Context) -> Duration {
    Duration::try_from_secs_f32(ctx.input(|input| input.unstable_dt)).unwrap_or_default()
}

/// A bar from a first position to a last, with a handle at the current one.
pub struct SeekBar {
    /// The bar's response.
    pub response: Response,
    /// The position that the user is dragging to.
    pub sought: Option<u32>,
    rail: Rect,
    first: u32,
    last: u32,
}

impl SeekBar {
    /// Shows a bar of this `size`, with the rail along its middle.
    pub fn show(ui: &mut Ui, size: egui::Vec2, first: u32, now: u32, last: u32) -> Self {
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
        let rail = Rect::from_center_size(rect.center(), vec2((rect.width() - 16.0).max(1.0), 6.0));
        let mut bar = Self {
            response,
            sought: None,
            rail,
            first,
            last: last.max(first),
        };
        bar.sought = bar
            .response
            .interact_pointer_pos()
            .map(|pointer| bar.position_at(pointer.x));
        let x = bar.x_of(bar.sought.unwrap_or(now));
        ui.painter().rect_filled(rail, 3, theme::HOVER);
        widgets::paint_progress(
            ui.painter(),
            rail.with_max_x(x),
            f32::from(x > rail.left()),
            theme::ACCENT,
        );
        ui.painter().circle(
            pos2(x, rail.center().y),
            7.0,
            theme::TEXT,
            (2.0, Color32::from_black_alpha(90)),
        );
        bar
    }

    /// Where a position is along the bar.
    pub fn x_of(&self, position: u32) -> f32 {
        let along = position.clamp(self.first, self.last) - self.first;
        self.rail.left() + self.rail.width() * along as f32 / (self.last - self.first).max(1) as f32
    }

    /// The position nearest to `x`.
    pub fn position_at(&self, x: f32) -> u32 {
        let along = ((x - self.rail.left()) / self.rail.width()).clamp(0.0, 1.0);
        self.first + (along * (self.last - self.first) as f32).round() as u32
    }
}
