//! A route's stops as chores: each with what it needs of the map and what it does to it, so that they can be put in another order.

use crate::problem::Problem;
use crate::route::{Errand, Route, Stop};
use crate::survey::{Cell, Loot, Surface, Survey};
use chipwright_level::{Button, Color, Ruleset};

#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) cell: usize,
    pub(crate) before: Cell,
    pub(crate) after: Cell,
}

pub(crate) struct Chore {
    pub(crate) stop: Stop,
    pub(crate) cell: usize,
    /// What the player finds in the cell.
    pub(crate) found: Cell,
    pub(crate) changes: Vec<Change>,
    /// Whether it may matter in ways that its changes do not show, as a red button does.
    pub(crate) is_obscure: bool,
}

impl Chore {
    /// Whether it leaves the ways of getting about as they were.
    pub(crate) fn is_plain_chip(&self) -> bool {
        self.found.loot == Loot::Chip && self.changes.len() <= 1 && !self.found.block
    }
}

pub(crate) struct Chores {
    /// The route's own in order, then the items and doors that it leaves alone.
    pub(crate) all: Vec<Chore>,
    pub(crate) own: usize,
    /// The map before the first.
    pub(crate) start: Survey,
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
fn history(problem: &Problem, route: &Route, survey: &mut Survey) -> Vec<(usize, Change)> {
    let mut game = route.game_at(0);
    let (mut before, mut changes) = (game.clone(), Vec::new());
    for (place, step) in route.steps.iter().enumerate() {
        before.clone_from(&game);
        step.play(&mut game);
        if game.revision() != before.revision() {
            survey.update(&before, &game);
            changes.extend(survey.replaced().map(|(cell, before)| {
                (
                    place + 1,
                    Change {
                        cell,
                        before,
                        after: survey.cells[cell],
                    },
                )
            }));
        }
    }
    problem.effort.count(route.len() as u64);
    changes
}

impl Chores {
    pub(crate) fn of(problem: &Problem, route: &Route) -> Self {
        let start = Survey::new(&route.game_at(0));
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
        let mut chores = Self {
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
        let (mut cells, mut history) = (chores.start.cells.clone(), history.into_iter().peekable());
        for stop in route.stops_to(0..route.len(), true) {
            while let Some((step, change)) = history.next_if(|change| change.0 < stop.after) {
                cells[change.cell] = change.after;
                if !is_negligible(change.cell, &change.before) {
                    chores.attribute(step, change);
                }
            }
            let cell = chores.start.index(stop.at);
            if stop.errand != Errand::Clear
                || stop.after == route.len()
                || !is_negligible(cell, &cells[cell])
            {
                let is_obscure = matches!(stop.errand, Errand::Act(_))
                    || (stop.errand == Errand::Visit
                        && cells[cell].surface != Surface::Button(Button::Green));
                chores.all.push(Chore {
                    stop,
                    cell,
                    found: cells[cell],
                    changes: Vec::new(),
                    is_obscure,
                });
            }
        }
        chores.own = chores.all.len();
        chores.add_spares(&end);
        chores
    }

    /// Puts a change down to the chore in its cell in that step, or else to the latest.
    fn attribute(&mut self, step: usize, change: Change) {
        let latest = self.all.len().checked_sub(1);
        let own = self
            .all
            .iter()
            .rev()
            .take_while(|chore| chore.stop.after == step)
            .position(|chore| chore.cell == change.cell);
        let Some(chore) = latest.map(|latest| &mut self.all[latest - own.unwrap_or(0)]) else {
            self.start.cells[change.cell] = change.after;
            return;
        };
        let is_toggle = change.before.setting != change.after.setting;
        if is_toggle
            && (chore.found.surface != Surface::Button(Button::Green)
                || chore.stop.after + 1 < step)
        {
            self.has_free_toggles = true;
        } else if let Some(earlier) = chore
            .changes
            .iter_mut()
            .find(|earlier| earlier.cell == change.cell)
        {
            earlier.after = change.after;
        } else {
            chore.changes.push(change);
        }
    }

    fn add_spares(&mut self, end: &Survey) {
        for at in end.size.cells() {
            let cell = end.index(at);
            let found = end.cells[cell];
            let mut after = found;
            let errand = match found.surface {
                _ if found.block || is_slight(&found) => continue,
                Surface::Door(_) | Surface::Socket => {
                    after.surface = Surface::Floor;
                    Errand::Clear
                }
                _ if found.is_pickup() => {
                    after.loot = Loot::Nothing;
                    Errand::Fetch
                }
                _ => continue,
            };
            self.all.push(Chore {
                stop: Stop {
                    at,
                    errand,
                    after: 0,
                },
                cell,
                found,
                changes: vec![Change {
                    cell,
                    before: found,
                    after,
                }],
                is_obscure: false,
            });
        }
    }
}
