//! How a level starts, and which levels are refused (2, 14.3).

use super::actor::{Actor, CHIP};
use super::schedule::Schedule;
use super::terrain::CellSet;
use super::{Lynx, Progress};
use crate::Unplayable;
use crate::bit_set::BitSet;
use crate::grid::{Grid, Packed, Spot};
use crate::list::List;
use crate::rng::{Congruential, ShiftRegister};
use chipwright_level::cc1::{Board, Link, Reserved, Tile};
use chipwright_level::{Button, Dir, Keys, Kind, Ruleset, Start};
use std::sync::Arc;

/// What never changes during a game. The lists are of cells as they were at the start, in reading order.
#[derive(Debug)]
pub(super) struct Fixed {
    /// What each brown or red button works.
    pub(super) targets: Grid<Option<Spot>>,
    pub(super) teleports: Vec<Spot>,
    pub(super) toggle_walls: Vec<Spot>,
    pub(super) machines: Vec<Spot>,
    pub(super) chip_on_machine: bool,
    /// Without teeth, only the parity of the beat matters.
    pub(super) has_teeth: bool,
}

/// The first of `cells` after `from` in reading order, going round the map.
pub(super) fn next_after(cells: &[Spot], from: Spot) -> impl Iterator<Item = Spot> {
    let (before, after) = cells.split_at(cells.partition_point(|&cell| cell <= from));
    after.iter().chain(before).copied()
}

/// A tile as Lynx plays it (2.1), or `None` if pedantic Lynx refuses it (2.4).
#[inline]
fn convert(tile: Tile, pedantic: bool) -> Option<Packed> {
    use Reserved::{BurnedChip, CharredChip, DrownedChip, FakeExit1, FakeExit2, Unused20};
    match tile {
        Tile::Reserved(
            Unused20 | DrownedChip | BurnedChip | CharredChip | FakeExit1 | FakeExit2,
        )
        | Tile::Unknown(_) => (!pedantic).then_some(Packed::WALL),
        Tile::ThinWall(Dir::North | Dir::West) if pedantic => None,
        _ => Some(Packed::load(tile)),
    }
}

/// The terrain, and the actors in slot order (2.2).
fn split_layers(board: &Board, pedantic: bool) -> Result<(Grid<Packed>, Vec<Actor>), Unplayable> {
    let mut map = Grid([Packed::FLOOR; 1024]);
    let mut actors = Vec::new();
    for (spot, (&upper, &lower)) in
        Spot::all().zip(board.upper.tiles().iter().zip(board.lower.tiles()))
    {
        let terrain = match upper.actor() {
            None if matches!(lower, Tile::Floor) => upper,
            Some((kind, facing)) if lower.actor().is_none() => {
                let aimless = pedantic
                    && kind == Kind::Block
                    && matches!(lower, Tile::Ice | Tile::IceCorner(_));
                actors.push(Actor {
                    aimless,
                    ..Actor::new(
                        kind,
                        spot,
                        if kind == Kind::Chip {
                            Dir::South
                        } else {
                            facing
                        },
                    )
                });
                lower
            }
            _ => return Err(Unplayable::Buried(spot.pos())),
        };
        map[spot] = convert(terrain, pedantic).ok_or(Unplayable::Tile(spot.pos()))?;
    }
    let chips: Vec<usize> = (0..actors.len())
        .filter(|&slot| actors[slot].kind == Kind::Chip)
        .collect();
    let [chip] = chips[..] else {
        return Err(Unplayable::Players(chips.len()));
    };
    actors.swap(CHIP, chip);
    for actor in &actors[1..] {
        map[actor.at].mark(true);
    }
    Ok((map, actors))
}

impl Fixed {
    fn new(board: &Board, map: &Grid<Packed>, actors: &[Actor], pedantic: bool) -> Self {
        let (mut teleports, mut toggle_walls, mut machines, mut traps, mut buttons) =
            Default::default();
        for spot in Spot::all() {
            let list: &mut Vec<Spot> = match map[spot].tile() {
                Tile::Teleport => &mut teleports,
                Tile::ToggleWallOpen | Tile::ToggleWallShut => &mut toggle_walls,
                Tile::CloneMachine => &mut machines,
                Tile::Trap => &mut traps,
                Tile::Button(Button::Brown | Button::Red) => &mut buttons,
                _ => continue,
            };
            list.push(spot);
        }
        let mut targets = Grid([None; 1024]);
        for button in buttons {
            let is_brown = map[button].is(Tile::Button(Button::Brown));
            let (links, cells): (&[Link], &[Spot]) = if is_brown {
                (&board.traps, &traps)
            } else {
                (&board.cloners, &machines)
            };
            let mut listed = links
                .iter()
                .filter(|link| link.button == button.pos())
                .filter_map(|link| Spot::from_pos(link.target));
            targets[button] = if pedantic {
                next_after(cells, button).next()
            } else {
                listed.find(|target| cells.contains(target))
            };
        }
        Self {
            targets,
            teleports,
            toggle_walls,
            machines,
            chip_on_machine: map[actors[CHIP].at].is(Tile::CloneMachine),
            has_teeth: actors.iter().any(|actor| actor.kind == Kind::Teeth),
        }
    }
}

impl Lynx {
    pub(crate) fn new(
        board: &Board,
        time_limit: u16,
        ruleset: Ruleset,
        start: Start,
    ) -> Result<Self, Unplayable> {
        let pedantic = ruleset == Ruleset::LynxPedantic;
        let (map, actors) = split_layers(board, pedantic)?;
        let fixed = Fixed::new(board, &map, &actors, pedantic);
        let capacity = actors.len().max(if fixed.machines.is_empty() {
            0
        } else {
            Self::most_slots(pedantic)
        });
        let (mut slots, mut schedule) = (
            List::with_capacity(capacity),
            Schedule::with_capacity(capacity),
        );
        slots.extend_from_slice(&actors);
        schedule.reset(actors.len());
        let game = Progress {
            now: 0,
            time: 0,
            time_limit,
            stepping: start.stepping % 8,
            pedantic,
            chips_needed: board.chips_needed.cast_signed(),
            keys: [0; 4],
            boots: [false; 4],
            held: Keys::NONE,
            stuck: pedantic
                && matches!(map[actors[CHIP].at].tile(), Tile::Ice | Tile::IceCorner(_)),
            won: false,
            first_death: None,
            ending: None,
            outcome: None,
            toggle_pending: false,
            dial: start.first_slide.left(),
            walkers: ShiftRegister::default(),
            blobs: Congruential::new(start.seed),
            breached: false,
            pending_wall: None,
            watched: None,
            remembered: None,
            revision: 0,
            glitches: crate::Glitches::NONE,
            any_turn_order: false,
            any_on_teleport: !fixed.teleports.is_empty(),
        };
        Ok(Self {
            fixed: Arc::new(fixed),
            map,
            splashes: CellSet::default(),
            game,
            slots,
            schedule,
            boxed: BitSet::with_capacity(capacity),
            pacing: BitSet::with_capacity(capacity),
            awaited: CellSet::default(),
        })
    }
}
