//! Tracing a difference back to its cause.
//!
//! The player's fork is explained by what was in the cells about him, those by the actors that had
//! or had not been there, and so on back. Nothing is said that the two records do not show.

use std::collections::BTreeMap;

use chipwright_level::{Board, Button, Dir, Kind, Level, Pos, Ruleset, cc1::Tile};
use chipwright_rules::{Cause, Event, Mechanic, Motive, Obstacle, Outcome, What};

use super::{
    Difference,
    cells::{Content, FLOOR},
    record::Record,
    runs::{Instant, Mover, Runs, Step, capital, pair},
    timing::{MOVE, SPLASH_DELAY},
};
use crate::{Line, describe, explain::rule_of};

const MOST_LINES: usize = 6;
/// How many actors a cause is followed through.
const MOST_LINKS: usize = 5;

const TRAPS: &str = "Traps: an open trap throws its occupant straight on in Lynx. In MS it only frees it, and under Steam it is floor.";

/// What an actor does in each run between its last common move and its next.
struct Fork<'a> {
    mover: Mover<'a>,
    nth: usize,
    events: [Vec<(usize, Event)>; 2],
    steps: [Option<Step>; 2],
}

impl Fork<'_> {
    fn find<T>(&self, side: usize, pick: impl Fn(What) -> Option<T>) -> Option<(usize, T)> {
        let before_step = |index: usize| self.steps[side].is_none_or(|step| index < step.event);
        let mut events = self.events[side]
            .iter()
            .take_while(|event| before_step(event.0));
        events.find_map(|&(index, event)| Some((index, pick(event.what)?)))
    }

    fn refusal(&self, side: usize, way: Dir) -> Option<(usize, Obstacle)> {
        self.find(side, |what| match what {
            What::Blocked { dir, by, .. } if dir == way => Some(by),
            _ => None,
        })
    }

    fn has(&self, side: usize, mechanic: Mechanic) -> bool {
        self.events[side]
            .iter()
            .any(|event| event.1.what == What::Mechanic(mechanic))
    }
}

/// The account so far. Each method returns `Some` if it reached a cause, and `None` if it could not.
struct Account<'a> {
    runs: &'a Runs<'a>,
    sentences: Vec<String>,
    /// The last monster or block whose fork was looked into.
    earlier: [Vec<Line>; 2],
    /// The forks looked into, by the events of their moves.
    visited: Vec<[Option<usize>; 2]>,
}

pub(super) fn difference(
    level: &Level,
    records: &[Record; 2],
    alike: usize,
    start: Pos,
) -> Difference {
    let runs = &Runs { level, records };
    let mut account = Account {
        runs,
        sentences: Vec::new(),
        earlier: Default::default(),
        visited: Vec::new(),
    };
    let fork = account.fork(runs.player(), alike);
    let instant = [0, 1].map(|side| {
        fork.events[side]
            .first()
            .map_or(records[side].events.len(), |event| event.0)
    });
    let is_explained = account.explain(&fork).is_some();
    if !is_explained {
        account.give_up(alike, instant);
    }
    let last = alike
        .checked_sub(1)
        .and_then(|last| runs.step(&fork.mover, 0, last));
    Difference {
        steps_alike: alike,
        at: last.map_or(start, |step| step.to),
        ticks: [0, 1].map(|side| records[side].tick(instant[side])),
        lines: account.lines(&fork),
        earlier: account.earlier,
        rule: account.sentences.join(" "),
        is_explained,
    }
}

impl<'a> Account<'a> {
    fn say(&mut self, sentence: impl AsRef<str>) -> Option<()> {
        let sentence = capital(sentence.as_ref());
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
        Some(())
    }

    fn fork(&self, mover: Mover<'a>, nth: usize) -> Fork<'a> {
        Fork {
            mover,
            nth,
            events: [0, 1].map(|side| self.runs.events(&mover, side, nth)),
            steps: [0, 1].map(|side| self.runs.step(&mover, side, nth)),
        }
    }

    fn lines(&self, fork: &Fork) -> [Vec<Line>; 2] {
        [0, 1].map(|side| {
            let told =
                |(_, event): &(usize, Event)| describe(event, self.runs.records[side].ruleset);
            let mut lines: Vec<Line> = fork.events[side].iter().filter_map(told).collect();
            lines.dedup_by(|a, b| a.message == b.message);
            if lines.len() > MOST_LINES {
                lines.drain(MOST_LINES - 1..lines.len() - 1);
            }
            lines
        })
    }

    /// The facts that are left: the player's time, and the first difference on the whole map.
    fn give_up(&mut self, alike: usize, instant: Instant) {
        let runs = self.runs;
        self.say("No cause can be shown for this.");
        self.sentences.extend(runs.lateness(alike));
        let mut pairs = BTreeMap::<_, [Option<usize>; 2]>::new();
        for (side, record) in runs.records.iter().enumerate() {
            for (index, track) in record.tracks.iter().enumerate() {
                pairs.entry(track.identity).or_default()[side] = Some(index);
            }
        }
        let movers = pairs
            .into_iter()
            .map(|(identity, tracks)| runs.paired(identity, tracks));
        let strays = movers
            .filter(|mover| !mover.is_player())
            .filter_map(|mover| {
                let nth = self.parting(&mover, instant)?;
                let moment = |side: usize| Some(runs.moment(side, *mover.moves[side].get(nth)?));
                Some(((0..2).filter_map(moment).min()?, mover, nth))
            });
        if let Some((_, mover, nth)) = strays.min_by_key(|stray| stray.0) {
            if self.earlier.iter().all(Vec::is_empty) {
                self.earlier = self.lines(&self.fork(mover, nth));
            }
            self.say(format!(
                "The first on the map to go differently is {}, which may be unrelated.",
                mover.title()
            ));
        }
    }

    /// The move at which an actor's paths part, if it has got that far in either run.
    fn parting(&self, mover: &Mover, instant: Instant) -> Option<usize> {
        let (runs, nth) = (self.runs, self.runs.steps_alike(mover));
        // One that is still under way when its run ends has not gone differently.
        let is_cut_short = |side: usize| {
            let moment = |side: usize, nth: usize| {
                mover.moves[side]
                    .get(nth)
                    .map(|&event| runs.moment(side, event))
            };
            let before = |side| {
                nth.checked_sub(1)
                    .and_then(|nth| moment(side, nth))
                    .unwrap_or(0)
            };
            let due =
                moment(1 - side, nth).map_or(0, |moment| moment - before(1 - side)) + before(side);
            let is_dead = runs
                .events(mover, side, nth)
                .iter()
                .any(|event| matches!(event.1.what, What::Destroyed(cause) if cause != Cause::Hit(Kind::Chip)));
            // A push is not due until the player has come as far.
            let player = runs.player();
            let is_unreached = runs.step(mover, 1 - side, nth).is_some_and(|step| {
                step.motive == Motive::Push
                    && player.progress([step.event; 2])[1 - side] >= player.moves[side].len()
            });
            moment(side, nth).is_none()
                && !is_dead
                && (is_unreached || due + MOVE >= runs.moment(side, usize::MAX))
        };
        (mover.progress(instant).iter().any(|&made| made > nth) && !(0..2).any(is_cut_short))
            .then_some(nth)
    }

    /// Why an actor does not make the same move in both runs.
    fn explain(&mut self, fork: &Fork<'a>) -> Option<()> {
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
        let status = |side: usize| runs.records[side].game_before(instant[side]).status();
        match by {
            Obstacle::Leaving(_) | Obstacle::LeavingTerrain(_) if by.name().contains("trap") => {
                self.explain_presses(Button::Brown, instant, Some(step.from))
            }
            Obstacle::Leaving(_) | Obstacle::LeavingTerrain(_) => {
                self.say(format!("Leaving the {}: {stops} does not let {name} out that way, and {lets} does.", by.name()))
            }
            _ if fork.has(side, Mechanic::Headbanger) && runs.ms().is_some() => self.say(rule_of(Mechanic::Headbanger)?),
            _ if contents[side].actor.is_some() || !contents[0].is_like(&contents[1]) => self.explain_cell(step.to, contents, instant),
            Obstacle::Tile(_) | Obstacle::Terrain(_) if fork.mover.is_player() && (status(0).keys, status(0).chips) != (status(1).keys, status(1).chips) => {
                self.say("He does not have the same keys and chips in both runs.");
                None
            }
            Obstacle::Tile(_) | Obstacle::Terrain(_) | Obstacle::Item(_) if by.name() == contents[side].terrain => {
                self.say(format!("Who may enter what: the {} there stops {name} under {stops}, and not under {lets}.", by.name()))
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

    /// Why a cell does not hold the same in both runs, or holds an actor that is in the way in one.
    fn explain_cell(&mut self, pos: Pos, contents: [Content; 2], instant: Instant) -> Option<()> {
        let runs = self.runs;
        if contents[0].name() == contents[1].name() && contents[0].actor.is_some() {
            self.say(format!(
                "There is a {} at {pos} in both runs.",
                contents[0].name()
            ));
            return None;
        }
        let Some((side, identity)) = (0..2).find_map(|side| Some((side, contents[side].actor?)))
        else {
            return self.explain_terrain(pos, contents, instant);
        };
        let (mover, when) = (runs.mover(identity), runs.when(side, instant[side]));
        let elsewhere = format!(
            "at {pos} {when}, and not {}.",
            runs.when(1 - side, instant[1 - side])
        );
        if mover.kind.is_animation() {
            self.say(format!("{} is {elsewhere}", mover.name()));
            return self.say(SPLASH_DELAY);
        }
        self.say(format!("{} is {elsewhere}", mover.title()));
        self.explain_whereabouts(mover, instant, None)
    }

    /// Terrain differs by the presses of green buttons, or by who has been there.
    fn explain_terrain(
        &mut self,
        pos: Pos,
        contents: [Content; 2],
        instant: Instant,
    ) -> Option<()> {
        let runs = self.runs;
        let [one, other] = contents.map(|content| content.terrain);
        (one != other).then_some(())?;
        self.say(format!(
            "The cell {pos} is {one} {}, but {other} {}.",
            runs.when(0, instant[0]),
            runs.when(1, instant[1])
        ));
        if one.ends_with("toggle wall") {
            return self.explain_presses(Button::Green, instant, None);
        }
        let (visitor, nth) = self.first_unmatched(instant, |event| {
            event.at == pos && matches!(event.what, What::Moved { .. })
        })?;
        self.explain_whereabouts(visitor, instant, Some(nth))
    }

    /// The presses of one colour of button, or of those for one trap, differ by who has made them.
    fn explain_presses(
        &mut self,
        button: Button,
        instant: Instant,
        trap: Option<Pos>,
    ) -> Option<()> {
        let links = self.runs.records[0].game_at(0).links();
        let counts = |event: &Event| {
            event.what == What::Pressed(button)
                && trap.is_none_or(|trap| {
                    links
                        .iter()
                        .any(|link| (link.button, link.target) == (event.at, trap))
                })
        };
        let (presser, nth) = self.first_unmatched(instant, counts)?;
        self.say(format!(
            "By then {} has not pressed the {} as often in both runs.",
            presser.title(),
            button.name()
        ));
        self.explain_whereabouts(presser, instant, Some(nth))
    }

    /// The first actor that has had more such events in one run than in the other, and the move that led to the odd one.
    fn first_unmatched(
        &self,
        instant: Instant,
        counts: impl Fn(&Event) -> bool,
    ) -> Option<(Mover<'a>, usize)> {
        let mut tallies = BTreeMap::<_, [Vec<usize>; 2]>::new();
        for (side, record) in self.runs.records.iter().enumerate() {
            for (index, (event, track)) in record.events.iter().enumerate().take(instant[side]) {
                if let Some(track) = track.filter(|_| counts(event)) {
                    tallies.entry(record.tracks[track].identity).or_default()[side].push(index);
                }
            }
        }
        let is_unmatched = |events: &[Vec<usize>; 2]| events[0].len() != events[1].len();
        let odd_ones = tallies.into_values().filter(is_unmatched).map(|events| {
            let side = usize::from(events[1].len() > events[0].len());
            let event = events[side][events[1 - side].len()];
            (self.runs.moment(side, event), side, event)
        });
        let (_, side, event) = odd_ones.min()?;
        let mover = self.runs.actor_of(side, event)?;
        Some((mover, mover.progress([event + 1; 2])[side].checked_sub(1)?))
    }

    /// Why an actor has not made the same moves by an instant: it went another way, or at another time.
    fn explain_whereabouts(
        &mut self,
        mover: Mover<'a>,
        instant: Instant,
        telling_move: Option<usize>,
    ) -> Option<()> {
        let runs = self.runs;
        if let Some(nth) = self.parting(&mover, instant).filter(|_| !mover.is_player()) {
            let fork = self.fork(mover, nth);
            let moves = fork.steps.map(|step| step.map(|step| step.event));
            if self.visited.iter().rev().nth(1) == Some(&moves) {
                return self.say("Move order: each of the two gets in the other's way under one ruleset, by moving first.");
            }
            (self.visited.len() < MOST_LINKS).then_some(())?;
            self.visited.push(moves);
            self.earlier = self.lines(&fork);
            let from = fork.steps[0].or(fork.steps[1])?.from;
            let is_subject = self
                .sentences
                .last()
                .is_some_and(|last| last.contains(&mover.title()[1..]));
            self.say(format!(
                "{} goes differently from {from}.",
                if is_subject {
                    "It".into()
                } else {
                    mover.title()
                }
            ));
            return self.explain(&fork);
        }
        let [one, other] = mover.progress(instant);
        let nth = telling_move.or((one != other).then_some(one.min(other)))?;
        self.say(runs.timetable(&mover, nth)?);
        let made = runs.player().progress(instant);
        self.say_who_is_late(
            &mover,
            nth,
            if mover.is_player() {
                nth + 1
            } else {
                made[0].min(made[1])
            },
        );
        Some(())
    }

    /// What has put an actor's move, or the player after these steps, behind in one run.
    fn say_who_is_late(&mut self, mover: &Mover, nth: usize, steps: usize) -> Option<()> {
        let head_start = self.runs.head_start(mover, nth).map(String::from);
        let facts = head_start.into_iter().chain(self.runs.lateness(steps));
        facts.filter_map(|fact| self.say(fact)).last()
    }
}
