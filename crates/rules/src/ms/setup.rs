//! How a level starts (3).

use super::actor::Chip;
use super::terrain::{Cell, ICE_BLOCK, is_machinery};
use super::{Ms, Progress};
use crate::Glitches;
use crate::grid::{Grid, Packed, Spot};
use crate::list::List;
use crate::log::Silent;
use crate::rng::Congruential;
use chipwright_level::cc1::{Board, Link, Tile};
use chipwright_level::{Dir, Input, Kind, Level, MouseTiming, Start};
use std::sync::Arc;

/// A connection whose ends are `None` if they are off the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Connection {
    pub(super) button: Option<Spot>,
    pub(super) target: Option<Spot>,
    /// Whether weighing its button down holds a trap open. In 1992 play only a trap's first run does (19.3).
    pub(super) can_hold: bool,
}

/// What never changes during a game. Tiles change layer but never cell, so these lists hold.
#[derive(Debug, Default)]
pub(super) struct Fixed {
    pub(super) traps: Vec<Connection>,
    pub(super) cloners: Vec<Connection>,
    /// In 1992 play, the red buttons that work a cell of row 32, and its column (19.8).
    pub(super) resets: Vec<(Spot, u8)>,
    /// The clone machines that make ice blocks, and the way that those go.
    pub(super) ice_cloners: Vec<(Spot, Dir)>,
    pub(super) teleports: Vec<Spot>,
    pub(super) toggle_walls: Vec<Spot>,
    /// Whether there are teeth or blobs, without which the stepping does not matter.
    pub(super) has_slow_monsters: bool,
}

fn connections(links: &[Link], only_first_runs: bool) -> Vec<Connection> {
    let connection = |(place, link): (usize, &Link)| {
        let mut from_first = links[..place]
            .iter()
            .skip_while(|other| other.target != link.target);
        Connection {
            button: Spot::from_pos(link.button),
            target: Spot::from_pos(link.target),
            can_hold: !only_first_runs || from_first.all(|other| other.target == link.target),
        }
    };
    links.iter().enumerate().map(connection).collect()
}

fn resets(cloners: &[Link]) -> Vec<(Spot, u8)> {
    let is_first =
        |link: &&Link| cloners.iter().find(|other| other.button == link.button) == Some(link);
    let below_map = cloners
        .iter()
        .filter(|link| link.target.y == 32 && link.target.x < 32);
    below_map
        .filter(is_first)
        .filter_map(|link| Some((Spot::from_pos(link.button)?, link.target.x)))
        .collect()
}

impl Fixed {
    /// A cell that has an ice block in one layer or both (20).
    fn load_ice_blocks(&mut self, spot: Spot, upper: Tile, lower: Tile) -> Cell {
        let load = |tile| {
            if tile == ICE_BLOCK {
                Packed::of(tile)
            } else {
                Packed::load(tile)
            }
        };
        let mut cell = Cell {
            upper: load(upper),
            lower: load(lower),
        };
        if let Tile::CloneBlock(facing) = lower {
            self.ice_cloners.push((spot, facing));
            cell.upper.mark(true);
            cell.lower = Packed::of(Tile::CloneMachine);
        }
        cell
    }
}

impl Ms {
    pub(crate) fn new(level: &Level, board: &Board, start: Start) -> Self {
        let is_1992 = start.mouse_timing == MouseTiming::Mscc;
        let mut fixed = Fixed {
            traps: connections(&board.traps, is_1992),
            cloners: connections(&board.cloners, false),
            resets: if is_1992 {
                resets(&board.cloners)
            } else {
                Vec::new()
            },
            ..Fixed::default()
        };
        // A reset can leave any tile behind.
        fixed.has_slow_monsters = !fixed.resets.is_empty();
        let mut has_ice_blocks = false;
        let mut map = Grid([Cell::BARE; 1024]);
        let mut blocks = 0;
        for (spot, (&upper, &lower)) in
            Spot::all().zip(board.upper.tiles().iter().zip(board.lower.tiles()))
        {
            match (upper, lower) {
                (Tile::Floor, Tile::Floor) => continue,
                (Tile::Wall, Tile::Floor) => {
                    map[spot].upper = Packed::WALL;
                    continue;
                }
                _ => {}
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
                    ICE_BLOCK if level.setting.ice_blocks => {
                        (blocks, has_ice_blocks) = (blocks + 1, true);
                        map[spot] = fixed.load_ice_blocks(spot, upper, lower);
                    }
                    _ => {}
                }
            }
            if is_machinery(lower) && !matches!(upper, Tile::Monster(..) | Tile::Swimmer(_)) {
                map[spot].lower.mark(true);
            }
        }
        let clones = if board.cloners.is_empty() && board.traps.is_empty() {
            0
        } else {
            1024
        };
        let header = [
            level.number as u16,
            level.setting.levels_in_set,
            level.time_limit,
            board.chips_needed,
        ];
        let mut ms = Self {
            fixed: Arc::new(fixed),
            map,
            chip: Chip::new(Spot::default(), Dir::South),
            game: Progress {
                now: 0,
                time: 0,
                time_limit: level.time_limit,
                stepping: start.stepping % 8,
                is_1992,
                has_ice_blocks,
                chips_needed: board.chips_needed.cast_signed(),
                pending: Input::None,
                random: Congruential::new(start.seed),
                controller: None,
                header: bytemuck::cast(header.map(u16::to_le_bytes)),
                last_slid: u32::MAX,
                push_depth: 0,
                crashed_at: Spot::default(),
                glitches: Glitches::NONE,
                outcome: None,
                first_newborn: 0,
                slip_turn: 0,
                monsters_made: 0,
                blocks_made: 0,
                revision: 0,
                any_pivoting: false,
                any_held: false,
                destroyed: 0,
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
        if is_1992 {
            ms.place_chip_1992();
        } else {
            ms.place_chip(&listed);
        }
        ms.open_traps();
        ms
    }

    fn list_monsters(&mut self, listed: &[Spot]) {
        for &spot in listed {
            let cell = self.map[spot];
            if let Some((kind, facing)) = cell.upper.tile().actor()
                && kind != Kind::Block
                && (cell.upper.is_transparent() || !self.is_1992())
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
            .rfind(|chip| !listed.contains(&chip.at));
        let buried = || {
            self.monsters
                .iter()
                .rev()
                .find_map(|monster| as_chip(monster.at, self.map[monster.at].lower))
        };
        self.chip = on_top.or_else(buried).unwrap_or(self.chip);
    }

    /// 19.9.
    fn place_chip_1992(&mut self) {
        let as_chip = |spot: Spot| match (self.map[spot].upper.tile(), self.map[spot].lower.tile())
        {
            (Tile::Chip(facing), _) | (Tile::Monster(..), Tile::Chip(facing)) => {
                Some(Chip::new(spot, facing))
            }
            _ => None,
        };
        self.chip = Spot::all().rev().find_map(as_chip).unwrap_or(self.chip);
    }

    fn open_traps(&mut self) {
        for trap in self.fixed.traps.clone() {
            let is_loaded = trap.target.is_some_and(|target| {
                target == self.chip.at || self.map[target].upper.is_pushable()
            });
            if let Some(button) = trap.button
                && (is_loaded || self.holds_open(&trap))
            {
                self.open_trap(button, &mut Silent);
            }
        }
    }
}
