//! A game as it is seen and heard: gliding, splashes, sounds and captions.

use chipwright_app_core::Timeline;
use chipwright_render::{Flashes, Listener, Look, Moment, Region, Secrets};
use chipwright_rules::Event;
use egui::{Align2, Color32, Context, FontId, Painter, Rect, vec2};

use crate::{Host, View, theme};

const CAPTION_SECONDS: f64 = 1.6;

/// What lingers from one frame of a game to the next.
#[derive(Default)]
pub struct Stage {
    listener: Listener,
    flashes: Flashes,
    captions: Vec<(&'static str, f64)>,
    position: u32,
    fraction: f32,
    seconds: f64,
}

impl Stage {
    /// Takes in a frame: the `events` of the ticks played, and while time runs, the `fraction` of the next.
    pub fn update(
        &mut self,
        ctx: &Context,
        host: &mut Host,
        timeline: &Timeline,
        events: &[Event],
        fraction: Option<f32>,
    ) {
        let seconds = ctx.input(|input| input.time);
        let ticks = (seconds - std::mem::replace(&mut self.seconds, seconds)) as f32
            * timeline.ruleset().ticks_per_second() as f32;
        let moved = std::mem::replace(&mut self.position, timeline.now()) != timeline.now();
        // When time stops, the last tick still glides to its end.
        self.fraction = fraction.unwrap_or(if moved {
            0.0
        } else {
            (self.fraction + ticks).min(1.0)
        });
        if self.fraction < 1.0 && timeline.previous().is_some() {
            ctx.request_repaint();
        }
        if moved && events.is_empty() && timeline.previous().is_none() {
            // A seek is silent, and so is whatever it lands on.
            self.listener.hear(timeline.game(), &[]);
        }
        self.captions
            .retain(|&(_, since)| seconds < since + CAPTION_SECONDS);
        self.flashes.notice(timeline.ruleset(), events, seconds);
        for sound in self.listener.hear(timeline.game(), events) {
            host.play(sound);
            if host.settings().captions {
                self.captions
                    .retain(|&(caption, _)| caption != sound.caption());
                self.captions.push((sound.caption(), seconds));
            }
        }
        if !self.flashes.is_empty() {
            ctx.request_repaint();
        }
    }

    /// The game at this instant.
    pub fn moment<'a>(&self, timeline: &'a Timeline) -> Moment<'a> {
        let moment = Moment::new(timeline.level(), timeline.game());
        match timeline.previous() {
            Some(previous) => moment.gliding(previous, self.fraction),
            None => moment,
        }
    }

    /// Paints whatever `view` shows of the game.
    pub fn paint(
        &self,
        painter: &Painter,
        host: &mut Host,
        view: &View,
        moment: &Moment<'_>,
        secrets: Secrets,
    ) {
        let mut look = Look::player(self.seconds);
        look.secrets = secrets;
        let mut scene = moment.scene(view.region(), look);
        self.flashes.add_to(&mut scene, self.seconds);
        host.art.scene(painter, view, &scene);
    }

    /// Paints the latest sounds as words, in the top left corner of `board`.
    pub(crate) fn paint_captions(&self, painter: &Painter, board: Rect) {
        let mut corner = board.min + vec2(10.0, 10.0);
        for &(caption, _) in &self.captions {
            let text =
                painter.layout_no_wrap(caption.into(), FontId::proportional(15.0), theme::TEXT);
            let plate = Align2::LEFT_TOP.anchor_size(corner, text.size() + vec2(16.0, 8.0));
            painter.rect_filled(plate, 6, Color32::from_black_alpha(200));
            painter.galley(corner + vec2(8.0, 4.0), text, theme::TEXT);
            corner.y = plate.bottom() + 4.0;
        }
    }

    /// The part of the map that has anything in it, or all of it once the player has left that part.
    pub fn whole_map(timeline: &Timeline) -> Region {
        let (used, size) = (Region::used(timeline.level()), timeline.game().size());
        let inside = timeline
            .game()
            .player()
            .is_none_or(|player| used.cells(size).any(|cell| cell == player.at));
        if inside { used } else { Region::whole(size) }
    }
}
