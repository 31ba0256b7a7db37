//! "I am stuck": a search from where the player stands, and the advice that comes of it.

use std::time::Duration;

use chipwright_app_core::Background;
use chipwright_app_core::search_job::{Hint, HintJob, Way};
use chipwright_rules::Outcome;
use chipwright_ui::PlayView;
use egui::Context;

/// How long a player will wait for an answer.
const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct HintSearch {
    search: Option<Background<HintJob>>,
    way: Option<Way>,
    /// The position at which the player asked.
    asked_at: u32,
}

fn show(view: &mut PlayView, hint: Hint) {
    (view.briefing.advice, view.guide) = (Some(hint.words), hint.cells);
}

impl HintSearch {
    /// Stops the clock, and begins to look for a win.
    pub(super) fn ask(&mut self, view: &mut PlayView) {
        self.forget(view);
        let advice = match view.run().game().verdict() {
            Some(Outcome::Won) => return,
            Some(_) => "This attempt is lost. Undo some moves, and ask again.",
            None => {
                view.run_mut().halt();
                let job = HintJob::new(view.run().timeline(), TIME_LIMIT);
                self.search = job.ok().map(Background::start_portable);
                "Looking for a way…"
            }
        };
        view.briefing.advice = Some(advice.into());
        self.asked_at = view.run().timeline().now();
    }

    fn forget(&mut self, view: &mut PlayView) {
        (self.search, self.way, view.briefing.advice) = (None, None, None);
        view.guide.clear();
    }

    /// Shows the answer when it comes, and moves it on for as long as the player follows it.
    pub(super) fn update(&mut self, ctx: &Context, view: &mut PlayView) {
        let run = view.run();
        // A restart takes the mark of aid away, so it must take the advice too.
        let restarted = !run.is_aided() && !run.has_begun();
        let holds = match &mut self.way {
            Some(way) => way.follow(run.timeline()),
            None => run.timeline().now() == self.asked_at,
        };
        if restarted || !holds {
            self.forget(view);
        }
        if let Some(search) = &mut self.search {
            ctx.request_repaint_after(search.poll_interval());
            if let Some(finding) = search.poll() {
                self.search = None;
                match finding.route {
                    Some(route) => self.way = Some(Way::new(view.run().game(), route)),
                    None => show(view, Hint::new(view.run().game(), &finding)),
                }
            }
        }
        if let Some(way) = &self.way {
            show(view, way.hint().clone());
        }
    }
}
