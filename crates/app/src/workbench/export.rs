//! The open branch on its way out, to a file or the clipboard.

use chipwright_app_core::workbench::Workbench;
use chipwright_app_core::{OpenSet, link};
use chipwright_level::{Pack, Replay, Ruleset};
use chipwright_library::{SetFormat, SolutionFormat, Solutions, tile_world_name, write_guide};
use chipwright_ui::{Host, page_address};
use egui::Ui;

use super::Routing;
use crate::bar::Buttons;
use crate::request::{Anywhere, Request};

pub(super) fn menu(
    ui: &mut Ui,
    host: &mut Host,
    set: &OpenSet,
    workbench: &mut Workbench,
    buttons: &mut Buttons<Routing>,
    requests: &mut Vec<Request>,
) {
    if ui.button("Open a route as a branch…").clicked() {
        requests.push(Request::Anywhere(Anywhere::Open));
    }
    buttons.items(ui, host, &[Routing::Save]);
    let formats = match workbench.ruleset() {
        Ruleset::Steam => [
            (
                "Export a C2M with this replay…",
                SolutionFormat::Set(SetFormat::C2m),
                "c2m",
            ),
            ("Export for ExaCC…", SolutionFormat::ExaCc, "route"),
        ],
        _ => [
            ("Export as TWS…", SolutionFormat::Tws, "tws"),
            ("Export for SuperCC…", SolutionFormat::Json, "json"),
        ],
    };
    for (label, format, extension) in formats {
        if ui.button(label).clicked() {
            export(host, set, workbench, format, extension);
        }
    }
    ui.separator();
    buttons.items(ui, host, &[Routing::Copy]);
    if ui.button("Copy in guide notation").clicked()
        && let Some(guide) =
            route(host, workbench).and_then(|route| write_guide(set.level(), &route).ok())
    {
        host.copy(
            guide.text,
            if guide.exact {
                "Copied the guide."
            } else {
                "Copied the guide, which cannot say all that this route does."
            },
        );
    }
    if let Some(page) = page_address()
        && ui.button("Copy a link to this route").clicked()
        && let Some(route) = route(host, workbench)
    {
        let link = link::write(&page, set.level(), set.ruleset(), Some(&route));
        host.copy(link, "Copied a link to this level and route.");
    }
}

pub(super) fn as_route_text(host: &mut Host, set: &OpenSet, workbench: &mut Workbench) {
    export(host, set, workbench, SolutionFormat::Route, "cwroute");
}

fn route(host: &mut Host, workbench: &mut Workbench) -> Option<Replay> {
    let route = workbench.route();
    if route.is_none() {
        host.warn("This branch was changed by hand, so it is no solution.");
    }
    route
}

fn export(
    host: &mut Host,
    set: &OpenSet,
    workbench: &mut Workbench,
    format: SolutionFormat,
    extension: &str,
) {
    let Some(route) = route(host, workbench) else {
        return;
    };
    if matches!(format, SolutionFormat::Tws | SolutionFormat::Set(_))
        && !workbench.summary().report().won()
    {
        return host.warn("This branch does not win, and that format holds only solutions. Save it as route text.");
    }
    let name = match format {
        SolutionFormat::Tws => tile_world_name(set.file_name(), set.ruleset()),
        _ => format!(
            "{}_{}-{}.{extension}",
            set.index() + 1,
            set.level().title,
            set.ruleset().title()
        ),
    };
    let (mut pack, mut index) = (set.pack().clone(), set.index());
    if matches!(format, SolutionFormat::Set(_)) {
        // A C2M is one level, and must carry this replay even if the one that it had was faster.
        (pack, index) = (Pack::new(Ruleset::Steam), 0);
        pack.levels.push(set.level().clone());
        pack.levels[0].solutions.clear();
    }
    let mut one = Solutions::new();
    one.add(index, route);
    host.files.export(&name, pack, one);
}
