//! The drawing tools, and other changes to one level's map.

use std::collections::{BTreeMap, BTreeSet};

use chipwright_check::insert_trap_link;
use chipwright_level::cc1::{Link, Tile};
use chipwright_level::cc2::{self, Terrain};
use chipwright_level::{Board, Button, Dir, Level, Pos, Sides, Size};

use crate::brush::onto_stack;
use crate::cells::{holds, keeping_count_and_hints};
use crate::symmetry::{corner_with, track_with};
use crate::{Brush, Content, Depth, set_cells};

/// Some of a map's cells, in reading order. They need not make a rectangle.
pub type Cells = BTreeSet<Pos>;

/// The cells of a straight line. Each shares a side with the one before.
pub fn line(from: Pos, to: Pos) -> Vec<Pos> {
    let (wide, tall) = (
        i32::from(from.x.abs_diff(to.x)),
        i32::from(from.y.abs_diff(to.y)),
    );
    let towards = |at: u8, goal: u8| if goal > at { at + 1 } else { at - 1 };
    let (mut cells, mut at, mut across, mut down) = (vec![from], from, 0, 0);
    while at != to {
        if (2 * across + 1) * tall < (2 * down + 1) * wide {
            (at.x, across) = (towards(at.x, to.x), across + 1);
        } else {
            (at.y, down) = (towards(at.y, to.y), down + 1);
        }
        cells.push(at);
    }
    cells
}

/// Every cell of the box with these opposite corners.
pub fn filled_box(a: Pos, b: Pos) -> Cells {
    (a.y.min(b.y)..=a.y.max(b.y))
        .flat_map(|y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| Pos::new(x, y)))
        .collect()
}

/// The edge of that box.
pub fn outline(a: Pos, b: Pos) -> Cells {
    filled_box(a, b)
        .into_iter()
        .filter(|pos| [a.x, b.x].contains(&pos.x) || [a.y, b.y].contains(&pos.y))
        .collect()
}

/// The cells that are just like `start` and joined to it.
pub fn flood(level: &Level, start: Pos) -> Cells {
    let (size, wanted) = (level.size(), Content::at(level, start));
    let mut reached = vec![false; size.area()];
    let mut frontier = Vec::from_iter(wanted.map(|_| start));
    while let Some(pos) = frontier.pop() {
        if !reached[size.index(pos)] && Content::at(level, pos) == wanted {
            reached[size.index(pos)] = true;
            frontier.extend(Dir::ALL.into_iter().filter_map(|dir| pos.step(dir, size)));
        }
    }
    size.cells()
        .filter(|&pos| reached[size.index(pos)])
        .collect()
}

/// Every cell with the same thing on top as `like`, whichever way it faces.
pub fn similar(level: &Level, like: Pos) -> Cells {
    let top = |pos| Content::at(level, pos).map(|content| content.layers()[0].name());
    let wanted = top(like);
    level
        .size()
        .cells()
        .filter(|&pos| top(pos) == wanted)
        .collect()
}

fn drawn(level: &Level, pos: Pos, brush: Brush, depth: Depth) -> Option<(Pos, Content)> {
    match (Content::at(level, pos)?, brush) {
        (Content::Cc1(stack), Brush::Tile(tile)) => {
            Some((pos, Content::Cc1(onto_stack(tile, stack, depth))))
        }
        (Content::Cc1(_), _) | (_, Brush::Tile(_)) => None,
        (Content::Cc2(cell), _) => Some((pos, Content::Cc2(brush.onto_cell(cell, depth)))),
    }
}

/// Draws once on each of the cells.
///
/// A DAT level has one Chip, so at the natural depth he moves to the last of them.
pub fn paint(level: &mut Level, cells: impl IntoIterator<Item = Pos>, brush: Brush, depth: Depth) {
    let mut cells: Vec<Pos> = cells.into_iter().collect();
    if let (Board::Cc1(board), Brush::Tile(Tile::Chip(_)), Depth::Natural, Some(&last)) =
        (&level.board, brush, depth, cells.last())
    {
        let players: Vec<Pos> = Size::CC1
            .cells()
            .filter(|&pos| matches!(board.upper[pos], Tile::Chip(_)))
            .collect();
        if players.len() == 1 {
            paint(level, players, Brush::Tile(Tile::Floor), depth);
        }
        cells = vec![last];
    }
    let changes: Vec<_> = cells
        .into_iter()
        .filter_map(|pos| drawn(level, pos, brush, depth))
        .collect();
    set_cells(level, changes);
}

/// Draws along a stroke whose cells each adjoin the one before. Force floors, ice, wires, tracks
/// and facings follow its turns.
pub fn paint_path(level: &mut Level, stroke: &[Pos], brush: Brush, depth: Depth) {
    let size = level.size();
    let way = |from: Option<&Pos>, to: Option<&Pos>| {
        Dir::ALL
            .into_iter()
            .find(|&dir| to.is_some() && from.and_then(|from| from.step(dir, size)) == to.copied())
    };
    let mut changes = BTreeMap::new();
    for (index, pos) in stroke.iter().enumerate() {
        let arriving = way(stroke.get(index.wrapping_sub(1)), Some(pos));
        let leaving = way(Some(pos), stroke.get(index + 1));
        let joined: Sides = arriving.map(Dir::back).into_iter().chain(leaving).collect();
        let current = changes.get(pos).copied().or(Content::at(level, *pos));
        let changed = match (current, brush, leaving.or(arriving)) {
            (Some(Content::Cc2(mut cell)), Brush::Wire, Some(_)) => {
                if cell.terrain.takes_wires() {
                    cell.wires = cell.wires.iter().chain(joined.iter()).collect();
                }
                Some(Content::Cc2(cell))
            }
            (Some(Content::Cc2(cell)), Brush::Track(_), Some(dir)) => {
                let track = track_with(joined).or(track_with(Sides::of(dir).with(dir.back())));
                track.map(|track| Content::Cc2(Brush::Track(track).onto_cell(cell, Depth::Natural)))
            }
            (_, _, heading) => drawn(level, *pos, following(brush, heading, joined), depth)
                .map(|(_, content)| content),
        };
        changes.extend(changed.map(|content| (*pos, content)));
    }
    set_cells(level, changes);
}

fn following(brush: Brush, heading: Option<Dir>, joined: Sides) -> Brush {
    let corner = corner_with(joined.turned(2));
    match (brush, heading) {
        (Brush::Tile(Tile::Ice | Tile::IceCorner(_)), Some(_)) => {
            Brush::Tile(corner.map_or(Tile::Ice, Tile::IceCorner))
        }
        (Brush::Terrain(Terrain::Ice | Terrain::IceCorner(_)), Some(_)) => {
            Brush::Terrain(corner.map_or(Terrain::Ice, Terrain::IceCorner))
        }
        _ => std::iter::successors(Some(brush), |brush| {
            Some(brush.turned(crate::Symmetry::RIGHT))
        })
        .take(4)
        .find(|turned| turned.facing() == heading)
        .unwrap_or(brush),
    }
}

/// Opens the shut toggle walls and shuts the open ones.
pub fn flip_toggle_walls(level: &mut Level) {
    match &mut level.board {
        Board::Cc1(board) => {
            for tile in board
                .upper
                .tiles_mut()
                .iter_mut()
                .chain(board.lower.tiles_mut())
            {
                *tile = match *tile {
                    Tile::ToggleWallOpen => Tile::ToggleWallShut,
                    Tile::ToggleWallShut => Tile::ToggleWallOpen,
                    other => other,
                };
            }
        }
        Board::Cc2(board) => {
            for cell in board.cells_mut() {
                if let Terrain::ToggleWall { open } = &mut cell.terrain {
                    *open = !*open;
                }
            }
        }
    }
}

/// Why two cells cannot be connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectError {
    /// The level is a Steam level.
    #[error("In a Steam level each button finds its own target: the next one in reading order.")]
    Steam,
    /// The cells are not a button and something that it works.
    #[error("Connect a red button to a clone machine, or a brown button to a trap.")]
    Mismatch,
}

/// Connects a button and its target, given in either order. A button that was connected keeps its
/// place in the list, unless that would part a trap's connections.
pub fn connect(level: &mut Level, a: Pos, b: Pos) -> Result<(), ConnectError> {
    let Board::Cc1(board) = &mut level.board else {
        return Err(ConnectError::Steam);
    };
    for (button, target) in [(a, b), (b, a)] {
        let has = |pos, tile| board.stack(pos).is_some_and(|stack| holds(stack, tile));
        let link = Link { button, target };
        if has(button, Tile::Button(Button::Red)) && has(target, Tile::CloneMachine) {
            match board.cloners.iter_mut().find(|old| old.button == button) {
                Some(old) => *old = link,
                None => board.cloners.push(link),
            }
        } else if has(button, Tile::Button(Button::Brown)) && has(target, Tile::Trap) {
            let old = board.traps.iter().position(|old| old.button == button);
            old.inspect(|&place| {
                board.traps.remove(place);
            });
            insert_trap_link(&mut board.traps, link, old.unwrap_or(usize::MAX));
        } else {
            continue;
        }
        return Ok(());
    }
    Err(ConnectError::Mismatch)
}

/// Gives a Steam map a new extent, keeping its top left corner. A DAT map has only one.
pub fn resize(level: &mut Level, size: Size) {
    keeping_count_and_hints(level, |level, _| {
        let Board::Cc2(old) = &mut level.board else {
            return;
        };
        let mut new = cc2::Board::new(size);
        for pos in new.size().cells().filter(|&pos| old.size().contains(pos)) {
            new[pos] = old[pos];
        }
        (new.options, new.hints, new.notes) = (old.options, old.hints.clone(), old.notes.clone());
        *old = new;
    });
}

/// Removes the connections that start or end in a cell.
pub fn disconnect(level: &mut Level, pos: Pos) {
    if let Board::Cc1(board) = &mut level.board {
        for links in [&mut board.traps, &mut board.cloners] {
            links.retain(|link| link.button != pos && link.target != pos);
        }
    }
}

/// Moves the first player to another cell, for a playtest from there.
pub fn move_player(level: &mut Level, to: Pos) {
    let player_at = |pos| match Content::at(level, pos)?
        .layers()
        .into_iter()
        .find(|brush| !matches!(brush, Brush::Canopy))?
    {
        brush @ Brush::Tile(Tile::Chip(_)) => Some((pos, brush)),
        brush @ Brush::Actor(actor) if actor.kind.is_player() => Some((pos, brush)),
        _ => None,
    };
    let found = level.size().cells().find_map(player_at);
    let chip = match &mut level.board {
        Board::Cc1(_) => Brush::Tile(Tile::Chip(Dir::South)),
        Board::Cc2(board) => {
            found
                .into_iter()
                .for_each(|(pos, _)| board[pos].actor = None);
            Brush::Actor(cc2::Actor::new(chipwright_level::Kind::Chip, Dir::South))
        }
    };
    paint(
        level,
        [to],
        found.map_or(chip, |(_, player)| player),
        Depth::Natural,
    );
}
