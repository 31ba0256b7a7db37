//! The quickest way to make a list of stops in order, found with the engine alone.
//!
//! This is what finds boosts and mends the timing around monsters.

use crate::problem::Problem;
use crate::route::{Errand, Route, Stop};
use crate::steps::{Step, Trail};
use crate::survey::{Cell, Company, Surface, mix};
use chipwright_level::{Dir, Pos};
use chipwright_rules::Game;
use hashbrown::{HashMap, HashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) struct Course<'a> {
    pub(crate) stops: &'a [Stop],
    /// The route that the stops came from. Doors and the like that it never enters are left alone.
    pub(crate) route: &'a Route,
    /// How many different states of the monsters to try in each cell on each leg.
    pub(crate) patience: u8,
    /// It must be done before this tick.
    pub(crate) deadline: u32,
    /// Whether it goes on to the goal after the last stop.
    pub(crate) finishes: bool,
    pub(crate) states: u64,
}

struct Node {
    parent: u32,
    step: Step,
    /// Its place in the pool, until it has been expanded.
    game: usize,
}

pub(crate) struct Follower<'a> {
    problem: &'a Problem,
    nodes: Vec<Node>,
    /// By tick, and the furthest along first.
    open: BinaryHeap<(Reverse<u32>, usize, Reverse<u32>)>,
    pool: Vec<Game>,
    free: Vec<usize>,
    most_games: usize,
    visits: HashMap<u64, u8>,
    seen: HashSet<u64>,
    trail: Trail,
}

impl<'a> Follower<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let most_games =
            (problem.options.memory / 8 / problem.root.clone().shrink()).clamp(8, 20_000);
        Self {
            problem,
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            pool: Vec::new(),
            free: Vec::new(),
            most_games,
            visits: HashMap::new(),
            seen: HashSet::new(),
            trail: Trail::new(),
        }
    }

    /// The steps that complete the course, or else those that got furthest.
    pub(crate) async fn follow(
        &mut self,
        start: &Game,
        course: &Course<'_>,
    ) -> Result<Vec<Step>, Vec<Step>> {
        let (effort, ruleset) = (&self.problem.effort, self.problem.ruleset());
        self.nodes.clear();
        self.open.clear();
        self.visits.clear();
        self.seen.clear();
        self.free.clear();
        self.free.extend(0..self.pool.len());
        let (mut current, mut child) = (start.clone(), start.clone());
        self.queue(
            u32::MAX,
            Step::SETTLE,
            skip_done(course.stops, 0, start),
            start,
        );
        // The first to make a stop may be doomed, so those just behind are kept for a while.
        let grace = if course.route.has_company {
            u32::from(course.patience) * ruleset.ticks_per_move()
        } else {
            ruleset.ticks_per_move()
        };
        let mut first_ticks = vec![u32::MAX; course.stops.len() + 2];
        let (mut furthest, end) = (
            0,
            effort.spent() + course.states.min(self.problem.options.memory as u64 / 400),
        );
        while let Some((Reverse(tick), leg, Reverse(id))) =
            self.open.pop().filter(|_| effort.spent() < end)
        {
            let place = self.nodes[id as usize].game;
            self.free.push(place);
            if first_ticks[leg + 1].saturating_add(grace) < tick {
                continue;
            }
            current.clone_from(&self.pool[place]);
            if self.problem.goal.is_met(&current) || (leg == course.stops.len() && !course.finishes)
            {
                return Ok(self.steps_to(id));
            }
            for first in first_ticks[..=leg]
                .iter_mut()
                .rev()
                .take_while(|first| **first == u32::MAX)
            {
                (*first, furthest) = (tick, id);
            }
            let Some(player) = current.player() else {
                continue;
            };
            let action = course
                .stops
                .get(leg)
                .filter(|stop| stop.at == player.at)
                .and_then(|stop| match stop.errand {
                    Errand::Act(keys) => Some(Step::press(keys, ruleset)),
                    _ => None,
                });
            let wait = if player.sliding || course.patience > 6 {
                Step::shortest(ruleset)
            } else {
                ruleset.ticks_per_move() as u8 / 2
            };
            let is_wall = |dir: Dir| {
                !player.sliding
                    && player
                        .at
                        .step(dir, current.size())
                        .map(|to| Cell::of(&current, to))
                        .is_none_or(|cell| cell.surface == Surface::Wall && !cell.block)
            };
            let moves = Dir::ALL
                .into_iter()
                .filter(|&dir| !is_wall(dir))
                .map(|dir| Step::press(dir, ruleset));
            for step in moves.chain([Step::wait(wait)]).chain(action) {
                effort.count(1);
                child.clone_from(&current);
                step.play_with_trail(&mut child, &mut self.trail);
                let leg = if Some(step) == action {
                    Some(leg + 1)
                } else {
                    self.advance(course, leg, &current)
                };
                if let Some(leg) = leg.map(|leg| skip_done(course.stops, leg, &child))
                    && self.is_worth_queueing(course, leg, &child)
                {
                    self.queue(id, step, leg, &child);
                }
            }
            effort.breathe().await;
        }
        Err(self.steps_to(furthest))
    }

    /// The stops made after the last step's trail, or `None` if it disturbed what it should not have.
    fn advance(&self, course: &Course<'_>, mut leg: usize, before: &Game) -> Option<usize> {
        for &(at, dir) in &self.trail {
            let cell = Cell::of(before, at);
            let next = course
                .stops
                .get(leg)
                .filter(|stop| stop.at == at)
                .map(|stop| stop.errand);
            if cell.block {
                if next != Some(Errand::Push(dir)) {
                    return None;
                }
                leg += 1;
            } else if matches!(
                next,
                Some(Errand::Fetch | Errand::Clear | Errand::Visit | Errand::Pass)
            ) {
                leg += 1;
            } else if matches!(
                cell.surface,
                Surface::Door(_) | Surface::Fragile | Surface::Thief
            ) && !course.route.entered[before.size().index(at)]
            {
                return None;
            }
        }
        Some(leg)
    }

    fn is_worth_queueing(&mut self, course: &Course<'_>, leg: usize, game: &Game) -> bool {
        if game.now() >= course.deadline
            || (self.free.is_empty() && self.pool.len() == self.most_games)
        {
            return false;
        } else if game.verdict().is_some() {
            return self.problem.goal.is_met(game);
        }
        let Some(player) = game.player() else {
            return false;
        };
        let Pos { x, y } = player.at;
        let phase = (game.now() % game.ruleset().ticks_per_move()) as u8;
        let place = mix(
            leg as u64,
            u64::from_le_bytes([
                x,
                y,
                if player.sliding {
                    player.facing as u8
                } else {
                    4
                },
                if player.sliding { phase } else { 0 },
                0,
                0,
                0,
                0,
            ]),
        );
        let visits = self.visits.entry(place).or_default();
        let is_new = *visits < course.patience
            && self.seen.insert(mix(
                mix(place, Company::of(game).all),
                u64::from(game.revision()) << 8 | u64::from(phase),
            ));
        *visits += u8::from(is_new);
        is_new
    }

    fn queue(&mut self, parent: u32, step: Step, leg: usize, game: &Game) {
        let place = self.free.pop().unwrap_or_else(|| {
            self.pool.push(game.clone());
            self.pool.len() - 1
        });
        self.pool[place].clone_from(game);
        self.open.push((
            Reverse(crate::route::finish_time(game)),
            leg,
            Reverse(self.nodes.len() as u32),
        ));
        self.nodes.push(Node {
            parent,
            step,
            game: place,
        });
    }

    fn steps_to(&self, id: u32) -> Vec<Step> {
        let lineage = std::iter::successors(self.nodes.get(id as usize), |node| {
            self.nodes.get(node.parent as usize)
        });
        let mut steps: Vec<Step> = lineage
            .filter(|node| node.parent != u32::MAX)
            .map(|node| node.step)
            .collect();
        steps.reverse();
        steps
    }
}

/// Passes over the stops whose item or door has already gone.
fn skip_done(stops: &[Stop], leg: usize, game: &Game) -> usize {
    let is_done = |stop: &&Stop| match stop.errand {
        Errand::Fetch => !Cell::of(game, stop.at).is_pickup(),
        Errand::Clear => matches!(
            Cell::of(game, stop.at),
            Cell {
                surface: Surface::Floor,
                block: false,
                ..
            }
        ),
        _ => false,
    };
    leg + stops[leg..].iter().take_while(is_done).count()
}
