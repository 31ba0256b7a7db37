//! What happened in a tick, in enough detail to explain it without knowing the rules.

use crate::{Cause, Glitch, Outcome, Variable};
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Button, Color, Dir, Input, Kind, Pos, Tool, cc1};

/// Receives a game's events, in the order in which they happen.
pub trait Observer {
    /// Called once for each event.
    fn notice(&mut self, event: Event);
}

impl Observer for Vec<Event> {
    fn notice(&mut self, event: Event) {
        self.push(event);
    }
}

impl<F: FnMut(Event)> Observer for F {
    fn notice(&mut self, event: Event) {
        self(event);
    }
}

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The tick, or Steam frame.
    pub tick: u32,
    /// The part of the tick.
    pub phase: Phase,
    /// Who did it or suffered it, if anyone.
    pub actor: Option<Who>,
    /// Where: for a move the cell entered, for a refusal the actor's own. Meaningless for [`What::PhaseBegan`].
    pub at: Pos,
    /// What it was.
    pub what: What,
}

/// An actor's identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Who {
    /// What it is at the moment.
    pub kind: Kind,
    /// MS: 0 for Chip, and monsters and blocks each count from 1. Lynx: the slot. Steam: the order of creation, from 0.
    pub id: u32,
}

/// A part of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// MS: tanks finish pivoting, and an idle Chip turns south.
    TurnStart,
    /// MS: each monster chooses and moves.
    Monsters,
    /// MS: Chip slides.
    ForcedStep,
    /// 1992 play: a queued key or a mouse step follows the forced step at once.
    EarlyStep,
    /// MS: monsters and blocks slide.
    SlipList,
    /// MS and Steam: the clock runs.
    Clock,
    /// MS: Chip takes his input.
    OwnMove,
    /// Lynx: the clock is checked, tanks turn and toggle walls are redrawn.
    Opening,
    /// Steam: jet life, then wired devices react.
    Devices,
    /// Lynx and Steam: everybody chooses.
    Decision,
    /// Lynx and Steam: everybody moves.
    Movement,
    /// Lynx: whoever rests on a teleport looks for a way out.
    Teleport,
    /// Lynx: the ending counts down.
    Closing,
    /// Steam: gates are evaluated and wires go live or dead.
    Power,
    /// Steam: the level may be won or lost.
    Verdict,
    /// Steam: green, blue and yellow buttons take effect.
    Buttons,
    /// 1992 play: a queued key or a mouse step comes before the monsters.
    QueuedMove,
}

impl Phase {
    /// A stable name.
    pub fn name(self) -> &'static str {
        match self {
            Self::TurnStart => "turn-start",
            Self::Monsters => "monsters",
            Self::ForcedStep => "forced-step",
            Self::EarlyStep => "early-step",
            Self::SlipList => "sliplist",
            Self::Clock => "clock",
            Self::OwnMove => "own-move",
            Self::Opening => "opening",
            Self::Devices => "devices",
            Self::Decision => "decision",
            Self::Movement => "movement",
            Self::Teleport => "teleport",
            Self::Closing => "closing",
            Self::Power => "power",
            Self::Verdict => "verdict",
            Self::Buttons => "buttons",
            Self::QueuedMove => "queued-move",
        }
    }
}

/// Why an actor tried to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motive {
    /// The player's keys, or a monster's choice.
    Choice,
    /// A step towards the mouse goal.
    Mouse,
    /// Ice, a force floor or a teleport.
    Slide,
    /// A rebound on ice.
    Bounce,
    /// A push, or a hook's pull.
    Push,
    /// A trap let it go.
    Trap,
    /// A clone machine sent it off.
    Clone,
    /// MS: the controller direction.
    Controller,
}

/// What refused a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The edge of the map.
    Edge,
    /// MS and Lynx: this tile under the mover does not let it out that way.
    Leaving(cc1::Tile),
    /// MS and Lynx: this tile ahead.
    Tile(cc1::Tile),
    /// Steam: this terrain under the mover does not let it out that way.
    LeavingTerrain(Terrain),
    /// Steam: this terrain ahead.
    Terrain(Terrain),
    /// Steam: this item ahead.
    Item(Item),
    /// Steam: a thin wall or a canopy.
    Overlay,
    /// Steam: a no sign.
    NoSign,
    /// An actor or animation ahead; for a block, one that could not be pushed.
    Actor(Kind),
    /// Lynx: a monster or block has claimed the cell.
    Claim,
    /// Steam: the mover's hook caught an actor in mid-step.
    Hook,
}

impl Obstacle {
    /// A noun, without an article.
    pub fn name(self) -> &'static str {
        match self {
            Self::Edge => "edge of the map",
            Self::Leaving(tile) | Self::Tile(tile) => tile.name(),
            Self::LeavingTerrain(terrain) | Self::Terrain(terrain) => terrain.name(),
            Self::Item(item) => item.name(),
            Self::Overlay => "thin wall or canopy",
            Self::NoSign => "no sign",
            Self::Actor(kind) => kind.name(),
            Self::Claim => "claimed cell",
            Self::Hook => "hook",
        }
    }
}

/// Why an input did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ignored {
    /// MS: Chip has used this turn's move. The input waits in the slot.
    Spent,
    /// The player is between cells. In Lynx the input waits in the slot.
    Moving,
    /// The player is sliding on ice or out of a teleport.
    Sliding,
    /// MS: the key is for the way that the force floor already goes.
    SameDirection,
    /// The player is on a force floor and has not earned an override.
    NoOverride,
    /// Lynx: Chip is stuck for good. Steam: the player is held by a clone machine or gate.
    Stuck,
    /// 1992 play: Chip is spent, and another key is in the queue already.
    QueueFull,
}

/// A named effect of the move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mechanic {
    /// MS: Chip moves in the tick in which a slide step ended.
    Boost,
    /// MS: this slider misses a step, because the one before it was requeued.
    SlideDelay,
    /// MS: a push along a sliding block's line of travel fails.
    Headbanger,
    /// MS: a failed push stops a sliding block.
    Ram,
    /// MS: a block is pushed off a tile that Chip cannot enter.
    Flick,
    /// MS: a button that a pushed block landed on does nothing.
    ButtonSmash,
    /// MS: a tank reverses the facing that it had before its slide step.
    TankTop,
    /// MS: Chip lands on a teleport that a block has taken.
    Convergence,
    /// 1992 play: a mouse step or a queued key comes between the forced step and the sliplist.
    TwiceStep,
    /// The player steers off a force floor.
    Override,
    /// Lynx and Steam: a sideways probe pushes a block that the player then walks past.
    BlockSlap,
    /// Lynx: Chip steps into the cell that a monster is leaving.
    NearMiss,
    /// Lynx: a released actor's turn is still to come, so it takes two steps in this tick.
    ReleaseDesync {
        /// The actor on the button, whose slot is higher.
        presser: Who,
        /// The trap or clone machine.
        from: Pos,
    },
    /// A teleport has no way out.
    NoWayOut,
    /// Steam: the actor is overwritten as its cell's occupant.
    Despawn,
    /// Steam: a player switches to another and steers, in one decision turn.
    SimultaneousMovement,
    /// Steam: a player steps from the ring that a time bomb blasts next into the one just blasted.
    ExplosionSneaking,
    /// 1992 play: a block cloned from below the map sets a byte of this variable to 0.
    DataReset(Variable),
}

impl Mechanic {
    /// A stable name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Headbanger => "headbanger",
            Self::Override => "override",
            Self::NearMiss => "near-miss",
            Self::NoWayOut => "no-way-out",
            _ => self.glitch().map_or("", Glitch::name),
        }
    }
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum What {
    /// The event's phase begins.
    PhaseBegan,
    /// The player acts on this input.
    InputTaken(Input),
    /// The input does nothing in this tick.
    InputIgnored { input: Input, why: Ignored },
    /// MS: Chip gives up his mouse goal. A recording needs `input` at this tick to do the same.
    GoalDropped { input: Input },
    /// Lynx and Steam: the actor will try this direction in the movement phase; `open` if it looks possible now.
    Chose { dir: Dir, open: bool },
    /// The actor moves in MS, and starts a step in Lynx and Steam.
    Moved { from: Pos, dir: Dir, motive: Motive },
    /// A move is refused.
    Blocked {
        dir: Dir,
        motive: Motive,
        by: Obstacle,
    },
    /// Lynx and Steam: a step ends.
    Arrived,
    /// The actor pushes the block in the event's cell.
    Pushed { dir: Dir, block: Who },
    /// The actor presses a button.
    Pressed(Button),
    /// A tank is reversed.
    Turned(Dir),
    /// A clone machine makes this actor. In Lynx and Steam it stays behind as the next to leave.
    Cloned,
    /// A trap lets the actor go.
    Released,
    /// The actor lands on another teleport.
    Teleported { from: Pos },
    /// The actor takes an item. The first game's chips, keys and boots are given as their counterparts.
    Collected(Item),
    /// Steam: the actor puts down a tool, by key or because its slots are full.
    Dropped { tool: Tool, automatic: bool },
    /// Steam: the player cycles its tools.
    Cycled,
    /// Steam: the actor becomes the active player.
    Switched,
    /// The actor opens a door.
    Unlocked(Color),
    /// The actor opens a socket.
    SocketOpened,
    /// A thief takes the player's things.
    Robbed,
    /// The actor's bump shows the wall in the event's cell for what it is.
    Revealed,
    /// Steam: the actor's foil turns the wall in the event's cell to steel.
    Foiled,
    /// Steam: a transmogrifier or a lit fuse changes the actor, which was of this kind.
    Changed { from: Kind },
    /// Steam: a wire or gray button changes the device in the event's cell to this.
    Pulsed(Terrain),
    /// The actor is destroyed.
    Destroyed(Cause),
    /// The player leaves by an exit.
    Exited,
    /// MS: the actor joins the sliplist at this place, from 0.
    SlipJoined { place: u32, dir: Dir },
    /// MS: the actor goes from this place to the end of the sliplist.
    SlipRequeued { from: u32, to: u32 },
    /// MS: the actor leaves this place of the sliplist.
    SlipLeft { place: u32 },
    /// Lynx: a copy takes the actor's slot, which is `reused` unless the list grew.
    SlotTaken { reused: bool },
    /// Lynx: the actor's slot becomes vacant.
    SlotVacated,
    /// A named effect of the move order.
    Mechanic(Mechanic),
    /// The game is over.
    Ended(Outcome),
    /// 1992 play: Chip is spent, so this direction goes into the queue.
    Queued(Dir),
    /// 1992 play: a slide refuses this direction, and Chip is spent all the same.
    MoveWasted { dir: Dir, why: Ignored },
    /// 1992 play: Chip gives up his mouse goal. A recording needs no input for it.
    GoalGivenUp,
}
