//! Moving with a finger or a mouse.

use chipwright_app_core::{Run, TouchStyle};
use chipwright_level::{Dir, Ruleset};
use egui::{Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::{Icon, View, theme};

/// Points that a finger must travel to make a swipe.
const SWIPE: f32 = 18.0;

/// The one direction that the pointer holds down.
#[derive(Default)]
pub(super) struct Pointer {
    held: Option<Dir>,
    /// Where the current swipe is measured from.
    anchor: Option<Pos2>,
    /// Whether a finger has been seen, after which an MS press is no longer a mouse click.
    is_finger: bool,
}

fn direction(offset: Vec2) -> Dir {
    match (
        offset.x.abs() > offset.y.abs(),
        offset.x > 0.0,
        offset.y > 0.0,
    ) {
        (true, true, _) => Dir::East,
        (true, false, _) => Dir::West,
        (false, _, true) => Dir::South,
        (false, _, false) => Dir::North,
    }
}

impl Pointer {
    /// Follows a press on the board.
    pub(super) fn on_board(
        &mut self,
        board: &Response,
        view: &View,
        style: TouchStyle,
        run: &mut Run,
    ) {
        let (touching, pressed) = board.ctx.input(|input| {
            (
                input
                    .events
                    .iter()
                    .any(|event| matches!(event, egui::Event::Touch { .. })),
                input.pointer.any_pressed(),
            )
        });
        if pressed {
            self.is_finger = touching;
        }
        let point = board.interact_pointer_pos();
        if run.timeline().ruleset() == Ruleset::Ms && !self.is_finger {
            if let Some(cell) = point
                .filter(|_| pressed)
                .and_then(|point| view.cell_at(point, run.game().size()))
            {
                run.click(cell);
            }
            return;
        }
        let wanted = match (style, point) {
            (TouchStyle::Pad, _) => return,
            (_, None) => None,
            (TouchStyle::Tap, Some(point)) => {
                let player = run.game().player().map(|player| view.cell(player.at));
                player
                    .filter(|player| !player.contains(point))
                    .map(|player| direction(point - player.center()))
            }
            (TouchStyle::Swipe, Some(point)) => {
                let travelled = point - *self.anchor.get_or_insert(point);
                let swiped = travelled.length() > SWIPE;
                if swiped {
                    self.anchor = Some(point);
                }
                if swiped {
                    Some(direction(travelled))
                } else {
                    self.held
                }
            }
        };
        if wanted.is_none() && self.held.is_none() && board.clicked() {
            run.stand();
        }
        self.hold(wanted, board, run);
    }

    /// Shows a pad of four arrows in a square of this side, and follows a press on it.
    pub(super) fn pad(&mut self, ui: &mut Ui, side: f32, run: &mut Run) {
        let (rect, response) =
            ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Direction pad"));
        self.hold(
            response
                .interact_pointer_pos()
                .map(|point| direction(point - rect.center())),
            &response,
            run,
        );
        for (dir, icon) in
            Dir::ALL
                .into_iter()
                .zip([Icon::Up, Icon::Back, Icon::Down, Icon::Forward])
        {
            let (dx, dy) = dir.delta();
            let key = Rect::from_center_size(
                rect.center() + vec2(dx.into(), dy.into()) * side / 3.0,
                Vec2::splat(side / 3.0),
            );
            ui.painter().rect_filled(
                key,
                12,
                if self.held == Some(dir) {
                    theme::SELECTED
                } else {
                    theme::RAISED
                },
            );
            icon.paint(ui.painter(), key.shrink(side / 12.0), theme::TEXT);
        }
    }

    fn hold(&mut self, wanted: Option<Dir>, on: &Response, run: &mut Run) {
        if wanted != self.held {
            self.held.inspect(|&dir| run.release(dir));
            wanted.inspect(|&dir| run.press(dir));
            self.held = wanted;
        }
        // A tap can begin and end within one frame.
        if !on.is_pointer_button_down_on() {
            self.held.take().inspect(|&dir| run.release(dir));
            self.anchor = None;
        }
    }
}
