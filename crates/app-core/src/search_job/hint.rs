//! The first few steps of a way to win, for a player who is stuck.

use chipwright_formats::text::moves::ticks_per_step;
use chipwright_level::{Dir, Input, Keys, Pos, Replay};
use chipwright_rules::Game;

use super::{Conclusion, Finding};
use crate::clock::at_decision;

/// Enough to set the player going, and too few to spoil the level.
const STEPS: usize = 6;

/// What a search has to say to a player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The advice.
    pub words: String,
    /// The cells to go through next.
    pub cells: Vec<Pos>,
}

impl Hint {
    /// The hint, from a search to finish `game`.
    pub fn new(game: &Game, finding: &Finding) -> Self {
        let words = match (&finding.route, finding.conclusion) {
            (Some(route), _) => return Self::along(game.clone(), route),
            (None, Conclusion::Impossible) => {
                "The level cannot be won from here. Undo some moves, and ask again."
            }
            (None, _) => "Unknown: the search found no way to win, nor proof that there is none.",
        };
        Self {
            words: words.into(),
            cells: Vec::new(),
        }
    }

    fn along(mut game: Game, route: &Replay) -> Self {
        let (mut cells, mut actions) = (
            Vec::from_iter(game.player().map(|player| player.at)),
            Vec::new(),
        );
        let mut idle = 0;
        while game.verdict().is_none() && cells.len() <= STEPS && game.now() <= route.ticks {
            let input = route.input_at(game.now());
            if let Some(action) = action(input) {
                // A player cannot time less than a move by eye.
                if std::mem::take(&mut idle)
                    >= game.ruleset().ticks_per_move() / ticks_per_step(game.ruleset())
                {
                    actions.push("wait".to_owned());
                }
                actions.push(action);
            } else if at_decision(&game) && game.player().is_some_and(|player| !player.sliding) {
                idle += 1;
            }
            game.tick(input);
            cells.extend(game.player().map(|player| player.at));
            cells.dedup();
        }
        let runs = actions.chunk_by(|a, b| a == b).map(|run| match run.len() {
            1 => run[0].clone(),
            count => format!("{}\u{a0}×{count}", run[0]),
        });
        let next = if actions.is_empty() {
            "wait".into()
        } else {
            runs.collect::<Vec<_>>().join(", ")
        };
        Self {
            words: format!("You can still win. Next: {next}."),
            cells: cells.into_iter().skip(1).collect(),
        }
    }
}

fn action(input: Input) -> Option<String> {
    let actions = [
        (Keys::DROP, "drop"),
        (Keys::CYCLE, "cycle"),
        (Keys::SWITCH, "swap"),
    ];
    let arrows = Dir::ALL
        .into_iter()
        .map(Keys::of)
        .zip(["up", "left", "down", "right"]);
    let words: Vec<_> = actions
        .into_iter()
        .chain(arrows)
        .filter(|&(key, _)| input.keys().contains(key))
        .map(|(_, word)| word)
        .collect();
    (!words.is_empty()).then(|| words.join(" and "))
}
