//! `chipwright explain`.

use std::{cell::RefCell, io::Write, ops::RangeInclusive};

use chipwright_check::{
    Explainer, Line, TickStory, actor_name, order_in_words, phase_title, phases_of, rules_title,
};
use chipwright_formats::limits;
use chipwright_level::{Replay, Ruleset};
use chipwright_library::printable;
use chipwright_rules::Playback;
use clap::Args;
use serde::{Serialize, Serializer};

use crate::{
    args::OneLevel,
    jobs::Jobs,
    output::{self, Answer, BOLD, DIM, Done, YELLOW},
};

/// How long a level with no solution runs, unless `--ticks` says.
const IDLE_SECONDS: u32 = 10;

/// Show the move order: what each actor does in each phase of each tick, and why
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright explain mechanics --level 1 --ticks 0-6
  chipwright explain CCLP1.dat CCLP1-lynx.tws --level 9 --ticks 400-420
  chipwright explain mine.dat --level 2 --ruleset lynx --mechanics  # with no input")]
pub(crate) struct Explain {
    #[command(flatten)]
    chosen: OneLevel,
    /// One tick, or a range; frames under Steam [default: the whole solution, or else ten seconds]
    #[arg(long, short, value_name = "A-B", value_parser = parse_ticks)]
    ticks: Option<RangeInclusive<u32>>,
    /// Show only the ticks in which a named mechanic begins
    #[arg(long)]
    mechanics: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_ticks(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    match (from.trim().parse(), to.trim().parse()) {
        (Ok(from), Ok(to)) if from <= to => Ok(from..=to),
        _ => Err("give one tick, or a rising range such as 80-90".into()),
    }
}

/// A [`Line`] in JSON.
#[derive(Serialize)]
pub(super) struct EventRow {
    tick: u32,
    phase: &'static str,
    actor: Option<String>,
    x: u8,
    y: u8,
    kind: &'static str,
    message: String,
    /// For a glitch, whether the scoreboards bar it.
    #[serde(skip_serializing_if = "Option::is_none")]
    barred: Option<bool>,
}

impl From<Line> for EventRow {
    fn from(line: Line) -> Self {
        let (actor, at) = (line.actor.map(actor_name), line.at);
        Self {
            tick: line.tick,
            phase: line.phase.name(),
            actor,
            x: at.x,
            y: at.y,
            kind: line.kind,
            message: line.message,
            barred: line.glitch.map(|glitch| glitch.is_barred()),
        }
    }
}

/// A list that is written as it is made, since a long run has millions of events.
struct Streamed<I>(RefCell<I>);

impl<I: Iterator<Item: Serialize>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

#[derive(Serialize)]
struct Summary<E, O> {
    level: usize,
    ruleset: &'static str,
    events: E,
    /// The sliplist, slots or actors, after each tick that changes them.
    order: O,
}

#[derive(Serialize)]
struct OrderRow {
    tick: u32,
    entries: Vec<String>,
}

impl Explain {
    pub(crate) fn run(self) -> Done {
        self.jobs.start();
        let opened = self.chosen.open()?;
        let run = self.chosen.run(&opened)?;
        let ruleset = run.ruleset;
        let unplayable = |reason| self.chosen.failure(reason);
        let mut idle = Replay::new(ruleset);
        idle.start.mouse_timing = self.chosen.rules.mouse_timing.unwrap_or_default();
        let replay = run.replay.as_deref().unwrap_or(&idle);
        let ticks = match (&self.ticks, &run.replay) {
            (Some(ticks), _) => {
                *ticks.start().min(&limits::replay_ticks(ruleset))
                    ..=*ticks.end().min(&limits::replay_ticks(ruleset))
            }
            (None, None) => 0..=IDLE_SECONDS * ruleset.ticks_per_second(),
            (None, Some(_)) => {
                let mut playback = Playback::new(run.level, ruleset, replay).map_err(unplayable)?;
                playback.finish();
                0..=playback.game().now()
            }
        };
        let mut explainer = Explainer::new(run.level, ruleset, replay).map_err(unplayable)?;
        explainer.skip_to(*ticks.start());
        if explainer.game().outcome().is_some() {
            output::warn(format!(
                "the game is over before {} {}",
                unit(ruleset).to_lowercase(),
                ticks.start()
            ));
        }
        let stories = || {
            // What goes on tick after tick, such as a block with no way out of a teleport, is news once.
            let mut before = Vec::new();
            let is_wanted = move |story: &TickStory| {
                let named = story.lines.iter().filter(|line| line.is_mechanic);
                let named: Vec<_> = named.map(|line| line.message.clone()).collect();
                let is_news = named.iter().any(|message| !before.contains(message));
                before = named;
                is_news || !self.mechanics
            };
            explainer
                .clone()
                .take_while(|story| story.tick <= *ticks.end())
                .filter(is_wanted)
        };
        let mut order = None;
        let mut is_new =
            move |entries: &Vec<String>| order.replace(entries.clone()).as_ref() != Some(entries);
        if self.json {
            let events = Streamed(RefCell::new(
                stories().flat_map(|story| story.lines).map(EventRow::from),
            ));
            let changes = stories()
                .filter(|story| is_new(&story.order))
                .map(|story| OrderRow {
                    tick: story.tick,
                    entries: story.order,
                });
            output::print_json(&Summary {
                level: self.chosen.level,
                ruleset: ruleset.name(),
                events,
                order: Streamed(RefCell::new(changes)),
            })?;
            return Ok(Answer::Yes);
        }

        let mut out = output::stdout();
        let input = if run.replay.is_some() {
            "its solution"
        } else {
            "no input"
        };
        writeln!(
            out,
            "{BOLD}Level {}: {}{BOLD:#}, under {} with {input}",
            self.chosen.level,
            printable(&run.level.title),
            rules_title(ruleset, replay)
        )?;
        let names: Vec<_> = phases_of(explainer.game())
            .iter()
            .map(|phase| phase.name())
            .collect();
        writeln!(out, "Phases: {}", names.join(", "))?;
        let start = order_in_words(explainer.game());
        is_new(&start);
        write_order(&mut out, ruleset, "", &start)?;
        for story in
            stories().filter(|story| !story.lines.is_empty() || ticks.start() == ticks.end())
        {
            write_story(&mut out, ruleset, &story, ticks.start() == ticks.end())?;
            if is_new(&story.order) {
                write_order(&mut out, ruleset, "  ", &story.order)?;
            }
        }
        out.flush()?;
        Ok(Answer::Yes)
    }
}

fn unit(ruleset: Ruleset) -> &'static str {
    if ruleset == Ruleset::Steam {
        "Frame"
    } else {
        "Tick"
    }
}

fn write_order(
    out: &mut impl Write,
    ruleset: Ruleset,
    indent: &str,
    entries: &[String],
) -> std::io::Result<()> {
    let name = match ruleset {
        Ruleset::Ms => "Sliplist",
        Ruleset::Lynx | Ruleset::LynxPedantic => "Creature list (the highest slot acts first)",
        Ruleset::Steam => "Actor list (the last acts first)",
    };
    let list = if entries.is_empty() {
        "empty".into()
    } else {
        entries.join(", ")
    };
    writeln!(out, "{indent}{DIM}{name}: {list}{DIM:#}")
}

/// A phase in which nothing happens is shown only with `every_phase`.
fn write_story(
    out: &mut impl Write,
    ruleset: Ruleset,
    story: &TickStory,
    every_phase: bool,
) -> std::io::Result<()> {
    writeln!(out, "\n{BOLD}{} {}{BOLD:#}", unit(ruleset), story.tick)?;
    let mut lines = story.lines.iter().peekable();
    for &phase in &story.phases {
        let mut name = phase.name();
        while let Some(line) = lines.next_if(|line| line.phase == phase) {
            let style = if line.is_mechanic {
                YELLOW.bold()
            } else {
                anstyle::Style::new()
            };
            writeln!(
                out,
                "  {:<12}{} {style}{}{style:#}",
                std::mem::take(&mut name),
                if line.is_mechanic { '*' } else { ' ' },
                line.message
            )?;
        }
        if every_phase && !name.is_empty() {
            writeln!(
                out,
                "  {name:<12}  {DIM}({}: nothing){DIM:#}",
                phase_title(phase)
            )?;
        }
    }
    Ok(())
}
