//! DAT levels under the Steam rules (`rules-steam.md`, 15), which no reference trace reaches.

use chipwright_level::{
    Board, Color, Dir, Kind, Pos, Ruleset, Sides, Size, Start, Tool,
    cc1::{Reserved, Tile},
    cc2::{Actor, BlobMode, Cell, Item, Terrain, View},
};
use chipwright_rules::{ConversionLossKind, Converted, Game, Unplayable, steam_board};

use crate::{scene::Scene, steam::steam};

const SECOND: Pos = Pos::new(2, 1);

fn dat(picture: &str) -> Scene {
    steam(picture).with("game: cc1")
}

fn converted(scene: &Scene) -> Converted {
    let Board::Cc1(board) = scene.level().board else {
        unreachable!()
    };
    steam_board(&board).unwrap()
}

fn lapses(scene: &Scene) -> Vec<ConversionLossKind> {
    converted(scene)
        .lapses
        .iter()
        .map(|lapse| lapse.kind)
        .collect()
}

/// What these tiles become, and what is reported of them.
fn cell(tiles: &str) -> (Cell, Vec<ConversionLossKind>) {
    let scene = dat("@a").legend(&format!("a = {tiles}"));
    let Converted {
        board,
        lapses: found,
        ..
    } = converted(&scene);
    assert!(
        found.iter().all(|lapse| lapse.at == Some(SECOND)),
        "{found:?}"
    );
    (board[SECOND], lapses(&scene))
}

#[test]
fn the_settings_are_those_of_the_first_game() {
    let board = converted(&dat("@E")).board;
    let options = board.options;
    assert_eq!(
        (board.size(), options.view, options.cc1_boots, options.blobs),
        (Size::CC1, View::Nine, true, BlobMode::Deterministic)
    );
    dat("@E")
        .with("time: 10")
        .given("3:E")
        .shows("end won frames=14 time=585");
}

#[test]
fn the_chips_needed_are_the_levels_own_number() {
    dat("@cSEc")
        .with("chips: 1")
        .given("3-27:E")
        .shows("0 chips=1; end won");
    dat("@cSE")
        .with("chips: 2")
        .given("3-27:E")
        .shows("14 chips=1; end unfinished");
}

#[test]
fn boots_cannot_be_dropped() {
    dat("@w.")
        .given("3-15:E 27:d")
        .shows("14 2,1@chip:E*[3e]")
        .never("3,1=3e");
}

#[test]
fn every_hint_tile_shows_the_one_hint() {
    let level = dat("@??").with("hint: Hello").level();
    let mut game = Game::new(&level, Ruleset::Steam, Start::standard(Ruleset::Steam)).unwrap();
    (0..30).for_each(|_| game.tick(Dir::East.into()));
    assert_eq!(
        game.status().hint.map(|place| level.hint_text(place)),
        Some("Hello")
    );
}

#[test]
fn each_tile_goes_to_its_own_layer() {
    let on = |terrain| Cell::from(terrain);
    let flippers = Some(Item::Tool(Tool::Flippers));
    assert_eq!(
        cell("flippers on gravel"),
        (
            Cell {
                item: flippers,
                ..on(Terrain::Gravel)
            },
            vec![]
        )
    );
    assert_eq!(
        cell("bomb"),
        (
            Cell {
                item: Some(Item::Bomb),
                ..on(Terrain::Floor)
            },
            vec![]
        )
    );
    assert_eq!(
        cell("thin wall south-east on water"),
        (
            Cell {
                thin_walls: Sides::from_bits(6),
                ..on(Terrain::Water)
            },
            vec![]
        )
    );
    let block = Some(Actor::new(Kind::Block, Dir::West));
    assert_eq!(
        cell("clone block west on ice"),
        (
            Cell {
                actor: block,
                ..on(Terrain::Ice)
            },
            vec![]
        )
    );
}

#[test]
fn an_ice_block_over_a_clone_block_is_on_a_clone_machine() {
    let (cell, lapses) = cell("ice block on clone block east");
    assert_eq!(
        (cell.actor, lapses),
        (Some(Actor::new(Kind::IceBlock, Dir::East)), vec![])
    );
    assert!(matches!(cell.terrain, Terrain::CloneMachine(_)));
}

#[test]
fn of_two_tiles_for_one_layer_the_upper_is_kept() {
    assert_eq!(
        cell("dirt on water"),
        (
            Terrain::Dirt.into(),
            vec![ConversionLossKind::Dropped(Tile::Water)]
        )
    );
    assert_eq!(
        cell("red key on bomb").1,
        [ConversionLossKind::Dropped(Tile::Bomb)]
    );
    assert_eq!(
        cell("block on block").1,
        [ConversionLossKind::Dropped(Tile::Block)]
    );
}

#[test]
fn what_is_buried_comes_to_the_surface() {
    assert_eq!(
        cell("floor on water"),
        (
            Terrain::Water.into(),
            vec![ConversionLossKind::Surfaced(Tile::Water)]
        )
    );
    let (cell, lapses) = cell("dirt on red key");
    assert_eq!(
        (cell.item, lapses),
        (
            Some(Item::Key(Color::Red)),
            vec![ConversionLossKind::Surfaced(Tile::Key(Color::Red))]
        )
    );
}

#[test]
fn tiles_with_no_counterpart_become_walls() {
    let unused = ConversionLossKind::Replaced(Tile::Reserved(Reserved::Unused36));
    assert_eq!(
        cell("unused tile 36"),
        (Terrain::InvisibleWall.into(), vec![unused])
    );
    let (cell, lapses) = cell("swimming Chip east");
    assert!(matches!(cell.terrain, Terrain::CustomWall(_)) && cell.actor.is_none());
    assert_eq!(
        lapses,
        [ConversionLossKind::Replaced(Tile::Swimmer(Dir::East))]
    );
}

#[test]
fn a_code_that_is_no_tile_cannot_be_converted() {
    let level = dat("@a").legend("a = unknown tile 70").level();
    assert_eq!(
        Game::new(&level, Ruleset::Steam, Start::standard(Ruleset::Steam)).err(),
        Some(Unplayable::Tile(SECOND))
    );
}

#[test]
fn buttons_follow_the_list_and_not_reading_order() {
    let cloners = |links| {
        dat("@2 a. a.")
            .legend("a = clone block east on clone machine")
            .with(&format!("cloners: {links}"))
            .given("3:E")
    };
    assert_eq!(
        lapses(cloners("2,1->1,3").shows("14 2,3@block").never("2,2@block")),
        []
    );
    cloners("none").never("2,2@block").never("2,3@block");
    cloners("2,1->2,2 2,1->1,3").shows("14 2,3@block");
    assert_eq!(
        lapses(cloners("2,1->1,3 2,1->1,2").never("2,2@block")),
        [ConversionLossKind::SeveralTargets]
    );
    assert_eq!(
        lapses(cloners("2,1->1,40 2,1->1,3").shows("14 2,3@block")),
        [ConversionLossKind::LinkOffMap]
    );
}

#[test]
fn the_monster_list_is_ignored() {
    let rivals = |list| {
        dat("@ a.d")
            .legend("a = tank east; d = tank west")
            .with(&format!("monsters: {list}"))
    };
    assert_eq!(lapses(rivals("3,2 1,2").shows("3 2,2@tank:W")), []);
    assert_eq!(
        lapses(rivals("1,2 3,2").shows("3 2,2@tank:W")),
        [ConversionLossKind::ListOrder]
    );
    assert_eq!(
        lapses(rivals("1,2").shows("3 2,2@tank:W")),
        [ConversionLossKind::Unlisted]
    );
}

#[test]
fn no_chip_wins_at_once_and_several_must_all_leave() {
    assert_eq!(
        lapses(dat("E").shows("end won frames=1")),
        [ConversionLossKind::Players(0)]
    );
    let two = dat("@E @E").given("3:E 15:E");
    assert_eq!(
        lapses(two.shows("3 2,1@chip:E*; end won frames=26")),
        [ConversionLossKind::Players(2)]
    );
}

#[test]
fn some_tiles_convert_faithfully_and_play_differently() {
    let start = |tile| dat("@.a").legend(&format!("@ = player on {tile}; a = tank west"));
    start("bomb").shows("end lost frames=1");
    start("force floor east").shows("2 2,1@chip:E*");
    start("computer chip").shows("end lost frames=15");
    dat("@.")
        .legend("@ = player on recessed wall")
        .given("3:E")
        .shows("3 1,1=02");
    dat("@a.")
        .legend("a = block on real blue wall")
        .given("3-15:E")
        .shows("3 2,1=02")
        .never("3,1@block");
}
