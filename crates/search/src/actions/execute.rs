//! Doing a macro action with the real engine.

use super::macros::{Executor, LONGEST_WAIT, MacroAction};
use crate::abstraction::Surface;
use crate::actions::haul::{Load, Push};
use crate::actions::step::Step;
use crate::actions::walk::Walk;
use crate::context::Context;
use chipwright_level::{Dir, Keys, Kind, Ruleset, Sides};
use chipwright_rules::Game;

impl Executor<'_> {
    /// Does an action in the context's game, and adds its steps. After a failure the game is some way into the action.
    /// Each later `attempt` begins with a longer wait, and tries harder.
    pub(crate) fn perform(
        &mut self,
        context: &mut Context<'_>,
        action: MacroAction,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        let ruleset = context.problem.ruleset();
        if attempt > 0
            && !self.play(
                context,
                Step::wait(Step::shortest(ruleset) * (2 * attempt as u8 - 1)),
                steps,
            )
        {
            return false;
        }
        match action {
            MacroAction::Press(Keys::NONE) => {
                self.play(context, Step::wait(Step::shortest(ruleset)), steps)
            }
            MacroAction::Press(keys) => self.play(context, Step::press(keys, ruleset), steps),
            MacroAction::Wait => self.await_change(context, steps),
            MacroAction::Drop(tool, from, dir) => {
                self.walk(context, from as usize, dir, attempt, steps)
                    && self.drop_tool(context, tool, attempt, steps)
            }
            MacroAction::Enter(from, dir) => {
                let to = context.map.beside(from as usize, dir);
                if context.map.cells[to].block {
                    self.push_all(context, &[(to, dir)], attempt, steps)
                } else {
                    self.walk(context, from as usize, dir, attempt, steps)
                }
            }
            MacroAction::Haul(block, _) | MacroAction::Park(block) | MacroAction::Divert(block) => {
                let haul = self.plan_haul(context, block as usize, action);
                let works = !haul.is_empty() && self.push_all(context, &haul, attempt, steps);
                if works && action == MacroAction::Divert(block) {
                    self.await_change(context, steps);
                }
                works
            }
        }
    }

    /// Stands until the map changes, or it would be fatal to stand longer. Returns whether it could stand at all.
    fn await_change(&mut self, context: &mut Context<'_>, steps: &mut Vec<Step>) -> bool {
        let pause = Step::wait(context.problem.ruleset().ticks_per_move() as u8);
        let (layout, count) = (context.map.layout.whole(), steps.len());
        while steps.len() < count + LONGEST_WAIT
            && self.play(context, pause, steps)
            && context.map.layout.whole() == layout
        {}
        steps.len() > count
    }

    fn plan_haul(
        &mut self,
        context: &mut Context<'_>,
        block: usize,
        action: MacroAction,
    ) -> Vec<Push> {
        let Some(player) = context.game.player() else {
            return Vec::new();
        };
        self.update_passability(context);
        let map = &context.map;
        let mut load = Load {
            player: map.index(player.at),
            block,
            ways: Sides::ALL,
        };
        if context.problem.ruleset() == Ruleset::Steam {
            context.game.each_actor(|actor| {
                if actor.who.kind == Kind::FrameBlock && map.index(actor.at) == block {
                    load.ways = actor.arrows;
                }
            });
        }
        let pushes = context.relaxed_plan.pushes();
        let haul = if let MacroAction::Haul(_, sink) = action {
            let distances = pushes.distances(sink as usize).to_vec();
            let is_lost = |cell: usize| cell != sink as usize && map.cells[cell].is_sink();
            self.push_planner
                .haul(map, &self.passability, pushes, load, |rest, _| {
                    (distances[rest] < distances[block])
                        .then(|| u32::from(distances[rest]) + 3 * u32::from(is_lost(rest)))
                })
        } else {
            let haul =
                self.push_planner
                    .haul(map, &self.passability, pushes, load, |rest, is_special| {
                        let is_wanted = if matches!(action, MacroAction::Divert(_)) {
                            self.tracks[rest]
                        } else {
                            is_special
                        };
                        (is_wanted && rest != block).then(|| self.parked[rest])
                    });
            if let Some(rest) = haul.last().and_then(|&(from, dir)| pushes.rest(from, dir)) {
                self.parked[rest] += 1;
            }
            haul
        };
        context.problem.effort.count(self.push_planner.effort());
        haul
    }

    fn push_all(
        &mut self,
        context: &mut Context<'_>,
        haul: &[Push],
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        for (place, &(block, dir)) in haul.iter().enumerate() {
            // The block may shut the player off from dirt further on, so all that can be reached is cleared first.
            for &(block, dir) in &haul[place..] {
                let dirt = context.map.beside(block, dir);
                if context.map.cells[dirt].surface == Surface::Dirt {
                    self.clear_dirt(context, dirt, attempt, steps);
                }
            }
            if !context.map.cells[block].block
                || !self.walk(
                    context,
                    context.map.beside(block, dir.back()),
                    dir,
                    attempt,
                    steps,
                )
            {
                return false;
            }
        }
        self.await_rest(context, steps);
        true
    }

    fn clear_dirt(
        &mut self,
        context: &mut Context<'_>,
        dirt: usize,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) {
        let Some(player) = context.game.player() else {
            return;
        };
        self.update_passability(context);
        self.region.flood(
            &context.map,
            &self.passability,
            context.map.index(player.at),
            Some((dirt, 1)),
        );
        let ways = self.region.ways_into(&context.map, dirt, Dir::ALL);
        if let Some((from, dir)) = ways.min_by_key(|way| self.region.distances[way.0]) {
            self.walk(context, from, dir, attempt, steps);
        }
    }

    /// Waits for sliding blocks, bowling balls and time bombs. The map shows none of them, so no estimate is true until they are done.
    pub(super) fn await_rest(&mut self, context: &mut Context<'_>, steps: &mut Vec<Step>) {
        let is_rolling = |game: &Game| {
            let mut any = false;
            game.each_actor(|actor| {
                let kind = actor.who.kind;
                any |= (kind.is_block() && actor.sliding)
                    || matches!(kind, Kind::RollingBall | Kind::LitTimeBomb);
            });
            any
        };
        if !is_rolling(&context.game) {
            return;
        }
        let pause = Step::wait(context.problem.ruleset().ticks_per_move() as u8);
        self.game.clone_from(&context.game);
        for count in 1..LONGEST_WAIT / 2 {
            context.problem.effort.count(1);
            pause.play(&mut self.game);
            if context.problem.is_over(&self.game) {
                return;
            } else if !is_rolling(&self.game) {
                steps.extend(std::iter::repeat_n(pause, count));
                return context.adopt(&mut self.game);
            }
        }
    }

    pub(super) fn walk(
        &mut self,
        context: &mut Context<'_>,
        to: usize,
        then: Dir,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        if context.game.verdict().is_some() {
            return false;
        }
        self.update_passability(context);
        let patience = if context.has_monsters() {
            2 << attempt
        } else {
            0
        };
        self.game.clone_from(&context.game);
        let works = self.walker.walk(
            Walk { to, then, patience },
            &context.map,
            &self.passability,
            &mut self.game,
            steps,
        );
        if works {
            context.adopt(&mut self.game);
        }
        works
    }

    /// Plays a step, unless it loses.
    pub(super) fn play(
        &mut self,
        context: &mut Context<'_>,
        step: Step,
        steps: &mut Vec<Step>,
    ) -> bool {
        context.problem.effort.count(1);
        self.game.clone_from(&context.game);
        step.play(&mut self.game);
        let works = (self.game.verdict().is_none() || context.problem.goal.is_met(&self.game))
            && !context.problem.uses_forbidden(&self.game);
        if works {
            steps.push(step);
            context.adopt(&mut self.game);
        }
        works
    }
}
