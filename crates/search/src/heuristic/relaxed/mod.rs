//! What the player could reach if nothing were ever used up or in the way for good.
//!
//! A wavefront spreads over *facts*: the player can be in a cell, a block can be in a cell, a trap
//! can be open, a key or boots can be had. Each fact remembers the one or two that first gave it, so
//! a plan can be read back from the goal.

mod rules;

use crate::abstraction::pushes::Pushes;
use crate::abstraction::{AbstractMap, Content, Surface};
use crate::problem::Goal;
use chipwright_level::cc1::Tile;
use chipwright_level::{Color, Dir, Kind, Ruleset, Tool};
use chipwright_rules::{Game, Ground, Status};

pub(crate) type Fact = usize;

/// Cell 0 is in the border, so its fact is free to mean "true from the outset".
pub(crate) const GIVEN: Fact = 0;
/// Something that only monsters could bring about.
pub(crate) const LUCK: Fact = 1;
/// Getting into a cell that looks open, but that the search has often failed to enter.
pub(crate) const SUSPECTED: Fact = 2;

/// How much a plan takes on trust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assumption {
    /// Monsters will help, and every cell is as open as it looks.
    Optimistic,
    /// Luck and suspected cells are last resorts.
    Cautious,
}

#[derive(Clone, Copy)]
pub(crate) enum Ability {
    Key(Color),
    Boots(Tool),
    Chips,
    AnyTeleport(Dir),
}

/// What the wavefront counts for each obstacle, in steps, so that plans go round what is costly.
mod cost {
    pub(super) const DOOR: u32 = 25;
    pub(super) const FILL: u32 = 30;
    pub(super) const SHOVE: u32 = 4;
    pub(super) const PUSH: u32 = 1;
    pub(super) const FRAGILE: u32 = 6;
    pub(super) const ODD_TELEPORT: u32 = 60;
    pub(super) const THIEF: u32 = 60;
    pub(super) const LUCK: u32 = 110;
    /// More than any of the others.
    pub(super) const HORIZON: usize = 128;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Support {
    /// When the fact holds, plus one; 0 if it has not been offered.
    time: u32,
    pub(crate) from: u32,
    pub(crate) needs: u32,
    /// The first rule that waits for this fact, plus one.
    waiting: u32,
    pub(crate) holds: bool,
    pub(crate) in_plan: bool,
}

struct Waiting {
    fact: u32,
    from: u32,
    cost: u32,
    next: u32,
}

pub(crate) struct RelaxedGraph {
    cell_count: usize,
    goal: Option<usize>,
    teleports: Vec<usize>,
    /// Brown buttons and their traps.
    traps: Vec<(usize, usize)>,
    /// Red buttons, and where the blocks that they clone come to rest.
    pub(crate) cloners: Vec<(usize, usize)>,
    has_monsters: bool,
    has_thief: bool,
    is_steam: bool,
    /// Whether there is anything for a block to do.
    has_sinks: bool,
    pub(crate) pushes: Pushes,
    pub(crate) facts: Vec<Support>,
    waiting: Vec<Waiting>,
    due: Vec<Vec<u32>>,
    due_count: usize,
    now: u32,
    grips_ice: bool,
    /// The chips and keys reached, nearest first.
    pub(crate) chips: Vec<Fact>,
    pub(crate) keys: [Vec<Fact>; 4],
    /// The cells of the blocks that the player can move.
    pub(crate) blocks: Vec<usize>,
    pub(crate) exit: Option<Fact>,
    pub(crate) area: u32,
    /// The boots reached that the player lacks.
    pub(crate) boots: u32,
    pub(crate) suspected: Vec<bool>,
}

impl RelaxedGraph {
    pub(crate) fn new(game: &Game, map: &AbstractMap, goal: Goal) -> Self {
        let (cells, actors) = (&map.cells, game.actors());
        let teleports = map.teleports();
        let pushes = Pushes::new(map, &teleports);
        let (mut traps, mut cloners) = (Vec::new(), Vec::new());
        let mut has_monsters = actors
            .iter()
            .any(|actor| !actor.active && !actor.who.kind.is_block());
        for link in game.links() {
            let (button, target) = (map.index(link.button), map.index(link.target));
            let template = match game.ground(link.target) {
                Some(Ground::Cc1(stack)) if stack.lower == Tile::CloneMachine => {
                    stack.upper.actor()
                }
                _ => actors
                    .iter()
                    .find(|actor| actor.at == link.target)
                    .map(|actor| (actor.who.kind, actor.facing)),
            };
            match (cells[target].surface, template) {
                (Surface::Trap, _) => traps.push((button, target)),
                (Surface::Wall, Some((Kind::Block | Kind::IceBlock | Kind::FrameBlock, dir))) => {
                    cloners.extend(pushes.rest(target, dir).map(|rest| (button, rest)))
                }
                (Surface::Wall, Some(_)) => has_monsters = true,
                _ => {}
            }
        }
        Self {
            cell_count: cells.len(),
            goal: match goal {
                Goal::Win => None,
                Goal::Reach(cell) | Goal::Match(cell, _) => Some(map.index(cell)),
            },
            has_thief: cells.iter().any(|cell| cell.surface == Surface::Thief),
            has_sinks: !traps.is_empty()
                || cells.iter().any(|cell| {
                    matches!(cell.surface, Surface::Water | Surface::Slime)
                        || cell.content == Content::Bomb
                }),
            is_steam: game.ruleset() == Ruleset::Steam,
            teleports,
            traps,
            cloners,
            has_monsters,
            pushes,
            facts: vec![Support::default(); 3 * cells.len() + 13],
            waiting: Vec::new(),
            due: vec![Vec::new(); cost::HORIZON],
            due_count: 0,
            now: 0,
            grips_ice: false,
            chips: Vec::new(),
            keys: Default::default(),
            blocks: Vec::new(),
            exit: None,
            area: 0,
            boots: 0,
            suspected: vec![false; cells.len()],
        }
    }

    pub(crate) fn block_fact(&self, cell: usize) -> Fact {
        self.cell_count + cell
    }

    fn open_fact(&self, trap: usize) -> Fact {
        2 * self.cell_count + trap
    }

    pub(crate) fn ability(&self, ability: Ability) -> Fact {
        3 * self.cell_count
            + match ability {
                Ability::Key(color) => color as usize,
                Ability::Boots(boots) => 4 + boots as usize,
                Ability::AnyTeleport(dir) => 8 + dir as usize,
                Ability::Chips => 12,
            }
    }

    /// The cell that a block fact is about.
    pub(crate) fn block_cell(&self, fact: Fact) -> Option<usize> {
        fact.checked_sub(self.cell_count)
            .filter(|&cell| cell < self.cell_count)
    }

    /// `fact` holds `cost` after both `from`, which holds now, and `needs`.
    #[inline]
    fn offer(&mut self, fact: Fact, from: Fact, needs: Fact, cost: u32) {
        if self.facts[fact].holds {
            return;
        }
        if !self.facts[needs].holds {
            self.waiting.push(Waiting {
                fact: fact as u32,
                from: from as u32,
                cost,
                next: self.facts[needs].waiting,
            });
            self.facts[needs].waiting = self.waiting.len() as u32;
            return;
        }
        let (support, time) = (
            &mut self.facts[fact],
            self.now + cost.min(cost::HORIZON as u32 - 1),
        );
        if support.time == 0 || time + 1 < support.time {
            (support.time, support.from, support.needs) = (time + 1, from as u32, needs as u32);
            self.due[time as usize % cost::HORIZON].push(fact as u32);
            self.due_count += 1;
        }
    }

    /// Spreads the wavefront from the players as far as it goes.
    pub(crate) fn spread(
        &mut self,
        game: &Game,
        map: &AbstractMap,
        status: &Status,
        assumption: Assumption,
    ) {
        self.begin(game, map, status);
        for resort in [LUCK, SUSPECTED] {
            if assumption == Assumption::Cautious {
                self.run_out(map, status);
            }
            if self.exit.is_none() && (resort == SUSPECTED || self.has_monsters) {
                self.facts[resort].holds = true;
                self.wake_rules(resort);
            }
        }
        self.run_out(map, status);
    }

    fn wake_rules(&mut self, fact: Fact) {
        let mut rule = self.facts[fact].waiting as usize;
        while let Some(&Waiting {
            fact: given,
            from,
            cost,
            next,
        }) = self.waiting.get(rule.wrapping_sub(1))
        {
            self.offer(given as Fact, from as Fact, fact, cost);
            rule = next as usize;
        }
    }

    fn run_out(&mut self, map: &AbstractMap, status: &Status) {
        while self.due_count > 0 {
            let Some(fact) = self.due[self.now as usize % cost::HORIZON].pop() else {
                self.now += 1;
                continue;
            };
            self.due_count -= 1;
            let fact = fact as Fact;
            if std::mem::replace(&mut self.facts[fact].holds, true) {
                continue;
            }
            if fact < self.cell_count {
                self.reach_cell(fact, map, status);
            } else if let Some(cell) = self.block_cell(fact) {
                self.reach_with_block(cell, map);
            } else if let Some(dir) = Dir::ALL
                .into_iter()
                .find(|&dir| fact == self.ability(Ability::AnyTeleport(dir)))
            {
                for place in 0..self.teleports.len() {
                    self.walk(fact, self.teleports[place], dir, map);
                }
            }
            self.wake_rules(fact);
        }
    }

    fn begin(&mut self, game: &Game, map: &AbstractMap, status: &Status) {
        self.facts.fill(Support::default());
        self.waiting.clear();
        self.chips.clear();
        self.blocks.clear();
        self.keys.iter_mut().for_each(Vec::clear);
        (self.now, self.exit, self.area) = (0, None, 0);
        (self.facts[GIVEN].holds, self.boots) = (true, 0);
        let keys = Color::ALL.map(|color| (Ability::Key(color), status.keys[color as usize] != 0));
        let boots =
            Tool::BOOTS.map(|boots| (Ability::Boots(boots), status.tools.contains(&Some(boots))));
        for (ability, is_had) in keys
            .into_iter()
            .chain(boots)
            .chain([(Ability::Chips, status.chips <= 0)])
        {
            let fact = self.ability(ability);
            self.facts[fact].holds = is_had;
        }
        let skates = self.ability(Ability::Boots(Tool::Skates));
        self.grips_ice = self.facts[skates].holds && !self.has_thief;
        let mut start = |actor: chipwright_rules::ActorView| {
            self.facts[skates].holds |= actor.who.kind == Kind::Melinda;
            self.offer(map.index(actor.at), GIVEN, GIVEN, 0);
        };
        if status.players > 1 {
            game.each_actor(|actor| {
                if actor.who.kind.is_player() {
                    start(actor)
                }
            })
        } else {
            game.player().into_iter().for_each(start)
        }
        for place in 0..self.traps.len() {
            let (button, trap) = self.traps[place];
            let needs = if map.cells[button].block || status.players > 1 {
                GIVEN
            } else {
                self.block_fact(button)
            };
            self.offer(
                self.open_fact(trap),
                GIVEN,
                needs,
                if needs == GIVEN { 0 } else { cost::FILL },
            );
        }
        for place in 0..self.cloners.len() {
            let (button, rest) = self.cloners[place];
            self.offer(self.block_fact(rest), GIVEN, button, cost::SHOVE);
            self.offer(self.block_fact(rest), GIVEN, LUCK, cost::LUCK);
        }
    }
}
