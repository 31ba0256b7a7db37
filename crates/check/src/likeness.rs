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

/// A map's tiles with no regard to the way they face.
pub(crate) struct Layout {
    size: Size,
    tiles: Vec<u64>,
    /// The cells without the commonest tile. A rare tile weighs more, so that a shared wall does not make two levels alike.
    content: Vec<(Pos, f32)>,
    /// How often each tile of the content comes.
    counts: HashMap<u64, usize>,
    sketch: Vec<u64>,
}

impl Layout {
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
        let mut counts: HashMap<u64, usize> = runs.map(|run| (run[0], run.len())).collect();
        let commonest = counts.iter().max_by_key(|&(tile, count)| (count, tile));
        let background = commonest.map_or(0, |(&tile, _)| tile);
        let content = size
            .cells()
            .zip(&tiles)
            .filter(|&(_, &tile)| tile != background);
        let content = content.map(|(pos, tile)| (pos, (counts[tile] as f32).sqrt().recip()));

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
        let content = content.collect();
        counts.remove(&background);
        Self {
            size,
            content,
            counts,
            sketch: sketch[..sketch.len().min(SKETCH)].to_vec(),
            tiles,
        }
    }

    /// The weight of the content.
    fn weight(&self) -> f32 {
        self.content.iter().map(|cell| cell.1).sum()
    }

    /// The [likeness](Self::likeness) if every tile that both maps have lay in the same place.
    fn most_likeness(&self, other: &Self) -> f32 {
        let shared = self.counts.iter().filter_map(|(tile, &ours)| {
            let [ours, theirs] = [ours, *other.counts.get(tile)?].map(|count| count as f32);
            Some(ours.min(theirs) * (ours.sqrt().recip() + theirs.sqrt().recip()))
        });
        shared.sum::<f32>() / (self.weight() + other.weight())
    }

    /// The top left and bottom right of the content.
    fn corners(&self, way: Orientation) -> [[i32; 2]; 2] {
        let cells = self
            .content
            .iter()
            .map(|&(pos, _)| way.apply(pos, self.size));
        cells.fold([[i32::MAX; 2], [0; 2]], |[low, high], [x, y]| {
            [
                [low[0].min(x), low[1].min(y)],
                [high[0].max(x), high[1].max(y)],
            ]
        })
    }

    /// The share of their content that two maps have in common, from 0 to exactly 1, and the way that gives it.
    fn likeness(&self, other: &Self) -> (f32, Orientation) {
        let mut best = (0.0, Orientation(0));
        if self.content.is_empty() || other.content.is_empty() {
            return best;
        }
        let (total, theirs) = (
            self.weight() + other.weight(),
            other.corners(Orientation(0)),
        );
        let mut weights = vec![0.0; other.tiles.len()];
        for &(pos, weight) in &other.content {
            weights[other.size.index(pos)] = weight;
        }
        for way in (0..8).map(Orientation) {
            let ours = self.corners(way);
            let aligned =
                |corner: usize| [0, 1].map(|axis| theirs[corner][axis] - ours[corner][axis]);
            let mut shifts = vec![[0, 0], aligned(0), aligned(1)];
            shifts.dedup();
            for [dx, dy] in shifts {
                let (mut shared, mut count) = (0.0, 0);
                for &(pos, weight) in &self.content {
                    let [x, y] = way.apply(pos, self.size);
                    if let Some(there) = Pos::new(0, 0).offset(x + dx, y + dy, other.size)
                        && let there = other.size.index(there)
                        && other.tiles[there] == self.tiles[self.size.index(pos)]
                    {
                        shared += weight + weights[there];
                        count += 1;
                    }
                }
                let is_whole = count == self.content.len() && count == other.content.len();
                let share = if is_whole {
                    1.0
                } else {
                    (shared / total).min(0.99)
                };
                if share > best.0 {
                    best = (share, way);
                }
            }
        }
        best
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
            let (share, way) =
                (layout.most_likeness(other) >= least).then(|| layout.likeness(other))?;
            (share >= least).then_some((run[0], share, way))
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
