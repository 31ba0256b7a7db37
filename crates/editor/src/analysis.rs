//! What playing a level shows, worked out in the background: stored solutions, the solver's tries and busts.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use chipwright_app_core::Sliced;
use chipwright_app_core::worker::{Portable, SentLevel};
use chipwright_check::{Analysis, Code, Problem, Solvability, desyncs, evidence, translate};
use chipwright_document::draw::{self, Cells};
use chipwright_document::{Brush, Depth};
use chipwright_level::cc1::{Link, Tile};
use chipwright_level::cc2::Terrain;
use chipwright_level::{Board, Level, MouseTiming, Pos, Replay, Ruleset, Start};
use chipwright_rules::{Event, Game, Outcome, Playback, What, play, tidy};
use chipwright_search::{Budget, Options};
use serde::{Deserialize, Serialize};

/// The work after which a level is left as unknown, so that an idle editor goes quiet.
const TIME_LIMIT: Duration = Duration::from_secs(6);
const MEMORY_LIMIT: usize = 128 << 20;

/// What is known of the level under one ruleset.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Verdict {
    /// Its stored solution wins.
    Solved(Replay),
    /// Its stored solution no longer wins.
    Broken(Replay, Box<Problem>),
    /// It has no stored solution, but this wins. The text says where it came from.
    Found(Replay, String),
    /// With the scope of the proof.
    Unsolvable(String),
    Unplayable(String),
    Unknown,
}

/// What a search adds to a verdict.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Extra {
    /// A win that the designer would not want, and what is wrong with it.
    Bust(Replay, String),
    /// A win that could take the place of the broken solution.
    Replacement(Replay),
    NoWayRound,
}

/// How far the solver got.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) route: Replay,
    pub(crate) at: Pos,
    /// The cell that it could not pass.
    pub(crate) obstacle: Option<Pos>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Case {
    pub(crate) ruleset: Ruleset,
    pub(crate) verdict: Verdict,
    pub(crate) extra: Option<Extra>,
    /// How far the solver got, if it gave up.
    pub(crate) attempt: Option<Attempt>,
    pub(crate) searching: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Facts {
    pub(crate) cases: Vec<Case>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) steam_links: Vec<Link>,
}

/// The level's solution for these rules. One for either Lynx serves the other, and under MS
/// one for Tile World comes before one for 1992 play.
pub(crate) fn stored(level: &Level, ruleset: Ruleset) -> Option<&Replay> {
    let exact = level
        .solutions
        .iter()
        .filter(|replay| replay.ruleset == ruleset)
        .min_by_key(|replay| replay.start.mouse_timing == MouseTiming::Mscc);
    exact.or_else(|| {
        level
            .solutions
            .iter()
            .find(|replay| replay.ruleset.is_lynx() && ruleset.is_lynx())
    })
}

/// The replay with its true time, if it wins.
fn winning(level: &Level, ruleset: Ruleset, replay: &Replay) -> Option<Replay> {
    tidy(level, ruleset, replay)
        .ok()
        .filter(|tidied| play(level, ruleset, tidied).is_ok_and(|report| report.won()))
}

/// Whether the replay wins with no player entering any of the cells.
fn wins_avoiding(level: &Level, replay: &Replay, cells: &Cells) -> bool {
    let Ok(mut playback) = Playback::new(level, replay.ruleset, replay) else {
        return false;
    };
    let mut entered = false;
    let mut watch = |event: Event| {
        let is_player = event.actor.is_some_and(|who| who.kind.is_player());
        entered |= is_player
            && matches!(event.what, What::Moved { .. } | What::Teleported { .. })
            && cells.contains(&event.at);
    };
    while playback.step_observed(&mut watch) {}
    !entered && playback.game().outcome() == Some(Outcome::Won)
}

fn analyse(level: &Level, ruleset: Ruleset, solution: Option<&Replay>) -> Analysis {
    let mut options = Options::default();
    (options.memory, options.vary_start) = (MEMORY_LIMIT, false);
    let budget = Budget::of_time(TIME_LIMIT);
    Analysis::new(level, ruleset, solution, options, budget).stopping_early()
}

impl Case {
    fn new(level: &Level, ruleset: Ruleset, problems: &mut Vec<Problem>) -> Self {
        let borrowed = || {
            let mut others = level
                .solutions
                .iter()
                .filter(|other| other.ruleset != ruleset);
            others.find_map(|other| {
                winning(
                    level,
                    ruleset,
                    &translate(level, other.ruleset, other, ruleset).ok()?,
                )
            })
        };
        let mut extra = None;
        let verdict = match (
            Game::new(level, ruleset, Start::standard(ruleset)),
            stored(level, ruleset),
        ) {
            (Err(why), _) => Verdict::Unplayable(why.to_string()),
            // With nobody to bring out, the Steam game is won at once.
            (Ok(game), _) if game.player().is_none() => {
                Verdict::Unplayable("it has no player".into())
            }
            (Ok(_), Some(replay)) => {
                let found = evidence(level, ruleset, replay);
                problems.extend(found.iter().cloned());
                match found
                    .into_iter()
                    .find(|problem| problem.code == Code::SolutionFails)
                {
                    Some(failure) => {
                        extra = borrowed().map(Extra::Replacement);
                        Verdict::Broken(replay.clone(), Box::new(failure))
                    }
                    None => Verdict::Solved(
                        tidy(level, ruleset, replay).unwrap_or_else(|_| replay.clone()),
                    ),
                }
            }
            (Ok(_), None) => borrowed().map_or(Verdict::Unknown, |replay| {
                Verdict::Found(replay, "the other ruleset's route".into())
            }),
        };
        Self {
            ruleset,
            verdict,
            extra,
            attempt: None,
            searching: false,
        }
    }

    /// The search that could add to what is known.
    fn analysis(&self, level: &Level) -> Option<Analysis> {
        let solution = match &self.verdict {
            Verdict::Solved(replay) => Some(replay),
            Verdict::Unknown | Verdict::Broken(..) if self.extra.is_none() => None,
            _ => return None,
        };
        Some(analyse(level, self.ruleset, solution))
    }

    fn take_result(&mut self, analysis: &Analysis) {
        self.attempt = analysis.attempt().map(|attempt| Attempt {
            route: attempt.route.clone(),
            at: attempt.at,
            obstacle: attempt.obstacle,
        });
        match (&self.verdict, analysis.solvability().clone()) {
            (Verdict::Solved(_), _) => {
                self.extra = analysis
                    .bust()
                    .map(|win| Extra::Bust(win.clone(), "much shorter".into()))
            }
            (Verdict::Broken(..), Solvability::Solved(win)) => {
                self.extra = Some(Extra::Replacement(win))
            }
            (_, Solvability::Solved(win)) => {
                self.verdict = Verdict::Found(win, "the solver".into())
            }
            (_, Solvability::Unsolvable(scope)) => self.verdict = Verdict::Unsolvable(scope),
            _ => {}
        }
    }
}

impl Facts {
    /// The wins that are known, stored or not.
    pub(crate) fn wins(&self) -> Vec<Replay> {
        let win = |case: &Case| match (&case.verdict, &case.extra) {
            (Verdict::Solved(win) | Verdict::Found(win, _), _)
            | (_, Some(Extra::Replacement(win))) => Some(win.clone()),
            _ => None,
        };
        self.cases.iter().filter_map(win).collect()
    }

    /// All that shows without a search.
    pub(crate) fn of(level: &Level, rulesets: &[Ruleset]) -> Self {
        let mut problems = Vec::new();
        let cases: Vec<Case> = rulesets
            .iter()
            .map(|&ruleset| Case::new(level, ruleset, &mut problems))
            .collect();
        problems.extend(
            rulesets
                .iter()
                .flat_map(|&ruleset| desyncs(level, ruleset, stored(level, ruleset))),
        );
        let steam = matches!(level.board, Board::Cc2(_))
            .then(|| Game::new(level, Ruleset::Steam, Start::standard(Ruleset::Steam)).ok());
        Self {
            cases,
            problems,
            steam_links: steam.flatten().map_or(Vec::new(), |game| game.links()),
        }
    }
}

/// The work of finding the facts, and then of searching under each ruleset in turn.
pub(crate) struct LevelAnalysis {
    level: Level,
    rulesets: Vec<Ruleset>,
    /// Cells that the designer means every win to visit.
    marked: Option<Cells>,
    facts: Option<Arc<Facts>>,
    /// Each with the index of its case.
    searches: VecDeque<(usize, Analysis)>,
}

impl LevelAnalysis {
    pub(crate) fn new(level: &Level, rulesets: &[Ruleset], marked: Option<Cells>) -> Self {
        Self {
            level: level.clone(),
            rulesets: rulesets.to_vec(),
            marked,
            facts: None,
            searches: VecDeque::new(),
        }
    }

    fn begin(&mut self) -> Facts {
        let mut facts = Facts::of(&self.level, &self.rulesets);
        // A win with walls on the marked cells counts if it works without the walls too.
        let walled = self.marked.as_ref().map(|cells| {
            let mut walled = self.level.clone();
            for wall in [Brush::Tile(Tile::Wall), Brush::Terrain(Terrain::Wall)] {
                draw::paint(&mut walled, cells.iter().copied(), wall, Depth::Natural);
            }
            walled
        });
        for (index, case) in facts.cases.iter_mut().enumerate() {
            let analysis = match &walled {
                Some(walled) => Some(analyse(walled, case.ruleset, None)),
                None => case.analysis(&self.level),
            };
            case.searching = analysis.is_some();
            self.searches
                .extend(analysis.map(|analysis| (index, analysis)));
        }
        facts
    }

    fn search(&mut self, facts: &mut Arc<Facts>) {
        let Some((index, mut analysis)) = self.searches.pop_front() else {
            return;
        };
        if analysis.advance() {
            return self.searches.push_back((index, analysis));
        }
        let facts = Arc::make_mut(facts);
        let case = &mut facts.cases[index];
        case.searching = false;
        match (&self.marked, analysis.solvability()) {
            (Some(cells), Solvability::Solved(replay))
                if wins_avoiding(&self.level, replay, cells) =>
            {
                case.extra = Some(Extra::Bust(replay.clone(), "skips the selection".into()))
            }
            (Some(_), _) => case.extra = Some(Extra::NoWayRound),
            (None, _) => {
                case.take_result(&analysis);
                facts.problems.extend(
                    analysis
                        .problem()
                        .filter(|problem| problem.code == Code::SolutionUnknown),
                );
            }
        }
    }
}

impl Sliced for LevelAnalysis {
    type Progress = Arc<Facts>;
    type Output = Arc<Facts>;

    fn slice(&mut self) -> ControlFlow<Self::Output, Self::Progress> {
        let facts = match self.facts.take() {
            Some(mut facts) => {
                self.search(&mut facts);
                facts
            }
            None => Arc::new(self.begin()),
        };
        if self.searches.is_empty() {
            return ControlFlow::Break(facts);
        }
        ControlFlow::Continue(self.facts.insert(facts).clone())
    }

    fn stop(&mut self) -> Self::Output {
        self.facts.take().unwrap_or_default()
    }
}

impl Portable for LevelAnalysis {
    const NAME: &'static str = "level analysis";
    type Terms = (SentLevel, Vec<Ruleset>, Option<Cells>);

    fn terms(&self) -> Self::Terms {
        let level = SentLevel::new(&self.level);
        (level, self.rulesets.clone(), self.marked.clone())
    }

    fn from_terms((level, rulesets, marked): Self::Terms) -> Option<Self> {
        Some(Self::new(&level.into_level()?, &rulesets, marked))
    }

    fn after_failure(&mut self, mut facts: Arc<Facts>) -> Arc<Facts> {
        for case in &mut Arc::make_mut(&mut facts).cases {
            case.searching = false;
        }
        facts
    }
}
