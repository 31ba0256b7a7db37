//! Keeping the attempt in the store as it is played, since a page or a crash gives no notice.

use chipwright_app_core::{LevelKey, Pace, Run};
use chipwright_level::Move;
use chipwright_ui::Host;
use egui::Context;

/// The most seconds for which a move is in memory alone, while the clock runs and while it stands.
const DELAYS: (f64, f64) = (1.0, 0.25);

pub(super) struct AttemptSaver {
    key: LevelKey,
    /// The run's position when it was last looked at, if it had begun.
    seen: Option<u32>,
    /// Since when the store has been behind.
    behind: Option<f64>,
    saved: Vec<Move>,
}

impl AttemptSaver {
    pub(super) fn new(key: LevelKey) -> Self {
        Self {
            key,
            seen: None,
            behind: None,
            saved: Vec::new(),
        }
    }

    /// Call it on every frame of play.
    pub(super) fn update(&mut self, ctx: &Context, host: &mut Host, run: &Run) {
        let now = ctx.input(|input| input.time);
        self.look(host, run, now);
        let Some(since) = self.behind else { return };
        let is_running = matches!(run.pace(), Pace::Running | Pace::Rewinding);
        let due = since + if is_running { DELAYS.0 } else { DELAYS.1 };
        if now < due {
            ctx.request_repaint_after_secs((due - now).max(0.05) as f32);
        } else if is_running && run.replay().moves == self.saved {
            // Standing still is not worth a write each second.
            self.behind = Some(now);
        } else {
            self.save(host, run);
        }
    }

    /// Saves now, if the store is behind.
    pub(super) fn save(&mut self, host: &mut Host, run: &Run) {
        self.look(host, run, 0.0);
        if self.behind.take().is_some() {
            self.saved = run.replay().moves;
            host.profile.keep_attempt(self.key, run);
        }
    }

    fn look(&mut self, host: &mut Host, run: &Run, now: f64) {
        let position = run.has_begun().then(|| run.timeline().now());
        if std::mem::replace(&mut self.seen, position) == position {
            return;
        }
        if run.timeline().report().won() {
            self.behind = None;
        } else if position.is_some() {
            self.behind.get_or_insert(now);
        } else if let Some(restarted) = self.behind.take().and(run.previous()) {
            host.profile.keep_moves(self.key, restarted);
        }
    }
}
