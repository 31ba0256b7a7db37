//! Files and storage on a desktop.

use chipwright_app_core::Store;
use egui::Context;

use crate::Picked;
use crate::files::{Answer, Reply};
pub(crate) use crate::system_dialog::ask;

/// The address of the page that the app runs in. A desktop has none.
pub fn page_address() -> Option<String> {
    None
}

pub(crate) fn store() -> Store {
    Store::home()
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
