use chipwright_document::{
    Brush, Clip, Content, Depth, Document, PackFile, Symmetry, draw, palette,
};
use chipwright_level::{Board, Pack, Pos, Ruleset, Size};
use chipwright_library::{SetFormat, built_in, encode_set, read_set};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn brushes(doc: &Document) -> Vec<Brush> {
    let groups = if matches!(doc.level().board, Board::Cc1(_)) {
        palette::cc1()
    } else {
        palette::cc2()
    };
    groups
        .into_iter()
        .flat_map(|(_, brushes)| brushes)
        .collect()
}

fn bytes(pack: &Pack, format: SetFormat) -> Vec<u8> {
    encode_set(pack, format).unwrap().bytes
}

/// A built-in pack as read from a file of each format.
fn opened(which: usize) -> (Document, SetFormat, Vec<u8>) {
    let (name, format) = [
        ("@lessons", SetFormat::Dat),
        ("@lessons2", SetFormat::Zip),
        ("@lessons2", SetFormat::Text),
    ][which];
    let mut pack = built_in(name).unwrap();
    pack.levels.truncate(3);
    let file = bytes(&pack, format);
    (
        Document::new(read_set("pack", &file).unwrap().value),
        format,
        file,
    )
}

type Edit = (u8, [u8; 4], usize);

fn apply(doc: &mut Document, (kind, [x, y, other_x, other_y], number): Edit) {
    let Size { width, height } = doc.level().size();
    let (a, b) = (
        Pos::new(x % width, y % height),
        Pos::new(other_x % width, other_y % height),
    );
    let brushes = brushes(doc);
    let (brush, depth) = (
        brushes[number % brushes.len()],
        [Depth::Natural, Depth::Upper, Depth::Lower][number % 3],
    );
    match kind {
        0 => doc.edit("Draw", |level| {
            draw::paint(level, draw::outline(a, b), brush, depth)
        }),
        1 => doc.redraw("Draw", |level| {
            draw::paint(level, draw::flood(level, a), brush, depth)
        }),
        2 => doc.edit("Path", |level| {
            draw::paint_path(level, &draw::line(a, b), brush, depth)
        }),
        3 => doc.select(draw::filled_box(a, b)),
        4 => doc.select(draw::similar(doc.level(), a)),
        5 => drop(doc.turn_selected(
            [
                Symmetry::RIGHT,
                Symmetry::LEFT,
                Symmetry::MIRROR,
                Symmetry::FLIP,
            ][number % 4],
        )),
        6 => doc.shift_selected(i32::from(x) - 8, i32::from(y) - 8),
        7 => drop(doc.paste(&Clip::new(doc.level(), doc.selection()), a)),
        8 => doc.clear_selected(),
        9 => doc.add_blank_level(),
        10 => doc.remove_level(),
        11 => doc.move_level(doc.current(), number % 4),
        12 => doc.go_to(number % 4),
        13 => doc.edit("Title", |level| level.title.push('x')),
        14 => doc.edit_pack("Name", |pack| pack.name.push('x')),
        15 => doc.edit("Resize", |level| draw::resize(level, Size::new(x, y))),
        16 => doc.edit("Flip", draw::flip_toggle_walls),
        17 => doc.undo(),
        18 => doc.redo(),
        _ => doc.finish(),
    }
}

fn edits(kinds: u8) -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec(
        (0..kinds, [0..16_u8, 0..16, 0..16, 0..16], 0..1000_usize),
        0..25,
    )
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_undone_give_the_original_bytes(which in 0..3_usize, edits in edits(20)) {
        let (mut doc, format, file) = opened(which);
        edits.into_iter().for_each(|edit| apply(&mut doc, edit));
        let edited = doc.pack().clone();
        let steps = std::iter::from_fn(|| doc.undo_label().map(|_| doc.undo())).count();
        prop_assert!(bytes(doc.pack(), format) == file);
        prop_assert_eq!(doc.state(), 0);
        (0..steps).for_each(|_| doc.redo());
        prop_assert!(*doc.pack() == edited);
    }

    #[test]
    fn four_rotations_give_the_same_bytes(which in 0..3_usize, level in 0..3_usize, edits in edits(3), corners in [0..9_u8, 0..9, 0..9, 0..9], ragged: bool) {
        let (mut doc, format, _) = opened(which);
        doc.go_to(level);
        edits.into_iter().for_each(|edit| apply(&mut doc, edit));
        let before = bytes(doc.pack(), format);
        let mut cells = draw::filled_box(Pos::new(corners[0], corners[1]), Pos::new(corners[2], corners[3]));
        cells.retain(|pos| !ragged || (pos.x + 2 * pos.y) % 3 > 0);
        doc.select(cells.clone());
        for _ in 0..4 {
            doc.turn_selected(Symmetry::RIGHT).unwrap();
        }
        prop_assert!(bytes(doc.pack(), format) == before);
        prop_assert_eq!(doc.selection(), &cells);
    }
}

#[test]
fn every_tile_can_be_placed_on_every_other() {
    let here = Pos::new(0, 0);
    for ruleset in [Ruleset::Ms, Ruleset::Steam] {
        let (doc, _) = PackFile::create(ruleset);
        let mut blank = doc.level().clone();
        draw::resize(&mut blank, Size::new(1, 1));
        let brushes = brushes(&doc);
        for &under in &brushes {
            let mut base = blank.clone();
            draw::paint(&mut base, [here], under, Depth::Natural);
            for (&over, depth) in brushes.iter().flat_map(|over| {
                [
                    (over, Depth::Natural),
                    (over, Depth::Upper),
                    (over, Depth::Lower),
                ]
            }) {
                let mut level = base.clone();
                draw::paint(&mut level, [here], over, depth);
                let names: Vec<_> = Content::at(&level, here)
                    .unwrap()
                    .layers()
                    .into_iter()
                    .map(Brush::name)
                    .collect();
                // Floor erases, wires need terrain that takes them, and a block on a clone machine gains a facing.
                let exempt = matches!(over.name(), "floor" | "wire")
                    || over.name() == "block" && names[0] == "clone block";
                assert!(
                    exempt || names.iter().any(|name| over.name().starts_with(name)),
                    "{over:?} on {under:?} gives {names:?}"
                );
            }
        }
    }
}

#[test]
fn the_palettes_reach_every_code() {
    let turns = |brush: Brush| {
        std::iter::successors(Some(brush), |brush| Some(brush.turned(Symmetry::RIGHT))).take(4)
    };
    let all: Vec<Brush> = [palette::cc1(), palette::cc2()]
        .concat()
        .into_iter()
        .flat_map(|(_, brushes)| brushes)
        .flat_map(turns)
        .collect();
    for code in 0..=0x70 {
        assert!(
            all.contains(&Brush::Tile(chipwright_level::cc1::Tile::from_code(code))),
            "{code:02x}"
        );
    }
    for code in 0..=255 {
        let terrain = chipwright_level::cc2::Terrain::from_code(code, 0).map(Brush::Terrain);
        let item = chipwright_level::cc2::Item::from_code(code).map(Brush::Item);
        let names = [
            terrain.map(Brush::name),
            item.map(Brush::name),
            chipwright_level::Kind::from_c2m_code(code).map(|kind| kind.name()),
        ];
        for name in names.into_iter().flatten() {
            assert!(all.iter().any(|brush| !matches!(brush, Brush::Tile(_)) && brush.name().starts_with(name)), "{name}");
        }
    }
}
