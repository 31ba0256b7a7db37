//! The app: a library, a level list, the player and the route workbench, in one window or page.

mod bar;
mod cards;
mod editing;
mod fetching;
mod launch;
mod levels;
mod library;
mod opening;
mod packs;
mod player;
mod records;
mod request;
mod settings;
mod shell;
mod solutions;
mod unsaved_packs;
#[cfg(not(target_arch = "wasm32"))]
mod window;
mod workbench;

pub use launch::{Launch, Role};
pub use shell::App;
#[cfg(not(target_arch = "wasm32"))]
pub use window::{NoWindow, run};

/// Asks for another frame soon. In a browser frames are what drive a search, so there it is at once.
fn keep_polling(ctx: &egui::Context) {
    ctx.request_repaint_after_secs(if chipwright_ui::IS_WEB { 0.0 } else { 0.1 });
}
