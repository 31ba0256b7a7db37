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

/// In a browser's worker: does the work that has this name, and posts the news.
pub fn serve(name: &str, terms: &str, post: &mut dyn FnMut(&str)) {
    use chipwright_app_core::search_job::{HintJob, SearchJob};
    use chipwright_app_core::worker;
    worker::serve::<SearchJob>(name, terms, post);
    worker::serve::<HintJob>(name, terms, post);
    chipwright_editor::serve(name, terms, post);
}
