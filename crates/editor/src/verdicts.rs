//! A badge for each ruleset, with what is known of winning the level under it.

use chipwright_app_core::seconds;
use chipwright_document::Document;
use chipwright_level::{Board, Replay};
use chipwright_ui::{theme, widgets};
use egui::{ComboBox, RichText, ScrollArea, Ui};

use crate::analysis::{Case, Extra, Verdict};
use crate::commands::{Request, Requests};
use crate::evidence::Evidence;
use crate::findings::sentence;
use crate::preferences::Target;
use crate::report::{small, tighten};

fn choose_target(ui: &mut Ui, target: &mut Target) {
    let targets = [
        (Target::Both, "MS and Lynx"),
        (Target::Ms, "MS"),
        (Target::Lynx, "Lynx"),
        (Target::Steam, "Steam"),
    ];
    let name = targets
        .iter()
        .find(|(other, _)| other == target)
        .map_or("", |(_, name)| name);
    ui.spacing_mut().button_padding.y = 2.0;
    let menu = ComboBox::from_id_salt("target")
        .selected_text(RichText::new(format!("Target: {name}")).size(13.0))
        .show_ui(ui, |ui| {
            for (choice, name) in targets {
                ui.selectable_value(target, choice, name);
            }
        });
    menu.response.accessible_name("Target").on_hover_text(
        "The rules that the pack is meant for. They choose the checks and the palette.",
    );
}

fn show_case(ui: &mut Ui, case: &Case, doc: &mut Document, requests: &mut Requests) {
    let mut place = None;
    let mut watch = |replay: &Replay, tick| {
        requests
            .0
            .push(Request::Watch(case.ruleset, replay.clone(), tick))
    };
    let time = |replay: &Replay| format!("{} s", seconds(case.ruleset, replay.ticks));
    let (word, colour, why) = match &case.verdict {
        Verdict::Solved(replay) => (
            format!("solved in {}", time(replay)),
            theme::GOOD,
            "The stored solution wins.".into(),
        ),
        Verdict::Found(replay, source) => (
            format!("solved in {}", time(replay)),
            theme::GHOST,
            format!("By {source}. It is not stored until you keep it."),
        ),
        Verdict::Broken(_, failure) => (
            "solution fails".into(),
            theme::BAD,
            sentence(&failure.message),
        ),
        Verdict::Unsolvable(scope) => (
            "unsolvable".into(),
            theme::BAD,
            format!("No win exists. The proof covers {scope}."),
        ),
        Verdict::Unplayable(why) => ("unplayable".into(), theme::BAD, sentence(why)),
        Verdict::Unknown if case.searching => (
            "searching".into(),
            theme::MUTED,
            "The solver is trying.".into(),
        ),
        Verdict::Unknown => (
            "unknown".into(),
            theme::MUTED,
            "The solver gave up. Win a playtest to store a solution.".into(),
        ),
    };

    ui.horizontal_wrapped(|ui| {
        widgets::badge(ui, &format!("{}: {word}", case.ruleset.title()), colour).on_hover_text(why);
        match &case.verdict {
            Verdict::Solved(replay) | Verdict::Found(replay, _) if small(ui, "Watch").clicked() => {
                watch(replay, None)
            }
            Verdict::Found(replay, _)
                if small(ui, "Keep")
                    .on_hover_text("Store it as the level's solution")
                    .clicked() =>
            {
                doc.keep_solution(replay.clone())
            }
            Verdict::Broken(replay, failure) if small(ui, "Show").clicked() => {
                watch(replay, failure.tick)
            }
            Verdict::Unknown if !case.searching => match &case.attempt {
                Some(attempt) => {
                    if small(ui, "Show")
                        .on_hover_text("Go to where the solver was stopped")
                        .clicked()
                    {
                        place = Some(attempt.obstacle.unwrap_or(attempt.at));
                    }
                    if small(ui, "Watch")
                        .on_hover_text("Watch the solver's best attempt")
                        .clicked()
                    {
                        watch(&attempt.route, None);
                    }
                }
                None => drop(
                    ui.label(
                        RichText::new("Win a playtest to settle it")
                            .size(12.5)
                            .color(theme::MUTED),
                    ),
                ),
            },
            _ => {}
        }
    });
    if let Some(place) = place {
        return requests.0.push(Request::PointOut(place));
    }
    let (replay, label, why) = match &case.extra {
        Some(Extra::Bust(replay, why)) => (
            replay,
            format!("Bust: {}, {why}", time(replay)),
            "The solver found a win that you may not have meant.",
        ),
        Some(Extra::Replacement(replay)) => (
            replay,
            format!("Another wins in {}", time(replay)),
            "The level can still be won, by another route.",
        ),
        Some(Extra::NoWayRound) => {
            ui.label(
                RichText::new("No way round the selection was found.")
                    .size(12.5)
                    .color(theme::MUTED),
            );
            return;
        }
        None => return,
    };
    ui.horizontal_wrapped(|ui| {
        let is_bust = matches!(case.extra, Some(Extra::Bust(..)));
        widgets::badge(
            ui,
            &label,
            if is_bust { theme::ACCENT } else { theme::GHOST },
        )
        .on_hover_text(why);
        if small(ui, "Watch").clicked() {
            watch(replay, None);
        }
        if !is_bust
            && small(ui, "Keep")
                .on_hover_text("Store it in place of the solution that fails")
                .clicked()
        {
            doc.keep_solution(replay.clone());
        }
    });
}

pub(crate) fn show(
    ui: &mut Ui,
    doc: &mut Document,
    evidence: &Evidence,
    target: &mut Target,
    requests: &mut Requests,
) {
    tighten(ui);
    ui.horizontal(|ui| {
        if ui.available_width() > 250.0 {
            widgets::caption(ui, "Evidence");
        }
        if matches!(doc.level().board, Board::Cc1(_)) {
            widgets::trailing(ui, |ui| choose_target(ui, target));
        }
    });
    let area = ScrollArea::vertical().id_salt("cases").auto_shrink(false);
    area.show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        if evidence.stale {
            ui.disable();
        }
        for case in &evidence.facts.cases {
            show_case(ui, case, doc, requests);
        }
    });
}
