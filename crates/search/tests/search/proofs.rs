use crate::{RULESETS, level, run, solver, time_of};
use chipwright_level::{Dir, Input, Keys, Level, Ruleset, Start};
use chipwright_rules::{Game, Outcome};
use chipwright_search::Verdict;
use std::collections::HashSet;

#[test]
fn a_level_with_one_key_for_two_doors_is_proved_unsolvable() {
    for ruleset in RULESETS {
        let search = run(
            solver(&level(ruleset, "map:\n  @.rRR.E\n  .O.####"), ruleset),
            1_000_000,
        );
        assert_eq!(
            (search.verdict(), search.best()),
            (Verdict::Unsolvable, None)
        );
        assert!(search.scope().contains("any keys"));
    }
}

#[test]
fn a_level_that_the_clock_forbids_is_proved_unsolvable() {
    let level = level(Ruleset::Lynx, "time: 1\nmap: @.......E");
    assert_eq!(
        run(solver(&level, Ruleset::Lynx), 1_000_000).verdict(),
        Verdict::Unsolvable
    );
}

/// The least game time of any win, trying every direction and diagonal on every tick.
fn plain_breadth_first(level: &Level, ruleset: Ruleset) -> Option<u32> {
    let keys = Dir::ALL
        .into_iter()
        .flat_map(|dir| [Keys::of(dir), Keys::of(dir) | Keys::of(dir.left())]);
    let inputs: Vec<Input> = keys.map(Input::from).chain([Input::None]).collect();
    let mut layer = vec![Game::new(level, ruleset, Start::standard(ruleset)).unwrap()];
    let (mut seen, mut key) = (HashSet::new(), Vec::new());
    while !layer.is_empty() {
        let (mut next, mut wins) = (Vec::new(), Vec::new());
        for (game, &input) in layer
            .iter()
            .flat_map(|game| inputs.iter().map(move |input| (game, input)))
        {
            let mut game = game.clone();
            game.tick(input);
            if game.verdict() == Some(Outcome::Won) {
                game.idle_until(u32::MAX);
                wins.push(game.time());
            } else if game.verdict().is_none() && seen.insert(game.fingerprint(&mut key)) {
                next.push(game);
            }
        }
        if !wins.is_empty() {
            return wins.into_iter().min();
        }
        layer = next;
    }
    None
}

#[test]
fn proofs_agree_with_plain_breadth_first_search_on_random_levels() {
    let mut random = fastrand::Rng::with_seed(7);
    let tiles: Vec<char> = "........##__>v<~rR!1[F".chars().collect();
    let (mut optimal, mut unsolvable) = (0, 0);
    for ruleset in RULESETS.into_iter().cycle().take(45) {
        let mut cells: Vec<char> = (0..12)
            .map(|_| tiles[random.usize(..tiles.len())])
            .collect();
        cells[random.usize(1..11)] = ['O', 'a', 'c'][random.usize(..3)];
        (cells[0], cells[11]) = ('@', 'E');
        let rows: Vec<String> = cells.chunks(4).map(String::from_iter).collect();
        let entries = format!("map:\n  {}\nlegend: a = ball east", rows.join("\n  "));
        let level = level(ruleset, &entries);
        let search = run(solver(&level, ruleset), 5_000_000);
        match search.verdict() {
            Verdict::Optimal => optimal += 1,
            Verdict::Unsolvable => unsolvable += 1,
            verdict => panic!("{verdict:?} under {ruleset}: {entries}"),
        }
        assert_eq!(
            search.best().map(|best| time_of(&level, &best)),
            plain_breadth_first(&level, ruleset),
            "{ruleset}: {entries}"
        );
    }
    assert!(
        optimal >= 15 && unsolvable >= 3,
        "{optimal} and {unsolvable}"
    );
}
