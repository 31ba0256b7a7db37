//! The map under the pointer: zooming, panning and the strokes of each tool.

use chipwright_document::draw::{self, Cells};
use chipwright_document::{Brush, Content, Depth, Document};
use chipwright_level::{Level, Pos, Size};
use chipwright_render::{Look, Region, Scene};
use chipwright_ui::{Host, View, theme};
use egui::{
    Event, Modifiers, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use crate::toolbox::{Tool, Toolbox};

/// What a stroke works with.
pub(crate) struct Drawing<'a> {
    pub(crate) doc: &'a mut Document,
    pub(crate) toolbox: &'a mut Toolbox,
    /// Whether invalid tiles are refused.
    pub(crate) check: bool,
    pub(crate) host: &'a mut Host,
}

/// A button held down on the map.
struct Drag {
    button: PointerButton,
    modifiers: Modifiers,
    /// Every cell passed over, each beside the one before.
    trail: Vec<Pos>,
    /// The selection that a new box adds to or takes from. `None` when moving the selection.
    base: Option<Cells>,
    refused: bool,
}

#[derive(Default)]
pub(crate) struct Canvas {
    /// The map point in the middle of the view, and the side of a cell. `None` follows the window.
    camera: Option<(Vec2, f32)>,
    /// The level that was fitted, and the part of it.
    fitted: Option<(usize, Size, Region)>,
    pub(crate) view: Option<View>,
    drag: Option<Drag>,
    /// The cell under the pointer.
    pub(crate) hovered: Option<Pos>,
    /// The last cell that was.
    pub(crate) last_cell: Option<Pos>,
    /// The cell being inspected, connected or pointed out.
    pub(crate) marked: Option<Pos>,
    /// The level that those cells are in.
    level: usize,
}

impl Canvas {
    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(crate) fn fit(&mut self) {
        (self.camera, self.fitted) = (None, None);
    }

    fn camera(&self) -> Option<(Vec2, f32)> {
        let view = self.view?;
        let region = view.region();
        self.camera.or(Some((
            vec2(
                region.x + region.width / 2.0,
                region.y + region.height / 2.0,
            ),
            view.tile(),
        )))
    }

    /// Zooms about a point of the screen, or about the middle.
    pub(crate) fn zoom(&mut self, factor: f32, about: Option<Pos2>) {
        let (Some((centre, tile)), Some(view)) = (self.camera(), self.view) else {
            return;
        };
        let offset = about.map_or(Vec2::ZERO, |point| point - view.rect.center());
        let zoomed = (tile * factor).clamp(3.0, 160.0);
        self.camera = Some((
            centre + offset / tile.floor() - offset / zoomed.floor(),
            zoomed,
        ));
    }

    /// Marks a cell, and brings it into view.
    pub(crate) fn point_out(&mut self, level: usize, pos: Pos) {
        (self.level, self.marked) = (level, Some(pos));
        if self
            .view
            .is_some_and(|view| !view.rect.contains_rect(view.cell(pos)))
        {
            self.camera = self
                .camera()
                .map(|(_, tile)| (vec2(f32::from(pos.x) + 0.5, f32::from(pos.y) + 0.5), tile));
        }
    }

    fn lay_out(&mut self, rect: Rect, index: usize, level: &Level, pixels_per_point: f32) -> View {
        if std::mem::replace(&mut self.level, index) != index {
            (self.last_cell, self.marked) = (None, None);
        }
        let size = level.size();
        let region = match self.fitted {
            Some((fitted, extent, region)) if (fitted, extent) == (index, size) => region,
            _ => {
                // Open floor is room to build on, but solid wall is not worth showing.
                let corner = Content::at(level, Pos::new(size.width - 1, size.height - 1));
                let walled = corner.is_some_and(|corner| corner.layers()[0].name() == "wall");
                let region = if walled {
                    Region::used(level)
                } else {
                    Region::whole(size)
                };
                (self.fitted, self.camera) = (Some((index, size, region)), None);
                region
            }
        };
        let room = (rect.size() - Vec2::splat(4.0)) / vec2(region.width, region.height);
        let fitting = (
            vec2(
                region.x + region.width / 2.0,
                region.y + region.height / 2.0,
            ),
            room.min_elem().clamp(1.0, 64.0),
        );
        if let Some((centre, _)) = &mut self.camera {
            *centre = centre.clamp(Vec2::ZERO, vec2(size.width.into(), size.height.into()));
        }
        let (centre, tile) = self.camera.unwrap_or(fitting);
        let view = View::new(
            rect,
            rect.center() - centre * tile.floor(),
            tile.floor(),
            pixels_per_point,
        );
        *self.view.insert(view)
    }
}

/// The cell of the map nearest to a point, so that a drag can run past the edge.
fn nearest_cell(view: &View, point: Pos2, size: Size) -> Pos {
    let cells = (point - view.square(0.0, 0.0).min) / view.tile();
    Pos::new(
        (cells.x as u8).min(size.width - 1),
        (cells.y as u8).min(size.height - 1),
    )
}

impl Canvas {
    /// Follows the pointer, and paints the level without its overlays.
    pub(crate) fn show(&mut self, ui: &mut Ui, with: &mut Drawing<'_>) -> (View, Response) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        if response.hovered() {
            let (wheel, pinch) =
                ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
            if wheel != 0.0 || pinch != 1.0 {
                self.zoom((wheel / 300.0).exp() * pinch, response.hover_pos());
            }
        }
        if response.dragged_by(PointerButton::Middle) {
            self.camera = self
                .camera()
                .map(|(centre, tile)| (centre - response.drag_delta() / tile.floor(), tile));
        }
        let view = self.lay_out(
            rect,
            with.doc.current(),
            with.doc.level(),
            ui.pixels_per_point(),
        );
        self.follow_pointer(ui, &view, with);
        self.hovered = response
            .hover_pos()
            .and_then(|point| view.cell_at(point, with.doc.level().size()));
        self.last_cell = self.hovered.or(self.last_cell);

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, theme::WELL);
        with.host.art.scene(
            &painter,
            &view,
            &Scene::of_level(with.doc.level(), view.region(), Look::designer(0.0)),
        );
        (view, response)
    }

    /// Reads the events one by one, so that a quick stroke or click within a frame loses nothing.
    fn follow_pointer(&mut self, ui: &Ui, view: &View, with: &mut Drawing<'_>) {
        let size = with.doc.level().size();
        let blocked = chipwright_ui::keys::was_menu_open(ui.ctx());
        let ours = |point| {
            !blocked
                && view.rect.shrink(4.0).contains(point)
                && ui
                    .ctx()
                    .layer_id_at(point)
                    .is_none_or(|layer| layer == ui.layer_id())
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: true,
                    modifiers,
                } if ours(pos) && !self.is_dragging() => {
                    if let Some(cell) = view.cell_at(pos, size) {
                        ui.memory_mut(|memory| memory.stop_text_input());
                        self.press(cell, button, modifiers, with);
                    }
                }
                Event::PointerMoved(point) => self.drag_to(nearest_cell(view, point, size), with),
                Event::PointerButton {
                    pressed: false,
                    button,
                    ..
                } if self.drag.as_ref().is_some_and(|drag| drag.button == button) => {
                    self.release(with)
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.release(with);
        }
    }

    fn press(
        &mut self,
        cell: Pos,
        button: PointerButton,
        modifiers: Modifiers,
        with: &mut Drawing<'_>,
    ) {
        with.doc.finish();
        if modifiers.alt {
            if let Some(layers) =
                Content::at(with.doc.level(), cell).map(|content| content.layers())
            {
                with.toolbox.brushes(with.doc.level())
                    [usize::from(button == PointerButton::Secondary)] =
                    layers[if modifiers.shift { layers.len() - 1 } else { 0 }];
            }
            return;
        }
        let combining = modifiers.shift || modifiers.command;
        let base = match with.doc.selection() {
            selected if combining => Some(selected.clone()),
            selected if selected.contains(&cell) => None,
            _ => Some(Cells::new()),
        };
        match (with.toolbox.tool, button) {
            (Tool::Connect, PointerButton::Secondary) => {
                return with
                    .doc
                    .edit("Disconnect", |level| draw::disconnect(level, cell));
            }
            (Tool::Select | Tool::Similar, PointerButton::Secondary) => {
                return with.doc.select(Cells::new());
            }
            (Tool::Connect, _) if self.marked.is_some() => {
                return self.connect_to(cell, with);
            }
            (Tool::Connect | Tool::Inspect, _) => self.marked = Some(cell),
            _ => self.marked = None,
        }
        self.drag = Some(Drag {
            button,
            modifiers,
            trail: vec![cell],
            base,
            refused: false,
        });
        self.stroke(0, with);
    }

    fn drag_to(&mut self, cell: Pos, with: &mut Drawing<'_>) {
        let Some(drag) = &mut self.drag else {
            return;
        };
        let (done, last) = (drag.trail.len(), drag.trail[drag.trail.len() - 1]);
        if last != cell {
            drag.trail.extend(&draw::line(last, cell)[1..]);
            self.stroke(done, with);
        }
    }

    fn release(&mut self, with: &mut Drawing<'_>) {
        let Some(drag) = self.drag.take() else {
            return;
        };
        if let (Tool::Connect, [_, .., last]) = (with.toolbox.tool, drag.trail.as_slice()) {
            self.connect_to(*last, with);
        }
        with.doc.finish();
    }

    fn connect_to(&mut self, cell: Pos, with: &mut Drawing<'_>) {
        if let Some(first) = self.marked.take().filter(|&first| first != cell)
            && let Err(error) = with
                .doc
                .edit("Connect", |level| draw::connect(level, first, cell))
        {
            with.host.say(error.to_string());
        }
        with.doc.finish();
    }

    /// Acts on the stroke so far, of which the first `done` cells have been acted on before.
    fn stroke(&mut self, done: usize, with: &mut Drawing<'_>) {
        let Some(mut drag) = self.drag.take() else {
            return;
        };
        let (first, last) = (drag.trail[0], drag.trail[drag.trail.len() - 1]);
        match (with.toolbox.tool, &drag.base) {
            (Tool::Connect | Tool::Inspect, _) => {}
            (Tool::Select | Tool::Similar, None) => {
                let from = drag.trail[done.saturating_sub(1)];
                with.doc.shift_selected(
                    i32::from(last.x) - i32::from(from.x),
                    i32::from(last.y) - i32::from(from.y),
                );
            }
            (Tool::Select | Tool::Similar, Some(base)) => {
                let cells = if with.toolbox.tool == Tool::Select {
                    draw::filled_box(first, last)
                } else {
                    draw::similar(with.doc.level(), first)
                };
                with.doc.select(if drag.modifiers.command {
                    base - &cells
                } else {
                    base | &cells
                });
            }
            (tool, _) => {
                let brush = with.toolbox.brushes(with.doc.level())
                    [usize::from(drag.button == PointerButton::Secondary)];
                let depth = match drag.modifiers {
                    Modifiers { shift: true, .. } => Depth::Lower,
                    Modifiers { command: true, .. } => Depth::Upper,
                    _ => Depth::Natural,
                };
                let (guarded, mut refusal) = (with.check, None);
                with.doc.redraw("Draw", |level| {
                    let before = guarded.then(|| level.clone());
                    draw_stroke(level, tool, &drag.trail, brush, depth);
                    refusal = before
                        .and_then(|before| crate::findings::take_back_invalid(&before, level));
                });
                if let Some(reason) =
                    refusal.filter(|_| !std::mem::replace(&mut drag.refused, true))
                {
                    with.host
                        .say(format!("Check is on, so this was not placed. {reason}"));
                }
            }
        }
        self.drag = Some(drag);
    }
}

fn draw_stroke(level: &mut Level, tool: Tool, trail: &[Pos], brush: Brush, depth: Depth) {
    let (first, last) = (trail[0], trail[trail.len() - 1]);
    let follows = matches!(brush, Brush::Wire | Brush::Track(_));
    match tool {
        Tool::Path => draw::paint_path(level, trail, brush, depth),
        Tool::Pencil if follows => draw::paint_path(level, trail, brush, depth),
        Tool::Line if follows => draw::paint_path(level, &draw::line(first, last), brush, depth),
        Tool::Line => draw::paint(level, draw::line(first, last), brush, depth),
        Tool::Outline => draw::paint(level, draw::outline(first, last), brush, depth),
        Tool::Box => draw::paint(level, draw::filled_box(first, last), brush, depth),
        Tool::Fill => draw::paint(level, draw::flood(level, first), brush, depth),
        _ => draw::paint(level, trail.iter().copied(), brush, depth),
    }
}
