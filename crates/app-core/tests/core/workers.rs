//! Searches in a worker, with a list of messages standing in for the browser's.

use std::collections::VecDeque;
use std::sync::Arc;

use chipwright_app_core::Background;
use chipwright_app_core::search_job::{Conclusion, Finding, Goal, Limits, SearchJob};
use chipwright_app_core::worker::{self, SentLevel, Worker};
use chipwright_formats::text::pack::read_level;
use chipwright_level::{Level, Replay, Ruleset};
use chipwright_library::{BUILT_IN, built_in};

/// Messages that were posted before the page first looked.
struct Posted {
    messages: VecDeque<String>,
    is_over: bool,
}

impl Worker for Posted {
    fn receive(&mut self) -> Option<String> {
        self.messages.pop_front()
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}

fn posted(messages: impl IntoIterator<Item = String>, is_over: bool) -> Box<dyn Worker> {
    let messages = messages.into_iter().collect();
    Box::new(Posted { messages, is_over })
}

fn served(name: &str, terms: &str) -> Vec<String> {
    let mut messages = Vec::new();
    worker::serve::<SearchJob>(name, terms, &mut |text| messages.push(text.to_owned()));
    messages
}

fn corridor() -> Level {
    read_level(Ruleset::Ms, "map: @.c.SE").unwrap()
}

fn solve(spawn: worker::Spawn) -> Background<SearchJob> {
    worker::use_workers(spawn);
    let (route, limits) = (Replay::new(Ruleset::Ms), Limits::default());
    let job = SearchJob::new(Arc::new(corridor()), &route, Goal::Finish(0), limits);
    Background::start_portable(job.unwrap())
}

fn wins(finding: &Finding) -> bool {
    let route = finding.route.as_ref().unwrap();
    chipwright_rules::play(&corridor(), Ruleset::Ms, route)
        .unwrap()
        .won()
}

const GOING: &str = r#"{"Going":{"states":7,"best_ticks":null,"spent":0.5}}"#;

#[test]
fn a_search_comes_back_from_a_worker_once() {
    let mut search = solve(|name, terms| posted(served(name, terms), true));
    assert!(wins(&search.poll().unwrap()));
    assert!(search.poll().is_none());
}

#[test]
fn stopping_keeps_the_best_that_the_worker_has_told_of() {
    let mut search = solve(|name, terms| {
        let best = served(name, terms).pop().unwrap().replace("Done", "Best");
        posted([best, GOING.into()], false)
    });
    assert!(search.poll().is_none());
    assert_eq!(search.progress().unwrap().states, 7);
    assert!(wins(&search.finish().unwrap()));
}

#[test]
fn a_crash_is_not_called_a_lack_of_time() {
    let finding = solve(|_, _| posted([GOING.into()], true)).poll().unwrap();
    assert_eq!(finding.conclusion, Conclusion::Failed);
}

#[test]
fn the_page_searches_if_no_worker_starts() {
    let mut search = solve(|_, _| posted([], true));
    assert!(wins(
        &std::iter::repeat_with(|| search.poll())
            .flatten()
            .next()
            .unwrap()
    ));
}

#[test]
fn a_worker_is_sent_the_same_level() {
    for level in BUILT_IN
        .iter()
        .flat_map(|name| built_in(name).unwrap().levels)
    {
        let text = serde_json::to_string(&SentLevel::new(&level)).unwrap();
        let sent: SentLevel = serde_json::from_str(&text).unwrap();
        let sent = sent.into_level().unwrap();
        assert!(sent == level, "{}", level.title);
    }
}
