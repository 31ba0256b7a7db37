//! Many runs of different character, from the root or from part of the way along the best so far.

use crate::explore::{Ending, Explorer, Weights};
use crate::problem::Problem;
use crate::steps::Step;
use fastrand::Rng;

/// The states in the first run. Later ones get more.
const FIRST_RUN: u64 = 40_000;

/// The fixed scale on which runs are compared.
const YARDSTICK: Weights = Weights {
    plans: true,
    sink: 24,
    push: 1,
    shove: 2,
    walk: 0,
    shortage: 100,
    dead_end: 400,
    stock: 0,
    time: 0,
    novelty: [120, 50, 30, 12],
    wait: 4,
    juggles: false,
};

pub(crate) fn knob(name: &str, default: u64) -> u64 {
    std::env::var(name)
        .ok()
        .and_then(|v| v.parse().ok())
        .unwrap_or(default)
}

pub(crate) enum Round {
    Reached(Vec<Step>),
    Stopped,
    Exhausted,
}

pub(crate) struct Portfolio<'a> {
    problem: &'a Problem,
    explorer: Explorer<'a>,
    random: Rng,
    runs: u64,
    /// The most promising route so far, with its score.
    lead: (u32, Vec<Step>),
}

impl<'a> Portfolio<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            explorer: Explorer::new(problem),
            random: Rng::with_seed(problem.options.seed),
            runs: 0,
            lead: (u32::MAX, Vec::new()),
        }
    }

    /// Begins from a route that got some of the way.
    pub(crate) fn suggest(&mut self, steps: Vec<Step>) {
        self.consider(steps);
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.usize(..N)]
    }

    fn weights(&mut self) -> Weights {
        let ruleset = self.problem.ruleset();
        let (whole, least) = (ruleset.ticks_per_move() as u8, Step::shortest(ruleset));
        if self.runs == 0 && self.problem.options.seed == 0 {
            return Weights {
                wait: whole,
                push: 2,
                ..YARDSTICK
            };
        }
        let plans = self.random.u64(..100) < knob("PLANS", 80);
        let boldness = self.pick([2, 4, 8, 16]) * knob("BOLD", 4) as u32 / 4;
        Weights {
            plans,
            sink: self.pick([12, 24, 48]),
            push: self.pick([1, 2, 4, 8]),
            shove: self.pick([0, 2, 8]),
            walk: self.pick([0, 0, 2, 8]),
            shortage: self.pick([20, 100, 300]),
            dead_end: self.pick([60, 400, 2000]),
            stock: if plans {
                self.pick([0, 0, 0, 4])
            } else {
                self.pick([2, 8, 16])
            },
            time: self.pick([0, 0, 1, 3]),
            novelty: [
                self.pick([15, 40, 100]),
                self.pick([4, 8, 16]),
                self.pick([3, 6, 12]),
                self.pick([1, 2, 4]),
            ]
            .map(|weight| weight * boldness / 2),
            wait: self.pick([whole, whole, whole / 2, least]),
            juggles: self.random.bool(),
        }
    }

    /// Takes a route as the lead if it looks at least as good.
    fn consider(&mut self, steps: Vec<Step>) {
        let mut game = self.problem.root.clone();
        steps.iter().for_each(|step| step.play(&mut game));
        self.problem.effort.count(steps.len() as u64);
        let score = YARDSTICK.weigh(&self.explorer.tasks(&game));
        if knob("DEBUG", 0) > 0 {
            eprintln!(
                "run {} spent {} len {} score {score} {:?}",
                self.runs,
                self.problem.effort.spent(),
                steps.len(),
                self.explorer.tasks(&game)
            );
        }
        if score <= self.lead.0 {
            self.lead = (score, steps);
        } else {
            // A lead that goes nowhere gives way in time.
            self.lead.0 += knob("DECAY", 8) as u32;
        }
    }

    /// One more run.
    pub(crate) async fn round(&mut self, memory: usize) -> Round {
        let weights = self.weights();
        let resumes = self.random.u64(..100) < knob("RESUME", 60) && !self.lead.1.is_empty();
        let dropped = if resumes {
            (self.random.f64_inclusive().powi(2) * self.lead.1.len() as f64) as usize
        } else {
            self.lead.1.len()
        };
        let mut steps = self.lead.1[..self.lead.1.len() - dropped].to_vec();
        let is_from_root = steps.is_empty();
        if is_from_root {
            steps.push(Step::SETTLE);
        }
        let mut start = self.problem.root.clone();
        steps.iter().for_each(|step| step.play(&mut start));
        if self.problem.goal.is_met(&start) {
            return Round::Reached(steps);
        }
        self.runs += 1;
        let states =
            FIRST_RUN * knob("FIRST", 4) / 4 + self.problem.effort.spent() / knob("GROW", 12);
        match self.explorer.run(&start, weights, states, memory).await {
            Ending::Reached(rest) => Round::Reached([steps, rest].concat()),
            Ending::Stopped { best, is_exhausted } => {
                self.consider([steps, best].concat());
                if is_exhausted && is_from_root {
                    Round::Exhausted
                } else {
                    Round::Stopped
                }
            }
        }
    }
}
