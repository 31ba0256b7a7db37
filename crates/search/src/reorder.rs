//! Proposing other orders for a route's stops, as for a travelling salesman's tour.
//!
//! Distances here ignore keys, blocks and monsters. The engine then finds out which proposals work.

use crate::route::{Errand, Route, Stop};
use crate::survey::{Loot, Surface, Survey, hash_of};
use chipwright_level::{Dir, Pos};
use chipwright_rules::Game;
use fastrand::Rng;
use hashbrown::{HashMap, HashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Stops to make in place of those in `replaced`. The last of both is the same.
pub(crate) struct Proposal {
    pub(crate) replaced: Range<usize>,
    pub(crate) stops: Vec<Stop>,
}

#[derive(Clone, Copy, Hash)]
enum Change {
    /// Leave the segment out.
    Omit,
    Reverse,
    /// Make the segment just before this stop, perhaps backwards.
    Move(usize, bool),
}

pub(crate) struct Reorderer {
    survey: Survey,
    /// From each cell asked about to every other, in quarters of a move.
    distances: HashMap<Pos, Vec<u16>>,
    /// Where the route has gone from one cell to the next by teleport or slide.
    jumps: HashMap<usize, Vec<(usize, u16)>>,
    tried: HashSet<u64>,
    quarter: u32,
}

impl Reorderer {
    pub(crate) fn new(root: &Game, route: &Route) -> Self {
        let mut survey = Survey::new(root);
        let quarter = root.ruleset().ticks_per_move() / 4;
        for pos in root.size().cells() {
            let index = survey.index(pos);
            let cell = &mut survey.cells[index];
            let is_barrier = cell.block
                || cell.loot == Loot::Bomb
                || matches!(
                    cell.surface,
                    Surface::Door(_)
                        | Surface::Trap
                        | Surface::Slime
                        | Surface::Water
                        | Surface::Fire
                        | Surface::Fragile
                        | Surface::Thief
                        | Surface::Exit
                        | Surface::Teleport
                );
            if is_barrier && !route.entered[root.size().index(pos)] {
                cell.surface = Surface::Wall;
            }
        }
        let mut jumps: HashMap<usize, Vec<(usize, u16)>> = HashMap::new();
        for pair in route
            .points
            .windows(2)
            .filter(|pair| pair[0].at.distance(pair[1].at) > 1)
        {
            jumps.entry(survey.index(pair[0].at)).or_default().push((
                survey.index(pair[1].at),
                ((pair[1].tick - pair[0].tick) / quarter) as u16,
            ));
        }
        Self {
            survey,
            distances: HashMap::new(),
            jumps,
            tried: HashSet::new(),
            quarter,
        }
    }

    /// Lets every proposal be made again.
    pub(crate) fn forget(&mut self) {
        self.tried.clear();
    }

    fn measure_from(&mut self, from: Pos) {
        let (survey, jumps) = (&self.survey, &self.jumps);
        if self.distances.len() * survey.cells.len() > 8 << 20 {
            self.distances.clear();
        }
        self.distances.entry(from).or_insert_with(|| {
            let mut table = vec![u16::MAX; survey.cells.len()];
            let mut open = BinaryHeap::from([(Reverse(0_u16), survey.index(from))]);
            table[survey.index(from)] = 0;
            while let Some((Reverse(distance), at)) = open.pop() {
                let walks = Dir::ALL.into_iter().filter_map(|dir| {
                    let to = survey.step(at, dir)?;
                    match survey.cells[to].surface {
                        Surface::Force(Some(arrow)) if arrow == dir.back() => Some((to, 12)),
                        Surface::Ice | Surface::Force(_) => Some((to, 2)),
                        _ => Some((to, 4)),
                    }
                });
                for (to, cost) in walks.chain(jumps.get(&at).into_iter().flatten().copied()) {
                    if distance.saturating_add(cost) < table[to] {
                        table[to] = distance + cost;
                        open.push((Reverse(table[to]), to));
                    }
                }
            }
            table
        });
    }

    /// The most promising untried change to a segment that begins at a random stop. `stops[0]` stays first, and the last stays last.
    pub(crate) fn propose(
        &mut self,
        stops: &[Stop],
        route: &Route,
        random: &mut Rng,
        slack: i32,
    ) -> Option<Proposal> {
        let count = stops.len();
        let first = 1 + random.usize(..count.checked_sub(2).filter(|&movable| movable > 0)?);
        // Far enough for any tour, and near enough that a proposal stays cheap on a route of a thousand pushes.
        let near = first.saturating_sub(150)..(first + 150).min(count);
        stops[near.clone()]
            .iter()
            .for_each(|stop| self.measure_from(stop.at));
        let tables: Vec<&[u16]> = stops[near.clone()]
            .iter()
            .map(|stop| self.distances.get(&stop.at).map(Vec::as_slice))
            .collect::<Option<_>>()?;
        let distance = |from: usize, to: usize| {
            let (at, push) = match stops[to].errand {
                Errand::Push(dir) => (
                    self.survey
                        .beside(self.survey.index(stops[to].at), dir.back()),
                    4,
                ),
                _ => (self.survey.index(stops[to].at), 0),
            };
            i32::from(tables[from - near.start][at]) + push
        };
        let tick = |stop: usize| (route.points[stops[stop].after].tick / self.quarter) as i32;
        // A leg counts as it really is, unless that is mostly waiting, which a change may not spare.
        let leg = |to: usize| (tick(to) - tick(to - 1)).min(distance(to - 1, to) + 8);
        let mut best: Option<(i32, usize, Change, u64)> = None;
        let mut consider = |gain: i32, last: usize, change: Change| {
            if gain > -slack && best.is_none_or(|best| gain > best.0) {
                let other = if let Change::Move(to, backwards) = change {
                    Some((stops[to - 1].at, stops[to].at, backwards))
                } else {
                    None
                };
                let name = hash_of((
                    [first - 1, first, last, last + 1].map(|stop| stops[stop].at),
                    last - first,
                    other,
                    matches!(change, Change::Omit),
                ));
                if !self.tried.contains(&name) {
                    best = Some((gain, last, change, name));
                }
            }
        };
        let (mut can_omit, mut can_reverse, mut inside, mut inside_backwards) = (true, true, 0, 0);
        for last in first..near.end - 1 {
            can_omit &= stops[last].errand != Errand::Fetch || last - first < 4;
            can_reverse &= !matches!(stops[last].errand, Errand::Push(_) | Errand::Act(_));
            if last > first {
                (inside, inside_backwards) = (
                    inside + leg(last),
                    inside_backwards + distance(last, last - 1),
                );
            }
            let ends = leg(first) + leg(last + 1);
            let bridged = ends - distance(first - 1, last + 1);
            let is_break =
                |stop: usize| stops[stop].at.distance(stops[stop + 1].at) > 1 || last == first;
            if can_omit && last - first < 40 && is_break(last) {
                consider(bridged + inside, last, Change::Omit);
            }
            if can_reverse && last > first {
                consider(
                    ends + inside
                        - inside_backwards
                        - distance(first - 1, last)
                        - distance(first, last + 1),
                    last,
                    Change::Reverse,
                );
            }
            if bridged > -slack && last - first < 30 && (last - first < 3 || is_break(last)) {
                for to in (near.start + 1..first).chain(last + 2..near.end) {
                    let opened = bridged + leg(to);
                    consider(
                        opened - distance(to - 1, first) - distance(last, to),
                        last,
                        Change::Move(to, false),
                    );
                    if can_reverse && last > first {
                        consider(
                            opened + inside
                                - inside_backwards
                                - distance(to - 1, last)
                                - distance(first, to),
                            last,
                            Change::Move(to, true),
                        );
                    }
                }
            }
        }
        let (_, last, change, name) = best?;
        self.tried.insert(name);
        let mut segment = stops[first..=last].to_vec();
        if matches!(change, Change::Reverse | Change::Move(_, true)) {
            segment.reverse();
        }
        let (replaced, parts): (Range<usize>, [&[Stop]; 3]) = match change {
            Change::Omit => (first..last + 2, [&[], &[], &stops[last + 1..last + 2]]),
            Change::Reverse => (first..last + 2, [&[], &segment, &stops[last + 1..last + 2]]),
            Change::Move(to, _) if to < first => (
                to..last + 2,
                [&segment, &stops[to..first], &stops[last + 1..last + 2]],
            ),
            Change::Move(to, _) => (
                first..to + 1,
                [&stops[last + 1..to], &segment, &stops[to..=to]],
            ),
        };
        Some(Proposal {
            replaced,
            stops: parts.concat(),
        })
    }
}
