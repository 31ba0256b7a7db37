//! The map under the pointer: zooming, panning and the strokes of each tool.

use chipwright_document::draw::{self, Cells};
use chipwright_document::{Brush, Content, Depth};
use chipwright_level::{Level, Pos, Size};
use chipwright_render::{Look, Region, Scene};
use chipwright_ui::{Host, View, theme};
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::{Editing, Editor};

/// What a stroke does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Pencil,
    Line,
    Outline,
    Box,
    Fill,
    Path,
    Select,
    Similar,
    Connect,
    Inspect,
}

impl Tool {
    /// Each tool with its command, and how to use it.
    #[rustfmt::skip]
    pub(crate) const ALL: [(Self, Editing, &str); 10] = [
        (Self::Pencil, Editing::Pencil, "Left and right buttons draw the two tiles. Alt+click picks one up."),
        (Self::Line, Editing::Line, "Drag out a line. Shift draws on the lower layer, and Ctrl on the upper."),
        (Self::Outline, Editing::Outline, "Drag out the edge of a box."),
        (Self::Box, Editing::Box, "Drag out a filled box."),
        (Self::Fill, Editing::Fill, "Click to fill every joined cell of the same kind."),
        (Self::Path, Editing::Path, "Force floors, ice, wires and tracks follow the stroke."),
        (Self::Select, Editing::Select, "Drag to select, or to move the selection. Shift adds, and Ctrl takes away."),
        (Self::Similar, Editing::Similar, "Click to select every tile of a kind. Shift adds, and Ctrl takes away."),
        (Self::Connect, Editing::Connect, "Click a button and then its trap or clone machine. Right-click disconnects."),
        (Self::Inspect, Editing::Inspect, "Click a cell to see and change all of its layers."),
    ];

    pub(crate) fn of(command: Editing) -> Self {
        Self::ALL
            .into_iter()
            .find(|entry| entry.1 == command)
            .map_or(Self::Pencil, |entry| entry.0)
    }

    pub(crate) fn draws(self) -> bool {
        (self as u8) < Self::Select as u8
    }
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
    pub(crate) fn point_out(&mut self, pos: Pos) {
        self.marked = Some(pos);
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

impl Editor {
    pub(crate) fn show_canvas(&mut self, ui: &mut Ui, host: &mut Host) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        if response.hovered() {
            let (wheel, pinch) =
                ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
            if wheel != 0.0 || pinch != 1.0 {
                self.canvas
                    .zoom((wheel / 300.0).exp() * pinch, response.hover_pos());
            }
        }
        if response.dragged_by(PointerButton::Middle) {
            self.canvas.camera = self
                .canvas
                .camera()
                .map(|(centre, tile)| (centre - response.drag_delta() / tile.floor(), tile));
        }
        let view = self.canvas.lay_out(
            rect,
            self.doc.current(),
            self.doc.level(),
            ui.pixels_per_point(),
        );
        self.follow_pointer(ui, &view, host);
        self.canvas.hovered = response
            .hover_pos()
            .and_then(|point| view.cell_at(point, self.doc.level().size()));
        self.canvas.last_cell = self.canvas.hovered.or(self.canvas.last_cell);
        self.refresh_findings();

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, theme::WELL);
        host.art.scene(
            &painter,
            &view,
            &Scene::of_level(self.doc.level(), view.region(), Look::designer(0.0)),
        );
        self.paint_overlays(&painter, &view, host);
        if let Some(reasons) = self
            .canvas
            .hovered
            .filter(|_| !self.canvas.is_dragging())
            .and_then(|pos| self.findings.invalid.get(&pos))
        {
            response.on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(320.0);
                ui.colored_label(theme::BAD, "INVALID");
                ui.label(reasons);
            });
        }
    }

    /// Reads the events one by one, so that a quick stroke or click within a frame loses nothing.
    fn follow_pointer(&mut self, ui: &Ui, view: &View, host: &mut Host) {
        let size = self.doc.level().size();
        let blocked = self.menu_was_open || self.dialog.is_some();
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
                } if ours(pos) && !self.canvas.is_dragging() => {
                    if let Some(cell) = view.cell_at(pos, size) {
                        ui.memory_mut(|memory| memory.stop_text_input());
                        self.press(cell, button, modifiers, host);
                    }
                }
                Event::PointerMoved(point) => self.drag_to(nearest_cell(view, point, size), host),
                Event::PointerButton {
                    pressed: false,
                    button,
                    ..
                } if self
                    .canvas
                    .drag
                    .as_ref()
                    .is_some_and(|drag| drag.button == button) =>
                {
                    self.release(host)
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.release(host);
        }
    }

    fn press(&mut self, cell: Pos, button: PointerButton, modifiers: Modifiers, host: &mut Host) {
        self.doc.finish();
        if modifiers.alt {
            if let Some(layers) =
                Content::at(self.doc.level(), cell).map(|content| content.layers())
            {
                self.brushes_mut()[usize::from(button == PointerButton::Secondary)] =
                    layers[if modifiers.shift { layers.len() - 1 } else { 0 }];
            }
            return;
        }
        let combining = modifiers.shift || modifiers.command;
        let base = match self.doc.selection() {
            selected if combining => Some(selected.clone()),
            selected if selected.contains(&cell) => None,
            _ => Some(Cells::new()),
        };
        match (self.tool, button) {
            (Tool::Connect, PointerButton::Secondary) => {
                return self
                    .doc
                    .edit("Disconnect", |level| draw::disconnect(level, cell));
            }
            (Tool::Select | Tool::Similar, PointerButton::Secondary) => {
                return self.doc.select(Cells::new());
            }
            (Tool::Connect, _) if self.canvas.marked.is_some() => {
                return self.connect_to(cell, host);
            }
            (Tool::Connect, _) => self.canvas.marked = Some(cell),
            (Tool::Inspect, _) => {
                (self.canvas.marked, self.side) = (Some(cell), crate::side::Side::Cell)
            }
            _ => self.canvas.marked = None,
        }
        self.canvas.drag = Some(Drag {
            button,
            modifiers,
            trail: vec![cell],
            base,
            refused: false,
        });
        self.stroke(0, host);
    }

    fn drag_to(&mut self, cell: Pos, host: &mut Host) {
        let Some(drag) = &mut self.canvas.drag else {
            return;
        };
        let (done, last) = (drag.trail.len(), drag.trail[drag.trail.len() - 1]);
        if last != cell {
            drag.trail.extend(&draw::line(last, cell)[1..]);
            self.stroke(done, host);
        }
    }

    fn release(&mut self, host: &mut Host) {
        let Some(drag) = self.canvas.drag.take() else {
            return;
        };
        if let (Tool::Connect, [_, .., last]) = (self.tool, drag.trail.as_slice()) {
            self.connect_to(*last, host);
        }
        self.doc.finish();
    }

    fn connect_to(&mut self, cell: Pos, host: &mut Host) {
        if let Some(first) = self.canvas.marked.take().filter(|&first| first != cell)
            && let Err(error) = self
                .doc
                .edit("Connect", |level| draw::connect(level, first, cell))
        {
            host.say(error.to_string());
        }
        self.doc.finish();
    }

    /// Acts on the stroke so far, of which the first `done` cells have been acted on before.
    fn stroke(&mut self, done: usize, host: &mut Host) {
        let Some(mut drag) = self.canvas.drag.take() else {
            return;
        };
        let (first, last) = (drag.trail[0], drag.trail[drag.trail.len() - 1]);
        match (self.tool, &drag.base) {
            (Tool::Connect | Tool::Inspect, _) => {}
            (Tool::Select | Tool::Similar, None) => {
                let from = drag.trail[done.saturating_sub(1)];
                self.doc.shift_selected(
                    i32::from(last.x) - i32::from(from.x),
                    i32::from(last.y) - i32::from(from.y),
                );
            }
            (Tool::Select | Tool::Similar, Some(base)) => {
                let cells = if self.tool == Tool::Select {
                    draw::filled_box(first, last)
                } else {
                    draw::similar(self.doc.level(), first)
                };
                self.doc.select(if drag.modifiers.command {
                    base - &cells
                } else {
                    base | &cells
                });
            }
            (tool, _) => {
                let brush = self.brushes()[usize::from(drag.button == PointerButton::Secondary)];
                let depth = match drag.modifiers {
                    Modifiers { shift: true, .. } => Depth::Lower,
                    Modifiers { command: true, .. } => Depth::Upper,
                    _ => Depth::Natural,
                };
                let (guarded, mut refusal) = (self.guard, None);
                self.doc.redraw("Draw", |level| {
                    let before = guarded.then(|| level.clone());
                    draw_stroke(level, tool, &drag.trail, brush, depth);
                    refusal = before
                        .and_then(|before| crate::findings::take_back_invalid(&before, level));
                });
                if let Some(reason) =
                    refusal.filter(|_| !std::mem::replace(&mut drag.refused, true))
                {
                    host.say(format!("Check is on, so this was not placed. {reason}"));
                }
            }
        }
        self.canvas.drag = Some(drag);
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
