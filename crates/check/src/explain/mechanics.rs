//! The named effects of the move order, and the rule behind each.

use chipwright_rules::{Mechanic, Who};

use super::words::subject;

/// What happened, given who it happened to.
pub(super) fn in_words(mechanic: Mechanic, actor: Option<Who>) -> String {
    let who = subject(actor);
    match mechanic {
        Mechanic::Boost => {
            format!("boost: {who} moves again in the tick in which a slide step ended")
        }
        Mechanic::SlideDelay => format!(
            "slide delay: {who} misses a step, because the slider before it left its place in the list"
        ),
        Mechanic::Headbanger => {
            "headbanger: a push along a sliding block's line of travel fails".into()
        }
        Mechanic::Ram => "ram: a failed push stops a sliding block".into(),
        Mechanic::Flick => "flick: a block is pushed off a tile that Chip cannot enter".into(),
        Mechanic::ButtonSmash => {
            "button smash: the button that a pushed block landed on does nothing".into()
        }
        Mechanic::TankTop => {
            format!("tank top: {who} reverses the facing that it had before its slide step")
        }
        Mechanic::Convergence => {
            format!("convergence: {who} lands on a teleport that a block has taken")
        }
        Mechanic::TwiceStep => {
            format!(
                "twice step: {who} follows his slide step with one of his own, ahead of the sliplist"
            )
        }
        Mechanic::Override => format!("override: {who} steers off a force floor"),
        Mechanic::BlockSlap => {
            "block slap: a sideways probe pushes a block, and the player walks on past it".into()
        }
        Mechanic::NearMiss => {
            "near miss: Chip steps into the cell that a monster is leaving".into()
        }
        Mechanic::ReleaseDesync { presser, from } => format!(
            "release desynchronization: {who} leaves {from} with an extra quarter step, since its slot, {}, is lower than the presser's, {}, and its own turn is still to come",
            actor.map_or(0, |actor| actor.id),
            presser.id,
        ),
        Mechanic::NoWayOut => format!("no way out: no teleport lets {who} through"),
        Mechanic::Despawn => format!("despawn: {who} is overwritten as its cell's occupant"),
        Mechanic::SimultaneousMovement => {
            format!(
                "simultaneous character movement: {who} switches and steers in one turn, so the next player can use the same keys"
            )
        }
        Mechanic::ExplosionSneaking => {
            format!(
                "explosion sneaking: {who} steps out of the ring that a time bomb blasts next, into the one just blasted"
            )
        }
        Mechanic::DataReset(variable) => {
            format!(
                "data resetting: {who} is cloned from row 32, which resets a byte of {}",
                variable.name()
            )
        }
        _ => format!("{}: {who}", mechanic.name()),
    }
}

/// How the rulesets differ over a mechanic, if it is one that sets them apart.
pub(crate) fn rule_of(mechanic: Mechanic) -> Option<&'static str> {
    Some(match mechanic {
        Mechanic::Boost => {
            "Boosting: only MS lets Chip move in the tick in which a slide ends, so there he can gain time on every slide."
        }
        Mechanic::SlideDelay => {
            "Slide delay: in MS a slider misses a step when the one before it in the sliplist is requeued."
        }
        Mechanic::Headbanger => {
            "The headbanger rule: in MS a sliding block cannot be pushed along its line of travel."
        }
        Mechanic::Ram => "The ram: only in MS does a failed push stop a sliding block.",
        Mechanic::Flick => {
            "Flicking: MS pushes a block before it tests the tile underneath, so a block can be pushed off a wall."
        }
        Mechanic::ButtonSmash => {
            "The button smash glitch: only in MS can a button under a pushed block fail to work."
        }
        Mechanic::TankTop => {
            "The tank top glitch: only in MS does a sliding tank reverse the facing that it had before."
        }
        Mechanic::Convergence => {
            "The convergence glitch: only in MS can Chip land on a teleport that a block has taken."
        }
        Mechanic::TwiceStep => {
            "The twice step: in the 1992 program a mouse step or a queued key can come before the sliplist."
        }
        Mechanic::BlockSlap => {
            "Block slapping: with two keys held, Lynx and Steam probe sideways and push a block there. MS has no diagonal input."
        }
        Mechanic::NearMiss => {
            "Collisions: in Lynx a monster still occupies the cell that it is leaving. In MS it leaves at once."
        }
        Mechanic::ReleaseDesync { .. } => {
            "Release desynchronization: in Lynx a released creature whose slot is lower than the presser's gains a tick."
        }
        Mechanic::NoWayOut => {
            "Blocked teleports: MS slides back over one, Lynx holds Chip for good, and Steam makes it floor."
        }
        Mechanic::Despawn => {
            "Despawning: only under Steam can an actor be overwritten in its cell."
        }
        Mechanic::DataReset(_) => {
            "Data resetting: only the 1992 program works a clone connection that ends below the map."
        }
        _ => return None,
    })
}
