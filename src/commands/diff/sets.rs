//! `diff` of two sets.

use std::{io::Write, path::Path};

use chipwright_check::{LevelDiff, diff_sets};
use chipwright_level::{Level, Pack};
use chipwright_library::{printable, write_atomically};
use chipwright_render::{Look, Painter, Region, Scene, Sprite};
use serde_json::{Value, json};

use super::Diff;
use crate::downloaded::open_set;
use crate::output::{self, Answer, BOLD, DIM, Done, Failure, counted, warned};

/// The cells that a level lists before it only counts them.
const SHOWN: usize = 8;

pub(super) fn run(diff: &Diff) -> Done {
    let sets = [warned(open_set(&diff.a)?), warned(open_set(&diff.b)?)];
    let mut levels = diff_sets(&sets[0], &sets[1]);
    if diff.levels.is_given() {
        let chosen = diff.levels.choose(&sets[0])?;
        levels.retain(|level| level.a.is_some_and(|a| chosen.binary_search(&a).is_ok()));
    }
    if let Some(path) = &diff.output {
        draw(path, &sets, &levels)?;
    }
    let printed = if diff.json {
        output::print_json(&json!({ "levels": Vec::from_iter(levels.iter().map(to_json)) }))
    } else {
        let most = if diff.all || levels.len() == 1 {
            usize::MAX
        } else {
            SHOWN
        };
        print(&sets, &levels, most)
    };
    Answer::yes_if(levels.iter().all(is_untouched)).after(printed)
}

fn is_untouched(level: &LevelDiff) -> bool {
    level.status() == "same" && level.a == level.b
}

fn to_json(level: &LevelDiff) -> Value {
    let cells = level.cells.iter().map(|cell| json!({ "x": cell.of.x, "y": cell.of.y, "before": cell.before, "after": cell.after }));
    let properties = level
        .properties
        .iter()
        .map(|change| json!({ "name": change.of, "before": change.before, "after": change.after }));
    json!({
        "a": level.a.map(|index| index + 1),
        "b": level.b.map(|index| index + 1),
        "status": level.status(),
        "cells": Vec::from_iter(cells),
        "properties": Vec::from_iter(properties),
    })
}

fn print(sets: &[Pack; 2], levels: &[LevelDiff], most: usize) -> Result<(), Failure> {
    let mut out = output::stdout();
    for level in levels.iter().filter(|level| !is_untouched(level)) {
        let (set, index) = level
            .a
            .map_or((&sets[1], level.b.unwrap_or(0)), |a| (&sets[0], a));
        let what = match (level.status(), level.b.filter(|&b| b != index)) {
            ("same", Some(b)) => format!("now level {}", b + 1),
            (status, Some(b)) => format!("{status}, and now level {}", b + 1),
            (status, None) => status.into(),
        };
        writeln!(
            out,
            "{BOLD}Level {}: {}{BOLD:#} ({what})",
            index + 1,
            printable(&set.levels[index].title)
        )?;
        for change in &level.properties {
            let line = if change.before.len() + change.after.len() > 200 && most == SHOWN {
                format!("{}: changed; --all shows how", change.of)
            } else {
                format!("{}: {:?} -> {:?}", change.of, change.before, change.after)
            };
            writeln!(out, "  {}", printable(&line))?;
        }
        for cell in level.cells.iter().take(most) {
            writeln!(out, "  {}: {} -> {}", cell.of, cell.before, cell.after)?;
        }
        if let more @ 1.. = level.cells.len().saturating_sub(most) {
            writeln!(
                out,
                "  {DIM}and {}; --all lists them{DIM:#}",
                counted(more, "more cell")
            )?;
        }
    }
    let counts = ["same", "changed", "added", "removed"].map(|status| {
        format!(
            "{} {status}",
            levels
                .iter()
                .filter(|level| level.status() == status)
                .count()
        )
    });
    writeln!(out, "Levels: {}.", counts.join(", "))?;
    Ok(out.flush()?)
}

fn draw(path: &Path, sets: &[Pack; 2], levels: &[LevelDiff]) -> Result<(), Failure> {
    if !path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
    {
        return Err(format!("{}: the name must end in .png", path.display()).into());
    }
    let changed = Vec::from_iter(levels.iter().filter(|level| level.status() == "changed"));
    let level = match (levels, &changed[..]) {
        ([only], _) | (_, &[only]) => only,
        _ => return Err("a picture shows one pair of levels; choose it with --level".into()),
    };
    let (a, b) = level
        .a
        .zip(level.b)
        .ok_or("only one of the sets has that level")?;
    let marked = |own: &Level| {
        let mut scene = Scene::of_level(own, Region::whole(own.size()), Look::designer(0.0));
        for cell in level
            .cells
            .iter()
            .filter(|cell| own.size().contains(cell.of))
        {
            scene.add(Sprite::INVALID, cell.of);
        }
        scene
    };
    let (mut both, right) = (marked(&sets[0].levels[a]), marked(&sets[1].levels[b]));
    let start = both.region.width + 1.0;
    both.region.width = start + right.region.width;
    both.region.height = both.region.height.max(right.region.height);
    for mut placement in right.placements {
        placement.x += start;
        both.placements.push(placement);
    }
    let tile = (4096.0 / both.region.width.max(both.region.height)).min(32.0) as u32;
    Ok(write_atomically(
        path,
        &Painter::default().paint(&both, tile).to_png(),
    )?)
}
