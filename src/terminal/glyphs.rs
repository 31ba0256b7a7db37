//! Each cell as two characters and two colours. The characters alone tell things apart.

use anstyle::{Ansi256Color, Style};
use chipwright_level::{
    Color, Corner, Dir, Kind, Pos, Sides, Tool,
    cc1::Tile,
    cc2::{Item, Terrain},
};
use chipwright_render::terrain_of;
use chipwright_rules::{ActorView, Game, Ground};

const FLOOR: u8 = 235;
const WHITE: u8 = 231;
const BLACK: u8 = 16;
const GREY: u8 = 250;

pub(super) struct Glyph {
    pub(super) text: String,
    pub(super) name: &'static str,
    ink: u8,
    paper: u8,
}

impl Glyph {
    fn new(text: impl Into<String>, name: &'static str, ink: u8, paper: u8) -> Self {
        Self {
            text: text.into(),
            name,
            ink,
            paper,
        }
    }

    pub(super) fn style(&self) -> Style {
        Ansi256Color(self.ink).on(Ansi256Color(self.paper)).bold()
    }
}

fn hue(color: Color) -> u8 {
    [39, 203, 83, 227][color as usize]
}

fn arrow(dir: Dir) -> char {
    ['^', '<', 'v', '>'][dir as usize]
}

fn initial(name: &str) -> char {
    name.chars().next().unwrap_or('?')
}

/// What a player sees in a cell: an actor, else an item, else the terrain.
pub(super) fn of_cell(game: &Game, actors: &[ActorView], pos: Pos) -> Glyph {
    // MS keeps its actors' pictures in the map.
    let shown = |actor: &&ActorView| {
        actor.at == pos && !actor.hidden && game.ruleset() != chipwright_level::Ruleset::Ms
    };
    match (
        actors.iter().filter(shown).max_by_key(|actor| actor.active),
        game.ground(pos),
    ) {
        (Some(actor), _) => of_actor(actor.who.kind, actor.facing),
        (None, Some(Ground::Cc1(stack))) => of_tile(stack.upper),
        (None, Some(Ground::Cc2(cell))) => match cell.item {
            Some(item) => of_item(item),
            None if cell.no_sign => Glyph::new("(/", "no sign", 203, FLOOR),
            None if cell.terrain == Terrain::Floor && !cell.thin_walls.is_empty() => {
                of_thin_walls(cell.thin_walls)
            }
            None if cell.terrain == Terrain::Floor && !cell.wires.is_empty() => Glyph::new(
                "-+",
                "wire",
                if game.live_wires(pos).is_empty() {
                    242
                } else {
                    214
                },
                FLOOR,
            ),
            None => of_terrain(cell.terrain),
        },
        (None, None) => of_terrain(Terrain::Wall),
    }
}

fn of_actor(kind: Kind, facing: Dir) -> Glyph {
    let (letter, ink, paper) = match kind {
        Kind::Chip | Kind::Swimmer => ('@', BLACK, 214),
        Kind::Melinda => ('@', BLACK, 218),
        Kind::MirrorChip | Kind::MirrorMelinda => ('@', WHITE, 55),
        Kind::Block => return Glyph::new("[]", kind.name(), BLACK, 137),
        Kind::IceBlock => return Glyph::new("{}", kind.name(), BLACK, 153),
        Kind::FrameBlock => return Glyph::new("[+", kind.name(), WHITE, 97),
        Kind::Splash | Kind::Explosion => return Glyph::new("**", kind.name(), WHITE, FLOOR),
        Kind::Ball | Kind::RollingBall => ('O', WHITE, 124),
        Kind::Blob => ('Q', WHITE, 124),
        Kind::Teeth | Kind::TimidTeeth => ('M', WHITE, 124),
        _ => (initial(kind.name()).to_ascii_uppercase(), WHITE, 124),
    };
    Glyph::new(
        format!("{letter}{}", arrow(facing)),
        if kind == Kind::Chip {
            "you"
        } else {
            kind.name()
        },
        ink,
        paper,
    )
}

pub(super) fn of_key(color: Color) -> Glyph {
    Glyph::new(
        format!("{}-", initial(color.name())),
        Item::Key(color).name(),
        hue(color),
        FLOOR,
    )
}

pub(super) fn of_tool(tool: Tool) -> Glyph {
    const SIGNS: [&str; 16] = [
        "fl", "fb", "sk", "su", "hb", "sp", "he", "hk", "fo", "rr", "br", "lb", "ey", "tb", "bb",
        "yt",
    ];
    Glyph::new(SIGNS[tool as usize], tool.name(), 213, FLOOR)
}

fn of_item(item: Item) -> Glyph {
    let (text, ink) = match item {
        Item::Key(color) => return of_key(color),
        Item::Tool(tool) => return of_tool(tool),
        Item::Chip | Item::ExtraChip => ("$$", 51),
        Item::GreenChip => ("$g", 83),
        Item::Bomb => ("o*", 203),
        Item::GreenBomb => ("g*", 83),
        Item::Flag10 | Item::Flag100 | Item::Flag1000 | Item::FlagDouble => ("|>", 227),
        Item::TimeBonus => ("t+", 83),
        Item::TimePenalty => ("t-", 203),
        Item::Stopwatch => ("t=", 39),
    };
    Glyph::new(text, item.name(), ink, FLOOR)
}

fn of_thin_walls(sides: Sides) -> Glyph {
    let across = match (sides.has(Dir::North), sides.has(Dir::South)) {
        (true, true) => '=',
        (true, false) => '¯',
        (false, true) => '_',
        (false, false) => ' ',
    };
    let upright = |dir| if sides.has(dir) { '|' } else { across };
    Glyph::new(
        String::from_iter([upright(Dir::West), upright(Dir::East)]),
        "thin wall",
        GREY,
        FLOOR,
    )
}

fn corner(corner: Corner) -> &'static str {
    match (
        corner.walls().has(Dir::North),
        corner.walls().has(Dir::West),
    ) {
        (true, true) => "┌─",
        (true, false) => "─┐",
        (false, true) => "└─",
        (false, false) => "─┘",
    }
}

fn of_terrain(terrain: Terrain) -> Glyph {
    let glyph = |text: &str, ink, paper| Glyph::new(text, terrain.name(), ink, paper);
    match terrain {
        Terrain::Floor | Terrain::HiddenWall | Terrain::InvisibleWall | Terrain::CustomFloor(_) => {
            Glyph::new("  ", "floor", GREY, FLOOR)
        }
        Terrain::Wall | Terrain::CustomWall(_) => Glyph::new("##", "wall", 60, 60),
        Terrain::SteelWall => glyph("#=", 244, 247),
        Terrain::RealBlueWall | Terrain::FakeBlueWall => Glyph::new("#b", "blue wall", 33, 26),
        Terrain::RealGreenWall | Terrain::FakeGreenWall => Glyph::new("#g", "green wall", 34, 28),
        Terrain::Ice => glyph("//", WHITE, 152),
        Terrain::IceCorner(walls) => glyph(corner(walls), BLACK, 152),
        Terrain::Swivel(walls) => glyph(corner(walls), 43, FLOOR),
        Terrain::Water => glyph("~~", 117, 25),
        Terrain::Turtle => glyph("()", 83, 25),
        Terrain::Fire | Terrain::FlameJet { on: true } => glyph("ww", 227, 160),
        Terrain::FlameJet { on: false } => glyph("w.", 208, FLOOR),
        Terrain::Slime => glyph("oo", BLACK, 106),
        Terrain::ForceFloor(dir) => glyph(&String::from_iter([arrow(dir); 2]), 120, 23),
        Terrain::RandomForceFloor => glyph("<>", 120, 23),
        Terrain::ToggleWall { open: true } => glyph("::", 83, FLOOR),
        Terrain::ToggleWall { open: false } => glyph("HH", 83, 60),
        Terrain::SwitchDoor { open: true } => glyph(";;", 177, FLOOR),
        Terrain::SwitchDoor { open: false } => glyph("NN", 177, 60),
        Terrain::Teleport(color) => glyph(&format!("({}", initial(color.name())), hue(color), 17),
        Terrain::Door(color) => glyph(
            &format!("{}]", initial(color.name()).to_ascii_uppercase()),
            BLACK,
            hue(color),
        ),
        Terrain::Button(button) => glyph(
            ["Gn", "Rd", "Bn", "Bu", "Yw", "Gy", "Or", "Pk", "Bk"][button as usize],
            BLACK,
            GREY,
        ),
        Terrain::Exit => glyph("EX", BLACK, 227),
        Terrain::Socket => glyph("==", 51, 238),
        Terrain::Gravel => glyph(".:", GREY, 240),
        Terrain::Dirt => glyph(",,", 180, 94),
        Terrain::RecessedWall => glyph("[.", GREY, 238),
        Terrain::ToolThief | Terrain::KeyThief => glyph("8(", WHITE, 54),
        Terrain::Trap { open } => glyph(if open { "\\/" } else { "><" }, 180, FLOOR),
        Terrain::CloneMachine(_) => glyph("&&", 203, 238),
        Terrain::Hint => glyph("??", 227, FLOOR),
        Terrain::Transmogrifier => glyph("%%", 213, 17),
        Terrain::Railroad(_) => glyph("++", 180, 240),
        Terrain::NoMelindaSign => glyph("!M", 203, FLOOR),
        Terrain::NoChipSign => glyph("!C", 203, FLOOR),
        Terrain::Gate(_, dir) => glyph(&format!("D{}", arrow(dir)), GREY, FLOOR),
        Terrain::Counter(count) => glyph(&format!("#{}", count % 10), 120, FLOOR),
        Terrain::Switch { on } => glyph(if on { "-1" } else { "-0" }, 214, FLOOR),
        Terrain::Letter(code) => glyph(
            &format!(
                "'{}",
                if code.is_ascii_graphic() {
                    code.into()
                } else {
                    ' '
                }
            ),
            GREY,
            FLOOR,
        ),
    }
}

fn of_tile(tile: Tile) -> Glyph {
    if let Some((kind, facing)) = tile.actor() {
        return of_actor(kind, facing);
    }
    of_terrain(match tile {
        Tile::ComputerChip => return of_item(Item::Chip),
        Tile::Bomb => return of_item(Item::Bomb),
        Tile::Key(color) => return of_key(color),
        Tile::Boots(tool) => return of_tool(tool),
        Tile::ThinWall(_) | Tile::ThinWallSouthEast => return of_thin_walls(tile.walls()),
        Tile::Block | Tile::CloneBlock(_) => return of_actor(Kind::Block, Dir::North),
        Tile::InvisibleWall | Tile::HiddenWall => Terrain::Floor,
        Tile::FakeBlueWall => Terrain::RealBlueWall,
        _ => match terrain_of(tile).filter(|_| !matches!(tile, Tile::Reserved(_) | Tile::Void)) {
            Some(terrain) => terrain,
            None => return Glyph::new("XX", tile.name(), 203, FLOOR),
        },
    })
}
