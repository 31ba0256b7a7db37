//! Wires in place of the connections that reading order cannot give (`docs/reference/rules-steam-wires.md`).

use std::collections::{HashMap, HashSet, VecDeque};

use chipwright_level::{
    Button, Dir, Pos,
    cc2::{Board, Terrain},
};

/// A length of wire from one cell to the next, or through a tunnel to one further on.
#[derive(Clone, Copy)]
struct Hop {
    from: Pos,
    dir: Dir,
    to: Pos,
}

#[derive(Clone)]
struct Wiring {
    board: Board,
    /// The cells that a tunnel passes, and whether it is vertical. Tunnels that overlap would pair wrongly.
    tunnelled: HashSet<(Pos, bool)>,
    /// The target that each wired cell leads to.
    circuits: HashMap<Pos, Pos>,
}

impl Wiring {
    fn hops(&self, from: Pos, dir: Dir) -> Vec<Hop> {
        let size = self.board.size();
        let line = std::iter::successors(from.step(dir, size), |pos| pos.step(dir, size));
        let is_floor = |pos: Pos| self.board[pos].terrain == Terrain::Floor;
        let is_clear = |pos: &Pos| !self.tunnelled.contains(&(*pos, dir.is_vertical()));
        let may_tunnel = is_floor(from) && is_clear(&from);
        let far = line
            .clone()
            .take_while(|pos| may_tunnel && is_clear(pos))
            .skip(1)
            .filter(|&pos| is_floor(pos));
        line.take(1)
            .chain(far)
            .map(|to| Hop { from, dir, to })
            .collect()
    }

    /// The fewest hops from a button to its target, or to a wire that leads there.
    fn path(&self, button: Pos, target: Pos) -> Option<Vec<Hop>> {
        let (mut reached, mut queue) = (HashMap::<Pos, Hop>::new(), VecDeque::from([button]));
        while let Some(from) = queue.pop_front() {
            let entry = reached.get(&from).map(|hop| hop.dir.back());
            let ways = Dir::ALL.into_iter().filter(|&dir| Some(dir) != entry);
            for hop in ways.flat_map(|dir| self.hops(from, dir)) {
                let cell = &self.board[hop.to];
                // Four wires on one cell would cross rather than join.
                let joins = self.circuits.get(&hop.to) == Some(&target)
                    && cell.wires.iter().count() == 2
                    && !cell.wires.has(hop.dir.back());
                if hop.to == target || joins {
                    return Some(
                        std::iter::successors(Some(hop), |hop| reached.get(&hop.from).copied())
                            .collect(),
                    );
                }
                if matches!(cell.terrain, Terrain::Floor | Terrain::Wall) && cell.wires.is_empty() {
                    reached.entry(hop.to).or_insert_with(|| {
                        queue.push_back(hop.to);
                        hop
                    });
                }
            }
        }
        None
    }

    fn connect(&mut self, button: Pos, target: Pos) -> Option<()> {
        for Hop { from, dir, to } in self.path(button, target)? {
            let is_tunnel = from.distance(to) > 1;
            for (pos, side) in [(from, dir), (to, dir.back())]
                .into_iter()
                .filter(|end| end.0 != target)
            {
                let cell = &mut self.board[pos];
                cell.wires = cell.wires.with(side);
                if is_tunnel {
                    cell.tunnels = cell.tunnels.with(side);
                }
                if cell.terrain == Terrain::Wall {
                    cell.terrain = Terrain::SteelWall;
                }
                if pos != button {
                    self.circuits.insert(pos, target);
                }
            }
            if is_tunnel {
                let line =
                    std::iter::successors(Some(from), |pos| pos.step(dir, self.board.size()));
                let span = line.take(from.distance(to) as usize + 1);
                self.tunnelled
                    .extend(span.map(|pos| (pos, dir.is_vertical())));
            }
        }
        self.board[button].terrain = Terrain::Button(Button::Pink);
        Some(())
    }
}

/// Where there is room for a wire, makes each of the `wrong` buttons a pink one that works its `wanted` target.
/// Gives the buttons that were changed.
pub(super) fn rewire(board: &mut Board, wrong: &[Pos], wanted: &HashMap<Pos, Pos>) -> HashSet<Pos> {
    let mut wiring = Wiring {
        board: board.clone(),
        tunnelled: HashSet::new(),
        circuits: HashMap::new(),
    };
    let (mut changed, mut tried) = (HashSet::new(), HashSet::new());
    for &button in wrong {
        let Some(&target) = wanted.get(&button) else {
            wiring.board[button].terrain = Terrain::Button(Button::Pink);
            changed.insert(button);
            continue;
        };
        // A wired trap heeds only its wires, so all its buttons change or none.
        let mut group = vec![button];
        if matches!(board[target].terrain, Terrain::Trap { .. }) {
            if !tried.insert(target) {
                continue;
            }
            group = board
                .size()
                .cells()
                .filter(|other| wanted.get(other) == Some(&target))
                .collect();
        }
        let mut trial = wiring.clone();
        if group
            .iter()
            .all(|&button| trial.connect(button, target).is_some())
        {
            wiring = trial;
            changed.extend(group);
        }
    }
    *board = wiring.board;
    changed
}
