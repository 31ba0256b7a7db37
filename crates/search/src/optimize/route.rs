//! A route taken apart: its steps, and the stops at which it does something.

use crate::abstraction::{AbstractMap, Cell, Content, MonsterHash, Surface, inventory_hash, mix};
use crate::actions::step::{Step, Trail, steps_of};
use crate::problem::Problem;
use chipwright_level::{Dir, Keys, Pos, Replay, Start};
use chipwright_rules::{Game, Report};
use std::ops::Range;

/// Memory for a route's kept games.
const KEPT_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StopKind {
    /// Taking an item. It is done once the item is gone, whenever that was.
    Fetch,
    /// Opening a door or clearing dirt, which is often only on the way to something else.
    Clear,
    Push(Dir),
    /// Pressing a button, or leaving by an exit.
    Visit,
    /// Crossing a recessed wall or a thief.
    Pass,
    /// Steam: dropping, cycling or switching.
    Act(Keys),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub(crate) at: Pos,
    pub(crate) kind: StopKind,
    /// How many of the route's steps have been made once it is done.
    pub(crate) after: usize,
}

/// The state between two steps.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) tick: u32,
    pub(crate) at: Pos,
    /// A hash of the map, the inventory and the player's cell.
    pub(crate) situation: u64,
    /// A hash of the monsters.
    pub(crate) monsters: u64,
}

impl Point {
    pub(crate) fn of(game: &Game, map: &AbstractMap) -> Self {
        let player = game.player();
        let at = player.map_or_else(Pos::default, |player| player.at);
        let pose = player
            .filter(|player| player.sliding)
            .map_or(4, |player| player.facing as u64);
        let situation = mix(
            map.layout.whole() ^ inventory_hash(&game.status()),
            (map.index(at) as u64) << 8 | pose,
        );
        Self {
            tick: game.now(),
            at,
            situation,
            monsters: MonsterHash::of(game).all,
        }
    }
}

pub(crate) struct Route {
    pub(crate) start: Start,
    pub(crate) steps: Vec<Step>,
    /// One before each step, and one at the end.
    pub(crate) points: Vec<Point>,
    stops: Vec<Stop>,
    visits: Vec<Stop>,
    /// By cell: whether the route enters it.
    pub(crate) entered: Vec<bool>,
    kept: Vec<Game>,
    spacing: usize,
    pub(crate) has_monsters: bool,
    pub(crate) time: u32,
    pub(crate) merit: Merit,
}

/// What a route is judged by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Merit {
    time: u32,
    /// Its time left and score, where those do not follow from its time.
    report: Option<Report>,
}

impl Merit {
    /// Whether it is strictly better, by the problem's objective.
    pub(crate) fn beats(&self, other: &Self, problem: &Problem) -> bool {
        match (&self.report, &other.report) {
            (Some(this), Some(other)) => problem.options.objective.prefers(this, other),
            _ => self.time < other.time,
        }
    }
}

/// A measure of when a game met its goal that orders routes as their game times do.
pub(crate) fn finish_time(game: &Game) -> u32 {
    if game.outcome().is_some() {
        game.time()
    } else {
        game.now()
    }
}

impl Route {
    pub(crate) fn of_replay(problem: &Problem, replay: &Replay) -> Self {
        let end = problem
            .best_ticks()
            .unwrap_or(replay.ticks)
            .saturating_add(u32::from(problem.goal == crate::problem::Goal::Win) * 2);
        Self::of_steps(
            problem,
            replay.start,
            steps_of(&mut problem.root.clone(), |tick| replay.input_at(tick), end),
        )
    }

    pub(crate) fn of_steps(problem: &Problem, start: Start, steps: Vec<Step>) -> Self {
        let mut game = problem.root_under(start);
        let (mut before, mut map, mut trail) =
            (game.clone(), AbstractMap::new(&game), Trail::new());
        let spacing = (steps.len() * game.clone().shrink()
            / KEPT_BYTES.min(problem.options.memory / 8).max(1))
        .max(16);
        let mut route = Self {
            start,
            points: vec![Point::of(&game, &map)],
            steps: Vec::new(),
            stops: Vec::new(),
            visits: Vec::new(),
            entered: vec![false; game.size().area()],
            kept: Vec::new(),
            spacing,
            has_monsters: false,
            time: 0,
            merit: Merit::default(),
        };
        for step in steps {
            if route.len().is_multiple_of(spacing) {
                route.kept.push(game.clone());
                route.kept.last_mut().map(Game::shrink);
            }
            before.clone_from(&game);
            step.play_with_trail(&mut game, &mut trail);
            route.steps.push(step);
            route.note_stops(step, &trail, &map, problem.seeks_bonuses);
            if game.revision() != before.revision() {
                map.update(&before, &game);
            }
            route.points.push(Point::of(&game, &map));
            if problem.goal.is_met(&game) {
                break;
            }
        }
        if route.len().is_multiple_of(spacing) {
            route.kept.push(game.clone());
        }
        problem.effort.count(route.len() as u64);
        route.has_monsters = route.points.iter().any(|point| point.monsters != 0);
        route.time = finish_time(&game);
        route.merit = Merit {
            time: route.time,
            report: problem
                .seeks_bonuses
                .then(|| Report::new(&game, problem.level.number)),
        };
        route
    }

    /// `abstract map` is of the game before the step.
    fn note_stops(&mut self, step: Step, trail: &Trail, map: &AbstractMap, keeps_bonuses: bool) {
        let after = self.len();
        let actions = step.input.keys().without(
            Dir::ALL
                .into_iter()
                .fold(Keys::NONE, |keys, dir| keys | dir.into()),
        );
        if !actions.is_empty() {
            let stop = Stop {
                at: self.points[after - 1].at,
                kind: StopKind::Act(actions),
                after,
            };
            self.stops.push(stop);
            self.visits.push(stop);
        }
        for &(at, dir) in trail.iter().filter(|_| !actions.contains(Keys::SWITCH)) {
            self.entered[map.size.index(at)] = true;
            let cell = map.cells[map.index(at)];
            let is_wanted = keeps_bonuses && cell.content == Content::Bonus;
            let kind = kind(&cell, dir).or(is_wanted.then_some(StopKind::Fetch));
            self.stops.extend(kind.map(|kind| Stop { at, kind, after }));
            if !cell.slides() || kind.is_some() {
                self.visits.push(Stop {
                    at,
                    kind: kind.unwrap_or(StopKind::Visit),
                    after,
                });
            }
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.steps.len()
    }

    /// The game after this many steps.
    pub(crate) fn game_at(&self, point: usize) -> Game {
        let mut game = self.kept[point / self.spacing].clone();
        self.steps[point / self.spacing * self.spacing..point]
            .iter()
            .for_each(|step| step.play(&mut game));
        game
    }

    /// The stops made in these steps; unless `in_full`, only those that are ends in themselves.
    pub(crate) fn stops(&self, steps: Range<usize>, in_full: bool) -> Vec<Stop> {
        let is_wanted = |stop: &&Stop| {
            steps.contains(&(stop.after - 1))
                && (in_full || !matches!(stop.kind, StopKind::Clear | StopKind::Pass))
        };
        self.stops.iter().filter(is_wanted).copied().collect()
    }

    /// The [`stops`](Self::stops), and one more if they do not end where the steps do.
    pub(crate) fn stops_to(&self, steps: Range<usize>, in_full: bool) -> Vec<Stop> {
        let (after, mut stops) = (steps.end, self.stops(steps, in_full));
        if stops.last().is_none_or(|last| last.after < after) {
            stops.push(Stop {
                at: self.points[after].at,
                kind: StopKind::Visit,
                after,
            });
        }
        stops
    }

    /// A stop for every cell walked on in these steps.
    pub(crate) fn trail(&self, steps: Range<usize>) -> Vec<Stop> {
        self.visits
            .iter()
            .filter(|stop| steps.contains(&(stop.after - 1)))
            .copied()
            .collect()
    }
}

fn kind(cell: &Cell, dir: Dir) -> Option<StopKind> {
    Some(match cell.surface {
        _ if cell.block => StopKind::Push(dir),
        _ if cell.is_pickup() => StopKind::Fetch,
        Surface::Door(_) | Surface::Socket | Surface::Dirt => StopKind::Clear,
        Surface::Button(_) | Surface::Exit => StopKind::Visit,
        Surface::Fragile | Surface::Thief => StopKind::Pass,
        _ => return None,
    })
}
