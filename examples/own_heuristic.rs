//! Solves a lesson with a heuristic of one's own, and shows what each planner spent.

use chipwright::level::cc1::Tile;
use chipwright::level::{Pos, Ruleset};
use chipwright::rules::{Game, Ground};
use chipwright::search::{Budget, Heuristic, Search, State};

/// The chips still needed, and the distance as the crow flies to the nearest chip or exit.
struct NearestGoal;

fn has(game: &Game, pos: Pos, tile: Tile) -> bool {
    matches!(game.ground(pos), Some(Ground::Cc1(stack)) if stack.upper == tile)
}

impl Heuristic for NearestGoal {
    fn estimate(&mut self, state: &State<'_>) -> u32 {
        let game = state.game();
        let chips = game.status().chips.max(0).cast_unsigned();
        let wanted = if chips > 0 {
            Tile::ComputerChip
        } else {
            Tile::Exit
        };
        let goals = game.size().cells().filter(|&pos| has(game, pos, wanted));
        let distance = game
            .player()
            .and_then(|player| goals.map(|goal| goal.distance(player.at)).min());
        64 * chips + distance.unwrap_or(0)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = chipwright::library::open_set("@lessons")?.value;
    let mut search = Search::builder(&pack.levels[0], Ruleset::Ms)
        .heuristic(NearestGoal)
        .build()?;
    Budget::of_states(1_000_000).run(&mut search);
    let route = search.best().ok_or("no win was found")?;
    println!("{}: {} ticks", search.verdict().name(), route.ticks);
    for stats in search.stats() {
        println!(
            "  {}: {} states in {} runs",
            stats.planner.name(),
            stats.states,
            stats.runs
        );
    }
    Ok(())
}
