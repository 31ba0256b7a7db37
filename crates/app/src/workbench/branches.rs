//! The list of branches, and the open one against the ghost.

use chipwright_app_core::seconds;
use chipwright_app_core::workbench::{Branch, Mark, Splice, Workbench};
use chipwright_level::Ruleset;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Icon, theme};
use egui::{
    Color32, Rect, RichText, Role, ScrollArea, Sense, TextEdit, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::WorkbenchView;

const ROW: f32 = 42.0;
const SPLIT_ROW: f32 = 16.0;
/// The splits in view at once. The rest scroll.
const SPLITS_IN_VIEW: usize = 8;

/// How the open branch stands against the ghost, and what the list remembers.
#[derive(Default)]
pub(super) struct Comparison {
    revision: Option<u64>,
    leads: Vec<(Mark, i64)>,
    splice: Option<Splice>,
    /// The branch that was last scrolled to.
    shown: Option<usize>,
    /// How many splits had been passed when their list was last scrolled.
    passed: Option<usize>,
    confirming_delete: bool,
}

impl Comparison {
    /// Call it once the summaries are complete.
    pub(super) fn refresh(&mut self, workbench: &Workbench) {
        if self.revision.replace(workbench.revision()) != Some(workbench.revision()) {
            self.leads = workbench
                .ghost()
                .map(|(_, ghost)| workbench.summary().leads_over(ghost))
                .unwrap_or_default();
            (self.splice, self.passed) = (workbench.best_splice(), None);
        }
    }
}

pub(super) fn show(ui: &mut Ui, view: &mut WorkbenchView) {
    let (workbench, comparison) = (&mut view.workbench, &mut view.comparison);
    ui.add_space(8.0);
    widgets::caption(ui, "Branches");
    let arrived = comparison.shown.replace(workbench.current()) != Some(workbench.current());
    comparison.confirming_delete &= !arrived;
    // The list leaves the top of the ghost's card in view.
    let room = ui.clip_rect().height() - (ui.cursor().top() - ui.min_rect().top());
    let height = (room - 150.0).max(ROW * 2.1);
    ScrollArea::vertical()
        .id_salt("branches")
        .max_height(height)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for index in 0..workbench.branches().len() {
                let rect = row(ui, workbench, index);
                if arrived && index == workbench.current() {
                    ui.scroll_to_rect(rect, None);
                }
            }
        });
    ghost(ui, workbench, comparison);
    if !(workbench.branch().note.is_empty() || view.search.is_telling(&workbench.branch().note)) {
        ui.label(RichText::new(&workbench.branch().note).size(13.0).weak());
    }
    ui.collapsing("Name and note", |ui| {
        details(ui, workbench, &mut comparison.confirming_delete)
    });
}

fn summary(branch: &Branch, ruleset: Ruleset) -> (String, Color32) {
    let (mut text, color) = match branch
        .ending
        .map(|ending| (ending.won, seconds(ruleset, ending.ticks)))
    {
        Some((Some(true), time)) => (format!("Wins in {time} s"), theme::GOOD),
        Some((Some(false), time)) => (format!("Lost at {time} s"), theme::BAD),
        _ => (
            format!(
                "Stops at {} s",
                seconds(ruleset, branch.end().saturating_sub(1))
            ),
            theme::MUTED,
        ),
    };
    if let Some(ending) = branch
        .ending
        .filter(|ending| ending.won == Some(true) && ruleset == Ruleset::Steam)
    {
        text.extend(ending.seconds_left.map(|left| format!(", {left} left")));
        text.extend((ending.bonus != 0).then(|| format!(", bonus {}", ending.bonus)));
    }
    let marks = [
        (branch.is_1992(), ", 1992"),
        (branch.is_experiment(), ", experiment"),
        (branch.is_machine_made(), ", by search"),
        (branch.uses_mouse(), ", mouse"),
    ];
    text.extend(marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1));
    (text, color)
}

fn row(ui: &mut Ui, workbench: &mut Workbench, index: usize) -> Rect {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let (branch, open) = (&workbench.branches()[index], index == workbench.current());
    let (name, (line, color)) = (branch.name.clone(), summary(branch, workbench.ruleset()));
    response
        .widget_info(|| WidgetInfo::selected(Role::Button, true, open, format!("{name}: {line}")));
    let painter = ui.painter();
    painter.rect_filled(
        rect,
        8,
        if open || response.hovered() {
            theme::RAISED
        } else {
            theme::CARD
        },
    );
    if open {
        painter.rect_filled(
            rect.shrink2(vec2(0.0, 8.0)).with_max_x(rect.left() + 3.0),
            2,
            theme::ACCENT,
        );
    }
    let width = rect.width() - if open { 16.0 } else { 48.0 };
    widgets::paint_clipped(
        painter,
        rect.min + vec2(11.0, 4.0),
        width,
        &name,
        14.5,
        theme::TEXT,
    );
    widgets::paint_clipped(
        painter,
        rect.min + vec2(11.0, 23.0),
        width,
        &line,
        12.0,
        color,
    );
    if response.clicked() {
        workbench.select(index);
    }
    if !open {
        let is_ghost = workbench.ghost().is_some_and(|(ghost, _)| ghost == index);
        let corner = &mut ui.new_child(
            UiBuilder::new()
                .id_salt(index)
                .max_rect(rect.shrink(5.0).with_min_x(rect.right() - 39.0)),
        );
        if corner
            .add(Action::tool(Icon::Ghost, &format!("Show {name} as a ghost")).selected(is_ghost))
            .clicked()
        {
            workbench.set_ghost((!is_ghost).then_some(index));
        }
    }
    rect
}

fn lead_in_words(ruleset: Ruleset, lead: i64) -> (String, Color32) {
    let gap = seconds(ruleset, lead.unsigned_abs() as u32);
    match lead.signum() {
        1 => (format!("{gap} s ahead"), theme::GOOD),
        -1 => (format!("{gap} s behind"), theme::BAD),
        _ => ("level".into(), theme::MUTED),
    }
}

fn ghost(ui: &mut Ui, workbench: &mut Workbench, comparison: &mut Comparison) {
    let Some((index, _)) = workbench
        .ghost()
        .filter(|_| comparison.revision == Some(workbench.revision()))
    else {
        return;
    };
    let ruleset = workbench.ruleset();
    let card = theme::card()
        .inner_margin(10)
        .stroke((1.0, theme::GHOST.gamma_multiply(0.5)));
    card.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().interact_size.y = SPLIT_ROW;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.colored_label(
            theme::GHOST,
            format!("Against {}", workbench.branches()[index].name),
        );
        if comparison.leads.is_empty() && comparison.splice.is_none() {
            let nothing = "They have no chip, key or door in common yet.";
            ui.label(RichText::new(nothing).size(12.5).color(theme::MUTED));
        }
        if let Some(splice) = comparison.splice {
            if ui
                .add(Action::new("Splice them").icon(Icon::Branch))
                .clicked()
            {
                workbench.splice(splice);
            }
            let (words, _) =
                lead_in_words(ruleset, i64::from(splice.theirs) - i64::from(splice.ours));
            let state = "this branch is in a state that the ghost reaches too";
            let text = format!("At tick {} {state}, and is {words}.", splice.ours);
            ui.label(RichText::new(text).size(12.5));
        }
        if !comparison.leads.is_empty() {
            splits(ui, workbench, comparison);
        }
    });
}

/// The lead at every chip, key, door and exit, in a list that keeps the current tick in view.
fn splits(ui: &mut Ui, workbench: &mut Workbench, comparison: &mut Comparison) {
    let (ruleset, now) = (workbench.ruleset(), workbench.timeline().now());
    let leads = &comparison.leads;
    let passed = leads.partition_point(|(mark, _)| mark.tick < now);
    let count = format!("Splits: {passed} of {} passed", leads.len());
    ui.label(RichText::new(count).size(12.5).color(theme::MUTED));
    let pitch = SPLIT_ROW + ui.spacing().item_spacing.y;
    let height = pitch * leads.len().min(SPLITS_IN_VIEW) as f32;
    let mut area = ScrollArea::vertical()
        .id_salt("splits")
        .max_height(height)
        .min_scrolled_height(height);
    if comparison.passed.replace(passed) != Some(passed) {
        let last_page = leads.len().saturating_sub(SPLITS_IN_VIEW);
        let first = passed.saturating_sub(SPLITS_IN_VIEW / 2).min(last_page);
        area = area.vertical_scroll_offset(pitch * first as f32);
    }
    area.show_rows(ui, SPLIT_ROW, leads.len(), |ui, rows| {
        for nth in rows {
            let (mark, lead) = leads[nth];
            let gain = lead - nth.checked_sub(1).map_or(0, |before| leads[before].1);
            let shade = if nth < passed {
                theme::TEXT
            } else {
                theme::MUTED
            };
            ui.horizontal(|ui| {
                let name = RichText::new(format!("{} {}", mark.feat.name(), mark.at));
                let label = egui::Label::new(name.size(12.5).color(shade)).sense(Sense::click());
                let story = format!(
                    "At {} s, with {} s {} on the stretch that ends here.",
                    seconds(ruleset, mark.tick),
                    seconds(ruleset, gain.unsigned_abs() as u32),
                    if gain < 0 { "lost" } else { "gained" }
                );
                if ui.add(label).on_hover_text(story).clicked() {
                    workbench.seek(mark.tick + 1);
                }
                let (words, color) = lead_in_words(ruleset, lead);
                widgets::trailing(ui, |ui| {
                    ui.label(RichText::new(words).size(12.5).color(color))
                });
            });
        }
    });
}

fn details(ui: &mut Ui, workbench: &mut Workbench, confirming: &mut bool) {
    let (mut name, mut note) = (
        workbench.branch().name.clone(),
        workbench.branch().note.clone(),
    );
    let renamed = widgets::text_field(ui, &mut name, "Name", f32::INFINITY).changed();
    let field = TextEdit::multiline(&mut note)
        .hint_text("Note")
        .desired_rows(2)
        .desired_width(f32::INFINITY);
    if ui.add(field).accessible_name("Note").changed() || renamed {
        workbench.describe(name, note);
    }
    let label = if *confirming {
        "Yes, delete it for good"
    } else {
        "Delete this branch"
    };
    if ui
        .add(Action::new(label).icon(Icon::Trash).selected(*confirming))
        .clicked()
    {
        if *confirming {
            workbench.delete(workbench.current());
        }
        *confirming = !*confirming;
    }
}
