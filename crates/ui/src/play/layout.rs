//! Where the board and the counters go, and the board itself.

use chipwright_app_core::Timeline;
use chipwright_render::Secrets;
use egui::{Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2};

use crate::{Host, Stage, View, theme};

const SIDE: f32 = 300.0;
const GAP: f32 = 22.0;
/// The least that the counters need under the board.
const FOOT: f32 = 210.0;
/// Beside a board lower than this, the counters are as compact as they are under one.
const SHORT: f32 = 460.0;

/// The board with the counters to its right, or on a narrow screen below it.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) board: Rect,
    pub(super) side: Rect,
    pub(super) narrow: bool,
}

impl Layout {
    pub(super) fn new(room: Rect) -> Self {
        let room = room.shrink(4.0);
        let beside = (room.width() - SIDE - GAP).min(room.height());
        let above = (room.height() - FOOT).min(room.width());
        if beside >= above {
            let length = beside.max(90.0);
            // A board that is short of width does not cramp the counters.
            let height = length.max(room.height().min(600.0));
            let both = Rect::from_center_size(room.center(), vec2(length + GAP + SIDE, height));
            let board = Rect::from_min_size(both.min, vec2(length, length));
            Self {
                board,
                side: both.with_min_x(board.right() + GAP),
                narrow: height < SHORT,
            }
        } else {
            let length = above.max(90.0);
            let board = Rect::from_min_size(
                room.center_top() - vec2(length / 2.0, 0.0),
                vec2(length, length),
            );
            Self {
                board,
                side: room.with_min_y(board.bottom() + 14.0),
                narrow: true,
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
