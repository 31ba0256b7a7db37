//! A level's map in the other game's terms.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use chipwright_formats::{Fault, dat};
use chipwright_level::{
    Board, Button, Color, Corner, Dir, Kind, Level, Pos, Ruleset, Sides, Size, Start,
    cc1::{self, Link, Tile},
    cc2::{self, Cell, Item, Terrain},
};
use chipwright_rules::{Game, steam_board};

use super::{Losses, rewire::rewire};

/// A C2M has no password, so a DAT's goes into the notes after these words, and comes back from there.
const PASSWORD_NOTE: &str = "Password: ";

/// The connections that the Steam rules give a level's brown and red buttons.
fn steam_links(level: &Level) -> Vec<Link> {
    Game::new(level, Ruleset::Steam, Start::standard(Ruleset::Steam))
        .map_or(Vec::new(), |game| game.links())
}

/// Makes a DAT level a Steam level, as `docs/reference/rules-steam.md` 15 describes.
pub(super) fn to_cc2(level: &mut Level, losses: &mut Losses) -> Result<(), Fault> {
    if let Board::Cc1(old) = &level.board {
        let needed = usize::from(old.chips_needed);
        let mut converted = steam_board(old).map_err(|reason| Fault::new(reason.to_string()))?;
        for lapse in &converted.lapses {
            losses.add(lapse.at, lapse.kind.to_string());
        }
        let chips = converted
            .board
            .cells_mut()
            .iter_mut()
            .filter(|cell| cell.item == Some(Item::Chip));
        chips
            .skip(needed)
            .for_each(|cell| cell.item = Some(Item::ExtraChip));
        let on_map = converted.board.chips_needed() as usize;
        if on_map < needed {
            losses.add(None, format!("the level needs {needed} chips, but a C2M can ask only for the {on_map} on its map"));
        }
        level.board = Board::Cc2(converted.board);
        let targets = |links: &[Link]| -> HashMap<Pos, Pos> {
            links
                .iter()
                .map(|link| (link.button, link.target))
                .collect()
        };
        let (wanted, found) = (targets(&converted.links), targets(&steam_links(level)));
        let in_words = |target: Option<&Pos>| target.map_or("nothing".into(), Pos::to_string);
        let is_wrong = |button: &Pos| wanted.get(button) != found.get(button);
        let wrong = Vec::from_iter(Size::CC1.cells().filter(is_wrong));
        let rewired = match &mut level.board {
            Board::Cc2(board) if !wrong.is_empty() => rewire(board, &wrong, &wanted),
            _ => HashSet::new(),
        };
        if level.size() != Size::CC1 {
            losses.add(
                None,
                "the map gains a walled-off margin at its right and foot, for wires",
            );
        }
        let wired: HashSet<_> = rewired
            .iter()
            .filter_map(|button| wanted.get(button))
            .collect();
        let is_wired_trap = |target: &Pos| {
            wired.contains(target)
                && matches!(&level.board, Board::Cc2(board) if matches!(board[*target].terrain, Terrain::Trap { .. }))
        };
        for button in Size::CC1
            .cells()
            .filter(|button| is_wrong(button) || rewired.contains(button))
        {
            let (was, is) = (in_words(wanted.get(&button)), in_words(found.get(&button)));
            let fate = match (rewired.contains(&button), wanted.contains_key(&button)) {
                (true, true) => {
                    "becomes a pink button wired to it, which may play a little differently".into()
                }
                (true, false) => "becomes a pink button with no wire".into(),
                (false, _) if found.get(&button).is_some_and(is_wired_trap) => {
                    format!("only opens {is} for a moment, as no room was found for a wire")
                }
                (false, _) => format!("works {is}, as no room was found for a wire"),
            };
            losses.add(
                button,
                format!("a C2M has no connections, so the button that worked {was} {fate}"),
            );
        }
    }
    if let (Board::Cc2(board), false) = (&mut level.board, level.password.is_empty()) {
        board.notes = format!("{PASSWORD_NOTE}{}\n{}", level.password, board.notes)
            .trim_end()
            .to_owned();
    }
    Ok(())
}

/// The level as [`to_cc2`] makes it, whatever that loses.
pub(crate) fn as_steam_level(level: &Level) -> Option<Level> {
    let mut level = level.clone();
    to_cc2(
        &mut level,
        &mut Losses {
            all: &mut Vec::new(),
            index: 0,
        },
    )
    .ok()?;
    Some(level)
}

/// The terrains that both games have, by name.
static COMMON_TERRAIN: LazyLock<HashMap<&str, Tile>> = LazyLock::new(|| {
    (0..0x33)
        .map(Tile::from_code)
        .map(|tile| (tile.name(), tile))
        .collect()
});

/// The nearest DAT tile, and whether it is the same thing.
fn terrain_tile(terrain: Terrain) -> (Tile, bool) {
    match terrain {
        Terrain::IceCorner(corner) => (Tile::IceCorner(corner), true),
        Terrain::ForceFloor(dir) => (Tile::ForceFloor(dir), true),
        Terrain::Teleport(color) => (Tile::Teleport, color == Color::Blue),
        Terrain::ToolThief => (Tile::Thief, true),
        Terrain::Trap { open } => (Tile::Trap, !open),
        Terrain::SteelWall
        | Terrain::CustomWall(_)
        | Terrain::RealGreenWall
        | Terrain::SwitchDoor { open: false } => (Tile::Wall, false),
        Terrain::Slime => (Tile::Water, false),
        Terrain::FlameJet { on: true } => (Tile::Fire, false),
        _ => COMMON_TERRAIN
            .get(terrain.name())
            .map_or((Tile::Floor, false), |&tile| (tile, true)),
    }
}

fn item_tile(item: Item) -> Option<Tile> {
    let tile = match item {
        Item::Chip | Item::ExtraChip => Tile::ComputerChip,
        Item::Bomb => Tile::Bomb,
        Item::Key(color) => Tile::Key(color),
        Item::Tool(tool) => Tile::Boots(tool),
        _ => return None,
    };
    tile.code().map(|_| tile)
}

fn actor_tile(actor: cc2::Actor, terrain: Terrain) -> Option<Tile> {
    let tile = match actor.kind {
        Kind::Chip => Tile::Chip(actor.facing),
        Kind::Block if matches!(terrain, Terrain::CloneMachine(_)) => {
            Tile::CloneBlock(actor.facing)
        }
        Kind::Block => Tile::Block,
        kind => Tile::Monster(kind, actor.facing),
    };
    tile.code().map(|_| tile)
}

fn thin_wall_tile(sides: Sides) -> Option<Tile> {
    let single = Dir::ALL
        .into_iter()
        .find(|&dir| sides == Sides::of(dir))
        .map(Tile::ThinWall);
    single.or((sides == Corner::SouthEast.walls()).then_some(Tile::ThinWallSouthEast))
}

/// A DAT cell that every ruleset can play: an actor over one other tile.
fn stack_of(cell: &Cell, at: Pos, losses: &mut Losses) -> (Tile, Tile) {
    let (mut ground, same) = terrain_tile(cell.terrain);
    if !same {
        losses.add(
            at,
            format!(
                "a DAT has no {}; it becomes {}",
                cell.terrain.name(),
                ground.name()
            ),
        );
    }
    let item = cell.item.map(|item| (item.name(), item_tile(item)));
    let walls = (!cell.thin_walls.is_empty())
        .then(|| ("thin walls like these", thin_wall_tile(cell.thin_walls)));
    for (name, tile) in item.into_iter().chain(walls) {
        match tile {
            Some(tile) if ground == Tile::Floor => ground = tile,
            Some(tile) => losses.add(
                at,
                format!(
                    "the {} cannot share a cell with the {}, and is left out",
                    tile.name(),
                    ground.name()
                ),
            ),
            None => losses.add(at, format!("a DAT has no {name}")),
        }
    }
    let extras = [
        (!cell.wires.is_empty() || !cell.tunnels.is_empty(), "wires"),
        (cell.no_sign, "no sign"),
        (cell.canopy, "canopy"),
    ];
    for (_, name) in extras.iter().filter(|extra| extra.0) {
        losses.add(at, format!("a DAT has no {name}"));
    }
    match cell
        .actor
        .map(|actor| (actor, actor_tile(actor, cell.terrain)))
    {
        Some((_, Some(tile))) => return (tile, ground),
        Some((actor, None)) if actor.kind == Kind::Melinda => {
            losses.add(at, "a DAT has no Melinda; she becomes Chip");
            return (Tile::Chip(actor.facing), ground);
        }
        Some((actor, None)) => losses.add(at, format!("a DAT has no {}", actor.kind.name())),
        None => {}
    }
    (ground, Tile::Floor)
}

/// Makes a Steam level a DAT level, with wall around a small map.
pub(super) fn to_cc1(level: &mut Level, losses: &mut Losses) {
    let Board::Cc2(old) = &level.board else {
        return;
    };
    let size = old.size();
    if size.width > 32 || size.height > 32 {
        losses.add(
            None,
            format!(
                "the map of {} by {} cells is cut to 32 by 32",
                size.width, size.height
            ),
        );
    }
    let mut board = cc1::Board::default();
    for pos in Size::CC1.cells() {
        let (upper, lower) = if size.contains(pos) {
            stack_of(&old[pos], pos, losses)
        } else {
            (Tile::Wall, Tile::Floor)
        };
        (board.upper[pos], board.lower[pos]) = (upper, lower);
        board.chips_needed += u16::from(
            size.contains(pos)
                && old[pos].item == Some(Item::Chip)
                && [upper, lower].contains(&Tile::ComputerChip),
        );
        if matches!(upper, Tile::Monster(..)) && lower != Tile::CloneMachine {
            board.monsters.push(pos);
        }
    }
    // The Steam rules move actors in reverse reading order.
    board.monsters.reverse();
    for link in steam_links(level)
        .into_iter()
        .filter(|link| Size::CC1.contains(link.button) && Size::CC1.contains(link.target))
    {
        match old[link.button].terrain {
            Terrain::Button(Button::Brown) => board.traps.push(link),
            Terrain::Button(Button::Red) => board.cloners.push(link),
            _ => {}
        }
    }
    let mut notes = old.notes.as_str();
    if let Some(rest) = notes.strip_prefix(PASSWORD_NOTE) {
        let (password, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        (level.password, notes) = (password.chars().take(dat::LONGEST_TEXT).collect(), rest);
    }
    if level.hint.is_empty() && old.hints.len() == 1 {
        level.hint = old.hints[0].clone();
    } else if !old.hints.is_empty() {
        losses.add(
            None,
            "a DAT level has one hint, so the extra hints are left out",
        );
    }
    if !notes.trim().is_empty() {
        losses.add(None, "a DAT has no place for the author's comment");
    }
    level.board = Board::Cc1(board);
}
