//! Hashes of the parts of a game that are not its map. They are the same in every run, so that searches repeat.

use chipwright_level::Kind;
use chipwright_rules::{ActorView, Game, Status};
use std::hash::{Hash, Hasher};

/// Stirs a value into a hash.
#[inline]
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let product = u128::from(hash ^ value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ (product as u64).rotate_left(23)
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = mix(
            self.0,
            bytes
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
        );
    }

    #[inline]
    fn write_isize(&mut self, value: isize) {
        self.0 = mix(self.0, value as u64);
    }
}

#[inline]
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut mixer = Mixer(0);
    value.hash(&mut mixer);
    mixer.0
}

/// A hash of what the player holds and still needs.
#[inline]
pub(crate) fn inventory_hash(status: &Status) -> u64 {
    let keys = status
        .keys
        .iter()
        .fold(0, |word, &count| word << 8 | u64::from(count as u8));
    let tools = status.tools.iter().fold(0, |word, tool| {
        word << 5 | tool.map_or(0, |tool| 1 + tool as u64)
    });
    mix(
        mix(keys << 20 | tools, 0),
        u64::from(status.chips as u32) << 8 | u64::from(status.players as u8),
    )
}

/// A hash of who the player is, and of what it holds and still needs.
#[inline]
pub(crate) fn player_hash(player: &ActorView, status: &Status) -> u64 {
    mix(inventory_hash(status), player.who.kind as u64)
}

/// What the actors other than the player and resting blocks are doing.
#[derive(Clone, Copy, Default)]
pub(crate) struct MonsterHash {
    /// A hash of them all, and of the phase of the clock if there are any.
    pub(crate) all: u64,
    /// A hash of the tanks' facings, and of where the other players and lit time bombs are.
    pub(crate) slow: u64,
    /// How many of them are alive and not blocks.
    pub(crate) count: u32,
}

impl MonsterHash {
    #[inline]
    pub(crate) fn of(game: &Game) -> Self {
        let mut monsters = Self::default();
        game.each_actor(|actor| {
            if actor.active || (actor.who.kind.is_block() && !actor.sliding && actor.behind == 0) {
                return;
            }
            let pose = u64::from_le_bytes([
                actor.who.kind as u8,
                actor.at.x,
                actor.at.y,
                actor.facing as u8,
                actor.behind,
                actor.countdown as u8,
                0,
                0,
            ]);
            monsters.all = monsters.all.wrapping_add(mix(pose, 0));
            monsters.count +=
                u32::from(!actor.who.kind.is_animation() && !actor.who.kind.is_block());
            match actor.who.kind {
                Kind::Tank => {
                    monsters.slow = monsters.slow.wrapping_add(mix(actor.facing as u64, 0))
                }
                Kind::Chip | Kind::Melinda | Kind::YellowTank | Kind::LitTimeBomb => {
                    monsters.slow = monsters.slow.wrapping_add(mix(pose & 0xff_ffff, 0))
                }
                _ => {}
            }
        });
        if monsters.all != 0 {
            monsters.all = mix(
                monsters.all,
                (game.now() % (2 * game.ruleset().ticks_per_move())).into(),
            );
        }
        monsters
    }
}
