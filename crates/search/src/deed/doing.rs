//! Doing a deed with the real engine.

use super::{Deed, Doer, LONGEST_WAIT};
use crate::haul::Push;
use crate::model::Model;
use crate::region::UNREACHED;
use crate::steps::Step;
use crate::survey::{Company, Surface};
use crate::walk::Walk;
use chipwright_level::{Dir, Keys};
use chipwright_rules::Game;

impl Doer<'_> {
    /// Does a deed in the model's game, and adds its steps. After a failure the game is some way into the deed.
    /// Each later `attempt` begins with a longer wait, and tries harder.
    pub(crate) fn perform(
        &mut self,
        model: &mut Model<'_>,
        deed: Deed,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        let ruleset = model.problem.ruleset();
        let pause = Step::wait(ruleset.ticks_per_move() as u8);
        if attempt > 0
            && !self.play(
                model,
                Step::wait(Step::shortest(ruleset) * (2 * attempt as u8 - 1)),
                steps,
            )
        {
            return false;
        }
        match deed {
            Deed::Press(Keys::NONE) => self.play(model, Step::wait(Step::shortest(ruleset)), steps),
            Deed::Press(keys) => self.play(model, Step::press(keys, ruleset), steps),
            Deed::Wait => {
                let layout = model.survey.layout.whole();
                (0..LONGEST_WAIT)
                    .take_while(|_| {
                        self.play(model, pause, steps) && model.survey.layout.whole() == layout
                    })
                    .count()
                    > 0
                    || model.survey.layout.whole() != layout
            }
            Deed::Enter(from, dir) => {
                let to = model.survey.beside(from as usize, dir);
                if model.survey.cells[to].block {
                    self.push_all(model, &[(to, dir)], attempt, steps)
                } else {
                    self.walk(model, from as usize, dir, attempt, steps)
                }
            }
            Deed::Haul(block, _) | Deed::Stow(block) => {
                let haul = self.plan_haul(model, block as usize, deed);
                !haul.is_empty() && self.push_all(model, &haul, attempt, steps)
            }
        }
    }

    fn plan_haul(&mut self, model: &mut Model<'_>, block: usize, deed: Deed) -> Vec<Push> {
        let Some(player) = model.game.player() else {
            return Vec::new();
        };
        self.find_footing(model);
        let (survey, cells) = (&model.survey, (model.survey.index(player.at), block));
        let pushes = model.estimator.pushes();
        let haul = if let Deed::Haul(_, sink) = deed {
            let distances = pushes.distances(sink as usize).to_vec();
            let is_lost = |cell: usize| cell != sink as usize && survey.cells[cell].is_sink();
            self.hauler
                .haul(survey, &self.footing, pushes, cells, |rest, _| {
                    (distances[rest] < distances[block])
                        .then(|| u32::from(distances[rest]) + 3 * u32::from(is_lost(rest)))
                })
        } else {
            let haul =
                self.hauler
                    .haul(survey, &self.footing, pushes, cells, |rest, is_special| {
                        (is_special && rest != block).then(|| self.stowed[rest])
                    });
            if let Some(rest) = haul.last().and_then(|&(from, dir)| pushes.rest(from, dir)) {
                self.stowed[rest] += 1;
            }
            haul
        };
        model.problem.effort.count(self.hauler.effort());
        haul
    }

    fn push_all(
        &mut self,
        model: &mut Model<'_>,
        haul: &[Push],
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        for (place, &(block, dir)) in haul.iter().enumerate() {
            // The block may shut the player off from dirt further on, so all that can be reached is cleared first.
            for &(block, dir) in &haul[place..] {
                let dirt = model.survey.beside(block, dir);
                if model.survey.cells[dirt].surface == Surface::Dirt {
                    self.clear_dirt(model, dirt, attempt, steps);
                }
            }
            if !model.survey.cells[block].block
                || !self.walk(
                    model,
                    model.survey.beside(block, dir.back()),
                    dir,
                    attempt,
                    steps,
                )
            {
                return false;
            }
        }
        self.await_blocks(model, steps);
        true
    }

    fn clear_dirt(
        &mut self,
        model: &mut Model<'_>,
        dirt: usize,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) {
        let Some(player) = model.game.player() else {
            return;
        };
        self.find_footing(model);
        self.region.flood(
            &model.survey,
            &self.footing,
            model.survey.index(player.at),
            Some((dirt, 1)),
        );
        let ways = Dir::ALL
            .into_iter()
            .filter_map(|dir| Some((model.survey.step(dirt, dir.back())?, dir)));
        if let Some((from, dir)) = ways
            .filter(|way| self.region.distances[way.0] != UNREACHED)
            .min_by_key(|way| self.region.distances[way.0])
        {
            self.walk(model, from, dir, attempt, steps);
        }
    }

    /// A block that is still sliding is nowhere on the map, which would make the estimate despair.
    fn await_blocks(&mut self, model: &mut Model<'_>, steps: &mut Vec<Step>) {
        let is_rolling = |game: &Game| {
            let mut any = false;
            game.each_actor(|actor| any |= actor.who.kind.is_block() && actor.sliding);
            any
        };
        if !is_rolling(&model.game) {
            return;
        }
        let pause = Step::wait(model.problem.ruleset().ticks_per_move() as u8);
        self.game.clone_from(&model.game);
        for count in 1..LONGEST_WAIT / 2 {
            model.problem.effort.count(1);
            pause.play(&mut self.game);
            if self.game.verdict().is_some() {
                return;
            } else if !is_rolling(&self.game) {
                steps.extend(std::iter::repeat_n(pause, count));
                return model.adopt(&mut self.game);
            }
        }
    }

    fn walk(
        &mut self,
        model: &mut Model<'_>,
        to: usize,
        then: Dir,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        if model.game.verdict().is_some() {
            return false;
        }
        self.find_footing(model);
        let patience = if Company::of(&model.game).all == 0 {
            0
        } else {
            2 << attempt
        };
        self.game.clone_from(&model.game);
        let works = self.walker.walk(
            Walk { to, then, patience },
            &model.survey,
            &self.footing,
            &mut self.game,
            steps,
        );
        if works {
            model.adopt(&mut self.game);
        }
        works
    }

    /// Plays a step, unless it loses.
    fn play(&mut self, model: &mut Model<'_>, step: Step, steps: &mut Vec<Step>) -> bool {
        model.problem.effort.count(1);
        self.game.clone_from(&model.game);
        step.play(&mut self.game);
        let works = self.game.verdict().is_none() || model.problem.goal.is_met(&self.game);
        if works {
            steps.push(step);
            model.adopt(&mut self.game);
        }
        works
    }
}
