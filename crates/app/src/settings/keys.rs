//! Rebinding keys.

use chipwright_ui::keys::{Chord, Command, Spec};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, Play, Replaying, theme};
use egui::{Context, Event, FocusDirection, Ui};

use crate::levels::Listing;
use crate::player::Around;
use crate::request::Anywhere;
use crate::workbench::Routing;

type Group = (&'static str, Vec<Spec>);

/// Every group of commands. Those that are listened for together share a list, and so no key.
fn screens() -> Vec<Vec<Group>> {
    vec![
        vec![Play::group(), Around::group(), Anywhere::group()],
        vec![Replaying::group()],
        vec![Listing::group()],
        vec![Routing::group()],
        vec![chipwright_editor::Editing::group()],
    ]
}

#[derive(Default)]
pub(super) struct KeysPage {
    /// The command that is waiting for a key.
    listening: Option<Spec>,
}

impl KeysPage {
    /// Gives the next key press to the command that is waiting for one, before any widget sees it.
    pub(super) fn listen(&mut self, ctx: &Context, host: &mut Host) {
        let Some(spec) = self.listening else { return };
        let is_press = |event: &&Event| {
            !matches!(
                event,
                Event::Key { pressed: false, .. } | Event::Key { repeat: true, .. }
            )
        };
        let heard = ctx.input(|input| {
            input
                .events
                .iter()
                .filter(is_press)
                .filter_map(|event| Chord::of_event(event, &spec))
                .find(|chord| !chord.is_modifier())
        });
        if let Some(chord) = heard {
            ctx.input_mut(|input| input.events.clear());
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            if Some(chord) != Chord::parse("Esc") {
                bind(host, &spec, chord);
            }
        }
        if heard.is_some() || ctx.input(|input| input.pointer.any_pressed()) {
            self.listening = None;
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.horizontal_wrapped(|ui| {
            if ui.add(Action::new("Use WASD")).clicked() {
                let preset = [
                    (Around::Levels.spec(), "L"),
                    (Play::Up.spec(), "W"),
                    (Play::Left.spec(), "A"),
                    (Play::Down.spec(), "S"),
                    (Play::Right.spec(), "D"),
                ];
                for (spec, key) in preset {
                    Chord::parse(key)
                        .into_iter()
                        .for_each(|chord| bind(host, &spec, chord));
                }
            }
            if ui.add(Action::new("Restore the defaults")).clicked() {
                host.profile
                    .change_settings(|settings| settings.keys.clear());
            }
        });
        ui.weak("Click a key to remove it.");
        for (heading, specs) in screens().into_iter().flatten() {
            ui.add_space(10.0);
            widgets::caption(ui, heading);
            for spec in specs {
                self.row(ui, host, spec);
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, host: &mut Host, spec: Spec) {
        ui.spacing_mut().interact_size.y = 32.0;
        super::row(ui, spec.label, "", |ui| {
            if ui
                .add(Action::tool(
                    Icon::Plus,
                    &format!("Add a key for {}", spec.label),
                ))
                .clicked()
            {
                self.listening = Some(spec);
            }
            if self
                .listening
                .is_some_and(|listening| listening.id == spec.id)
            {
                ui.colored_label(theme::ACCENT, "Press a key, or Esc");
            }
            for chord in host.keys().chords(&spec).into_iter().rev() {
                if ui
                    .add(
                        egui::Button::new(
                            egui::RichText::new(host.name_keys(&chord.to_string())).size(13.0),
                        )
                        .small(),
                    )
                    .clicked()
                {
                    change(host, &spec, |chords| chords.retain(|&bound| bound != chord));
                }
            }
        });
    }
}

/// Binds a chord, taking it from any command that is listened for at the same time.
fn bind(host: &mut Host, spec: &Spec, chord: Chord) {
    let screens = screens().into_iter().map(|groups| {
        groups
            .into_iter()
            .flat_map(|group| group.1)
            .collect::<Vec<_>>()
    });
    for rival in screens
        .filter(|specs| specs.iter().any(|known| known.id == spec.id))
        .flatten()
    {
        if rival.id != spec.id && host.keys().chords(&rival).contains(&chord) {
            change(host, &rival, |chords| {
                chords.retain(|&bound| bound != chord)
            });
            host.say(format!(
                "{} is no longer the key for “{}”.",
                host.name_keys(&chord.to_string()),
                rival.label
            ));
        }
    }
    change(host, spec, |chords| {
        chords.retain(|&bound| bound != chord);
        chords.insert(0, chord);
    });
}

fn change(host: &mut Host, spec: &Spec, change: impl FnOnce(&mut Vec<Chord>)) {
    let mut chords = host.keys().chords(spec);
    change(&mut chords);
    host.profile.change_settings(|settings| {
        settings.keys.insert(
            spec.id.into(),
            chords.iter().map(Chord::to_string).collect(),
        );
    });
}
