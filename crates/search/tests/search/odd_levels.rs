use crate::{run, time_of};
use chipwright_level::{Pos, Ruleset};
use chipwright_library::{Solutions, open_set, open_solutions};
use chipwright_search::{Options, Search};
use std::path::Path;

/// The generated conformance levels put any tile on any other. `CHIPWRIGHT_EVERY=1` tries them all.
#[test]
fn no_search_panics_or_hangs_on_generated_levels() {
    let every = std::env::var("CHIPWRIGHT_EVERY").map_or(40, |every| every.parse().unwrap());
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/conformance");
    let files = ["cc1", "steam"]
        .into_iter()
        .flat_map(|game| data.join(game).read_dir().unwrap());
    let mut wins = 0;
    for path in files.map(|file| file.unwrap().path()).filter(|path| {
        path.extension()
            .is_some_and(|end| end == "dat" || end == "zip")
    }) {
        let pack = open_set(&path).unwrap().value;
        let routes = open_solutions(path.with_extension("tws"), &pack, None)
            .map_or(Solutions::of_pack(&pack), |routes| routes.value);
        for (index, route) in routes.iter().step_by(every) {
            let (level, options) = (&pack.levels[index], Options::default());
            let Ok(solver) = Search::solve(level, route.ruleset, route.start, options) else {
                continue;
            };
            if let Some(win) = run(solver, 15_000).best() {
                assert_eq!(time_of(level, &win), win.ticks, "{path:?} {index}");
                wins += 1;
            }
            let others = [
                Search::improve(level, route, options),
                Search::improve_stretch(level, route, 7..40, options),
                Search::reach(level, route, 13, Pos::new(3, 3), options),
                Search::reach(level, route, route.ticks, Pos::new(255, 255), options),
                Search::find_start(level, route, options),
                Search::adapt(level, route, Ruleset::Steam, options),
            ];
            others
                .into_iter()
                .flatten()
                .for_each(|search| drop(run(search, 4_000)));
        }
    }
    assert!(wins > 5, "{wins}");
}
