//! The tabs at the right. In a smaller window they take in the other panels, and at last the map.

use chipwright_ui::{theme, widgets};
use egui::{Ui, Vec2};

use crate::palette::Palette;
use crate::toolbox::Tool;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    Map,
    #[default]
    Tiles,
    Cell,
    Order,
    Level,
    Checks,
}

/// Which parts have room for a panel of their own.
#[derive(Clone, Copy)]
pub(crate) struct Docked {
    pub(crate) side: bool,
    pub(crate) levels: bool,
    pub(crate) checks: bool,
}

impl Docked {
    pub(crate) fn within(room: Vec2) -> Self {
        Self {
            side: room.x >= 700.0,
            levels: room.x >= 1140.0 && room.y >= 520.0,
            checks: room.x >= 890.0 && room.y >= 520.0,
        }
    }
}

#[derive(Default)]
pub(crate) struct SidePanel {
    /// Never the map.
    pub(crate) tab: Tab,
    /// Whether that tab shows in place of the map, where there is room for only one.
    covers_map: bool,
    pub(crate) palette: Palette,
}

impl SidePanel {
    pub(crate) fn open(&mut self, tab: Tab) {
        (self.tab, self.covers_map) = (tab, true);
    }

    pub(crate) fn turn_to_map(&mut self) {
        self.covers_map = false;
    }

    /// Returns the tab to show. The Cell tab takes up the tool that goes with it.
    pub(crate) fn tabs(&mut self, ui: &mut Ui, docked: Docked, tool: &mut Tool) -> Tab {
        let mut tabs = vec![
            (Tab::Tiles, "Tiles"),
            (Tab::Cell, "Cell"),
            (Tab::Order, "Order"),
        ];
        tabs.extend((!docked.levels).then_some((Tab::Level, "Level")));
        tabs.extend((!docked.checks).then_some((Tab::Checks, "Checks")));
        if tabs.iter().all(|&(tab, _)| tab != self.tab) {
            self.tab = Tab::Tiles;
        }
        tabs.splice(..0, (!docked.side).then_some((Tab::Map, "Map")));
        let shown = if docked.side || self.covers_map {
            self.tab
        } else {
            Tab::Map
        };
        let chosen = widgets::segmented(ui, shown, &tabs);
        match chosen {
            Some(Tab::Map) => self.turn_to_map(),
            Some(tab) => self.open(tab),
            None => {}
        }
        if chosen == Some(Tab::Cell) {
            *tool = Tool::Inspect;
        }
        chosen.unwrap_or(shown)
    }
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).color(theme::MUTED).size(13.5));
}
