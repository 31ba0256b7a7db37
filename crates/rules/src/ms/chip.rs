//! Chip's tests, moves and fate (6.3, 7, 14).

use super::Ms;
use super::actor::{Chip, Fate};
use super::blocks::Push;
use super::terrain::{ICE_BLOCK, traits};
use crate::grid::{Packed, Spot};
use crate::log::Log;
use crate::{Cause, Mechanic, Motive, Obstacle, What};
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Item;
use chipwright_level::{Color, Dir, Kind, Tool};

/// Why a test is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    Step,
    /// Trying a teleport's exit (11.1).
    Teleport,
}

impl Ms {
    /// Whether Chip may go one cell (6.3). Asking pushes blocks and reveals walls.
    pub(super) fn test_chip(
        &mut self,
        dir: Dir,
        approach: Approach,
        log: &mut impl Log,
    ) -> Result<Spot, Obstacle> {
        let here = self.map[self.chip.at];
        let to = self.chip.at.step(dir).ok_or(Obstacle::Edge)?;
        if approach == Approach::Step && !here.lets_out(dir, self.chip.freed) {
            return Err(Obstacle::Leaving(here.lower.tile()));
        }
        let cell = self.map[to];
        if self.is_1992() && cell.upper.is_transparent() {
            self.look_under(to)?;
        }
        if let upper @ (Tile::Chip(_) | Tile::Swimmer(_) | Tile::CloneBlock(_)) = cell.upper.tile()
        {
            return Err(Obstacle::Tile(upper));
        }
        let terrain = cell.terrain();
        let admitted = match terrain.tile() {
            Tile::Block | ICE_BLOCK if !terrain.is_marked() => {
                return self.test_by_pushing(to, dir, approach, log);
            }
            Tile::RealBlueWall | Tile::HiddenWall if approach == Approach::Step => {
                // 19.10.
                if !self.is_1992() || (terrain == cell.upper && !cell.is_on_machine()) {
                    self.reveal_wall(to, log);
                }
                false
            }
            Tile::Door(color) => self.chip.keys[color as usize] > 0,
            Tile::Socket => self.chips_needed() <= 0,
            _ => traits(terrain).admits_chip.has(dir),
        };
        if !admitted {
            Err(Obstacle::Tile(terrain.tile()))
        } else if cell.is_on_machine() {
            Err(Obstacle::Tile(Tile::CloneMachine))
        } else {
            Ok(to)
        }
    }

    /// What the 1992 program makes of the tile under an item or a monster (19.7, 19.10).
    fn look_under(&mut self, at: Spot) -> Result<(), Obstacle> {
        let cell = self.map[at];
        if cell.lower.is_transparent() || cell.lower.is_pushable() {
            (self.chip.fate, self.game.crashed_at) = (Fate::Crashed, at);
        } else if !traits(cell.lower).is_figure {
            return Ok(());
        }
        Err(Obstacle::Tile(cell.lower.tile()))
    }

    /// The count is signed in Tile World, and not in the 1992 program (3.1, 19.9).
    pub(super) fn chips_needed(&self) -> i32 {
        if self.is_1992() {
            self.game.chips_needed.cast_unsigned().into()
        } else {
            self.game.chips_needed.into()
        }
    }

    fn test_by_pushing(
        &mut self,
        to: Spot,
        dir: Dir,
        approach: Approach,
        log: &mut impl Log,
    ) -> Result<Spot, Obstacle> {
        let push = Push {
            by: Chip::WHO,
            from: self.chip.at,
            approach,
            holds_buttons: approach == Approach::Step,
        };
        if !self.push_block(to, dir, push, log) {
            return Err(Obstacle::Actor(Kind::Block));
        }
        if self.map[to].is_on_machine() {
            return Err(Obstacle::Tile(Tile::CloneMachine));
        }
        if approach == Approach::Teleport && self.map[to].terrain().is_pushable() {
            return Ok(to);
        }
        self.test_chip(dir, approach, log)
            .inspect_err(|_| self.note_chip(Mechanic::Flick, log))
    }

    fn reveal_wall(&mut self, at: Spot, log: &mut impl Log) {
        let cell = &mut self.map[at];
        *(if cell.terrain() == cell.upper {
            &mut cell.upper
        } else {
            &mut cell.lower
        }) = Packed::WALL;
        self.revise();
        log.say(|| (Chip::WHO, at.pos(), What::Revealed));
    }

    /// A test and its consequences (7.1, 7.2). Returns whether he moved.
    pub(super) fn attempt_chip(&mut self, dir: Dir, motive: Motive, log: &mut impl Log) -> bool {
        self.chip.idle = 0;
        match self.test_chip(dir, Approach::Step, log) {
            Ok(entry) => {
                self.advance_chip(entry, dir, motive, log);
                self.press_held_buttons(log);
                true
            }
            Err(_) if self.chip.fate == Fate::Crashed => false,
            Err(by) => {
                self.report_chip(What::Blocked { dir, motive, by }, log);
                self.face_chip(dir);
                self.erase_held_buttons(log);
                self.chip.goal = None;
                false
            }
        }
    }

    /// Steps 1 to 13 of 7.2.
    fn advance_chip(&mut self, entry: Spot, dir: Dir, motive: Motive, log: &mut impl Log) {
        let origin = self.chip.at;
        let met = self.map[entry].upper;
        log.say(|| {
            (
                Chip::WHO,
                entry.pos(),
                What::Moved {
                    from: origin.pos(),
                    dir,
                    motive,
                },
            )
        });
        (self.chip.facing, self.chip.freed) = (Some(dir), false);
        self.chip_meets(met.tile(), entry, log);
        self.map[origin].uncover();
        let mut landing = if met == Packed::of(Tile::Teleport) {
            self.teleport_chip(entry, dir, log)
        } else {
            entry
        };
        let picture = self.chip.picture(self.map[landing].upper);
        self.map[landing].cover(picture);
        if let Tile::Button(button) = met.tile() {
            self.chip.landing = Some(landing);
            self.press(button, entry, Chip::WHO, log);
            landing = self.chip.landing.take().unwrap_or(landing);
        }
        self.chip.at = landing;
        self.rest_machine(origin);
        self.chip.freed |= self.is_freed_on_arrival(met, origin, landing);
        if self.chip.goal.map(i32::from) == Some(landing.number()) {
            self.chip.goal = None;
        }
        if matches!(self.chip.fate, Fate::Dead(_) | Fate::Crashed) {
            return;
        }
        if self.map[entry].lower.is(Tile::Exit) {
            self.chip.exited = true;
            return self.report_chip(What::Exited, log);
        }
        self.start_chip_slide(met.tile());
    }

    /// Contact effects (7.3).
    fn chip_meets(&mut self, met: Tile, entry: Spot, log: &mut impl Log) {
        let taken = match met {
            Tile::Floor => return self.map[entry].uncover(),
            Tile::Dirt | Tile::FakeBlueWall => None,
            Tile::Socket => Some(What::SocketOpened),
            Tile::ComputerChip => {
                if self.game.chips_needed > 0 || self.chips_needed() < 0 {
                    self.game.chips_needed = self.game.chips_needed.wrapping_sub(1);
                }
                Some(What::Collected(Item::Chip))
            }
            Tile::Door(color) => {
                let keys = &mut self.chip.keys[color as usize];
                *keys = keys.saturating_sub(u16::from(color != Color::Green));
                Some(What::Unlocked(color))
            }
            Tile::Key(color) => {
                let keys = &mut self.chip.keys[color as usize];
                *keys = keys.saturating_add(1);
                Some(What::Collected(Item::Key(color)))
            }
            Tile::Boots(boots) => {
                self.chip.boots[boots as usize] = true;
                Some(What::Collected(Item::Tool(boots)))
            }
            Tile::RecessedWall => {
                self.map[entry].upper = Packed::WALL;
                return self.revise();
            }
            Tile::Thief => {
                self.chip.boots = [false; 4];
                return log.say(|| (Chip::WHO, entry.pos(), What::Robbed));
            }
            Tile::Water if !self.wears(Tool::Flippers) => {
                return self.kill_chip_at(entry, Cause::Drowned, log);
            }
            Tile::Fire if !self.wears(Tool::FireBoots) => {
                return self.kill_chip_at(entry, Cause::Burned, log);
            }
            Tile::Bomb => return self.kill_chip_at(entry, Cause::Bombed, log),
            Tile::Monster(kind, _) => return self.kill_chip_at(entry, Cause::Hit(kind), log),
            _ => return,
        };
        if let Some(what) = taken {
            log.say(|| (Chip::WHO, entry.pos(), what));
        }
        let lower = self.map[entry].lower;
        if let (Tile::Key(_) | Tile::Boots(_), Some((kind, _))) = (met, lower.tile().actor())
            && traits(lower).is_figure
        {
            self.kill_chip_at(entry, Cause::Hit(kind), log);
        }
        self.map[entry].uncover();
        self.revise();
    }

    #[inline(always)]
    pub(super) fn wears(&self, boots: Tool) -> bool {
        self.chip.boots[boots as usize]
    }

    pub(super) fn kill_chip(&mut self, cause: Cause, log: &mut impl Log) {
        self.kill_chip_at(self.chip.at, cause, log);
    }

    fn kill_chip_at(&mut self, at: Spot, cause: Cause, log: &mut impl Log) {
        self.chip.fate = Fate::Dead(cause);
        log.say(|| (Chip::WHO, at.pos(), What::Destroyed(cause)));
    }

    /// 14.2.
    #[inline(always)]
    pub(super) fn crush_pinned_chip(&mut self, log: &mut impl Log) {
        if matches!(self.chip.fate, Fate::Pinned) && !self.chip.exited {
            self.kill_chip(Cause::Hit(Kind::Block), log);
        }
    }
}
