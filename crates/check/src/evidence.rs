//! What a solution shows about its level: whether it wins, and what else it needs in order to.

use chipwright_level::{Level, Replay, Ruleset};
use chipwright_rules::{Condition, Conditions, GlitchUse, glitches, play};

use crate::{Code, Problem, Severity, compare, compare::ending_in_words, explain::time_unit};

/// How many other values of one condition are tried, spread over its range.
const TRIALS: u64 = 8;

/// Replays a solution under `ruleset`, and if it wins, under other steppings, other random numbers
/// and the other of MS and Lynx.
pub fn evidence(level: &Level, ruleset: Ruleset, replay: &Replay) -> Vec<Problem> {
    let failure = |at, tick, why: String| {
        let message = format!(
            "under {}, the solution does not win: {why}",
            ruleset.title()
        );
        vec![Problem {
            tick,
            ..Problem::new(Code::SolutionFails, Severity::Error, ruleset, at, message)
        }]
    };
    match play(level, ruleset, replay) {
        Ok(report) if report.won() => {}
        Ok(report) => {
            return failure(
                report.player,
                Some(report.ticks),
                ending_in_words(&report, ruleset),
            );
        }
        Err(reason) => return failure(None, None, reason.to_string()),
    }

    let conditions = Conditions::of(level, ruleset);
    let mut problems = barred_glitches(level, ruleset, replay);
    let mut trial = replay.clone();
    for &condition in Condition::ALL {
        let values = conditions.values(condition);
        let tried = TRIALS.min(values - 1);
        // An odd gap reaches every remainder, as the generators' low bits need.
        let gap = (values / (tried + 1)) | 1;
        let fails = |number: &u64| {
            trial.start = conditions.varied(replay.start, condition, number * gap);
            !play(level, ruleset, &trial).is_ok_and(|report| report.won())
        };
        let failed = (1..=tried).filter(fails).count();
        if failed > 0 {
            let others = if tried == 1 {
                "the other one".into()
            } else {
                format!("{failed} of {tried} others")
            };
            let message = format!(
                "the {} solution depends on its {}: it fails with {others}",
                ruleset.title(),
                condition.name()
            );
            let code = match condition {
                Condition::Stepping => Code::DependsOnStepping,
                _ => Code::DependsOnLuck,
            };
            problems.push(Problem::new(code, Severity::Note, ruleset, None, message));
        }
    }
    if ruleset != Ruleset::Steam {
        problems.extend(in_other_ruleset(level, ruleset, replay));
    }
    problems
}

/// The first use of each.
fn barred_glitches(level: &Level, ruleset: Ruleset, replay: &Replay) -> Vec<Problem> {
    let mut uses = glitches(level, ruleset, replay).unwrap_or_default();
    uses.retain(|used| used.glitch.is_barred());
    uses.sort_by_key(|used| used.glitch);
    uses.dedup_by_key(|used| used.glitch);
    let problem = |used: GlitchUse| {
        let message = format!(
            "in {} {} the solution uses {}, which the scoreboards bar",
            time_unit(ruleset),
            used.tick,
            used.glitch
        );
        Problem {
            tick: Some(used.tick),
            ..Problem::new(
                Code::BarredGlitch,
                Severity::Warning,
                ruleset,
                Some(used.at),
                message,
            )
        }
    };
    uses.into_iter().map(problem).collect()
}

fn in_other_ruleset(level: &Level, ruleset: Ruleset, replay: &Replay) -> Option<Problem> {
    let other = if ruleset == Ruleset::Ms {
        Ruleset::Lynx
    } else {
        Ruleset::Ms
    };
    let (at, tick, why) = match compare(level, ruleset, replay, other) {
        Ok(comparison) if comparison.second.report.won() => return None,
        Ok(comparison) => match comparison.difference {
            Some(difference) => (
                Some(difference.at),
                Some(difference.ticks[0]),
                format!(
                    "from tick {} they go differently. {}",
                    difference.ticks[0], difference.rule
                ),
            ),
            None => (
                None,
                None,
                ending_in_words(&comparison.second.report, other),
            ),
        },
        Err(reason) => (None, None, reason.to_string()),
    };
    let message = format!(
        "the {} solution's moves do not win under {}: {why}",
        ruleset.title(),
        other.title()
    );
    Some(Problem {
        tick,
        rulesets: vec![ruleset.min(other), ruleset.max(other)],
        ..Problem::new(
            Code::BreaksInOtherRuleset,
            Severity::Note,
            other,
            at,
            message,
        )
    })
}
