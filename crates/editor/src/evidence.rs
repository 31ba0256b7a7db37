//! Keeping the evidence in step with the edits.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use chipwright_app_core::Background;
use chipwright_document::Paths;
use chipwright_document::draw::Cells;
use chipwright_level::{Level, Ruleset};
use chipwright_rules::play;
use egui::Context;

use crate::Editor;
use crate::inquiry::{Facts, Inquiry, stored};

/// Seconds without an edit before the level is played again.
const PAUSE: f64 = 0.15;

type Rulesets = &'static [Ruleset];

#[derive(Default)]
pub(crate) struct Evidence {
    /// The level and rulesets that the inquiry is about.
    subject: Option<(Level, Rulesets)>,
    /// The document's state and level when last seen.
    seen: Option<(u64, usize, Rulesets)>,
    /// When to start again, after an edit.
    due: Option<f64>,
    inquiry: Option<Background<Inquiry>>,
    /// Whether the facts are of the level before an edit.
    pub(crate) stale: bool,
    pub(crate) facts: Arc<Facts>,
    pub(crate) paths: Option<Vec<Paths>>,
}

fn plays_alike(a: &Level, b: &Level) -> bool {
    (&a.board, a.time_limit, &a.solutions) == (&b.board, b.time_limit, &b.solutions)
}

impl Evidence {
    fn inquire(&mut self, level: &Level, rulesets: Rulesets, marked: Option<Cells>) {
        self.inquiry = Some(Background::start(Inquiry::new(level, rulesets, marked)));
        (self.subject, self.due, self.stale, self.paths) =
            (Some((level.clone(), rulesets)), None, true, None);
    }
}

impl Editor {
    /// Plays the level again once editing pauses, and takes in what has been found.
    pub(crate) fn gather_evidence(&mut self, ctx: &Context) {
        let (now, rulesets) = (ctx.input(|input| input.time), self.rulesets());
        let (evidence, level) = (&mut self.evidence, self.doc.level());
        let key = (self.doc.state(), self.doc.current(), rulesets);
        if evidence.seen != Some(key) {
            if evidence.seen.is_some_and(|seen| seen.1 != key.1) {
                *evidence = Evidence::default();
            }
            evidence.seen = Some(key);
            if !evidence
                .subject
                .as_ref()
                .is_some_and(|(old, checked)| *checked == rulesets && plays_alike(old, level))
            {
                (
                    evidence.subject,
                    evidence.inquiry,
                    evidence.due,
                    evidence.stale,
                ) = (None, None, Some(now + PAUSE), true);
            }
        }
        if let Some(due) = evidence.due {
            if self.canvas.is_dragging() || now < due {
                return ctx.request_repaint_after(Duration::from_secs_f64(PAUSE / 2.0));
            }
            evidence.inquire(level, rulesets, None);
        }
        if self.overlays.paths && evidence.paths.is_none() {
            evidence.paths = Some(
                rulesets
                    .iter()
                    .filter_map(|&ruleset| Paths::new(level, ruleset))
                    .collect(),
            );
            ctx.request_repaint();
        }
        if let Some(inquiry) = &mut evidence.inquiry {
            let last = inquiry.poll();
            if let Some(facts) = last.clone().or_else(|| inquiry.progress()) {
                (evidence.facts, evidence.stale) = (facts, false);
            }
            evidence.inquiry.take_if(|_| last.is_some());
            ctx.request_repaint_after(crate::POLL);
        }
    }

    /// Looks for a win that enters none of the selected cells.
    pub(crate) fn seek_way_round(&mut self) {
        self.evidence.inquire(
            self.doc.level(),
            self.rulesets(),
            Some(self.doc.selection().clone()),
        );
    }
}

/// Whether each level's stored solutions win, for the level list. Only rows in view are played.
#[derive(Default)]
pub(crate) struct Standings {
    known: HashMap<usize, Standing>,
    /// A frame plays one level at most, so that scrolling stays smooth.
    played_in: Option<u64>,
}

struct Standing {
    state: u64,
    level: Level,
    wins: Vec<(Ruleset, Option<bool>)>,
}

impl Standings {
    /// For each ruleset, whether the stored solution wins, if there is one. Empty until it is known.
    pub(crate) fn of(
        &mut self,
        ctx: &Context,
        state: u64,
        index: usize,
        level: &Level,
        rulesets: Rulesets,
    ) -> &[(Ruleset, Option<bool>)] {
        let holds = |known: &Standing| {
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
                Standing {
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
