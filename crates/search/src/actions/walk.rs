//! Walking with the real engine, round whatever monsters are about.

use crate::abstraction::region::{Passability, Region, UNREACHED};
use crate::abstraction::{AbstractMap, Surface};
use crate::actions::step::Step;
use crate::problem::Problem;
use chipwright_level::Dir;
use chipwright_rules::Game;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Moves that the player must be able to live through after a walk.
const LOOKAHEAD: usize = 3;

/// A walk to a cell, and one move out of it.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) to: usize,
    pub(crate) then: Dir,
    /// How hard to try after a move has failed; 0 where there are no monsters.
    pub(crate) patience: u32,
}

pub(crate) struct Walker<'a> {
    problem: &'a Problem,
    /// Distances to the walk's last cell.
    field: Region,
    visits: Vec<u16>,
    /// The games reached, each with the place of the one before and the step from it. Those past `count` are spare.
    trail: Vec<(Game, usize, Step)>,
    count: usize,
    most_games: usize,
    /// Moves yet to be tried: the rank, the game to try it in, and the direction unless it is a wait.
    open: BinaryHeap<(Reverse<u32>, usize, Option<u8>)>,
    lookahead: Vec<Game>,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(problem: &'a Problem, map: &AbstractMap) -> Self {
        let mut game = problem.root.clone();
        Self {
            problem,
            field: Region::new(map),
            visits: vec![0; map.cells.len()],
            most_games: (problem.options.memory / 32 / game.shrink()).clamp(16, 2000),
            lookahead: vec![game; LOOKAHEAD],
            trail: Vec::new(),
            count: 0,
            open: BinaryHeap::new(),
        }
    }

    fn step_of(&self, dir: Option<Dir>) -> Step {
        let ruleset = self.problem.ruleset();
        dir.map_or(Step::wait(ruleset.ticks_per_move() as u8), |dir| {
            Step::press(dir, ruleset)
        })
    }

    /// Takes `game` along the walk and adds to `steps`, or returns false and leaves both alone.
    pub(crate) fn walk(
        &mut self,
        walk: Walk,
        map: &AbstractMap,
        passability: &Passability,
        game: &mut Game,
        steps: &mut Vec<Step>,
    ) -> bool {
        let Some(start) = game.player().map(|player| map.index(player.at)) else {
            return false;
        };
        self.field.flood(
            map,
            passability,
            walk.to,
            Some((start, 1 + 4 * walk.patience as u16)).filter(|_| !passability.roams),
        );
        self.field
            .cells
            .iter()
            .for_each(|&cell| self.visits[cell] = 0);
        self.problem
            .effort
            .count(self.field.cells.len() as u64 / 80);
        let length = self
            .field
            .cells
            .last()
            .map_or(0, |&far| u32::from(self.field.distances[far]));
        let mut failures = walk.patience * (12 + length);
        if passability.roams {
            // The field knows nothing of where slides lead, so it misleads even without monsters.
            failures += (1 + walk.patience / 2) * 2 * (self.field.cells.len() as u32).min(60);
        }
        // Only a gate or a trap is likely to allow later a move that it has refused.
        let may_relent = map.cells[map.beside(walk.to, walk.then)].surface == Surface::Gate
            || map.cells[walk.to].surface == Surface::Trap;
        let mut refusals = 0;
        self.open.clear();
        self.count = 0;
        self.spare().clone_from(game);
        self.queue_moves(start, walk, map);
        while let Some((_, parent, dir)) = self.open.pop().filter(|_| self.count < self.most_games)
        {
            let dir = dir.map(|dir| Dir::ALL[usize::from(dir)]);
            let is_sliding = passability.roams
                && self.trail[parent]
                    .0
                    .player()
                    .is_some_and(|player| player.sliding);
            let step = if is_sliding && dir.is_none() {
                Step::wait(Step::shortest(self.problem.ruleset()))
            } else {
                self.step_of(dir)
            };
            self.problem.effort.count(1);
            self.spare();
            let (old, new) = self.trail.split_at_mut(self.count);
            let (before, after) = (&old[parent].0, &mut new[0]);
            after.0.clone_from(before);
            step.play(&mut after.0);
            (after.1, after.2) = (parent, step);
            let cell = |game: &Game| {
                game.player()
                    .filter(|_| !self.problem.is_over(game))
                    .map(|player| map.index(player.at))
            };
            let (from, to) = (cell(before), cell(&after.0));
            let has_moved = to.is_some()
                && (to != from || after.0.now() > before.now() + before.ruleset().ticks_per_move());
            let is_last = from == Some(walk.to) && dir == Some(walk.then);
            if (self.problem.goal.is_met(&after.0) && !self.problem.uses_forbidden(&after.0))
                || (is_last && has_moved && (walk.patience == 0 || self.survives(0)))
            {
                self.finish(game, steps);
                return true;
            }
            if is_last && !has_moved && to.is_some() && !may_relent {
                refusals += 1;
                if refusals > walk.patience / 4 {
                    return false;
                }
            }
            let to = to.filter(|&to| {
                !is_last && self.field.distances[to] != UNREACHED && (has_moved || dir.is_none())
            });
            if to.is_none_or(|to| self.visits[to] > 0) {
                let Some(left) = failures.checked_sub(1) else {
                    return false;
                };
                failures = left;
            }
            // Slides would bring the player back to the same few cells without end.
            let is_worn = |to: usize| {
                u32::from(self.visits[to]) > walk.patience + 2 * u32::from(map.cells[to].slides())
            };
            if let Some(to) = to.filter(|&to| !(passability.roams && is_worn(to))) {
                self.queue_moves(to, walk, map);
            }
        }
        false
    }

    /// The first spare game.
    fn spare(&mut self) -> &mut Game {
        if self.trail.len() == self.count {
            self.trail
                .push((self.lookahead[0].clone(), 0, Step::SETTLE));
        }
        &mut self.trail[self.count].0
    }

    /// Keeps the first spare game, in which the player is `at` this cell.
    fn queue_moves(&mut self, at: usize, walk: Walk, map: &AbstractMap) {
        let id = self.count;
        self.count += 1;
        self.visits[at] = self.visits[at].saturating_add(1);
        let rank = |cell: usize| {
            Reverse(
                2 + 2 * u32::from(self.field.distances[cell]) + 3 * u32::from(self.visits[cell]),
            )
        };
        for (code, dir) in Dir::ALL.into_iter().enumerate() {
            if at == walk.to && dir == walk.then {
                self.open.push((Reverse(0), id, Some(code as u8)));
            } else if let Some(to) = map
                .step(at, dir)
                .filter(|&to| self.field.distances[to] != UNREACHED)
            {
                self.open.push((rank(to), id, Some(code as u8)));
            }
        }
        if (walk.patience > 0 || map.cells[at].slides()) && self.field.distances[at] != UNREACHED {
            self.open.push((rank(at), id, None));
        }
    }

    /// Whether some moves keep the player alive for a while, from the first spare game.
    fn survives(&mut self, depth: usize) -> bool {
        depth == LOOKAHEAD
            || std::iter::once(None).chain(Dir::ALL.map(Some)).any(|dir| {
                let step = self.step_of(dir);
                let (earlier, later) = self.lookahead.split_at_mut(depth);
                later[0].clone_from(earlier.last().unwrap_or(&self.trail[self.count].0));
                step.play(&mut later[0]);
                self.problem.effort.count(1);
                self.problem.goal.is_met(&later[0])
                    || (later[0].verdict().is_none() && self.survives(depth + 1))
            })
    }

    fn finish(&mut self, game: &mut Game, steps: &mut Vec<Step>) {
        let first = steps.len();
        let places = std::iter::successors(Some(self.count), |&place| Some(self.trail[place].1));
        steps.extend(
            places
                .take_while(|&place| place != 0)
                .map(|place| self.trail[place].2),
        );
        steps[first..].reverse();
        std::mem::swap(game, &mut self.trail[self.count].0);
    }
}
