//! Working out the circuits, once, when a level loads (W1, W2).

use chipwright_level::cc2::{Board, Cell, Gate, Terrain};
use chipwright_level::{Button, Color, Dir, Pos, Sides, Size};

/// A circuit's number.
pub(super) type Circuit = usize;

/// The neighbour for wires and hooks, to which the end of one row is next to the start of the next.
pub(super) fn wrapping_step(size: Size, pos: Pos, dir: Dir) -> Option<Pos> {
    let (dx, dy) = dir.delta();
    let index = size
        .index(pos)
        .checked_add_signed(isize::from(dx) + isize::from(dy) * isize::from(size.width))?;
    (index < size.area()).then(|| size.pos(index))
}

/// A gate or counter and the circuits at its terminals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Logic {
    pub(super) at: Pos,
    /// `None` for a counter.
    pub(super) gate: Option<Gate>,
    /// Left and right; back twice for a NOT gate; up and down for a counter.
    pub(super) inputs: [Circuit; 2],
    /// The front, or a counter's carry.
    pub(super) output: Circuit,
    /// A counter's borrow.
    pub(super) second_output: Circuit,
}

/// Who is on one circuit.
#[derive(Debug, Default)]
pub(super) struct Members {
    cells: Vec<Pos>,
    /// Places in [`Circuits::logic`] of those that read it.
    pub(super) readers: Vec<usize>,
    /// Places in [`Circuits::receivers`].
    pub(super) receivers: Vec<usize>,
}

/// Each list is in reading order.
#[derive(Debug, Default)]
pub(super) struct Circuits {
    width: usize,
    /// The circuit at each side of each cell. Empty if the level has no terminal.
    terminals: Vec<[Option<u32>; 4]>,
    pub(super) members: Vec<Members>,
    pub(super) logic: Vec<Logic>,
    /// The wired receivers that the device phase visits.
    pub(super) receivers: Vec<Pos>,
    /// The wired switches and black buttons.
    pub(super) sources: Vec<Pos>,
}

fn is_receiver(terrain: Terrain) -> bool {
    use Terrain::{
        CloneMachine, FlameJet, ForceFloor, Railroad, SwitchDoor, Swivel, ToggleWall,
        Transmogrifier, Trap,
    };
    matches!(
        terrain,
        ForceFloor(_)
            | ToggleWall { .. }
            | SwitchDoor { .. }
            | FlameJet { .. }
            | Swivel(_)
            | Railroad(_)
            | Trap { .. }
            | CloneMachine(_)
            | Transmogrifier
    )
}

/// A cell's terminals, unless it is a receiver.
fn own_terminals(cell: &Cell) -> Sides {
    match cell.terrain {
        Terrain::Gate(Gate::Not, front) => Sides::of(front).with(front.back()),
        Terrain::Gate(_, front) => Sides::ALL.without(front.back()),
        Terrain::Counter(_) => Sides::ALL,
        Terrain::Transmogrifier => Sides::NONE,
        terrain if terrain.takes_wires() => cell.wires,
        _ => Sides::NONE,
    }
}

fn mouths(cell: &Cell) -> Sides {
    if matches!(cell.terrain, Terrain::Floor) {
        cell.tunnels
    } else {
        Sides::NONE
    }
}

/// The sides that `side` is joined to inside the cell.
fn joined(cell: &Cell, side: Dir) -> impl Iterator<Item = Dir> {
    let (wires, opposite) = (cell.wires, Sides::of(side.back()));
    let sides = match cell.terrain {
        Terrain::Floor | Terrain::SteelWall if wires == Sides::ALL => opposite,
        Terrain::Floor | Terrain::SteelWall | Terrain::Teleport(Color::Blue) => wires,
        Terrain::Button(Button::Black) => opposite,
        _ => Sides::NONE,
    };
    sides.iter().filter(move |&side| wires.has(side))
}

/// The cell whose mouth pairs with this one. Mouths nest like brackets.
fn tunnel_partner(board: &Board, start: Pos, side: Dir) -> Option<Pos> {
    let mut depth = 0_u32;
    for pos in std::iter::successors(start.step(side, board.size()), |pos| {
        pos.step(side, board.size())
    }) {
        if mouths(&board[pos]).has(side.back()) {
            let Some(shallower) = depth.checked_sub(1) else {
                return Some(pos);
            };
            depth = shallower;
        }
        depth += u32::from(mouths(&board[pos]).has(side));
    }
    None
}

/// The cell with the terminal that this one meets outside its own cell.
fn far_end(board: &Board, pos: Pos, side: Dir) -> Option<Pos> {
    let cell = &board[pos];
    if mouths(cell).has(side) {
        return tunnel_partner(board, pos, side)
            .filter(|&partner| board[partner].wires.has(side.back()));
    }
    wrapping_step(board.size(), pos, side).filter(|&next| {
        let other = &board[next];
        (own_terminals(other).has(side.back()) && !mouths(other).has(side.back()))
            || (is_receiver(other.terrain) && !is_receiver(cell.terrain))
    })
}

impl Circuits {
    pub(super) fn new(board: &Board) -> Self {
        let size = board.size();
        let mut circuits = Self {
            width: size.width.into(),
            ..Self::default()
        };
        for (pos, cell) in size.cells().zip(board.cells()) {
            for side in own_terminals(cell).iter() {
                circuits.terminals.resize(size.area(), [None; 4]);
                if circuits.at(pos, side).is_none() {
                    circuits.trace(board, pos, side);
                }
            }
        }
        if !circuits.terminals.is_empty() {
            size.cells()
                .zip(board.cells())
                .for_each(|(pos, cell)| circuits.enrol(pos, cell.terrain));
        }
        circuits
    }

    /// Numbers every terminal that is connected to this one.
    fn trace(&mut self, board: &Board, pos: Pos, side: Dir) {
        let circuit = self.members.len() as u32;
        self.members.push(Members::default());
        let mut open = vec![(pos, side)];
        while let Some((pos, side)) = open.pop() {
            if self.terminals[board.size().index(pos)][side as usize]
                .replace(circuit)
                .is_none()
            {
                open.extend(joined(&board[pos], side).map(|side| (pos, side)));
                open.extend(far_end(board, pos, side).map(|other| (other, side.back())));
            }
        }
    }

    fn enrol(&mut self, pos: Pos, terrain: Terrain) {
        if !self.is_wired(pos) {
            return;
        }
        let is_device = is_receiver(terrain) && terrain != Terrain::Transmogrifier;
        for circuit in self.of_cell(pos) {
            let members = &mut self.members[circuit];
            if members.cells.last() != Some(&pos) {
                members.cells.push(pos);
                members
                    .receivers
                    .extend(is_device.then_some(self.receivers.len()));
            }
        }
        let (gate, sides) = match terrain {
            Terrain::Gate(Gate::Not, front) => {
                (Some(Gate::Not), [front.back(), front.back(), front, front])
            }
            Terrain::Gate(gate, front) => (Some(gate), [front.left(), front.right(), front, front]),
            Terrain::Counter(_) => (None, [Dir::East, Dir::South, Dir::West, Dir::North]),
            Terrain::Switch { .. } | Terrain::Button(Button::Black) => {
                return self.sources.push(pos);
            }
            _ => return self.receivers.extend(is_device.then_some(pos)),
        };
        let [first, second, output, second_output] = sides.map(|side| {
            self.at(pos, side)
                .expect("a gate's terminals were all traced")
        });
        self.members[first].readers.push(self.logic.len());
        self.members[second].readers.push(self.logic.len());
        self.logic.push(Logic {
            at: pos,
            gate,
            inputs: [first, second],
            output,
            second_output,
        });
    }

    #[inline]
    fn sides(&self, pos: Pos) -> [Option<u32>; 4] {
        self.terminals
            .get(usize::from(pos.y) * self.width + usize::from(pos.x))
            .copied()
            .unwrap_or_default()
    }

    pub(super) fn at(&self, pos: Pos, side: Dir) -> Option<Circuit> {
        self.sides(pos)[side as usize].map(|circuit| circuit as Circuit)
    }

    /// The circuit of each of a cell's terminals.
    #[inline]
    pub(super) fn of_cell(&self, pos: Pos) -> impl Iterator<Item = Circuit> + use<> {
        self.sides(pos)
            .into_iter()
            .flatten()
            .map(|circuit| circuit as Circuit)
    }

    /// A blue teleport's terminals are all on one circuit.
    pub(super) fn of_teleport(&self, pos: Pos) -> Option<Circuit> {
        self.of_cell(pos).next()
    }

    pub(super) fn is_wired(&self, pos: Pos) -> bool {
        self.of_cell(pos).next().is_some()
    }

    pub(super) fn cells(&self, circuit: Circuit) -> &[Pos] {
        &self.members[circuit].cells
    }

    /// The gate or counter in a cell, and its place in `logic`.
    pub(super) fn gate_at(&self, pos: Pos) -> Option<(usize, &Logic)> {
        self.logic
            .binary_search_by_key(&pos, |logic| logic.at)
            .ok()
            .map(|place| (place, &self.logic[place]))
    }
}
