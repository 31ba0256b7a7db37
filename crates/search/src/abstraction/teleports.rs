//! The order in which teleports are tried.

use super::AbstractMap;
use chipwright_level::Color;
use chipwright_level::cc2::Terrain;
use chipwright_rules::{Game, Ground};

#[derive(Clone, Copy)]
pub(crate) struct Teleport {
    pub(crate) cell: usize,
    /// The place of the one that is tried after it.
    pub(crate) next: usize,
    /// Whether the player may leave it in any direction.
    pub(crate) turns: bool,
    /// Whether chance or a wire may pass it over although its way out is free.
    pub(crate) may_be_skipped: bool,
}

/// The teleports in reading order.
pub(crate) fn teleports(game: &Game, map: &AbstractMap) -> Vec<Teleport> {
    let cells = map.teleports();
    let networks: Vec<(Color, bool)> = cells
        .iter()
        .map(|&cell| match game.ground(map.pos(cell)) {
            Some(Ground::Cc2(cell)) if let Terrain::Teleport(color) = cell.terrain => {
                (color, !cell.wires.is_empty())
            }
            _ => (Color::Blue, false),
        })
        .collect();
    let count = cells.len();
    let teleport = |place: usize| {
        let (color, is_wired) = networks[place];
        let stride = if color == Color::Red { 1 } else { count - 1 };
        let is_joined = |&other: &usize| {
            networks[other].0 == color && (color != Color::Blue || networks[other].1 == is_wired)
        };
        Teleport {
            cell: cells[place],
            next: (1..count)
                .map(|steps| (place + steps * stride) % count)
                .find(is_joined)
                .unwrap_or(place),
            turns: color != Color::Blue,
            may_be_skipped: is_wired || color == Color::Green,
        }
    };
    (0..count).map(teleport).collect()
}
