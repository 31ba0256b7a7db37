//! The right-hand panel and its tabs.

use chipwright_ui::widgets::{self};
use chipwright_ui::{Host, theme};
use egui::{ScrollArea, Ui};

use crate::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Tiles,
    Cell,
    Order,
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).color(theme::MUTED).size(13.5));
}

impl Editor {
    pub(crate) fn show_side(&mut self, ui: &mut Ui, host: &mut Host) {
        let tabs = [
            (Side::Tiles, "Tiles"),
            (Side::Cell, "Cell"),
            (Side::Order, "Order"),
        ];
        if let Some(side) = widgets::segmented(ui, self.side, &tabs) {
            self.side = side;
            if side == Side::Cell {
                self.tool = crate::canvas::Tool::Inspect;
            }
        }
        if self.side == Side::Tiles {
            return self.show_palette(ui, host);
        }
        ScrollArea::vertical()
            .id_salt(self.side as u8)
            .auto_shrink(false)
            .show(ui, |ui| match self.side {
                Side::Order => self.show_order(ui),
                _ => self.show_cell(ui, host),
            });
    }
}
