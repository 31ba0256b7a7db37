//! The overlays of the workbench's map, and their switches.

use chipwright_level::{Dir, Kind, Ruleset};
use chipwright_render::Sprite;
use chipwright_rules::Who;
use chipwright_ui::{Host, Icon, theme, widgets};
use egui::{Popup, PopupCloseBehavior, RichText, Ui, vec2};

use super::WorkbenchView;
use super::canvas::Canvas;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    Order,
    Slips,
    Links,
    Teleports,
    Buried,
    Trail,
    Next,
    Power,
    Viewport,
}

const SWITCHES: [(Overlay, &str, &str); 9] = [
    (
        Overlay::Order,
        "Order",
        "Each actor's number in its list, and the way it faces",
    ),
    (
        Overlay::Slips,
        "Sliplist",
        "Each slider's place in the sliplist",
    ),
    (
        Overlay::Links,
        "Links",
        "What each button works; green while it is held down",
    ),
    (
        Overlay::Teleports,
        "Teleports",
        "The order in which teleports are tried",
    ),
    (
        Overlay::Buried,
        "Buried",
        "What lies under tiles and blocks",
    ),
    (
        Overlay::Trail,
        "Trail",
        "The player's way: orange behind, blue ahead, with a ring at each wait",
    ),
    (
        Overlay::Next,
        "Next",
        "Where each monster will be one move from now",
    ),
    (
        Overlay::Power,
        "Power",
        "The sides of cells that carry power",
    ),
    (
        Overlay::Viewport,
        "View",
        "What the player can see, and so click on",
    ),
];

/// The overlays that are switched on.
pub(super) struct Overlays(Vec<Overlay>);

impl Default for Overlays {
    fn default() -> Self {
        Self(vec![
            Overlay::Order,
            Overlay::Slips,
            Overlay::Links,
            Overlay::Buried,
            Overlay::Trail,
            Overlay::Viewport,
        ])
    }
}

impl Overlays {
    pub(super) fn row(&mut self, ui: &mut Ui, ruleset: Ruleset) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.spacing_mut().button_padding.x = 8.0;
            self.switches(ui, ruleset);
        });
    }

    pub(super) fn menu(&mut self, ui: &mut Ui, ruleset: Ruleset) {
        let popup = Popup::menu(&ui.add(widgets::Action::tool(Icon::Map, "Overlays")));
        let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        widgets::menu(popup, |ui| self.switches(ui, ruleset));
    }

    fn switches(&mut self, ui: &mut Ui, ruleset: Ruleset) {
        for (overlay, name, about) in SWITCHES {
            let on = self.0.contains(&overlay);
            let applies = (overlay != Overlay::Slips || ruleset == Ruleset::Ms)
                && (overlay != Overlay::Power || ruleset == Ruleset::Steam);
            if applies
                && ui
                    .selectable_label(on, RichText::new(name).size(13.5))
                    .on_hover_text(about)
                    .clicked()
            {
                self.0.retain(|&other| other != overlay);
                self.0.extend((!on).then_some(overlay));
            }
        }
    }

    pub(super) fn paint(
        &self,
        canvas: &Canvas<'_>,
        host: &mut Host,
        view: &WorkbenchView,
        pointed: Option<Who>,
    ) {
        let (workbench, actors) = (&view.workbench, canvas.game.actors());
        for actor in &actors {
            if view
                .inspector
                .mechanics()
                .any(|line| line.actor == Some(actor.who))
            {
                canvas.ring(canvas.square(actor), theme::ACCENT, 2.5);
            }
            if pointed == Some(actor.who) {
                canvas.ring(canvas.square(actor).expand(3.0), theme::INFO, 3.0);
            }
        }
        // The earlier in the list, the nearer the top.
        for (overlay, ..) in SWITCHES
            .into_iter()
            .rev()
            .filter(|switch| self.0.contains(&switch.0))
        {
            match overlay {
                Overlay::Order => canvas.order(&actors),
                Overlay::Slips => canvas.slips(),
                Overlay::Links => canvas.links(&actors),
                Overlay::Teleports => canvas.teleports(),
                Overlay::Buried => canvas.buried(host, &actors),
                Overlay::Trail => canvas.trail(workbench),
                Overlay::Next => canvas.next(workbench, &actors),
                Overlay::Power => canvas.power(),
                Overlay::Viewport => canvas.ring(
                    canvas.view.rect_of(canvas.moment.viewport()),
                    theme::TEXT,
                    2.0,
                ),
            }
        }
        if let Some(cell) = workbench
            .ghost()
            .and_then(|(_, ghost)| ghost.cell_at(workbench.timeline().now()))
        {
            if canvas.game.player().is_none_or(|player| player.at != cell) {
                host.art.sprite(
                    &canvas.painter,
                    canvas.view.cell(cell),
                    Sprite::actor(Kind::Chip, Dir::South),
                    theme::GHOST.gamma_multiply(0.6),
                );
            }
            canvas.ring(canvas.view.cell(cell), theme::GHOST, 1.5);
        }
        for &cell in view.search.wanted() {
            canvas.ring(canvas.view.cell(cell), theme::GOOD, 2.5);
        }
    }
}
