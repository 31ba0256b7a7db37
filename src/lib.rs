//! Chip's Challenge levels, exact to the tick under the MS, Lynx and Steam rules.
//!
//! This crate gathers the seven crates of the library. Turn off its default feature, `window`, to leave out the app.
//!
//! | Module | Use it to |
//! |---|---|
//! | [`level`] | hold maps, inputs and replays, as plain data |
//! | [`formats`] | read and write the bytes of DAT, TWS, C2M and the other formats |
//! | [`library`] | open, match, convert and save sets and solutions, as users have them |
//! | [`rules`] | play a [`Game`](rules::Game) tick by tick, and watch its events |
//! | [`search`] | solve levels and improve routes |
//! | [`check`] | find what is wrong with a level, and explain a run |
//! | [`render`] | draw pictures and films |
//!
//! # Open, solve and verify
//!
//! A set is opened by its content, whatever its format. A search has no clock of its own: a
//! [`Budget`](search::Budget) drives it. Only an engine says that a route wins.
//!
//! ```
//! use chipwright::level::Ruleset;
//! use chipwright::search::{Budget, Search};
//!
//! let pack = chipwright::library::open_set("@lessons")?.value;
//! let level = &pack.levels[0];
//! let mut search = Search::builder(level, Ruleset::Lynx).build()?;
//! Budget::of_states(1_000_000).run(&mut search);
//! let route = search.best().ok_or("no win was found")?;
//! let report = chipwright::rules::play(level, Ruleset::Lynx, &route)?;
//! assert!(report.won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Play by hand
//!
//! A game is a value, so a clone is a snapshot. A listener hears everything that happens in a tick, in order.
//!
//! ```
//! use chipwright::level::{Dir, Ruleset, Start};
//! use chipwright::rules::{Event, Game, What};
//!
//! let level = chipwright::formats::text::pack::read_level(Ruleset::Ms, "map: @cSE")?;
//! let mut game = Game::new(&level, Ruleset::Ms, Start::standard(Ruleset::Ms))?;
//! let (snapshot, mut events) = (game.clone(), Vec::<Event>::new());
//! game.tick_observed(Dir::East.into(), &mut events);
//! assert!(events.iter().any(|event| matches!(event.what, What::Collected(_))));
//! assert_eq!((snapshot.status().chips, game.status().chips), (1, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Further
//!
//! The `examples` folder has whole programs: `verify_pack`, `watch_events` and `own_heuristic`.
//! The workspace's other crates are the insides of the app.

pub use chipwright_check as check;
pub use chipwright_formats as formats;
pub use chipwright_level as level;
pub use chipwright_library as library;
pub use chipwright_render as render;
pub use chipwright_rules as rules;
pub use chipwright_search as search;
