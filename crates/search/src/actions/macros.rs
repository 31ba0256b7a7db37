//! Macro actions: the things worth doing from where the player stands.

use crate::abstraction::pushes::FAR;
use crate::abstraction::region::{Passability, Region, UNREACHED};
use crate::abstraction::{Content, Surface};
use crate::actions::haul::PushPlanner;
use crate::actions::walk::Walker;
use crate::context::Context;
use crate::heuristic::weights::Weights;
use crate::problem::Goal;
use chipwright_level::{Button, Dir, Keys, Ruleset, Tool};
use chipwright_rules::Game;

/// The most moves spent in waiting for something to happen.
pub(super) const LONGEST_WAIT: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MacroAction {
    /// Walk to this cell, and move out of it into something that is not plain ground.
    Enter(u32, Dir),
    /// Push this block to this cell, or as near as it will go.
    Haul(u32, u32),
    /// Push this block to a button, hazard or slide that few blocks have been to.
    Park(u32),
    /// Push this block to a cell that monsters cross, and see where they go then.
    Divert(u32),
    /// Steam: walk to this cell, move out of it, and drop this tool.
    Drop(Tool, u32, Dir),
    /// Stand until the map changes.
    Wait,
    /// Make one move, or none, where the player is.
    Press(Keys),
}

/// What an action is guessed to add to the estimate, plus this so that it is never negative.
pub(crate) const NEUTRAL: u32 = 24;
/// Added to the other macro actions while there is a chip or key for the taking.
const DISTRACTION: u32 = 160;

/// Whether an action with this guess is better than most, be there a distraction or not.
pub(crate) fn is_promising(guess: u32) -> bool {
    guess % DISTRACTION < NEUTRAL
}

pub(crate) struct Executor<'a> {
    pub(super) passability: Passability,
    pub(crate) region: Region,
    pub(super) walker: Walker<'a>,
    pub(super) push_planner: PushPlanner,
    /// By cell, how often a block has been parked there.
    pub(super) parked: Vec<u32>,
    /// By cell, the last listing that has offered it.
    listed: Vec<u32>,
    pub(super) listings: u32,
    /// By cell, whether a monster has been seen there.
    pub(super) tracks: Vec<bool>,
    pub(super) game: Game,
    /// The game to go back to if a leg fails.
    pub(super) before: Game,
}

impl<'a> Executor<'a> {
    pub(crate) fn new(context: &Context<'a>) -> Self {
        let map = &context.map;
        Self {
            passability: Passability::new(map),
            region: Region::new(map),
            walker: Walker::new(context.problem, map),
            push_planner: PushPlanner::new(map),
            parked: vec![0; map.cells.len()],
            listed: vec![0; map.cells.len()],
            listings: 0,
            tracks: vec![false; map.cells.len()],
            game: context.problem.root.clone(),
            before: context.problem.root.clone(),
        }
    }

    pub(super) fn update_passability(&mut self, context: &Context<'_>) {
        self.passability.update(
            &context.game,
            &context.map,
            context.relaxed_plan.suspected(),
        );
        if let Goal::Reach(cell) | Goal::Match(cell, _) = context.problem.goal {
            self.passability.barred[context.map.index(cell)] = true;
        }
        if let Some(subgoal) = context.subgoal() {
            self.passability.barred[subgoal.cell] = true;
        }
    }

    /// Finds the player's region in the context's game, and returns a number that stands for it.
    pub(crate) fn find_region(
        &mut self,
        context: &Context<'_>,
        player: &chipwright_rules::ActorView,
    ) -> u64 {
        let here = context.map.index(player.at);
        let pose = (1 + player.facing as u64) << 32 | here as u64;
        self.update_passability(context);
        if player.sliding {
            self.region.clear(here);
            return pose;
        }
        self.region
            .flood(&context.map, &self.passability, here, None);
        context
            .problem
            .effort
            .count(2 + self.region.cells.len() as u64 / 80);
        let is_plain = self.passability.is_plain(&context.map, here)
            && context.map.cells[here].surface != Surface::Button(Button::Brown);
        match context.map.cells[here].surface {
            _ if is_plain => self.region.cells.iter().copied().min().unwrap_or(here) as u64,
            Surface::Gate | Surface::Trap | Surface::Rail(_) => pose,
            _ => here as u64 | 1 << 24,
        }
    }

    /// Lists the macro actions in the region last found, each with its guess. The context's plan must be for this game if the weights use plans.
    pub(crate) fn list(
        &mut self,
        context: &mut Context<'_>,
        weights: &Weights,
        actions: &mut Vec<(MacroAction, u32)>,
    ) {
        actions.clear();
        if context.game.player().is_none_or(|player| player.sliding) {
            return actions.extend(
                Dir::ALL
                    .map(Keys::of)
                    .into_iter()
                    .chain([Keys::NONE])
                    .map(|keys| (MacroAction::Press(keys), NEUTRAL - 8)),
            );
        }
        self.listings += 1;
        if weights.diverts {
            context.game.each_actor(|actor| {
                self.tracks[context.map.index(actor.at)] |=
                    !actor.who.kind.is_block() && !actor.who.kind.is_player()
            });
        }
        let mut easy = None;
        for place in 0..self.region.cells.len() {
            let from = self.region.cells[place];
            for dir in Dir::ALL {
                let Some(to) = context.map.step(from, dir) else {
                    continue;
                };
                let cell = context.map.cells[to];
                if self.passability.is_plain(&context.map, to)
                    && cell.surface != Surface::Button(Button::Brown)
                {
                    continue;
                }
                let is_first =
                    std::mem::replace(&mut self.listed[to], self.listings) != self.listings;
                if cell.block && is_first {
                    self.list_hauls(context, weights, to, actions);
                }
                let heeds_direction = cell.block
                    || matches!(
                        cell.surface,
                        Surface::Ice
                            | Surface::Teleport
                            | Surface::Force(_)
                            | Surface::Gate
                            | Surface::Rail(_)
                            | Surface::Swivel(_)
                    );
                if let Some(guess) = self
                    .guess(context, weights, from, dir)
                    .filter(|_| is_first || heeds_direction)
                {
                    if matches!(cell.content, Content::Chip | Content::Key(_))
                        && !cell.block
                        && cell.setting == 0
                        && self.passability.bears(&cell)
                    {
                        easy.get_or_insert(actions.len());
                    }
                    actions.push((
                        MacroAction::Enter(from as u32, dir),
                        guess + u32::from(self.region.distances[from]).min(96) / 12,
                    ));
                }
            }
        }
        if context.has_monsters() {
            actions.push((MacroAction::Wait, NEUTRAL + 2));
        }
        if context.problem.ruleset() == Ruleset::Steam {
            self.list_tool_uses(context, weights, actions);
            actions.extend(
                weights
                    .actions(&context.game.status())
                    .map(|keys| (MacroAction::Press(keys), NEUTRAL + 2)),
            );
        }
        if let Some(easy) = easy.filter(|_| weights.collects_first) {
            actions
                .iter_mut()
                .for_each(|action| action.1 += DISTRACTION);
            actions[easy].1 = 0;
        }
    }

    /// Whether a move cannot work, by the passability as last updated.
    pub(super) fn is_sure_to_fail(&self, context: &Context<'_>, from: usize, dir: Dir) -> bool {
        let (map, status) = (&context.map, context.game.status());
        let to = map.beside(from, dir);
        let cell = &map.cells[to];
        let is_steam = context.problem.ruleset() == Ruleset::Steam;
        let is_shut = match cell.surface {
            _ if self.passability.is_barred_from(cell) => true,
            Surface::Rail(closed) => closed.has(dir.back()) && !self.passability.bears(cell),
            Surface::Swivel(closed) => closed.has(dir.back()),
            Surface::Door(color) => status.keys[color as usize] == 0,
            Surface::Socket => status.chips > 0,
            Surface::Water | Surface::Fire | Surface::Slime => !self.passability.bears(cell),
            _ => cell.content == Content::Bomb,
        };
        // In Steam a block may push another, and be flicked off a hazard.
        let is_stuck = cell.block
            && map
                .step(to, dir)
                .is_none_or(|beyond| map.cells[beyond].block && !is_steam);
        is_stuck || (is_shut && !cell.block && !status.tools.contains(&Some(Tool::BowlingBall)))
    }

    /// `None` if the move is sure to fail.
    fn guess(
        &self,
        context: &Context<'_>,
        weights: &Weights,
        from: usize,
        dir: Dir,
    ) -> Option<u32> {
        if self.is_sure_to_fail(context, from, dir) {
            return None;
        }
        let to = context.map.beside(from, dir);
        let cell = &context.map.cells[to];
        let is_planned = |cell: usize| weights.plans && context.relaxed_plan.is_in_plan(cell);
        Some(match cell.surface {
            Surface::Exit => 0,
            _ if cell.block && is_planned(to) => NEUTRAL - 4,
            _ if cell.block => NEUTRAL + 6,
            _ if cell.is_pickup() && is_planned(to) => NEUTRAL - 16,
            _ if cell.is_pickup() => NEUTRAL - 6,
            Surface::Door(_) | Surface::Socket if is_planned(to) => NEUTRAL - 12,
            Surface::Door(_) | Surface::Fragile | Surface::Thief
                if !is_planned(to) && weights.plans =>
            {
                NEUTRAL + 8
            }
            _ if is_planned(to) => NEUTRAL - 8,
            _ if is_planned(from) => NEUTRAL - 4,
            _ => NEUTRAL,
        })
    }

    fn list_hauls(
        &self,
        context: &mut Context<'_>,
        weights: &Weights,
        block: usize,
        actions: &mut Vec<(MacroAction, u32)>,
    ) {
        let map = &context.map;
        let can_push = |dir: Dir| {
            map.step(block, dir).is_some_and(|to| !map.cells[to].block)
                && map
                    .step(block, dir.back())
                    .is_some_and(|from| self.region.distances[from] != UNREACHED)
        };
        if !Dir::ALL.into_iter().any(can_push) {
            return;
        }
        actions.push((MacroAction::Park(block as u32), NEUTRAL + 8));
        if weights.diverts {
            actions.push((MacroAction::Divert(block as u32), NEUTRAL + 4));
        }
        if weights.plans {
            let sinks = context
                .relaxed_plan
                .nearest_sinks(block)
                .into_iter()
                .filter(|&(distance, _)| distance > 0 && distance < FAR);
            actions.extend(sinks.map(|(distance, sink)| {
                (
                    MacroAction::Haul(block as u32, sink as u32),
                    NEUTRAL - 14 + u32::from(distance).min(40) / 3,
                )
            }));
        }
    }
}
