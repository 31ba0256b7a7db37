//! What a game is given on one tick.

use serde::{Deserialize, Serialize};

use crate::Dir;
use std::ops::BitOr;

/// A set of keys that are down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Keys(u8);

impl Keys {
    /// No key.
    pub const NONE: Self = Self(0);
    /// Steam: drop the oldest tool.
    pub const DROP: Self = Self(16);
    /// Steam: cycle the tools.
    pub const CYCLE: Self = Self(32);
    /// Steam: switch to the next player.
    pub const SWITCH: Self = Self(64);

    /// One direction key.
    #[inline]
    pub const fn of(dir: Dir) -> Self {
        Self(1 << dir as u8)
    }

    /// From bits: 1 north, 2 west, 4 south, 8 east (as in a TWS command), 16 drop, 32 cycle, 64 switch.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 127)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether no key is down.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether all of `keys` are down.
    #[inline]
    pub const fn contains(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }

    /// These keys, with `keys` released.
    #[inline]
    pub const fn without(self, keys: Self) -> Self {
        Self(self.0 & !keys.0)
    }

    /// The vertical and the horizontal direction. Opposite keys together cancel every direction.
    #[inline]
    pub const fn directions(self) -> (Option<Dir>, Option<Dir>) {
        const fn pick(keys: Keys, dir: Dir) -> Option<Dir> {
            if keys.contains(Keys::of(dir)) {
                Some(dir)
            } else if keys.contains(Keys::of(dir.back())) {
                Some(dir.back())
            } else {
                None
            }
        }
        if self.0 & 5 == 5 || self.0 & 10 == 10 {
            (None, None)
        } else {
            (pick(self, Dir::North), pick(self, Dir::West))
        }
    }
}

impl BitOr for Keys {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<Dir> for Keys {
    #[inline]
    fn from(dir: Dir) -> Self {
        Self::of(dir)
    }
}

/// The input of one tick.
///
/// MS and Lynx keep an input in a slot until Chip can take it. Steam keeps nothing: keys count
/// only in the frame in which they are given, and only if it is a decision frame.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Input {
    /// Nothing new. An input that is waiting in the slot goes on waiting.
    #[default]
    None,
    /// These keys are down. No keys at all empties the slot: see [`Input::RELEASE`].
    Keys(Keys),
    /// An MS mouse click.
    Click {
        /// Cells east of Chip, from -9 to 9.
        dx: i8,
        /// Cells south of Chip, from -9 to 9.
        dy: i8,
    },
}

impl Input {
    /// Empties the slot, as live play does when no key is down. TWS files cannot hold this.
    pub const RELEASE: Self = Self::Keys(Keys::NONE);

    /// The keys that are down, if any.
    #[inline]
    pub const fn keys(self) -> Keys {
        match self {
            Self::Keys(keys) => keys,
            Self::None | Self::Click { .. } => Keys::NONE,
        }
    }
}

impl From<Dir> for Input {
    #[inline]
    fn from(dir: Dir) -> Self {
        Self::Keys(dir.into())
    }
}

impl From<Keys> for Input {
    #[inline]
    fn from(keys: Keys) -> Self {
        Self::Keys(keys)
    }
}
