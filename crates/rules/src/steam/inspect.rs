//! The Steam engine as the common interface sees it.

use super::Steam;
use super::actor::{Actor, Id};
use super::tile::Mark;
use crate::engine::{Engine, pack_flags};
use crate::log::Log;
use crate::{ActorView, Glitches, Ground, Outcome, Status};
use chipwright_level::cc1::Link;
use chipwright_level::cc2::{Cell, Terrain};
use chipwright_level::{Dir, Input, Pos, Ruleset, Sides, Size, Tool};

impl Engine for Steam {
    fn ruleset(&self) -> Ruleset {
        Ruleset::Steam
    }

    #[inline]
    fn tick(&mut self, input: Input, log: &mut impl Log) {
        self.play_frame(input, log);
    }

    fn now(&self) -> u32 {
        self.game.frame
    }

    fn time(&self) -> u32 {
        self.game.frame - 1
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome
    }

    fn can_steer(&self) -> bool {
        self.is_decision_frame()
            && self.game.active[0].is_some_and(|id| self[id].hindrance().is_none())
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        let (game, jet_life) = (&self.game, self.fixed.options.jet_life);
        key.extend_from_slice(bytemuck::cast_slice(&[
            if game.frame == 1 {
                u32::MAX
            } else {
                game.frame % self.fixed.period
            },
            if jet_life > 0 {
                game.frame % jet_life.cast_unsigned()
            } else {
                0
            },
            game.chips_needed,
            game.bonus.cast_unsigned(),
            game.players_left.cast_unsigned(),
            game.random.state().into(),
        ]));
        key.extend_from_slice(&[
            game.blob_modifier,
            game.next_random_force as u8,
            pack_flags([game.timed, game.clock_stopped, game.outcome.is_some()]),
        ]);
        key.extend_from_slice(bytemuck::cast_slice(&self.presses));
        self.power.write_key(key);
        for id in self.living() {
            self.write_actor_key(id, key);
        }
        key.push(u8::MAX);
        self.map.each_edited(&self.map, |index| {
            let tile = self.map.sites()[index].tile;
            if tile != self.fixed.first_tiles[index] {
                key.extend_from_slice(&(index as u16).to_le_bytes());
                key.extend_from_slice(&tile.bytes());
            }
        });
    }

    fn revision(&self) -> u32 {
        self.map.revision
    }

    fn glitches(&self) -> Glitches {
        self.game.glitches
    }

    fn forget_glitches(&mut self) {
        self.game.glitches = Glitches::NONE;
    }

    fn status(&self) -> Status {
        let game = &self.game;
        let player = game.active[0].map(|id| self[id]).or(game.last_seen);
        let inventory = player.map(|player| player.inventory).unwrap_or_default();
        let on_hint = player.filter(|player| {
            !player.in_step && matches!(self.map[player.at].terrain, Terrain::Hint)
        });
        Status {
            chips: game.chips_needed.cast_signed(),
            keys: inventory.keys.map(i32::from),
            tools: inventory.tools,
            bonus: game.bonus,
            players: game.players_left,
            ticks_left: game.timed.then_some(game.clock),
            seconds_left: game.timed.then_some(game.clock.div_ceil(60)),
            clock_stopped: game.clock_stopped,
            hint: on_hint.and_then(|player| self.fixed.hints.binary_search(&player.at).ok()),
        }
    }

    fn player(&self) -> Option<ActorView> {
        let departed = || {
            self.game.last_seen.map(|player| ActorView {
                hidden: player.vanished,
                ..self.describe(&player)
            })
        };
        self.game.active[0]
            .map(|id| self.view(id))
            .or_else(departed)
    }

    #[inline]
    fn ground(&self, pos: Pos) -> Ground {
        let (tile, index) = (&self.map[pos], self.map.size.index(pos));
        // Wires go on conducting under new terrain, but are no longer to be seen.
        let (wires, tunnels) = if tile.terrain.takes_wires() {
            self.fixed.wiring[index]
        } else {
            (Sides::NONE, Sides::NONE)
        };
        Ground::Cc2(Cell {
            terrain: tile.terrain,
            wires,
            tunnels,
            item: tile.item,
            no_sign: tile.has(Mark::NoSign),
            actor: None,
            thin_walls: tile.thin_walls,
            canopy: tile.has(Mark::Canopy),
        })
    }

    fn each_actor(&self, visit: impl FnMut(ActorView)) {
        self.living().map(|id| self.view(id)).for_each(visit);
    }

    #[inline]
    fn has_resting_block(&self, pos: Pos) -> bool {
        self.map
            .occupant(pos)
            .is_some_and(|id| self[id].is_resting_block())
    }

    #[inline]
    fn each_change(&self, before: &Self, mut visit: impl FnMut(Pos)) {
        self.map.each_edited(&before.map, |index| {
            if self.map.sites()[index].tile != before.map.sites()[index].tile {
                visit(self.map.size.pos(index));
            }
        });
        for place in 0..self.actors.len().max(before.actors.len()) {
            let [now, then] = [self, before].map(|steam| {
                steam
                    .actors
                    .get(place)
                    .filter(|actor| actor.is_resting_block() && steam.has_resting_block(actor.at))
                    .map(|block| block.at)
            });
            if now != then {
                now.into_iter().chain(then).for_each(&mut visit);
            }
        }
    }

    fn shrink(&mut self) -> usize {
        self.map.shrink()
            + self.actors.shrink()
            + self.schedule.shrink()
            + self.power.shrink()
            + self.presses.shrink()
    }

    fn links(&self) -> Vec<Link> {
        self.fixed.links.clone()
    }

    fn tamper(&mut self, status: &Status) {
        self.game.chips_needed = status.chips.max(0).cast_unsigned();
        if status.seconds_left != self.status().seconds_left {
            self.game.timed = status.seconds_left.is_some();
            self.game.clock = status
                .seconds_left
                .map_or(0, |seconds| seconds.max(1).saturating_mul(60));
        }
        if let Some(id) = self.game.active[0] {
            let inventory = &mut self[id].inventory;
            inventory.keys = status.keys.map(|count| count.clamp(0, 255) as u8);
            inventory.lose_tools();
            status
                .tools
                .into_iter()
                .rev()
                .flatten()
                .for_each(|tool: Tool| inventory.add(tool));
        }
        self.map.revise();
    }
}

impl Steam {
    pub(crate) fn size(&self) -> Size {
        self.map.size
    }

    pub(super) fn living(&self) -> impl Iterator<Item = Id> {
        (0..self.actors.len())
            .map(Id::new)
            .filter(|&id| !self[id].vanished)
    }

    fn write_actor_key(&self, id: Id, key: &mut Vec<u8>) {
        let actor @ Actor {
            memory, inventory, ..
        } = &self[id];
        let dir = |dir: Option<Dir>| dir.map_or(4, |dir| dir as u8);
        let [is_first, is_second] = self.game.active.map(|active| active == Some(id));
        let plan = actor.plan.filter(|_| !actor.kind.is_animation());
        let is_moving = actor.in_step && !actor.kind.is_animation();
        key.extend_from_slice(&[
            actor.kind as u8,
            actor.at.x,
            actor.at.y,
            actor.facing as u8 | dir(plan) << 2 | dir(actor.shove) << 5,
            actor.slide.map_or(0, |slide| 1 + slide as u8)
                | dir(memory.order) << 2
                | memory.spell << 5,
            if is_moving { actor.duration } else { 0 },
            actor.behind(self.game.frame),
            pack_flags([
                actor.in_step,
                actor.committed,
                actor.held,
                actor.snagged,
                actor.has_hooked,
                actor.in_gate,
                self.is_despawned(id),
            ]),
            pack_flags([
                is_first,
                is_second,
                memory.reverse,
                memory.may_override,
                memory.straining,
            ]),
            memory.arrows.bits(),
        ]);
        key.extend_from_slice(&memory.countdown.to_le_bytes());
        key.extend_from_slice(&inventory.keys);
        key.extend_from_slice(&inventory.boots);
        key.extend_from_slice(&inventory.tools.map(|tool| tool.map_or(0, Tool::code)));
    }

    #[inline]
    fn view(&self, id: Id) -> ActorView {
        ActorView {
            active: self.game.active[0] == Some(id),
            hidden: self.is_despawned(id),
            ..self.describe(&self[id])
        }
    }

    #[inline]
    fn describe(&self, actor: &Actor) -> ActorView {
        let behind = actor.behind(self.game.frame);
        ActorView {
            behind,
            speed: if behind > 0 {
                ActorView::CELL / actor.duration
            } else {
                0
            },
            sliding: actor.slide.is_some(),
            straining: actor.memory.straining,
            arrows: actor.memory.arrows,
            countdown: actor.memory.countdown,
            ..ActorView::at_rest(actor.who(), actor.at, actor.facing)
        }
    }
}
