//! Many runs of different character, from the root or from part of the way along the best so far.

use crate::creep::Creep;
use crate::deed::Doer;
use crate::model::{Ending, Model};
use crate::problem::Problem;
use crate::relaxed::Outlook;
use crate::steps::Step;
use crate::stride::Stride;
use crate::weights::{Weights, pick};
use chipwright_level::Ruleset;
use chipwright_rules::Game;
use fastrand::Rng;

/// The states in the first run. Later ones get more.
const FIRST_RUN: u64 = 40_000;

/// What a lead's score worsens by with each run that does not better it.
const STALING: u32 = 4;
/// Of every hundred states, those that go to striding.
const STRIDE_SHARE: u64 = 55;
/// Of every hundred states of a gait, those that go to its marathon.
const MARATHON_SHARE: u64 = 20;

pub(crate) enum Round {
    Reached(Vec<Step>),
    Stopped,
    /// A run of single moves from the root has seen every state that it can tell apart.
    Exhausted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gait {
    Stride,
    Creep,
}

enum Run {
    Stride(Stride),
    Creep(Creep),
}

impl Run {
    fn bytes(&self) -> usize {
        match self {
            Self::Stride(run) => run.bytes(),
            Self::Creep(run) => run.bytes(),
        }
    }
}

/// A promising route.
struct Lead {
    steps: Vec<Step>,
    end: Game,
    /// Added to its score for each run that fails to better it, so that one that goes nowhere gives way.
    staleness: u32,
}

/// A broad run from the root that is never restarted, for levels that only patience solves.
#[derive(Default)]
struct Marathon {
    run: Option<Run>,
    states: u64,
}

pub(crate) struct Portfolio<'a> {
    model: Model<'a>,
    doer: Doer<'a>,
    root: Game,
    hurries: bool,
    /// Whether the first run of each gait has the usual weights.
    is_usual: bool,
    random: Rng,
    runs: u64,
    /// The best by the wary plan, by the hopeful plan with bounties, and by what has been used up.
    leads: [Option<Lead>; 3],
    /// By gait.
    marathons: [Marathon; 2],
    spent: [u64; 2],
}

impl<'a> Portfolio<'a> {
    /// Its routes begin at `root`. If it `hurries`, its runs mind the time that they take.
    pub(crate) fn new(problem: &'a Problem, root: Game, seed: u64, hurries: bool) -> Self {
        let model = Model::new(problem);
        Self {
            doer: Doer::new(&model),
            model,
            root,
            hurries,
            is_usual: seed == 0,
            random: Rng::with_seed(seed),
            runs: 0,
            leads: Default::default(),
            marathons: Default::default(),
            spent: [0; 2],
        }
    }

    /// What it holds between rounds.
    pub(crate) fn bytes(&self) -> usize {
        self.marathons
            .iter()
            .flat_map(|marathon| &marathon.run)
            .map(Run::bytes)
            .sum()
    }

    fn play(&self, steps: &[Step]) -> Game {
        let mut game = self.root.clone();
        steps.iter().for_each(|step| step.play(&mut game));
        self.model.problem.effort.count(steps.len() as u64);
        game
    }

    fn score(&mut self, lead: usize, game: &Game) -> u32 {
        self.model.load(game);
        let tasks = self.model.tasks(if lead == 0 {
            Outlook::Wary
        } else {
            Outlook::Hopeful
        });
        if lead < 2 {
            Weights::usual(game.ruleset()).weigh(&tasks)
                + lead as u32 * self.model.survey.layout.bounty as u32 / 16
        } else {
            16 * self.model.survey.layout.stock_count as u32
                + 40 * tasks.shortages
                + if tasks.unreachable > 0 { 400 } else { 0 }
        }
    }

    /// Takes a route as each lead that it looks at least as good as.
    pub(crate) fn consider(&mut self, steps: &[Step]) {
        self.model.review_doubts();
        let end = self.play(steps);
        self.model.load(&end);
        self.model.survey.raise_bounties(end.status().chips > 0);
        for place in 0..self.leads.len() {
            let score = self.score(place, &end);
            let kept = self.leads[place]
                .take()
                .filter(|lead| self.score(place, &lead.end) + lead.staleness < score);
            self.leads[place] = Some(match kept {
                Some(lead) => Lead {
                    staleness: lead.staleness + STALING,
                    ..lead
                },
                None => Lead {
                    steps: steps.to_vec(),
                    end: end.clone(),
                    staleness: 0,
                },
            });
        }
    }

    /// The root, or a point of a lead that is more often late than early.
    fn choose_start(&mut self) -> Vec<Step> {
        let lead = self.leads[pick(&mut self.random, [0, 0, 1, 1, 2])].as_ref();
        match lead.filter(|_| self.random.u8(..4) > 0) {
            Some(lead) => {
                let dropped = self.random.f64_inclusive().powi(2) * lead.steps.len() as f64;
                lead.steps[..(lead.steps.len() - dropped as usize).max(1)].to_vec()
            }
            None => vec![Step::SETTLE],
        }
    }

    fn begin(
        &mut self,
        gait: Gait,
        start: &Game,
        weights: Weights,
        states: u64,
        memory: usize,
    ) -> Run {
        match gait {
            Gait::Stride => Run::Stride(Stride::new(
                &mut self.model,
                &mut self.doer,
                start,
                weights,
                states,
                memory,
            )),
            Gait::Creep => Run::Creep(Creep::new(&mut self.model, start, weights, states, memory)),
        }
    }

    /// One more run, or one more stretch of a marathon.
    pub(crate) async fn round(&mut self, memory: usize) -> Round {
        let problem = self.model.problem;
        let (ruleset, spent) = (problem.ruleset(), problem.effort.spent());
        let states = (FIRST_RUN + spent / 50) / pick(&mut self.random, [1, 2, 4]);

        let gait = if self.spent[Gait::Stride as usize] * (100 - STRIDE_SHARE)
            <= self.spent[Gait::Creep as usize] * STRIDE_SHARE
        {
            Gait::Stride
        } else {
            Gait::Creep
        };
        let is_marathon = self.runs > 3
            && self.marathons[gait as usize].states * 100
                < self.spent[gait as usize] * MARATHON_SHARE;
        let steps = if is_marathon {
            vec![Step::SETTLE]
        } else {
            self.choose_start()
        };
        let start = self.play(&steps);
        if problem.goal.is_met(&start) {
            return Round::Reached(steps);
        }
        let room = if is_marathon {
            memory / 3
        } else {
            memory.saturating_sub(self.bytes()).max(memory / 3)
        };
        let mut weights = if self.spent[gait as usize] == 0 && self.is_usual {
            Weights::usual(ruleset)
        } else {
            Weights::random(ruleset, &mut self.random)
        };
        if self.hurries {
            (weights.time, weights.walk) = (
                pick(&mut self.random, [4, 10, 24]),
                pick(&mut self.random, [4, 12, 24]),
            );
        }
        let mut run = match self.marathons[gait as usize].run.take_if(|_| is_marathon) {
            Some(run) => run,
            None if is_marathon => self.begin(
                gait,
                &start,
                Weights {
                    plans: true,
                    hunts: false,
                    watches: false,
                    drifts: false,
                    shortage: 20,
                    dead_end: 200,
                    novelty: [200, 80, 50, 20],
                    ..weights
                },
                u64::MAX,
                room,
            ),
            None => self.begin(gait, &start, weights, states, room),
        };
        self.runs += 1;
        let ending = match &mut run {
            Run::Stride(run) => {
                run.resume(&mut self.model, &mut self.doer, states, room)
                    .await
            }
            Run::Creep(run) => run.resume(&mut self.model, states, room).await,
        };
        let (best, is_exhausted) = match ending {
            Ending::Reached(rest) => return Round::Reached([steps, rest].concat()),
            Ending::Stopped { best, is_exhausted } => (best, is_exhausted),
        };
        let is_from_root = steps.len() == 1;
        self.consider(&[steps, best].concat());
        // A run that ends early still counts for something, or it would be repeated without end.
        let cost = (problem.effort.spent() - spent).max(states / 4);
        self.spent[gait as usize] += cost;
        if is_marathon {
            let marathon = &mut self.marathons[gait as usize];
            marathon.states += cost;
            marathon.run = Some(run).filter(|run| !is_exhausted && run.bytes() < room);
        }
        if is_exhausted
            && is_from_root
            && gait == Gait::Creep
            && (weights.juggles || ruleset != Ruleset::Steam)
        {
            Round::Exhausted
        } else {
            Round::Stopped
        }
    }
}
