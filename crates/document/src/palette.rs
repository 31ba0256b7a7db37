//! Every brush of each game, in groups.

use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{Actor, Item, Style, Terrain, Track};
use chipwright_level::{Button as Push, Color, Corner, Dir, Kind, Sides};

use crate::Brush;

/// A heading and its brushes.
pub type Group = (&'static str, Vec<Brush>);

/// The tiles of the first game. Those that Lynx lacks are in the last group.
pub fn cc1() -> Vec<Group> {
    let group = |name, tiles: Vec<Tile>| (name, tiles.into_iter().map(Brush::Tile).collect());
    let coded = |codes: &[u8]| {
        codes
            .iter()
            .map(|&code| Tile::from_code(code))
            .collect::<Vec<_>>()
    };
    let run = |first: u8, last: u8| (first..=last).map(Tile::from_code).collect::<Vec<_>>();
    vec![
        group(
            "Basics",
            vec![
                Tile::Floor,
                Tile::Wall,
                Tile::Chip(Dir::South),
                Tile::ComputerChip,
                Tile::Socket,
                Tile::Exit,
                Tile::Hint,
                Tile::Block,
            ],
        ),
        group(
            "Keys and doors",
            [Color::ALL.map(Tile::Key), Color::ALL.map(Tile::Door)].concat(),
        ),
        group(
            "Ground and boots",
            [
                vec![
                    Tile::Water,
                    Tile::Fire,
                    Tile::Dirt,
                    Tile::Gravel,
                    Tile::Bomb,
                    Tile::Thief,
                ],
                run(0x68, 0x6b),
            ]
            .concat(),
        ),
        group(
            "Ice and force floors",
            [
                vec![Tile::Ice],
                Corner::ALL.map(Tile::IceCorner).to_vec(),
                vec![Tile::RandomForceFloor],
                Dir::CLOCKWISE.map(Tile::ForceFloor).to_vec(),
            ]
            .concat(),
        ),
        group(
            "Machines",
            [
                [Push::Red, Push::Brown, Push::Green, Push::Blue]
                    .map(Tile::Button)
                    .to_vec(),
                vec![
                    Tile::Teleport,
                    Tile::CloneBlock(Dir::North),
                    Tile::CloneMachine,
                    Tile::Trap,
                    Tile::ToggleWallShut,
                    Tile::ToggleWallOpen,
                ],
            ]
            .concat(),
        ),
        group(
            "Monsters",
            Kind::CC1_MONSTERS
                .map(|kind| Tile::Monster(kind, Dir::North))
                .to_vec(),
        ),
        group(
            "Other walls",
            [
                vec![
                    Tile::RealBlueWall,
                    Tile::FakeBlueWall,
                    Tile::InvisibleWall,
                    Tile::HiddenWall,
                    Tile::RecessedWall,
                    Tile::ThinWallSouthEast,
                ],
                Dir::CLOCKWISE.map(Tile::ThinWall).to_vec(),
            ]
            .concat(),
        ),
        group(
            "Invalid outside MS",
            [coded(&[0x20]), run(0x33, 0x3c), coded(&[0x70])].concat(),
        ),
    ]
}

/// The tiles of the second game.
pub fn cc2() -> Vec<Group> {
    use Terrain::*;
    let terrain = |list: &[Terrain]| list.iter().copied().map(Brush::Terrain).collect::<Vec<_>>();
    let items = |wanted: fn(&Item) -> bool| {
        (0..=255)
            .filter_map(Item::from_code)
            .filter(wanted)
            .map(Brush::Item)
            .collect::<Vec<_>>()
    };
    let actors = |wanted: fn(Kind) -> bool, facing| {
        let kinds = Kind::ALL
            .into_iter()
            .filter(move |&kind| kind.c2m_code().is_some() && wanted(kind));
        let arrows = |kind| {
            if kind == Kind::FrameBlock {
                Sides::of(Dir::North)
            } else {
                Sides::NONE
            }
        };
        kinds
            .map(move |kind| {
                Brush::Actor(Actor {
                    kind,
                    facing,
                    arrows: arrows(kind),
                })
            })
            .collect::<Vec<_>>()
    };
    let buttons = [
        Push::Red,
        Push::Brown,
        Push::Green,
        Push::Blue,
        Push::Yellow,
        Push::Orange,
        Push::Gray,
    ]
    .map(Terrain::Button);
    let both = |make: fn(bool) -> Terrain| terrain(&[make(false), make(true)]);
    vec![
        (
            "Basics",
            [
                terrain(&[Floor, Wall]),
                actors(Kind::is_player, Dir::South),
                vec![Brush::Item(Item::Chip)],
                terrain(&[Socket, Exit, Hint]),
                actors(Kind::is_block, Dir::North),
            ]
            .concat(),
        ),
        (
            "Keys and doors",
            [
                items(|item| matches!(item, Item::Key(_))),
                terrain(&[Color::Red, Color::Blue, Color::Yellow, Color::Green].map(Door)),
                terrain(&[KeyThief, ToolThief]),
            ]
            .concat(),
        ),
        (
            "Ground",
            [
                terrain(&[Water, Turtle, Fire, Slime, Dirt, Gravel, Ice]),
                terrain(&Corner::ALL.map(IceCorner)),
                terrain(&[RandomForceFloor]),
                terrain(&Dir::CLOCKWISE.map(ForceFloor)),
            ]
            .concat(),
        ),
        ("Tools", items(|item| matches!(item, Item::Tool(_)))),
        (
            "Bombs and bonuses",
            items(|item| !matches!(item, Item::Tool(_) | Item::Key(_) | Item::Chip)),
        ),
        (
            "Monsters",
            [
                actors(Kind::is_monster, Dir::North),
                actors(
                    |kind| kind.is_doppelganger() || kind.is_animation(),
                    Dir::South,
                ),
            ]
            .concat(),
        ),
        (
            "Machines",
            [
                terrain(&buttons),
                terrain(&[
                    CloneMachine(Some(Sides::NONE)),
                    CloneMachine(None),
                    Transmogrifier,
                ]),
                both(|open| Trap { open }),
                both(|open| ToggleWall { open }),
                both(|on| FlameJet { on }),
                terrain(&Color::ALL.map(Teleport)),
            ]
            .concat(),
        ),
        (
            "Wires",
            [
                vec![Brush::Wire, Brush::Tunnel(Dir::North)],
                terrain(&[Button(Push::Pink), Button(Push::Black)]),
                both(|on| Switch { on }),
                both(|open| SwitchDoor { open }),
                terrain(&chipwright_level::cc2::Gate::ALL.map(|gate| Gate(gate, Dir::North))),
                terrain(&[Counter(0)]),
            ]
            .concat(),
        ),
        ("Railroads", Track::ALL.map(Brush::Track).to_vec()),
        (
            "Other walls",
            [
                terrain(&[
                    SteelWall,
                    RealBlueWall,
                    FakeBlueWall,
                    RealGreenWall,
                    FakeGreenWall,
                    InvisibleWall,
                    HiddenWall,
                    RecessedWall,
                    Swivel(Corner::NorthWest),
                    NoChipSign,
                    NoMelindaSign,
                ]),
                vec![Brush::NoSign, Brush::Canopy],
                Dir::CLOCKWISE.map(Brush::ThinWall).to_vec(),
            ]
            .concat(),
        ),
        (
            "Decoration",
            [
                terrain(&Style::ALL.map(CustomFloor)),
                terrain(&Style::ALL.map(CustomWall)),
                terrain(&[Letter(b'A'), Letter(0x1c)]),
            ]
            .concat(),
        ),
    ]
}
