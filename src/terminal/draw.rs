//! One screenful: the map around the player, with the counters and a legend beside it.

use std::io::{self, Write};

use anstyle::Style;
use chipwright_level::{Color, Pos, Ruleset};
use chipwright_library::printable;
use chipwright_rules::{Game, Outcome};
use crossterm::{cursor::MoveTo, queue, terminal};

use super::{
    Player,
    glyphs::{self, Glyph},
};
use crate::output::{BOLD, DIM, GREEN, RED, YELLOW, grouped};

const SIDE_WIDTH: usize = 30;
/// The title and a gap above the map, and three lines of text and the keys below it.
const OTHER_ROWS: usize = 6;

struct Pen {
    colour: bool,
}

impl Pen {
    fn write(&self, style: Style, text: &str) -> String {
        let style = if self.colour { style } else { Style::new() };
        format!("{style}{}{style:#}", printable(text))
    }

    fn glyph(&self, glyph: &Glyph) -> String {
        self.write(glyph.style(), &glyph.text)
    }
}

pub(super) fn frame(
    player: &mut Player,
    (columns, rows): (u16, u16),
    out: &mut impl Write,
) -> io::Result<()> {
    let pen = Pen {
        colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };
    let (set, width, height) = (&player.set, usize::from(columns), usize::from(rows));
    let place = format!(
        "  level {} of {}, {}, {} rules",
        set.index() + 1,
        set.pack().levels.len(),
        set.name(),
        set.ruleset().title()
    );
    let mut lines = vec![
        pen.write(BOLD, &set.level().title) + &pen.write(DIM, &place),
        String::new(),
    ];

    let mut message = (YELLOW, String::new());
    match &player.run {
        Ok(run) => {
            let (across, down) = (
                (width.saturating_sub(SIDE_WIDTH) / 2).max(9),
                height.saturating_sub(OTHER_ROWS).max(9),
            );
            let map = map(run.game(), across, down);
            let best = player
                .profile
                .wins(set.key(set.index()))
                .best(set.ruleset(), None)
                .map(|win| win.summary());
            let side = side(&pen, run.game(), best, &map);
            for row in 0..map.len().max(side.len().min(down)) {
                let blank = || "  ".repeat(map[0].len());
                let cells = map.get(row).map_or_else(blank, |cells| {
                    cells.iter().map(|glyph| pen.glyph(glyph)).collect()
                });
                lines.push(format!(
                    "{cells}  {}",
                    side.get(row).map_or("", String::as_str)
                ));
            }
            let report = run.timeline().report();
            message = match report.outcome {
                Some(Outcome::Won) => (
                    GREEN,
                    format!(
                        "Level complete, with {} points! Space goes on.",
                        grouped(report.score)
                    ),
                ),
                Some(Outcome::Lost(loss)) => (
                    RED,
                    format!(
                        "Lost: {}. U undoes the move, and Space starts again.",
                        loss.cause
                    ),
                ),
                Some(Outcome::Crash(crash)) => {
                    (RED, format!("The original game crashes here: {crash}."))
                }
                None => (
                    YELLOW,
                    run.game()
                        .status()
                        .hint
                        .map_or("", |place| set.level().hint_text(place))
                        .into(),
                ),
            };
        }
        Err(why) => message.1 = format!("This level cannot be played: {why}."),
    }
    let text = wrapped(player.news.as_ref().unwrap_or(&message.1), width);
    lines.extend(
        (0..text.len().max(3))
            .map(|row| pen.write(message.0, text.get(row).map_or("", String::as_str))),
    );
    let steam = if set.ruleset() == Ruleset::Steam {
        "  Q E C drop, cycle, swap"
    } else {
        ""
    };
    lines.push(pen.write(
        DIM,
        &format!(
            "Arrows move  Space wait  U undo  R restart  N P level  Tab rules  Esc quit{steam}"
        ),
    ));

    let mut screen = Vec::new();
    for (row, line) in (0..rows).zip(&lines) {
        queue!(screen, MoveTo(0, row))?;
        screen.extend(line.as_bytes());
        queue!(screen, terminal::Clear(terminal::ClearType::UntilNewLine))?;
    }
    queue!(screen, terminal::Clear(terminal::ClearType::FromCursorDown))?;
    out.write_all(&screen)?;
    out.flush()
}

/// As many cells around the player as fit, without the rows and columns of solid wall at the far edges.
fn map(game: &Game, across: usize, down: usize) -> Vec<Vec<Glyph>> {
    let (size, actors) = (game.size(), game.actors());
    let open: Vec<Pos> = size
        .cells()
        .filter(|&pos| glyphs::of_cell(game, &[], pos).name != "wall")
        .collect();
    let centre = game.player().map_or(Pos::new(0, 0), |player| player.at);
    let span = |along: fn(Pos) -> u8, length: u8, room: usize| {
        let end = open
            .iter()
            .map(|&pos| usize::from(along(pos)) + 2)
            .max()
            .unwrap_or(1)
            .min(length.into());
        let start = usize::from(along(centre))
            .saturating_sub(room / 2)
            .min(end.saturating_sub(room));
        start as u8..(start + room).min(end) as u8
    };
    let row = |y| {
        span(|pos| pos.x, size.width, across)
            .map(|x| glyphs::of_cell(game, &actors, Pos::new(x, y)))
            .collect()
    };
    span(|pos| pos.y, size.height, down).map(row).collect()
}

fn side(pen: &Pen, game: &Game, best: Option<String>, map: &[Vec<Glyph>]) -> Vec<String> {
    let status = game.status();
    let keys = Color::ALL
        .into_iter()
        .filter(|&color| status.keys[color as usize] > 0);
    let keys = keys.map(|color| {
        format!(
            "{}x{} ",
            pen.glyph(&glyphs::of_key(color)),
            status.keys[color as usize]
        )
    });
    let mut lines = vec![
        format!("Chips  {}", status.chips.max(0)),
        format!(
            "Time   {}",
            status
                .seconds_left
                .map_or("-".into(), |left| left.to_string())
        ),
        format!("Keys   {}", keys.collect::<String>()),
        format!(
            "Tools  {}",
            status
                .tools
                .iter()
                .flatten()
                .map(|&tool| pen.glyph(&glyphs::of_tool(tool)) + " ")
                .collect::<String>()
        ),
    ];
    lines.extend(best.map(|best| format!("Best   {best}")));
    lines.push(String::new());
    let mut legend: Vec<&Glyph> = map
        .iter()
        .flatten()
        .filter(|glyph| !["floor", "wall"].contains(&glyph.name))
        .collect();
    legend.sort_by_key(|glyph| glyph.name);
    legend.dedup_by_key(|glyph| glyph.name);
    lines.extend(
        legend
            .iter()
            .map(|glyph| format!("{} {}", pen.glyph(glyph), pen.write(DIM, glyph.name))),
    );
    lines
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
