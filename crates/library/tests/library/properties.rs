//! Seeded random inputs, and what fuzzing has found.

use std::{fs, path::Path};

use chipwright_formats::{c2m, dat, text::moves};
use chipwright_level::{
    Board, Dir, Input, Keys, Kind, Level, Move, Pack, Pos, Replay, Ruleset, Sides, Size, cc1, cc2,
};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

use crate::promises::{TARGETS, content};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The files of a folder in `tests/data` that are for this parser.
fn samples(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests/data")
            .join(folder),
    )
    .unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.retain(|path| {
        path.extension().is_some_and(|found| found == extension)
            && !path.ends_with("broken-endless.c2g")
    });
    paths
        .into_iter()
        .map(|path| fs::read(path).unwrap())
        .collect()
}

#[test]
fn what_fuzzing_found_stays_mended() {
    let finds = TARGETS.iter().flat_map(|(name, promise)| {
        samples("fuzz-finds", name)
            .into_iter()
            .map(move |bytes| promise(&bytes))
    });
    assert!(finds.count() > 0);
}

fn input() -> impl Strategy<Value = Input> {
    let keys = any::<u8>().prop_map(|bits| Keys::from_bits(bits).into());
    prop_oneof![3 => keys, 1 => (-9..=9i8, -9..=9i8).prop_map(|(dx, dy)| Input::Click { dx, dy })]
}

/// Moves that the ruleset could be given.
fn moves_for(ruleset: Ruleset, gaps: Vec<(u32, Input)>) -> Vec<Move> {
    let mut tick = 0;
    let mut place = |(gap, input): (u32, Input)| {
        tick += (gap + 1) * if ruleset == Ruleset::Steam { 3 } else { 1 };
        let input = match (ruleset, input) {
            (Ruleset::Steam, _) if input.keys().is_empty() => Dir::East.into(),
            (Ruleset::Steam, _) | (_, Input::Click { .. }) => input,
            _ => Keys::from_bits(input.keys().bits() & 15).into(),
        };
        Move { tick, input }
    };
    gaps.into_iter().map(&mut place).collect()
}

fn cell() -> impl Strategy<Value = cc2::Cell> {
    any::<(u8, u16, u8, u8, u8)>().prop_map(|(terrain, modifier, item, actor, bits)| {
        let mut cell = cc2::Cell::default();
        cell.decode_terrain(terrain % 0x93, (modifier >> (bits % 2 * 10)).into());
        cell.item = cc2::Item::from_code(item);
        cell.actor =
            Kind::from_c2m_code(actor).map(|kind| cc2::Actor::new(kind, Dir::from_index(bits % 4)));
        (cell.thin_walls, cell.canopy, cell.no_sign) =
            (Sides::from_bits(bits >> 4), bits & 4 != 0, bits & 8 != 0);
        cell
    })
}

fn through_text(pack: &Pack) -> Pack {
    chipwright_library::read_set(
        "p.cwpack",
        chipwright_formats::text::pack::write(pack).as_bytes(),
    )
    .unwrap()
    .value
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn no_damage_to_a_file_breaks_a_promise(target: Index, sample: Index, edits in vec(any::<(Index, u8)>(), 1..4), cut: Option<Index>) {
        let (name, promise) = target.get(&TARGETS);
        let mut bytes = sample.get(&[samples("odd-files", name), samples("samples", name)].concat()).clone();
        for (at, byte) in edits.into_iter().take(bytes.len()) {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
        promise(&bytes);
    }

    #[test]
    fn notation_says_any_input_on_any_tick(ruleset in 0..4usize, gaps in vec((0..9u32, input()), 0..30)) {
        let ruleset = Ruleset::ALL[ruleset];
        let given = moves_for(ruleset, gaps);
        let text = moves::write(&given, 0, ruleset);
        prop_assert_eq!(moves::read(&text, ruleset).unwrap().moves, given, "{}", text);
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn any_dat_level_survives_dat_and_text(cells in vec(any::<(u8, u8)>(), 0..1024), ends in vec(any::<[u8; 4]>(), 0..25), title in "[ -~é\n\t]{0,40}") {
        let mut board = cc1::Board::default();
        for (pos, (upper, lower)) in Size::CC1.cells().zip(cells) {
            (board.upper[pos], board.lower[pos]) = (cc1::Tile::from_code(upper), cc1::Tile::from_code(lower));
        }
        board.traps = ends.iter().map(|&[a, b, c, d]| cc1::Link { button: Pos::new(a, b), target: Pos::new(c, d) }).collect();
        board.monsters = board.traps.iter().map(|link| link.target).collect();
        let mut level = Level::new(Board::Cc1(board));
        (level.title, level.password) = (title, "WORD".into());
        let mut pack = Pack::new(Ruleset::Lynx);
        pack.levels.push(level);
        prop_assert_eq!(content(&dat::read(&dat::write(&pack).unwrap()).unwrap().value), content(&pack));
        prop_assert_eq!(content(&through_text(&pack)), content(&pack));
    }

    #[test]
    fn any_steam_level_survives_c2m_and_text(width in 1..20u8, cells in vec(cell(), 200), gaps in vec((0..200u32, input()), 0..20), hints in vec("[a-z\n ]{0,9}", 0..3)) {
        let mut board = cc2::Board::new(Size::new(width, 200 / width));
        let area = board.size().area();
        board.cells_mut().copy_from_slice(&cells[..area]);
        board.hints = hints;
        let mut replay = Replay::new(Ruleset::Steam);
        replay.moves = moves_for(Ruleset::Steam, gaps);
        replay.ticks = replay.moves.last().map_or(0, |last| last.tick) + u32::from(width);
        let mut level = Level::new(Board::Cc2(board));
        level.solutions.push(replay);
        let mut pack = Pack::new(Ruleset::Steam);
        pack.levels.push(level);
        let mut again = c2m::read(&c2m::write(&pack.levels[0], |_| false).unwrap(), "").unwrap().value;
        again.origin = None;
        prop_assert_eq!(&again, &pack.levels[0]);
        prop_assert_eq!(content(&through_text(&pack)), content(&pack));
    }
}
