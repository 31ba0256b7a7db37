//! The abstract map: a game's cells, kept up to date by its changes, with hashes of them.

use super::{Cell, Content, Surface, hash_of, mix};
use chipwright_level::cc1::{Stack, Tile};
use chipwright_level::cc2::{self, Terrain};
use chipwright_level::{Button, Dir, Pos, Size};
use chipwright_rules::{ActorView, Game, Ground};

/// Hashes of a map, each of one sort of thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// Items, doors, water and bombs.
    pub(crate) stock: u64,
    /// All items, and all terrain but dirt.
    pub(crate) terrain: u64,
    dirt: u64,
    pub(crate) blocks: u64,
    pub(crate) settings: u64,
    /// How many items, doors, water cells and bombs there are.
    pub(crate) stock_count: i32,
    /// The sum of their [subgoal weights](AbstractMap::raise_subgoal_weights).
    pub(crate) subgoal_weight: i32,
    /// How many blocks have left their first cells, and how many doors and recessed walls have gone.
    pub(crate) disturbed: i32,
    pub(crate) block_count: i32,
}

impl Layout {
    /// Adds a cell to the hashes, or takes it out again.
    #[inline]
    fn toggle(&mut self, index: usize, cell: &Cell, subgoal_weight: u16, sign: i32) {
        let place = mix(index as u64, 1);
        let is_dirt = cell.surface == Surface::Dirt;
        let terrain = mix(
            place,
            hash_of((
                if is_dirt {
                    Surface::Floor
                } else {
                    cell.surface
                },
                if cell.content == Content::Bonus {
                    Content::Nothing
                } else {
                    cell.content
                },
            )),
        );
        self.dirt ^= if is_dirt { terrain } else { 0 };
        self.terrain ^= terrain;
        self.stock ^= if cell.stock() > 0 { terrain } else { 0 };
        self.blocks ^= if cell.block { place } else { 0 };
        self.settings ^= mix(place, cell.setting.into());
        self.block_count += sign * i32::from(cell.block);
        self.stock_count += sign * cell.stock();
        self.subgoal_weight += sign * cell.stock().min(1) * i32::from(subgoal_weight);
    }

    pub(crate) fn whole(&self) -> u64 {
        self.terrain ^ self.dirt ^ self.blocks ^ self.settings
    }
}

/// A hash of a cell but for its setting, and what can be cleared from it at no cost.
#[inline]
fn cell_hash(index: usize, cell: &Cell) -> u32 {
    let surface = if cell.surface == Surface::Dirt {
        Surface::Floor
    } else {
        cell.surface
    };
    let content = if matches!(cell.content, Content::Bonus | Content::Chip) {
        Content::Nothing
    } else {
        cell.content
    };
    mix(index as u64, hash_of((surface, content, cell.block))) as u32
}

/// What a cell's own contents do not tell about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quirk {
    None,
    /// MS: a monster that is not in the list, and so is as good as a wall.
    Immobile,
    /// Steam: a force floor that no wire or gray button can reverse.
    Fixed(Dir),
}

impl Quirk {
    fn of(game: &Game, pos: Pos, actors: &[ActorView]) -> Self {
        let may_reverse = |dx: i32, dy: i32| match pos
            .offset(dx, dy, game.size())
            .and_then(|near| game.ground(near))
        {
            Some(Ground::Cc2(cell)) => {
                cell.terrain == Terrain::Button(Button::Gray)
                    || (dx.abs() + dy.abs() <= 1
                        && (!cell.wires.is_empty()
                            || matches!(cell.terrain, Terrain::Gate(..) | Terrain::Counter(_))))
            }
            _ => false,
        };
        match game.ground(pos) {
            Some(Ground::Cc1(Stack {
                upper: Tile::Monster(..),
                ..
            })) if actors.iter().all(|actor| actor.at != pos) => Self::Immobile,
            Some(Ground::Cc2(cc2::Cell {
                terrain: Terrain::ForceFloor(arrow),
                ..
            })) if !(-2..=2).any(|dx| (-2..=2).any(|dy| may_reverse(dx, dy))) => Self::Fixed(arrow),
            _ => Self::None,
        }
    }
}

/// The cells of a game, inside a border of walls so that a step is an addition.
#[derive(Clone)]
pub(crate) struct AbstractMap {
    pub(crate) size: Size,
    pub(crate) cells: Vec<Cell>,
    pub(crate) layout: Layout,
    quirks: Vec<Quirk>,
    had_block: Vec<bool>,
    /// By cell, its [`cell_hash`].
    hashes: Vec<u32>,
    /// By cell, in sixteenths.
    subgoal_weights: Vec<u16>,
    /// What the last [`update`](Self::update) replaced.
    undo: Vec<(usize, Cell)>,
    old_layout: Layout,
}

impl AbstractMap {
    pub(crate) fn new(game: &Game) -> Self {
        let size = game.size();
        let cells =
            vec![Cell::WALL; (usize::from(size.width) + 2) * (usize::from(size.height) + 2)];
        let mut map = Self {
            size,
            had_block: vec![false; cells.len()],
            quirks: vec![Quirk::None; cells.len()],
            hashes: vec![0; cells.len()],
            subgoal_weights: vec![0; cells.len()],
            cells,
            layout: Layout::default(),
            undo: Vec::new(),
            old_layout: Layout::default(),
        };
        let actors = game.actors();
        for pos in size.cells() {
            let index = map.index(pos);
            map.quirks[index] = Quirk::of(game, pos, &actors);
            let cell = map.cell(game, pos);
            map.layout.toggle(index, &cell, 0, 1);
            (map.cells[index], map.had_block[index]) = (cell, cell.block);
            map.hashes[index] = cell_hash(index, &cell);
        }
        map
    }

    #[inline]
    fn cell(&self, game: &Game, pos: Pos) -> Cell {
        let cell = Cell::of(game, pos);
        match self.quirks[self.index(pos)] {
            Quirk::Immobile => Cell::WALL,
            Quirk::Fixed(arrow) if cell.surface == Surface::Force(None) => Cell {
                surface: Surface::Force(Some(arrow)),
                ..cell
            },
            _ => cell,
        }
    }

    /// Makes what is still here count for more in later runs, and all else for less. So what a run tends to leave
    /// until it is too late comes to be done first.
    pub(crate) fn raise_subgoal_weights(&mut self, wants_chips: bool) {
        let sort = |cell: &Cell| match cell.content {
            Content::Chip if wants_chips => Some(0),
            Content::Chip => None,
            _ if cell.is_sink() => Some(2),
            _ => (cell.stock() > 0).then_some(1),
        };
        let mut counts = [1_u32; 3];
        self.cells
            .iter()
            .filter_map(sort)
            .for_each(|sort| counts[sort] += 1);
        self.layout.subgoal_weight = 0;

        for (cell, subgoal_weight) in self.cells.iter().zip(&mut self.subgoal_weights) {
            let rise = sort(cell).map_or(0, |sort| [1600, 480, 240][sort] / counts[sort]);
            *subgoal_weight = *subgoal_weight - *subgoal_weight / 12 + rise as u16;
            self.layout.subgoal_weight += cell.stock().min(1) * i32::from(*subgoal_weight);
        }
    }

    pub(crate) fn subgoal_weight(&self, cell: usize) -> u16 {
        self.subgoal_weights[cell]
    }

    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> usize {
        (usize::from(pos.y) + 1) * (usize::from(self.size.width) + 2) + usize::from(pos.x) + 1
    }

    pub(crate) fn pos(&self, index: usize) -> Pos {
        let row = usize::from(self.size.width) + 2;
        Pos::new((index % row - 1) as u8, (index / row - 1) as u8)
    }

    #[inline]
    pub(crate) fn beside(&self, index: usize, dir: Dir) -> usize {
        let row = isize::from(self.size.width) + 2;
        index.wrapping_add_signed([-row, -1, row, 1][dir as usize])
    }

    /// The next cell, unless a wall or thin wall is in the way.
    #[inline]
    pub(crate) fn step(&self, index: usize, dir: Dir) -> Option<usize> {
        let to = self.beside(index, dir);
        let cell = &self.cells[to];
        (!matches!(cell.surface, Surface::Wall)
            && !cell.walls.has(dir.back())
            && !self.cells[index].walls.has(dir))
        .then_some(to)
    }

    /// The cell that a player with a hook steps into, to pull this block one cell.
    #[inline]
    pub(crate) fn pulling_place(&self, block: usize, dir: Dir) -> Option<usize> {
        self.step(self.step(block, dir)?, dir)
    }

    /// The way that ice sends somebody who came in going `dir`.
    #[inline]
    pub(crate) fn bend(&self, index: usize, dir: Dir) -> Dir {
        dir.bent_by(self.cells[index].walls)
    }

    /// Makes an abstract map of `before` into one of `game`.
    pub(crate) fn update(&mut self, before: &Game, game: &Game) {
        self.undo.clear();
        self.old_layout = self.layout;
        game.each_change(before, |pos| {
            let (index, cell) = (self.index(pos), self.cell(game, pos));
            let old = std::mem::replace(&mut self.cells[index], cell);
            if old != cell {
                self.layout
                    .toggle(index, &old, self.subgoal_weights[index], -1);
                self.layout
                    .toggle(index, &cell, self.subgoal_weights[index], 1);
                let is_intact = |cell: &Cell| {
                    i32::from(
                        (cell.block && self.had_block[index])
                            || matches!(cell.surface, Surface::Door(_) | Surface::Fragile),
                    )
                };
                self.layout.disturbed += is_intact(&old) - is_intact(&cell);
                self.undo.push((index, old));
                self.hashes[index] = cell_hash(index, &cell);
            }
        });
    }

    /// A hash of the cells within this many rows and columns of a place.
    #[inline]
    pub(crate) fn window(&self, at: Pos, radius: u8) -> u64 {
        let (left, right) = (
            at.x.saturating_sub(radius),
            at.x.saturating_add(radius).min(self.size.width - 1),
        );
        let rows =
            at.y.saturating_sub(radius)..=at.y.saturating_add(radius).min(self.size.height - 1);
        rows.fold(0, |hash, y| {
            self.hashes[self.index(Pos::new(left, y))..=self.index(Pos::new(right, y))]
                .iter()
                .fold(hash, |hash, cell| hash ^ cell)
        })
        .into()
    }

    /// The cells that the last update changed, with what was in them.
    pub(crate) fn replaced(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.undo.iter().copied()
    }

    pub(crate) fn teleports(&self) -> Vec<usize> {
        (0..self.cells.len())
            .filter(|&index| self.cells[index].surface == Surface::Teleport)
            .collect()
    }

    /// The cell in which the last update found a new block, if any.
    pub(crate) fn new_block(&self) -> Option<usize> {
        self.undo
            .iter()
            .find(|(index, old)| !old.block && self.cells[*index].block)
            .map(|change| change.0)
    }

    /// Takes back the last update.
    pub(crate) fn revert(&mut self) {
        while let Some((index, cell)) = self.undo.pop() {
            self.cells[index] = cell;
            self.hashes[index] = cell_hash(index, &cell);
        }
        self.layout = self.old_layout;
    }
}
