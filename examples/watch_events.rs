//! Steps a small level under each ruleset, and prints who does what on which tick.

use chipwright::formats::text::pack::read_level;
use chipwright::level::{Dir, Input, Ruleset, Start};
use chipwright::rules::{Event, Game, What};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for ruleset in [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam] {
        let level = read_level(ruleset, "map: @c__SE")?;
        let mut game = Game::new(&level, ruleset, Start::standard(ruleset))?;
        println!("{}", ruleset.title());
        let mut print = |event: Event| {
            if matches!(
                event.what,
                What::Moved { .. } | What::Collected(_) | What::Mechanic(_) | What::Ended(_)
            ) {
                println!(
                    "  tick {:2}, {}, at {}: {:?}",
                    event.tick,
                    event.phase.name(),
                    event.at,
                    event.what
                );
            }
        };
        while game.outcome().is_none() {
            let input = if game.can_steer() {
                Dir::East.into()
            } else {
                Input::None
            };
            game.tick_observed(input, &mut print);
        }
    }
    Ok(())
}
