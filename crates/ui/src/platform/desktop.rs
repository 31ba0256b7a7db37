//! Files and storage on a desktop.

use std::pin::Pin;
use std::time::{Duration, Instant};

use chipwright_app_core::Store;
use egui::Context;

use crate::Picked;
use crate::files::{Answer, Question, Reply};

/// With no dialog service, rfd answers at once as if cancelled. No person is that quick.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

/// The address of the page that the app runs in. A desktop has none.
pub fn page_address() -> Option<String> {
    None
}

pub(crate) fn store() -> Store {
    Store::home()
}

/// Shows the system's dialog without holding up the window.
pub(crate) fn ask(question: &Question, reply: Reply) {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(question.purpose);
    if let Some(folder) = &question.folder {
        dialog = dialog.set_directory(folder);
    }
    let answer: Pin<Box<dyn Future<Output = _> + Send>> = match &question.save_as {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    std::thread::spawn(move || {
        let asked = Instant::now();
        reply.send(match pollster::block_on(answer) {
            Some(file) => Answer::Picked(Picked::Path(file.path().to_owned())),
            None if asked.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
            None => Answer::Cancelled,
        });
    });
}

pub(crate) fn read_dropped(files: Vec<egui::DroppedFileHandle>, reply: Reply) {
    for file in files {
        reply.send(Answer::Picked(Picked::Path(file.path().to_owned())));
    }
}

pub(crate) fn save(path: &std::path::Path, bytes: &[u8]) -> Result<(), String> {
    chipwright_library::write_atomically(path, bytes).map_err(|error| error.to_string())
}

pub(crate) fn copy(ctx: &Context, text: String, news: String, reply: Reply) {
    ctx.copy_text(text);
    reply.send(Answer::Done(news));
}

/// Lets the system's fonts supply the scripts that ours lack.
pub(crate) fn add_system_fonts(ctx: &Context) {
    let fonts = egui_system_font_provider::SystemFontProvider::new();
    ctx.add_font_provider(std::sync::Arc::new(fonts));
}
