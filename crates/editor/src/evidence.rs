//! Keeping the evidence in step with the edits.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use chipwright_app_core::Background;
use chipwright_document::draw::Cells;
use chipwright_document::{Document, Paths};
use chipwright_level::{Level, Replay, Ruleset};
use chipwright_rules::play;
use egui::Context;

use crate::analysis::{Facts, LevelAnalysis, Verdict, stored};
use crate::preferences::Rulesets;

/// Seconds without an edit before the level is played again.
const PAUSE: f64 = 0.15;

#[derive(Default)]
pub(crate) struct Evidence {
    /// The level and rulesets that the analysis is about.
    subject: Option<(Level, Rulesets)>,
    /// The document's state and level when last seen.
    seen: Option<(u64, usize, Rulesets)>,
    /// When to start again, after an edit.
    due: Option<f64>,
    analysis: Option<Background<LevelAnalysis>>,
    /// Whether the facts are of the level before an edit.
    pub(crate) stale: bool,
    pub(crate) facts: Arc<Facts>,
    pub(crate) paths: Option<Vec<Paths>>,
}

fn plays_alike(a: &Level, b: &Level) -> bool {
    (&a.board, a.time_limit, &a.solutions) == (&b.board, b.time_limit, &b.solutions)
}

impl Evidence {
    /// Begins afresh. With `marked` cells, looks for a win that enters none of them.
    pub(crate) fn analyse(&mut self, level: &Level, rulesets: Rulesets, marked: Option<Cells>) {
        self.analysis = Some(Background::start_portable(LevelAnalysis::new(
            level, rulesets, marked,
        )));
        (self.subject, self.due, self.stale, self.paths) =
            (Some((level.clone(), rulesets)), None, true, None);
    }

    /// A win for MS or Lynx that is not stored.
    pub(crate) fn found_win(&self) -> Option<&Replay> {
        self.facts
            .cases
            .iter()
            .find_map(|case| match &case.verdict {
                Verdict::Found(replay, _) if !self.stale && case.ruleset != Ruleset::Steam => {
                    Some(replay)
                }
                _ => None,
            })
    }

    /// Plays the level again once editing pauses, and takes in what has been found.
    pub(crate) fn update(
        &mut self,
        ctx: &Context,
        doc: &Document,
        rulesets: Rulesets,
        dragging: bool,
        with_paths: bool,
    ) {
        let (now, level) = (ctx.input(|input| input.time), doc.level());
        let key = (doc.state(), doc.current(), rulesets);
        if self.seen != Some(key) {
            if self.seen.is_some_and(|seen| seen.1 != key.1) {
                *self = Self::default();
            }
            self.seen = Some(key);
            if !self
                .subject
                .as_ref()
                .is_some_and(|(old, checked)| *checked == rulesets && plays_alike(old, level))
            {
                (self.subject, self.analysis) = (None, None);
                (self.due, self.stale) = (Some(now + PAUSE), true);
            }
        }
        if let Some(due) = self.due {
            if dragging || now < due {
                return ctx.request_repaint_after(Duration::from_secs_f64(PAUSE / 2.0));
            }
            self.analyse(level, rulesets, None);
        }
        if with_paths && self.paths.is_none() {
            self.paths = Some(
                rulesets
                    .iter()
                    .filter_map(|&ruleset| Paths::new(level, ruleset))
                    .collect(),
            );
            ctx.request_repaint();
        }
        if let Some(analysis) = &mut self.analysis {
            let last = analysis.poll();
            if let Some(facts) = last.clone().or_else(|| analysis.progress()) {
                (self.facts, self.stale) = (facts, false);
            }
            ctx.request_repaint_after(analysis.poll_interval());
            self.analysis.take_if(|_| last.is_some());
        }
    }
}

/// Whether each level's stored solutions win, for the level list. Only rows in view are played.
#[derive(Default)]
pub(crate) struct StoredWins {
    known: HashMap<usize, Played>,
    /// A frame plays one level at most, so that scrolling stays smooth.
    played_in: Option<u64>,
}

struct Played {
    state: u64,
    level: Level,
    wins: Vec<(Ruleset, Option<bool>)>,
}

impl StoredWins {
    /// For each ruleset, whether the stored solution wins, if there is one. Empty until it is known.
    pub(crate) fn of(
        &mut self,
        ctx: &Context,
        state: u64,
        index: usize,
        level: &Level,
        rulesets: Rulesets,
    ) -> &[(Ruleset, Option<bool>)] {
        let holds = |known: &Played| {
            known.wins.iter().map(|(ruleset, _)| ruleset).eq(rulesets)
                && (known.state == state || plays_alike(&known.level, level))
        };
        if let Some(known) = self.known.get_mut(&index).filter(|known| holds(known)) {
            known.state = state;
        } else if level.solutions.is_empty()
            || self.played_in.replace(ctx.cumulative_frame_nr()) != Some(ctx.cumulative_frame_nr())
        {
            let wins = |ruleset| {
                stored(level, ruleset)
                    .map(|replay| play(level, ruleset, replay).is_ok_and(|report| report.won()))
            };
            let wins = rulesets
                .iter()
                .map(|&ruleset| (ruleset, wins(ruleset)))
                .collect();
            self.known.insert(
                index,
                Played {
                    state,
                    level: level.clone(),
                    wins,
                },
            );
        } else {
            ctx.request_repaint();
            return &[];
        }
        &self.known[&index].wins
    }
}
