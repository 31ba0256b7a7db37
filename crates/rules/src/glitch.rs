//! The glitches by name, and finding those that a run uses.

use crate::{Event, Mechanic, Playback, Unplayable, What};
use chipwright_level::{Level, Pos, Replay, Ruleset};
use std::fmt;

/// A [`Mechanic`] that a route can be asked to do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the mechanic of the same name")]
pub enum Glitch {
    SimultaneousMovement,
    ExplosionSneaking,
    Despawn,
    BlockSlap,
    ReleaseDesync,
    Boost,
    SlideDelay,
    Ram,
    Flick,
    ButtonSmash,
    TankTop,
    Convergence,
    TwiceStep,
    DataReset,
}

impl Glitch {
    /// Every glitch.
    pub const ALL: &[Self] = &[
        Self::SimultaneousMovement,
        Self::ExplosionSneaking,
        Self::Despawn,
        Self::BlockSlap,
        Self::ReleaseDesync,
        Self::Boost,
        Self::SlideDelay,
        Self::Ram,
        Self::Flick,
        Self::ButtonSmash,
        Self::TankTop,
        Self::Convergence,
        Self::TwiceStep,
        Self::DataReset,
    ];

    /// The name on the command line and in JSON, which is also its mechanic's.
    pub const fn name(self) -> &'static str {
        self.names().0
    }

    /// The name used in prose.
    pub const fn title(self) -> &'static str {
        self.names().1
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::SimultaneousMovement => (
                "simultaneous-character-movement",
                "simultaneous character movement",
            ),
            Self::ExplosionSneaking => ("explosion-sneaking", "explosion sneaking"),
            Self::Despawn => ("despawn", "despawning"),
            Self::BlockSlap => ("block-slap", "block slapping"),
            Self::ReleaseDesync => ("release-desync", "release desynchronization"),
            Self::Boost => ("boost", "boosting"),
            Self::SlideDelay => ("slide-delay", "slide delay"),
            Self::Ram => ("ram", "ramming"),
            Self::Flick => ("flick", "flicking"),
            Self::ButtonSmash => ("button-smash", "button smash"),
            Self::TankTop => ("tank-top", "tank top"),
            Self::Convergence => ("convergence", "convergence"),
            Self::TwiceStep => ("twice-step", "twice step"),
            Self::DataReset => ("data-reset", "data resetting"),
        }
    }

    /// The glitch with this [name](Self::name) or [title](Self::title), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        if name == "simultaneous-movement" {
            return Some(Self::SimultaneousMovement);
        }
        Self::ALL
            .iter()
            .copied()
            .find(|glitch| glitch.name() == name || glitch.title().replace(' ', "-") == name)
    }

    /// Whether the scoreboards refuse a run that uses it.
    pub const fn is_barred(self) -> bool {
        matches!(self, Self::SimultaneousMovement | Self::ExplosionSneaking)
    }

    /// Whether it is part of ordinary play, and comes up so often that [`glitches`] leaves it out.
    pub const fn is_routine(self) -> bool {
        !Glitches::LISTED.contains(self)
    }
}

impl fmt::Display for Glitch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.title())
    }
}

impl Mechanic {
    /// The glitch that this is, unless it is only a rule that stops or kills.
    #[inline(always)]
    pub const fn glitch(self) -> Option<Glitch> {
        Some(match self {
            Self::SimultaneousMovement => Glitch::SimultaneousMovement,
            Self::ExplosionSneaking => Glitch::ExplosionSneaking,
            Self::Despawn => Glitch::Despawn,
            Self::BlockSlap => Glitch::BlockSlap,
            Self::ReleaseDesync { .. } => Glitch::ReleaseDesync,
            Self::Boost => Glitch::Boost,
            Self::SlideDelay => Glitch::SlideDelay,
            Self::Ram => Glitch::Ram,
            Self::Flick => Glitch::Flick,
            Self::ButtonSmash => Glitch::ButtonSmash,
            Self::TankTop => Glitch::TankTop,
            Self::Convergence => Glitch::Convergence,
            Self::TwiceStep => Glitch::TwiceStep,
            Self::DataReset(_) => Glitch::DataReset,
            Self::Headbanger | Self::Override | Self::NearMiss | Self::NoWayOut => return None,
        })
    }
}

/// A set of glitches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Glitches(u16);

impl Glitches {
    /// No glitch.
    pub const NONE: Self = Self(0);
    /// Those that [are barred](Glitch::is_barred).
    pub const BARRED: Self = Self::NONE
        .with(Glitch::SimultaneousMovement)
        .with(Glitch::ExplosionSneaking);

    /// Those that are not [routine](Glitch::is_routine).
    pub(crate) const LISTED: Self = Self(u16::MAX)
        .without(Glitch::Boost)
        .without(Glitch::SlideDelay)
        .without(Glitch::ReleaseDesync);

    /// These and one more.
    #[inline(always)]
    pub const fn with(self, glitch: Glitch) -> Self {
        Self(self.0 | 1 << glitch as u16)
    }

    /// These, less one.
    pub const fn without(self, glitch: Glitch) -> Self {
        Self(self.0 & !(1 << glitch as u16))
    }

    /// Whether the glitch is one of these.
    pub const fn contains(self, glitch: Glitch) -> bool {
        self.intersects(Self::NONE.with(glitch))
    }

    /// Whether any glitch is in both sets.
    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The members, in the order of [`Glitch::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Glitch> {
        Glitch::ALL
            .iter()
            .copied()
            .filter(move |&glitch| self.contains(glitch))
    }

    /// Adds the mechanic, if it is a glitch.
    #[inline(always)]
    pub(crate) fn note(&mut self, mechanic: Mechanic) {
        if let Some(glitch) = mechanic.glitch() {
            *self = self.with(glitch);
        }
    }
}

impl FromIterator<Glitch> for Glitches {
    fn from_iter<I: IntoIterator<Item = Glitch>>(glitches: I) -> Self {
        glitches.into_iter().fold(Self::NONE, Self::with)
    }
}

/// One use of a glitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlitchUse {
    /// Which one.
    pub glitch: Glitch,
    /// The tick, or Steam frame.
    pub tick: u32,
    /// The cell.
    pub at: Pos,
}

impl GlitchUse {
    /// The use that an event tells of, unless the glitch [is routine](Glitch::is_routine).
    pub fn of(event: &Event) -> Option<Self> {
        let What::Mechanic(mechanic) = event.what else {
            return None;
        };
        Some(Self {
            glitch: mechanic.glitch().filter(|glitch| !glitch.is_routine())?,
            tick: event.tick,
            at: event.at,
        })
    }
}

/// Each use of a glitch in a run, in order, but for [routine](Glitch::is_routine) ones.
pub fn glitches(
    level: &Level,
    ruleset: Ruleset,
    replay: &Replay,
) -> Result<Vec<GlitchUse>, Unplayable> {
    Ok(Playback::new(level, ruleset, replay)?
        .finish_with_glitches()
        .1)
}
