//! Deeds: the things worth doing from where the player stands.

mod doing;

use crate::haul::Hauler;
use crate::model::Model;
use crate::problem::Goal;
use crate::pushes::FAR;
use crate::region::{Footing, Region, UNREACHED};
use crate::survey::{Company, Loot, Surface};
use crate::walk::Walker;
use crate::weights::Weights;
use chipwright_level::{Button, Dir, Keys, Ruleset, Tool};
use chipwright_rules::Game;

/// The most moves spent in waiting for something to happen.
const LONGEST_WAIT: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deed {
    /// Walk to this cell, and move out of it into something that is not plain ground.
    Enter(u32, Dir),
    /// Push this block to this cell, or as near as it will go.
    Haul(u32, u32),
    /// Push this block to a button, hazard or slide that few blocks have been to.
    Stow(u32),
    /// Stand until the map changes.
    Wait,
    /// Make one move, or none, where the player is.
    Press(Keys),
}

/// What a deed is guessed to add to the estimate, plus this so that it is never negative.
pub(crate) const NEUTRAL: u32 = 24;
/// Added to the other deeds while there is a chip or key for the taking.
const DISTRACTION: u32 = 160;

pub(crate) struct Doer<'a> {
    footing: Footing,
    pub(crate) region: Region,
    walker: Walker<'a>,
    hauler: Hauler,
    /// By cell, how often a block has been stowed there.
    stowed: Vec<u32>,
    /// By cell, the last listing that has offered it.
    listed: Vec<u32>,
    listings: u32,
    game: Game,
}

impl<'a> Doer<'a> {
    pub(crate) fn new(model: &Model<'a>) -> Self {
        let survey = &model.survey;
        Self {
            footing: Footing::new(survey),
            region: Region::new(survey),
            walker: Walker::new(model.problem, survey),
            hauler: Hauler::new(survey),
            stowed: vec![0; survey.cells.len()],
            listed: vec![0; survey.cells.len()],
            listings: 0,
            game: model.problem.root.clone(),
        }
    }

    fn find_footing(&mut self, model: &Model<'_>) {
        self.footing
            .update(&model.game, &model.survey, model.estimator.doubted());
        if let Goal::Reach(cell) | Goal::Match(cell, _) = model.problem.goal {
            self.footing.barred[model.survey.index(cell)] = true;
        }
    }

    /// Finds the player's region in the model's game, and returns a number that stands for it.
    pub(crate) fn look_around(
        &mut self,
        model: &Model<'_>,
        player: &chipwright_rules::ActorView,
    ) -> u64 {
        let here = model.survey.index(player.at);
        let pose = (1 + player.facing as u64) << 32 | here as u64;
        self.find_footing(model);
        if player.sliding {
            self.region.clear(here);
            return pose;
        }
        self.region.flood(&model.survey, &self.footing, here, None);
        model
            .problem
            .effort
            .count(2 + self.region.cells.len() as u64 / 80);
        let is_plain = self.footing.is_plain(&model.survey, here)
            && model.survey.cells[here].surface != Surface::Button(Button::Brown);
        match model.survey.cells[here].surface {
            _ if is_plain => self.region.cells.iter().copied().min().unwrap_or(here) as u64,
            Surface::Mechanism | Surface::Trap => pose,
            _ => here as u64 | 1 << 24,
        }
    }

    /// Lists the deeds in the region last found, each with its guess. The model's plan must be for this game if the weights use plans.
    pub(crate) fn list(
        &mut self,
        model: &mut Model<'_>,
        weights: &Weights,
        deeds: &mut Vec<(Deed, u32)>,
    ) {
        deeds.clear();
        if model.game.player().is_none_or(|player| player.sliding) {
            return deeds.extend(
                Dir::ALL
                    .map(Keys::of)
                    .into_iter()
                    .chain([Keys::NONE])
                    .map(|keys| (Deed::Press(keys), NEUTRAL - 8)),
            );
        }
        self.listings += 1;
        let mut easy = None;
        for place in 0..self.region.cells.len() {
            let from = self.region.cells[place];
            for dir in Dir::ALL {
                let Some(to) = model.survey.step(from, dir) else {
                    continue;
                };
                let cell = model.survey.cells[to];
                if self.footing.is_plain(&model.survey, to)
                    && cell.surface != Surface::Button(Button::Brown)
                {
                    continue;
                }
                let is_first =
                    std::mem::replace(&mut self.listed[to], self.listings) != self.listings;
                if cell.block && is_first {
                    self.list_hauls(model, weights, to, deeds);
                }
                let heeds_direction = cell.block
                    || matches!(
                        cell.surface,
                        Surface::Ice | Surface::Teleport | Surface::Force(_) | Surface::Mechanism
                    );
                if let Some(guess) = self
                    .guess(model, weights, from, dir)
                    .filter(|_| is_first || heeds_direction)
                {
                    if matches!(cell.loot, Loot::Chip | Loot::Key(_))
                        && !cell.block
                        && cell.setting == 0
                        && self.footing.bears(&cell)
                    {
                        easy.get_or_insert(deeds.len());
                    }
                    deeds.push((
                        Deed::Enter(from as u32, dir),
                        guess + u32::from(self.region.distances[from]).min(96) / 12,
                    ));
                }
            }
        }
        if Company::of(&model.game).all != 0 {
            deeds.push((Deed::Wait, NEUTRAL + 2));
        }
        if model.problem.ruleset() == Ruleset::Steam {
            deeds.extend(
                weights
                    .actions(&model.game.status())
                    .map(|keys| (Deed::Press(keys), NEUTRAL + 2)),
            );
        }
        if let Some(easy) = easy.filter(|_| weights.hoards) {
            deeds.iter_mut().for_each(|deed| deed.1 += DISTRACTION);
            deeds[easy].1 = 0;
        }
    }

    /// `None` if the move is sure to fail.
    fn guess(&self, model: &Model<'_>, weights: &Weights, from: usize, dir: Dir) -> Option<u32> {
        let (survey, status) = (&model.survey, model.game.status());
        let to = survey.beside(from, dir);
        let cell = &survey.cells[to];
        let is_planned = |cell: usize| weights.plans && model.estimator.is_in_plan(cell);
        let is_steam = model.problem.ruleset() == Ruleset::Steam;
        let is_shut = match cell.surface {
            Surface::Door(color) => status.keys[color as usize] == 0,
            Surface::Socket => status.chips > 0,
            Surface::Water | Surface::Fire | Surface::Slime => !self.footing.bears(cell),
            _ => cell.loot == Loot::Bomb,
        };
        // In Steam a block may push another, and be flicked off a hazard.
        let is_stuck = cell.block
            && survey
                .step(to, dir)
                .is_none_or(|beyond| survey.cells[beyond].block && !is_steam);
        if is_stuck || (is_shut && !cell.block && !status.tools.contains(&Some(Tool::BowlingBall)))
        {
            return None;
        }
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
        model: &mut Model<'_>,
        weights: &Weights,
        block: usize,
        deeds: &mut Vec<(Deed, u32)>,
    ) {
        let survey = &model.survey;
        let can_push = |dir: Dir| {
            survey
                .step(block, dir)
                .is_some_and(|to| !survey.cells[to].block)
                && survey
                    .step(block, dir.back())
                    .is_some_and(|from| self.region.distances[from] != UNREACHED)
        };
        if !Dir::ALL.into_iter().any(can_push) {
            return;
        }
        deeds.push((Deed::Stow(block as u32), NEUTRAL + 8));
        if weights.plans {
            let sinks = model
                .estimator
                .nearest_sinks(block)
                .into_iter()
                .filter(|&(distance, _)| distance > 0 && distance < FAR);
            deeds.extend(sinks.map(|(distance, sink)| {
                (
                    Deed::Haul(block as u32, sink as u32),
                    NEUTRAL - 14 + u32::from(distance).min(40) / 3,
                )
            }));
        }
    }
}
