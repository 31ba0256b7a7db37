//! What terrain does to those who arrive on it, or in pedantic Lynx stand on it (7, 17.2).

use super::Lynx;
use super::actor::{Actor, Slot};
use super::terrain::traits;
use crate::compass::bend;
use crate::log::Log;
use crate::{Cause, What};
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Item;
use chipwright_level::{Color, Kind, Tool};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    Arrival,
    Standing,
}

impl Lynx {
    /// Returns false if the terrain destroyed somebody.
    #[inline(always)]
    pub(super) fn meet_terrain(
        &mut self,
        slot: Slot,
        contact: Contact,
        log: &mut impl Log,
    ) -> bool {
        let actor = &self.slots[slot];
        (actor.kind != Kind::Chip && !traits(self.map[actor.at]).has_effect)
            || self.apply_terrain(slot, contact, log)
    }

    fn apply_terrain(&mut self, slot: Slot, contact: Contact, log: &mut impl Log) -> bool {
        let Actor {
            kind, at, facing, ..
        } = self.slots[slot];
        let (tile, is_chip, arrives) = (
            self.map[at].tile(),
            kind == Kind::Chip,
            contact == Contact::Arrival,
        );
        self.game.any_on_teleport |= tile == Tile::Teleport;
        if is_chip && self.game.pending_wall.is_some() {
            return true;
        }
        let mut death = None;
        match tile {
            Tile::IceCorner(_) if (arrives || is_chip) && !self.wears(kind, Tool::Skates) => {
                self.slots[slot].facing = bend(tile, facing)
            }
            Tile::Water if kind != Kind::Glider && !self.wears(kind, Tool::Flippers) => {
                if kind == Kind::Block {
                    self.set_terrain(at, Tile::Dirt);
                }
                death = Some(Cause::Drowned);
            }
            Tile::Fire if arrives && is_chip && !self.wears(kind, Tool::FireBoots) => {
                death = Some(Cause::Burned)
            }
            Tile::Bomb if arrives => {
                self.set_terrain(at, Tile::Floor);
                death = Some(Cause::Bombed);
            }
            Tile::Button(button) if arrives => self.press(slot, button, log),
            Tile::Dirt | Tile::FakeBlueWall | Tile::Socket | Tile::Key(Color::Blue) if !is_chip => {
                self.set_terrain(at, Tile::Floor)
            }
            Tile::ComputerChip if !arrives => {}
            _ if is_chip => self.chip_meets(slot, tile, log),
            _ => {}
        }
        match death {
            Some(cause) if is_chip => self.kill_chip(cause, log),
            Some(cause) => self.destroy(slot, cause, log),
            None => {}
        }
        death.is_none()
    }

    fn chip_meets(&mut self, slot: Slot, tile: Tile, log: &mut impl Log) {
        let at = self.slots[slot].at;
        let game = &mut self.game;
        let what = match tile {
            Tile::Dirt | Tile::FakeBlueWall => return self.set_terrain(at, Tile::Floor),
            Tile::RecessedWall => return self.set_terrain(at, Tile::Wall),
            Tile::Thief => {
                game.boots = [false; 4];
                return self.report(slot, What::Robbed, log);
            }
            Tile::Exit => {
                game.won = true;
                self.report(slot, What::Exited, log);
                return self.hide(slot, log);
            }
            Tile::Socket => What::SocketOpened,
            Tile::Door(color) => {
                game.keys[color as usize] -= i16::from(color != Color::Green);
                What::Unlocked(color)
            }
            Tile::Key(color) => {
                let keys = &mut game.keys[color as usize];
                *keys = if *keys == 255 { 0 } else { *keys + 1 };
                What::Collected(Item::Key(color))
            }
            Tile::Boots(boots) => {
                game.boots[boots as usize] = true;
                What::Collected(Item::Tool(boots))
            }
            Tile::ComputerChip => {
                game.chips_needed = game
                    .chips_needed
                    .wrapping_sub(i16::from(game.chips_needed != 0));
                What::Collected(Item::Chip)
            }
            _ => return,
        };
        self.report(slot, what, log);
        self.set_terrain(at, Tile::Floor);
    }
}
