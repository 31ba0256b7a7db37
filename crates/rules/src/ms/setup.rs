//! How a level starts (3).

use super::actor::Chip;
use super::terrain::Cell;
use super::{Ms, Progress};
use crate::grid::{Grid, Packed, Spot};
use crate::list::List;
use crate::log::Silent;
use crate::rng::Congruential;
use chipwright_level::cc1::{Board, Link, Tile};
use chipwright_level::{Dir, Input, Kind, Start};
use std::sync::Arc;

/// A connection whose ends are `None` if they are off the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Connection {
    pub(super) button: Option<Spot>,
    pub(super) target: Option<Spot>,
}

/// What never changes during a game. Tiles change layer but never cell, so these lists hold.
#[derive(Debug, Default)]
pub(super) struct Fixed {
    pub(super) traps: Vec<Connection>,
    pub(super) cloners: Vec<Connection>,
    pub(super) teleports: Vec<Spot>,
    pub(super) toggle_walls: Vec<Spot>,
    /// Whether there are teeth or blobs, without which the stepping does not matter.
    pub(super) has_slow_monsters: bool,
}

fn connections(links: &[Link]) -> Vec<Connection> {
    links
        .iter()
        .map(|link| Connection {
            button: Spot::from_pos(link.button),
            target: Spot::from_pos(link.target),
        })
        .collect()
}

impl Ms {
    pub(crate) fn new(board: &Board, time_limit: u16, start: Start) -> Self {
        let mut fixed = Fixed {
            traps: connections(&board.traps),
            cloners: connections(&board.cloners),
            ..Fixed::default()
        };
        let mut map = Grid([Cell::BARE; 1024]);
        let mut blocks = 0;
        for (spot, (&upper, &lower)) in
            Spot::all().zip(board.upper.tiles().iter().zip(board.lower.tiles()))
        {
            if matches!((upper, lower), (Tile::Floor, Tile::Floor)) {
                continue;
            }
            map[spot] = Cell {
                upper: Packed::load(upper),
                lower: Packed::load(lower),
            };
            for tile in [upper, lower] {
                match tile {
                    Tile::Teleport if fixed.teleports.last() != Some(&spot) => {
                        fixed.teleports.push(spot)
                    }
                    Tile::ToggleWallOpen | Tile::ToggleWallShut
                        if fixed.toggle_walls.last() != Some(&spot) =>
                    {
                        fixed.toggle_walls.push(spot)
                    }
                    Tile::Monster(Kind::Teeth | Kind::Blob, _) => fixed.has_slow_monsters = true,
                    Tile::Block | Tile::CloneBlock(_) => blocks += 1,
                    _ => {}
                }
            }
            let is_machinery = matches!(
                lower,
                Tile::Teleport | Tile::ToggleWallOpen | Tile::ToggleWallShut
            );
            if is_machinery && !matches!(upper, Tile::Monster(..) | Tile::Swimmer(_)) {
                map[spot].lower.mark(true);
            }
        }
        let clones = if board.cloners.is_empty() && board.traps.is_empty() {
            0
        } else {
            1024
        };
        let mut ms = Self {
            fixed: Arc::new(fixed),
            map,
            chip: Chip::new(Spot::default(), Dir::South),
            game: Progress {
                now: 0,
                time: 0,
                time_limit,
                stepping: start.stepping % 8,
                mouse_timing: start.mouse_timing,
                chips_needed: board.chips_needed.cast_signed(),
                pending: Input::None,
                random: Congruential::new(start.seed),
                controller: None,
                outcome: None,
                first_newborn: 0,
                slip_turn: 0,
                monsters_made: 0,
                blocks_made: 0,
                revision: 0,
                any_pivoting: false,
                any_held: false,
                any_destroyed: false,
            },
            monsters: List::with_capacity(board.monsters.len() + clones),
            blocks: List::with_capacity(blocks + clones),
            slips: List::with_capacity(board.monsters.len() + blocks + clones),
        };
        let listed: Vec<Spot> = board
            .monsters
            .iter()
            .copied()
            .filter_map(Spot::from_pos)
            .collect();
        ms.list_monsters(&listed);
        ms.place_chip(&listed);
        ms.open_traps();
        ms
    }

    fn list_monsters(&mut self, listed: &[Spot]) {
        for &spot in listed {
            let cell = self.map[spot];
            if let Some((kind, facing)) = cell.upper.tile().actor()
                && kind != Kind::Block
                && !cell.is_on_machine()
            {
                self.add_monster(kind, spot, facing);
            }
        }
        self.game.first_newborn = self.monsters.len();
    }

    fn place_chip(&mut self, listed: &[Spot]) {
        let as_chip = |spot: Spot, tile: Packed| match tile.tile() {
            Tile::Chip(facing) => Some(Chip::new(spot, facing)),
            _ => None,
        };
        let on_top = Spot::all()
            .filter_map(|spot| as_chip(spot, self.map[spot].upper))
            .filter(|chip| !listed.contains(&chip.at))
            .last();
        let buried = || {
            self.monsters
                .iter()
                .rev()
                .find_map(|monster| as_chip(monster.at, self.map[monster.at].lower))
        };
        self.chip = on_top.or_else(buried).unwrap_or(self.chip);
    }

    fn open_traps(&mut self) {
        for Connection { button, target } in self.fixed.traps.clone() {
            let is_loaded = target.is_some_and(|target| {
                target == self.chip.at || self.map[target].upper.is(Tile::Block)
            });
            if let Some(spot) = button
                && (is_loaded || self.is_weighed_down(button))
            {
                self.open_trap(spot, &mut Silent);
            }
        }
    }
}
