//! Seeded random levels and inputs: any tile on any tile, with any connections and wires.

use chipwright_level::{
    Board, Button, Dir, Input, Keys, Kind, Level, MouseTiming, Pos, Ruleset, Sides, Size, Start,
    cc1::{self, Link, Tile},
    cc2,
};
use chipwright_rules::Game;
use fastrand::Rng;

/// A level, its starting conditions, and the source of its inputs.
pub(crate) struct Case {
    pub(crate) level: Level,
    pub(crate) game: Game,
    pub(crate) rng: Rng,
}

/// The kinds of game to try, in turn.
const GAMES: [(Ruleset, MouseTiming); 7] = [
    (Ruleset::Ms, MouseTiming::TileWorld),
    (Ruleset::Ms, MouseTiming::Mscc),
    (Ruleset::Lynx, MouseTiming::TileWorld),
    (Ruleset::LynxPedantic, MouseTiming::TileWorld),
    (Ruleset::Steam, MouseTiming::TileWorld),
    (Ruleset::Steam, MouseTiming::TileWorld),
    (Ruleset::Steam, MouseTiming::TileWorld),
];

/// Floor, buttons, traps, clone machines, teleports, ice, force floors and blocks: what sets off chains.
const DAT_MACHINERY: [u8; 16] = [
    0, 0, 0x23, 0x24, 0x27, 0x28, 0x2B, 0x31, 0x29, 0x0C, 0x1A, 0x0D, 0x13, 0x32, 0x0A, 0x11,
];

/// Those that disturb an actor from afar.
const BUTTONS: [Button; 5] = [
    Button::Blue,
    Button::Yellow,
    Button::Gray,
    Button::Orange,
    Button::Green,
];

fn pick<T: Copy>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.usize(..from.len())]
}

fn dir(rng: &mut Rng) -> Dir {
    pick(rng, &Dir::ALL)
}

/// A room, often at the map's edge, with a few kinds of tile so that they meet each other.
fn dat_board(rng: &mut Rng, ruleset: Ruleset) -> cc1::Board {
    let is_strict = ruleset.is_lynx();
    let mut palette: Vec<_> = (0..rng.usize(2..12))
        .map(|_| Tile::from_code(rng.u8(..0x70)))
        .collect();
    palette.extend((0..rng.usize(2..12)).map(|_| Tile::from_code(pick(rng, &DAT_MACHINERY))));
    if ruleset != Ruleset::Steam && rng.u8(..8) == 0 {
        palette.push(pick(rng, &[Tile::Void, Tile::from_code(0x70)]));
    }
    if ruleset == Ruleset::Ms && rng.u8(..4) == 0 {
        let [ice_block, teeth, tank, clone_block] = [0x38, 0x54, 0x4F, 0x0E].map(Tile::from_code);
        palette.extend([ice_block, ice_block, ice_block, teeth, tank, clone_block]);
    }
    palette.retain(|tile| !is_strict || !matches!(tile, Tile::Chip(_)));
    let (width, height) = if rng.u8(..40) == 0 {
        (32, 32)
    } else {
        (rng.u8(2..7), rng.u8(1..7))
    };
    let (left, top) = (
        pick(rng, &[0, (32 - width) / 2, 32 - width]),
        pick(rng, &[0, (32 - height) / 2, 32 - height]),
    );
    let room: Vec<_> = Size::new(width, height)
        .cells()
        .map(|pos| Pos::new(left + pos.x, top + pos.y))
        .collect();

    let mut board = cc1::Board::default();
    board.upper = cc1::Layer::filled(Tile::Wall);
    let chip = pick(rng, &room);
    for &pos in &room {
        let (upper, lower) = (
            if pos == chip {
                Tile::Chip(dir(rng))
            } else {
                pick(rng, &palette)
            },
            pick(rng, &palette),
        );
        let fits = if is_strict {
            upper.actor().is_some() && lower.actor().is_none()
        } else {
            rng.bool()
        };
        (board.upper[pos], board.lower[pos]) = (upper, if fits { lower } else { Tile::Floor });
    }
    let place = |rng: &mut Rng, code: u8| {
        let has =
            |&pos: &Pos| [board.upper[pos], board.lower[pos]].contains(&Tile::from_code(code));
        let fitting: Vec<_> = room.iter().copied().filter(has).collect();
        match rng.u8(..16) {
            0 => Pos::new(rng.u8(..40), rng.u8(..40)),
            4.. if !fitting.is_empty() => pick(rng, &fitting),
            _ => pick(rng, &room),
        }
    };
    let mut links = |button, target| {
        (0..rng.usize(..9))
            .map(|_| Link {
                button: place(rng, button),
                target: place(rng, target),
            })
            .collect()
    };
    (board.traps, board.cloners) = (links(0x27, 0x2B), links(0x24, 0x31));
    if ruleset == Ruleset::Ms && rng.u8(..4) == 0 {
        for link in &mut board.cloners {
            let column = rng.u8(..24);
            link.target = Pos::new(column, 32);
            board.lower[Pos::new(column, 0)] = Tile::CloneBlock(Dir::North);
            board.upper[Pos::new(column, 31)] = pick(rng, &palette);
        }
    }
    board.monsters = (0..room.len().min(127)).map(|_| pick(rng, &room)).collect();
    board.chips_needed = pick(rng, &[0, 1, 3, 0x8000]);
    board
}

fn steam_board(rng: &mut Rng) -> cc2::Board {
    let any = |rng: &mut Rng, is_one: fn(u8) -> bool, most| -> Vec<u8> {
        let codes: Vec<_> = (0..=u8::MAX).filter(|&code| is_one(code)).collect();
        (0..rng.usize(1..most)).map(|_| pick(rng, &codes)).collect()
    };
    let mut terrains = any(rng, |code| cc2::Terrain::from_code(code, 0).is_some(), 7);
    // Floor, ice, a force floor, the teleports, buttons, a trap, a clone machine, a railroad and a gate.
    let machinery = [
        0x01, 0x01, 0x03, 0x0B, 0x10, 0x11, 0x12, 0x13, 0x39, 0x3A, 0x42, 0x44, 0x4F, 0x5C, 0x5E,
        0x8C,
    ];
    terrains.extend((0..rng.usize(2..9)).map(|_| pick(rng, &machinery)));
    let items = any(rng, |code| cc2::Item::from_code(code).is_some(), 7);
    let kinds = any(rng, |code| Kind::from_c2m_code(code).is_some(), 5);
    let side = if rng.u8(..40) == 0 { 30 } else { 7 };
    let mut board = cc2::Board::new(Size::new(rng.u8(1..side), rng.u8(1..side)));
    let crowd = rng.u8(2..8);
    for cell in board.cells_mut() {
        let modifier = pick(rng, &[0, 15, 15, 0xFF, 0xFFFF]);
        cell.decode_terrain(pick(rng, &terrains), rng.u32(..) & modifier);
        cell.item = cc2::Item::from_code(pick(rng, &items)).filter(|_| rng.u8(..3) == 0);
        let kind = Kind::from_c2m_code(pick(rng, &kinds)).filter(|_| rng.u8(..crowd) == 0);
        cell.actor = kind.map(|kind| cc2::Actor::new(kind, dir(rng)));
        if let Some(actor) = cell
            .actor
            .as_mut()
            .filter(|actor| actor.kind == Kind::FrameBlock)
        {
            actor.arrows = Sides::from_bits(rng.u8(..16));
        }
        if rng.u8(..10) == 0 {
            (cell.thin_walls, cell.canopy, cell.no_sign) =
                (Sides::from_bits(rng.u8(..16)), rng.bool(), rng.bool());
        }
    }
    for _ in 0..pick(rng, &[1, 1, 1, 2, 3]) {
        let index = rng.usize(..board.cells().len());
        board.cells_mut()[index].actor = Some(cc2::Actor::new(
            pick(rng, &[Kind::Chip, Kind::Melinda]),
            dir(rng),
        ));
    }
    board.options.view = pick(rng, &[cc2::View::Ten, cc2::View::Nine, cc2::View::Split]);
    board.options.blobs = pick(
        rng,
        &[
            cc2::BlobMode::Deterministic,
            cc2::BlobMode::FourPatterns,
            cc2::BlobMode::ExtraRandom,
        ],
    );
    board.options.cc1_boots = rng.u8(..5) == 0;
    board.options.jet_life = pick(rng, &[0, 0, 0, 1, 7, -1]);
    board
}

/// Fills a level with actors that get in each other's way, since those are the ones that sleep.
fn crowd(rng: &mut Rng, board: &mut Board) {
    match board {
        Board::Cc1(board) => {
            for pos in Size::CC1.cells() {
                let is_bare = board.upper[pos] != Tile::Wall && board.upper[pos].actor().is_none();
                if is_bare && rng.u8(..3) == 0 {
                    let monster = Tile::Monster(pick(rng, &Kind::CC1_MONSTERS), dir(rng));
                    board.lower[pos] = std::mem::replace(&mut board.upper[pos], monster);
                }
            }
        }
        Board::Cc2(board) => {
            use Kind::{Fireball, FrameBlock, IceBlock, Tank, YellowTank};
            for cell in board.cells_mut() {
                match rng.u8(..12) {
                    0..4 => cell.terrain = cc2::Terrain::ForceFloor(dir(rng)),
                    4 => cell.terrain = cc2::Terrain::FlameJet { on: false },
                    5 => cell.terrain = cc2::Terrain::Button(pick(rng, &BUTTONS)),
                    _ => {}
                }
                if cell.actor.is_none() && rng.u8(..3) == 0 {
                    let kind = pick(
                        rng,
                        &[Tank, Tank, YellowTank, IceBlock, FrameBlock, Fireball],
                    );
                    cell.actor = Some(cc2::Actor::new(kind, dir(rng)));
                }
            }
        }
    }
}

impl Case {
    /// `None` if the ruleset refuses the level.
    pub(crate) fn new(seed: u64) -> Option<Self> {
        Self::altered(seed, |_, _| {})
    }

    pub(crate) fn crowded(seed: u64) -> Option<Self> {
        Self::altered(seed, crowd)
    }

    fn altered(seed: u64, alter: fn(&mut Rng, &mut Board)) -> Option<Self> {
        let mut rng = Rng::with_seed(seed);
        let (ruleset, mouse_timing) = GAMES[seed as usize % GAMES.len()];
        let mut level = Level::new(if ruleset == Ruleset::Steam && rng.u8(..5) > 0 {
            Board::Cc2(steam_board(&mut rng))
        } else {
            Board::Cc1(dat_board(&mut rng, ruleset))
        });
        alter(&mut rng, &mut level.board);
        level.setting.ice_blocks = true;
        let mut start = Start::standard(ruleset);
        (start.stepping, start.seed, start.blob_modifier) = (rng.u8(..8), rng.u32(..), rng.u8(..));
        (start.first_slide, start.mouse_timing) = (dir(&mut rng), mouse_timing);
        let game = Game::new(&level, ruleset, start).ok()?;
        Some(Self { level, game, rng })
    }

    /// Every sort of input, whether or not the ruleset has it.
    pub(crate) fn inputs(&mut self, count: usize) -> Vec<Input> {
        let rng = &mut self.rng;
        let idleness = pick(rng, &[1, 2, 8]);
        let input = |_| match rng.u8(..10 * idleness) {
            0..6 => dir(rng).into(),
            6 => (Keys::of(dir(rng)) | dir(rng).into()).into(),
            7 => Keys::from_bits(rng.u8(..)).into(),
            8 => Input::Click {
                dx: rng.i8(-9..=9),
                dy: rng.i8(-9..=9),
            },
            9 => Input::RELEASE,
            _ => Input::None,
        };
        (0..count).map(input).collect()
    }
}
