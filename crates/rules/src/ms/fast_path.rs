//! The fast path of the monster phase: taking a run of monsters' turns in one tight loop, for as long as each touches nothing else.
//!
//! This changes no outcome. At the first turn that might, the loop hands over to the full rules.

use super::Ms;
use super::actor::{Actor, Fate, TankState};
use super::chip::Approach;
use super::choices::choices;
use super::monsters::admits_monster;
use super::terrain::{Cell, traits};
use crate::grid::{Grid, Packed};
use crate::rng::Congruential;
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Kind};

/// What the monsters of one phase share.
#[derive(Clone, Copy)]
struct Shared {
    random: Congruential,
    controller: Option<Dir>,
}

impl Ms {
    /// Starts at a place in the monster list, and returns the first place that it did not deal with.
    #[inline(always)]
    pub(super) fn take_plain_turns(&mut self, from: usize, slow_ones_move: bool) -> usize {
        let grown = self.monsters.get_mut(from..self.game.first_newborn);
        let Some(monsters) = grown.filter(|_| !matches!(self.chip.fate, Fate::Pinned)) else {
            return from;
        };
        let mut shared = Shared {
            random: self.game.random,
            controller: self.game.controller,
        };
        let mut place = from;
        for monster in monsters {
            if !monster.waits(slow_ones_move) {
                let Some(after) = take_plain_turn(monster, &mut self.map, shared) else {
                    break;
                };
                shared = after;
            }
            place += 1;
        }
        (self.game.random, self.game.controller) = (shared.random, shared.controller);
        place
    }
}

/// Returns `None`, with nothing changed, if the turn is not a plain one.
#[inline(always)]
fn take_plain_turn(
    monster: &mut Actor,
    map: &mut Grid<Cell>,
    mut shared: Shared,
) -> Option<Shared> {
    let Actor {
        kind, at, facing, ..
    } = *monster;
    let here = map[at];
    match monster.state {
        TankState::Rolling if traits(here.upper).is_figure => {}
        TankState::Parked if !traits(here.seen()).admits_monster.any() => {
            return Some(Shared {
                controller: None,
                ..shared
            });
        }
        _ => return None,
    }
    if traits(here.lower).confines {
        let is_caught = here.lower.is(Tile::Trap) && !monster.freed;
        return match kind {
            Kind::Bug | Kind::Paramecium | Kind::Teeth if is_caught => Some(shared),
            Kind::Glider | Kind::Fireball | Kind::Ball | Kind::Walker if is_caught => {
                Some(Shared {
                    controller: Some(facing),
                    ..shared
                })
            }
            _ => None,
        };
    }
    if matches!(kind, Kind::Teeth | Kind::Swimmer | Kind::Chip) {
        return None;
    }
    let exits = here.exits(false).and(at.ways());
    for &turn in choices(kind, false, &mut shared.random) {
        let dir = Dir::from_index(facing as u8 + turn as u8);
        let entry = at.beside(dir);
        shared.controller = Some(dir);
        if exits.has(dir) && admits_monster(map[entry], dir, kind, Approach::Step) {
            if map[entry] != Cell::BARE && !is_harmless(map[entry], here.upper) {
                return None;
            }
            (monster.at, monster.facing, monster.freed) = (entry, dir, false);
            map[at].uncover();
            map[entry].cover(monster.rolling_picture());
            return Some(shared);
        }
    }
    if kind == Kind::Tank {
        return None;
    }
    map[at].upper = monster.rolling_picture();
    Some(shared)
}

/// Whether nothing comes of a monster with this picture entering a cell that admits it.
#[inline(always)]
fn is_harmless(cell: Cell, picture: Packed) -> bool {
    matches!(
        (cell.upper.tile(), picture.tile()),
        (Tile::Water, Tile::Monster(Kind::Glider, _))
            | (Tile::Fire, Tile::Monster(Kind::Fireball, _))
            | (
                Tile::ThinWall(_)
                    | Tile::ThinWallSouthEast
                    | Tile::ToggleWallOpen
                    | Tile::Key(_)
                    | Tile::Hint,
                _
            )
    )
}
