//! What a state's cells do not show: where its monsters are, and whether its gates are open.

use crate::abstraction::{AbstractMap, Traits};
use chipwright_level::{Kind, Pos};
use chipwright_rules::Game;
use std::collections::BTreeMap;

/// The steps of a route for which a mark must last. What keeps moving is left out, as its timing differs between rulesets.
const STEADY: u32 = 6;
/// A monster further than this from where the route has it counts no more.
const FURTHEST: u32 = 12;

/// The cell of a monster. Two cells of the border stand for open gates and shut ones.
pub(super) type Mark = usize;
pub(super) type Monster = (Kind, Pos);

#[derive(Clone, Default)]
pub(super) struct Sighting {
    /// In order.
    marks: Vec<Mark>,
    monsters: Vec<Monster>,
}

impl Sighting {
    pub(super) fn update(&mut self, game: &Game, map: &AbstractMap, gate: Option<usize>) {
        self.monsters.clear();
        game.each_actor(|actor| {
            if !actor.who.kind.is_block() && !actor.who.kind.is_player() {
                self.monsters.push((actor.who.kind, actor.at));
            }
        });
        self.marks.clear();
        self.marks
            .extend(gate.map(|gate| usize::from(map.cells[gate].traits.has(Traits::SHUT))));
        self.marks
            .extend(self.monsters.iter().map(|monster| map.index(monster.1)));
        self.marks.sort_unstable();
        self.marks.dedup();
    }

    #[inline]
    pub(super) fn has(&self, mark: Mark) -> bool {
        self.marks.binary_search(&mark).is_ok()
    }

    /// Teeth can be led from afar, so they count as nearer than they are.
    pub(super) fn nearest(&self, player: Pos) -> Option<Monster> {
        let distance =
            |&(kind, at): &Monster| at.distance(player) * if kind == Kind::Teeth { 1 } else { 3 };
        self.monsters.iter().copied().min_by_key(distance)
    }

    /// From another game's monster to the nearest of its kind in this one.
    pub(super) fn distance(&self, (kind, at): Monster) -> u32 {
        let like = self.monsters.iter().filter(|monster| monster.0 == kind);
        like.fold(FURTHEST, |least, monster| least.min(monster.1.distance(at)))
    }
}

/// For how many steps of a route each mark has lasted.
#[derive(Default)]
pub(super) struct Ages(BTreeMap<Mark, u32>);

impl Ages {
    /// Counts one more step, and gives the steady marks that have gone, and those that have become steady.
    pub(super) fn advance(&mut self, sighting: &Sighting) -> Vec<(Mark, bool)> {
        let gone = self.0.extract_if(.., |&mark, _| !sighting.has(mark));
        let mut changes: Vec<_> = gone
            .filter(|&(_, age)| age >= STEADY)
            .map(|(mark, _)| (mark, false))
            .collect();
        for &mark in &sighting.marks {
            let age = self.0.entry(mark).or_default();
            *age += 1;
            changes.extend((*age == STEADY).then_some((mark, true)));
        }
        changes
    }
}
