//! The whole map, which can be zoomed, panned and clicked.

use chipwright_app_core::Timeline;
use chipwright_app_core::workbench::Entry;
use chipwright_level::{Keys, Pos};
use chipwright_render::{Region, Secrets};
use chipwright_rules::Who;
use chipwright_ui::{Host, Stage, View};
use egui::{
    Align, Label, Layout, Rect, Response, RichText, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};

use super::canvas::Canvas;
use super::overlays::Overlays;
use super::{WorkbenchView, searching};

/// A small level is not blown up beyond this many points to a cell.
const LARGEST_FIT: f32 = 64.0;

pub(super) struct Map {
    /// The part that has anything in it.
    region: Region,
    /// Once the user has zoomed or panned: the side of a cell, and the place on the map that is in the middle.
    camera: Option<(f32, Vec2)>,
    /// The cell that the menu was opened on.
    chosen: Option<Pos>,
    position: u32,
}

impl Map {
    pub(super) fn new(timeline: &Timeline) -> Self {
        Self {
            region: Stage::whole_map(timeline),
            camera: None,
            chosen: None,
            position: 0,
        }
    }

    pub(super) fn fit(&mut self) {
        self.camera = None;
    }

    fn view(&mut self, ui: &Ui, response: &Response, timeline: &Timeline) -> View {
        let (room, pixels) = (response.rect, ui.pixels_per_point());
        let moved = std::mem::replace(&mut self.position, timeline.now()) != timeline.now();
        let player = timeline
            .game()
            .player()
            .map(|player| vec2(player.at.x.into(), player.at.y.into()) + Vec2::splat(0.5));
        let (corner, cells) = (
            vec2(self.region.x, self.region.y),
            vec2(self.region.width, self.region.height),
        );
        if player.is_some_and(|player| {
            !Rect::from_min_size(corner.to_pos2(), cells).contains(player.to_pos2())
        }) {
            self.region = Region::whole(timeline.game().size());
        }
        let fitted = View::fit(
            Rect::from_center_size(room.center(), room.size().min(cells * LARGEST_FIT)),
            self.region,
            pixels,
        );
        let (mut tile, mut centre) = self.camera.unwrap_or((fitted.tile(), corner + cells / 2.0));

        let zoom =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            let zoomed = (tile * zoom).clamp(2.0, 160.0);
            centre += (pointer - room.center()) * (1.0 / tile - 1.0 / zoomed);
            tile = zoomed;
        } else if response.dragged() {
            centre -= response.drag_delta() / tile;
        } else if self.camera.is_none() {
            return fitted;
        }
        if let Some(player) = player.filter(|_| moved) {
            let reach = (room.size() / tile / 2.0 - Vec2::splat(2.0)).max(Vec2::ZERO);
            centre = centre.clamp(player - reach, player + reach);
        }
        let size = timeline.game().size();
        centre = centre.clamp(Vec2::ZERO, vec2(size.width.into(), size.height.into()));
        self.camera = Some((tile, centre));
        let whole_pixels = View::new(room, room.min, tile, pixels).tile();
        View::new(room, room.center() - centre * whole_pixels, tile, pixels)
    }
}

pub(super) fn show(
    ui: &mut Ui,
    host: &mut Host,
    view: &mut WorkbenchView,
    overlays: &Overlays,
    pointed: Option<Who>,
) {
    let (room, foot) = ui
        .available_rect_before_wrap()
        .split_top_bottom_at_y(ui.max_rect().bottom() - 18.0);
    let response = ui.allocate_rect(room.shrink2(vec2(0.0, 4.0)), Sense::CLICK | Sense::DRAG);
    let (timeline, game) = (view.workbench.timeline(), view.workbench.timeline().game());
    response.widget_info(|| {
        let player = game
            .player()
            .map(|player| format!("Player at {},{}", player.at.x, player.at.y));
        WidgetInfo::labeled(Role::Image, true, player.unwrap_or_else(|| "Map".into()))
    });
    let camera = view.map.view(ui, &response, timeline);
    let moment = view.stage.moment(timeline);
    view.stage
        .paint(ui.painter(), host, &camera, &moment, Secrets::Shown);
    let canvas = Canvas {
        painter: ui.painter().with_clip_rect(camera.rect),
        view: camera,
        moment: &moment,
        game,
    };
    overlays.paint(&canvas, host, view, pointed);

    let cell = response
        .hover_pos()
        .and_then(|pointer| camera.cell_at(pointer, game.size()));
    let there = cell.and_then(|cell| game.actors().into_iter().find(|actor| actor.at == cell));
    let status = match (cell, view.typing.recording) {
        _ if view.typing.armed != Keys::NONE => format!(
            "With the next move: {}",
            chipwright_formats::text::moves::symbol(view.typing.armed.into())
        ),
        (_, Some((digit, _))) => format!("Recording macro {digit}"),
        (Some(cell), _) => format!("{cell}  {}", canvas.contents(cell)),
        (None, _) => "Scroll to zoom, drag to pan, right-click a cell to search for it".into(),
    };
    let layout = Layout::left_to_right(Align::Max);
    ui.new_child(UiBuilder::new().max_rect(foot).layout(layout))
        .add(Label::new(RichText::new(status).size(12.5).weak()).truncate());
    view.pointed = view.pointed.or(there.map(|actor| actor.who));

    let clicked = response
        .interact_pointer_pos()
        .and_then(|pointer| camera.cell_at(pointer, game.size()));
    if response.secondary_clicked() {
        view.map.chosen = clicked;
    } else if let Some(cell) = clicked.filter(|_| response.clicked()) {
        view.enter(host, Entry::Click(cell));
    }
    if let Some(cell) = view.map.chosen {
        response.context_menu(|ui| searching::cell_menu(ui, host, view, cell));
    }
}
