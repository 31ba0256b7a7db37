//! Cells in words, as a legend gives them: `bug east on gravel`, `red key on floor wires=ns`.

use std::{collections::HashMap, hash::Hash, sync::LazyLock};

use chipwright_level::{
    Board, Color, Corner, Dir, Kind, Pos, Sides,
    cc1::{Reserved, Stack, Tile},
    cc2::{Actor, Cell, Item, Railroad, Style, Terrain, Track},
};

use super::entries::clip;

/// The content of a cell in one of the two games.
pub(super) trait Named: Copy + Eq + Hash {
    fn describe(&self) -> String;
    fn from_words(words: &str) -> Result<Self, String>;
}

/// What a cell holds, in the words of a legend, or `None` off the map.
pub fn describe_cell(board: &Board, pos: Pos) -> Option<String> {
    match board {
        Board::Cc1(board) => board.stack(pos).map(|stack| stack.describe()),
        Board::Cc2(board) => board.size().contains(pos).then(|| board[pos].describe()),
    }
}

const TRACKS: [&str; 6] = ["ne", "se", "sw", "nw", "ew", "ns"];

fn corner(corner: Corner) -> String {
    let vertical = if corner.walls().has(Dir::North) {
        "north"
    } else {
        "south"
    };
    let horizontal = if corner.walls().has(Dir::West) {
        "west"
    } else {
        "east"
    };
    format!("{vertical}-{horizontal}")
}

/// The parts between each `on`, in lower case with single spaces, and the `key=value` words.
fn split(words: &str) -> (Vec<String>, Vec<(String, String)>) {
    let words = words.to_lowercase();
    let (settings, plain): (Vec<_>, Vec<_>) = words
        .split_whitespace()
        .partition(|word| word.contains('='));
    let parts = plain
        .split(|&word| word == "on")
        .map(|part| part.join(" "))
        .collect();
    let settings = settings.iter().filter_map(|word| word.split_once('='));
    (
        parts,
        settings
            .map(|(key, value)| (key.to_owned(), value.to_owned()))
            .collect(),
    )
}

/// Looks a name up, letting an actor leave out its facing.
fn find<T: Copy>(names: &HashMap<String, T>, name: &str) -> Result<T, String> {
    if name == "chip" {
        return Err(
            "`chip` could be either: write `computer chip` for the item, or `player`".into(),
        );
    }
    let name = name.replacen("player", "chip", 1);
    let facing = if matches!(name.as_str(), "chip" | "melinda") {
        "south"
    } else {
        "north"
    };
    let found = names
        .get(&name)
        .or_else(|| names.get(&format!("{name} {facing}")));
    found.copied().ok_or_else(|| {
        let shared = |known: &str| {
            name.split(' ')
                .filter(|word| known.contains(word))
                .map(str::len)
                .sum::<usize>()
        };
        let closest = names
            .keys()
            .map(|known| (usize::MAX - shared(known), known.len(), known))
            .min();
        match closest {
            Some((score, _, known)) if score < usize::MAX - 2 => {
                format!("unknown tile `{}`; is it `{known}`?", clip(&name))
            }
            _ => format!("unknown tile `{}`", clip(&name)),
        }
    })
}

fn tile_name(tile: Tile) -> String {
    let name = tile.name();
    match tile {
        Tile::ThinWall(dir)
        | Tile::ForceFloor(dir)
        | Tile::CloneBlock(dir)
        | Tile::Swimmer(dir)
        | Tile::Monster(_, dir)
        | Tile::Chip(dir) => {
            format!("{name} {}", dir.name())
        }
        Tile::ThinWallSouthEast => format!("{name} south-east"),
        Tile::IceCorner(walls) => format!("{name} {}", corner(walls)),
        Tile::Reserved(
            code @ (Reserved::Unused20
            | Reserved::Unused36
            | Reserved::Unused37
            | Reserved::FakeExit1
            | Reserved::FakeExit2),
        ) => {
            format!("{name} {:02X}", code as u8)
        }
        Tile::Unknown(code) => format!("{name} {code:02X}"),
        _ => name.to_owned(),
    }
}

static TILES: LazyLock<HashMap<String, Tile>> = LazyLock::new(|| {
    let tiles = (0..=255).map(Tile::from_code).chain([Tile::Void]);
    tiles
        .map(|tile| (tile_name(tile).to_lowercase(), tile))
        .collect()
});

impl Named for Stack {
    fn describe(&self) -> String {
        match self.lower {
            Tile::Floor => tile_name(self.upper),
            lower => format!("{} on {}", tile_name(self.upper), tile_name(lower)),
        }
    }

    fn from_words(words: &str) -> Result<Self, String> {
        let (parts, settings) = split(words);
        match (&parts[..], settings.first()) {
            (_, Some((key, _))) => Err(format!(
                "only a Steam map has `{}=`; add `game: cc2`",
                clip(key)
            )),
            ([upper], _) => Ok(Self {
                upper: find(&TILES, upper)?,
                lower: Tile::Floor,
            }),
            ([upper, lower], _) => Ok(Self {
                upper: find(&TILES, upper)?,
                lower: find(&TILES, lower)?,
            }),
            _ => Err("a DAT cell has two layers, so at most one `on`".into()),
        }
    }
}

/// What one part of a Steam cell's description can name.
#[derive(Clone, Copy)]
enum Part {
    Terrain(Terrain),
    Item(Item),
    Actor(Actor),
    NoSign,
    Canopy,
    ThinWalls(Sides),
}

fn terrain_name(terrain: Terrain) -> String {
    let name = terrain.name();
    let style = |style: Style| ["green", "pink", "yellow", "blue"][style as usize];
    match terrain {
        Terrain::IceCorner(walls) | Terrain::Swivel(walls) => format!("{name} {}", corner(walls)),
        Terrain::ForceFloor(dir) | Terrain::Gate(_, dir) => format!("{name} {}", dir.name()),
        Terrain::Counter(digit) => format!("{name} {digit}"),
        Terrain::Switch { on: true } => format!("live {name}"),
        Terrain::CustomFloor(colour) | Terrain::CustomWall(colour) => {
            format!("{} {name}", style(colour))
        }
        Terrain::Letter(arrow @ 0x1C..=0x1F) => {
            format!("{name} {}", Dir::from_clockwise(arrow).name())
        }
        Terrain::Letter(letter @ (0x21..=0x3C | 0x3E..=0x5F)) => {
            format!("{name} {}", char::from(letter))
        }
        Terrain::Letter(code) => format!("{name} {code:02X}"),
        _ => name.to_owned(),
    }
}

static PARTS: LazyLock<HashMap<String, Part>> = LazyLock::new(|| {
    let modifiers = |code| {
        if matches!(code, 0x5C | 0x6B | 0x70 | 0x71) {
            0..256
        } else {
            0..1
        }
    };
    // Backwards, so that the plain clone machine has the name.
    let terrains = (0..=255).rev().flat_map(|code| {
        modifiers(code).filter_map(move |modifier| Terrain::from_code(code, modifier))
    });
    let mut parts: Vec<_> = terrains
        .map(|terrain| (terrain_name(terrain), Part::Terrain(terrain)))
        .collect();
    parts.extend(
        (0..=255)
            .filter_map(Item::from_code)
            .map(|item| (item.name().into(), Part::Item(item))),
    );
    for dir in Dir::ALL {
        let kinds = Kind::ALL
            .into_iter()
            .filter(|kind| kind.c2m_code().is_some());
        parts.extend(kinds.map(|kind| {
            (
                format!("{} {}", kind.name(), dir.name()),
                Part::Actor(Actor::new(kind, dir)),
            )
        }));
        parts.push((
            format!("thin wall {}", dir.name()),
            Part::ThinWalls(Sides::of(dir)),
        ));
    }
    parts.extend(Corner::ALL.map(|walls| {
        (
            format!("thin wall {}", corner(walls)),
            Part::ThinWalls(walls.walls()),
        )
    }));
    let others = [
        ("no sign", Part::NoSign),
        ("canopy", Part::Canopy),
        ("teleport", Part::Terrain(Terrain::Teleport(Color::Blue))),
        ("thief", Part::Terrain(Terrain::ToolThief)),
    ];
    parts.extend(others.map(|(name, part)| (name.into(), part)));
    parts
        .into_iter()
        .map(|(name, part)| (name.to_lowercase(), part))
        .collect()
});

fn sides_word(sides: Sides) -> String {
    let letters = Dir::CLOCKWISE.into_iter().filter(|&dir| sides.has(dir));
    let word: String = letters
        .map(|dir| dir.letter().to_ascii_lowercase())
        .collect();
    if word.is_empty() { "none".into() } else { word }
}

fn sides(word: &str) -> Result<Sides, String> {
    let side = |letter| {
        Dir::ALL
            .into_iter()
            .find(|dir| dir.letter().eq_ignore_ascii_case(&letter))
    };
    let letters = if word == "none" { "" } else { word };
    letters
        .chars()
        .map(side)
        .collect::<Option<_>>()
        .ok_or_else(|| format!("`{}` is not made of n, e, s and w", clip(word)))
}

fn railroad_words(rail: Railroad) -> String {
    let laid = Track::ALL.into_iter().filter(|&track| rail.has(track));
    let mut pieces: Vec<_> = laid.map(|track| TRACKS[track as usize]).collect();
    pieces.extend(rail.has_switch().then_some("switch"));
    let mut words = format!(" tracks={}", pieces.join(","));
    if rail.selected != 0 {
        let name = TRACKS.get(usize::from(rail.selected));
        words += &format!(
            " selected={}",
            name.map_or(rail.selected.to_string(), |name| name.to_string())
        );
    }
    if rail.entered != Dir::North {
        words += &format!(" entered={}", rail.entered.name());
    }
    words
}

fn apply_setting(cell: &mut Cell, key: &str, value: &str) -> Result<(), String> {
    let track = |name: &str| {
        let found = TRACKS.iter().position(|&known| known == name);
        found.ok_or_else(|| {
            format!(
                "unknown track `{}`; expected one of: {}",
                clip(name),
                TRACKS.join(", ")
            )
        })
    };
    match (key, &mut cell.terrain, &mut cell.actor) {
        ("wires", terrain, _) if terrain.takes_wires() => cell.wires = sides(value)?,
        ("tunnels", terrain, _) if terrain.takes_wires() => cell.tunnels = sides(value)?,
        ("arrows", _, Some(actor)) if actor.kind == Kind::FrameBlock => {
            actor.arrows = sides(value)?
        }
        ("marks", Terrain::CloneMachine(marks), _) => *marks = Some(sides(value)?),
        ("tracks", Terrain::Railroad(rail), _) => {
            for name in value.split(',').filter(|name| !name.is_empty()) {
                *rail = if name == "switch" {
                    rail.toggle_switch()
                } else {
                    rail.toggle(Track::ALL[track(name)?])
                };
            }
        }
        ("selected", Terrain::Railroad(rail), _) => {
            rail.selected = match value.parse() {
                Ok(number @ 0..8) => number,
                _ => track(value)? as u8,
            };
        }
        ("entered", Terrain::Railroad(rail), _) => {
            let dir = Dir::ALL.into_iter().find(|dir| dir.name() == value);
            rail.entered = dir.ok_or("`entered=` takes north, east, south or west")?;
        }
        _ => return Err(format!("nothing in this cell takes `{}=`", clip(key))),
    }
    Ok(())
}

impl Named for Cell {
    fn describe(&self) -> String {
        let mut parts = Vec::from_iter(self.canopy.then(|| "canopy".to_owned()));
        parts.extend(
            self.thin_walls
                .iter()
                .map(|side| format!("thin wall {}", side.name())),
        );
        parts.extend(self.actor.map(|actor| match actor.kind {
            Kind::FrameBlock => format!(
                "frame block {} arrows={}",
                actor.facing.name(),
                sides_word(actor.arrows)
            ),
            kind => format!("{} {}", kind.name(), actor.facing.name()),
        }));
        parts.extend(self.no_sign.then(|| "no sign".to_owned()));
        parts.extend(self.item.map(|item| item.name().to_owned()));
        let mut ground = terrain_name(self.terrain);
        match self.terrain {
            Terrain::CloneMachine(Some(marks)) => {
                ground += &format!(" marks={}", sides_word(marks))
            }
            Terrain::Railroad(rail) => ground += &railroad_words(rail),
            _ => {}
        }
        for (key, sides) in [("wires", self.wires), ("tunnels", self.tunnels)] {
            if !sides.is_empty() && self.terrain.takes_wires() {
                ground += &format!(" {key}={}", sides_word(sides));
            }
        }
        if parts.is_empty() || ground != "floor" {
            parts.push(ground);
        }
        parts.join(" on ")
    }

    fn from_words(words: &str) -> Result<Self, String> {
        let (parts, settings) = split(words);
        let (mut cell, mut terrain) = (Self::default(), None);
        for name in &parts {
            let mut taken = false;
            match find(&PARTS, name)? {
                Part::Terrain(ground) => taken = terrain.replace(ground).is_some(),
                Part::Item(item) => taken = cell.item.replace(item).is_some(),
                Part::Actor(actor) => taken = cell.actor.replace(actor).is_some(),
                Part::NoSign => cell.no_sign = true,
                Part::Canopy => cell.canopy = true,
                Part::ThinWalls(more) => {
                    cell.thin_walls = cell.thin_walls.iter().chain(more.iter()).collect()
                }
            }
            if taken {
                return Err(format!(
                    "`{name}` is a second thing on its layer; a cell holds one actor, item and terrain"
                ));
            }
        }
        cell.terrain = terrain.unwrap_or_default();
        for (key, value) in &settings {
            apply_setting(&mut cell, key, value)?;
        }
        Ok(cell)
    }
}
