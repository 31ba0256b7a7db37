//! Why one actor does not make the same move in both runs.

use chipwright_level::{Board, Button, Kind, Pos, Ruleset, cc1::Tile};
use chipwright_rules::{Cause, Event, Mechanic, Motive, Obstacle, Outcome, What};

use super::{Account, Fork};
use crate::{
    compare::{
        cells::FLOOR,
        runs::{Step, pair},
        timing::MOVE,
    },
    explain::rule_of,
};

const TRAPS: &str = "Traps: an open trap throws its occupant straight on in Lynx. In MS it only frees it, and under Steam it is floor.";

impl<'a> Account<'a> {
    /// Why an actor does not make the same move in both runs.
    pub(super) fn explain(&mut self, fork: &Fork<'a>) -> Option<()> {
        for side in (0..2).filter(|_| fork.mover.is_player()) {
            if let Some(What::Ended(Outcome::Crash(crash))) =
                fork.events[side].last().map(|(_, event)| event.what)
            {
                return self.say(format!(
                    "Under {} the game crashes: {crash}.",
                    self.runs.rules(side)
                ));
            }
        }
        let death = |side| {
            let (event, cause) = fork.find(side, |what| {
                if let What::Destroyed(cause) = what
                    && cause != Cause::Hit(Kind::Chip)
                {
                    Some(cause)
                } else {
                    None
                }
            })?;
            Some((side, event, cause))
        };
        let landings = [0, 1].map(|side| {
            fork.find(side, |what| {
                matches!(
                    what,
                    What::Teleported { .. } | What::Mechanic(Mechanic::NoWayOut)
                )
                .then_some(())
            })
            .map(|(event, ())| (event, self.runs.records[side].events[event].0.at))
        });
        match (landings, death(1).or(death(0))) {
            ([Some(one), Some(other)], _) if one.1 != other.1 => {
                self.explain_teleport(fork, [one, other])
            }
            (_, Some((side, event, cause))) => self.explain_death(fork, side, event, cause),
            _ if self.runs.records[0].ruleset != self.runs.records[1].ruleset
                && (0..2).all(|side| fork.has(side, Mechanic::NoWayOut)) =>
            {
                self.say(rule_of(Mechanic::NoWayOut)?)
            }
            _ => self
                .name_the_rule(fork)
                .or_else(|| self.explain_refusal(fork))
                .or_else(|| match fork.mover.kind {
                    _ if fork.mover.is_player() => self.explain_keys(fork),
                    kind if kind.is_block() => None,
                    _ => self.explain_choice(fork),
                }),
        }
    }

    fn explain_death(
        &mut self,
        fork: &Fork<'a>,
        side: usize,
        event: usize,
        cause: Cause,
    ) -> Option<()> {
        let (runs, record) = (self.runs, &self.runs.records[side]);
        let at = record.events[event].0.at;
        let arrivals = fork
            .nth
            .checked_sub(1)
            .map_or([0; 2], |last| fork.mover.moves.map(|moves| moves[last]));
        match cause {
            Cause::OutOfTime => self.say(runs.lateness(fork.nth)?),
            Cause::Hit(kind) if fork.mover.is_player() => {
                // In Lynx the one that he meets is destroyed next. Elsewhere it is the nearest of its kind.
                let is_met =
                    |(event, _): &(Event, _)| event.what == What::Destroyed(Cause::Hit(Kind::Chip));
                let tracks = record
                    .tracks
                    .iter()
                    .filter(|track| track.identity.0 == kind);
                let near = tracks.filter_map(|track| {
                    Some((track.place(event + 1)?.distance(at), track.identity))
                });
                let other = match record.events.get(event + 1).filter(|next| is_met(next)) {
                    Some(_) => runs.actor_of(side, event + 1)?,
                    None => runs.mover(near.min().filter(|near| near.0 <= 1)?.1),
                };
                self.say(format!(
                    "The player meets {} {}.",
                    other.title(),
                    runs.when(side, event)
                ));
                // The other run at the same point of the player's step.
                let arrived = |side: usize| {
                    if fork.nth == 0 {
                        0
                    } else {
                        runs.moment(side, arrivals[side])
                    }
                };
                let since = runs.moment(side, event) - arrived(side);
                let then = runs.records[1 - side].event_at(arrived(1 - side) + since + 1);
                let then = fork.steps[1 - side].map_or(then, |step| step.event.min(then));
                let instant = pair(side, event, then);
                let near_miss = fork
                    .has(side, Mechanic::NearMiss)
                    .then(|| self.say(rule_of(Mechanic::NearMiss)?))
                    .flatten();
                let made = other.progress(instant);
                if made[0] != made[1] || self.parting(&other, instant).is_some() {
                    return self.explain_whereabouts(other, instant, None).or(near_miss);
                }
                near_miss.or_else(|| {
                    let next = runs.step(&other, 1 - side, made[0])?;
                    let when = runs.when(1 - side, next.event);
                    self.say(format!(
                        "It is at {} in both runs by then, and goes on to {} only {when}.",
                        next.from, next.to
                    ));
                    self.say_who_is_late(&other, made[0], fork.nth)
                })
            }
            Cause::Drowned | Cause::Burned | Cause::Bombed => {
                let contents = [0, 1].map(|side| runs.content(side, at, arrivals[side]));
                self.say(format!(
                    "{} is {cause} at {at} {}.",
                    fork.mover.name(),
                    runs.when(side, event)
                ));
                self.explain_terrain(at, contents, arrivals)
            }
            _ => None,
        }
    }

    fn explain_teleport(&mut self, fork: &Fork<'a>, landings: [(usize, Pos); 2]) -> Option<()> {
        let runs = self.runs;
        let entered = runs.step(&fork.mover, 0, fork.nth.checked_sub(1)?)?;
        // Teleports are tried in reverse reading order, from the one entered round to itself.
        let turn = |side: usize| {
            (
                landings[side].1 >= entered.to,
                std::cmp::Reverse(landings[side].1),
            )
        };
        let side = usize::from(turn(1) < turn(0));
        let (teleport, instant) = (landings[side].1, landings.map(|landing| landing.0));
        let exit = teleport.step(entered.dir, runs.level.size())?;
        self.say(format!(
            "{} comes out of the teleport at {teleport} {}, and passes it over {}.",
            fork.mover.name(),
            runs.when(side, instant[side]),
            runs.when(1 - side, instant[1 - side])
        ));
        let contents = |pos| [0, 1].map(|side| runs.content(side, pos, instant[side]));
        for pos in [teleport, exit] {
            let [one, other] = contents(pos);
            if !one.is_like(&other) {
                return self.explain_cell(pos, [one, other], instant);
            }
        }
        let ahead = contents(exit)[side];
        (ahead.actor.is_none() && ahead.terrain != FLOOR).then_some(())?;
        self.say(format!(
            "Teleports: only {} takes the {} at {exit} for a way out.",
            runs.rules(side),
            ahead.name()
        ))
    }

    /// A rule that the fork's own events show at work.
    fn name_the_rule(&mut self, fork: &Fork<'a>) -> Option<()> {
        let runs = self.runs;
        let rule = |side: usize| {
            let (step, record) = (fork.steps[side]?, &runs.records[side]);
            let other = fork.steps[1 - side].map(|step| step.motive);
            let under = || runs.content(side, step.from, step.event).terrain;
            let moment = runs.moment(side, step.event);
            let same_tick = &record.events[record.event_at(moment)..record.event_at(moment + 1)];
            let shows = |mechanic| {
                same_tick.iter().any(|(event, _)| {
                    event.what == What::Mechanic(mechanic) && event.at.distance(step.from) == 1
                })
            };
            match (step.motive, other) {
                (Motive::Slide, Some(Motive::Slide))
                    if runs.ms().is_some() && under() == Tile::RandomForceFloor.name() =>
                {
                    Some(
                        "Random force floors: MS draws each direction from its seed; Lynx and Steam turn clockwise in a cycle.",
                    )
                }
                (Motive::Trap, Some(Motive::Choice | Motive::Mouse | Motive::Push)) => Some(TRAPS),
                (Motive::Controller, Some(_)) if runs.ms().is_some() => Some(
                    "The controller glitch: in MS a bug, paramecium or teeth leaves a trap or cloner the way that the last monster went.",
                ),
                (Motive::Choice | Motive::Mouse, Some(Motive::Slide))
                    if side == 0
                        && fork.has(side, Mechanic::Override)
                        && fork.refusal(1, step.dir).is_none() =>
                {
                    Some(
                        "Force floors: each ruleset has its own rule for when the player may steer off one, and here only the first allows it.",
                    )
                }
                (Motive::Push, _)
                    if shows(Mechanic::BlockSlap)
                        && runs.records[1 - side].ruleset == Ruleset::Ms =>
                {
                    rule_of(Mechanic::BlockSlap)
                }
                (Motive::Push, _) if shows(Mechanic::Flick) && runs.ms().is_some() => {
                    rule_of(Mechanic::Flick)
                }
                (Motive::Slide, _)
                    if fork.nth == 0 && runs.records[1 - side].ruleset == Ruleset::Ms =>
                {
                    Some(
                        "Starting on a slide: in MS an actor that starts on ice or a force floor does not slide until it has moved.",
                    )
                }
                _ => None,
            }
        };
        let is_unlisted = matches!(&runs.level.board, Board::Cc1(board)
        if !board.monsters.contains(&fork.mover.origin) && board.stack(fork.mover.origin).is_some_and(|stack| {
            matches!(stack.upper, Tile::Monster(..)) && stack.lower != Tile::CloneMachine
        }));
        let stands_still = |side: usize| {
            runs.records[side].ruleset == Ruleset::Ms && fork.mover.moves[side].is_empty()
        };
        if fork.mover.kind.is_monster() && is_unlisted && (0..2).any(stands_still) {
            return self
                .say("The monster list: the level does not list it, so it never moves in MS.");
        }
        self.say(rule(0).or_else(|| rule(1))?)
    }

    /// A move that is made in one run, and tried in vain in the other.
    fn explain_refusal(&mut self, fork: &Fork<'a>) -> Option<()> {
        let runs = self.runs;
        let (side, step, (event, by)) = (0..2).find_map(|side| {
            let step = fork.steps[1 - side]?;
            Some((side, step, fork.refusal(side, step.dir)?))
        })?;
        let (name, instant) = (fork.mover.name(), pair(side, event, step.event));
        self.say(format!(
            "{name} cannot go {} from {} {}, and can {}.",
            step.dir.name(),
            step.from,
            runs.when(side, event),
            runs.when(1 - side, step.event)
        ));
        let contents = [0, 1].map(|side| runs.content(side, step.to, instant[side]));
        let (stops, lets) = (runs.rules(side), runs.rules(1 - side));
        let holdings = |side: usize| {
            let status = runs.records[side].game_before(instant[side]).status();
            (status.keys, status.chips)
        };
        let what = by.name();
        match by {
            Obstacle::Leaving(_) | Obstacle::LeavingTerrain(_) if what.contains("trap") => {
                self.explain_presses(Button::Brown, instant, Some(step.from))
            }
            Obstacle::Leaving(_) | Obstacle::LeavingTerrain(_) => self.say(format!(
                "Leaving the {what}: {stops} does not let {name} out that way, \
                 and {lets} does."
            )),
            _ if fork.has(side, Mechanic::Headbanger) && runs.ms().is_some() => {
                self.say(rule_of(Mechanic::Headbanger)?)
            }
            _ if contents[side].actor.is_some() || !contents[0].is_like(&contents[1]) => {
                self.explain_cell(step.to, contents, instant)
            }
            Obstacle::Tile(_) | Obstacle::Terrain(_)
                if fork.mover.is_player() && holdings(0) != holdings(1) =>
            {
                self.say("He does not have the same keys and chips in both runs.");
                None
            }
            Obstacle::Tile(_) | Obstacle::Terrain(_) | Obstacle::Item(_)
                if what == contents[side].terrain =>
            {
                self.say(format!(
                    "Who may enter what: the {what} there stops {name} under {stops}, \
                     and not under {lets}."
                ))
            }
            _ => None,
        }
    }

    /// A monster that chooses one way in one run, and another or none in the other.
    fn explain_choice(&mut self, fork: &Fork<'a>) -> Option<()> {
        let (runs, mover) = (self.runs, &fork.mover);
        // Outside MS everybody chooses before anybody moves.
        let choosing = |side: usize| {
            let step = fork.steps[side]?;
            let record = &runs.records[side];
            Some(if record.ruleset == Ruleset::Ms {
                step.event
            } else {
                record.event_at(runs.moment(side, step.event))
            })
        };
        let [Some(one), Some(other)] = [0, 1].map(choosing) else {
            let side = (0..2).find(|&side| fork.steps[side].is_some())?;
            let step = fork.steps[side]?;
            self.say(format!(
                "It leaves {} {}, and never under {}.",
                step.from,
                runs.when(side, step.event),
                runs.rules(1 - side)
            ));
            return None;
        };
        let (instant, steps) = ([one, other], [fork.steps[0]?, fork.steps[1]?]);
        let ahead = fork
            .nth
            .checked_sub(1)
            .and_then(|last| runs.step(mover, 0, last))
            .map(|step| step.dir);
        let is_drawn = |step: &Step| {
            step.motive == Motive::Choice
                && (mover.kind == Kind::Blob
                    || (mover.kind == Kind::Walker && Some(step.dir) != ahead))
        };
        let family = |side: usize| {
            (
                runs.records[side].ruleset == Ruleset::Ms,
                runs.records[side].ruleset.is_lynx(),
            )
        };
        if steps.iter().all(is_drawn) && family(0) != family(1) {
            return self
                .say("Luck: each ruleset has its own random numbers for walkers and blobs.");
        }
        let contents =
            steps.map(|step| [0, 1].map(|side| runs.content(side, step.to, instant[side])));
        if let Some(side) = (0..2).find(|&side| !contents[side][0].is_like(&contents[side][1])) {
            return self.explain_cell(steps[side].to, contents[side], instant);
        }
        if mover.kind == Kind::Tank {
            return self.explain_presses(Button::Blue, instant, None);
        }
        let player = runs.player();
        let made = player.progress(instant);
        if mover.kind == Kind::Teeth && made[0] != made[1] {
            let [one, other] = [0, 1].map(|side| runs.when(side, instant[side]));
            self.say(format!("Teeth follow the player, who is not in the same cell when they choose {one} and {other}."));
            // More than a move apart, it is their own timing that differs, and not only the player's.
            if (runs.moment(0, instant[0]) - runs.moment(1, instant[1])).abs() > MOVE {
                self.sentences.extend(
                    fork.nth
                        .checked_sub(1)
                        .and_then(|last| runs.timetable(mover, last)),
                );
                return self.say_who_is_late(mover, fork.nth, made[0].min(made[1]));
            }
            return self.explain_whereabouts(player, instant, None);
        }
        let side = (0..2).find(|&side| {
            contents[side][0].terrain != FLOOR && contents[1 - side][0].terrain == FLOOR
        })?;
        (mover.kind != Kind::Teeth && runs.content(0, steps[0].from, one).terrain == FLOOR)
            .then_some(())?;
        self.say(format!(
            "Who may enter what: it goes into the {} at {} under {}, and turns away from it under {}.",
            contents[side][0].terrain,
            steps[side].to,
            runs.rules(side),
            runs.rules(1 - side)
        ));
        if contents[side][0].terrain == Tile::Fire.name() && runs.ms() == Some(side) {
            self.say(
                "Fire: it destroys most monsters in MS, and is a wall to them in Lynx and Steam.",
            );
        }
        Some(())
    }

    /// An earlier step that used more keys in one run, which puts every later key a cell out.
    fn explain_keys(&mut self, fork: &Fork<'a>) -> Option<()> {
        let is_key = |event: &&(usize, Event)| match event.1.what {
            What::Blocked {
                by: Obstacle::Actor(kind),
                ..
            } if kind.is_animation() => false,
            What::Moved { motive, .. } | What::Blocked { motive, .. } => {
                matches!(motive, Motive::Choice | Motive::Mouse)
            }
            _ => false,
        };
        let (mut balance, mut first) = (0, None);
        for nth in 0..fork.nth {
            let keys = [0, 1].map(|side| {
                self.runs
                    .events(&fork.mover, side, nth)
                    .iter()
                    .filter(is_key)
                    .count() as isize
            });
            balance += keys[0] - keys[1];
            first = first
                .or(Some((nth, usize::from(balance < 0))))
                .filter(|_| balance != 0);
        }
        let (nth, side) = first?;
        let (runs, earlier) = (self.runs, self.fork(fork.mover, nth));
        self.earlier = self.lines(&earlier);
        self.say(format!(
            "Under {} it takes more keys to leave {}, so from there the keys are out of step.",
            runs.rules(side),
            earlier.steps[side]?.from
        ));
        if earlier
            .steps
            .iter()
            .flatten()
            .any(|step| step.motive == Motive::Trap)
            && earlier.steps[side]?.motive != Motive::Trap
        {
            return self.say(TRAPS);
        }
        self.explain_refusal(&earlier)
    }
}
