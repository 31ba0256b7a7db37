//! A route's stops as subgoals: each with what it needs of the map and what it does to it, so that they can be put in another order.

use crate::abstraction::{AbstractMap, Cell, Content, Surface};
use crate::optimize::route::{Route, Stop, StopKind};
use crate::problem::Problem;
use chipwright_level::{Button, Color, Ruleset};

#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) cell: usize,
    pub(crate) before: Cell,
    pub(crate) after: Cell,
}

pub(crate) struct Subgoal {
    pub(crate) stop: Stop,
    pub(crate) cell: usize,
    /// What the player finds in the cell.
    pub(crate) found: Cell,
    pub(crate) changes: Vec<Change>,
    /// Whether it may matter in ways that its changes do not show, as a red button does.
    pub(crate) has_hidden_effect: bool,
}

impl Subgoal {
    /// Whether it leaves the ways of getting about as they were.
    pub(crate) fn is_plain_chip(&self) -> bool {
        self.found.content == Content::Chip && self.changes.len() <= 1 && !self.found.block
    }
}

pub(crate) struct Subgoals {
    /// The route's own in order, then the items and doors that it leaves alone.
    pub(crate) all: Vec<Subgoal>,
    pub(crate) own: usize,
    /// The map before the first.
    pub(crate) start: AbstractMap,
    /// Whether toggle walls change other than by the player's own foot.
    pub(crate) has_free_toggles: bool,
    /// The traps that the route holds open with a block, each with its button.
    pub(crate) held_traps: Vec<(usize, usize)>,
}

/// Dirt and green doors stop only blocks.
fn is_slight(cell: &Cell) -> bool {
    matches!(cell.surface, Surface::Dirt | Surface::Door(Color::Green)) && !cell.is_pickup()
}

/// Each change that the route makes to the map, after the number of the step that makes it.
fn history(problem: &Problem, route: &Route, map: &mut AbstractMap) -> Vec<(usize, Change)> {
    let mut game = route.game_at(0);
    let (mut before, mut changes) = (game.clone(), Vec::new());
    for (place, step) in route.steps.iter().enumerate() {
        before.clone_from(&game);
        step.play(&mut game);
        if game.revision() != before.revision() {
            map.update(&before, &game);
            changes.extend(map.replaced().map(|(cell, before)| {
                (
                    place + 1,
                    Change {
                        cell,
                        before,
                        after: map.cells[cell],
                    },
                )
            }));
        }
    }
    problem.effort.count(route.len() as u64);
    changes
}

impl Subgoals {
    pub(crate) fn of(problem: &Problem, route: &Route) -> Self {
        let start = AbstractMap::new(&route.game_at(0));
        let mut end = start.clone();
        let history = history(problem, route, &mut end);
        let mut has_block = vec![false; start.cells.len()];
        history
            .iter()
            .for_each(|(_, change)| has_block[change.cell] |= change.after.block);
        let links = problem
            .root
            .links()
            .into_iter()
            .map(|link| (start.index(link.target), start.index(link.button)));
        let mut subgoals = Self {
            all: Vec::new(),
            own: 0,
            has_free_toggles: problem.ruleset() == Ruleset::Steam,
            held_traps: links
                .filter(|&(trap, button)| {
                    start.cells[trap].surface == Surface::Trap && has_block[button]
                })
                .collect(),
            start,
        };
        let is_negligible = |cell: usize, found: &Cell| is_slight(found) && !has_block[cell];
        let (mut cells, mut history) =
            (subgoals.start.cells.clone(), history.into_iter().peekable());
        for stop in route.stops_to(0..route.len(), true) {
            while let Some((step, change)) = history.next_if(|change| change.0 < stop.after) {
                cells[change.cell] = change.after;
                if !is_negligible(change.cell, &change.before) {
                    subgoals.attribute(step, change);
                }
            }
            let cell = subgoals.start.index(stop.at);
            if stop.kind != StopKind::Clear
                || stop.after == route.len()
                || !is_negligible(cell, &cells[cell])
            {
                let has_hidden_effect = matches!(stop.kind, StopKind::Act(_))
                    || (stop.kind == StopKind::Visit
                        && cells[cell].surface != Surface::Button(Button::Green));
                subgoals.all.push(Subgoal {
                    stop,
                    cell,
                    found: cells[cell],
                    changes: Vec::new(),
                    has_hidden_effect,
                });
            }
        }
        subgoals.own = subgoals.all.len();
        subgoals.add_spares(&end);
        subgoals
    }

    /// Puts a change down to the subgoal in its cell in that step, or else to the latest.
    fn attribute(&mut self, step: usize, change: Change) {
        let latest = self.all.len().checked_sub(1);
        let own = self
            .all
            .iter()
            .rev()
            .take_while(|subgoal| subgoal.stop.after == step)
            .position(|subgoal| subgoal.cell == change.cell);
        let Some(subgoal) = latest.map(|latest| &mut self.all[latest - own.unwrap_or(0)]) else {
            self.start.cells[change.cell] = change.after;
            return;
        };
        let is_toggle = change.before.setting != change.after.setting;
        if is_toggle
            && (subgoal.found.surface != Surface::Button(Button::Green)
                || subgoal.stop.after + 1 < step)
        {
            self.has_free_toggles = true;
        } else if let Some(earlier) = subgoal
            .changes
            .iter_mut()
            .find(|earlier| earlier.cell == change.cell)
        {
            earlier.after = change.after;
        } else {
            subgoal.changes.push(change);
        }
    }

    fn add_spares(&mut self, end: &AbstractMap) {
        for at in end.size.cells() {
            let cell = end.index(at);
            let found = end.cells[cell];
            let mut after = found;
            let kind = match found.surface {
                _ if found.block || is_slight(&found) => continue,
                Surface::Door(_) | Surface::Socket => {
                    after.surface = Surface::Floor;
                    StopKind::Clear
                }
                _ if found.is_pickup() => {
                    after.content = Content::Nothing;
                    StopKind::Fetch
                }
                _ => continue,
            };
            self.all.push(Subgoal {
                stop: Stop { at, kind, after: 0 },
                cell,
                found,
                changes: vec![Change {
                    cell,
                    before: found,
                    after,
                }],
                has_hidden_effect: false,
            });
        }
    }
}
