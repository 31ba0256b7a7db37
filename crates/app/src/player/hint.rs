//! "I am stuck": a search from where the player stands, and the advice that comes of it.

use chipwright_app_core::search_job::{Goal, Hint, Limits, SearchJob};
use chipwright_app_core::{Background, Pace};
use chipwright_level::Pos;
use chipwright_rules::Outcome;
use chipwright_ui::PlayView;
use egui::Context;

/// Seconds for which a player will wait for an answer.
const TIME_LIMIT: u32 = 10;

#[derive(Default)]
pub(super) struct HintSearch {
    search: Option<Background<SearchJob>>,
    /// The position and the cell that the search or the advice is for.
    place: (u32, Option<Pos>),
}

fn place(view: &PlayView) -> (u32, Option<Pos>) {
    let timeline = view.run().timeline();
    (
        timeline.now(),
        timeline.game().player().map(|player| player.at),
    )
}

impl HintSearch {
    /// Stops the clock, and begins to look for a win.
    pub(super) fn ask(&mut self, view: &mut PlayView) {
        view.guide.clear();
        let advice = match view.run().game().verdict() {
            Some(Outcome::Won) => return,
            Some(_) => "This attempt is lost. Undo some moves, and ask again.",
            None => {
                view.run_mut().halt();
                let (run, mut limits) = (view.run(), Limits::default());
                limits.seconds = TIME_LIMIT;
                let goal = Goal::Finish(run.timeline().now());
                let job =
                    SearchJob::new(run.timeline().level().clone(), &run.replay(), goal, limits);
                self.search = job.ok().map(Background::start);
                "Looking for a way…"
            }
        };
        view.briefing.advice = Some(advice.into());
        self.place = place(view);
    }

    /// Shows the answer when it comes, for as long as the player follows it.
    pub(super) fn update(&mut self, ctx: &Context, view: &mut PlayView) {
        let (now, cell) = place(view);
        let (then, was) = std::mem::replace(&mut self.place, (now, cell));
        let follows = cell != was && cell.is_some() && cell == view.guide.first().copied();
        if follows {
            view.guide.remove(0);
        }
        let strays =
            now < then || (now > then && view.guide.is_empty()) || (cell != was && !follows);
        // A restart takes the mark of aid away, so it must take the advice too.
        let restarted = !view.run().is_aided() && !view.run().has_begun();
        if strays || restarted || (now != then && view.run().pace() == Pace::Over) {
            (self.search, view.briefing.advice) = (None, None);
            view.guide.clear();
        }
        if let Some(search) = &mut self.search {
            crate::keep_polling(ctx);
            if let Some(finding) = search.poll() {
                let hint = Hint::new(view.run().game(), &finding);
                (self.search, view.briefing.advice, view.guide) =
                    (None, Some(hint.words), hint.cells);
            }
        }
    }
}
