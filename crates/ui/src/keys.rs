//! Commands and the keys and gamepad buttons bound to them.
//!
//! A screen lists its commands with [`commands!`](crate::commands), and each frame takes the
//! ones that were pressed with [`Keymap::take`].

use std::collections::BTreeMap;
use std::fmt;

use egui::{Context, Event, FocusDirection, Id, Key, Modifiers};

use crate::gamepad::PadButton;

/// A command's entry in the table of keys.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// Its name in the settings file.
    pub id: &'static str,
    /// Its name on the screen.
    pub label: &'static str,
    /// Its default chords, with spaces between. A leading `@` binds by position, not by letter.
    pub keys: &'static str,
}

/// The commands of one screen.
pub trait Command: Copy + 'static {
    /// The heading that they have in the settings.
    const GROUP: &'static str;
    /// All of them.
    const ALL: &'static [Self];

    /// This command's entry.
    fn spec(self) -> Spec;

    /// The heading and every entry, for the settings.
    fn group() -> (&'static str, Vec<Spec>) {
        (
            Self::GROUP,
            Self::ALL.iter().map(|command| command.spec()).collect(),
        )
    }
}

/// Declares an enum of commands, each with its label and default keys.
///
/// ```
/// chipwright_ui::commands! {
///     /// What the canvas can do.
///     pub enum Canvas in "Canvas" {
///         Pencil = "Pencil", "B Ctrl+P";
///         Fit = "Fit to the window", "Ctrl+0";
///     }
/// }
/// ```
#[macro_export]
macro_rules! commands {
    ($(#[$meta:meta])* $vis:vis enum $name:ident in $group:literal {
        $($variant:ident = $label:literal, $keys:literal;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name {
            $(#[doc = $label] $variant,)*
        }

        impl $crate::keys::Command for $name {
            const GROUP: &'static str = $group;
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn spec(self) -> $crate::keys::Spec {
                match self {
                    $(Self::$variant => $crate::keys::Spec {
                        id: concat!(stringify!($name), ".", stringify!($variant)),
                        label: $label,
                        keys: $keys,
                    },)*
                }
            }
        }
    };
}

/// A key with its modifiers, or a gamepad button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    key: Key,
    ctrl: bool,
    shift: bool,
    alt: bool,
}

impl Chord {
    fn new(key: Key, modifiers: Modifiers) -> Self {
        Self {
            key,
            ctrl: modifiers.command || modifiers.ctrl,
            shift: modifiers.shift,
            alt: modifiers.alt,
        }
    }

    /// Reads a chord as it is displayed, such as `Ctrl+Shift+Z`.
    pub fn parse(text: &str) -> Option<Self> {
        let (modifiers, name) = text.rsplit_once('+').unwrap_or(("", text));
        let key = PadButton::named(name)
            .map(PadButton::stand_in)
            .or_else(|| Key::from_name(name))?;
        let has = |modifier| modifiers.split('+').any(|part| part == modifier);
        Some(Self {
            key,
            ctrl: has("Ctrl"),
            shift: has("Shift"),
            alt: has("Alt"),
        })
    }

    /// The chord of a key event, as a command with this `spec` would hear it.
    pub fn of_event(event: &Event, spec: &Spec) -> Option<Self> {
        match *event {
            Event::Key {
                key,
                physical_key,
                modifiers,
                ..
            } => {
                let position = physical_key.unwrap_or(key);
                // Shift turns digits into signs, and pad buttons pose as the keys that work menus.
                let by_position = spec.keys.starts_with('@')
                    || PadButton::standing_as(position).is_some()
                    || digit(position).is_some();
                Some(Self::new(
                    if by_position { position } else { key },
                    modifiers,
                ))
            }
            Event::Copy => Some(Self::new(Key::C, Modifiers::CTRL)),
            Event::Cut => Some(Self::new(Key::X, Modifiers::CTRL)),
            _ => None,
        }
    }

    /// Whether a text field has no use for it, so that it stays a command during typing.
    fn works_while_typing(self) -> bool {
        let is_function_key = (Key::F1..=Key::F12).contains(&self.key);
        is_function_key
            || (self.ctrl && !self.alt && matches!(self.key, Key::S | Key::O | Key::Q | Key::Comma))
    }

    /// Whether a browser keeps it, whatever the page asks.
    fn is_reserved(self) -> bool {
        crate::IS_WEB && self.ctrl && matches!(self.key, Key::N | Key::T | Key::W)
    }

    /// Whether this is a modifier key by itself.
    pub fn is_modifier(self) -> bool {
        ["Shift", "Control", "Alt", "Super"]
            .iter()
            .any(|name| self.key.name().starts_with(name))
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (held, name) in [
            (self.ctrl, "Ctrl+"),
            (self.alt, "Alt+"),
            (self.shift, "Shift+"),
        ] {
            if held {
                f.write_str(name)?;
            }
        }
        f.write_str(match PadButton::standing_as(self.key) {
            Some(button) => button.name(),
            None if self.key == Key::Escape => "Esc",
            None if matches!(
                self.key,
                Key::OpenBracket | Key::CloseBracket | Key::Backslash | Key::Slash
            ) =>
            {
                self.key.symbol_or_name()
            }
            None => self.key.name(),
        })
    }
}

/// The number on a digit key.
pub fn digit(key: Key) -> Option<u8> {
    key.name().parse().ok()
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It went down.
    Down,
    /// The system repeated it.
    Repeat,
    /// It came up.
    Up,
}

/// The defaults with the user's changes.
#[derive(Clone, Copy)]
pub struct Keymap<'a>(pub &'a BTreeMap<String, Vec<String>>);

impl Keymap<'_> {
    /// Every chord bound to a command.
    pub fn chords(self, spec: &Spec) -> Vec<Chord> {
        match self.0.get(spec.id) {
            Some(chosen) => chosen
                .iter()
                .filter_map(|text| Chord::parse(text))
                .collect(),
            None => spec
                .keys
                .trim_start_matches('@')
                .split(' ')
                .filter_map(Chord::parse)
                .collect(),
        }
    }

    /// The key to show beside a command. Empty if it has none.
    pub fn shortcut(self, command: impl Command) -> String {
        let mut chords = self.chords(&command.spec()).into_iter();
        let key = chords
            .find(|chord| PadButton::standing_as(chord.key).is_none() && !chord.is_reserved());
        key.map(|chord| chord.to_string()).unwrap_or_default()
    }

    /// Takes this frame's presses and repeats of `C`'s keys, so that no widget sees them.
    /// Takes nothing while a dialog or menu has the keyboard, and from a text field only keys such as Ctrl+S.
    pub fn take<C: Command>(self, ctx: &Context) -> Vec<C> {
        let motions = self.take_motions::<C>(ctx, |_| true).into_iter();
        motions
            .filter(|&(_, motion)| motion != Motion::Up)
            .map(|(command, _)| command)
            .collect()
    }

    /// Like [`take`](Self::take), with releases too, and only for the commands that are `wanted`.
    pub fn take_motions<C: Command>(
        self,
        ctx: &Context,
        wanted: impl Fn(C) -> bool,
    ) -> Vec<(C, Motion)> {
        let mut taken = Vec::new();
        if was_menu_open(ctx) || ctx.any_popup_open() || has_dialog(ctx) {
            return taken;
        }
        let typing = keyboard_is_busy(ctx);
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let motion = match *event {
                    Event::Key { pressed: false, .. } => Motion::Up,
                    Event::Key { repeat: true, .. } => Motion::Repeat,
                    Event::Key { .. } | Event::Copy | Event::Cut => Motion::Down,
                    _ => return true,
                };
                let mut hearing = C::ALL.iter().filter(|&&command| {
                    wanted(command) && self.hears(&command.spec(), event, motion, typing)
                });
                if motion == Motion::Up {
                    taken.extend(hearing.map(|&command| (command, motion)));
                    return true;
                }
                hearing
                    .next()
                    .map(|&command| taken.push((command, motion)))
                    .is_none()
            });
        });
        if taken.iter().any(|&(_, motion)| motion != Motion::Up) {
            // egui has already read arrows and Tab as a wish to move the focus.
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        taken
    }

    fn hears(self, spec: &Spec, event: &Event, motion: Motion, typing: bool) -> bool {
        let heard = Chord::of_event(event, spec);
        let Some(heard) = heard.filter(|chord| !typing || chord.works_while_typing()) else {
            return false;
        };
        // A key is released whatever modifiers are down by then.
        self.chords(spec)
            .iter()
            .any(|&bound| bound == heard || (motion == Motion::Up && bound.key == heard.key))
    }
}

/// Whether keys belong to a dialog, a menu or a text field rather than to the screen.
pub fn keyboard_is_busy(ctx: &Context) -> bool {
    is_typing_or_choosing(ctx)
        || ctx.data(|data| data.get_temp(was_busy()) == Some(true))
        || has_dialog(ctx)
}

fn has_dialog(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether a menu was open as this frame began. The click that closes it must do nothing else.
pub fn was_menu_open(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(was_busy().with("menu")) == Some(true))
}

fn is_typing_or_choosing(ctx: &Context) -> bool {
    ctx.text_edit_focused() || ctx.any_popup_open()
}

fn was_busy() -> Id {
    Id::unique("the keyboard was busy")
}

/// A browser reports one press of Ctrl+X or Ctrl+C twice: as a key, and as a clipboard event.
/// Commands hear the key, and text fields the event.
pub(crate) fn begin_frame(ctx: &Context) {
    if !ctx.text_edit_focused() {
        ctx.input_mut(|input| {
            for (key, echo) in [(Key::X, Event::Cut), (Key::C, Event::Copy)] {
                if input.key_down(key) || input.key_pressed(key) {
                    input.events.retain(|event| *event != echo);
                }
            }
        });
    }
}

/// A frame begins with no menu open, and with Esc having left any text field. The keys are theirs all the same.
pub(crate) fn end_frame(ctx: &Context) {
    let busy = is_typing_or_choosing(ctx);
    let menu = ctx.any_popup_open();
    ctx.data_mut(|data| {
        data.insert_temp(was_busy(), busy);
        data.insert_temp(was_busy().with("menu"), menu);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_chord_reads_back_as_it_is_shown() {
        for &key in Key::ALL {
            let chord = Chord::new(key, Modifiers::CTRL | Modifiers::SHIFT);
            assert_eq!(Chord::parse(&chord.to_string()), Some(chord));
        }
    }
}
