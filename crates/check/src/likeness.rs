//! How alike two maps are, however they are turned, and finding the likeliest among many.

use std::{
    cmp::Reverse,
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use chipwright_level::{Board, Dir, Level, Pos, Size, cc1::Tile};

/// The neighbourhoods by which a map is looked up.
const SKETCH: usize = 48;
/// The maps kept for one neighbourhood. A common one says little, and would make the search quadratic.
const BUCKET: usize = 16;
/// The maps that are compared cell by cell.
const CANDIDATES: usize = 4;

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Hashes a run of equal cells only once.
fn hash_each<T: Copy + PartialEq>(
    cells: impl Iterator<Item = T>,
    hash: impl Fn(T) -> u64,
) -> Vec<u64> {
    let cells = Vec::from_iter(cells);
    let runs = cells.chunk_by(|a, b| a == b);
    runs.flat_map(|run| std::iter::repeat_n(hash(run[0]), run.len()))
        .collect()
}

/// Joins two hashes, in either order alike.
fn unordered(a: u64, b: u64) -> u64 {
    let mixed = (a.min(b).rotate_left(23) ^ a.max(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

/// One of the eight ways to turn and mirror a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation(u8);

impl Orientation {
    fn apply(self, pos: Pos, size: Size) -> [i32; 2] {
        let flip = |at: u8, length: u8, bit: u8| {
            i32::from(if self.0 & bit == 0 {
                at
            } else {
                length - 1 - at
            })
        };
        let (x, y) = (flip(pos.x, size.width, 1), flip(pos.y, size.height, 2));
        if self.0 & 4 == 0 { [x, y] } else { [y, x] }
    }

    /// What to add to a sentence about a map that lies this way.
    pub(crate) fn in_words(self) -> &'static str {
        match self.0.count_ones() {
            0 => "",
            2 => ", turned",
            _ => ", mirrored",
        }
    }
}

/// A map's tiles with no regard to the way they face, and how many there are of each.
pub(crate) struct Census {
    size: Size,
    tiles: Vec<u64>,
    /// The commonest tile.
    background: u64,
    /// How often each other tile comes, in order of tile.
    counts: Vec<(u64, usize)>,
    /// The weight of those. A rare tile weighs more, so that a shared wall does not make two levels alike.
    weight: f32,
}

fn weight_of_one(count: usize) -> f32 {
    (count as f32).sqrt().recip()
}

impl Census {
    pub(crate) fn of(level: &Level) -> Self {
        let size = level.size();
        let tiles = match &level.board {
            Board::Cc1(board) => hash_each(
                size.cells().map(|pos| [board.upper[pos], board.lower[pos]]),
                |stack| hash(stack.map(Tile::name)),
            ),
            Board::Cc2(board) => hash_each(board.cells().iter(), |cell| {
                let sides = [cell.thin_walls, cell.wires].map(|sides| sides.bits().count_ones());
                let actor = cell.actor.map(|actor| actor.kind);
                hash((
                    cell.terrain.name(),
                    cell.item,
                    actor,
                    sides,
                    cell.no_sign,
                    cell.canopy,
                ))
            }),
        };
        let mut sorted = tiles.clone();
        sorted.sort_unstable();
        let runs = sorted.chunk_by(|a, b| a == b);
        let mut counts = Vec::from_iter(runs.map(|run| (run[0], run.len())));
        let commonest = counts.iter().max_by_key(|&(tile, count)| (count, tile));
        let background = commonest.map_or(0, |&(tile, _)| tile);
        counts.retain(|&(tile, _)| tile != background);
        Self {
            size,
            tiles,
            background,
            weight: counts.iter().map(|&(_, count)| (count as f32).sqrt()).sum(),
            counts,
        }
    }

    fn count(&self, tile: u64) -> Option<usize> {
        let place = self.counts.binary_search_by_key(&tile, |entry| entry.0);
        Some(self.counts[place.ok()?].1)
    }

    /// Whether two maps would have this [likeness](Layout::likeness) if every tile that both have lay in the same place.
    pub(crate) fn allows(&self, other: &Self, likeness: f32) -> bool {
        let shared = self.counts.iter().filter_map(|&(tile, ours)| {
            let theirs = other.count(tile)?;
            Some(ours.min(theirs) as f32 * (weight_of_one(ours) + weight_of_one(theirs)))
        });
        shared.sum::<f32>() >= likeness * (self.weight + other.weight)
    }
}

/// Where a map's tiles lie.
pub(crate) struct Layout {
    census: Census,
    /// Each cell's weight, which is 0 for the background.
    weights: Vec<f32>,
    /// The other cells, the heaviest first.
    content: Vec<Pos>,
    /// Their top left and bottom right.
    bounds: [Pos; 2],
    sketch: Vec<u64>,
}

impl Layout {
    pub(crate) fn of(level: &Level) -> Self {
        Self::new(Census::of(level))
    }

    pub(crate) fn new(census: Census) -> Self {
        let (size, tiles, background) = (census.size, &census.tiles, census.background);
        let weight = |&tile: &u64| census.count(tile).map_or(0.0, weight_of_one);
        let weights = Vec::from_iter(tiles.iter().map(weight));
        let mut content =
            Vec::from_iter(size.cells().filter(|&pos| weights[size.index(pos)] > 0.0));
        content.sort_by_cached_key(|&pos| Reverse(weights[size.index(pos)].to_bits()));
        let bounds = [u8::min, u8::max].map(|pick| {
            let outer = |a: Pos, b: Pos| Pos::new(pick(a.x, b.x), pick(a.y, b.y));
            content.iter().copied().reduce(outer).unwrap_or_default()
        });

        // Each round folds a cell's neighbours into it, in a way that no turn or mirror changes.
        let (mut sketch, mut outside) = (tiles.clone(), background);
        let fold = |own: u64, [north, west, south, east]: [u64; 4]| {
            unordered(
                !own,
                unordered(unordered(north, south), unordered(west, east)),
            )
        };
        for _ in 0..2 {
            let beside = |pos: Pos, dir| {
                pos.step(dir, size)
                    .map_or(outside, |next| sketch[size.index(next)])
            };
            let folded = |pos| {
                fold(
                    sketch[size.index(pos)],
                    Dir::ALL.map(|dir| beside(pos, dir)),
                )
            };
            sketch = size.cells().map(folded).collect();
            outside = fold(outside, [outside; 4]);
        }
        sketch.sort_unstable();
        sketch.dedup();
        sketch.truncate(SKETCH);
        sketch.shrink_to_fit();
        Self {
            census,
            weights,
            content,
            bounds,
            sketch,
        }
    }

    /// The top left and bottom right of the content, when the map lies this way.
    fn corners(&self, way: Orientation) -> [[i32; 2]; 2] {
        let [one, other] = self.bounds.map(|pos| way.apply(pos, self.census.size));
        [i32::min, i32::max].map(|pick| [0, 1].map(|axis| pick(one[axis], other[axis])))
    }

    /// The share of their content that two maps have in common, up to exactly 1, and the way that gives
    /// it. `None` if it is under `least`.
    fn likeness(&self, other: &Self, least: f32) -> Option<(f32, Orientation)> {
        if self.content.is_empty() || other.content.is_empty() {
            return None;
        }
        let (mut best, theirs) = (None, other.corners(Orientation(0)));
        for way in (0..8).map(Orientation) {
            let ours = self.corners(way);
            let aligned =
                |corner: usize| [0, 1].map(|axis| theirs[corner][axis] - ours[corner][axis]);
            let mut shifts = vec![[0, 0], aligned(0), aligned(1)];
            shifts.dedup();
            for shift in shifts {
                let least = best.map_or(least, |(share, _): (f32, _)| share.next_up());
                let share = self.share(other, way, shift, least);
                best = share.map(|share| (share, way)).or(best);
            }
        }
        best
    }

    /// The likeness when this map is laid on the other just so. It gives up once `least` is out of reach,
    /// which nearly every wrong way shows within a few cells.
    fn share(&self, other: &Self, way: Orientation, [dx, dy]: [i32; 2], least: f32) -> Option<f32> {
        let (ours, theirs) = (&self.census, &other.census);
        let total = ours.weight + theirs.weight;
        let (mut shared, mut missed) = (0.0, 0.0);
        for &pos in &self.content {
            let ([x, y], here) = (way.apply(pos, ours.size), ours.size.index(pos));
            let there = Pos::new(0, 0).offset(x + dx, y + dy, theirs.size);
            match there.map(|there| theirs.size.index(there)) {
                Some(there) if theirs.tiles[there] == ours.tiles[here] => {
                    shared += self.weights[here] + other.weights[there]
                }
                _ if missed + self.weights[here] > (1.0 - least) * total => return None,
                _ => missed += self.weights[here],
            }
        }
        let is_whole = missed == 0.0 && self.content.len() == other.content.len();
        let share = if is_whole {
            1.0
        } else {
            (shared / total).min(0.99)
        };
        (share >= least).then_some(share)
    }
}

/// Maps, each under a number, among which a look-up takes the same time however many there are.
#[derive(Default)]
pub(crate) struct Index {
    layouts: HashMap<usize, Layout>,
    buckets: HashMap<u64, Vec<usize>>,
}

impl Index {
    pub(crate) fn add(&mut self, number: usize, layout: Layout) {
        for &key in &layout.sketch {
            let bucket = self.buckets.entry(key).or_default();
            if bucket.len() == BUCKET {
                bucket.remove(0);
            }
            bucket.push(number);
        }
        self.layouts.insert(number, layout);
    }

    /// Some of the maps that have at least this likeness, with their own, the best first.
    pub(crate) fn like(&self, layout: &Layout, least: f32) -> Vec<(usize, f32, Orientation)> {
        let buckets = layout.sketch.iter().filter_map(|key| self.buckets.get(key));
        let mut votes: Vec<usize> = buckets.flatten().copied().collect();
        votes.sort_unstable();
        let mut runs: Vec<_> = votes.chunk_by(|a, b| a == b).collect();
        runs.sort_by_key(|run| Reverse(run.len()));
        let compared = |run: &[usize]| {
            let other = &self.layouts[&run[0]];
            layout.census.allows(&other.census, least).then_some(())?;
            let (share, way) = layout.likeness(other, least)?;
            Some((run[0], share, way))
        };
        let mut found: Vec<_> = runs
            .into_iter()
            .take(CANDIDATES)
            .filter_map(compared)
            .collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        found
    }
}
