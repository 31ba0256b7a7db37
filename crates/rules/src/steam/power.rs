//! Sources, gates, the power phase and the device phase (W3 to W5).
//!
//! Only changes travel: each circuit counts its feeds, and a gate or device is looked at again
//! only when a circuit that it is on has changed.

use super::Steam;
use super::buttons::Trigger;
use super::circuits::{Circuit, Circuits, Logic};
use super::tile::Mark;
use crate::What;
use crate::bit_set::BitSet;
use crate::list::List;
use crate::log::Log;
use chipwright_level::cc2::{Board, Gate, Terrain};
use chipwright_level::{Button, Dir, Pos, Sides};

#[derive(Clone, Copy, Debug, Default)]
struct Wire {
    feeds: u32,
    live: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct GateState {
    /// Also a latch's memory, and a counter's carry.
    output: bool,
    borrow: bool,
    /// A counter's inputs at its last evaluation.
    inputs: [bool; 2],
    /// Whether an actor is inside (W7.2).
    occupied: bool,
}

/// A switch or black button, which feeds by its state in the frame before.
#[derive(Clone, Copy, Debug)]
struct Source {
    feeding: bool,
    will_feed: bool,
}

#[derive(Debug)]
pub(super) struct Power {
    wires: List<Wire>,
    gates: List<GateState>,
    sources: List<Source>,
    /// Whether each receiver was live when last visited.
    receivers: List<bool>,
    /// The cells fed by a pink button or lightning bolt in the last frame, and then in this.
    fed: List<Pos>,
    fed_before: usize,
    /// Power phases in which the sources must still be looked at.
    sources_unsettled: u8,
    touched_wires: BitSet,
    stirred_gates: BitSet,
    stirred_receivers: BitSet,
}

impl Power {
    pub(super) fn new(circuits: &Circuits, board: &Board) -> Self {
        let everyone = |count: usize| {
            let mut set = BitSet::with_capacity(count);
            (0..count).for_each(|place| set.insert(place));
            set
        };
        // A black button feeds in frame 1 even if it starts pressed.
        let source = |&pos: &Pos| Source {
            feeding: false,
            will_feed: board[pos].terrain != Terrain::Switch { on: false },
        };
        let mut power = Self {
            wires: circuits.members.iter().map(|_| Wire::default()).collect(),
            gates: circuits
                .logic
                .iter()
                .map(|_| GateState::default())
                .collect(),
            sources: circuits.sources.iter().map(source).collect(),
            receivers: circuits.receivers.iter().map(|_| false).collect(),
            fed: List::with_capacity(if circuits.members.is_empty() {
                0
            } else {
                // Two frames' feeds, of which the first may have a pink button's twice.
                3 * board.cells().len()
            }),
            fed_before: 0,
            sources_unsettled: 2,
            touched_wires: everyone(circuits.members.len()),
            stirred_gates: everyone(circuits.logic.len()),
            stirred_receivers: everyone(circuits.receivers.len()),
        };
        for (pos, cell) in board.size().cells().zip(board.cells()) {
            if cell.tunnels.has(Dir::North)
                && cell.terrain == Terrain::Button(Button::Pink)
                && circuits.is_wired(pos)
            {
                power.fed.push(pos);
            }
        }
        power
    }

    /// Notes that a switch or black button may have changed.
    pub(super) fn stir_sources(&mut self) {
        self.sources_unsettled = 2;
    }

    #[inline]
    fn feed(&mut self, circuit: Circuit, on: bool) {
        let feeds = &mut self.wires[circuit].feeds;
        *feeds = if on { *feeds + 1 } else { *feeds - 1 };
        self.touched_wires.insert(circuit);
    }

    pub(super) fn shrink(&mut self) -> usize {
        let sets = self.touched_wires.shrink()
            + self.stirred_gates.shrink()
            + self.stirred_receivers.shrink();
        self.wires.shrink()
            + self.gates.shrink()
            + self.sources.shrink()
            + self.receivers.shrink()
            + self.fed.shrink()
            + sets
    }

    pub(super) fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.wires.iter().map(|wire| u8::from(wire.live)));
        key.extend(self.gates.iter().map(|gate| {
            crate::engine::pack_flags([
                gate.output,
                gate.borrow,
                gate.inputs[0],
                gate.inputs[1],
                gate.occupied,
            ])
        }));
        key.extend(self.sources.iter().map(|source| u8::from(source.will_feed)));
        key.extend(self.receivers.iter().map(|&live| u8::from(live)));
    }
}

impl Clone for Power {
    fn clone(&self) -> Self {
        Self {
            wires: self.wires.clone(),
            gates: self.gates.clone(),
            sources: self.sources.clone(),
            receivers: self.receivers.clone(),
            fed: self.fed.clone(),
            touched_wires: self.touched_wires.clone(),
            stirred_gates: self.stirred_gates.clone(),
            stirred_receivers: self.stirred_receivers.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.wires.clone_from(&source.wires);
        self.gates.clone_from(&source.gates);
        self.sources.clone_from(&source.sources);
        self.receivers.clone_from(&source.receivers);
        self.fed.clone_from(&source.fed);
        self.touched_wires.clone_from(&source.touched_wires);
        self.stirred_gates.clone_from(&source.stirred_gates);
        self.stirred_receivers.clone_from(&source.stirred_receivers);
        (self.fed_before, self.sources_unsettled) = (source.fed_before, source.sources_unsettled);
    }
}

impl Steam {
    /// The power phase (W4). Gates read the circuits as the last one left them.
    #[inline(always)]
    pub(super) fn spread_power(&mut self) {
        if self.power.wires.is_empty() {
            return;
        }
        self.evaluate_gates();
        self.run_sources();
        self.run_momentary_feeds();
        let power = &mut self.power;
        power.touched_wires.drain(|circuit| {
            let wire = &mut power.wires[circuit];
            if wire.live != (wire.feeds > 0) {
                wire.live ^= true;
                let members = &self.fixed.circuits.members[circuit];
                members
                    .readers
                    .iter()
                    .for_each(|&gate| power.stirred_gates.insert(gate));
                members
                    .receivers
                    .iter()
                    .for_each(|&receiver| power.stirred_receivers.insert(receiver));
            }
        });
    }

    /// W3.2.
    fn evaluate_gates(&mut self) {
        let mut end = self.power.gates.len();
        while let Some(place) = self.power.stirred_gates.last_below(end) {
            end = place;
            let logic = self.fixed.circuits.logic[place];
            let old = self.power.gates[place];
            let [left, right] = logic.inputs.map(|input| self.power.wires[input].live);
            let output = |output: bool| GateState { output, ..old };
            let new = match logic.gate {
                Some(Gate::Not) => output(!left),
                Some(Gate::And) => output(left && right),
                Some(Gate::Or) => output(left || right),
                Some(Gate::Xor) => output(left != right),
                Some(Gate::Nand) => output(!(left && right)),
                Some(Gate::Latch) => output(if right { left } else { old.output }),
                Some(Gate::MirroredLatch) => output(if left { right } else { old.output }),
                None => self.count(&logic, old, [left, right]),
            };
            self.power.gates[place] = new;
            if new.output != old.output {
                self.power.feed(logic.output, new.output);
            }
            if new.borrow != old.borrow {
                self.power.feed(logic.second_output, new.borrow);
            }
            // A carry lasts one frame, so a counter that gives one must be looked at again.
            if logic.gate.is_some() || !new.output {
                self.power.stirred_gates.remove(place);
            }
        }
    }

    fn count(&mut self, counter: &Logic, old: GateState, inputs: [bool; 2]) -> GateState {
        let Terrain::Counter(digit) = self.map[counter.at].terrain else {
            return old;
        };
        let (step, output, borrow) = match [0, 1].map(|input| inputs[input] && !old.inputs[input]) {
            [true, false] => (1, digit == 9, false),
            [false, true] => (9, false, digit == 0),
            [true, true] => (0, false, false),
            [false, false] => (0, false, old.borrow),
        };
        if step != 0 {
            self.map
                .set_terrain(counter.at, Terrain::Counter((digit % 10 + step) % 10));
        }
        GateState {
            output,
            borrow,
            inputs,
            ..old
        }
    }

    /// Switches and black buttons (W3.1).
    fn run_sources(&mut self) {
        if self.power.sources_unsettled == 0 {
            return;
        }
        self.power.sources_unsettled -= 1;
        for (place, &pos) in self.fixed.circuits.sources.iter().enumerate() {
            let state = match self.map[pos].terrain {
                Terrain::Switch { on } => Some(on),
                Terrain::Button(Button::Black) => Some(!self.map[pos].has(Mark::Pressed)),
                _ => None,
            };
            let old = self.power.sources[place];
            let feeding = old.will_feed && state.is_some();
            self.power.sources[place] = Source {
                feeding,
                will_feed: state == Some(true),
            };
            if feeding != old.feeding {
                self.fixed
                    .circuits
                    .of_cell(pos)
                    .for_each(|circuit| self.power.feed(circuit, feeding));
            }
        }
    }

    /// The standing effect of a pink button or a lightning bolt.
    #[inline]
    pub(super) fn feed_for_a_frame(&mut self, at: Pos) {
        if !self.power.wires.is_empty() {
            self.power.fed.push(at);
        }
    }

    fn run_momentary_feeds(&mut self) {
        let power = &mut self.power;
        let (before, now) = power.fed.split_at(power.fed_before);
        if before != now {
            for place in (0..power.fed.len()).rev() {
                let is_new = place >= power.fed_before;
                self.fixed
                    .circuits
                    .of_cell(power.fed[place])
                    .for_each(|circuit| power.feed(circuit, is_new));
            }
        }
        let stale = power.fed_before;
        power.fed.drain(..stale);
        power.fed_before = power.fed.len();
    }

    /// The device phase, in reverse reading order (W5).
    #[inline(always)]
    pub(super) fn run_devices(&mut self, log: &mut impl Log) {
        let mut end = self.power.receivers.len();
        while let Some(place) = self.power.stirred_receivers.last_below(end) {
            end = place;
            self.run_device(place, log);
        }
    }

    fn run_device(&mut self, place: usize, log: &mut impl Log) {
        let at = self.fixed.circuits.receivers[place];
        let live = self.is_live(at);
        let changed = std::mem::replace(&mut self.power.receivers[place], live) != live;
        match self.map[at].terrain {
            // A wired trap is set in every frame, so it stays stirred.
            Terrain::Trap { open } => {
                if open != live {
                    log.put(None, at, What::Pulsed(Terrain::Trap { open: live }));
                }
                return self.set_trap(at, live);
            }
            terrain if changed && (live || matches!(terrain, Terrain::SwitchDoor { .. })) => {
                self.pulse(at, Trigger::Wire, log)
            }
            _ => {}
        }
        self.power.stirred_receivers.remove(place);
    }

    #[inline]
    fn is_live(&self, at: Pos) -> bool {
        self.fixed
            .circuits
            .of_cell(at)
            .any(|circuit| self.power.wires[circuit].live)
    }

    /// Whether a transmogrifier or red teleport is wired but not live.
    pub(super) fn is_switched_off(&self, at: Pos) -> bool {
        self.fixed.circuits.is_wired(at) && !self.is_live(at)
    }

    pub(crate) fn live_sides(&self, at: Pos) -> Sides {
        Sides::ALL
            .iter()
            .filter(|&side| {
                self.fixed
                    .circuits
                    .at(at, side)
                    .is_some_and(|circuit| self.power.wires[circuit].live)
            })
            .collect()
    }

    /// Whether the gate in this cell drove its output in the last power phase.
    pub(super) fn is_gate_on(&self, at: Pos) -> bool {
        self.fixed
            .circuits
            .gate_at(at)
            .is_some_and(|(place, _)| self.power.gates[place].output)
    }

    /// Whether this cell is a gate that would take a teleporting actor in (W7.1).
    pub(super) fn is_open_gate(&self, at: Pos) -> bool {
        let is_gate = matches!(
            self.map[at].terrain,
            Terrain::Gate(..) | Terrain::Counter(_)
        );
        is_gate
            && self
                .fixed
                .circuits
                .gate_at(at)
                .is_some_and(|(place, gate)| {
                    !self.power.gates[place].occupied && self.power.wires[gate.output].live
                })
    }

    pub(super) fn set_gate_occupied(&mut self, at: Pos, occupied: bool) {
        if let Some((place, _)) = self.fixed.circuits.gate_at(at) {
            self.power.gates[place].occupied = occupied;
        }
    }
}
