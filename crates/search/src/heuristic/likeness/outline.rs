//! A route as a list of changes, so that a state can be compared with all its points in one pass.

use super::Aspects;
use super::sighting::{Ages, Mark, Monster, Sighting};
use crate::abstraction::{AbstractMap, Cell, Content, Surface};
use crate::optimize::route::Route;
use chipwright_rules::Status;
use std::collections::BTreeMap;
use std::ops::Range;

/// What is counted for each move that the route has left, and for each change that it has yet to make.
pub(super) const MOVE: u32 = 2;
const CHANGE: u32 = 6;

#[derive(Default)]
pub(super) struct Point {
    pub(super) player: usize,
    /// The one that the route is most likely to be steering or dodging.
    pub(super) monster: Option<Monster>,
    /// In moves, or 0 if time is no aspect.
    pub(super) time: u32,
    /// What is counted for the rest of the route.
    pub(super) left: u32,
}

/// The points between two changes.
pub(super) struct Stretch {
    /// The cells that have just changed, as they were and as they are.
    pub(super) changes: Vec<(usize, Cell, Cell)>,
    /// The marks that have just become steady, or have gone.
    pub(super) marks: Vec<(Mark, bool)>,
    pub(super) status: Status,
    pub(super) points: Range<usize>,
}

pub(super) struct Outline {
    pub(super) first: Vec<Cell>,
    /// One gate speaks for all.
    pub(super) gate: Option<usize>,
    pub(super) stretches: Vec<Stretch>,
    pub(super) points: Vec<Point>,
}

impl Outline {
    pub(super) fn new(route: &Route, aspects: Aspects) -> Self {
        let mut game = route.game_at(0);
        let (mut map, mut before) = (AbstractMap::new(&game), game.clone());
        let first = map.cells.clone();
        let gate = first.iter().position(|cell| cell.surface == Surface::Gate);
        let mut stretches = vec![Stretch {
            changes: Vec::new(),
            marks: Vec::new(),
            status: game.status(),
            points: 0..1,
        }];
        let mut points = vec![Point {
            player: map.index(route.points[0].at),
            ..Point::default()
        }];
        let (mut sighting, mut ages, mut done, mut time) =
            (Sighting::default(), Ages::default(), 0, 0);
        for (step, point) in route.steps.iter().zip(&route.points[1..]) {
            before.clone_from(&game);
            step.play(&mut game);
            map.update(&before, &game);
            if aspects == Aspects::Monsters {
                sighting.update(&game, &map, gate);
                time = game.time() / game.ruleset().ticks_per_move();
            }
            let changes: Vec<_> = map
                .replaced()
                .map(|(cell, old)| (cell, old, map.cells[cell]))
                .filter(|(_, old, new)| difference(old, new) > 0)
                .collect();
            let (player, marks, status) =
                (map.index(point.at), ages.advance(&sighting), game.status());
            if !changes.is_empty() || !marks.is_empty() || status.tools != before.status().tools {
                done += if changes.is_empty() { 0 } else { CHANGE };
                stretches.push(Stretch {
                    changes,
                    marks,
                    status,
                    points: points.len()..points.len(),
                });
            } else if points.last().is_some_and(|last| last.player == player) {
                continue;
            }
            done += MOVE;
            points.push(Point {
                player,
                monster: sighting.nearest(point.at),
                time,
                left: done,
            });
            if let Some(stretch) = stretches.last_mut() {
                stretch.points.end = points.len();
            }
        }
        // Until now they have counted what is done.
        points
            .iter_mut()
            .for_each(|point| point.left = done - point.left);
        Self {
            first,
            gate,
            stretches,
            points,
        }
    }

    /// The cells and the steady marks during a stretch.
    pub(super) fn at(&self, stretch: usize) -> (Vec<Cell>, Vec<Mark>) {
        let (mut cells, mut marks) = (self.first.clone(), BTreeMap::new());
        for stretch in &self.stretches[..=stretch] {
            stretch
                .changes
                .iter()
                .for_each(|&(cell, _, new)| cells[cell] = new);
            marks.extend(stretch.marks.iter().copied());
        }
        marks.retain(|_, is_steady| *is_steady);
        (cells, marks.into_keys().collect())
    }
}

/// In quarters.
#[inline]
pub(super) fn difference(one: &Cell, other: &Cell) -> u32 {
    let is_dirt = one.surface == Surface::Dirt || other.surface == Surface::Dirt;
    let has_chip = one.content == Content::Chip || other.content == Content::Chip;
    2 * u32::from(one.block != other.block)
        + u32::from(one.surface != other.surface) * if is_dirt { 2 } else { 4 }
        + u32::from(one.content != other.content) * if has_chip { 8 } else { 4 }
}
