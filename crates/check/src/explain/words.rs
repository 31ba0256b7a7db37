//! One event as a sentence.

use chipwright_formats::text::moves;
use chipwright_level::{Dir, Input, Keys, Pos, Ruleset};
use chipwright_rules::{
    Event, Glitch, GlitchUse, Ignored, Motive, Obstacle, Outcome, Phase, What, Who,
};

use super::mechanics;

/// An event in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The tick, or Steam frame.
    pub tick: u32,
    /// The part of the tick.
    pub phase: Phase,
    /// Who did it or suffered it.
    pub actor: Option<Who>,
    /// The cell.
    pub at: Pos,
    /// A stable name, such as `move`, `blocked` or `boost`.
    pub kind: &'static str,
    /// Whether it is a named effect of the move order.
    pub is_mechanic: bool,
    /// The glitch that it names, unless that [is routine](Glitch::is_routine).
    pub glitch: Option<Glitch>,
    /// The sentence, with no capital or full stop.
    pub message: String,
}

/// `Chip`, or a kind with its [number](Who::id): `glider 3`.
pub fn actor_name(who: Who) -> String {
    if who.kind.is_player() {
        who.kind.name().into()
    } else {
        format!("{} {}", who.kind.name(), who.id)
    }
}

pub(super) fn subject(actor: Option<Who>) -> String {
    actor.map_or("something".into(), actor_name)
}

pub(crate) fn time_unit(ruleset: Ruleset) -> &'static str {
    if ruleset == Ruleset::Steam {
        "frame"
    } else {
        "tick"
    }
}

fn input_in_words(input: Input) -> String {
    let Input::Keys(keys) = input else {
        return format!("the click {}", moves::symbol(input));
    };
    let directions = Dir::ALL.into_iter().map(|dir| (Keys::of(dir), dir.name()));
    let all = directions.chain([
        (Keys::CYCLE, "cycle"),
        (Keys::DROP, "drop"),
        (Keys::SWITCH, "switch"),
    ]);
    let names: Vec<_> = all
        .filter(|&(key, _)| keys.contains(key))
        .map(|(_, name)| name)
        .collect();
    if names.is_empty() {
        "no key".into()
    } else {
        names.join(" and ")
    }
}

fn why_ignored(why: Ignored, ruleset: Ruleset) -> &'static str {
    match why {
        Ignored::Spent => "this turn's move is used up, so the input waits",
        Ignored::Moving if ruleset.is_lynx() => "Chip is between cells, so the input waits",
        Ignored::Moving => "the player is between cells",
        Ignored::Sliding => "the player is sliding, and cannot steer",
        Ignored::SameDirection => "the force floor already goes that way",
        Ignored::NoOverride => "the player must slide a step before overriding a force floor",
        Ignored::Stuck => "the player is stuck",
        Ignored::QueueFull => "this turn's move is used up, and another key is queued already",
        _ => "the player cannot take it",
    }
}

/// The verb for a move that is made, and for one that is refused.
fn verbs(motive: Motive) -> (&'static str, &'static str) {
    match motive {
        Motive::Mouse => ("follows the mouse", "cannot follow the mouse"),
        Motive::Slide => ("slides", "cannot slide"),
        Motive::Bounce => ("bounces", "cannot bounce"),
        Motive::Push => ("is pushed", "cannot be pushed"),
        Motive::Trap => ("leaves its trap", "cannot leave its trap"),
        Motive::Clone => ("leaves its clone machine", "cannot leave its clone machine"),
        Motive::Controller => (
            "takes the controller direction,",
            "cannot take the controller direction,",
        ),
        _ => ("moves", "cannot move"),
    }
}

fn obstacle_in_words(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Leaving(_) | Obstacle::LeavingTerrain(_) => {
            format!("the {} under it holds it back", obstacle.name())
        }
        Obstacle::Claim => "another actor has claimed that cell".into(),
        Obstacle::Hook => "its hook has caught an actor in mid-step".into(),
        Obstacle::Actor(kind) if kind.is_player() => format!("{} is in the way", kind.name()),
        _ => format!("the {} is in the way", obstacle.name()),
    }
}

/// An event in words, or `None` for the start of a phase.
pub fn describe(event: &Event, ruleset: Ruleset) -> Option<Line> {
    let (who, at) = (subject(event.actor), event.at);
    let (kind, message) = match event.what {
        What::InputTaken(input) => (
            "input",
            format!("{who} takes the input: {}", input_in_words(input)),
        ),
        What::InputIgnored { input, why } => (
            "input-ignored",
            format!(
                "the input {} does nothing: {}",
                input_in_words(input),
                why_ignored(why, ruleset)
            ),
        ),
        What::Queued(dir) => (
            "queue",
            format!(
                "{who} has used this turn's move, so {} goes into the queue",
                dir.name()
            ),
        ),
        What::MoveWasted { dir, why } => (
            "move-wasted",
            format!(
                "{who} uses up his move on {}, to no effect: {}",
                dir.name(),
                why_ignored(why, ruleset)
            ),
        ),
        What::GoalDropped { .. } | What::GoalGivenUp => {
            ("goal-dropped", format!("{who} gives up the mouse goal"))
        }
        What::Chose { dir, open: true } => {
            ("choose", format!("{who} at {at} chooses {}", dir.name()))
        }
        What::Chose { dir, open: false } => (
            "choose",
            format!(
                "{who} at {at} finds no way open, and will try {} anyway",
                dir.name()
            ),
        ),
        What::Moved { dir, motive, .. } => (
            "move",
            format!("{who} {} {} to {at}", verbs(motive).0, dir.name()),
        ),
        What::Blocked { dir, motive, by } => (
            "blocked",
            format!(
                "{who} at {at} {} {}: {}",
                verbs(motive).1,
                dir.name(),
                obstacle_in_words(by)
            ),
        ),
        What::Arrived => ("arrive", format!("{who} arrives at {at}")),
        What::Pushed { dir, block } => (
            "push",
            format!(
                "{who} pushes {} {} from {at}",
                actor_name(block),
                dir.name()
            ),
        ),
        What::Pressed(button) => (
            "press",
            format!("{who} presses the {} at {at}", button.name()),
        ),
        What::Turned(dir) => (
            "turn",
            format!("{who} at {at} turns to face {}", dir.name()),
        ),
        What::Cloned => ("clone", format!("the clone machine at {at} makes {who}")),
        What::Released => ("release", format!("the trap at {at} lets {who} go")),
        What::Teleported { from } => (
            "teleport",
            format!("{who} is teleported from {from} to {at}"),
        ),
        What::Collected(item) => (
            "collect",
            format!("{who} takes the {} at {at}", item.name()),
        ),
        What::Dropped {
            tool,
            automatic: false,
        } => ("drop", format!("{who} drops the {} at {at}", tool.name())),
        What::Dropped {
            tool,
            automatic: true,
        } => (
            "auto-drop",
            format!(
                "{who} has too many tools, and drops the {} at {at}",
                tool.name()
            ),
        ),
        What::Cycled => ("cycle", format!("{who} cycles the tools")),
        What::Switched => ("switch", format!("{who} at {at} becomes the active player")),
        What::Unlocked(color) => (
            "unlock",
            format!("{who} opens the {} door at {at}", color.name()),
        ),
        What::SocketOpened => ("socket", format!("{who} opens the socket at {at}")),
        What::Robbed => ("rob", format!("{who} is robbed by the thief at {at}")),
        What::Revealed => (
            "reveal",
            format!("{who} shows the wall at {at} for what it is"),
        ),
        What::Foiled => ("foil", format!("{who} turns the wall at {at} to steel")),
        What::Changed { from } => (
            "change",
            format!("the {} at {at} becomes {who}", from.name()),
        ),
        What::Pulsed(terrain) => (
            "pulse",
            format!(
                "a pulse changes the device at {at}; it is now: {}",
                terrain.name()
            ),
        ),
        What::Destroyed(cause) => ("death", format!("{who} is lost at {at}: {cause}")),
        What::Exited => ("exit", format!("{who} leaves by the exit at {at}")),
        What::SlipJoined { place, dir } => (
            "slip-join",
            format!(
                "{who} joins the sliplist in place {}, going {}",
                place + 1,
                dir.name()
            ),
        ),
        What::SlipRequeued { from, to } => (
            "slip-requeue",
            format!(
                "{who} goes from place {} of the sliplist to the end, place {}",
                from + 1,
                to + 1
            ),
        ),
        What::SlipLeft { place } => (
            "slip-leave",
            format!("{who} leaves place {} of the sliplist", place + 1),
        ),
        What::SlotTaken { reused: true } => {
            ("slot-taken", format!("{who} takes the lowest vacant slot"))
        }
        What::SlotTaken { reused: false } => (
            "slot-taken",
            format!("{who} takes a new slot at the end of the list"),
        ),
        What::SlotVacated => (
            "slot-vacated",
            format!(
                "slot {} becomes vacant",
                event.actor.map_or(0, |actor| actor.id)
            ),
        ),
        What::Mechanic(mechanic) => {
            let verdict = match GlitchUse::of(event) {
                Some(used) if used.glitch.is_barred() => {
                    format!(" (a glitch, at {at}; the scoreboards bar it)")
                }
                Some(_) => format!(" (a glitch, at {at}; not barred)"),
                None => String::new(),
            };
            (
                mechanic.name(),
                mechanics::in_words(mechanic, event.actor) + &verdict,
            )
        }
        What::Ended(Outcome::Won) => ("end", "the level is won".into()),
        What::Ended(Outcome::Lost(loss)) => (
            "end",
            format!("the level is lost at {}: {}", loss.at, loss.cause),
        ),
        What::Ended(Outcome::Crash(crash)) => {
            ("end", format!("the real game would crash here: {crash}"))
        }
        _ => return None,
    };
    let is_mechanic = matches!(event.what, What::Mechanic(_));
    Some(Line {
        tick: event.tick,
        phase: event.phase,
        actor: event
            .actor
            .filter(|_| !matches!(event.what, What::Ended(_))),
        at,
        kind,
        is_mechanic,
        glitch: GlitchUse::of(event).map(|used| used.glitch),
        message,
    })
}
