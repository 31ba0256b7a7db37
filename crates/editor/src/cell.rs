//! The Cell tab: one cell's layers and settings.

use chipwright_document::{
    Brush, Content, Depth, Document, Symmetry, hint_tiles, set_cells, set_hint_text,
};
use chipwright_level::cc1::{Stack, Tile};
use chipwright_level::cc2::{Cell, Terrain, Track};
use chipwright_level::{Board, Dir, Kind, Pos, Sides};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, theme};
use egui::{DragValue, TextEdit, Ui};

use crate::findings::{Findings, refuses};
use crate::palette::{describe, swatch};
use crate::side::note;

/// A switch for each side of a cell.
fn side_switches(ui: &mut Ui, heading: &str, sides: &mut Sides) {
    ui.horizontal(|ui| {
        ui.label(heading);
        widgets::trailing(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for dir in Dir::CLOCKWISE.into_iter().rev() {
                let switch =
                    ui.add(egui::Button::new(dir.letter().to_string()).selected(sides.has(dir)));
                if switch
                    .accessible_name(format!("{heading} {}", dir.name()))
                    .clicked()
                {
                    *sides = if sides.has(dir) {
                        sides.without(dir)
                    } else {
                        sides.with(dir)
                    };
                }
            }
        });
    });
}

fn terrain_settings(ui: &mut Ui, host: &mut Host, terrain: &mut Terrain) {
    match terrain {
        Terrain::CloneMachine(Some(arrows)) => side_switches(ui, "Marks", arrows),
        Terrain::Counter(digit) => {
            ui.add(DragValue::new(digit).range(0..=9).prefix("Shows "))
                .accessible_name("Digit");
        }
        Terrain::Letter(code) => {
            let mut typed = String::new();
            widgets::text_field(ui, &mut typed, "Type a letter", 120.0);
            *code = typed
                .to_ascii_uppercase()
                .bytes()
                .rfind(|byte| (0x20..=0x5f).contains(byte))
                .unwrap_or(*code);
        }
        Terrain::Railroad(rail) => {
            let row =
                |ui: &mut Ui, host: &mut Host, heading: &str, is_on: &dyn Fn(Track) -> bool| {
                    widgets::caption(ui, heading);
                    let pieces = ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 3.0;
                        let clicks = Track::ALL.map(|track| {
                            let piece = swatch(
                                ui,
                                host,
                                Brush::Track(track),
                                32.0,
                                &format!("{heading} {track:?}"),
                            );
                            ui.painter().rect_filled(
                                piece.rect,
                                0,
                                egui::Color32::from_black_alpha(if is_on(track) { 0 } else { 170 }),
                            );
                            piece.clicked().then_some(track)
                        });
                        clicks.into_iter().flatten().next()
                    });
                    pieces.inner
                };
            if let Some(track) = row(ui, host, "Tracks", &|track| rail.has(track)) {
                *rail = rail.toggle(track);
            }
            if ui
                .checkbox(&mut rail.has_switch(), "Has a switch")
                .changed()
            {
                *rail = rail.toggle_switch();
            }
            if rail.has_switch()
                && let Some(track) = row(ui, host, "Set to", &|track| rail.selected == track as u8)
            {
                rail.selected = track as u8;
            }
            let mut entered = Sides::of(rail.entered);
            side_switches(ui, "Entered", &mut entered);
            rail.entered = entered
                .without(rail.entered)
                .iter()
                .next()
                .unwrap_or(rail.entered);
        }
        _ => {}
    }
}

/// One layer, with buttons to change it. Returns its replacement, which is `None` to remove it.
fn layer(ui: &mut Ui, host: &mut Host, brush: Brush) -> Option<Option<Brush>> {
    let mut change = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        swatch(ui, host, brush, 32.0, "Layer");
        widgets::trailing(ui, |ui| {
            if brush.name() != "floor" && ui.add(Action::tool(Icon::Trash, "Remove")).clicked() {
                change = Some(None);
            }
            let turned = brush.turned(Symmetry::RIGHT);
            if turned != brush && ui.add(Action::tool(Icon::Restart, "Rotate")).clicked() {
                change = Some(Some(turned));
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(describe(brush)).truncate())
            });
        });
    });
    change
}

pub(crate) fn show(
    ui: &mut Ui,
    host: &mut Host,
    doc: &mut Document,
    marked: Option<Pos>,
    findings: &Findings,
    check: bool,
) {
    let Some((pos, old)) = marked.and_then(|pos| Some((pos, Content::at(doc.level(), pos)?)))
    else {
        return note(
            ui,
            "Click a cell with the Inspect tool to see its layers, and to set wires, tracks, arrows and hints.",
        );
    };
    widgets::title(ui, &format!("Cell {pos}"), 17.0, theme::TEXT);
    let new = match old {
        Content::Cc1(stack) => Content::Cc1(stack_settings(ui, host, stack)),
        Content::Cc2(cell) => Content::Cc2(cell_settings(ui, host, cell)),
    };
    if new != old {
        doc.finish();
        let mut level = doc.level().clone();
        set_cells(&mut level, [(pos, new)]);
        if !(check && refuses(doc.level(), &level, host)) {
            doc.edit("Change cell", |current| *current = level);
        }
    }
    if let Some(reasons) = findings.invalid.get(&pos) {
        ui.colored_label(theme::BAD, format!("INVALID: {reasons}"));
    }
    if let Board::Cc2(board) = &doc.level().board
        && let Ok(place) = hint_tiles(board).binary_search(&pos)
    {
        widgets::caption(ui, "This tile's hint");
        let mut text = doc.level().hint_text(place).to_owned();
        if ui
            .add(TextEdit::multiline(&mut text).desired_width(f32::INFINITY))
            .accessible_name("This tile's hint")
            .changed()
        {
            doc.edit("Edit hint", |level| set_hint_text(level, pos, text));
        }
    }
}

fn stack_settings(ui: &mut Ui, host: &mut Host, mut stack: Stack) -> Stack {
    for (heading, tile) in [
        ("Upper layer", &mut stack.upper),
        ("Lower layer", &mut stack.lower),
    ] {
        widgets::caption(ui, heading);
        match layer(ui, host, Brush::Tile(*tile)) {
            Some(Some(Brush::Tile(turned))) => *tile = turned,
            Some(_) => *tile = Tile::Floor,
            None => {}
        }
        if let Tile::Unknown(code) = tile {
            ui.add(
                DragValue::new(code)
                    .range(0x70..=0xff)
                    .hexadecimal(2, false, true)
                    .prefix("Code "),
            )
            .accessible_name("Code");
        }
    }
    if ui.add(Action::new("Swap the layers")).clicked() {
        stack = Stack {
            upper: stack.lower,
            lower: stack.upper,
        };
    }
    stack
}

fn cell_settings(ui: &mut Ui, host: &mut Host, mut cell: Cell) -> Cell {
    let layers = [
        cell.actor.map(Brush::Actor),
        cell.item.map(Brush::Item),
        Some(Brush::Terrain(cell.terrain)),
    ];
    for brush in layers.into_iter().flatten() {
        match (layer(ui, host, brush), brush) {
            (None, _) => {}
            (Some(Some(turned)), _) => cell = turned.onto_cell(cell, Depth::Lower),
            (Some(None), Brush::Actor(_)) => cell.actor = None,
            (Some(None), Brush::Item(_)) => cell.item = None,
            (Some(None), _) => cell = Brush::Terrain(Terrain::Floor).onto_cell(cell, Depth::Lower),
        }
    }
    if let Some(actor) = cell
        .actor
        .as_mut()
        .filter(|actor| actor.kind == Kind::FrameBlock)
    {
        side_switches(ui, "Arrows", &mut actor.arrows);
    }
    terrain_settings(ui, host, &mut cell.terrain);
    if cell.terrain.takes_wires() {
        side_switches(ui, "Wires", &mut cell.wires);
    }
    if cell.terrain == Terrain::Floor {
        side_switches(ui, "Tunnels", &mut cell.tunnels);
    }
    side_switches(ui, "Thin walls", &mut cell.thin_walls);
    ui.checkbox(&mut cell.no_sign, "No sign");
    ui.checkbox(&mut cell.canopy, "Canopy");
    cell
}
