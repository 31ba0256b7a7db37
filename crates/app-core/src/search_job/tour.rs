//! Visiting several cells in the quickest order: a branch and bound over orders, nearest cell first.
//!
//! Each leg is a search of its own that knows nothing of the next, so the result is never a proof.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use chipwright_level::{Level, Pos, Replay};
use chipwright_rules::{Game, Unplayable};
use chipwright_search::{Options, Search};

/// States that a leg gets at first. Legs that fail get more once no other is left.
const FIRST_PATIENCE: u64 = 30_000;
/// States that a leg goes on for after its first route, to straighten it.
const AFTERTHOUGHT: u64 = 8_000;

struct Leg {
    /// The way so far. Its `ticks` is the position at which this leg begins.
    route: Arc<Replay>,
    /// The cells still to visit.
    left: Vec<Pos>,
    to: Pos,
}

pub(super) struct Tour {
    level: Arc<Level>,
    options: Options,
    /// The last is tried next.
    open: Vec<Leg>,
    put_off: Vec<Leg>,
    /// The leg in hand, and the count of states at which to leave it.
    current: Option<(Leg, Search, u64)>,
    /// The soonest position at which each cell has been reached with these others left.
    soonest: HashMap<(Pos, Vec<Pos>), u32>,
    patience: u64,
    states: u64,
    best: Option<Replay>,
}

impl Tour {
    pub(super) fn new(
        level: Arc<Level>,
        route: &Replay,
        from: u32,
        cells: Vec<Pos>,
        options: Options,
    ) -> Result<Self, Unplayable> {
        let mut tour = Self {
            level,
            options,
            open: Vec::new(),
            put_off: Vec::new(),
            current: None,
            soonest: HashMap::new(),
            patience: FIRST_PATIENCE,
            states: 0,
            best: None,
        };
        let mut route = route.clone();
        route.moves.retain(|step| step.tick < from);
        route.ticks = from;
        tour.go_on_from(route, from, cells)?;
        Ok(tour)
    }

    pub(super) fn best(&self) -> Option<&Replay> {
        self.best.as_ref()
    }

    pub(super) fn states(&self) -> u64 {
        self.states
            + self
                .current
                .as_ref()
                .map_or(0, |(_, search, _)| search.progress().states)
    }

    /// Looks at about this many more states. Returns whether there is more to do.
    pub(super) fn advance(&mut self, states: u64) -> bool {
        self.work(states).expect("the level has started before");
        if self.open.is_empty() && self.current.is_none() && self.best.is_none() {
            self.open.append(&mut self.put_off);
            self.patience = self.patience.saturating_mul(4);
        }
        self.current.is_some() || !self.open.is_empty()
    }

    fn work(&mut self, states: u64) -> Result<(), Unplayable> {
        let Some((leg, mut search, mut until)) = self.current.take() else {
            if let Some(leg) = self
                .open
                .pop()
                .filter(|leg| self.could_win(leg.route.ticks))
            {
                let search = Search::reach(
                    &self.level,
                    &leg.route,
                    leg.route.ticks,
                    leg.to,
                    self.options,
                )?;
                self.current = Some((leg, search, self.patience));
            }
            return Ok(());
        };
        let progress = search.advance(states);
        if progress.best_ticks.is_some() {
            until = until.min(progress.states + AFTERTHOUGHT);
        }
        if !progress.finished && progress.states < until {
            self.current = Some((leg, search, until));
            return Ok(());
        }
        self.states += progress.states;
        match search.best() {
            Some(route) => self.go_on_from(route, leg.route.ticks, leg.left)?,
            None if progress.finished => {}
            None => self.put_off.push(leg),
        }
        Ok(())
    }

    fn could_win(&self, position: u32) -> bool {
        self.best.as_ref().is_none_or(|best| position < best.ticks)
    }

    /// Strikes off the cells that `route` passes from position `since`, and plans a leg to each of the rest.
    fn go_on_from(
        &mut self,
        route: Replay,
        since: u32,
        mut left: Vec<Pos>,
    ) -> Result<(), Unplayable> {
        let mut game = Game::new(&self.level, route.ruleset, route.start)?;
        while game.now() < route.ticks && game.outcome().is_none() {
            game.tick(route.input_at(game.now()));
            if let Some(player) = game
                .player()
                .filter(|player| game.now() >= since && player.behind == 0)
            {
                left.retain(|&cell| cell != player.at);
            }
        }
        let Some(here) = game
            .player()
            .map(|player| player.at)
            .filter(|_| self.could_win(route.ticks))
        else {
            return Ok(());
        };
        let soonest = self.soonest.entry((here, left.clone())).or_insert(u32::MAX);
        if left.is_empty() {
            self.best = Some(route);
        } else if route.ticks < *soonest {
            *soonest = route.ticks;
            let (route, mut nearest_last) = (Arc::new(route), left.clone());
            nearest_last.sort_by_key(|&cell| Reverse(here.distance(cell)));
            self.open.extend(nearest_last.into_iter().map(|to| Leg {
                route: route.clone(),
                left: left.clone(),
                to,
            }));
        }
        Ok(())
    }
}
