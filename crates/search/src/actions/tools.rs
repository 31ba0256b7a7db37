//! Steam: macro actions with tools. A tool is dropped in a chosen cell, a time bomb is fled from, a
//! bowling ball is rolled along a line, and a hook pulls a block.

use super::macros::{Executor, MacroAction, NEUTRAL};
use crate::abstraction::{AbstractMap, Content, Surface, mix};
use crate::actions::step::Step;
use crate::context::Context;
use crate::heuristic::weights::Weights;
use chipwright_level::{Dir, Keys, Pos, Tool};

/// The places tried at random for each tool, in one region.
const RANDOM_PLACES: u64 = 3;
/// No cell this many moves from a time bomb is in its blast.
const SAFE_DISTANCE: u32 = 4;

impl Executor<'_> {
    /// Adds the uses of the player's tools in the region last found.
    pub(super) fn list_tool_uses(
        &self,
        context: &Context<'_>,
        weights: &Weights,
        actions: &mut Vec<(MacroAction, u32)>,
    ) {
        let (map, tools) = (&context.map, context.game.status().tools);
        let is_planned = |cell: usize| weights.plans && context.relaxed_plan.is_in_plan(cell);
        let ways = || {
            self.region
                .cells
                .iter()
                .flat_map(|&cell| Dir::ALL.map(|dir| (cell, dir)))
        };
        for tool in Tool::ALL
            .into_iter()
            .filter(|&tool| tools.contains(&Some(tool)))
        {
            for (cell, dir) in ways() {
                let ahead = map.beside(cell, dir);
                if clears(tool, map, ahead) && is_planned(ahead) {
                    actions.extend(
                        self.drop_at(map, tool, cell, dir)
                            .map(|action| (action, NEUTRAL - 10)),
                    );
                } else if tool == Tool::Hook
                    && map.cells[ahead].block
                    && map.step(cell, dir.back()).is_some()
                {
                    actions.push((MacroAction::Enter(cell as u32, dir.back()), NEUTRAL + 2));
                }
            }
            for place in (0..RANDOM_PLACES).filter(|_| weights.uses_tools) {
                let random = mix(u64::from(self.listings), place << 8 | tool as u64) as usize;
                let cell = self.region.cells[random / 4 % self.region.cells.len()];
                actions.extend(
                    self.drop_at(map, tool, cell, Dir::ALL[random % 4])
                        .map(|action| (action, NEUTRAL + 8)),
                );
            }
        }
    }

    /// A bowling ball rolls the way that the player faces, so for that the cell must be entered going `dir`.
    fn drop_at(&self, map: &AbstractMap, tool: Tool, cell: usize, dir: Dir) -> Option<MacroAction> {
        let others = Dir::ALL.into_iter().filter(|_| tool != Tool::BowlingBall);
        let dirs = std::iter::once(dir).chain(others);
        let (from, dir) = self.region.ways_into(map, cell, dirs).next()?;
        Some(MacroAction::Drop(tool, from as u32, dir))
    }

    /// Drops a tool where the player is, and sees what comes of it.
    pub(super) fn drop_tool(
        &mut self,
        context: &mut Context<'_>,
        tool: Tool,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        let (ruleset, tools) = (context.problem.ruleset(), context.game.status().tools);
        // The oldest is dropped, and cycling makes the next oldest that.
        let Some(cycles) = tools.iter().rev().flatten().position(|&held| held == tool) else {
            return false;
        };
        let mut keys = std::iter::repeat_n(Keys::CYCLE, cycles).chain([Keys::DROP]);
        let works = keys.all(|keys| self.play(context, Step::press(keys, ruleset), steps))
            && (tool != Tool::TimeBomb || self.flee(context, attempt, steps));
        if works {
            self.await_rest(context, steps);
        }
        works
    }

    fn flee(&mut self, context: &mut Context<'_>, attempt: u32, steps: &mut Vec<Step>) -> bool {
        let Some(bomb) = context.game.player().map(|player| player.at) else {
            return false;
        };
        self.update_passability(context);
        let map = &context.map;
        self.region
            .flood(map, &self.passability, map.index(bomb), None);
        let is_safe = |at: Pos| {
            at.distance(bomb) >= SAFE_DISTANCE
                || at.x.abs_diff(bomb.x) > 2
                || at.y.abs_diff(bomb.y) > 2
        };
        let shelter = self
            .region
            .cells
            .iter()
            .find(|&&cell| is_safe(map.pos(cell)));
        let way = shelter.and_then(|&cell| self.region.ways_into(map, cell, Dir::ALL).next());
        way.is_some_and(|(from, dir)| self.walk(context, from, dir, attempt, steps))
    }
}

/// Whether giving up the tool beside this cell opens it.
fn clears(tool: Tool, map: &AbstractMap, cell: usize) -> bool {
    let cell = &map.cells[cell];
    let is_in_the_way = cell.block || cell.content == Content::Bomb;
    cell.content == Content::ToolSign(tool)
        || match tool {
            Tool::BowlingBall => is_in_the_way,
            Tool::TimeBomb => {
                is_in_the_way
                    || matches!(
                        cell.surface,
                        Surface::Wall
                            | Surface::Water
                            | Surface::Fire
                            | Surface::Slime
                            | Surface::Door(_)
                            | Surface::Gate
                    )
            }
            _ => false,
        }
}
