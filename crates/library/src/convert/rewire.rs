//! Wires in place of the connections that reading order cannot give (`docs/reference/rules-steam-wires.md`).

use std::collections::{HashMap, HashSet, VecDeque};

use chipwright_level::{
    Button, Dir, Pos, Sides, Size,
    cc2::{Board, Terrain},
};

/// How often the wires are laid afresh, with those that found no room first.
const TRIES: usize = 8;
/// The columns and rows that a crowded map gains: one of steel wall, and the rest floor.
const MARGIN: u8 = 8;

/// A length of wire from one cell to the next, or through a tunnel to one further on.
#[derive(Clone, Copy)]
struct Hop {
    from: Pos,
    dir: Dir,
    to: Pos,
}

impl Hop {
    fn is_tunnel(self) -> bool {
        self.from.distance(self.to) > 1
    }

    /// Its row or column.
    fn line(self) -> (bool, u8) {
        let is_vertical = self.dir.is_vertical();
        (
            is_vertical,
            if is_vertical {
                self.from.x
            } else {
                self.from.y
            },
        )
    }

    /// Tunnels in one line pair like brackets, so they may nest but not overlap in part.
    fn tangles_with(self, other: &Self) -> bool {
        let ends = |hop: &Self| (hop.from.min(hop.to), hop.from.max(hop.to));
        let (first, second) = (ends(&self).min(ends(other)), ends(&self).max(ends(other)));
        second.0 < first.1 && first.1 < second.1
    }
}

/// Buttons that must all be wired to a target, or none of them.
struct Group {
    buttons: Vec<Pos>,
    target: Pos,
}

#[derive(Clone)]
struct Wiring {
    board: Board,
    tunnels: HashMap<(bool, u8), Vec<Hop>>,
    /// The target that each wired cell leads to.
    circuits: HashMap<Pos, Pos>,
    wired: HashSet<Pos>,
}

impl Wiring {
    fn new(board: Board) -> Self {
        Self {
            board,
            tunnels: HashMap::new(),
            circuits: HashMap::new(),
            wired: HashSet::new(),
        }
    }

    fn is_clear(&self, hop: Hop) -> bool {
        let mut others = self.tunnels.get(&hop.line()).into_iter().flatten();
        !others.any(|other| hop.tangles_with(other))
    }

    fn hops(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Hop> {
        let size = self.board.size();
        let line = std::iter::successors(from.step(dir, size), move |pos| pos.step(dir, size));
        let is_floor = |pos: Pos| self.board[pos].terrain == Terrain::Floor;
        line.map(move |to| Hop { from, dir, to })
            .take(if is_floor(from) { usize::MAX } else { 1 })
            .filter(move |&hop| !hop.is_tunnel() || (is_floor(hop.to) && self.is_clear(hop)))
    }

    /// The fewest hops from a button to its target, or to a wire that leads there.
    fn path(&self, button: Pos, target: Pos) -> Option<Vec<Hop>> {
        let size = self.board.size();
        let (mut reached, mut queue) = (vec![None::<Hop>; size.area()], VecDeque::from([button]));
        while let Some(from) = queue.pop_front() {
            let entry = reached[size.index(from)].map(|hop| hop.dir);
            // A wire that has come on to another goes straight across it.
            let is_open = |dir: &Dir| match entry {
                Some(entry) if !self.board[from].wires.is_empty() => *dir == entry,
                _ => Some(dir.back()) != entry,
            };
            for hop in (Dir::ALL.into_iter().filter(is_open)).flat_map(|dir| self.hops(from, dir)) {
                let cell = &self.board[hop.to];
                // Four wires on one cell would cross rather than join.
                let joins = cell.wires.iter().count() == 2
                    && !cell.wires.has(hop.dir.back())
                    && self.circuits.get(&hop.to) == Some(&target);
                if hop.to == target || joins {
                    let before = |hop: &Hop| reached[size.index(hop.from)];
                    return Some(std::iter::successors(Some(hop), before).collect());
                }
                let across = Sides::of(hop.dir.left()).with(hop.dir.right());
                let has_room = cell.wires.is_empty() || cell.wires == across;
                let conducts = matches!(
                    cell.terrain,
                    Terrain::Floor | Terrain::Wall | Terrain::SteelWall
                );
                if conducts && has_room && reached[size.index(hop.to)].is_none() {
                    reached[size.index(hop.to)] = Some(hop);
                    queue.push_back(hop.to);
                }
            }
        }
        None
    }

    fn connect(&mut self, button: Pos, target: Pos) -> Option<()> {
        for hop in self.path(button, target)? {
            if hop.is_tunnel() {
                // The path was found without regard to its own tunnels.
                self.is_clear(hop).then_some(())?;
                self.tunnels.entry(hop.line()).or_default().push(hop);
            }
            for (pos, side) in [(hop.from, hop.dir), (hop.to, hop.dir.back())]
                .into_iter()
                .filter(|end| end.0 != target)
            {
                let cell = &mut self.board[pos];
                cell.wires = cell.wires.with(side);
                if hop.is_tunnel() {
                    cell.tunnels = cell.tunnels.with(side);
                }
                if cell.terrain == Terrain::Wall {
                    cell.terrain = Terrain::SteelWall;
                }
                if pos != button {
                    self.circuits.insert(pos, target);
                }
            }
        }
        self.board[button].terrain = Terrain::Button(Button::Pink);
        self.wired.insert(button);
        Some(())
    }

    /// Returns whether there was room.
    fn connect_all(&mut self, group: &Group) -> bool {
        let mut trial = self.clone();
        let fits =
            (group.buttons.iter()).all(|&button| trial.connect(button, group.target).is_some());
        if fits {
            *self = trial;
        }
        fits
    }

    /// The wiring that connects most buttons, of those tried. One wire may wall in another's button.
    fn best(board: Board, groups: &[Group]) -> Self {
        let bare = Self::new(board);
        let mut order = Vec::from_iter(
            groups
                .iter()
                .filter(|group| bare.clone().connect_all(group)),
        );
        let mut best = bare.clone();
        for _ in 0..TRIES {
            let mut wiring = bare.clone();
            let (laid, left): (Vec<&Group>, _) =
                order.iter().partition(|group| wiring.connect_all(group));
            if wiring.wired.len() > best.wired.len() {
                best = wiring;
            }
            if left.is_empty() {
                break;
            }
            order = [left, laid].concat();
        }
        best
    }
}

/// The board with room for wires to its right and below. Steel stops whatever the map's edge did.
fn with_margin(board: &Board) -> Board {
    let old = board.size();
    let mut wider = Board::new(Size::new(old.width + MARGIN, old.height + MARGIN));
    wider.options = board.options;
    (wider.hints, wider.notes) = (board.hints.clone(), board.notes.clone());
    for pos in wider.size().cells() {
        if old.contains(pos) {
            wider[pos] = board[pos];
        } else if pos.x <= old.width && pos.y <= old.height {
            wider[pos].terrain = Terrain::SteelWall;
        }
    }
    wider
}

/// Where there is room for a wire, makes each of the `wrong` buttons a pink one that works its `wanted` target.
/// The board gains a margin if that makes room for more. Gives the buttons that were changed.
pub(super) fn rewire(board: &mut Board, wrong: &[Pos], wanted: &HashMap<Pos, Pos>) -> HashSet<Pos> {
    let (mut groups, mut changed) = (Vec::<Group>::new(), HashSet::new());
    for &button in wrong {
        match wanted.get(&button) {
            None => {
                board[button].terrain = Terrain::Button(Button::Pink);
                changed.insert(button);
            }
            // A wired trap heeds only its wires, so all its buttons change or none.
            Some(&target) if matches!(board[target].terrain, Terrain::Trap { .. }) => {
                if groups.iter().all(|group| group.target != target) {
                    let cells = board.size().cells();
                    let buttons = cells
                        .filter(|other| wanted.get(other) == Some(&target))
                        .collect();
                    groups.push(Group { buttons, target });
                }
            }
            Some(&target) => groups.push(Group {
                buttons: vec![button],
                target,
            }),
        }
    }
    let mut wiring = Wiring::best(board.clone(), &groups);
    if wiring.wired.len() < groups.iter().map(|group| group.buttons.len()).sum() {
        let wider = Wiring::best(with_margin(board), &groups);
        if wider.wired.len() > wiring.wired.len() {
            wiring = wider;
        }
    }
    *board = wiring.board;
    changed.extend(wiring.wired);
    changed
}
