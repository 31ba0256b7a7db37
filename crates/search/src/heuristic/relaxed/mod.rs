//! What could be reached if nothing were ever used up or in the way for good.
//!
//! A wavefront spreads over *facts*: the player, a block or a monster can be in a cell, a circuit can
//! be worked, a key can be had. Each fact remembers the one or two that first gave it, so a plan can
//! be read back from the goal.

mod objects;
mod player;
mod tools;
mod wavefront;

use crate::abstraction::controls::Controls;
use crate::abstraction::pushes::Pushes;
use crate::abstraction::teleports::{Teleport, teleports};
use crate::abstraction::{AbstractMap, Content, Surface, Traits};
use crate::problem::Goal;
use chipwright_level::{Color, Dir, Kind, Ruleset, Sides, Tool};
use chipwright_rules::{Game, Status};
use std::sync::Arc;
use tools::Tools;
pub(crate) use wavefront::Wavefront;

pub(crate) type Fact = usize;

/// The first cells are in the border, so their facts are free for other meanings. This one is true from the outset.
pub(crate) const GIVEN: Fact = 0;
/// Monsters may help.
pub(crate) const LUCK: Fact = 1;
/// A step may be taken that the model cannot explain, or that the search has often failed to take.
pub(crate) const SUSPECTED: Fact = 2;

/// The place of blocks in what is [spent](RelaxedGraph::spent).
pub(crate) const BLOCKS: usize = 4;

/// The tools that are used up in clearing a cell.
const AMMUNITION: [Tool; 2] = [Tool::TimeBomb, Tool::BowlingBall];

/// How much a plan takes on trust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assumption {
    /// Monsters will help, and every cell is as open as it looks.
    Optimistic,
    /// Luck and suspected steps are last resorts.
    Cautious,
    /// As cautious, and any detour is worth saving a key or a block.
    Frugal,
}

/// What a fact says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Player(usize),
    Block(usize),
    Monster(usize),
    /// This circuit has been worked.
    Circuit(usize),
    /// The player can set out from the teleport at this place in their list.
    Departure(usize, Dir),
    Key(Color),
    Chips,
    /// The player can become the other of Chip and Melinda.
    Morph,
    Goal,
    /// The player can have the tool at this place in [`AMMUNITION`].
    Ammunition(usize),
    /// Some of the buttons that a circuit needs together are down.
    Partial(usize),
}

/// What the wavefront counts for each obstacle, in steps, so that plans go round what is costly.
mod cost {
    pub(super) const DOOR: u32 = 25;
    pub(super) const FILL: u32 = 30;
    /// Either of those, in a frugal plan.
    pub(super) const SCARCE: u32 = 105;
    pub(super) const SHOVE: u32 = 4;
    pub(super) const PUSH: u32 = 1;
    pub(super) const PRESS: u32 = 8;
    pub(super) const FRAGILE: u32 = 6;
    pub(super) const SUSPECTED: u32 = 60;
    pub(super) const THIEF: u32 = 40;
    pub(super) const LUCK: u32 = 110;
}

/// An actor that makes a cell more than its map shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Occupant {
    #[default]
    None,
    /// Steam: an ice or frame block, with the ways in which it can be pushed.
    LightBlock(Sides),
    /// A tank that cannot go on, with its circuit's place among the tanks'.
    Tank(Dir, u8),
    Other,
}

pub(crate) struct RelaxedGraph {
    cell_count: usize,
    /// The first facts of the circuits, of the departures, and of all the rest.
    firsts: [Fact; 3],
    pub(crate) goal: Option<usize>,
    /// A cell that takes the place of the goal.
    pub(crate) subgoal: Option<usize>,
    is_steam: bool,
    /// Whether there is anything for a block to do.
    has_sinks: bool,
    /// And for a monster.
    has_use_for_monsters: bool,
    /// Whether any obstacle may be crossed as a last resort. It is so where the level begins with no other way to win.
    pub(crate) is_lenient: bool,
    teleports: Vec<Teleport>,
    pub(crate) controls: Arc<Controls>,
    pub(crate) pushes: Pushes,
    pub(crate) suspected: Vec<bool>,

    pub(crate) facts: Wavefront,
    pub(crate) tools: Tools,
    status: Status,
    pub(crate) start: usize,
    door_cost: u32,
    fill_cost: u32,
    /// The traits that keep the player out of a cell, as it is now.
    barred_by: Traits,
    /// By cell, and the cells that are not `None`.
    occupants: Vec<Occupant>,
    occupied: Vec<usize>,
    /// Whether some monster can cross water, and fire.
    monsters_cross: [bool; 2],
    /// How many monsters there are.
    pub(crate) monsters: u32,

    /// The chips and keys reached, nearest first.
    pub(crate) chips: Vec<Fact>,
    pub(crate) keys: [Vec<Fact>; 4],
    /// Each of the [`AMMUNITION`] that is held, as [`GIVEN`], and then the cells of those reached.
    pub(crate) ammunition: [Vec<Fact>; 2],
    /// The cells of the blocks that the player can move.
    pub(crate) blocks: Vec<usize>,
    /// By fact, what the player spends on the way to it: keys of each colour, and then blocks.
    pub(crate) spent: Vec<[u8; 8]>,
}

impl RelaxedGraph {
    pub(crate) fn new(game: &Game, map: &AbstractMap, controls: Arc<Controls>, goal: Goal) -> Self {
        let (cells, teleports) = (&map.cells, teleports(game, map));
        let tools = Tools::new(game, map, &controls);
        let circuits = 3 * cells.len();
        let departures = circuits + controls.circuits.len();
        let rest = departures + 4 * teleports.len();
        let partials: usize = controls
            .circuits
            .iter()
            .map(|circuit| circuit.all.len())
            .sum();
        Self {
            cell_count: cells.len(),
            firsts: [circuits, departures, rest],
            goal: match goal {
                Goal::Win => None,
                Goal::Reach(cell) | Goal::Match(cell, _) => Some(map.index(cell)),
            },
            subgoal: None,
            is_steam: game.ruleset() == Ruleset::Steam,
            has_sinks: controls.is_held.contains(&true)
                || teleports.len() > 2
                || cells.iter().any(|cell| {
                    matches!(cell.surface, Surface::Water | Surface::Slime)
                        || cell.content == Content::Bomb
                }),
            has_use_for_monsters: cells.iter().any(|cell| {
                cell.content == Content::Bomb || matches!(cell.surface, Surface::Button(_))
            }),
            is_lenient: false,
            monsters: 0,
            pushes: Pushes::new(map, &map.teleports(), tools.has_hook),
            teleports,
            controls,
            suspected: vec![false; cells.len()],
            facts: Wavefront::new(rest + 9 + partials),
            tools,
            status: game.status(),
            start: 0,
            door_cost: 0,
            fill_cost: 0,
            barred_by: Traits::NONE,
            occupants: vec![Occupant::None; cells.len()],
            occupied: Vec::new(),
            monsters_cross: [false; 2],
            chips: Vec::new(),
            keys: Default::default(),
            ammunition: Default::default(),
            blocks: Vec::new(),
            spent: vec![[0; 8]; rest],
        }
    }

    #[inline]
    pub(crate) fn fact(&self, claim: Claim) -> Fact {
        let [circuits, departures, rest] = self.firsts;
        match claim {
            Claim::Player(cell) => cell,
            Claim::Block(cell) => self.cell_count + cell,
            Claim::Monster(cell) => 2 * self.cell_count + cell,
            Claim::Circuit(circuit) => circuits + circuit,
            Claim::Departure(place, dir) => departures + 4 * place + dir as usize,
            Claim::Key(color) => rest + color as usize,
            Claim::Chips => rest + 4,
            Claim::Morph => rest + 5,
            Claim::Goal => rest + 6,
            Claim::Ammunition(kind) => rest + 7 + kind,
            Claim::Partial(place) => rest + 9 + place,
        }
    }

    #[inline]
    pub(crate) fn claim(&self, fact: Fact) -> Claim {
        let ([circuits, departures, rest], cells) = (self.firsts, self.cell_count);
        match fact {
            _ if fact < cells => Claim::Player(fact),
            _ if fact < 2 * cells => Claim::Block(fact - cells),
            _ if fact < circuits => Claim::Monster(fact - 2 * cells),
            _ if fact < departures => Claim::Circuit(fact - circuits),
            _ if fact < rest => {
                Claim::Departure((fact - departures) / 4, Dir::ALL[(fact - departures) % 4])
            }
            _ => match fact - rest {
                color @ 0..4 => Claim::Key(Color::ALL[color]),
                4 => Claim::Chips,
                5 => Claim::Morph,
                6 => Claim::Goal,
                kind @ 7..9 => Claim::Ammunition(kind - 7),
                place => Claim::Partial(place - 9),
            },
        }
    }

    pub(crate) fn holds(&self, claim: Claim) -> bool {
        self.facts.holds(self.fact(claim))
    }

    /// Spreads the wavefront from the players to the goal, or as far as it goes.
    pub(crate) fn spread(&mut self, game: &Game, map: &AbstractMap, assumption: Assumption) {
        (self.door_cost, self.fill_cost) = match assumption {
            Assumption::Frugal => (cost::SCARCE, cost::SCARCE),
            _ => (cost::DOOR, cost::FILL),
        };
        self.begin(game, map);
        for resort in [LUCK, SUSPECTED] {
            if assumption != Assumption::Optimistic {
                self.run_until(map, Self::has_goal);
            }
            if !self.holds(Claim::Goal) && (resort != LUCK || self.has_use_for_monsters) {
                self.facts.grant(resort);
            }
        }
        self.run_until(map, Self::has_goal);
    }

    /// Spreads it for this many steps more.
    pub(crate) fn spread_further(&mut self, map: &AbstractMap, steps: u32) {
        let end = self.facts.now().saturating_add(steps);
        self.run_until(map, |graph| graph.facts.now() > end);
    }

    /// Lets monsters help, if they can and do not yet, and spreads it for this many steps more.
    pub(crate) fn resort_to_luck(&mut self, map: &AbstractMap, steps: u32) {
        if self.has_use_for_monsters && !self.facts.holds(LUCK) {
            self.facts.grant(LUCK);
            self.spread_further(map, steps);
        }
    }

    pub(crate) fn take_every_resort(&mut self, map: &AbstractMap) {
        for resort in [LUCK, SUSPECTED] {
            if !self.facts.holds(resort) {
                self.facts.grant(resort);
            }
            self.spread_further(map, u32::MAX);
        }
    }

    fn has_goal(&self) -> bool {
        self.holds(Claim::Goal)
    }

    #[inline]
    fn run_until(&mut self, map: &AbstractMap, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self)
            && let Some(fact) = self.facts.next()
        {
            match self.claim(fact) {
                Claim::Player(cell) => self.follow_player(cell, map),
                Claim::Block(cell) => self.follow_block(cell, map),
                Claim::Monster(cell) => self.follow_monster(cell, map),
                Claim::Departure(place, dir) => self.depart(place, dir, map),
                _ => {}
            }
        }
    }

    fn begin(&mut self, game: &Game, map: &AbstractMap) {
        self.facts.clear();
        self.chips.clear();
        self.blocks.clear();
        self.keys.iter_mut().for_each(Vec::clear);
        self.status = game.status();
        self.facts.grant(GIVEN);
        for color in Color::ALL
            .into_iter()
            .filter(|&color| self.status.keys[color as usize] != 0)
        {
            self.facts.grant(self.fact(Claim::Key(color)));
        }
        if self.status.chips <= 0 {
            self.facts.grant(self.fact(Claim::Chips));
        }
        let Some(player) = game.player() else { return };
        self.start = map.index(player.at);
        self.tools.begin(&self.status, self.start, map);
        self.ammunition.iter_mut().for_each(Vec::clear);
        self.status
            .tools
            .into_iter()
            .flatten()
            .for_each(|tool| self.find_ammunition(tool, GIVEN));
        self.note_actors(game, map);
        self.offer_circuits(map);
        self.offer_clones(map);

        self.barred_by = Traits::barring(player.who.kind);
        game.each_actor(|actor| {
            if actor.who.kind.is_player() && (actor.active || self.status.players > 1) {
                self.barred_by = self.barred_by.and(Traits::barring(actor.who.kind));
                if actor.who.kind == Kind::Melinda {
                    self.tools.grant(Tool::Skates);
                }
                self.set_out(map.index(actor.at), map);
            }
        });
    }
}
