//! Steam's tools, each in a room too large for single moves to find its use by chance.

use crate::{first_win, level};
use chipwright_level::Ruleset;
use chipwright_search::{Options, PlannerKind, Search};

/// Has the macro planner alone win a level in few states.
fn assert_won(entries: &str) {
    let (level, mut options) = (level(Ruleset::Steam, entries), Options::default());
    options.planner = Some(PlannerKind::Macros);
    let search = Search::builder(&level, Ruleset::Steam).options(options);
    first_win(&level, search.build().unwrap(), 5_000);
}

#[test]
fn a_time_bomb_is_laid_at_the_wall_and_fled_from() {
    assert_won(
        "map:
  t@..........s##
  ............s##
  ............s##
  ............#.E
  ............s##
legend: t = time bomb; s = steel wall",
    );
}

#[test]
fn a_bowling_ball_is_rolled_at_the_bomb() {
    assert_won(
        "map:
  t@..........###
  ............###
  ............X.E
  ............###
legend: t = bowling ball",
    );
}

#[test]
fn a_tool_is_left_before_its_no_sign() {
    assert_won(
        "map:
  @w..........###
  ##..........n.E
  ##..........###
legend: n = no sign on flippers",
    );
}

#[test]
fn a_block_is_hooked_out_of_a_corner() {
    assert_won(
        "map:
  O...........###
  ............###
  ..t@........~.E
  ............###
legend: t = hook",
    );
}
