//! Breadth-first search over every input on every tick, comparing exact keys.
//!
//! This alone may say that a route is optimal or that there is none. It drops a state only if the
//! very same state has been reached no later, and with no less on the clock.

use super::PlannerKind;
use crate::problem::{Goal, Problem};
use chipwright_level::{Dir, Input, Keys, Move, Ruleset, Start};
use chipwright_rules::Game;
use hashbrown::HashMap;

pub(crate) enum Proved {
    /// The fastest route, from the root.
    Fastest(Vec<Move>),
    /// No route exists, or none that is faster than the bound.
    Nothing,
    /// It has had its share, and can be resumed.
    NotYet,
    TooBig,
}

pub(crate) struct Proof<'a> {
    problem: &'a Problem,
    root_key: Vec<u8>,
    /// Each key, as its difference from the root's, with the most time left that it was reached with.
    seen: HashMap<Box<[u8]>, u32>,
    /// Each move made, after the place of the one before it.
    moves: Vec<(u32, Move)>,
    /// The games whose next tick is to be played, and those one tick later; each with its last move.
    layer: Vec<(u32, Game)>,
    next_layer: Vec<(u32, Game)>,
    /// The first win in this layer, or a faster one: its time and last move.
    winner: Option<(u32, u32)>,
    key_bytes: usize,
    game_bytes: usize,
}

const NO_MOVE: u32 = u32::MAX;

/// Every input that could matter on a game's next tick. One given earlier would only wait in the slot.
fn inputs(game: &Game) -> Vec<Input> {
    let straight = Dir::ALL.map(Keys::of);
    let diagonals = Dir::ALL.map(|dir| Keys::of(dir) | Keys::of(dir.left()));
    let mut keys = vec![Keys::NONE];
    if game.is_1992() {
        // There is no slot: a key that cannot steer is queued, or spends the move.
        keys.extend(straight);
    } else if game.can_steer() {
        keys.extend(straight);
        // In MS a diagonal is its vertical part, except on a force floor.
        if game.ruleset() != Ruleset::Ms || game.player().is_some_and(|player| player.sliding) {
            keys.extend(diagonals);
        }
    }
    if game.ruleset() == Ruleset::Steam && game.now().is_multiple_of(3) {
        let (status, mut players) = (game.status(), 0);
        game.each_actor(|actor| players += u32::from(actor.who.kind.is_player()));
        // After a switch, the next player may use the same keys in the same frame.
        if players > 1 && keys.len() == 1 {
            keys.extend(straight.into_iter().chain(diagonals));
        }
        let has_tools = players > 1 || status.tools.iter().any(Option::is_some);
        for (action, matters) in [
            (Keys::CYCLE, has_tools),
            (Keys::DROP, has_tools),
            (Keys::SWITCH, players > 1),
        ] {
            if matters {
                keys.extend(keys.clone().into_iter().map(|keys| keys | action));
            }
        }
    }
    keys.into_iter()
        .map(|keys| {
            if keys.is_empty() {
                Input::None
            } else {
                keys.into()
            }
        })
        .collect()
}

/// Writes the length of `key` and each eight bytes of it that differ from `base`, which loses nothing.
fn write_difference(key: &[u8], base: &[u8], out: &mut Vec<u8>) {
    out.clear();
    out.extend_from_slice(&(key.len() as u32).to_le_bytes());
    let ((words, tail), (base_words, _)) = (key.as_chunks::<8>(), base.as_chunks::<8>());
    for (place, word) in words.iter().enumerate() {
        if base_words.get(place) != Some(word) {
            out.extend_from_slice(&(place as u32).to_le_bytes()[..3]);
            out.extend_from_slice(word);
        }
    }
    out.extend_from_slice(tail);
}

impl<'a> Proof<'a> {
    pub(crate) fn new(problem: &'a Problem, start: Start) -> Self {
        let mut root = problem.root_under(start);
        let (mut root_key, game_bytes) = (Vec::new(), root.shrink());
        root.write_key(&mut root_key);
        let winner = problem.goal.is_met(&root).then_some((0, NO_MOVE));
        let layer = if root.verdict().is_none() && winner.is_none() {
            vec![(NO_MOVE, root)]
        } else {
            Vec::new()
        };
        Self {
            problem,
            root_key,
            seen: HashMap::new(),
            moves: Vec::new(),
            layer,
            next_layer: Vec::new(),
            winner,
            key_bytes: 0,
            game_bytes,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.key_bytes
            + 75 * self.seen.capacity()
            + 24 * self.moves.capacity()
            + (self.layer.capacity() + self.next_layer.len()) * self.game_bytes * 3 / 2
    }

    /// Goes on for about this many states. With a bound, it looks only for what is faster.
    pub(crate) async fn resume(
        &mut self,
        states: u64,
        memory: usize,
        bound: Option<u32>,
    ) -> Proved {
        let spent = self.problem.effort.spent();
        let proved = self.expand_layers(states, memory, bound).await;
        self.problem.shared().stats.note_run(
            PlannerKind::Exhaustive,
            self.problem.effort.spent() - spent,
            matches!(proved, Proved::Fastest(_)),
        );
        proved
    }

    async fn expand_layers(&mut self, states: u64, memory: usize, bound: Option<u32>) -> Proved {
        let effort = &self.problem.effort;
        let end = effort.spent().saturating_add(states);
        let (mut child, mut key, mut difference) =
            (self.problem.root.clone(), Vec::new(), Vec::new());
        loop {
            let Some((last_move, game)) = self.layer.pop() else {
                if let Some((_, last_move)) = self.winner {
                    return Proved::Fastest(self.moves_to(last_move));
                }
                std::mem::swap(&mut self.layer, &mut self.next_layer);
                // In MS a win in tick t can have the time t - 1.
                if self
                    .layer
                    .first()
                    .is_none_or(|(_, game)| bound.is_some_and(|bound| game.now() > bound))
                {
                    return Proved::Nothing;
                }
                continue;
            };
            for input in inputs(&game) {
                effort.count(1);
                child.clone_from(&game);
                child.tick(input);
                if self.problem.uses_forbidden(&child) {
                    continue;
                }
                let is_met = self.problem.goal.is_met(&child);
                if !is_met {
                    key.clear();
                    child.write_key(&mut key);
                    write_difference(&key, &self.root_key, &mut difference);
                    if child.verdict().is_some() || !self.is_new(&difference, &child) {
                        continue;
                    }
                }
                let mut moved = last_move;
                if input != Input::None {
                    moved = self.moves.len() as u32;
                    self.moves.push((
                        last_move,
                        Move {
                            tick: game.now(),
                            input,
                        },
                    ));
                }
                if is_met {
                    let time = if self.problem.goal == Goal::Win {
                        child.time()
                    } else {
                        0
                    };
                    self.winner = self
                        .winner
                        .filter(|winner| winner.0 <= time)
                        .or(Some((time, moved)));
                } else {
                    let mut kept = game.clone();
                    kept.clone_from(&child);
                    self.game_bytes = self.game_bytes.max(kept.shrink());
                    self.next_layer.push((moved, kept));
                }
            }
            if self.bytes() > memory {
                return Proved::TooBig;
            } else if effort.spent() > end {
                return Proved::NotYet;
            }
            effort.pause_if_due().await;
        }
    }

    fn is_new(&mut self, difference: &[u8], game: &Game) -> bool {
        let left = game.status().ticks_left.unwrap_or(0);
        match self.seen.get_mut(difference) {
            Some(most) => std::mem::replace(most, left.max(*most)) < left,
            None => {
                self.key_bytes += difference.len() + 16;
                self.seen.insert(difference.into(), left);
                true
            }
        }
    }

    fn moves_to(&self, last: u32) -> Vec<Move> {
        let mut moves: Vec<Move> = std::iter::successors(self.moves.get(last as usize), |link| {
            self.moves.get(link.0 as usize)
        })
        .map(|link| link.1)
        .collect();
        moves.reverse();
        moves
    }
}
