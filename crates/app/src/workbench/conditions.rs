//! The starting conditions, and experiments with the counters.

use chipwright_app_core::workbench::Workbench;
use chipwright_level::cc2::Item;
use chipwright_level::{Color, Ruleset, Tool};
use chipwright_ui::Host;
use chipwright_ui::keys::Command;
use egui::{ComboBox, DragValue, Grid, RichText, Ui};

use super::Routing;
use crate::bar::Buttons;

pub(super) fn show(
    ui: &mut Ui,
    host: &Host,
    workbench: &mut Workbench,
    buttons: &mut Buttons<Routing>,
) {
    ui.collapsing("Starting conditions", |ui| {
        Grid::new("start").show(ui, |ui| start(ui, host, workbench, buttons))
    });
    ui.collapsing("Experiment", |ui| {
        ui.label(
            RichText::new("A change here, or a right-click in the order of play, makes a branch that cannot be exported.")
                .size(13.0)
                .weak(),
        );
        Grid::new("counters").show(ui, |ui| counters(ui, workbench));
    });
}

fn number<T: egui::emath::Numeric>(ui: &mut Ui, name: &str, key: String, value: &mut T, most: T) {
    // A drag goes slowly, and an arrow key by ones.
    let speed = if ui.input(|input| input.pointer.any_down()) {
        0.1
    } else {
        1.0
    };
    ui.label(name);
    ui.add(
        DragValue::new(value)
            .range(T::from_f64(0.0)..=most)
            .clamp_existing_to_range(false)
            .speed(speed),
    )
    .accessible_name(name);
    ui.weak(key);
    ui.end_row();
}

fn start(ui: &mut Ui, host: &Host, workbench: &mut Workbench, buttons: &mut Buttons<Routing>) {
    let (mut start, ruleset) = (workbench.timeline().start(), workbench.ruleset());
    if ruleset == Ruleset::Steam {
        number(
            ui,
            "Blob modifier",
            host.shortcut(Routing::Seed),
            &mut start.blob_modifier,
            u8::MAX,
        );
    } else {
        number(
            ui,
            "Stepping",
            host.shortcut(Routing::Stepping),
            &mut start.stepping,
            7,
        );
        number(
            ui,
            "Seed",
            host.shortcut(Routing::Seed),
            &mut start.seed,
            i32::MAX as u32,
        );
    }
    if ruleset != Ruleset::Ms {
        ui.label("First slide")
            .on_hover_text(Routing::FirstSlide.spec().label);
        if ui.button(start.first_slide.name()).clicked() {
            buttons.pressed.push(Routing::FirstSlide);
        }
        ui.weak(host.shortcut(Routing::FirstSlide));
    }
    if start != workbench.timeline().start() {
        workbench.set_start(start);
    }
}

fn counters(ui: &mut Ui, workbench: &mut Workbench) {
    let (before, ruleset) = (workbench.timeline().game().status(), workbench.ruleset());
    let mut status = before;
    number(ui, "Chips", String::new(), &mut status.chips, 9999);
    if let Some(seconds) = &mut status.seconds_left {
        number(ui, "Seconds", String::new(), seconds, 9999);
    }
    if status.seconds_left != before.seconds_left {
        status.ticks_left = status
            .seconds_left
            .map(|seconds| seconds * ruleset.ticks_per_second());
    }
    for color in Color::ALL {
        number(
            ui,
            Item::Key(color).name(),
            String::new(),
            &mut status.keys[color as usize],
            255,
        );
    }
    for (slot, held) in status.tools.iter_mut().enumerate() {
        let choices = if ruleset == Ruleset::Steam {
            &Tool::ALL[..]
        } else {
            &Tool::BOOTS[slot..=slot]
        };
        let name = format!("Tool {}", slot + 1);
        ui.label(&name);
        let menu = ComboBox::from_id_salt(slot)
            .selected_text(held.map_or("none", Tool::name))
            .show_ui(ui, |ui| {
                for choice in [None].into_iter().chain(choices.iter().copied().map(Some)) {
                    ui.selectable_value(held, choice, choice.map_or("none", Tool::name));
                }
            });
        menu.response.accessible_name(name);
        ui.end_row();
    }
    if status != before {
        workbench.experiment(&status);
    }
}
