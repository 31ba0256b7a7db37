//! Searches on small drawn levels.

mod choices;
mod improving;
mod odd_levels;
mod plans;
mod proofs;
mod solving;
mod tools;

use chipwright_formats::text::pack::read_level;
use chipwright_level::{Level, Replay, Ruleset, Start};
use chipwright_rules::play;
use chipwright_search::{Options, Search};

const RULESETS: [Ruleset; 3] = [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam];

/// A level from the entries of a text pack.
fn level(ruleset: Ruleset, entries: &str) -> Level {
    read_level(ruleset, entries).unwrap()
}

fn solver(level: &Level, ruleset: Ruleset) -> Search {
    Search::solve(level, ruleset, Start::standard(ruleset), Options::default()).unwrap()
}

/// The search after it has finished, or looked at this many states.
fn run(mut search: Search, states: u64) -> Search {
    search.advance(states);
    search
}

/// The first win that a search finds, replayed.
fn first_win(level: &Level, mut search: Search, states: u64) -> Replay {
    while search.best().is_none()
        && search.progress().states < states
        && !search.advance(1000).finished
    {}
    let best = search
        .best()
        .unwrap_or_else(|| panic!("{}: {search:?}", level.title));
    assert_eq!(time_of(level, &best), best.ticks);
    best
}

fn time_of(level: &Level, route: &Replay) -> u32 {
    let report = play(level, route.ruleset, route).unwrap();
    assert!(report.won(), "{report:?}");
    report.ticks
}
