//! What opens each gate, frees each tank and fires each clone machine.
//!
//! Wires are not read. The engine is asked instead: each button is pressed on a copy of the map,
//! and whatever then differs from a control is what the button works.

use super::{AbstractMap, Cell, Surface, Traits};
use crate::actions::step::Step;
use crate::effort::Effort;
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{self, Actor, Item, Terrain};
use chipwright_level::{Board, Button, Dir, Kind, Level, Pos, Ruleset, Sides, Start};
use chipwright_rules::{Event, Game, Ground, What};
use std::collections::BTreeMap;

/// Moves for which the world is left to itself.
const IDLE_MOVES: u32 = 120;
/// Frames for a signal to cross a few logic gates.
const SETTLING: u32 = 24;
/// Buttons times cells, beyond which no more buttons are tried.
const MOST_WORK: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Control {
    pub(crate) button: usize,
    /// Whether the effect ends when the button is left.
    pub(crate) is_held: bool,
}

/// The buttons of one or more devices.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Circuit {
    /// Each of these works it alone.
    pub(crate) any: Vec<Control>,
    /// These work it if all are held down.
    pub(crate) all: Vec<usize>,
    /// Whether the green buttons work it too.
    pub(crate) is_green: bool,
    /// Whether it keeps being worked while the player does nothing.
    pub(crate) runs_itself: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Cloner {
    pub(crate) cell: usize,
    pub(crate) kind: Kind,
    pub(crate) facing: Dir,
}

pub(crate) struct Controls {
    /// The first has no buttons.
    pub(crate) circuits: Vec<Circuit>,
    /// By cell, the circuit of the gate, trap or clone machine in it.
    circuit_of: Vec<u32>,
    /// The circuits of the blue and the yellow tanks.
    pub(crate) tanks: [usize; 2],
    /// The circuit of the green buttons.
    pub(crate) green: usize,
    pub(crate) cloners: Vec<Cloner>,
    /// By cell, whether it is a button that works only while held down.
    pub(crate) is_held: Vec<bool>,
}

impl Controls {
    #[inline]
    pub(crate) fn circuit_of(&self, cell: usize) -> usize {
        self.circuit_of[cell] as usize
    }

    pub(crate) async fn find(game: &Game, effort: &Effort) -> Self {
        let map = AbstractMap::new(game);
        let is_busy = busy_cells(game, &map, effort).await;
        let buttons = |button: Button| {
            let cells = (0..map.cells.len())
                .filter(|&cell| map.cells[cell].surface == Surface::Button(button));
            Circuit {
                any: cells
                    .map(|button| Control {
                        button,
                        is_held: false,
                    })
                    .collect(),
                ..Circuit::default()
            }
        };
        let mut devices = BTreeMap::<usize, Circuit>::new();
        let green = buttons(Button::Green);
        let green_runs_itself = green.any.iter().any(|control| is_busy[control.button]);
        for pos in map.size.cells().filter(|&pos| obeys_green(game, pos)) {
            devices.insert(
                map.index(pos),
                Circuit {
                    is_green: true,
                    runs_itself: green_runs_itself,
                    ..Circuit::default()
                },
            );
        }
        for link in game.links() {
            let button = map.index(link.button);
            let is_held = map.cells[button].surface != Surface::Button(Button::Red);
            devices
                .entry(map.index(link.target))
                .or_default()
                .any
                .push(Control { button, is_held });
        }
        let cloners = cloners(game, &map);
        if game.ruleset() == Ruleset::Steam {
            Experiment::new(game, &map, &cloners)
                .run(&mut devices, effort)
                .await;
        }
        for cell in (0..is_busy.len()).filter(|&cell| is_busy[cell]) {
            devices.entry(cell).or_default().runs_itself = true;
        }

        let mut controls = Self {
            circuits: Vec::new(),
            circuit_of: vec![0; map.cells.len()],
            tanks: [0; 2],
            green: 0,
            cloners,
            is_held: vec![false; map.cells.len()],
        };
        let mut numbers = BTreeMap::new();
        let mut number = |mut circuit: Circuit| {
            circuit.runs_itself |= circuit.any.iter().any(|control| is_busy[control.button]);
            let held = circuit.any.iter().filter(|control| control.is_held);
            for &button in held.map(|control| &control.button).chain(&circuit.all) {
                controls.is_held[button] = true;
            }
            *numbers.entry(circuit).or_insert_with_key(|circuit| {
                controls.circuits.push(circuit.clone());
                controls.circuits.len() - 1
            })
        };
        number(Circuit::default());
        controls.green = number(green);
        controls.tanks = [Button::Blue, Button::Yellow].map(|button| number(buttons(button)));
        for (cell, circuit) in devices {
            controls.circuit_of[cell] = number(circuit) as u32;
        }
        controls
    }
}

fn obeys_green(game: &Game, pos: Pos) -> bool {
    match game.ground(pos) {
        Some(Ground::Cc1(stack)) => [stack.upper, stack.lower]
            .iter()
            .any(|tile| matches!(tile, Tile::ToggleWallOpen | Tile::ToggleWallShut)),
        Some(Ground::Cc2(cell)) => {
            matches!(cell.terrain, Terrain::ToggleWall { .. })
                || matches!(cell.item, Some(Item::GreenBomb | Item::GreenChip))
        }
        None => false,
    }
}

fn cloners(game: &Game, map: &AbstractMap) -> Vec<Cloner> {
    let cloner = |pos: Pos, (kind, facing): (Kind, Dir)| Cloner {
        cell: map.index(pos),
        kind,
        facing,
    };
    let pictured = map.size.cells().filter_map(|pos| match game.ground(pos)? {
        Ground::Cc1(stack)
            if stack.lower == Tile::CloneMachine || matches!(stack.upper, Tile::CloneBlock(_)) =>
        {
            Some(cloner(pos, stack.upper.actor()?))
        }
        _ => None,
    });
    let listed = game.actors().into_iter().filter(|actor| {
        map.cells[map.index(actor.at)].surface == Surface::Wall && !actor.who.kind.is_player()
    });
    let mut cloners: Vec<Cloner> = pictured
        .chain(listed.map(|actor| cloner(actor.at, (actor.who.kind, actor.facing))))
        .collect();
    cloners.sort_by_key(|cloner| cloner.cell);
    cloners.dedup_by_key(|cloner| cloner.cell);
    cloners
}

fn is_shut(game: &Game, pos: Pos) -> bool {
    Cell::of(game, pos).traits.has(Traits::SHUT)
}

/// By cell: whether a button there is pressed, a gate changes or a clone is made, again and again while the player stands still.
async fn busy_cells(root: &Game, map: &AbstractMap, effort: &Effort) -> Vec<bool> {
    let mut counts = vec![0_u32; map.cells.len()];
    let (mut game, mut before) = (root.clone(), root.clone());
    let has_devices = map.cells.iter().any(|cell| {
        matches!(
            cell.surface,
            Surface::Button(_) | Surface::Gate | Surface::Trap
        )
    });
    for _ in (0..IDLE_MOVES).filter(|_| has_devices) {
        before.clone_from(&game);
        for _ in 0..game.ruleset().ticks_per_move() {
            game.tick_observed(Default::default(), &mut |event: Event| {
                if matches!(event.what, What::Pressed(_) | What::Cloned)
                    && map.size.contains(event.at)
                {
                    counts[map.index(event.at)] += 1;
                }
            });
        }
        game.each_change(&before, |pos| {
            counts[map.index(pos)] += u32::from(is_shut(&game, pos) != is_shut(&before, pos))
        });
        effort.count(2);
        effort.pause_if_due().await;
    }
    counts.into_iter().map(|count| count > 2).collect()
}

/// Steam: the map with nobody on it but the clone machines' actors.
struct Experiment<'a> {
    map: &'a AbstractMap,
    bare: cc2::Board,
}

impl<'a> Experiment<'a> {
    fn new(game: &Game, map: &'a AbstractMap, cloners: &[Cloner]) -> Self {
        let mut bare = cc2::Board::new(map.size);
        for pos in map.size.cells() {
            if let Some(Ground::Cc2(cell)) = game.ground(pos) {
                bare[pos] = cell;
            }
        }
        for cloner in cloners {
            let cell = &mut bare[map.pos(cloner.cell)];
            if matches!(cell.terrain, Terrain::CloneMachine(_)) {
                cell.actor = Some(Actor::new(cloner.kind, cloner.facing));
            }
        }
        Self { map, bare }
    }

    async fn run(&self, devices: &mut BTreeMap<usize, Circuit>, effort: &Effort) {
        let is_unlinked = |pos: &Pos| {
            matches!(
                self.bare[*pos].terrain,
                Terrain::Button(Button::Gray | Button::Pink | Button::Black)
                    | Terrain::Switch { .. }
            )
        };
        let size = self.map.size;
        let buttons: Vec<Pos> = size
            .cells()
            .filter(is_unlinked)
            .take(MOST_WORK / size.area())
            .collect();
        let mut weighted = self.bare.clone();
        let is_spring = |pos: &Pos| {
            matches!(
                self.bare[*pos].terrain,
                Terrain::Button(Button::Pink | Button::Black)
            )
        };
        for &pos in buttons.iter().filter(|pos| is_spring(pos)) {
            weighted[pos].actor = Some(Actor::new(Kind::Block, Dir::North));
        }
        for &pos in &buttons {
            let button = self.map.index(pos);
            let [pressed, left] = self.press(self.bare.clone(), pos, effort).await;
            for &device in pressed
                .iter()
                .chain(left.iter().filter(|device| !pressed.contains(device)))
            {
                let is_held = is_spring(&pos)
                    && !left.contains(&device)
                    && self.map.cells[device].surface != Surface::Wall;
                devices
                    .entry(device)
                    .or_default()
                    .any
                    .push(Control { button, is_held });
            }
            // A gate that heeds this button only while all the others are down needs several at once.
            if is_spring(&pos) {
                let [together, _] = self.press(weighted.clone(), pos, effort).await;
                for device in together
                    .into_iter()
                    .filter(|device| !pressed.contains(device))
                {
                    devices.entry(device).or_default().all.push(button);
                }
            }
        }
    }

    /// The devices that differ from the control while Chip stands on a button, and after he has left it.
    async fn press(&self, mut board: cc2::Board, button: Pos, effort: &Effort) -> [Vec<usize>; 2] {
        let sides = Dir::ALL
            .into_iter()
            .filter_map(|dir| Some((button.step(dir.back(), board.size())?, dir)));
        let harm = |&(side, _): &(Pos, Dir)| match board[side].terrain {
            Terrain::Floor => 0,
            _ if !board[side].wires.is_empty() => 3,
            Terrain::Wall | Terrain::SteelWall | Terrain::CustomWall(_) | Terrain::Gravel => 1,
            _ => 2,
        };
        let Some((side, dir)) = sides.min_by_key(harm) else {
            return Default::default();
        };
        board[side].terrain = Terrain::Floor;
        for pos in [side, button] {
            let cell = &mut board[pos];
            (cell.item, cell.actor, cell.thin_walls) = (None, None, Sides::NONE);
        }
        board[side].actor = Some(Actor::new(Kind::Chip, dir));
        let level = Level::new(Board::Cc2(board));
        let mut game = Game::new(&level, Ruleset::Steam, Start::standard(Ruleset::Steam))
            .expect("Steam plays any board");
        wait(&mut game, SETTLING, effort).await;
        let (mut control, mut found) = (game.clone(), [Vec::new(), Vec::new()]);
        for (dir, devices) in [dir, dir.back()].into_iter().zip(&mut found) {
            Step::press(dir, Ruleset::Steam).play(&mut game);
            let end = game.now() + SETTLING;
            let (cloned, anyway) = (
                wait(&mut game, end, effort).await,
                wait(&mut control, end, effort).await,
            );
            devices.extend(
                cloned
                    .iter()
                    .filter(|pos| !anyway.contains(pos))
                    .map(|&pos| self.map.index(pos)),
            );
            game.each_change(&control, |pos| {
                if is_shut(&game, pos) != is_shut(&control, pos) {
                    devices.push(self.map.index(pos));
                }
            });
            devices.sort_unstable();
            devices.dedup();
        }
        found
    }
}

/// Plays on to this frame, and gives the clone machines that fired.
async fn wait(game: &mut Game, end: u32, effort: &Effort) -> Vec<Pos> {
    let mut cloned = Vec::new();
    while game.now() < end && game.outcome().is_none() {
        game.tick_observed(Default::default(), &mut |event: Event| {
            cloned.extend((event.what == What::Cloned).then_some(event.at));
        });
        effort.count(1);
        effort.pause_if_due().await;
    }
    cloned
}
