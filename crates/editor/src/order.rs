//! The Order tab: the monster list and the connections.

use chipwright_document::Document;
use chipwright_level::cc1::{Link, Tile};
use chipwright_level::{Board, Pos, Size};
use chipwright_ui::Icon;
use chipwright_ui::widgets::{self, Action};
use egui::Ui;

use crate::commands::{Request, Requests};
use crate::side::note;

pub(crate) fn show(ui: &mut Ui, doc: &mut Document, requests: &mut Requests) {
    let Board::Cc1(board) = &doc.level().board else {
        return note(
            ui,
            "A Steam level has no lists. Actors start in reading order, and each button works the next target in reading order.",
        );
    };
    let (mut monsters, mut cloners, mut traps) = (
        board.monsters.clone(),
        board.cloners.clone(),
        board.traps.clone(),
    );
    let mut pointed = None;
    let name = |pos| {
        board
            .stack(pos)
            .map_or("off the map", |stack| stack.upper.name())
    };
    list(
        ui,
        "Monsters, in MS order",
        &mut monsters,
        &mut pointed,
        |&pos| (format!("{} {pos}", name(pos)), pos),
    );
    let free = |pos: &Pos| {
        matches!(board.upper[*pos], Tile::Monster(..)) && board.lower[*pos] != Tile::CloneMachine
    };
    let unlisted: Vec<Pos> = Size::CC1
        .cells()
        .filter(|pos| free(pos) && !monsters.contains(pos))
        .collect();
    if !unlisted.is_empty()
        && ui
            .add(Action::new(&format!("List {} more", unlisted.len())))
            .clicked()
    {
        monsters.extend(unlisted);
    }
    let link = |link: &Link| (format!("{} → {}", link.button, link.target), link.button);
    list(ui, "Clone connections", &mut cloners, &mut pointed, link);
    list(ui, "Trap connections", &mut traps, &mut pointed, link);
    if (&monsters, &cloners, &traps) != (&board.monsters, &board.cloners, &board.traps) {
        doc.finish();
        doc.edit("Change order", |level| {
            if let Board::Cc1(board) = &mut level.board {
                (board.monsters, board.cloners, board.traps) = (monsters, cloners, traps);
            }
        });
    }
    if let Some(pos) = pointed.filter(|&pos| Size::CC1.contains(pos)) {
        requests.0.push(Request::PointOut(pos));
    }
}

/// A numbered list whose entries can be moved and removed.
fn list<T>(
    ui: &mut Ui,
    heading: &str,
    entries: &mut Vec<T>,
    pointed: &mut Option<Pos>,
    describe: impl Fn(&T) -> (String, Pos),
) {
    ui.add_space(6.0);
    widgets::caption(ui, heading);
    if entries.is_empty() {
        note(ui, "None");
    }
    let mut change = None;
    for (index, entry) in entries.iter().enumerate() {
        let (text, pos) = describe(entry);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            widgets::trailing(ui, |ui| {
                let moves = [
                    (Icon::Close, "Remove", None),
                    (Icon::Down, "Later", Some(index + 1)),
                    (Icon::Up, "Earlier", Some(index.saturating_sub(1))),
                ];
                for (icon, label, to) in moves {
                    if ui.add(Action::tool(icon, label)).clicked() {
                        change = Some((index, to));
                    }
                }
                let label = egui::Label::new(
                    egui::RichText::new(format!("{}. {text}", index + 1)).size(13.0),
                )
                .truncate()
                .sense(egui::Sense::click());
                if ui
                    .with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(label)
                    })
                    .inner
                    .clicked()
                {
                    *pointed = Some(pos);
                }
            });
        });
    }
    if let Some((from, to)) = change {
        let entry = entries.remove(from);
        if let Some(to) = to {
            entries.insert(to.min(entries.len()), entry);
        }
    }
}
