//! A game's map in the few terms that searching needs, the same for every ruleset.

use chipwright_level::cc1::{Stack, Tile};
use chipwright_level::cc2::{self, Item, Terrain};
use chipwright_level::{Button, Color, Dir, Pos, Sides, Size, Tool};
use chipwright_rules::{ActorView, Game, Ground, Status};
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    Floor,
    Wall,
    Water,
    Fire,
    Slime,
    Ice,
    Force(Option<Dir>),
    Door(Color),
    Socket,
    Exit,
    Teleport,
    Trap,
    /// Whatever a button or wire may open, taken to be passable.
    Mechanism,
    /// Dirt or a fake wall: only the player enters, and leaves floor.
    Dirt,
    /// A recessed wall or turtle: good for one crossing.
    Fragile,
    Thief,
    /// Floor that keeps blocks out.
    Hallway,
    Button(Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Loot {
    Nothing,
    Chip,
    Key(Color),
    Tool(Tool),
    Bomb,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Cell {
    pub(crate) surface: Surface,
    pub(crate) loot: Loot,
    pub(crate) walls: Sides,
    pub(crate) block: bool,
    /// Steam: gravel or dirt, which Melinda needs hiking boots for.
    pub(crate) is_rough: bool,
    /// The part of the cell that flips back and forth.
    pub(crate) setting: u8,
}

impl Cell {
    const WALL: Self = Self::bare(Surface::Wall);

    const fn bare(surface: Surface) -> Self {
        Self {
            surface,
            loot: Loot::Nothing,
            walls: Sides::NONE,
            block: false,
            is_rough: false,
            setting: 0,
        }
    }

    #[inline]
    pub(crate) fn of(game: &Game, pos: Pos) -> Self {
        let block = game.has_resting_block(pos);
        match game.ground(pos) {
            Some(Ground::Cc1(stack)) => Self {
                block,
                ..Self::of_stack(stack)
            },
            Some(Ground::Cc2(cell)) if block => Self::of_cell(&cell).receive_block(),
            Some(Ground::Cc2(cell)) => Self::of_cell(&cell),
            None => Self::WALL,
        }
    }

    /// In Steam the player can steer again just before the block that was pushed arrives.
    fn receive_block(self) -> Self {
        match self.surface {
            Surface::Water => Self {
                surface: Surface::Dirt,
                ..self
            },
            _ if self.loot == Loot::Bomb => Self {
                loot: Loot::Nothing,
                ..self
            },
            Surface::Slime => Self {
                surface: Surface::Floor,
                block: true,
                ..self
            },
            _ => Self {
                block: true,
                ..self
            },
        }
    }

    fn of_stack(Stack { upper, lower }: Stack) -> Self {
        let is_covering =
            |tile: Tile| tile.actor().is_some() || matches!(tile, Tile::Key(_) | Tile::Boots(_));
        let terrain = if is_covering(upper) { lower } else { upper };
        let loot = match if upper.actor().is_some() {
            lower
        } else {
            upper
        } {
            Tile::ComputerChip => Loot::Chip,
            Tile::Key(color) => Loot::Key(color),
            Tile::Boots(boots) => Loot::Tool(boots),
            Tile::Bomb => Loot::Bomb,
            _ => Loot::Nothing,
        };
        let surface = match terrain {
            _ if matches!(upper, Tile::CloneBlock(_)) => Surface::Wall,
            Tile::Wall
            | Tile::InvisibleWall
            | Tile::RealBlueWall
            | Tile::HiddenWall
            | Tile::CloneMachine
            | Tile::Reserved(_)
            | Tile::Unknown(_)
            | Tile::Void => Surface::Wall,
            Tile::Water => Surface::Water,
            Tile::Fire => Surface::Fire,
            Tile::Ice | Tile::IceCorner(_) => Surface::Ice,
            Tile::ForceFloor(dir) => Surface::Force(Some(dir)),
            Tile::RandomForceFloor => Surface::Force(None),
            Tile::Door(color) => Surface::Door(color),
            Tile::Socket => Surface::Socket,
            Tile::Exit => Surface::Exit,
            Tile::Teleport => Surface::Teleport,
            Tile::Trap => Surface::Trap,
            Tile::ToggleWallOpen | Tile::ToggleWallShut => Surface::Mechanism,
            Tile::Dirt | Tile::FakeBlueWall => Surface::Dirt,
            Tile::RecessedWall => Surface::Fragile,
            Tile::Thief => Surface::Thief,
            Tile::Button(button) => Surface::Button(button),
            _ => Surface::Floor,
        };
        Self {
            loot,
            walls: terrain.walls(),
            setting: (terrain == Tile::ToggleWallShut).into(),
            ..Self::bare(surface)
        }
    }

    fn of_cell(cell: &cc2::Cell) -> Self {
        use Terrain as T;
        let (mut walls, mut setting) = (cell.thin_walls, 0);
        let mut mechanism = |surface: Surface| {
            setting = cell.terrain.code()
                ^ (cell.terrain.modifier() >> 8) as u8 & 7
                ^ cell.terrain.modifier() as u8;
            surface
        };
        let surface = match cell.terrain {
            T::Wall
            | T::SteelWall
            | T::CustomWall(_)
            | T::InvisibleWall
            | T::HiddenWall
            | T::RealBlueWall
            | T::RealGreenWall
            | T::CloneMachine(_) => Surface::Wall,
            T::Water => Surface::Water,
            T::Fire => Surface::Fire,
            T::Slime => Surface::Slime,
            T::Ice => Surface::Ice,
            T::IceCorner(corner) => {
                walls = walls.iter().chain(corner.walls().iter()).collect();
                Surface::Ice
            }
            // Wires and gray buttons reverse these.
            T::ForceFloor(_) | T::RandomForceFloor => mechanism(Surface::Force(None)),
            T::Door(color) => Surface::Door(color),
            T::Socket => Surface::Socket,
            T::Exit => Surface::Exit,
            T::Teleport(_) => Surface::Teleport,
            T::Trap { .. } => mechanism(Surface::Trap),
            T::ToggleWall { .. }
            | T::SwitchDoor { .. }
            | T::FlameJet { .. }
            | T::Swivel(_)
            | T::Railroad(_)
            | T::NoMelindaSign
            | T::NoChipSign
            | T::Counter(_) => mechanism(Surface::Mechanism),
            T::Switch { .. } => mechanism(Surface::Button(Button::Gray)),
            T::Transmogrifier => Surface::Button(Button::Gray),
            T::Floor if cell.no_sign && cell.item.is_some() => mechanism(Surface::Mechanism),
            T::Dirt | T::FakeBlueWall => Surface::Dirt,
            T::RecessedWall | T::Turtle => Surface::Fragile,
            T::ToolThief | T::KeyThief => Surface::Thief,
            T::Hint | T::FakeGreenWall => Surface::Hallway,
            T::Button(button) => Surface::Button(button),
            T::Floor | T::Gravel | T::Gate(..) | T::CustomFloor(_) | T::Letter(_) => Surface::Floor,
        };
        setting ^= u8::from(cell.item == Some(Item::GreenBomb)) << 7;
        let loot = match cell.item {
            None => Loot::Nothing,
            Some(Item::Key(_) | Item::Tool(_)) if cell.no_sign => Loot::Other,
            Some(Item::Chip | Item::ExtraChip | Item::GreenChip | Item::GreenBomb) => Loot::Chip,
            Some(Item::Key(color)) => Loot::Key(color),
            Some(Item::Tool(tool)) => Loot::Tool(tool),
            Some(Item::Bomb) => Loot::Bomb,
            Some(Item::TimeBonus | Item::TimePenalty | Item::Stopwatch) => Loot::Other,
            Some(_) => Loot::Nothing,
        };
        Self {
            surface,
            loot,
            walls,
            block: false,
            is_rough: matches!(cell.terrain, T::Gravel | T::Dirt),
            setting,
        }
    }

    /// Whether entering takes something that routes are after.
    pub(crate) fn is_pickup(&self) -> bool {
        matches!(self.loot, Loot::Chip | Loot::Key(_) | Loot::Tool(_))
    }

    /// Whether it uses up a block and then lets others by.
    #[inline]
    pub(crate) fn is_sink(&self) -> bool {
        self.surface == Surface::Water || self.loot == Loot::Bomb
    }

    /// How much of it there is still to use up.
    fn stock(&self) -> i32 {
        i32::from(self.loot != Loot::Nothing && self.loot != Loot::Other)
            + i32::from(matches!(
                self.surface,
                Surface::Door(_) | Surface::Socket | Surface::Water
            ))
    }
}

/// Stirs a value into a hash.
#[inline]
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let product = u128::from(hash ^ value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ (product as u64).rotate_left(23)
}

/// A hasher that gives the same in every run, so that searches repeat.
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
    /// The sum of their [bounties](Survey::raise_bounties).
    pub(crate) bounty: i32,
}

impl Layout {
    /// Adds a cell to the hashes, or takes it out again.
    #[inline]
    fn toggle(&mut self, index: usize, cell: &Cell, bounty: u16, sign: i32) {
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
                cell.loot,
            )),
        );
        self.dirt ^= if is_dirt { terrain } else { 0 };
        self.terrain ^= terrain;
        self.stock ^= if cell.stock() > 0 { terrain } else { 0 };
        self.blocks ^= if cell.block { place } else { 0 };
        self.settings ^= mix(place, cell.setting.into());
        self.stock_count += sign * cell.stock();
        self.bounty += sign * cell.stock().min(1) * i32::from(bounty);
    }

    pub(crate) fn whole(&self) -> u64 {
        self.terrain ^ self.dirt ^ self.blocks ^ self.settings
    }
}

/// What a cell's own contents do not tell about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quirk {
    None,
    /// MS: a monster that is not in the list, and so is as good as a wall.
    Statue,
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
            })) if actors.iter().all(|actor| actor.at != pos) => Self::Statue,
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
pub(crate) struct Survey {
    pub(crate) size: Size,
    pub(crate) cells: Vec<Cell>,
    pub(crate) layout: Layout,
    quirks: Vec<Quirk>,
    /// By cell, in sixteenths.
    bounties: Vec<u16>,
    /// What the last [`update`](Self::update) replaced.
    undo: Vec<(usize, Cell)>,
    old_layout: Layout,
}

impl Survey {
    pub(crate) fn new(game: &Game) -> Self {
        let size = game.size();
        let cells =
            vec![Cell::WALL; (usize::from(size.width) + 2) * (usize::from(size.height) + 2)];
        let mut survey = Self {
            size,
            quirks: vec![Quirk::None; cells.len()],
            bounties: vec![0; cells.len()],
            cells,
            layout: Layout::default(),
            undo: Vec::new(),
            old_layout: Layout::default(),
        };
        let actors = game.actors();
        for pos in size.cells() {
            let index = survey.index(pos);
            survey.quirks[index] = Quirk::of(game, pos, &actors);
            let cell = survey.cell(game, pos);
            survey.layout.toggle(index, &cell, 0, 1);
            survey.cells[index] = cell;
        }
        survey
    }

    #[inline]
    fn cell(&self, game: &Game, pos: Pos) -> Cell {
        let cell = Cell::of(game, pos);
        match self.quirks[self.index(pos)] {
            Quirk::Statue => Cell::WALL,
            Quirk::Fixed(arrow) if cell.surface == Surface::Force(None) => Cell {
                surface: Surface::Force(Some(arrow)),
                ..cell
            },
            _ => cell,
        }
    }

    /// Makes what is still here count for more in later runs, and all else for less. So what a run tends to leave
    /// until it is too late comes to be done first.
    pub(crate) fn raise_bounties(&mut self, wants_chips: bool) {
        let sort = |cell: &Cell| match cell.loot {
            Loot::Chip if wants_chips => Some(0),
            Loot::Chip => None,
            _ if cell.is_sink() => Some(2),
            _ => (cell.stock() > 0).then_some(1),
        };
        let mut counts = [1_u32; 3];
        self.cells
            .iter()
            .filter_map(sort)
            .for_each(|sort| counts[sort] += 1);
        self.layout.bounty = 0;

        for (cell, bounty) in self.cells.iter().zip(&mut self.bounties) {
            let rise = sort(cell).map_or(0, |sort| [1600, 480, 240][sort] / counts[sort]);
            *bounty = *bounty - *bounty / 12 + rise as u16;
            self.layout.bounty += cell.stock().min(1) * i32::from(*bounty);
        }
    }

    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> usize {
        (usize::from(pos.y) + 1) * (usize::from(self.size.width) + 2) + usize::from(pos.x) + 1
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

    /// The way that ice sends somebody who came in going `dir`.
    #[inline]
    pub(crate) fn bend(&self, index: usize, dir: Dir) -> Dir {
        let walls = self.cells[index].walls;
        if !walls.has(dir) {
            dir
        } else if walls.has(dir.left()) {
            dir.right()
        } else {
            dir.left()
        }
    }

    /// Makes a survey of `before` into one of `game`.
    pub(crate) fn update(&mut self, before: &Game, game: &Game) {
        self.undo.clear();
        self.old_layout = self.layout;
        game.each_change(before, |pos| {
            let (index, cell) = (self.index(pos), self.cell(game, pos));
            let old = std::mem::replace(&mut self.cells[index], cell);
            if old != cell {
                self.layout.toggle(index, &old, self.bounties[index], -1);
                self.layout.toggle(index, &cell, self.bounties[index], 1);
                self.undo.push((index, old));
            }
        });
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
        }
        self.layout = self.old_layout;
    }
}

/// What the actors other than the player and resting blocks are doing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Company {
    /// A hash of them all, and of the phase of the clock if there are any.
    pub(crate) all: u64,
    /// A hash of the tanks' facings, and of where the other players and lit time bombs are.
    pub(crate) slow: u64,
}

impl Company {
    #[inline]
    pub(crate) fn of(game: &Game) -> Self {
        use chipwright_level::Kind;
        let mut company = Self::default();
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
            company.all = company.all.wrapping_add(mix(pose, 0));
            match actor.who.kind {
                Kind::Tank => company.slow = company.slow.wrapping_add(mix(actor.facing as u64, 0)),
                Kind::Chip | Kind::Melinda | Kind::YellowTank | Kind::LitTimeBomb => {
                    company.slow = company.slow.wrapping_add(mix(pose & 0xff_ffff, 0))
                }
                _ => {}
            }
        });
        if company.all != 0 {
            company.all = mix(
                company.all,
                (game.now() % (2 * game.ruleset().ticks_per_move())).into(),
            );
        }
        company
    }
}
