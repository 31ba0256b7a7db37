//! `chipwright packs`.

use std::{io::Write, path::PathBuf, time::Duration};

use anstyle::Style;
use chipwright_app_core::community::{Listing, Service};
use chipwright_app_core::{KeptSet, Store};
use chipwright_library::printable;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::{
    downloaded::{self, with_store},
    output::{self, Answer, DIM, Done, GREEN, counted, warn, warned},
    table::{Table, or_blank},
};

/// Search the community's sets, or download one
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright packs              # every set, the official packs first
  chipwright packs ice maze     # those with both words in their name or description
  chipwright packs --get CCLP1  # download it; CCLP1 then serves as SET, offline too
  chipwright packs --remove CCLP1

This contacts the Bit Busters Club service, and sends nothing about you.
CHIPWRIGHT_SERVICE and CHIPWRIGHT_MIRROR replace its address and that of its mirror.")]
pub(crate) struct Packs {
    /// Words that a set's name, title or description must have
    words: Vec<String>,
    /// Download the set with this name, title or id, or its newest edition
    #[arg(long, value_name = "NAME", conflicts_with = "words")]
    get: Option<String>,
    /// Delete a downloaded set. Your wins stay
    #[arg(long, value_name = "NAME", conflicts_with_all = ["words", "get"])]
    remove: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    id: Option<u32>,
    name: &'a str,
    title: &'a str,
    game: &'static str,
    levels: Option<usize>,
    downloadable: bool,
    installed: bool,
    newer_edition: bool,
    official: bool,
    key: String,
    description: &'a str,
}

impl<'a> Row<'a> {
    fn of(set: &'a Listing, kept: &[KeptSet]) -> Self {
        Self {
            id: set.id,
            name: &set.name,
            title: set.title(),
            game: set.game.name(),
            levels: set.levels,
            downloadable: set.is_downloadable(),
            installed: kept.iter().any(|kept| kept.is_download_of(set)),
            newer_edition: kept.iter().any(|kept| kept.is_older_than(set)),
            official: set.official().is_some(),
            key: set.key(),
            description: &set.description,
        }
    }
}

#[derive(Serialize)]
struct Got<'a> {
    path: Option<PathBuf>,
    #[serde(flatten)]
    set: Row<'a>,
}

impl Packs {
    pub(crate) fn run(self) -> Done {
        let service = Service::from_environment();
        with_store(|store| match (&self.get, &self.remove) {
            (Some(name), _) => self.get(&service, store, name),
            (_, Some(name)) => self.remove(store, name),
            _ => self.search(&service, store),
        })
    }

    fn search(&self, service: &Service, store: &mut Store) -> Done {
        let catalog = service.catalog(store).wait(store, drop)?;
        catalog.warnings().iter().for_each(warn);
        let (found, kept) = (catalog.search(&self.words.join(" ")), KeptSet::all(store));
        let rows: Vec<_> = found.iter().map(|set| Row::of(set, &kept)).collect();
        if self.json {
            return Answer::Yes.after(output::print_json(&serde_json::json!({ "packs": rows })));
        }
        let mut table = Table::new(&[">Id", "Name", "Title", "Game", ">Levels", "Note"]);
        for row in &rows {
            let (style, state) = match row {
                Row {
                    newer_edition: true,
                    ..
                } => (GREEN, "installed; --get fetches a newer edition"),
                Row {
                    installed: true, ..
                } => (GREEN, "installed"),
                Row {
                    downloadable: false,
                    ..
                } => (DIM, "may not be downloaded"),
                Row { official: true, .. } => (Style::new(), "official"),
                _ => (Style::new(), ""),
            };
            let title = if row.title == row.name { "" } else { row.title };
            table.add(
                style,
                [
                    or_blank(row.id),
                    row.name.into(),
                    title.into(),
                    row.game.into(),
                    or_blank(row.levels),
                    state.into(),
                ],
            );
        }
        let mut out = output::stdout();
        if rows.is_empty() {
            writeln!(out, "No set matches.")?;
        } else {
            table.write(&mut out)?;
            writeln!(
                out,
                "\n{}. `chipwright packs --get NAME` downloads one.",
                counted(rows.len(), "set")
            )?;
        }
        Answer::Yes.after(out.flush())
    }

    fn get(&self, service: &Service, store: &mut Store, name: &str) -> Done {
        let style = |template| {
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
        };
        let bar = ProgressBar::no_length().with_style(style("{spinner} Asking the service"));
        bar.enable_steady_tick(Duration::from_millis(100));
        let download = service.download(store, name).wait(store, |progress| {
            bar.set_style(style(match progress.total {
                Some(_) => "Downloading {wide_bar} {bytes} of {total_bytes}",
                None => "{spinner} Downloading {bytes}",
            }));
            bar.set_length(progress.total.unwrap_or(0) as u64);
            bar.set_position(progress.received as u64);
        });
        bar.finish_and_clear();
        let download = download?;
        let (set, pack) = (download.set, warned(download.pack));
        let (Some(path), Some(listing), true) = (set.path(store), &set.listing, download.is_kept)
        else {
            return Err(format!("{} was downloaded, but cannot be kept", set.title).into());
        };
        if let Err(error) = service.records(&pack).wait(store, drop) {
            output::note("note", format!("{error}; `verify --records` asks again"));
        }
        if self.json {
            let mut row = Row::of(listing, std::slice::from_ref(&set));
            row.levels = Some(set.levels);
            return Answer::Yes.after(output::print_json(&Got {
                path: Some(path),
                set: row,
            }));
        }
        // Its own name is offered only if any shell takes it as it is, and it means this set.
        let is_plain = listing.name.starts_with(char::is_alphanumeric)
            && listing
                .name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c));
        let is_its =
            downloaded::find(listing.name.as_ref()).is_ok_and(|found| found.as_ref() == Some(&set));
        let word = if is_plain && is_its {
            listing.name.clone()
        } else {
            listing.key()
        };
        let (mut out, place) = (output::stdout(), path.display().to_string());
        writeln!(
            out,
            "Downloaded {}, {}, to {}",
            printable(&set.title),
            counted(set.levels, "level"),
            printable(&place)
        )?;
        writeln!(out, "To play it: chipwright play {word}")?;
        Answer::Yes.after(out.flush())
    }

    fn remove(&self, store: &mut Store, name: &str) -> Done {
        let set = downloaded::named(store, name)?
            .ok_or_else(|| format!("no downloaded set is named {name}"))?;
        set.remove(store);
        if KeptSet::of(store, &set.source).is_some() {
            return Err(format!("{} cannot be removed", set.title).into());
        }
        if self.json {
            return Answer::Yes.after(output::print_json(
                &serde_json::json!({ "removed": set.path(store) }),
            ));
        }
        let mut out = output::stdout();
        writeln!(out, "Removed {}. Your wins stay.", printable(&set.title))?;
        Answer::Yes.after(out.flush())
    }
}
