//! Searching outwards from a point of a route for a quicker way to a later one.
//!
//! Unlike following stops, this may push blocks another way, slap them, and wait for single ticks.

use crate::abstraction::{AbstractMap, mix};
use crate::actions::step::Step;
use crate::optimize::route::{Point, Route, finish_time};
use crate::planner::tree::Tree;
use crate::problem::Problem;
use chipwright_level::{Dir, Keys, Ruleset};
use hashbrown::{HashMap, HashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// The shortcuts worth trying from one search.
const MOST_KEPT: usize = 4;

pub(crate) struct Shortcut {
    pub(crate) steps: Vec<Step>,
    /// The point of the route that they lead to.
    pub(crate) to: usize,
}

/// Shortcuts from the first of these points to any up to the last, the greatest gain first. `patience` is how many states of the monsters to try in each situation.
pub(crate) async fn shortcuts(
    problem: &Problem,
    route: &Route,
    points: Range<usize>,
    states: u64,
    patience: u8,
) -> Vec<Shortcut> {
    let (effort, ruleset) = (&problem.effort, problem.ruleset());
    let from = points.start;
    let later: HashMap<u64, usize> = (from + 1..=points.end)
        .map(|point| (route.points[point].situation, point))
        .collect();
    let mut current = route.game_at(from);
    let (mut child, mut map) = (current.clone(), AbstractMap::new(&current));
    let mut tree = Tree::new(&current, (), problem.options.memory / 4);
    let mut open = BinaryHeap::from([Reverse((current.now(), Tree::<()>::ROOT))]);
    let (mut visits, mut seen): (HashMap<u64, u8>, HashSet<u64>) = Default::default();
    let mut found = Vec::new();
    let mut steps: Vec<Step> = Dir::ALL
        .into_iter()
        .map(|dir| Step::press(dir, ruleset))
        .chain([Step::wait(Step::shortest(ruleset))])
        .collect();
    let straight = steps.len();
    steps.extend(Dir::ALL.map(|dir| Step::press(Keys::of(dir) | Keys::of(dir.left()), ruleset)));
    let end = effort.spent() + states;
    while let Some(Reverse((_, id))) = open
        .pop()
        .filter(|_| effort.spent() < end && tree.bytes() < problem.options.memory / 4)
    {
        tree.visit(id, &mut child);
        map.update(&current, &child);
        std::mem::swap(&mut current, &mut child);
        let here = current.player().map_or(0, |player| map.index(player.at));
        let may_slap = ruleset != Ruleset::Ms
            && here > 0
            && Dir::ALL
                .into_iter()
                .any(|dir| map.cells[map.beside(here, dir)].block);
        for &step in if may_slap {
            &steps[..]
        } else {
            &steps[..straight]
        } {
            effort.count(1);
            child.clone_from(&current);
            step.play(&mut child);
            if points.end == route.len()
                && problem.goal.is_met(&child)
                && finish_time(&child) < route.time
            {
                found.push((
                    route.time - finish_time(&child),
                    route.len(),
                    tree.add(id, step, ()),
                ));
            }
            if problem.is_over(&child) {
                continue;
            }
            let is_revised = child.revision() != current.revision();
            if is_revised {
                map.update(&current, &child);
            }
            let point = Point::of(&child, &map);
            if is_revised {
                map.revert();
            }
            let count = visits.entry(point.situation).or_default();
            if *count < patience
                && seen.insert(mix(
                    point.situation ^ point.monsters,
                    (point.tick % ruleset.ticks_per_move()).into(),
                ))
            {
                *count += 1;
                let id = tree.add(id, step, ());
                open.push(Reverse((point.tick, id)));
                if let Some(&to) = later
                    .get(&point.situation)
                    .filter(|&&to| route.points[to].tick > point.tick)
                {
                    found.push((route.points[to].tick - point.tick, to, id));
                }
            }
        }
        effort.pause_if_due().await;
    }
    found.sort_unstable_by_key(|&(gain, to, id)| (Reverse(gain), Reverse(to), id));
    found.dedup_by_key(|shortcut| shortcut.0);
    found
        .into_iter()
        .take(MOST_KEPT)
        .map(|(_, to, id)| Shortcut {
            steps: tree.steps_to(id),
            to,
        })
        .collect()
}
