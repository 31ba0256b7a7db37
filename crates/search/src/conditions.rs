//! The starting conditions that can matter in a level, and finding some under which a route wins.

use crate::Verdict;
use crate::problem::Problem;
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{BlobMode, Terrain};
use chipwright_level::{Board, Dir, Kind, Replay, Ruleset, Start};
use std::sync::Arc;

/// How many values of each condition are worth trying.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    base: Start,
    ruleset: Ruleset,
    steppings: u64,
    slides: u64,
    seeds: u64,
}

impl Conditions {
    pub(crate) fn of(problem: &Problem) -> Self {
        let (mut kinds, mut has_random_floor, mut blob_seeds) = (Vec::new(), false, 1);
        match &problem.level.board {
            Board::Cc1(board) => {
                for tile in board.upper.tiles().iter().chain(board.lower.tiles()) {
                    kinds.extend(tile.actor().map(|actor| actor.0));
                    has_random_floor |= *tile == Tile::RandomForceFloor;
                }
            }
            Board::Cc2(board) => {
                kinds.extend(
                    board
                        .cells()
                        .iter()
                        .filter_map(|cell| cell.actor)
                        .map(|actor| actor.kind),
                );
                has_random_floor = board
                    .cells()
                    .iter()
                    .any(|cell| cell.terrain == Terrain::RandomForceFloor);
                blob_seeds = match board.options.blobs {
                    BlobMode::Deterministic => 1,
                    BlobMode::FourPatterns => 4,
                    BlobMode::ExtraRandom => 256,
                };
            }
        }
        let has = |kind: Kind| kinds.contains(&kind);
        let count = |matters: bool, count: u64| if matters { count } else { 1 };
        let ruleset = problem.ruleset();
        let (steppings, slides, seeds) = match ruleset {
            Ruleset::Ms => (
                count(has(Kind::Teeth) || has(Kind::Blob), 2),
                1,
                count(
                    has(Kind::Blob) || has(Kind::Walker) || has_random_floor,
                    1 << 31,
                ),
            ),
            // The parity of the stepping sets the length of a splash.
            Ruleset::Lynx | Ruleset::LynxPedantic => (
                if has(Kind::Teeth) {
                    8
                } else {
                    count(kinds.len() > 1, 2)
                },
                count(has_random_floor, 4),
                count(has(Kind::Blob), 1 << 31),
            ),
            Ruleset::Steam => (
                1,
                count(has_random_floor, 4),
                count(has(Kind::Blob), blob_seeds),
            ),
        };
        Self {
            base: problem.prefix.start,
            ruleset,
            steppings,
            slides,
            seeds,
        }
    }

    pub(crate) fn count(&self) -> u64 {
        self.steppings * self.slides * self.seeds
    }

    /// Each number below [`count`](Self::count) gives other conditions, and 0 gives the route's own.
    pub(crate) fn nth(&self, number: u64) -> Start {
        let (stepping, slide, seed) = (
            number % self.steppings,
            number / self.steppings % self.slides,
            number / self.steppings / self.slides % self.seeds,
        );
        let mut start = self.base;
        start.stepping = (start.stepping % 8
            + stepping as u8 * if self.ruleset == Ruleset::Ms { 4 } else { 1 })
            % 8;
        start.first_slide = Dir::turned(start.first_slide, slide as u8);
        match self.ruleset {
            Ruleset::Steam => start.blob_modifier = start.blob_modifier.wrapping_add(seed as u8),
            _ if seed > 0 => start.seed = start.seed.wrapping_add(seed as u32) & 0x7fff_ffff,
            _ => {}
        }
        start
    }
}

pub(crate) async fn find_start(problem: Arc<Problem>, route: Replay) -> Option<Verdict> {
    let conditions = Conditions::of(&problem);
    // Threads with different seeds begin far apart, and each goes all the way round.
    let first = crate::survey::mix(problem.options.seed, 0) * u64::from(problem.options.seed != 0)
        % conditions.count();
    let end = route
        .ticks
        .max(route.moves.last().map_or(0, |last| last.tick))
        + 20 * route.ruleset.ticks_per_second();
    for number in first..first + conditions.count() {
        let start = conditions.nth(number % conditions.count());
        let mut game = problem.root_under(start);
        while game.verdict().is_none() && game.now() < end {
            game.tick(route.input_at(game.now()));
        }
        problem
            .effort
            .count(u64::from(20 + game.now() / route.ruleset.ticks_per_move()));
        if problem.goal.is_met(&game) {
            let moves = (0..game.now()).map(|tick| chipwright_level::Move {
                tick,
                input: route.input_at(tick),
            });
            if problem.offer(
                start,
                moves
                    .filter(|step| step.input != Default::default())
                    .collect(),
            ) {
                break;
            }
        }
        problem.effort.breathe().await;
    }
    None
}
