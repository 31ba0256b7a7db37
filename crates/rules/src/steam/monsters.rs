//! How each monster chooses (5, E9).

use super::Steam;
use super::actor::{Actor, Id};
use crate::What;
use crate::compass::toward;
use crate::log::Log;
use chipwright_level::cc2::BlobMode;
use chipwright_level::{Dir, Kind};

/// The monsters that a rover acts as, in turn (E9.5).
const ROVER_SPELLS: [Kind; 8] = [
    Kind::Teeth,
    Kind::Glider,
    Kind::Bug,
    Kind::Ball,
    Kind::TimidTeeth,
    Kind::Fireball,
    Kind::Paramecium,
    Kind::Walker,
];

impl Steam {
    /// Row 7 of the decision turn.
    #[inline(always)]
    pub(super) fn choose(&mut self, id: Id, log: &mut impl Log) {
        let manner = if self[id].kind == Kind::Rover {
            self.advance_rover(id)
        } else {
            self[id].kind
        };
        let ahead = self[id].facing;
        let (left, right, back) = (ahead.left(), ahead.right(), ahead.back());
        let frame = self.game.frame;
        let open = match manner {
            Kind::Bug => self.prefer(id, &[left, ahead, right, back], log),
            Kind::Paramecium => self.prefer(id, &[right, ahead, left, back], log),
            Kind::Glider | Kind::Ghost => self.prefer(id, &[ahead, left, right, back], log),
            Kind::Fireball => self.prefer(id, &[ahead, right, left, back], log),
            Kind::Ball => self.prefer(id, &[ahead, back], log),
            Kind::RollingBall => self.prefer(id, &[ahead], log),
            Kind::Walker => {
                self.prefer(id, &[ahead], log) || {
                    let drawn = ahead.turned(self.game.random.draw());
                    self.prefer(id, &[drawn], log)
                }
            }
            Kind::Blob => self.wander(id),
            Kind::Teeth | Kind::TimidTeeth if frame % 24 >= 12 => self.chase(id, manner, log),
            Kind::FloorMimic if frame % 48 >= 36 => self.chase(id, manner, log),
            Kind::Tank => {
                let (reverse, order) = self.take_memos(id);
                self.prefer(
                    id,
                    &[if reverse || order.is_some() {
                        back
                    } else {
                        ahead
                    }],
                    log,
                )
            }
            Kind::YellowTank => self.follow_order(id, log),
            Kind::MirrorChip => self.mirror(id, Kind::Chip),
            Kind::MirrorMelinda => self.mirror(id, Kind::Melinda),
            _ => return,
        };
        if let Some(dir) = self[id].plan {
            self.report(id, What::Chose { dir, open }, log);
        }
    }

    /// Goes down a preference list, and returns whether a probe passed. If none does, the last stays the plan.
    #[inline]
    fn prefer(&mut self, id: Id, dirs: &[Dir], log: &mut impl Log) -> bool {
        for &dir in dirs {
            let actor = &mut self[id];
            (actor.facing, actor.plan) = (dir, Some(dir));
            if self.passes(id, dir, log) {
                return true;
            }
        }
        false
    }

    /// A blob makes no probe (E9.2, 13.2).
    fn wander(&mut self, id: Id) -> bool {
        let modifier = self.game.blob_modifier;
        self.game.blob_modifier = match self.fixed.options.blobs {
            BlobMode::FourPatterns => modifier.wrapping_add(1) % 4,
            BlobMode::Deterministic | BlobMode::ExtraRandom => {
                modifier << 1 ^ if modifier < 128 { 0x1d } else { 0 }
            }
        };
        self[id].plan = Some(Dir::from_clockwise(
            self.game
                .random
                .draw()
                .wrapping_add(self.game.blob_modifier),
        ));
        true
    }

    /// The active player that a monster attends to, and the offset to its apparent position in 24ths of a cell.
    fn target_player(&self, id: Id) -> Option<(&Actor, (i32, i32))> {
        let from = self[id].at;
        let sighting = |player: Id| {
            let player = &self[player];
            let ((dx, dy), behind) = (
                player.facing.delta(),
                i32::from(player.behind(self.game.frame)),
            );
            let along = |to: u8, from: u8, heading: i8| {
                24 * (i32::from(to) - i32::from(from)) - behind * i32::from(heading)
            };
            (
                player,
                (
                    along(player.at.x, from.x, dx),
                    along(player.at.y, from.y, dy),
                ),
            )
        };
        // In split screen the second controller's player wins a tie.
        self.game
            .active
            .into_iter()
            .rev()
            .flatten()
            .map(sighting)
            .min_by_key(|&(_, (dx, dy))| dx.abs() + dy.abs())
    }

    /// E9.3.
    fn chase(&mut self, id: Id, manner: Kind, log: &mut impl Log) -> bool {
        let Some((player, (dx, dy))) = self.target_player(id) else {
            return false;
        };
        let flees = matches!(
            (manner, player.kind),
            (Kind::Teeth, Kind::Melinda) | (Kind::TimidTeeth, Kind::Chip)
        );
        let (first, second) = if flees {
            toward(-dx, -dy)
        } else {
            toward(dx, dy)
        };
        self.prefer(id, first.as_slice(), log) || self.prefer(id, second.as_slice(), log)
    }

    fn take_memos(&mut self, id: Id) -> (bool, Option<Dir>) {
        let memory = &mut self[id].memory;
        (std::mem::take(&mut memory.reverse), memory.order.take())
    }

    /// A yellow tank turns only if it can go (E9.4).
    fn follow_order(&mut self, id: Id, log: &mut impl Log) -> bool {
        let (reverse, order) = self.take_memos(id);
        let Some(dir) = reverse.then_some(self[id].facing).or(order) else {
            return false;
        };
        let passes = self.passes(id, dir, log);
        let tank = &mut self[id];
        if passes {
            (tank.facing, tank.plan) = (dir, Some(dir));
        }
        if tank.kind.is_animation() {
            // This explosion never expires by itself.
            tank.memory.countdown = 0;
        }
        passes
    }

    /// The monster that a rover acts as in this choice.
    fn advance_rover(&mut self, id: Id) -> Kind {
        let memory = &mut self[id].memory;
        memory.countdown -= 1;
        if memory.countdown == 0 {
            (memory.countdown, memory.spell) = (Actor::ROVER_SPELL, (memory.spell + 1) % 8);
        }
        ROVER_SPELLS[usize::from(memory.spell)]
    }

    /// E9.6.
    fn mirror(&mut self, id: Id, original: Kind) -> bool {
        self[id].plan = self
            .target_player(id)
            .filter(|(player, _)| player.kind == original)
            .and_then(|(player, _)| {
                player.plan.or((player.in_step
                    || player.slide.is_some()
                    || player.memory.straining)
                    .then_some(player.facing))
            });
        true
    }
}
