//! The right-hand panel's tabs.

use chipwright_ui::{theme, widgets};
use egui::Ui;

use crate::palette::Palette;
use crate::toolbox::Tool;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Tiles,
    Cell,
    Order,
}

#[derive(Default)]
pub(crate) struct SidePanel {
    pub(crate) tab: Tab,
    pub(crate) palette: Palette,
}

impl SidePanel {
    /// The Cell tab takes up the tool that goes with it.
    pub(crate) fn tabs(&mut self, ui: &mut Ui, tool: &mut Tool) {
        let tabs = [
            (Tab::Tiles, "Tiles"),
            (Tab::Cell, "Cell"),
            (Tab::Order, "Order"),
        ];
        if let Some(tab) = widgets::segmented(ui, self.tab, &tabs) {
            self.tab = tab;
            if tab == Tab::Cell {
                *tool = Tool::Inspect;
            }
        }
    }
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).color(theme::MUTED).size(13.5));
}
