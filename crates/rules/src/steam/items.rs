//! What each item does, and picking up and putting down tools (E6, E7).

use super::Steam;
use super::actor::Id;
use super::tile::Mark;
use crate::log::{Log, Silent};
use crate::{Cause, Crash, Motive, What};
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Color, Kind, Pos, Tool};

/// Frames that a time bonus gives and a time penalty takes.
const TEN_SECONDS: u32 = 600;

impl Steam {
    /// Whether a no sign keeps a key, tool or yellow teleport in this cell from acting (E5.2).
    #[inline]
    pub(super) fn shields(&self, at: Pos) -> bool {
        self.map[at].has(Mark::NoSign) && !self.fixed.options.cc1_boots
    }

    /// Stage 8 of a probe.
    #[inline]
    pub(super) fn item_refuses(&self, at: Pos, item: Item, id: Id) -> bool {
        self[id].is_walled_in()
            && match item {
                Item::Bomb | Item::GreenBomb | Item::Key(Color::Red | Color::Blue) => false,
                Item::Key(_) | Item::Tool(_) => !self.shields(at),
                Item::Chip
                | Item::ExtraChip
                | Item::GreenChip
                | Item::Flag10
                | Item::Flag100
                | Item::Flag1000
                | Item::FlagDouble
                | Item::TimeBonus
                | Item::TimePenalty
                | Item::Stopwatch => true,
            }
    }

    /// Step 1 of 8.4.
    pub(super) fn arrive_on_item(&mut self, id: Id, item: Item, log: &mut impl Log) {
        let at = self[id].at;
        let is_shielded = self.shields(at);
        let (actor, game) = (&mut self.actors[id.index()], &mut self.game);
        let (is_player, is_person) = (
            actor.kind.is_player(),
            actor.is_a_chip() || actor.is_a_melinda(),
        );
        match item {
            Item::Bomb | Item::GreenBomb => return self.set_off_bomb(id, log),
            Item::Key(_) | Item::Tool(_) if is_shielded || !actor.takes_items() => return,
            Item::Key(Color::Red) if !is_person => return,
            Item::Key(color) => {
                actor.inventory.keys[color as usize] =
                    actor.inventory.keys[color as usize].wrapping_add(1)
            }
            Item::Tool(tool) if !self.fixed.options.cc1_boots => {
                self.pick_up(id, tool, log);
                return;
            }
            Item::Tool(tool) => {
                if !actor.inventory.add_classic(tool) {
                    return;
                }
            }
            Item::Stopwatch if is_person => {
                game.clock_stopped ^= true;
                return self.report(id, What::Collected(item), log);
            }
            Item::Flag10 | Item::Flag100 | Item::Flag1000 | Item::FlagDouble
                if !is_player && actor.takes_items() && !actor.is_ghost() => {}
            _ if !is_player => return,
            Item::Flag10 | Item::Flag100 | Item::Flag1000 | Item::FlagDouble
                if self.fixed.no_bonus => {}
            Item::Stopwatch => return,
            Item::Chip | Item::ExtraChip | Item::GreenChip => {
                game.chips_needed = game.chips_needed.saturating_sub(1)
            }
            Item::Flag10 => game.bonus = game.bonus.wrapping_add(10),
            Item::Flag100 => game.bonus = game.bonus.wrapping_add(100),
            Item::Flag1000 => game.bonus = game.bonus.wrapping_add(1000),
            Item::FlagDouble => game.bonus = game.bonus.wrapping_mul(2),
            Item::TimeBonus => {
                (game.clock, game.timed) = (game.clock.saturating_add(TEN_SECONDS), true)
            }
            Item::TimePenalty => {
                (game.clock, game.timed) = (game.clock.saturating_sub(TEN_SECONDS).max(1), true)
            }
        }
        self.map.edit(at).item = None;
        self.report(id, What::Collected(item), log);
    }

    /// Step 1 of 8.5.
    #[inline]
    pub(super) fn stand_on_item(&mut self, id: Id, item: Item, log: &mut impl Log) {
        if matches!(item, Item::Bomb) {
            self.set_off_bomb(id, log);
        }
    }

    fn set_off_bomb(&mut self, id: Id, log: &mut impl Log) {
        if !self[id].is_ghost() {
            self.map.edit(self[id].at).item = None;
            self.destroy(id, Cause::Bombed, log);
        }
    }

    /// Whether a tool can be put down in this cell (E6.3).
    fn has_room_for(&self, tool: Tool, at: Pos) -> bool {
        if tool == Tool::YellowTeleport {
            matches!(self.map[at].terrain, Terrain::Floor)
        } else {
            self.map[at].item.is_none()
        }
    }

    /// Takes the tool, or yellow teleport, in the actor's cell, pushing out a fifth (E6.1). Returns whether it did.
    pub(super) fn pick_up<L: Log>(&mut self, id: Id, tool: Tool, log: &mut L) -> bool {
        let at = self[id].at;
        let oldest = self[id].inventory.tools[3];
        if let Some(oldest) = oldest {
            let takes_its_place =
                (oldest == Tool::YellowTeleport) == (tool == Tool::YellowTeleport);
            if !takes_its_place && !self.has_room_for(oldest, at) {
                return false;
            }
            self[id].inventory.empty_slot(3);
        }
        // A bowling ball must get away before the tool can be taken, yet the cause is told first.
        let rolls = oldest == Some(Tool::BowlingBall);
        if L::ON && (!rolls || self.clone().roll_ball(id, &mut Silent)) {
            self.report(id, What::Collected(Item::Tool(tool)), log);
        }
        if let Some(tool) = oldest {
            self.report(
                id,
                What::Dropped {
                    tool,
                    automatic: true,
                },
                log,
            );
        }
        if rolls && !self.roll_ball(id, log) {
            return false;
        }
        if tool == Tool::YellowTeleport {
            self.map.set_terrain(at, Terrain::Floor)
        } else {
            self.map.edit(at).item = None
        }
        self[id].inventory.add(tool);
        if let Some(oldest) = oldest.filter(|_| !rolls) {
            self.put_down(id, oldest);
        }
        true
    }

    /// E6.3.
    pub(super) fn drop_oldest_tool(&mut self, id: Id, log: &mut impl Log) {
        let Some(slot) = self[id].inventory.last_filled() else {
            return;
        };
        let Some(tool) =
            self[id].inventory.tools[slot].filter(|&tool| self.has_room_for(tool, self[id].at))
        else {
            return;
        };
        self[id].inventory.empty_slot(slot);
        self.report(
            id,
            What::Dropped {
                tool,
                automatic: false,
            },
            log,
        );
        if tool == Tool::BowlingBall {
            self.roll_ball(id, log);
        } else {
            self.put_down(id, tool);
        }
    }

    fn put_down(&mut self, id: Id, tool: Tool) {
        let at = self[id].at;
        if self.is_despawned(id) {
            self.game.crash = Some(Crash::DespawnedDrop(at));
        }
        if tool == Tool::YellowTeleport {
            self.map.set_terrain(at, Terrain::Teleport(Color::Yellow))
        } else {
            self.map.edit(at).item = Some(Item::Tool(tool))
        }
    }

    /// E6.4. Returns whether the ball got away.
    fn roll_ball(&mut self, roller: Id, log: &mut impl Log) -> bool {
        let (at, facing) = (self[roller].at, self[roller].facing);
        let ball = self.spawn(Kind::RollingBall, at, facing);
        let rolled = self.attempt(ball, facing, Motive::Push, log);
        if !rolled {
            self.vanish(ball);
        }
        self.place(roller, at, log);
        rolled
    }
}
