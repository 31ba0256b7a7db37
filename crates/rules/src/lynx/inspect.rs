//! The Lynx engine as the common interface sees it.

use super::Lynx;
use super::actor::{Actor, CHIP, Slot, WHOLE_CELL};
use super::buttons::toggled;
use super::terrain::traits;
use crate::engine::{Engine, pack_flags};
use crate::grid::Spot;
use crate::log::Log;
use crate::{ActorView, Glitches, Ground, Outcome, Status};
use chipwright_level::cc1::{Link, Stack, Tile};
use chipwright_level::{Dir, Input, Kind, Pos, Ruleset, Tool};

impl Engine for Lynx {
    fn ruleset(&self) -> Ruleset {
        if self.game.pedantic {
            Ruleset::LynxPedantic
        } else {
            Ruleset::Lynx
        }
    }

    #[inline]
    fn tick(&mut self, input: Input, log: &mut impl Log) {
        self.play_tick(input, log);
    }

    fn now(&self) -> u32 {
        self.game.now
    }

    fn time(&self) -> u32 {
        self.game.time
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome
    }

    fn verdict(&self) -> Option<Outcome> {
        // A copy of Chip can still win after his death (18.3).
        if self.fixed.chip_on_machine {
            self.game.outcome
        } else {
            self.result()
        }
    }

    fn can_steer(&self) -> bool {
        let chip = &self.slots[CHIP];
        self.fixed.chip_on_machine
            || (chip.distance == 0
                && !self.game.stuck
                && self
                    .force_on(chip)
                    .and_then(|force| force.overrules(chip))
                    .is_none())
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        let game = &self.game;
        key.extend_from_slice(bytemuck::cast_slice(&self.map.0));
        key.extend_from_slice(bytemuck::cast_slice(&self.splashes.0));
        key.extend_from_slice(&[
            (self.beat() % if self.fixed.has_teeth { 8 } else { 2 }) as u8,
            pack_flags([game.now == 0, game.stuck, game.won, game.breached]),
            pack_flags(game.boots),
            game.held.bits(),
            game.ending.unwrap_or(u8::MAX),
            game.dial as u8,
        ]);
        key.extend_from_slice(bytemuck::cast_slice(&game.keys));
        key.extend_from_slice(bytemuck::cast_slice(&[
            game.chips_needed.cast_unsigned(),
            game.walkers.state(),
        ]));
        key.extend_from_slice(&game.blobs.state().to_le_bytes());
        for (slot, actor) in self.slots.iter().enumerate() {
            if actor.hidden && slot != CHIP {
                key.push(u8::MAX);
                continue;
            }
            let dir = |dir: Option<Dir>| dir.map_or(4, |dir| dir as u8);
            let [low, high] = actor.at.bytes();
            key.extend_from_slice(&[
                actor.kind as u8,
                low,
                high | (actor.facing as u8) << 2 | self.distance(slot) << 4,
                dir(actor.intent) | dir(actor.slide) << 3,
                pack_flags([
                    actor.hidden,
                    actor.just_teleported,
                    actor.turn_order,
                    actor.may_override,
                    actor.aimless,
                ]),
                actor.countdown.cast_unsigned(),
            ]);
        }
    }

    fn revision(&self) -> u32 {
        self.game.revision
    }

    fn glitches(&self) -> Glitches {
        self.game.glitches
    }

    fn forget_glitches(&mut self) {
        self.game.glitches = Glitches::NONE;
    }

    fn status(&self) -> Status {
        let chip = &self.slots[CHIP];
        let status = Status {
            chips: self.game.chips_needed.into(),
            keys: self.game.keys.map(i32::from),
            tools: Tool::BOOTS.map(|boots| self.game.boots[boots as usize].then_some(boots)),
            players: (!self.game.won).into(),
            hint: (chip.distance == 0 && self.map[chip.at].is(Tile::Hint)).then_some(0),
            ..Status::default()
        };
        status.with_cc1_clock(self.game.time_limit, self.game.time)
    }

    fn player(&self) -> Option<ActorView> {
        Some(self.view(CHIP))
    }

    #[inline]
    fn ground(&self, pos: Pos) -> Ground {
        Ground::Cc1(Stack {
            upper: self.shown(Spot::from_pos(pos).unwrap_or_default()),
            lower: Tile::Floor,
        })
    }

    fn each_actor(&self, visit: impl FnMut(ActorView)) {
        (0..self.slots.len())
            .filter(|&slot| slot == CHIP || !self.slots[slot].hidden)
            .map(|slot| self.view(slot))
            .for_each(visit);
    }

    #[inline]
    fn has_resting_block(&self, pos: Pos) -> bool {
        let at = Spot::from_pos(pos).unwrap_or_default();
        // A block may share a teleport with a lower slot (13.2).
        let is_it = |actor: &Actor| actor.kind == Kind::Block && actor.occupies(at);
        !traits(self.map[at]).is_slippery
            && self
                .other_occupant(at)
                .is_some_and(|first| self.slots[first..].iter().any(is_it))
    }

    #[inline]
    fn each_change(&self, before: &Self, mut visit: impl FnMut(Pos)) {
        self.map.each_difference(&before.map, |spot| {
            if self.map[spot].tile() != before.map[spot].tile() {
                visit(spot.pos());
            }
        });
        if self.game.toggle_pending != before.game.toggle_pending {
            self.fixed
                .toggle_walls
                .iter()
                .for_each(|spot| visit(spot.pos()));
        }
        for slot in 0..self.slots.len().max(before.slots.len()) {
            let [now, then] = [self, before].map(|lynx| {
                lynx.slots
                    .get(slot)
                    .filter(|actor| actor.kind == Kind::Block && !actor.hidden)
                    .map(|block| block.at)
            });
            if now != then {
                now.into_iter()
                    .chain(then)
                    .for_each(|spot| visit(spot.pos()));
            }
        }
    }

    fn shrink(&mut self) -> usize {
        self.slots.shrink() + self.schedule.shrink() + self.boxed.shrink() + self.pacing.shrink()
    }

    fn links(&self) -> Vec<Link> {
        Spot::all()
            .filter_map(|button| {
                Some(Link {
                    button: button.pos(),
                    target: self.fixed.targets[button]?.pos(),
                })
            })
            .collect()
    }

    fn tamper(&mut self, status: &Status) {
        self.game.chips_needed = status.chips.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.game.keys = status.keys.map(|count| count.clamp(0, 255) as i16);
        self.game.boots = Tool::BOOTS.map(|boots| status.tools.contains(&Some(boots)));
        self.game.time_limit = status.cc1_time_limit(self.game.time);
        self.revise();
    }
}

impl Lynx {
    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The terrain as the player sees it, before any pending toggle.
    #[inline]
    pub(super) fn shown(&self, at: Spot) -> Tile {
        let tile = self.map[at].tile();
        if self.game.toggle_pending {
            toggled(tile)
        } else {
            tile
        }
    }

    #[inline]
    fn view(&self, slot: Slot) -> ActorView {
        const SCALE: u8 = ActorView::CELL / WHOLE_CELL;
        let actor = &self.slots[slot];
        let distance = self.distance(slot);
        let is_moving = distance > 0 && !actor.kind.is_animation();
        ActorView {
            behind: distance * SCALE,
            speed: if is_moving {
                self.speed(actor) * SCALE
            } else {
                0
            },
            sliding: self.force_on(actor).is_some(),
            active: slot == CHIP,
            hidden: actor.hidden,
            countdown: actor.countdown.max(0) as u16,
            ..ActorView::at_rest(self.who(slot), actor.at.pos(), actor.facing)
        }
    }
}
