use chipwright_document::{Brush, Clip, Depth, Document, Paths, PlaceError, Symmetry, draw};
use chipwright_formats::text::pack::read_level;
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{Terrain, Track};
use chipwright_level::{Board, Dir, Kind, Pack, Pos, Ruleset};

fn doc(ruleset: Ruleset, entries: &str) -> Document {
    let mut pack = Pack::new(ruleset);
    pack.levels.push(read_level(ruleset, entries).unwrap());
    Document::new(pack)
}

#[track_caller]
fn assert_board(doc: &Document, entries: &str) {
    let expected = read_level(doc.pack().ruleset, entries).unwrap();
    assert!(
        doc.level().board == expected.board,
        "the level is\n{}",
        doc.level_as_text()
    );
}

fn paint(doc: &mut Document, x: u8, brush: Brush, depth: Depth) {
    doc.edit("Draw", |level| {
        draw::paint(level, [Pos::new(x, 0)], brush, depth)
    });
    doc.finish();
}

fn row(last: u8) -> draw::Cells {
    draw::filled_box(Pos::new(0, 0), Pos::new(last, 0))
}

#[test]
fn actors_land_on_terrain_and_terrain_slides_under_them() {
    let mut doc = doc(Ruleset::Ms, "map: :O~.");
    paint(
        &mut doc,
        0,
        Brush::Tile(Tile::Monster(Kind::Bug, Dir::East)),
        Depth::Natural,
    );
    paint(&mut doc, 1, Brush::Tile(Tile::ComputerChip), Depth::Natural);
    paint(&mut doc, 2, Brush::Tile(Tile::Fire), Depth::Lower);
    assert_board(
        &doc,
        "map: ade.\nlegend: a = bug east on gravel; d = block on computer chip; e = water on fire",
    );
    paint(&mut doc, 0, Brush::Tile(Tile::Floor), Depth::Natural);
    assert_board(
        &doc,
        "map: :de.\nlegend: d = block on computer chip; e = water on fire",
    );
}

#[test]
fn drawing_keeps_the_order_and_oddities_of_the_lists() {
    let legend = "legend: a = ball east\ntraps: 40,40->1,1";
    let mut doc = doc(
        Ruleset::Ms,
        &format!("map: .aaa\nmonsters: 3,0 9,9 1,0 2,0\n{legend}"),
    );
    let ball = Brush::Tile(Tile::Monster(Kind::Ball, Dir::East));
    paint(&mut doc, 0, ball, Depth::Natural);
    paint(&mut doc, 3, ball, Depth::Natural);
    paint(&mut doc, 1, Brush::Tile(Tile::Wall), Depth::Natural);
    assert_board(
        &doc,
        &format!("map: a#aa\nmonsters: 3,0 9,9 2,0 0,0\n{legend}"),
    );
}

#[test]
fn paths_follow_the_stroke() {
    let stroke = [(0, 0), (1, 0), (1, 1), (2, 1)].map(|(x, y)| Pos::new(x, y));
    let wires =
        "legend: a = floor wires=e; d = floor wires=sw; e = floor wires=ne; j = floor wires=w";
    let tracks = "legend: a = railroad tracks=ew selected=ew; d = railroad tracks=sw selected=sw; e = railroad tracks=ne";
    for (ruleset, brush, expected) in [
        (
            Ruleset::Ms,
            Brush::Tile(Tile::ForceFloor(Dir::North)),
            "map:\n  >v.\n  .>>".to_owned(),
        ),
        (
            Ruleset::Ms,
            Brush::Tile(Tile::Ice),
            "map:\n  _7.\n  .L_".to_owned(),
        ),
        (
            Ruleset::Steam,
            Brush::Wire,
            format!("map:\n  ad.\n  .ej\n{wires}"),
        ),
        (
            Ruleset::Steam,
            Brush::Track(Track::NorthSouth),
            format!("map:\n  ad.\n  .ea\n{tracks}"),
        ),
    ] {
        let mut doc = doc(ruleset, "map:\n  ...\n  ...");
        doc.edit("Draw", |level| {
            draw::paint_path(level, &stroke, brush, Depth::Natural)
        });
        assert_board(&doc, &expected);
    }
}

#[test]
fn mirroring_and_pasting_carry_links_and_order() {
    let mut doc = doc(
        Ruleset::Ms,
        "map: 3aaU....3\nlegend: a = ball east\nmonsters: 2,0 1,0\ntraps: 8,0->3,0 0,0->3,0",
    );
    doc.select(row(3));
    doc.turn_selected(Symmetry::MIRROR).unwrap();
    assert_board(
        &doc,
        "map: Uaa3....3\nlegend: a = ball west\nmonsters: 1,0 2,0\ntraps: 8,0->0,0 3,0->0,0",
    );
    let clip = Clip::new(doc.level(), doc.selection());
    doc.paste(&clip, Pos::new(8, 0)).unwrap();
    doc.shift_selected(-4, 0);
    assert_board(
        &doc,
        "map: Uaa3Uaa33\nlegend: a = ball west\nmonsters: 1,0 2,0 5,0 6,0\ntraps: 8,0->0,0 3,0->0,0 7,0->4,0",
    );
}

#[test]
fn hint_texts_follow_their_tiles_and_outlive_them() {
    let mut doc = doc(
        Ruleset::Steam,
        "map: ?.?.\nextra-hint: one\nextra-hint: two",
    );
    doc.select(row(2));
    doc.turn_selected(Symmetry::MIRROR).unwrap();
    assert_eq!(
        [0, 1].map(|place| doc.level().hint_text(place)),
        ["two", "one"]
    );
    paint(&mut doc, 0, Brush::Terrain(Terrain::Wall), Depth::Natural);
    assert_eq!(doc.level().hint_text(0), "one");
    paint(&mut doc, 3, Brush::Terrain(Terrain::Hint), Depth::Natural);
    assert_eq!(
        [0, 1].map(|place| doc.level().hint_text(place)),
        ["one", "two"]
    );
    doc.select(row(3));
    assert_eq!(
        doc.turn_selected(Symmetry::RIGHT),
        Err(PlaceError::TooLarge)
    );
}

#[test]
fn one_history_covers_strokes_properties_and_level_order() {
    let mut doc = doc(Ruleset::Ms, "map: @..E");
    let original = doc.pack().clone();
    for x in [1, 2] {
        doc.edit("Draw", |level| {
            draw::paint(
                level,
                [Pos::new(x, 0)],
                Brush::Tile(Tile::Ice),
                Depth::Natural,
            )
        });
    }
    doc.add_blank_level();
    doc.edit("Title", |level| level.title = "Second".into());
    doc.move_level(1, 0);
    assert_eq!(
        (doc.level().number, doc.level().title.as_str()),
        (1, "Second")
    );
    let labels: Vec<_> = std::iter::from_fn(|| doc.undo_label().inspect(|_| doc.undo())).collect();
    assert_eq!(labels, ["Move level", "Title", "Add level", "Draw"]);
    assert_eq!(*doc.pack(), original);
}

#[test]
fn a_level_that_needs_all_its_chips_keeps_needing_them() {
    for (entries, needed) in [("map: c.", 2), ("map: c.\nchips: 0", 0)] {
        let mut doc = doc(Ruleset::Ms, entries);
        paint(&mut doc, 1, Brush::Tile(Tile::ComputerChip), Depth::Natural);
        assert!(matches!(&doc.level().board, Board::Cc1(board) if board.chips_needed == needed));
    }
}

#[test]
fn paths_part_where_the_rulesets_differ() {
    let partings = |entries| {
        let level = read_level(Ruleset::Ms, entries).unwrap();
        Paths::new(&level, Ruleset::Ms)
            .unwrap()
            .partings(&Paths::new(&level, Ruleset::Lynx).unwrap())
    };
    assert_eq!(partings("map: a..#@\nlegend: a = ball east"), []);
    // A ball burns in MS, and bounces off fire in Lynx.
    assert_eq!(
        partings("map: a..*#@\nlegend: a = ball east"),
        [Pos::new(2, 0)]
    );
}

#[test]
fn a_new_trap_connection_goes_where_a_fix_would_put_it() {
    use chipwright_level::{Board, Button, Pos, Ruleset, cc1::Link};
    let text = "map: U3U3.3\ntraps: 1,0->0,0 3,0->2,0";
    let mut drawn = chipwright_formats::text::pack::read_level(Ruleset::Ms, text).unwrap();
    let mut fixed = drawn.clone();
    let (button, target) = (Pos::new(5, 0), Pos::new(0, 0));
    let link = Link { button, target };
    chipwright_document::draw::connect(&mut drawn, button, target).unwrap();
    chipwright_check::Fix::AddLink(Button::Brown, link).apply(&mut fixed);
    assert_eq!(drawn, fixed);
    assert!(matches!(drawn.board, Board::Cc1(board) if board.traps[1] == link));
}
