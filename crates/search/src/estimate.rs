//! How much is left to do, judged from a relaxed plan.

use crate::effort::Effort;
use crate::problem::Goal;
use crate::pushes::{FAR, Pushes};
use crate::relaxed::{Ability, DOUBT, Fact, GIVEN, LUCK, Outlook, Relaxed};
use crate::survey::{Loot, Surface, Survey};
use chipwright_level::{Button, Color};
use chipwright_rules::{Game, Status};

/// What a plan still has to do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tasks {
    /// Chips, keys and boots to fetch, and doors to open.
    pub(crate) errands: u32,
    /// Water, bombs and trap buttons that need a block, or a monster.
    pub(crate) sinks: u32,
    /// Pushes to bring each sink a block of its own.
    pub(crate) pushes: u32,
    /// Blocks in the way.
    pub(crate) shoves: u32,
    /// Cells to walk over.
    pub(crate) cells: u32,
    /// Keys and blocks that the plan needs and the level no longer has.
    pub(crate) shortages: u32,
    /// Chips that are out of reach, plus one if the goal is.
    pub(crate) unreachable: u32,
}

pub(crate) struct Estimator {
    relaxed: Relaxed,
    open: Vec<Fact>,
    sinks: Vec<usize>,
    doors: [i32; 4],
    tasks: Tasks,
    outlook: Outlook,
    has_doubts: bool,
}

impl Estimator {
    pub(crate) fn new(game: &Game, survey: &Survey, goal: Goal) -> Self {
        Self {
            relaxed: Relaxed::new(game, survey, goal),
            open: Vec::new(),
            sinks: Vec::new(),
            doors: [0; 4],
            tasks: Tasks::default(),
            outlook: Outlook::Hopeful,
            has_doubts: false,
        }
    }

    /// For each cell, whether plans avoid it although it looks open.
    pub(crate) fn doubted(&self) -> &[bool] {
        &self.relaxed.doubted
    }

    pub(crate) fn doubt(&mut self, cells: impl Iterator<Item = bool>) {
        self.relaxed.doubted.clear();
        self.relaxed.doubted.extend(cells);
    }

    pub(crate) fn pushes(&mut self) -> &mut Pushes {
        &mut self.relaxed.pushes
    }

    /// Whether the last plan enters this cell.
    pub(crate) fn is_in_plan(&self, cell: usize) -> bool {
        self.relaxed.facts[cell].in_plan
    }

    /// The two of the last plan's sinks that are the fewest pushes from a block, with those distances.
    pub(crate) fn nearest_sinks(&mut self, block: usize) -> [(u16, usize); 2] {
        let mut nearest = [(FAR, 0); 2];
        for &sink in &self.sinks {
            nearest[1] = nearest[1].min((self.relaxed.pushes.distances(sink)[block], sink));
            nearest.sort_unstable();
        }
        nearest
    }

    pub(crate) fn estimate(
        &mut self,
        game: &Game,
        survey: &Survey,
        outlook: Outlook,
        effort: &Effort,
    ) -> Tasks {
        let status = &game.status();
        self.relaxed.spread(game, survey, status, outlook);
        // A plan takes about as long as a state does for every twelve cells.
        effort.count(2 + u64::from(self.relaxed.area / 12));
        self.outlook = outlook;
        (self.tasks, self.doors) = (Tasks::default(), [0; 4]);
        self.sinks.clear();
        self.has_doubts = false;
        let wanted = status.chips.max(0) as usize;
        match self.relaxed.exit {
            Some(exit) => self.plan(exit, survey),
            None => {
                self.tasks.unreachable = 1 + wanted.saturating_sub(self.relaxed.chips.len()) as u32
            }
        }
        if self.relaxed.exit.is_none()
            || self.relaxed.facts[self.relaxed.ability(Ability::Chips)].in_plan
        {
            for place in 0..wanted.min(self.relaxed.chips.len()) {
                self.plan(self.relaxed.chips[place], survey);
            }
            self.tasks.errands += wanted as u32;
        } else if outlook == Outlook::Wary {
            // A way round the socket is more often a flaw in the model than in the level.
            self.tasks.errands += wanted.min(self.relaxed.chips.len()) as u32;
        }
        self.fetch_keys(survey, status);
        if self.relaxed.exit.is_none() || (self.has_doubts && outlook == Outlook::Wary) {
            // With no plan to believe in, whatever can be picked up may help.
            self.tasks.errands += self.relaxed.boots
                + self
                    .relaxed
                    .keys
                    .iter()
                    .map(|keys| keys.len() as u32)
                    .sum::<u32>();
        }
        self.assign_blocks(survey);
        self.tasks.errands += 10 * (status.players.max(1) as u32 - 1);
        self.tasks
    }

    /// Adds a fact to the plan, with all that it rests on.
    fn plan(&mut self, fact: Fact, survey: &Survey) {
        self.open.push(fact);
        while let Some(fact) = self.open.pop() {
            let support = &mut self.relaxed.facts[fact];
            if matches!(fact, GIVEN | LUCK | DOUBT) || std::mem::replace(&mut support.in_plan, true)
            {
                continue;
            }
            let (from, needs) = (support.from as Fact, support.needs as Fact);
            self.open.extend([from, needs]);
            self.tasks.sinks += u32::from(needs == LUCK);
            // Or losing the last block would look like progress.
            self.tasks.shortages += u32::from(needs == LUCK && self.outlook == Outlook::Wary);
            self.has_doubts |= needs == DOUBT;
            // A block is used up where the player or another block needs it to have been.
            let crossed = self
                .relaxed
                .block_cell(from)
                .filter(|&cell| survey.cells[cell].is_sink());
            for sink in crossed.into_iter().chain(self.relaxed.block_cell(needs)) {
                if !self.sinks.contains(&sink) {
                    self.sinks.push(sink);
                }
            }
            let Some(cell) = survey.cells.get(fact) else {
                continue;
            };
            self.tasks.cells += 1;
            self.tasks.shoves += u32::from(cell.block);
            self.tasks.errands +=
                u32::from(matches!(cell.surface, Surface::Door(_) | Surface::Socket))
                    + u32::from(matches!(cell.loot, Loot::Tool(_)) && self.is_source(fact));
            if let Surface::Door(color) = cell.surface {
                self.doors[color as usize] += 1;
            }
        }
    }

    /// Whether the plan needs the boots in this cell.
    fn is_source(&self, cell: Fact) -> bool {
        chipwright_level::Tool::BOOTS
            .into_iter()
            .map(|boots| self.relaxed.facts[self.relaxed.ability(Ability::Boots(boots))])
            .any(|support| support.in_plan && support.from as Fact == cell)
    }

    /// Plans a key for each door, which may bring in more doors.
    fn fetch_keys(&mut self, survey: &Survey, status: &Status) {
        let mut fetched = [0; 4];
        let lacking = |doors: &[i32; 4], fetched: &[i32; 4], color: Color| {
            let needed = if color == Color::Green {
                doors[color as usize].min(1)
            } else {
                doors[color as usize]
            };
            needed > status.keys[color as usize] + fetched[color as usize]
        };
        while let Some(color) = Color::ALL
            .into_iter()
            .find(|&color| lacking(&self.doors, &fetched, color))
        {
            match self.relaxed.keys[color as usize].get(fetched[color as usize] as usize) {
                Some(&key) => self.plan(key, survey),
                None => self.tasks.shortages += 1,
            }
            fetched[color as usize] += 1;
            self.tasks.errands += 1;
        }
    }

    /// Gives each sink, nearest first, the nearest block that no other has.
    fn assign_blocks(&mut self, survey: &Survey) {
        const FROM_CLONER: u16 = 3;
        let Relaxed {
            pushes,
            blocks,
            cloners,
            ..
        } = &mut self.relaxed;
        self.tasks.sinks += self.sinks.len() as u32;
        let holds_trap = |cell: usize| survey.cells[cell].surface == Surface::Button(Button::Brown);
        for &sink in self.sinks.iter().rev() {
            let distances = pushes.distances(sink);
            let cloned = cloners
                .iter()
                .map(|&(_, rest)| distances[rest].saturating_add(FROM_CLONER))
                .min()
                .unwrap_or(FAR);
            let distance = |block: usize| {
                distances[block].saturating_add(if holds_trap(block) { 20 } else { 0 })
            };
            match (0..blocks.len())
                .min_by_key(|&place| distance(blocks[place]))
                .filter(|&place| distance(blocks[place]) < cloned)
            {
                Some(place) => self.tasks.pushes += u32::from(distance(blocks.swap_remove(place))),
                None if cloned < FAR => self.tasks.pushes += u32::from(cloned),
                None => self.tasks.shortages += 1,
            }
        }
    }
}
