//! What a front end can see of a game, in the same terms under every ruleset.

use crate::Who;
use chipwright_level::{Dir, Pos, Sides, Tool, cc1, cc2};

/// What is in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// MS: both layers, with the actors' pictures, which are what a player sees. Lynx: the terrain, over floor.
    Cc1(cc1::Stack),
    /// Steam: everything but the actor.
    Cc2(cc2::Cell),
}

/// An actor as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ActorView {
    /// Its kind and number.
    pub who: Who,
    /// Its cell; during a step, the one it is moving into.
    pub at: Pos,
    /// The way it faces; north if it has no facing.
    pub facing: Dir,
    /// How far it still is from its cell, against its facing, in [`CELL`](Self::CELL)ths of a cell.
    pub behind: u8,
    /// How much of that it makes up in a tick.
    pub speed: u8,
    /// Whether it is sliding.
    pub sliding: bool,
    /// Whether it is the player under control.
    pub active: bool,
    /// Steam: whether a player is pushing or pressing against something.
    pub straining: bool,
    /// Whether it is not drawn: a hidden Chip in Lynx, a despawned actor in Steam.
    pub hidden: bool,
    /// A frame block's arrows.
    pub arrows: Sides,
    /// Ticks left to an animation or a fuse.
    pub countdown: u16,
}

impl ActorView {
    /// The units of [`behind`](Self::behind) in one cell.
    pub const CELL: u8 = 24;

    pub(crate) fn at_rest(who: Who, at: Pos, facing: Dir) -> Self {
        Self {
            who,
            at,
            facing,
            behind: 0,
            speed: 0,
            sliding: false,
            active: false,
            straining: false,
            hidden: false,
            arrows: Sides::NONE,
            countdown: 0,
        }
    }
}

/// An entry of the MS sliplist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slip {
    /// The monster or block.
    pub who: Who,
    /// Its cell.
    pub at: Pos,
    /// The way it is sliding.
    pub dir: Dir,
}

/// The counters beside the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Status {
    /// Chips still needed. The socket is open at 0 or below.
    pub chips: i32,
    /// The active player's keys, indexed by [`Color`](chipwright_level::Color).
    pub keys: [i32; 4],
    /// The active player's tools. Steam: newest first. MS and Lynx: a slot for each of [`Tool::BOOTS`].
    pub tools: [Option<Tool>; 4],
    /// Steam: bonus points.
    pub bonus: i32,
    /// Steam: players that must still leave. Otherwise 1 until the level is won.
    pub players: i32,
    /// Ticks left on the clock, or `None` if untimed.
    pub ticks_left: Option<u32>,
    /// The seconds that the clock shows, or `None` if untimed.
    pub seconds_left: Option<u32>,
    /// Steam: whether a stopwatch has stopped the clock.
    pub clock_stopped: bool,
    /// If the player is on a hint, its place among the level's hint tiles: see [`Level::hint_text`](chipwright_level::Level::hint_text).
    pub hint: Option<usize>,
}

impl Status {
    /// Sets the clock of the first game, which counts up from 0 to the limit.
    pub(crate) fn with_cc1_clock(self, limit: u16, time: u32) -> Self {
        let limit = Some(u32::from(limit)).filter(|&limit| limit > 0);
        Self {
            ticks_left: limit.map(|limit| (limit * 20).saturating_sub(time)),
            seconds_left: limit.map(|limit| limit.saturating_sub(time / 20)),
            ..self
        }
    }

    /// The time limit under which a game of the first game would show these seconds at this time.
    pub(crate) fn cc1_time_limit(&self, time: u32) -> u16 {
        self.seconds_left.map_or(0, |left| {
            left.saturating_add(time / 20).clamp(1, u16::MAX.into()) as u16
        })
    }
}
