//! What a cell holds at an instant of a run, in terms that all rulesets share.

use chipwright_level::{Button, Kind, Pos, Ruleset, cc1::Tile, cc2::Terrain};
use chipwright_rules::{Game, Ground, What};

use super::{
    record::{Identity, Record},
    runs::Runs,
};

pub(super) const FLOOR: &str = "floor";

#[derive(Clone, Copy)]
pub(super) struct Content {
    pub(super) terrain: &'static str,
    /// A monster, a block or an animation. A player stops nobody.
    pub(super) actor: Option<Identity>,
}

impl Content {
    pub(super) fn name(&self) -> &'static str {
        self.actor.map_or(self.terrain, |(kind, ..)| kind.name())
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.terrain, self.name()) == (other.terrain, other.name())
    }
}

/// The first game's name for what is in a cell, apart from any actor.
fn terrain(game: &Game, pos: Pos) -> &'static str {
    match game.ground(pos) {
        None => "edge of the map",
        Some(Ground::Cc1(stack)) if stack.upper.actor().is_some() => stack.lower.name(),
        Some(Ground::Cc1(stack)) => stack.upper.name(),
        Some(Ground::Cc2(cell)) => match (cell.item, cell.terrain) {
            (Some(item), _) => item.name(),
            (_, Terrain::Floor) if !cell.thin_walls.is_empty() => Tile::ThinWallSouthEast.name(),
            (_, Terrain::Teleport(_)) => Tile::Teleport.name(),
            (_, Terrain::ToolThief) => Tile::Thief.name(),
            (_, Terrain::Trap { .. }) => Tile::Trap.name(),
            (_, Terrain::ToggleWall { open: true }) => Tile::ToggleWallOpen.name(),
            (_, Terrain::ToggleWall { open: false }) => Tile::ToggleWallShut.name(),
            (_, terrain) => terrain.name(),
        },
    }
}

/// `game` is as the event's tick began, so this makes up for what came earlier in that tick.
fn terrain_before(record: &Record, game: &Game, pos: Pos, event: usize) -> &'static str {
    let tick_began = record
        .event_at(record.moment(record.tick(event)))
        .min(event);
    let toggles = [Tile::ToggleWallShut, Tile::ToggleWallOpen].map(Tile::name);
    let found = terrain(game, pos);
    if toggles.contains(&found) && record.ruleset != Ruleset::Steam {
        // Lynx shows a flip a tick late, so the presses are counted from the start.
        let presses = record
            .events
            .iter()
            .take(event)
            .filter(|(event, _)| event.what == What::Pressed(Button::Green));
        let began_open = terrain(&record.game_at(0), pos) == toggles[1];
        return toggles[(usize::from(began_open) + presses.count()) % 2];
    }
    let mut earlier = record.events.iter().take(event).skip(tick_began);
    if earlier.any(|(event, _)| event.at == pos && matches!(event.what, What::Destroyed(_))) {
        return terrain(&record.game_at(record.tick(event) + 1), pos);
    }
    found
}

/// An animation, or an actor that has not stirred since the level began.
fn untracked_actor(record: &Record, game: &Game, pos: Pos, event: usize) -> Option<Kind> {
    let drawn = match game.ground(pos) {
        Some(Ground::Cc1(stack)) if record.ruleset == Ruleset::Ms => {
            stack.upper.actor().map(|actor| actor.0)
        }
        _ => game
            .actors()
            .iter()
            .find(|actor| actor.at == pos && !actor.hidden && !actor.who.kind.is_player())
            .map(|actor| actor.who.kind),
    };
    // The game is as the tick began, and the actor may have left since.
    let tick_began = record.event_at(record.moment(record.tick(event)));
    let has_left = record.events[tick_began.min(event)..event.min(record.events.len())]
        .iter()
        .any(|(event, _)| matches!(event.what, What::Moved { from, .. } if from == pos));
    drawn.filter(|kind| !kind.is_player() && !has_left)
}

impl Runs<'_> {
    /// What is in a cell just before an event.
    pub(super) fn content(&self, side: usize, pos: Pos, event: usize) -> Content {
        let record = &self.records[side];
        let game = record.game_before(event);
        let mut tracks = record
            .tracks
            .iter()
            .filter(|track| !track.identity.0.is_player());
        let tracked = tracks.find(|track| track.place(event) == Some(pos));
        Content {
            terrain: terrain_before(record, &game, pos, event),
            actor: tracked
                .map(|track| track.identity)
                .or_else(|| Some((untracked_actor(record, &game, pos, event)?, pos, 0))),
        }
    }
}
