//! A DAT level as the Steam rules play it (15).

use crate::Unplayable;
use chipwright_level::cc1::{self, Link, Reserved, Stack, Tile};
use chipwright_level::cc2::{self, Actor, BlobMode, Cell, Item, Style, Terrain, View};
use chipwright_level::{Button, Color, Dir, Kind, Pos, Sides, Size};
use std::fmt;

/// A DAT map in the second game's terms. The chips needed stay the DAT's own number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The map.
    pub board: cc2::Board,
    /// What each button works, in the reading order of the buttons. A C2M file has no place for these.
    pub links: Vec<Link>,
    /// What did not carry over.
    pub lapses: Vec<ConversionLoss>,
}

/// Something in a DAT level that Steam rules cannot hold (15.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConversionLoss {
    /// The cell, unless it concerns the whole level.
    pub at: Option<Pos>,
    /// What it is.
    pub kind: ConversionLossKind,
}

/// The kinds of [`ConversionLoss`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConversionLossKind {
    /// This lower tile wants the same layer as the upper, and is dropped.
    Dropped(Tile),
    /// This lower tile was buried, and is no longer.
    Surfaced(Tile),
    /// This tile has no counterpart, and becomes a wall.
    Replaced(Tile),
    /// A button has several targets, and keeps the first.
    SeveralTargets,
    /// A connection leaves the map.
    LinkOffMap,
    /// A monster that the list leaves out will move.
    Unlisted,
    /// Monsters will move in reverse reading order, which is not the list's.
    ListOrder,
    /// The level has this many Chips. With none it is won at once; with several, all must leave.
    Players(usize),
}

impl fmt::Display for ConversionLossKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dropped(tile) => write!(f, "the buried {} is dropped", tile.name()),
            Self::Surfaced(tile) => write!(f, "the buried {} comes to the surface", tile.name()),
            Self::Replaced(tile) => write!(f, "the {} becomes a wall", tile.name()),
            Self::SeveralTargets => f.write_str("the button keeps only its first target"),
            Self::LinkOffMap => f.write_str("a connection that leaves the map is dropped"),
            Self::Unlisted => f.write_str("the monster is not in the monster list, but will move"),
            Self::ListOrder => {
                f.write_str("monsters move in reverse reading order, not the monster list's")
            }
            Self::Players(0) => f.write_str("there is no Chip, so the level is won at once"),
            Self::Players(count) => {
                write!(f, "there are {count} Chips, and all must reach an exit")
            }
        }
    }
}

/// A tile's counterpart, from the bottom layer up.
#[derive(Clone, Copy)]
enum Part {
    Nothing,
    Terrain(Terrain),
    Item(Item),
    Overlay(Sides),
    Actor(Actor),
}

/// The table in 15.2.
fn counterpart(tile: Tile) -> Option<Part> {
    Some(Part::Terrain(match tile {
        Tile::Floor => return Some(Part::Nothing),
        Tile::ComputerChip => return Some(Part::Item(Item::Chip)),
        Tile::Bomb => return Some(Part::Item(Item::Bomb)),
        Tile::Key(color) => return Some(Part::Item(Item::Key(color))),
        Tile::Boots(boots) => return Some(Part::Item(Item::Tool(boots))),
        Tile::ThinWall(_) | Tile::ThinWallSouthEast => return Some(Part::Overlay(tile.walls())),
        Tile::Reserved(Reserved::IceBlock) => {
            return Some(Part::Actor(Actor::new(Kind::IceBlock, Dir::North)));
        }
        Tile::Block | Tile::CloneBlock(_) | Tile::Monster(..) | Tile::Chip(_) => {
            return tile
                .actor()
                .map(|(kind, facing)| Part::Actor(Actor::new(kind, facing)));
        }
        Tile::Unknown(_) => return None,
        Tile::Wall | Tile::Void => Terrain::Wall,
        Tile::Water => Terrain::Water,
        Tile::Fire => Terrain::Fire,
        Tile::Dirt => Terrain::Dirt,
        Tile::Ice => Terrain::Ice,
        Tile::Gravel => Terrain::Gravel,
        Tile::HiddenWall => Terrain::HiddenWall,
        Tile::ForceFloor(dir) => Terrain::ForceFloor(dir),
        Tile::InvisibleWall
        | Tile::Reserved(Reserved::Unused20 | Reserved::Unused36 | Reserved::Unused37) => {
            Terrain::InvisibleWall
        }
        Tile::RandomForceFloor => Terrain::RandomForceFloor,
        Tile::Exit => Terrain::Exit,
        Tile::Socket => Terrain::Socket,
        Tile::Hint => Terrain::Hint,
        Tile::RecessedWall => Terrain::RecessedWall,
        Tile::Door(color) => Terrain::Door(color),
        Tile::IceCorner(corner) => Terrain::IceCorner(corner),
        Tile::FakeBlueWall => Terrain::FakeBlueWall,
        Tile::RealBlueWall => Terrain::RealBlueWall,
        Tile::Thief => Terrain::ToolThief,
        Tile::Button(button) => Terrain::Button(button),
        Tile::ToggleWallShut => Terrain::ToggleWall { open: false },
        Tile::ToggleWallOpen => Terrain::ToggleWall { open: true },
        Tile::Teleport => Terrain::Teleport(Color::Blue),
        Tile::Trap => Terrain::Trap { open: false },
        Tile::CloneMachine => Terrain::CloneMachine(None),
        Tile::Reserved(_) | Tile::Swimmer(_) => Terrain::CustomWall(Style::Green),
    }))
}

fn convert_cell(
    Stack { upper, lower }: Stack,
    mut lose: impl FnMut(ConversionLossKind),
) -> Option<Cell> {
    if let (Tile::Reserved(Reserved::IceBlock), Tile::CloneBlock(facing)) = (upper, lower) {
        return Some(Cell {
            actor: Some(Actor::new(Kind::IceBlock, facing)),
            ..Terrain::CloneMachine(None).into()
        });
    }
    let (top, bottom) = (counterpart(upper)?, counterpart(lower)?);
    match (top, bottom) {
        (Part::Terrain(_), Part::Terrain(_))
        | (Part::Item(_), Part::Item(_))
        | (Part::Overlay(_), Part::Overlay(_))
        | (Part::Actor(_), Part::Actor(_)) => lose(ConversionLossKind::Dropped(lower)),
        (_, Part::Nothing)
        | (Part::Actor(_), _)
        | (Part::Item(_) | Part::Overlay(_), Part::Terrain(_)) => {}
        _ => lose(ConversionLossKind::Surfaced(lower)),
    }
    let mut cell = Cell::default();
    for (tile, part) in [(lower, bottom), (upper, top)] {
        match part {
            Part::Nothing => {}
            Part::Item(item) => cell.item = Some(item),
            Part::Overlay(walls) => cell.thin_walls = walls,
            Part::Actor(actor) => cell.actor = Some(actor),
            Part::Terrain(terrain) => {
                cell.terrain = terrain;
                if matches!(tile, Tile::Reserved(_) | Tile::Swimmer(_) | Tile::Void) {
                    lose(ConversionLossKind::Replaced(tile));
                }
            }
        }
    }
    Some(cell)
}

/// Converts a DAT map as the Steam rules do before playing it. Only an unknown tile makes that impossible.
pub fn steam_board(dat: &cc1::Board) -> Result<Converted, Unplayable> {
    let mut board = cc2::Board::new(Size::CC1);
    (
        board.options.view,
        board.options.cc1_boots,
        board.options.blobs,
    ) = (View::Nine, true, BlobMode::Deterministic);
    let mut lapses = Vec::new();
    for pos in Size::CC1.cells() {
        let stack = Stack {
            upper: dat.upper[pos],
            lower: dat.lower[pos],
        };
        let mut lose = |kind: ConversionLossKind| {
            lapses.push(ConversionLoss {
                at: Some(pos),
                kind,
            })
        };
        board[pos] = convert_cell(stack, &mut lose).ok_or(Unplayable::Tile(pos))?;
        if matches!(stack.upper, Tile::Monster(..))
            && stack.lower != Tile::CloneMachine
            && !dat.monsters.contains(&pos)
        {
            lose(ConversionLossKind::Unlisted);
        }
    }
    let links = convert_links(dat, &board, &mut lapses);
    if !dat.monsters.iter().rev().is_sorted() {
        lapses.push(ConversionLoss {
            at: None,
            kind: ConversionLossKind::ListOrder,
        });
    }
    let players = board
        .cells()
        .iter()
        .filter(|cell| cell.actor.is_some_and(|actor| actor.kind.is_player()))
        .count();
    if players != 1 {
        lapses.push(ConversionLoss {
            at: None,
            kind: ConversionLossKind::Players(players),
        });
    }
    Ok(Converted {
        board,
        links,
        lapses,
    })
}

/// 15.3.
fn convert_links(
    dat: &cc1::Board,
    board: &cc2::Board,
    lapses: &mut Vec<ConversionLoss>,
) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let kinds = [
        (&dat.traps, Button::Brown, Terrain::Trap { open: false }),
        (&dat.cloners, Button::Red, Terrain::CloneMachine(None)),
    ];
    for (listed, button, target) in kinds {
        for &link in listed {
            if !Size::CC1.contains(link.button) || !Size::CC1.contains(link.target) {
                lapses.push(ConversionLoss {
                    at: Some(link.button).filter(|&pos| Size::CC1.contains(pos)),
                    kind: ConversionLossKind::LinkOffMap,
                });
            } else if board[link.button].terrain == Terrain::Button(button)
                && board[link.target].terrain == target
            {
                match links.iter().find(|earlier| earlier.button == link.button) {
                    None => links.push(link),
                    Some(earlier) if earlier.target != link.target => lapses.push(ConversionLoss {
                        at: Some(link.button),
                        kind: ConversionLossKind::SeveralTargets,
                    }),
                    Some(_) => {}
                }
            }
        }
    }
    links.sort_by_key(|link| link.button);
    links
}
