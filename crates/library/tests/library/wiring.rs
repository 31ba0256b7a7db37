//! A DAT's connections as Steam wires, judged by the engine.

use std::collections::BTreeSet;

use chipwright_level::cc1::{self, Link, Tile};
use chipwright_level::cc2::{Actor, Terrain};
use chipwright_level::{Board, Button, Dir, Input, Kind, Level, Pack, Pos, Ruleset, Size, Start};
use chipwright_library::{SetFormat, encode_set, read_set};
use chipwright_rules::Game;
use proptest::{collection::vec, prelude::*, sample::subsequence, test_runner::RngSeed};

/// The level after a round trip through a C2M.
fn converted(board: cc1::Board) -> Level {
    let mut pack = Pack::new(Ruleset::Ms);
    pack.levels.push(Level::new(Board::Cc1(board)));
    let file = encode_set(&pack, SetFormat::C2m).unwrap();
    read_set("a.c2m", &file.bytes)
        .unwrap()
        .value
        .levels
        .remove(0)
}

/// The clone machines that have power while a block stands on a button.
fn powered(level: &Level, button: Pos) -> BTreeSet<Pos> {
    let mut level = level.clone();
    let Board::Cc2(board) = &mut level.board else {
        unreachable!()
    };
    board[button].actor = Some(Actor::new(Kind::Block, Dir::North));
    let board = board.clone();
    let mut game = Game::new(&level, Ruleset::Steam, Start::standard(Ruleset::Steam)).unwrap();
    (0..3).for_each(|_| game.tick(Input::None));
    let is_fed = |machine: &Pos| {
        Dir::ALL.into_iter().any(|dir| {
            machine.step(dir, board.size()).is_some_and(|next| {
                game.live_wires(next).has(dir.back()) && !board[next].tunnels.has(dir.back())
            })
        })
    };
    let is_machine = |pos: &Pos| matches!(board[*pos].terrain, Terrain::CloneMachine(_));
    board
        .size()
        .cells()
        .filter(is_machine)
        .filter(is_fed)
        .collect()
}

fn filled_with(tile: Tile, cloners: Vec<Link>) -> cc1::Board {
    let mut board = cc1::Board::default();
    Size::CC1.cells().for_each(|pos| board.upper[pos] = tile);
    board.upper[Pos::new(0, 0)] = Tile::Chip(Dir::South);
    for link in &cloners {
        board.upper[link.button] = Tile::Button(Button::Red);
        board.upper[link.target] = Tile::CloneMachine;
    }
    board.cloners = cloners;
    board
}

#[test]
fn a_machine_that_only_the_maps_edge_touches_is_wired_through_a_margin() {
    let link = |button, target| Link { button, target };
    let (button, target) = (Pos::new(5, 5), Pos::new(31, 2));
    let mut board = filled_with(
        Tile::Water,
        vec![link(button, target), link(Pos::new(7, 5), Pos::new(9, 5))],
    );
    board.upper[Pos::new(5, 6)] = Tile::Floor;
    assert_eq!(powered(&converted(board), button), [target].into());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// A small area makes the wires cross and the tunnels nest.
    #[test]
    fn each_wired_button_works_its_own_machine_and_no_other(
        cells in subsequence(Vec::from_iter(0..144u8), 24).prop_shuffle(),
        ground in vec(0..5usize, 144),
    ) {
        let at = |cell: u8| Pos::new(20 + cell % 12, 20 + cell / 12);
        let links = (0..14).map(|nth| Link { button: at(cells[nth]), target: at(cells[14 + nth % 10]) });
        let mut board = filled_with(Tile::Water, links.collect());
        for cell in (0..144).filter(|cell| !cells.contains(cell)) {
            board.upper[at(cell)] = [Tile::Floor, Tile::Floor, Tile::Floor, Tile::Wall, Tile::Water][ground[usize::from(cell)]];
        }
        let (links, level) = (board.cloners.clone(), converted(board));
        let Board::Cc2(board) = &level.board else { unreachable!() };
        let is_wired = |link: &&Link| board[link.button].terrain == Terrain::Button(Button::Pink);
        prop_assert!(links.iter().filter(is_wired).count() >= 7);
        for link in links.iter().filter(is_wired) {
            prop_assert_eq!(powered(&level, link.button), BTreeSet::from([link.target]));
        }
    }
}
