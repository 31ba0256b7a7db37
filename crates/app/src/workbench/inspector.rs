//! What has just happened, phase by phase.

use chipwright_app_core::workbench::Workbench;
use chipwright_check::{Line, describe, phase_title};
use chipwright_level::Ruleset;
use chipwright_rules::Who;
use chipwright_ui::{Host, theme, widgets};
use egui::{Panel, Response, RichText, ScrollArea, Sense, Shape, Ui};

/// More than this in one move is not read, and is slow to lay out.
const MOST_LINES: usize = 300;

/// How far back the inspector looks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Span {
    Tick,
    #[default]
    Move,
}

#[derive(Default)]
pub(super) struct Inspector {
    pub(super) span: Span,
    player_only: bool,
    lines: Vec<Line>,
    /// The revision, position and span that the lines are for.
    told: Option<(u64, u32, Span)>,
}

impl Inspector {
    pub(super) fn refresh(&mut self, workbench: &mut Workbench) {
        let wanted = Some((workbench.revision(), workbench.timeline().now(), self.span));
        if std::mem::replace(&mut self.told, wanted) != wanted {
            let ruleset = workbench.ruleset();
            let events = workbench.recent_events(if self.span == Span::Tick {
                1
            } else {
                ruleset.ticks_per_move()
            });
            self.lines = events
                .iter()
                .filter_map(|event| describe(event, ruleset))
                .collect();
        }
    }

    /// The named effects within the span.
    pub(super) fn mechanics(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.is_mechanic)
    }

    /// Returns the actor whose line is being pointed at. Those of `pointed` are lit.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        workbench: &mut Workbench,
        pointed: Option<Who>,
    ) -> Option<Who> {
        let mut rows = Rows {
            pointed,
            hovered: None,
        };
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            top: 8,
            ..Default::default()
        });
        Panel::bottom("order")
            .frame(frame)
            .resizable(true)
            .default_size((ui.available_height() * 0.36).max(120.0))
            .min_size(80.0)
            .show(ui, |ui| {
                super::order::show(ui, host, workbench, &mut rows);
            });
        ui.horizontal_wrapped(|ui| {
            let tick = if workbench.ruleset() == Ruleset::Steam {
                "Last frame"
            } else {
                "Last tick"
            };
            self.span = widgets::segmented(
                ui,
                self.span,
                &[(Span::Tick, tick), (Span::Move, "Last move")],
            )
            .unwrap_or(self.span);
            ui.checkbox(&mut self.player_only, "Player only");
        });
        ScrollArea::vertical()
            .id_salt(("lines", self.mechanics().next().map(|line| line.tick)))
            .auto_shrink(false)
            .show(ui, |ui| self.story(ui, workbench, &mut rows));
        rows.hovered
    }

    fn story(&self, ui: &mut Ui, workbench: &Workbench, rows: &mut Rows) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let wanted = |line: &&Line| {
            !self.player_only
                || line.is_mechanic
                || line.actor.is_none_or(|who| who.kind.is_player())
        };
        let lines: Vec<&Line> = self.lines.iter().filter(wanted).collect();
        // What has a name is what the user came for, and would be lost among the rest.
        for line in self.mechanics().take(MOST_LINES) {
            let text = RichText::new(&line.message).size(13.5).color(theme::ACCENT);
            theme::card()
                .inner_margin(4)
                .show(ui, |ui| rows.show(ui, line.actor, text, true));
            ui.add_space(3.0);
        }
        let unit = if workbench.ruleset() == Ruleset::Steam {
            "Frame"
        } else {
            "Tick"
        };
        for phase in lines[..lines.len().min(MOST_LINES)]
            .chunk_by(|a, b| (a.tick, a.phase) == (b.tick, b.phase))
        {
            ui.add_space(6.0);
            widgets::caption(
                ui,
                &format!("{unit} {}: {}", phase[0].tick, phase_title(phase[0].phase)),
            );
            for line in phase {
                let color = match line.kind {
                    _ if line.is_mechanic => theme::ACCENT,
                    "death" | "input-ignored" => theme::BAD,
                    kind if kind.starts_with("slot") || kind.starts_with("slip") => theme::INFO,
                    _ => theme::TEXT,
                };
                rows.show(
                    ui,
                    line.actor,
                    RichText::new(&line.message).size(13.5).color(color),
                    true,
                );
            }
        }
        ui.add_space(6.0);
        match lines.len() {
            0 if workbench.timeline().now() == workbench.timeline().first() => {
                ui.weak("Nothing has happened yet. Make a move, or step along the route.")
            }
            0 => ui.weak("Nothing happened."),
            count if count > MOST_LINES => ui.weak(format!(
                "And {} more. Look at one tick, or at the player only.",
                count - MOST_LINES
            )),
            _ => return,
        };
    }
}

/// Rows that light up with the actor that they are about.
pub(super) struct Rows {
    pointed: Option<Who>,
    hovered: Option<Who>,
}

impl Rows {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        who: Option<Who>,
        text: RichText,
        wrap: bool,
    ) -> Response {
        let backdrop = ui.painter().add(Shape::Noop);
        let row = egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(5, 2))
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(if wrap {
                    egui::Label::new(text).wrap()
                } else {
                    egui::Label::new(text).truncate()
                });
            });
        let response = row.response.interact(Sense::CLICK);
        if response.contains_pointer() {
            self.hovered = who;
        }
        if who.is_some() && who == self.pointed {
            ui.painter().set(
                backdrop,
                Shape::rect_filled(response.rect, 4, theme::SELECTED),
            );
        }
        response
    }
}
