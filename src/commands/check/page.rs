//! The checker's report as one web page that needs no other file.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use chipwright_check::{Code, Problem, Severity};
use chipwright_level::{Level, Replay, Ruleset, Start};
use chipwright_library::Solutions;
use chipwright_render::{Look, Painter, Region, Scene};
use chipwright_rules::{Game, Objective, Report, glitches, play};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;

use super::report::{Findings, count};
use crate::{
    opened::Opened,
    output::{counted, grouped},
};

/// Problems of one kind that a level lists before it only counts them.
const SHOWN: usize = 4;

/// How a level stands under one ruleset.
struct Standing {
    verdict: &'static str,
    win: Option<Report>,
    remarks: Vec<String>,
}

impl Standing {
    fn of(level: &Level, ruleset: Ruleset, replays: &[Replay], problems: &[Problem]) -> Self {
        let has = |code| {
            problems
                .iter()
                .any(|problem| problem.code == code && problem.rulesets.contains(&ruleset))
        };
        let is_meant = |replay: &&Replay| {
            replay.ruleset == ruleset || (replay.ruleset.is_lynx() && ruleset.is_lynx())
        };
        let wins = replays.iter().filter(is_meant).filter_map(|replay| {
            Some((
                replay,
                play(level, ruleset, replay).ok().filter(Report::won)?,
            ))
        });
        let best = wins.min_by_key(|(_, report)| Objective::Time.cost(report));
        let verdict = match best {
            Some(_) => "won",
            None if Game::new(level, ruleset, Start::standard(ruleset)).is_err() => "unplayable",
            None if has(Code::Unsolvable) => "unsolvable",
            None if has(Code::SolutionFails) => "fails",
            None => "unsolved",
        };
        let marks = [
            (Code::Bust, "busted"),
            (Code::DependsOnLuck, "needs luck"),
            (Code::DependsOnStepping, "needs its stepping"),
        ];
        let mut remarks = Vec::from_iter(
            marks
                .into_iter()
                .filter(|mark| has(mark.0))
                .map(|mark| mark.1.to_owned()),
        );
        for used in best
            .and_then(|(replay, _)| glitches(level, ruleset, replay).ok())
            .unwrap_or_default()
        {
            let remark = format!(
                "{}{}",
                used.glitch.title(),
                if used.glitch.is_barred() {
                    " (barred)"
                } else {
                    ""
                }
            );
            if !remarks.contains(&remark) {
                remarks.push(remark);
            }
        }
        Self {
            verdict,
            win: best.map(|best| best.1),
            remarks,
        }
    }

    fn cell(&self, ruleset: Ruleset) -> Markup {
        let seconds = self
            .win
            .map(|win| f64::from(win.ticks) / f64::from(ruleset.ticks_per_second()));
        html! {
            td.rules data-label=(ruleset.title()) data-key=(seconds.unwrap_or(1e9)) {
                span class={ "verdict " (self.verdict) } { (self.verdict) }
                @if let (Some(win), Some(seconds)) = (self.win, seconds) {
                    div.time { (format!("{seconds:.2} s")) }
                    div.quiet {
                        @if let Some(left) = win.seconds_left { (left) " s left" br; }
                        (grouped(win.score)) "\u{a0}points"
                    }
                }
                @for remark in &self.remarks { span.remark { (remark) } " " }
            }
        }
    }
}

fn map(painter: &mut Painter, level: &Level, problems: &[&Problem]) -> Markup {
    let marks: BTreeMap<_, _> = problems
        .iter()
        .rev()
        .filter_map(|problem| Some((problem.at?, problem.severity)))
        .collect();
    let used = Region::used(level);
    let shown = used
        .cells(level.size())
        .filter(|pos| marks.contains_key(pos))
        .count();
    let region = if shown == marks.len() {
        used
    } else {
        Region::whole(level.size())
    };
    let Region {
        x,
        y,
        width,
        height,
    } = region;
    let tile = (256.0 / width.max(height)).clamp(1.0, 32.0) as u32;
    let png = painter
        .paint(&Scene::of_level(level, region, Look::player(0.0)), tile)
        .to_png();
    html! {
        svg viewBox=(format!("{x} {y} {width} {height}")) role="img" aria-label={ "Map of " (level.title) } {
            image x=(x) y=(y) width=(width) height=(height) href={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) } {}
            @for (at, severity) in marks {
                rect class=(severity.name()) x=(at.x) y=(at.y) width="1" height="1" {}
            }
        }
    }
}

fn list(problems: &[&Problem]) -> Markup {
    html! {
        ul {
            @for kind in problems.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code)) {
                @for problem in kind.iter().take(SHOWN) {
                    li class=(problem.severity.name()) {
                        @let (first, rest) = problem.message.split_once(". ").unwrap_or((&problem.message, ""));
                        b { (problem.severity.name()) " " (problem.code.name()) }
                        @if let Some(at) = problem.at { " at " (at.to_string()) }
                        ": " (first)
                        @if !rest.is_empty() { details { summary { "More" } (rest) } }
                    }
                }
                @if kind.len() > SHOWN { li.quiet { "and " (kind.len() - SHOWN) " more " (kind[0].code.name()) } }
            }
        }
    }
}

fn row(
    painter: &mut Painter,
    level: &Level,
    findings: &Findings,
    standings: &[(Ruleset, Standing)],
) -> Markup {
    let mut problems = Vec::from_iter(&findings.problems);
    problems.sort_by_key(|problem| (std::cmp::Reverse(problem.severity), problem.code));
    let (pressing, rest): (Vec<_>, Vec<_>) = problems
        .into_iter()
        .partition(|problem| problem.needs_action);
    let weight: u64 = pressing
        .iter()
        .map(|problem| 1 << (16 * problem.severity as u32))
        .sum();
    let tags = [
        ("action", !pressing.is_empty()),
        (
            "error",
            pressing
                .iter()
                .any(|problem| problem.severity == Severity::Error),
        ),
        (
            "unsolved",
            standings.iter().any(|(_, standing)| standing.win.is_none()),
        ),
        (
            "remark",
            standings
                .iter()
                .any(|(_, standing)| !standing.remarks.is_empty()),
        ),
    ];
    let tags = Vec::from_iter(tags.into_iter().filter(|tag| tag.1).map(|tag| tag.0));
    html! {
        tr data-tags=(tags.join(" ")) {
            td.number data-key=(findings.index) { (findings.index + 1) }
            td.map { (map(painter, level, &pressing)) }
            td.level data-key=(level.title) {
                h2 { (level.title) }
                div.quiet {
                    @if level.time_limit == 0 { "untimed" } @else { (level.time_limit) " s" }
                    " · " (counted(level.chips_needed() as usize, "chip"))
                }
                @if !level.hint.is_empty() { details { summary { "Hint" } p { (level.hint) } } }
            }
            td.author data-key=(level.credit()) { (level.credit()) }
            @for (ruleset, standing) in standings { (standing.cell(*ruleset)) }
            td.problems data-key=(-(weight as f64)) {
                (list(&pressing))
                @if !rest.is_empty() {
                    details { summary { (counted(rest.len(), "note")) ", no action needed" } (list(&rest)) }
                }
            }
        }
    }
}

/// The page. `found` has the wins that a search made.
pub(crate) fn page(opened: &Opened, found: &Solutions, levels: &[Findings]) -> String {
    let pack = &opened.pack;
    let is_checked =
        |ruleset: &Ruleset| levels.iter().any(|level| level.rulesets.contains(ruleset));
    let rulesets = Vec::from_iter(Ruleset::ALL.into_iter().filter(is_checked));
    let drawn = |painter: &mut Painter, findings: &Findings| {
        let level = &pack.levels[findings.index];
        let replays = [
            opened.solutions.for_level(findings.index),
            found.for_level(findings.index),
        ]
        .concat();
        let standing = |&ruleset: &Ruleset| {
            (
                ruleset,
                Standing::of(level, ruleset, &replays, &findings.problems),
            )
        };
        let standings = Vec::from_iter(rulesets.iter().map(standing));
        (row(painter, level, findings, &standings), standings)
    };
    let rows: Vec<_> = levels
        .par_iter()
        .map_init(Painter::default, drawn)
        .collect();
    let won = |column: usize| {
        rows.iter()
            .filter(|row| row.1[column].1.win.is_some())
            .count()
    };
    let name = if pack.name.is_empty() {
        "Untitled set"
    } else {
        &pack.name
    };
    let heading = |title: &str| html! { th scope="col" { button { (title) } } };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (name) ": report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (name) }
                    @for line in [&pack.author, &pack.description, &pack.copyright] {
                        @if !line.is_empty() { p.quiet { (line) } }
                    }
                    dl {
                        div { dt { "Levels" } dd { (levels.len()) } }
                        @for (column, ruleset) in rulesets.iter().enumerate() {
                            div { dt { (ruleset.title()) " solutions" } dd { (won(column)) } }
                        }
                        div { dt { "Errors" } dd { (grouped(count(levels, Severity::Error) as i64)) } }
                        div { dt { "Warnings" } dd { (grouped(count(levels, Severity::Warning) as i64)) } }
                    }
                }
                nav {
                    input #words type="search" placeholder="Title, author or problem" aria-label="Filter by words";
                    select #tag aria-label="Filter by kind" {
                        option value="" { "All levels" }
                        option value="action" { "Needing action" }
                        option value="error" { "With errors" }
                        option value="unsolved" { "Lacking a win" }
                        option value="remark" { "With busts, glitches or luck" }
                    }
                    output #shown .quiet {}
                }
                table {
                    thead { tr {
                        (heading("No.")) th.map scope="col" { "Map" } (heading("Level")) (heading("Author"))
                        @for ruleset in &rulesets { (heading(ruleset.title())) }
                        (heading("Problems"))
                    } }
                    tbody { @for row in &rows { (row.0) } }
                }
                footer.quiet { "Made by chipwright " (env!("CARGO_PKG_VERSION")) ". Every time is that of a replay. Cells count from (0, 0) at the top left." }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string()
}
