//! The browser's entry point. `cargo xtask web` builds the site around it.

#![cfg(target_arch = "wasm32")]

use chipwright_app::{App, Launch};
use chipwright_ui::Host;

use wasm_bindgen::prelude::*;

/// Runs the app in `canvas`, on the level in the page's address if it carries one.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let launch = Launch::from_address(&chipwright_ui::page_address().unwrap_or_default());
    let create: eframe::AppCreator<'_> =
        Box::new(|made| Ok(Box::new(App::new(Host::new(&made.egui_ctx), launch))));
    eframe::WebRunner::new()
        .start(canvas, eframe::WebOptions::default(), create)
        .await
}
