//! Where the board and the counters go, and the board itself.

use chipwright_app_core::Timeline;
use chipwright_render::Secrets;
use egui::{Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2};

use crate::{Host, Stage, View, theme};

/// The counters and the inventory, when they are compact.
const COMPACT_STATUS: f32 = 84.0;
/// The title, counters and inventory, when they are not.
const FULL_STATUS: f32 = 330.0;

/// The board with the counters and controls to its right, or on a narrow screen below it.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) board: Rect,
    pub(super) side: Rect,
    pub(super) compact: bool,
}

impl Layout {
    /// The board gets what is left once the counters, and `controls` of this height, are in view.
    pub(super) fn new(room: Rect, controls: f32) -> Self {
        let room = room.shrink(4.0);
        let gap = (room.size().min_elem() / 25.0).clamp(8.0, 22.0);
        let side = (room.width() - room.height() - gap).clamp(232.0, 300.0);
        let side = if room.width() > 640.0 { 300.0 } else { side };
        let beside = (room.width() - side - gap).min(room.height());
        let above = (room.height() - COMPACT_STATUS - controls - gap).min(room.width());
        let length = beside.max(above).max(60.0);
        if beside >= above {
            // A board that is short of width does not cramp the counters.
            let height = length.max(room.height().min(600.0));
            let both = Rect::from_center_size(room.center(), vec2(length + gap + side, height));
            let board = Rect::from_min_size(both.min, vec2(length, length));
            Self {
                board,
                side: both.with_min_x(board.right() + gap),
                compact: height < FULL_STATUS + controls + 70.0,
            }
        } else {
            let corner = room.center_top() - vec2(length / 2.0, 0.0);
            let board = Rect::from_min_size(corner, vec2(length, length));
            let side = room.shrink2(vec2((room.width() - length.max(420.0)).max(0.0) / 2.0, 0.0));
            Self {
                board,
                side: side.with_min_y(board.bottom() + gap),
                compact: true,
            }
        }
    }

    pub(super) fn side_ui(&self, ui: &mut Ui) -> Ui {
        ui.new_child(
            UiBuilder::new()
                .id_salt("side")
                .max_rect(self.side)
                .layout(egui::Layout::top_down(egui::Align::Min)),
        )
    }
}

/// How much of the map is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sight {
    Viewport,
    WholeMap,
    Nothing,
}

/// Paints the board, in two halves on a split-screen level. Returns the view that has the active player.
pub(super) fn board(
    ui: &mut Ui,
    host: &mut Host,
    room: Rect,
    stage: &Stage,
    timeline: &Timeline,
    sight: Sight,
) -> (View, Response) {
    let moment = stage.moment(timeline);
    let regions = if sight == Sight::WholeMap {
        vec![Stage::whole_map(timeline)]
    } else {
        moment.viewports()
    };
    let share = (room.width() + 14.0) / regions.len() as f32;
    let painter = ui.painter();
    let mut active = None;
    for (place, &region) in regions.iter().enumerate() {
        let part = Rect::from_min_size(
            room.min + vec2(share * place as f32, 0.0),
            vec2(share - 14.0, room.height()),
        );
        let view = View::fit(part, region, ui.pixels_per_point());
        painter.rect_filled(view.rect, 0, theme::WELL);
        if sight != Sight::Nothing {
            stage.paint(painter, host, &view, &moment, Secrets::Hidden);
        }
        // The bezel also rounds the picture's corners.
        painter.rect_stroke(
            view.rect.shrink(1.0),
            8,
            Stroke::new(5.0, theme::RAISED),
            StrokeKind::Outside,
        );
        if active.is_none() || region == moment.viewport() {
            active = Some(view);
        }
    }
    stage.paint_captions(painter, room);
    let response = ui.interact(
        room,
        ui.scope_id().with("board"),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| {
        let player = timeline
            .game()
            .player()
            .map(|player| format!("Player at {},{}", player.at.x, player.at.y));
        WidgetInfo::labeled(Role::Image, true, player.unwrap_or_else(|| "Board".into()))
    });
    // Water, fire and force floors move even while the game stands still.
    ui.ctx().request_repaint_after_secs(0.05);
    (active.expect("there is always a viewport"), response)
}
