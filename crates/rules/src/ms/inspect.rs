//! The MS engine as the common interface sees it.

use super::Ms;
use super::actor::{Actor, Chip, Fate, Mover};
use super::buttons::target_of;
use super::input_1992::Requests;
use super::slips::Entry;
use crate::engine::Engine;
use crate::grid::Spot;
use crate::log::{Log, Silent};
use crate::{ActorView, Glitches, Ground, Outcome, Slip, Status};
use chipwright_level::cc1::{Link, Stack, Tile};
use chipwright_level::{Dir, Input, Kind, Pos, Ruleset, Tool};

impl Engine for Ms {
    fn ruleset(&self) -> Ruleset {
        Ruleset::Ms
    }

    #[inline]
    fn tick(&mut self, input: Input, log: &mut impl Log) {
        self.play_tick(input, log);
    }

    fn now(&self) -> u32 {
        self.game.now
    }

    fn time(&self) -> u32 {
        self.game.time
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome
    }

    fn can_steer(&self) -> bool {
        if self.is_1992() {
            self.can_steer_1992()
        } else {
            self.can_steer_tile_world()
        }
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        let (chip, game) = (&self.chip, &self.game);
        let dir = |dir: Option<Dir>| dir.map_or(4, |dir| dir as u8);
        let beat = if self.fixed.has_slow_monsters {
            (game.now + u32::from(game.stepping)) % 8
        } else {
            0
        };
        let pending = match game.pending {
            Input::None => [0, 0, 0],
            Input::Keys(keys) => [1, keys.bits(), 0],
            Input::Click { dx, dy } => [2, dx.cast_unsigned(), dy.cast_unsigned()],
        };
        key.extend_from_slice(bytemuck::cast_slice(&self.map.0));
        key.extend_from_slice(&[
            if game.now == 0 {
                4
            } else {
                (game.now % 4) as u8
            },
            beat as u8,
            game.is_1992.into(),
            dir(chip.facing),
            chip.slide
                .map_or(0, |slide| 1 + slide.mode as u8 + 2 * dir(slide.dir)),
            if self.fixed.teleports.is_empty() {
                0
            } else {
                dir(chip.last_forced)
            },
            chip.idle,
            chip.freed.into(),
            (chip.spent && !game.now.is_multiple_of(4)).into(),
            chip.exited.into(),
            match chip.fate {
                Fate::Alive => 0,
                Fate::Pinned => 1,
                Fate::Dead(_) | Fate::Crashed => 2,
            },
        ]);
        key.extend_from_slice(&pending);
        key.extend_from_slice(&chip.boots.map(u8::from));
        key.extend_from_slice(bytemuck::cast_slice(&chip.keys));
        key.extend_from_slice(bytemuck::cast_slice(&[
            chip.at.index() as u16,
            chip.goal.unwrap_or(u16::MAX),
            game.chips_needed.cast_unsigned(),
        ]));
        key.extend_from_slice(bytemuck::cast_slice(&[
            game.random.state(),
            self.monsters.len() as u32,
            self.blocks.len() as u32,
        ]));
        for actor in self.monsters.iter().chain(self.blocks.iter()) {
            let [low, high] = actor.at.bytes();
            let flags = [
                actor.freed,
                actor.under_way,
                actor.aimless,
                actor.is_impostor(),
            ]
            .into_iter()
            .fold(actor.state as u8, |bits, flag| bits << 1 | u8::from(flag));
            key.extend_from_slice(&[
                low,
                high | (actor.facing as u8) << 2,
                actor.kind as u8,
                flags,
            ]);
        }
        for entry in self.slips.iter() {
            if let Some(mover @ (Mover::Monster(place) | Mover::Block(place))) = entry.mover {
                key.extend_from_slice(
                    &(place << 3 | u32::from(mover.is_block()) << 2 | entry.dir as u32)
                        .to_le_bytes(),
                );
            }
        }
        if game.is_1992 {
            self.write_key_1992(key);
        }
    }

    fn revision(&self) -> u32 {
        self.game.revision
    }

    fn glitches(&self) -> Glitches {
        self.game.glitches
    }

    fn forget_glitches(&mut self) {
        self.game.glitches = Glitches::NONE;
    }

    fn status(&self) -> Status {
        let status = Status {
            chips: self.chips_needed(),
            keys: self.chip.keys.map(i32::from),
            tools: Tool::BOOTS.map(|boots| self.wears(boots).then_some(boots)),
            players: (!self.chip.exited).into(),
            hint: self.map[self.chip.at].lower.is(Tile::Hint).then_some(0),
            ..Status::default()
        };
        status.with_cc1_clock(self.game.time_limit, self.game.time)
    }

    fn player(&self) -> Option<ActorView> {
        let view = ActorView::at_rest(
            Chip::WHO,
            self.chip.at.pos(),
            self.chip.facing.unwrap_or(Dir::North),
        );
        Some(ActorView {
            sliding: self.chip.slide.is_some(),
            active: true,
            ..view
        })
    }

    #[inline]
    fn ground(&self, pos: Pos) -> Ground {
        let cell = self.map[Spot::from_pos(pos).unwrap_or_default()];
        Ground::Cc1(Stack {
            upper: cell.upper.tile(),
            lower: cell.lower.tile(),
        })
    }

    fn each_actor(&self, visit: impl FnMut(ActorView)) {
        let view = |actor: &Actor| ActorView {
            sliding: actor.sliding,
            ..ActorView::at_rest(actor.who(), actor.at.pos(), actor.facing)
        };
        self.player()
            .into_iter()
            .chain(self.listed_monsters().chain(self.blocks.iter()).map(view))
            .for_each(visit);
    }

    #[inline]
    fn has_resting_block(&self, pos: Pos) -> bool {
        let cell = self.map[Spot::from_pos(pos).unwrap_or_default()];
        // A block in a trap stays on the sliplist, but goes nowhere.
        cell.upper.is_pushable()
            && (cell.lower.is(Tile::Trap) || self.sliplist().all(|slip| slip.at != pos))
    }

    #[inline]
    fn each_change(&self, before: &Self, mut visit: impl FnMut(Pos)) {
        self.map
            .each_difference(&before.map, |spot| visit(spot.pos()));
        self.sliplist()
            .chain(before.sliplist())
            .filter(|slip| slip.who.kind.is_block())
            .for_each(|slip| visit(slip.at));
    }

    fn shrink(&mut self) -> usize {
        self.monsters.shrink() + self.blocks.shrink() + self.slips.shrink()
    }

    fn links(&self) -> Vec<Link> {
        let mut links = Vec::new();
        for connections in [&self.fixed.traps, &self.fixed.cloners] {
            for button in connections
                .iter()
                .filter_map(|connection| connection.button)
            {
                let link = target_of(connections, button).map(|target| Link {
                    button: button.pos(),
                    target: target.pos(),
                });
                links.extend(link.filter(|link| !links.contains(link)));
            }
        }
        links
    }

    fn tamper(&mut self, status: &Status) {
        self.game.chips_needed = if self.is_1992() {
            status.chips.clamp(0, u16::MAX.into()) as i16
        } else {
            status.chips.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        self.chip.keys = status
            .keys
            .map(|count| count.clamp(0, u16::MAX.into()) as u16);
        self.chip.boots = Tool::BOOTS.map(|boots| status.tools.contains(&Some(boots)));
        self.game.time_limit = status.cc1_time_limit(self.game.time);
        self.revise();
    }
}

impl Ms {
    /// What only 1992 play remembers. There a slide at the start of a turn keeps Chip spent.
    fn write_key_1992(&self, key: &mut Vec<u8>) {
        let Requests { queue, goal } = self.chip.requests;
        let (x, y) = goal.unwrap_or_default();
        key.extend_from_slice(&[
            self.chip.spent.into(),
            queue.map_or(4, |dir| dir as u8),
            goal.is_some().into(),
            x.cast_unsigned(),
            y.cast_unsigned(),
        ]);
        key.extend_from_slice(&self.game.header);
        let is_tank = |entry: &&Entry| {
            entry
                .mover
                .is_some_and(|mover| self[mover].kind == Kind::Tank)
        };
        key.extend(
            self.slips
                .iter()
                .filter(is_tank)
                .map(|entry| entry.noted as u8),
        );
    }

    /// Only playing a forced step tells where it leaves Chip.
    pub(super) fn after_idle_tick(&self) -> Self {
        let mut next = self.clone();
        next.chip.goal = None;
        next.tick(Input::RELEASE, &mut Silent);
        next
    }

    /// Whether Chip's next forced step is sure to leave him in a locked slide, or dead.
    pub(super) fn slides_on_to_ice(&self) -> bool {
        let ahead = self
            .chip
            .slide
            .and_then(|slide| slide.dir)
            .filter(|&dir| self.map[self.chip.at].lets_out(dir, false))
            .and_then(|dir| self.chip.at.step(dir));
        // A cloned block could get there first, or one that a monster pushes.
        self.fixed.cloners.is_empty()
            && !self.game.has_ice_blocks
            && !self.wears(Tool::Skates)
            && ahead.is_some_and(|ahead| {
                self.map[ahead].upper.is(Tile::Ice) && self.map[ahead].lower.is(Tile::Floor)
            })
    }

    pub(super) fn listed_monsters(&self) -> impl Iterator<Item = &Actor> {
        self.monsters.iter().filter(|monster| !monster.is_dummy())
    }

    pub(crate) fn sliplist(&self) -> impl Iterator<Item = Slip> {
        self.slips.iter().filter_map(|entry| {
            entry.mover.map(|mover| Slip {
                who: self[mover].who(),
                at: self[mover].at.pos(),
                dir: entry.dir,
            })
        })
    }

    /// The mouse goal's column and row, which may be off the map.
    pub(super) fn goal(&self) -> Option<(i8, i8)> {
        let tile_world = self
            .chip
            .goal
            .map(|goal| ((goal % 32) as i8, (goal / 32) as i8));
        tile_world.or(self.chip.requests.goal)
    }

    pub(crate) fn mouse_goal(&self) -> Option<Pos> {
        let (x, y) = self.goal()?;
        Spot::from_pos(Pos::new(x.cast_unsigned(), y.cast_unsigned())).map(Spot::pos)
    }
}
