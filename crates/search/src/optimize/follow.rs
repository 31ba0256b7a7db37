//! The quickest way to make a list of stops in order, found with the engine alone.
//!
//! This is what finds boosts and mends the timing around monsters.

use crate::abstraction::distances::Distances;
use crate::abstraction::{Cell, Content, MonsterHash, Surface, mix};
use crate::actions::step::{Step, Trail};
use crate::optimize::route::{Route, Stop, StopKind, finish_time};
use crate::problem::Problem;
use chipwright_level::{Color, Dir, Pos};
use chipwright_rules::Game;
use hashbrown::HashMap;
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
    /// Whether doors and the like are entered only as stops.
    pub(crate) is_strict: bool,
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
    pub(crate) distances: Distances,
    /// For each stop of the last course, the tick at which it was first made, if it was.
    pub(crate) arrivals: Vec<u32>,
    /// By the earliest tick at which the next stop could be made, and the furthest along first.
    open: BinaryHeap<(Reverse<u32>, usize, Reverse<u32>)>,
    pool: Vec<Game>,
    free: Vec<usize>,
    most_games: usize,
    visits: HashMap<u64, u8>,
    /// For each state, the earliest tick at which it has been queued.
    seen: HashMap<u64, u32>,
    furthest: u32,
    trail: Trail,
}

impl<'a> Follower<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let most_games =
            (problem.options.memory / 8 / problem.root.clone().shrink()).clamp(8, 20_000);
        Self {
            problem,
            distances: Distances::new(&problem.root, problem.options.memory),
            arrivals: Vec::new(),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            pool: Vec::new(),
            free: Vec::new(),
            most_games,
            visits: HashMap::new(),
            seen: HashMap::new(),
            furthest: 0,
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
        self.arrivals.clear();
        self.furthest = 0;
        self.open.clear();
        self.visits.clear();
        self.seen.clear();
        self.free.clear();
        self.free.extend(0..self.pool.len());
        let (mut current, mut child) = (start.clone(), start.clone());
        self.queue(
            course,
            u32::MAX,
            Step::SETTLE,
            skip_done(course.stops, 0, start),
            start,
        );
        // The first to make a stop may be doomed, so those just behind are kept for a while.
        let grace = if course.route.has_monsters {
            u32::from(course.patience) * ruleset.ticks_per_move()
        } else {
            ruleset.ticks_per_move()
        };

        let end = effort.spent() + course.states.min(self.problem.options.memory as u64 / 400);
        while let Some((Reverse(tick), leg, Reverse(id))) =
            self.open.pop().filter(|_| effort.spent() < end)
        {
            let place = self.nodes[id as usize].game;
            self.free.push(place);
            if self
                .arrivals
                .get(leg)
                .is_some_and(|&first| first + grace < tick + ruleset.ticks_per_move())
            {
                continue;
            }
            let visits = self
                .visits
                .entry(situation(leg, &self.pool[place]))
                .or_default();
            if *visits >= course.patience {
                continue;
            }
            *visits += 1;
            std::mem::swap(&mut current, &mut self.pool[place]);
            if self.problem.goal.is_met(&current) || (leg == course.stops.len() && !course.finishes)
            {
                return Ok(self.steps_to(id));
            }

            let Some(player) = current.player() else {
                continue;
            };
            let action = course
                .stops
                .get(leg)
                .filter(|stop| stop.at == player.at)
                .and_then(|stop| match stop.kind {
                    StopKind::Act(keys) => Some(Step::press(keys, ruleset)),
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
                    self.queue(course, id, step, leg, &child);
                }
            }
            effort.pause_if_due().await;
        }
        Err(self.steps_to(self.furthest))
    }

    /// The stops made after the last step's trail, or `None` if it disturbed what it should not have.
    fn advance(&self, course: &Course<'_>, mut leg: usize, before: &Game) -> Option<usize> {
        for &(at, dir) in &self.trail {
            let cell = Cell::of(before, at);
            let next = course
                .stops
                .get(leg)
                .filter(|stop| stop.at == at)
                .map(|stop| stop.kind);
            if cell.block {
                if next != Some(StopKind::Push(dir)) {
                    return None;
                }
                leg += 1;
            } else if matches!(
                next,
                Some(StopKind::Fetch | StopKind::Clear | StopKind::Visit | StopKind::Pass)
            ) {
                leg += 1;
            } else if matches!(
                cell.surface,
                Surface::Door(Color::Red | Color::Blue | Color::Yellow)
                    | Surface::Fragile
                    | Surface::Thief
            ) && (course.is_strict || !course.route.entered[before.size().index(at)])
            {
                return None;
            }
        }
        Some(leg)
    }

    fn is_worth_queueing(&mut self, course: &Course<'_>, leg: usize, game: &Game) -> bool {
        if game.now() >= course.deadline
            || self.problem.uses_forbidden(game)
            || (self.free.is_empty() && self.pool.len() == self.most_games)
        {
            return false;
        } else if game.verdict().is_some() {
            return self.problem.goal.is_met(game);
        }
        let situation = situation(leg, game);
        let phase = game.now() % game.ruleset().ticks_per_move();
        self.visits
            .get(&situation)
            .is_none_or(|&visits| visits < course.patience)
            && {
                let earliest = self
                    .seen
                    .entry(mix(
                        mix(situation, MonsterHash::of(game).all),
                        u64::from(game.revision()) << 8 | u64::from(phase),
                    ))
                    .or_insert(u32::MAX);
                game.now() < std::mem::replace(earliest, game.now().min(*earliest))
            }
    }

    fn queue(&mut self, course: &Course<'_>, parent: u32, step: Step, leg: usize, game: &Game) {
        let ticks = match (course.stops.get(leg), game.player()) {
            (Some(stop), Some(player))
                if game.verdict().is_none() && !matches!(stop.kind, StopKind::Act(_)) =>
            {
                let (at, to) = (
                    self.distances.map.index(player.at),
                    self.distances.map.index(stop.at),
                );
                self.distances.to(to)[at]
            }
            _ => 0,
        };
        // A win is timed from the tick of the last move, so the move itself is not counted.
        let soonest =
            finish_time(game) + u32::from(ticks).saturating_sub(game.ruleset().ticks_per_move());
        if soonest >= course.deadline {
            return;
        }
        if leg > self.arrivals.len() {
            self.arrivals.resize(leg, game.now());
            self.furthest = self.nodes.len() as u32;
        }
        let place = self.free.pop().unwrap_or_else(|| {
            self.pool.push(game.clone());
            self.pool.len() - 1
        });
        self.pool[place].clone_from(game);
        self.open
            .push((Reverse(soonest), leg, Reverse(self.nodes.len() as u32)));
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

/// A hash of the leg, the player's cell, and its slide.
fn situation(leg: usize, game: &Game) -> u64 {
    let pose = game.player().map_or([0; 4], |player| {
        let (Pos { x, y }, phase) = (
            player.at,
            (game.now() % game.ruleset().ticks_per_move()) as u8,
        );
        if player.sliding {
            [x, y, player.facing as u8, phase]
        } else {
            [x, y, 4, 0]
        }
    });
    mix(leg as u64, u64::from(u32::from_le_bytes(pose)) << 32)
}

/// Passes over the stops whose item or door has already gone.
fn skip_done(stops: &[Stop], leg: usize, game: &Game) -> usize {
    let is_done = |stop: &&Stop| match stop.kind {
        StopKind::Fetch => {
            let cell = Cell::of(game, stop.at);
            !cell.is_pickup() && cell.content != Content::Bonus
        }
        StopKind::Clear => matches!(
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
