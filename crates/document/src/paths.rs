//! Where monsters go while the player stands still, found by running the engines.

use std::collections::{BTreeMap, HashMap};

use chipwright_level::{Dir, Input, Level, Pos, Ruleset, Start};
use chipwright_rules::{Event, Game, What};

const SECONDS: u32 = 30;

/// The steps of each monster under one ruleset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Paths {
    /// The rules that were played.
    pub ruleset: Ruleset,
    /// By the monster's starting cell: each cell that it leaves, and which way.
    pub steps: BTreeMap<Pos, Vec<(Pos, Dir)>>,
    /// The starting cells of the monsters that were destroyed.
    destroyed: Vec<Pos>,
}

impl Paths {
    /// Plays the first half minute of a level with no input. `None` if the rules refuse it.
    pub fn new(level: &Level, ruleset: Ruleset) -> Option<Self> {
        let mut game = Game::new(level, ruleset, Start::standard(ruleset)).ok()?;
        let monsters = game
            .actors()
            .into_iter()
            .filter(|actor| actor.who.kind.is_monster());
        let mut starts: HashMap<u32, Pos> =
            monsters.map(|actor| (actor.who.id, actor.at)).collect();
        let mut paths = Self {
            ruleset,
            steps: BTreeMap::new(),
            destroyed: Vec::new(),
        };
        let mut follow = |event: Event| {
            let Some(who) = event.actor.filter(|who| who.kind.is_monster()) else {
                return;
            };
            match (event.what, starts.get(&who.id).copied()) {
                (What::Moved { from, dir, .. }, Some(start)) => {
                    paths.steps.entry(start).or_default().push((from, dir))
                }
                (What::Destroyed(_), Some(start)) => {
                    starts.remove(&who.id);
                    paths.destroyed.push(start);
                }
                _ => {}
            }
        };
        for _ in 0..SECONDS * ruleset.ticks_per_second() {
            game.tick_observed(Input::None, &mut follow);
        }
        Some(paths)
    }

    /// The cells in which a monster first does something else under the other rules.
    pub fn partings(&self, other: &Self) -> Vec<Pos> {
        let mut partings = Vec::new();
        for (one, two) in [(self, other), (other, self)] {
            for (start, steps) in &one.steps {
                let others = two.steps.get(start).map_or(&[][..], Vec::as_slice);
                let fork = steps
                    .iter()
                    .zip(others)
                    .find(|(a, b)| a != b)
                    .map(|(step, _)| step);
                // Running out of time sooner is no difference, but dying or never moving is.
                let stops = others.is_empty() || two.destroyed.contains(start);
                partings.extend(
                    fork.or(steps.get(others.len()).filter(|_| stops))
                        .map(|&(pos, _)| pos),
                );
            }
        }
        partings.sort();
        partings.dedup();
        partings
    }
}
