//! The browser's entry points: one for the page, and one for its workers. `cargo xtask web` builds
//! the site around them, from the files in `site/`.

#![cfg(target_arch = "wasm32")]

mod storage;
mod workers;

use chipwright_app::{App, Launch};
use chipwright_app_core::Store;
use chipwright_app_core::community::Service;
use chipwright_ui::Host;
use wasm_bindgen::prelude::*;

use crate::storage::BrowserStorage;

/// Runs the app in `canvas`, on the level in the page's address if it carries one.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let mut launch = Launch::from_address(&chipwright_ui::page_address().unwrap_or_default());
    let global = |name: &str| {
        js_sys::Reflect::get(&js_sys::global(), &name.into())
            .ok()?
            .as_string()
    };
    launch.service = Service::from_variables(global);
    launch.warnings.extend(BrowserStorage::open().await.err());
    chipwright_app_core::worker::use_workers(workers::spawn);
    let create: eframe::AppCreator<'_> = Box::new(|made| {
        let store = Store::new(BrowserStorage::new(&made.egui_ctx));
        let host = Host::with_store(&made.egui_ctx, store);
        Ok(Box::new(App::new(host, launch)))
    });
    eframe::WebRunner::new()
        .start(canvas, eframe::WebOptions::default(), create)
        .await
}

/// In a worker: does the work that the page has asked for.
#[wasm_bindgen]
pub fn serve(name: &str, terms: &str) {
    chipwright_app::serve(name, terms, &mut workers::post_message);
}
