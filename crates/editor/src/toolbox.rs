//! What is in the user's hands: the tool, the two tiles and the copied cells.

use chipwright_document::{Brush, Clip, Content, Document, Symmetry};
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Terrain;
use chipwright_level::{Board, Level, Pos};
use chipwright_ui::{Host, Icon};
use egui::Context;

use crate::commands::Editing;
use crate::findings::refuses;

/// What the system's clipboard holds while ours has cells. It must hold something for Ctrl+V to be heard.
const CELLS_ON_CLIPBOARD: &str = "chipwright cells";

pub(crate) const CANNOT_TURN: &str =
    "A south-east thin wall cannot turn: a DAT level has no such tile for the other corners.";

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
    /// Each tool with its command and icon, and how to use it.
    #[rustfmt::skip]
    pub(crate) const ALL: [(Self, Editing, Icon, &str); 10] = [
        (Self::Pencil, Editing::Pencil, Icon::Pencil, "Left and right buttons draw the two tiles. Alt+click picks one up."),
        (Self::Line, Editing::Line, Icon::Line, "Drag out a line. Shift draws on the lower layer, and Ctrl on the upper."),
        (Self::Outline, Editing::Outline, Icon::Outline, "Drag out the edge of a box."),
        (Self::Box, Editing::Box, Icon::Box, "Drag out a filled box."),
        (Self::Fill, Editing::Fill, Icon::Bucket, "Click to fill every joined cell of the same kind."),
        (Self::Path, Editing::Path, Icon::Path, "Force floors, ice, wires and tracks follow the stroke."),
        (Self::Select, Editing::Select, Icon::Marquee, "Drag to select, or to move the selection. Shift adds, and Ctrl takes away."),
        (Self::Similar, Editing::Similar, Icon::Wand, "Click to select every tile of a kind. Shift adds, and Ctrl takes away."),
        (Self::Connect, Editing::Connect, Icon::Link, "Click a button and then its trap or clone machine. Right-click disconnects."),
        (Self::Inspect, Editing::Inspect, Icon::Search, "Click a cell to see and change all of its layers."),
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

pub(crate) struct Toolbox {
    pub(crate) tool: Tool,
    /// The left and right buttons' tiles, for each game.
    brushes: [[Brush; 2]; 2],
    clip: Option<Clip>,
}

impl Toolbox {
    pub(crate) fn new() -> Self {
        Self {
            tool: Tool::Pencil,
            brushes: [
                [Tile::Wall, Tile::Floor].map(Brush::Tile),
                [Terrain::Wall, Terrain::Floor].map(Brush::Terrain),
            ],
            clip: None,
        }
    }

    /// The left and right buttons' tiles for the level's game.
    pub(crate) fn brushes(&mut self, level: &Level) -> &mut [Brush; 2] {
        &mut self.brushes[usize::from(matches!(level.board, Board::Cc2(_)))]
    }

    /// Turns the selection, or else the first tile.
    pub(crate) fn turn(&mut self, doc: &mut Document, by: Symmetry, host: &mut Host) {
        let corner = Brush::Tile(Tile::ThinWallSouthEast);
        let cells = doc
            .selection()
            .iter()
            .filter_map(|&pos| Content::at(doc.level(), pos));
        let mut has_corner = cells
            .flat_map(|cell| cell.layers())
            .any(|layer| layer == corner);
        if doc.selection().is_empty() {
            let brush = &mut self.brushes(doc.level())[0];
            (has_corner, *brush) = (*brush == corner, brush.turned(by));
        } else if let Err(error) = doc.turn_selected(by) {
            return host.warn(error.to_string());
        } else if matches!(by, Symmetry::MIRROR | Symmetry::FLIP) {
            host.say("Mirrored. Bugs, paramecia, gliders and fireballs still turn their own way, and teleports keep to reading order, so the level may play differently.");
        }
        if has_corner {
            host.warn(CANNOT_TURN);
        }
    }

    /// Holds copied cells, in place of whatever was on the clipboard.
    pub(crate) fn hold(&mut self, ctx: &Context, clip: Clip) {
        self.clip = Some(clip);
        ctx.copy_text(CELLS_ON_CLIPBOARD.into());
    }

    pub(crate) fn copy_level(&mut self, doc: &Document, host: &mut Host) {
        self.clip = None;
        host.copy(
            doc.level_as_text(),
            "Copied. Open another pack and paste to add the level to it.",
        );
    }

    /// With `check`, refuses to paste invalid tiles.
    pub(crate) fn paste(&mut self, doc: &mut Document, at: Pos, check: bool, host: &mut Host) {
        let Some(clip) = &self.clip else {
            return host.say("Copy some cells first.");
        };
        let before = doc.level().clone();
        match doc.paste(clip, at) {
            Err(error) => host.warn(error.to_string()),
            Ok(()) if check && refuses(&before, doc.level(), host) => doc.undo(),
            Ok(()) => {
                self.tool = Tool::Select;
                let made = Clip::new(doc.level(), doc.selection()).connections();
                if let lost @ 1.. = clip.connections().saturating_sub(made) {
                    host.say(format!(
                        "Connections to cells outside that could not follow: {lost}"
                    ));
                }
            }
        }
    }
}
