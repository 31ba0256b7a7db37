//! The services that every screen is given.

use std::collections::HashMap;
use std::sync::Arc;

use chipwright_app_core::{Profile, Settings, Store};
use chipwright_library::{Error, Loaded};
use chipwright_render::Sound;
use egui::os::OperatingSystem;
use egui::{Context, Event, FocusDirection, Key, RawInput};

use crate::gamepad::Gamepad;
use crate::keys::{Command, Keymap};
use crate::platform::{self, Speaker};
use crate::toasts::Toasts;
use crate::{Art, Files, theme};

const SAMPLE_RATE: u32 = 44_100;

enum Audio {
    /// Opened at the first sound, because a browser refuses until the user has pressed something.
    Unopened,
    Open(Speaker, HashMap<Sound, Arc<[f32]>>),
    Silent,
}

/// The user's profile, the art, files, sound and messages.
pub struct Host {
    /// Settings, wins and the store.
    pub profile: Profile,
    /// Sprites and thumbnails.
    pub art: Art,
    /// File dialogs.
    pub files: Files,
    ctx: Context,
    toasts: Toasts,
    audio: Audio,
    gamepad: Option<Gamepad>,
    /// Whether an arrow has been pressed that nothing took.
    navigating: bool,
    /// The revision of the unsaved wins that the user was last told of.
    told_of_unsaved: Option<usize>,
}

impl Host {
    /// The real thing: the user's store, the system's dialogs, sound and gamepads.
    pub fn new(ctx: &Context) -> Self {
        Self::with_store(ctx, platform::store())
    }

    /// As [`new`](Self::new), with another store.
    pub fn with_store(ctx: &Context, store: Store) -> Self {
        Self {
            files: Files::new(ctx, true),
            audio: Audio::Unopened,
            gamepad: Some(Gamepad::new(ctx)),
            ..Self::headless(ctx, store)
        }
    }

    /// A host that touches no device, for tests. Files are chosen in our own dialog.
    pub fn headless(ctx: &Context, store: Store) -> Self {
        theme::install(ctx);
        Self {
            profile: Profile::new(store),
            art: Art::default(),
            files: Files::new(ctx, false),
            ctx: ctx.clone(),
            toasts: Toasts::default(),
            audio: Audio::Silent,
            gamepad: None,
            navigating: false,
            told_of_unsaved: None,
        }
    }

    /// The user's choices.
    pub fn settings(&self) -> &Settings {
        self.profile.settings()
    }

    /// The keys in force.
    pub fn keys(&self) -> Keymap<'_> {
        Keymap(&self.settings().keys)
    }

    /// The key to show beside a command. Empty if it has none.
    pub fn shortcut(&self, command: impl Command) -> String {
        self.name_keys(&self.keys().shortcut(command))
    }

    /// A text of ours, with modifier keys named as on this keyboard.
    pub fn name_keys(&self, text: &str) -> String {
        match self.ctx.os() {
            OperatingSystem::Mac | OperatingSystem::IOS => {
                text.replace("Ctrl", "Cmd").replace("Alt", "Option")
            }
            _ => text.into(),
        }
    }

    /// Puts text on the clipboard and then says the `news`. Where a browser refuses, shows the text instead.
    pub fn copy(&mut self, text: String, news: &str) {
        platform::copy(&self.ctx, text, news.into(), self.files.reply("Copy"));
    }

    /// Tells the user something in passing.
    pub fn say(&mut self, news: impl Into<String>) {
        self.toasts.add(news.into(), theme::INFO);
    }

    /// Tells the user that something has gone wrong.
    pub fn warn(&mut self, trouble: impl Into<String>) {
        self.toasts.add(trouble.into(), theme::BAD);
    }

    /// Tells the user of the first few troubles, and how many more there are.
    pub fn warn_of(&mut self, troubles: impl IntoIterator<Item = impl ToString>) {
        self.toasts
            .add_some(troubles.into_iter().map(|trouble| trouble.to_string()));
    }

    /// What was read, once the user has been told of its error or its warnings.
    pub fn reported<T>(&mut self, read: Result<Loaded<T>, Error>) -> Option<T> {
        let loaded = read.map_err(|error| self.warn(error.to_string())).ok()?;
        self.warn_of(loaded.warnings);
        Some(loaded.value)
    }

    /// Plays a sound at the user's volume.
    pub fn play(&mut self, sound: Sound) {
        let volume = f32::from(self.settings().volume.min(Settings::MAX_VOLUME))
            / f32::from(Settings::MAX_VOLUME);
        if volume == 0.0 {
            return;
        }
        if matches!(self.audio, Audio::Unopened) {
            self.audio = Speaker::open(SAMPLE_RATE).map_or(Audio::Silent, |speaker| {
                Audio::Open(speaker, HashMap::new())
            });
        }
        if let Audio::Open(speaker, made) = &mut self.audio {
            // Squared, so that the steps sound even.
            speaker.play(
                made.entry(sound)
                    .or_insert_with(|| sound.samples(SAMPLE_RATE).into()),
                volume * volume,
            );
        }
    }

    /// Adds the gamepads' events to a frame's input.
    pub fn poll(&mut self, input: &mut RawInput) {
        if let Some(gamepad) = &mut self.gamepad {
            let mut events = Vec::new();
            gamepad.poll(&mut events);
            if input.focused {
                input.events.extend(events);
            }
        }
    }

    /// Call it first on every frame.
    pub fn begin_frame(&mut self, ctx: &Context) {
        ctx.set_zoom_factor(f32::from(self.settings().zoom.clamp(50, 300)) / 100.0);
        crate::keys::begin_frame(ctx);
        // egui moves the focus with arrows only once something has it.
        if std::mem::take(&mut self.navigating) {
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
        }
    }

    /// Shows dialogs and messages. Call it last on every frame.
    pub fn end_frame(&mut self, ctx: &Context) {
        for report in self.profile.store().take_reports() {
            self.warn(report);
        }
        if let Some(unsaved) = self.profile.unsaved_wins()
            && self.told_of_unsaved != Some(unsaved.revision)
            && crate::unsaved::show(ctx, self, &unsaved)
        {
            self.told_of_unsaved = Some(unsaved.revision);
        }
        self.files.show(&mut self.toasts);
        self.toasts.show(ctx);
        self.art.end_frame();
        crate::keys::end_frame(ctx);
        self.navigating = has_spare_arrow(ctx) && ctx.memory(|memory| memory.focused().is_none());
        if self.navigating {
            ctx.request_repaint();
        }
    }
}

fn has_spare_arrow(ctx: &Context) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    let is_arrow = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: ArrowUp | ArrowDown | ArrowLeft | ArrowRight,
                pressed: true,
                ..
            }
        )
    };
    ctx.input(|input| input.events.iter().any(is_arrow))
}
