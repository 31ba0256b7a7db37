//! Which problems a designer should act on, given what is known of the level.

use std::collections::HashMap;

use chipwright_level::{Level, Replay, Ruleset};
use chipwright_rules::play;

use crate::{Code, Problem, Severity, check_level};

/// Weighs the problems found under these rulesets against the level's solutions and its set's word.
///
/// A note that guesses at how the level will play does not [need action](Problem::needs_action) once
/// each ruleset has a win. Nor does what is wrong only under a ruleset that the set's CCX file
/// disowns, which becomes a note, unless no other ruleset is being checked.
pub fn triage(level: &Level, rulesets: &[Ruleset], solutions: &[Replay], problems: &mut [Problem]) {
    let is_like = |one: Ruleset, other: Ruleset| {
        one == other || (one.is_lynx() && other == Ruleset::LynxPedantic)
    };
    let is_disowned = |ruleset: &Ruleset| {
        level
            .story
            .unfit_for
            .iter()
            .any(|&unfit| is_like(unfit, *ruleset))
    };
    let mut meant: Vec<_> = rulesets
        .iter()
        .copied()
        .filter(|ruleset| !is_disowned(ruleset))
        .collect();
    if meant.is_empty() {
        meant = rulesets.to_vec();
    } else if meant.len() < rulesets.len() {
        overlook_the_rest(level, &meant, problems);
    }
    let is_won = |&ruleset: &Ruleset| {
        let wins = |replay: &Replay| {
            is_like(replay.ruleset, ruleset)
                && play(level, ruleset, replay).is_ok_and(|report| report.won())
        };
        solutions.iter().any(wins)
    };
    if meant.iter().all(is_won) {
        for problem in problems
            .iter_mut()
            .filter(|problem| problem.severity == Severity::Note)
        {
            // A win says nothing of these.
            problem.needs_action &= matches!(
                problem.code,
                Code::LongText | Code::LongTime | Code::EmptyHint | Code::MapSize | Code::Bust
            );
        }
    }
}

/// Grades each problem as if only the rulesets that the level is meant for had been checked.
fn overlook_the_rest(level: &Level, meant: &[Ruleset], problems: &mut [Problem]) {
    let found = check_level(level, meant).into_iter();
    let grades: HashMap<_, _> = found
        .map(|problem| ((problem.code, problem.at), problem.severity))
        .collect();
    for problem in problems {
        if !problem
            .rulesets
            .iter()
            .all(|ruleset| meant.contains(ruleset))
        {
            let grade = grades.get(&(problem.code, problem.at)).copied();
            problem.severity = grade.unwrap_or(Severity::Note);
            problem.needs_action = problem.severity > Severity::Note;
            if !problem.needs_action {
                problem.message +=
                    ". The set does not offer this level under every ruleset checked";
            }
        }
    }
}
