//! Many runs of different character, from the root or from part of the way along the best so far.

use crate::explore::{Ending, Explorer, Run, Weights};
use crate::problem::Problem;
use crate::relaxed::Outlook;
use crate::steps::Step;
use chipwright_rules::Game;
use fastrand::Rng;

/// The states in the first run. Later ones get more.
const FIRST_RUN: u64 = 40_000;

/// The fixed scale on which runs are compared.
const YARDSTICK: Weights = Weights {
    plans: true,
    outlook: Outlook::Wary,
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

/// A promising route.
struct Lead {
    steps: Vec<Step>,
    end: Game,
    /// Added to its score for each run that fails to better it, so that one that goes nowhere gives way.
    staleness: u32,
}

pub(crate) struct Portfolio<'a> {
    problem: &'a Problem,
    explorer: Explorer<'a>,
    random: Rng,
    runs: u64,
    /// The best by the wary plan, by the hopeful plan, and by what has been used up.
    leads: [Option<Lead>; 3],
    /// A broad run from the root that is never restarted, for levels that only patience solves.
    marathon: Option<Run>,
    marathon_states: u64,
}

impl<'a> Portfolio<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            explorer: Explorer::new(problem),
            random: Rng::with_seed(problem.options.seed),
            runs: 0,
            leads: Default::default(),
            marathon: None,
            marathon_states: 0,
        }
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
            outlook: if self.random.u64(..100) < knob("WARY", 65) {
                Outlook::Wary
            } else {
                Outlook::Hopeful
            },
            sink: self.pick([12, 24, 48]),
            push: self.pick([1, 2, 4, 8]),
            shove: self.pick([0, 2, 8]),
            walk: self.pick([0, 0, 2, 8]),
            shortage: self.pick([20, 100, 300]),
            dead_end: self.pick([60, 400, 2000]),
            stock: if plans {
                self.pick([0, 0, 1, 4])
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

    fn play(&self, steps: &[Step]) -> Game {
        let mut game = self.problem.root.clone();
        steps.iter().for_each(|step| step.play(&mut game));
        self.problem.effort.count(steps.len() as u64);
        game
    }

    fn score(&mut self, lead: usize, game: &Game) -> u32 {
        let (tasks, stock) = self.explorer.tasks(
            game,
            if lead == 0 {
                Outlook::Wary
            } else {
                Outlook::Hopeful
            },
        );
        if lead < 2 {
            YARDSTICK.weigh(&tasks)
        } else {
            16 * stock + 40 * tasks.shortages + if tasks.unreachable > 0 { 400 } else { 0 }
        }
    }

    /// Takes a route as each lead that it looks at least as good as.
    pub(crate) fn consider(&mut self, steps: &[Step]) {
        self.explorer.review_doubts();
        let end = self.play(steps);
        if knob("DEBUG", 0) > 0 {
            eprintln!(
                "run {} spent {} len {} score {} {:?}",
                { self.runs },
                self.problem.effort.spent(),
                steps.len(),
                self.score(0, &end),
                self.explorer.tasks(&end, Outlook::Wary)
            );
        }
        for place in 0..self.leads.len() {
            let score = self.score(place, &end);
            let kept = self.leads[place]
                .take()
                .filter(|lead| self.score(place, &lead.end) + lead.staleness < score);
            self.leads[place] = Some(match kept {
                Some(lead) => Lead {
                    staleness: lead.staleness + knob("DECAY", 4) as u32,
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

    /// One more run, or one more stretch of the marathon.
    pub(crate) async fn round(&mut self, memory: usize) -> Round {
        let spent = self.problem.effort.spent();
        let states = FIRST_RUN * knob("FIRST", 4) / 4 + spent / knob("GROW", 40);
        let is_marathon = self.runs > 2 && self.marathon_states < spent * knob("MARA", 25) / 100;
        let mut steps = vec![Step::SETTLE];
        let lead = self.pick([0, 0, 1, 2]);
        if let Some(lead) = &self.leads[lead]
            && !is_marathon
            && self.random.u64(..100) < knob("RESUME", 70)
        {
            let dropped = (self.random.f64_inclusive().powi(knob("POW", 2) as i32)
                * lead.steps.len() as f64) as usize;
            steps.extend(&lead.steps[..lead.steps.len() - dropped]);
        }
        let start = self.play(&steps);
        if self.problem.goal.is_met(&start) {
            return Round::Reached(steps);
        }
        let room = if is_marathon {
            memory * 2 / 3
        } else {
            memory
                .saturating_sub(self.marathon.as_ref().map_or(0, Run::bytes))
                .max(memory / 3)
        };
        let mut run = match self.marathon.take_if(|_| is_marathon) {
            Some(run) => run,
            None if is_marathon => {
                let weights = Weights {
                    plans: true,
                    shortage: 20,
                    dead_end: 200,
                    novelty: [200, 80, 50, 20],
                    ..self.weights()
                };
                self.explorer.begin(&start, weights, 1 << 20, room)
            }
            None => {
                let weights = self.weights();
                self.explorer.begin(&start, weights, states, room)
            }
        };
        self.runs += 1;
        match self.explorer.resume(&mut run, states, room).await {
            Ending::Reached(rest) => Round::Reached([steps, rest].concat()),
            Ending::Stopped { best, is_exhausted } => {
                let is_from_root = steps.len() == 1;
                self.consider(&[steps, best].concat());
                if is_marathon {
                    self.marathon_states += self.problem.effort.spent() - spent;
                    self.marathon = Some(run).filter(|run| !is_exhausted && run.bytes() < room);
                }
                if is_exhausted && is_from_root {
                    Round::Exhausted
                } else {
                    Round::Stopped
                }
            }
        }
    }
}
