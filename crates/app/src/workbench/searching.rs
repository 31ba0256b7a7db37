//! Searches from the workbench: asking for one, watching it, and taking in what it finds.

use chipwright_app_core::search_job::{Conclusion, Finding, Goal, Limits, SearchJob};
use chipwright_app_core::workbench::Workbench;
use chipwright_app_core::{Background, OpenSet, grouped, seconds};
use chipwright_level::{Board, Pos, Replay, Ruleset};
use chipwright_rules::{Objective, Outcome};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, theme};
use egui::{Context, RichText, Sense, Ui, vec2};

use super::{Routing, WorkbenchView};
use crate::bar::Buttons;

struct Running {
    work: Background<SearchJob>,
    /// What the branch that it finds will be called.
    name: String,
    /// The workbench's revision when it began.
    revision: u64,
}

#[derive(Default)]
pub(super) struct Searching {
    running: Option<Running>,
    /// What the last search found, until the user puts it away.
    finding: Option<Finding>,
    /// The cells that are marked to be collected.
    wanted: Vec<Pos>,
}

impl Searching {
    pub(super) fn wanted(&self) -> &[Pos] {
        &self.wanted
    }

    /// Whether the card of the last result says what this note does.
    pub(super) fn is_telling(&self, note: &str) -> bool {
        self.finding
            .as_ref()
            .is_some_and(|finding| note == in_words(finding))
    }

    pub(super) fn stop(&self) {
        self.running.iter().for_each(|running| running.work.stop());
    }

    /// Begins a search, in place of any that is running. What that one has found is kept.
    pub(super) fn begin(
        &mut self,
        host: &mut Host,
        workbench: &mut Workbench,
        name: String,
        route: &Replay,
        goal: Goal,
    ) {
        self.end(workbench);
        let (level, settings) = (workbench.timeline().level().clone(), host.settings());
        let objective = if settings.seek_score {
            Objective::Score
        } else {
            Objective::Time
        };
        match SearchJob::with_objective(level, route, goal, settings.search, objective) {
            Ok(job) => {
                self.finding = None;
                self.running = Some(Running {
                    work: Background::start_portable(job),
                    name,
                    revision: workbench.revision(),
                });
            }
            Err(why) => host.warn(format!("Cannot search: {why}.")),
        }
    }

    /// Stops at once, and keeps the best so far as a branch that is not opened.
    pub(super) fn end(&mut self, workbench: &mut Workbench) {
        if let Some(running) = self.running.take()
            && let Some(finding) = running.work.finish()
        {
            add_branch(workbench, &running.name, &finding);
        }
    }

    /// A result is opened, with the route before it as the ghost, unless the user has gone on working.
    pub(super) fn poll(&mut self, ctx: &Context, host: &mut Host, workbench: &mut Workbench) {
        let Some(running) = &mut self.running else {
            return;
        };
        ctx.request_repaint_after(running.work.poll_interval());
        let Some(finding) = running.work.poll() else {
            return;
        };
        let (before, undisturbed) = (
            workbench.current(),
            workbench.revision() == running.revision,
        );
        if let Some(index) = add_branch(workbench, &running.name, &finding).filter(|_| undisturbed)
        {
            workbench.select(index);
            workbench.set_ghost(Some(before));
        }
        if !super::view::shows_all_columns(ctx) {
            host.say(in_words(&finding));
        }
        (self.running, self.finding) = (None, Some(finding));
    }

    /// A card with the progress or the result, if there is either.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        host: &Host,
        workbench: &Workbench,
        buttons: &mut Buttons<Routing>,
    ) {
        let small = |text: &str| RichText::new(text).size(12.5).weak();
        if let Some(running) = &self.running {
            card(ui, theme::INFO, |ui| {
                heading(ui, "Searching…", theme::INFO, |ui| {
                    buttons.tool(ui, host, Routing::StopSearch, Icon::Stop)
                });
                let progress = running.work.progress();
                let (rail, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
                widgets::paint_progress(
                    ui.painter(),
                    rail,
                    progress.map_or(0.0, |progress| progress.spent),
                    theme::INFO,
                );
                let best = match progress.and_then(|progress| progress.best_ticks) {
                    Some(ticks) => format!("Best so far {} s", seconds(workbench.ruleset(), ticks)),
                    None => "Nothing yet".into(),
                };
                let states = grouped(progress.map_or(0, |progress| progress.states as i64));
                ui.label(small(&format!("{best}, {states} states")));
            });
        }
        self.finding.take_if(|finding| {
            let color = match finding.conclusion {
                Conclusion::Optimal | Conclusion::BestFound => theme::GOOD,
                _ => theme::ACCENT,
            };
            let mut dismissed = false;
            card(ui, color, |ui| {
                heading(ui, finding.conclusion.title(), color, |ui| {
                    dismissed = ui
                        .add(Action::tool(Icon::Close, "Put the result away"))
                        .clicked()
                });
                ui.label(small(&finding.details));
            });
            dismissed
        });
    }
}

fn card(ui: &mut Ui, color: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    let margin = egui::Margin {
        top: 4,
        ..egui::Margin::same(10)
    };
    theme::card()
        .inner_margin(margin)
        .stroke((1.0, color.gamma_multiply(0.5)))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui);
        });
}

fn heading(ui: &mut Ui, text: &str, color: egui::Color32, button: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().interact_size.y = 32.0;
    ui.horizontal(|ui| {
        ui.colored_label(color, text);
        widgets::trailing(ui, button);
    });
}

fn in_words(finding: &Finding) -> String {
    format!("{}. {}", finding.conclusion.title(), finding.details)
}

fn add_branch(workbench: &mut Workbench, name: &str, finding: &Finding) -> Option<usize> {
    let mut route = finding.route.clone()?;
    // A search gives the position at which it arrives, and a replay's time is its last tick.
    if !chipwright_rules::play(workbench.timeline().level(), route.ruleset, &route)
        .is_ok_and(|report| report.won())
    {
        route.ticks = route.ticks.saturating_sub(1);
    }
    Some(workbench.add(name, &in_words(finding), &route))
}

impl WorkbenchView {
    /// Starts the search that `command` asks for.
    pub(super) fn search_for(&mut self, host: &mut Host, command: Routing) {
        let (first, now) = (
            self.workbench.timeline().first(),
            self.workbench.timeline().now(),
        );
        let (name, goal) = match (command, self.stretch()) {
            (Routing::Solve, _) => ("Solved".into(), Goal::Finish(first)),
            (Routing::Finish, _) => (format!("Finished from {now}"), Goal::Finish(now)),
            (Routing::Improve, Some((from, to))) => {
                (format!("Improved {from} to {to}"), Goal::Improve(from..to))
            }
            (Routing::Improve, None) => ("Improved".into(), Goal::Improve(0..u32::MAX)),
            (Routing::FindStart, _) => ("Another start".into(), Goal::FindStart),
            (Routing::Collect | Routing::FinishVia, _) if self.search.wanted.is_empty() => {
                return host.say("First right-click the cells to collect, and mark them.");
            }
            (Routing::Collect, _) => (
                format!("Collected from {now}"),
                Goal::Collect(now, self.search.wanted.clone()),
            ),
            (Routing::FinishVia, _) => (
                format!("Finished from {now}"),
                Goal::FinishVia(now, self.search.wanted.clone()),
            ),
            _ => return,
        };
        self.search_goal(host, name, goal);
    }

    fn search_goal(&mut self, host: &mut Host, name: String, goal: Goal) {
        self.transport.playing = false;
        let Some(mut route) = self.workbench.route() else {
            return host
                .warn("This branch was changed by hand, and searches use the real level only.");
        };
        let timeline = self.workbench.timeline();
        let is_lost = !matches!(
            self.workbench.summary().report().outcome,
            None | Some(Outcome::Won)
        );
        if goal == Goal::FindStart {
            // Moves that are ignored under these conditions, or come after a death, may count under others.
            route = self.workbench.branch().as_entered();
        }
        match goal {
            Goal::Improve(_) | Goal::FindStart if route.moves.is_empty() => {
                return host
                    .say("There is no route yet. Make some moves, or solve from the start.");
            }
            Goal::Improve(_) if is_lost => {
                return host.say("This route is lost. Go back, and finish from there.");
            }
            Goal::Finish(from)
            | Goal::Reach(from, _)
            | Goal::Collect(from, _)
            | Goal::FinishVia(from, _)
                if from == timeline.now() =>
            {
                if timeline.game().verdict().is_some() {
                    return host.say("The game is over here. Go back, and search from there.");
                }
                route = timeline.replay_until(from);
            }
            _ => {}
        }
        self.search
            .begin(host, &mut self.workbench, name, &route, goal);
    }
}

/// The searches. Returns the rules that the user wants the route adapted to.
pub(super) fn menu(
    ui: &mut Ui,
    host: &Host,
    set: &OpenSet,
    buttons: &mut Buttons<Routing>,
) -> Option<Ruleset> {
    buttons.items(
        ui,
        host,
        &[
            Routing::Finish,
            Routing::Solve,
            Routing::Improve,
            Routing::Collect,
            Routing::FinishVia,
            Routing::FindStart,
        ],
    );
    let mut chosen = None;
    for ruleset in [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam] {
        if matches!(set.level().board, Board::Cc1(_))
            && ruleset != set.ruleset()
            && ui.button(format!("Adapt to {}", ruleset.title())).clicked()
        {
            chosen = Some(ruleset);
        }
    }
    ui.separator();
    buttons.items(
        ui,
        host,
        &[
            Routing::StretchFrom,
            Routing::StretchTo,
            Routing::NoStretch,
            Routing::StopSearch,
        ],
    );
    chosen
}

/// What can be asked about one cell.
pub(super) fn cell_menu(ui: &mut Ui, host: &mut Host, view: &mut WorkbenchView, cell: Pos) {
    if ui.button(format!("Reach {cell} soonest")).clicked() {
        view.search_goal(
            host,
            format!("Reached {cell}"),
            Goal::Reach(view.workbench.timeline().now(), cell),
        );
    }
    let wanted = &mut view.search.wanted;
    let is_marked = wanted.contains(&cell);
    if ui
        .button(if is_marked {
            "Unmark this cell"
        } else {
            "Mark this cell to collect"
        })
        .clicked()
    {
        wanted.retain(|&other| other != cell);
        wanted.extend((!is_marked).then_some(cell));
    }
    if !wanted.is_empty() {
        if ui.button("Unmark every cell").clicked() {
            wanted.clear();
        }
        let mut buttons = Buttons::new();
        buttons.items(ui, host, &[Routing::Collect, Routing::FinishVia]);
        buttons
            .pressed
            .into_iter()
            .for_each(|command| view.search_for(host, command));
    }
}

pub(super) fn limits(ui: &mut Ui, host: &mut Host, ruleset: Ruleset) {
    let records = [(false, "Best time"), (true, "Best score")];
    if ruleset == Ruleset::Steam
        && let Some(score) = widgets::segmented(ui, host.settings().seek_score, &records)
    {
        host.profile
            .change_settings(|settings| settings.seek_score = score);
    }
    let mut limits: Limits = host.settings().search;
    let times = [(5, "5 s"), (30, "30 s"), (300, "5 min"), (3600, "1 h")];
    limits.seconds = widgets::segmented(ui, limits.seconds, &times).unwrap_or(limits.seconds);
    let sizes = [(128, "128 MiB"), (512, "512 MiB"), (2048, "2 GiB")];
    limits.mebibytes = widgets::segmented(ui, limits.mebibytes, &sizes).unwrap_or(limits.mebibytes);
    ui.checkbox(&mut limits.vary_start, "May change the start")
        .on_hover_text("Lets improving try other steppings, seeds and first slides");
    if limits != host.settings().search {
        host.profile
            .change_settings(|settings| settings.search = limits);
    }
}
