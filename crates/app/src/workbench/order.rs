//! The lists that decide who goes first.

use chipwright_app_core::Listed;
use chipwright_app_core::workbench::Workbench;
use chipwright_check::actor_name;
use chipwright_level::Ruleset;
use chipwright_rules::{ActorView, Game, Who};
use chipwright_ui::{Host, theme, widgets};
use egui::{Color32, FontId, RichText, ScrollArea, Ui};

use super::inspector::Rows;

struct Row {
    who: Option<Who>,
    entry: Listed,
    text: String,
    color: Color32,
}

impl Row {
    fn of((place, actor): (usize, &ActorView)) -> Self {
        Self {
            who: Some(actor.who),
            entry: Listed::Actor(place),
            text: describe(actor),
            color: theme::TEXT,
        }
    }
}

pub(super) fn show(ui: &mut Ui, host: &mut Host, workbench: &mut Workbench, rows: &mut Rows) {
    let game = workbench.timeline().game();
    let (heading, entries) = match game.ruleset() {
        Ruleset::Ms => ("Sliplist, then monster list", ms_lists(game)),
        Ruleset::Steam => (
            "Actors, the last acting first",
            game.actors().iter().enumerate().map(Row::of).collect(),
        ),
        _ => ("Creature list, the last acting first", slots(workbench)),
    };
    widgets::caption(ui, heading);
    ui.spacing_mut().item_spacing.y = 0.0;
    let font = FontId::monospace(12.0);
    let height = ui.fonts_mut(|fonts| fonts.row_height(&font)) + 4.0;
    let area = ScrollArea::vertical().id_salt("order").auto_shrink(false);
    area.show_rows(ui, height, entries.len(), |ui, shown| {
        for row in &entries[shown] {
            let text = RichText::new(&row.text).font(font.clone()).color(row.color);
            rows.show(ui, row.who, text, false).context_menu(|ui| {
                if ui.button("Move up the list, as an experiment").clicked()
                    && !workbench.move_up(row.entry)
                {
                    host.say("That entry cannot move up.");
                }
            });
        }
    });
}

fn slots(workbench: &Workbench) -> Vec<Row> {
    let game = workbench.timeline().game();
    let reused = workbench.summary().reused_slots(workbench.timeline().now());
    let vacant = |slot| Row {
        who: None,
        entry: Listed::Actor(slot),
        text: format!("{slot:>3} vacant"),
        color: theme::MUTED,
    };
    let mut slots: Vec<Row> = (0..game.slots()).map(vacant).collect();
    game.each_actor(|actor| {
        let slot = actor.who.id as usize;
        let Some(row) = slots.get_mut(slot) else {
            return;
        };
        *row = Row::of((slot, &actor));
        if actor.hidden {
            row.color = theme::MUTED;
        } else if let Some(tick) = reused.get(&actor.who.id) {
            (row.text, row.color) = (
                format!("{}, reused at {tick}", row.text.trim_end()),
                theme::INFO,
            );
        }
    });
    slots
}

fn ms_lists(game: &Game) -> Vec<Row> {
    let slips = game
        .sliplist()
        .into_iter()
        .enumerate()
        .map(|(place, slip)| Row {
            who: Some(slip.who),
            entry: Listed::Slip(place),
            text: format!(
                " s{place} {} at {} going {}",
                actor_name(slip.who),
                slip.at,
                slip.dir.name()
            ),
            color: theme::INFO,
        });
    let actors = game.actors();
    let monsters = actors
        .iter()
        .enumerate()
        .filter(|(_, actor)| !actor.who.kind.is_block());
    slips.chain(monsters.map(Row::of)).collect()
}

fn describe(actor: &ActorView) -> String {
    let gone = ActorView::CELL - actor.behind.min(ActorView::CELL);
    let step = match gone {
        _ if actor.hidden => " hidden".into(),
        ActorView::CELL => String::new(),
        _ if gone.is_multiple_of(6) => format!(" {}/4 in", gone / 6),
        _ => format!(" {}/12 in", gone / 2),
    };
    let arrow = ['↑', '←', '↓', '→'][actor.facing as usize];
    format!(
        "{:>3} {:<8} {arrow} {:<7}{step}",
        actor.who.id,
        actor.who.kind.name(),
        actor.at.to_string()
    )
}
