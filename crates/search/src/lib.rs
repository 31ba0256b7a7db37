//! Solving levels and shortening routes, with the real engines. See [`Search`].
//!
//! A relaxed model of the level ranks states, but only an engine says that a route wins, and only
//! an exhaustive search on exact keys says `optimal` or `unsolvable`. `docs/search.md` has the method.

mod chores;
mod conditions;
mod creep;
mod deed;
mod distances;
mod effort;
mod estimate;
mod follow;
mod frontier;
mod haul;
mod jobs;
mod model;
mod polish;
mod portfolio;
mod problem;
mod proof;
mod pushes;
mod region;
mod relaxed;
mod route;
mod search;
mod shortcut;
mod sketch;
mod steps;
mod stride;
mod survey;
mod tour;
mod tree;
mod walk;
mod weights;

pub use search::{Options, Progress, Search, Verdict};
#[doc(hidden)]
pub static LEAD: std::sync::Mutex<Option<(chipwright_level::Replay, String)>> =
    std::sync::Mutex::new(None);
#[doc(hidden)]
pub fn audit(level: &chipwright_level::Level, route: &chipwright_level::Replay) -> String {
    let problem =
        problem::Problem::new(level, route, 0, problem::Goal::Win, Options::default()).unwrap();
    let mut explorer = model::Model::new(&problem);
    let mut game = problem.root.clone();
    let (mut out, mut last, mut before) = (String::new(), (0, 0), game.clone());
    let mut n = 0;
    while game.verdict().is_none() && game.now() < route.ticks {
        let t = {
            explorer.load(&game);
            explorer.tasks(relaxed::Outlook::Hopeful)
        };
        let now = (t.unreachable, t.shortages);
        if (last.0 > 0 && now.0 == 0) || (now.0 == 0 && now.1 == 0 && last.1 > 0) {
            n += 1;
            if n < 4 {
                let (p, q) = (before.player().unwrap().at, game.player().unwrap().at);
                let s = |g: &chipwright_rules::Game, p| {
                    let c = survey::Cell::of(g, p);
                    format!(
                        "{:?}{}{}",
                        c.surface,
                        if c.block { "+B" } else { "" },
                        if c.loot == survey::Loot::Nothing {
                            String::new()
                        } else {
                            format!("+{:?}", c.loot)
                        }
                    )
                };
                out += &format!(
                    " [{}{} {}% {},{} {}>{}",
                    if last.0 > 0 { "U" } else { "s" },
                    last.0.max(last.1),
                    100 * game.now() / route.ticks,
                    q.x,
                    q.y,
                    s(&before, p),
                    s(&before, q)
                );
                for c in game
                    .size()
                    .cells()
                    .filter(|&c| c != q && s(&before, c) != s(&game, c))
                    .take(2)
                {
                    out += &format!(" ({},{} {}>{})", c.x, c.y, s(&before, c), s(&game, c));
                }
                out += "]";
            }
        }
        last = now;
        before = game.clone();
        for _ in 0..route.ruleset.ticks_per_move() {
            game.tick(route.input_at(game.now()));
        }
    }
    if n > 3 {
        out += &format!(" x{n}");
    }
    if last.0 > 0 {
        out += " [U to end]";
    }
    out
}
