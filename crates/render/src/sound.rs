//! The game's sounds: which events make them, and their captions.

use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Dir, Pos, Ruleset};
use chipwright_rules::{Cause, Event, Game, Ground, Motive, Outcome, What};

/// One sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described by its caption")]
pub enum Sound {
    Chip,
    LastChip,
    Item,
    Bonus,
    Drop,
    Door,
    Socket,
    Bump,
    Button,
    Push,
    Splash,
    Bomb,
    Teleport,
    Thief,
    Skate,
    Slide,
    LowTime,
    Death,
    Exit,
}

impl Sound {
    /// Every sound.
    pub const ALL: &[Self] = &[
        Self::Chip,
        Self::LastChip,
        Self::Item,
        Self::Bonus,
        Self::Drop,
        Self::Door,
        Self::Socket,
        Self::Bump,
        Self::Button,
        Self::Push,
        Self::Splash,
        Self::Bomb,
        Self::Teleport,
        Self::Thief,
        Self::Skate,
        Self::Slide,
        Self::LowTime,
        Self::Death,
        Self::Exit,
    ];

    /// What to show to someone who cannot hear it.
    pub const fn caption(self) -> &'static str {
        match self {
            Self::Chip => "Chip collected",
            Self::LastChip => "Last chip collected",
            Self::Item => "Item picked up",
            Self::Bonus => "Bonus chimes",
            Self::Drop => "Item put down",
            Self::Door => "Door unlocks",
            Self::Socket => "Socket opens",
            Self::Bump => "Bump",
            Self::Button => "Button clicks",
            Self::Push => "Block scrapes",
            Self::Splash => "Splash",
            Self::Bomb => "Explosion",
            Self::Teleport => "Teleport whooshes",
            Self::Thief => "Thief strikes",
            Self::Skate => "Skating",
            Self::Slide => "Sliding",
            Self::LowTime => "Time is running out",
            Self::Death => "Ouch!",
            Self::Exit => "Level complete",
        }
    }

    /// Mono samples between -1 and 1, at `rate` a second.
    pub fn samples(self, rate: u32) -> Vec<f32> {
        crate::synth::samples(self, rate)
    }
}

/// Decides what is heard on each tick. A key held against a wall sounds once.
#[derive(Clone, Debug, Default)]
pub struct Listener {
    /// The player's last bump, and its tick.
    bump: Option<(Pos, Dir, u32)>,
    seconds_left: Option<u32>,
    ended: bool,
}

impl Listener {
    const LOW_TIME: u32 = 15;

    /// The sounds of one tick, each at most once, given its events and the game after it.
    pub fn hear(&mut self, game: &Game, events: &[Event]) -> Vec<Sound> {
        let mut sounds = Vec::new();
        for event in events {
            sounds.extend(
                self.of_event(game, event)
                    .filter(|sound| !sounds.contains(sound)),
            );
        }
        let seconds_left = game.status().seconds_left;
        if let (Some(before), Some(now @ 1..=Self::LOW_TIME)) = (self.seconds_left, seconds_left)
            && now + 1 == before
        {
            sounds.push(Sound::LowTime);
        }
        if let Some(verdict) = game.verdict().filter(|_| !self.ended) {
            sounds.push(if verdict == Outcome::Won {
                Sound::Exit
            } else {
                Sound::Death
            });
        }
        (self.seconds_left, self.ended) = (seconds_left, game.verdict().is_some());
        sounds
    }

    fn of_event(&mut self, game: &Game, event: &Event) -> Option<Sound> {
        let by_player = event.actor.is_some_and(|who| who.kind.is_player());
        // A far-off machine that runs for the whole level would drown everything else.
        let in_earshot = || {
            game.player().is_some_and(|player| {
                player.at.x.abs_diff(event.at.x) <= 6 && player.at.y.abs_diff(event.at.y) <= 6
            })
        };
        Some(match event.what {
            What::Destroyed(Cause::Drowned | Cause::Slimed) if in_earshot() => Sound::Splash,
            What::Destroyed(Cause::Bombed) if in_earshot() => Sound::Bomb,
            What::Pressed(_) if in_earshot() => Sound::Button,
            _ if !by_player => return None,
            What::Collected(Item::Chip | Item::GreenChip | Item::ExtraChip)
                if game.status().chips == 0 =>
            {
                Sound::LastChip
            }
            What::Collected(Item::Chip | Item::GreenChip | Item::ExtraChip) => Sound::Chip,
            What::Collected(Item::Key(_) | Item::Tool(_)) => Sound::Item,
            What::Collected(_) => Sound::Bonus,
            What::Dropped { .. } => Sound::Drop,
            What::Cycled | What::Switched => Sound::Button,
            What::Unlocked(_) => Sound::Door,
            What::SocketOpened => Sound::Socket,
            What::Pushed { .. } => Sound::Push,
            What::Teleported { .. } | What::Changed { .. } => Sound::Teleport,
            What::Robbed => Sound::Thief,
            What::Blocked {
                dir,
                motive: Motive::Choice | Motive::Mouse,
                ..
            } => {
                let patience = game.ruleset().ticks_per_move() * 2;
                let held = self.bump.replace((event.at, dir, event.tick)).is_some_and(
                    |(at, way, tick)| {
                        (at, way) == (event.at, dir) && event.tick.wrapping_sub(tick) <= patience
                    },
                );
                return (!held).then_some(Sound::Bump);
            }
            What::Moved {
                from,
                motive: Motive::Slide,
                ..
            } if game.ruleset() != Ruleset::Ms => match game.ground(from)? {
                Ground::Cc1(stack) if matches!(stack.upper, Tile::Ice | Tile::IceCorner(_)) => {
                    Sound::Skate
                }
                Ground::Cc2(cell)
                    if matches!(cell.terrain, Terrain::Ice | Terrain::IceCorner(_)) =>
                {
                    Sound::Skate
                }
                _ => Sound::Slide,
            },
            _ => return None,
        })
    }
}
