//! The store's documents in IndexedDB, by way of `site/app/storage.js`.

use std::io;

use chipwright_app_core::{Storage, merge_stored};
use eframe::egui::Context;
use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn open(merge: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = whenSettled)]
    fn when_settled(wake: JsValue);
    fn read(name: &str) -> Option<Vec<u8>>;
    fn names() -> Vec<String>;
    #[wasm_bindgen(catch, js_name = writeText)]
    fn write_text(name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = writeBytes)]
    fn write_bytes(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn remove(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = isWriting)]
    fn is_writing() -> bool;
    #[wasm_bindgen(js_name = takeFailure)]
    fn take_failure() -> Option<Array>;
}

pub(crate) struct BrowserStorage;

impl BrowserStorage {
    /// Reads the store into memory. The error is a warning for the user: the storage works after it, within limits.
    pub(crate) async fn open() -> Result<(), String> {
        let merge = Closure::<dyn Fn(String, Vec<u8>, Vec<u8>) -> Vec<u8>>::new(
            |name: String, ours: Vec<u8>, theirs: Vec<u8>| merge_stored(&name, &ours, &theirs),
        );
        open(merge.into_js_value()).await.map_err(|error| {
            format!(
                "The browser would not open this page's database ({}), so what you saved before is not shown, and packs cannot be kept.",
                field(&error, "name")
            )
        })
    }

    /// The storage, once it is open. It asks for a frame whenever there is news of a write.
    pub(crate) fn new(ctx: &Context) -> Self {
        let ctx = ctx.clone();
        when_settled(Closure::<dyn Fn()>::new(move || ctx.request_repaint()).into_js_value());
        Self
    }
}

fn field(error: &JsValue, name: &str) -> String {
    let value = Reflect::get(error, &name.into()).ok();
    value.and_then(|text| text.as_string()).unwrap_or_default()
}

fn failure(error: JsValue) -> io::Error {
    match field(&error, "name").as_str() {
        "QuotaExceededError" => {
            io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full")
        }
        _ => io::Error::other("the browser has refused it"),
    }
}

impl Storage for BrowserStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(read(name))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        write_text(name, text).map_err(failure)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let bytes = read(from).ok_or(io::ErrorKind::NotFound)?;
        self.write_bytes(to, &bytes)?;
        self.remove(from)
    }

    fn write_bytes(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        match str::from_utf8(bytes) {
            Ok(text) if name.contains(".json") => self.write(name, text),
            _ => write_bytes(name, bytes).map_err(failure),
        }
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        remove(name).map_err(failure)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(names())
    }

    fn is_writing(&self) -> bool {
        is_writing()
    }

    fn take_failures(&self) -> Vec<(String, io::Error)> {
        let parts = |pair: Array| {
            (
                pair.get(0).as_string().unwrap_or_default(),
                failure(pair.get(1)),
            )
        };
        std::iter::from_fn(take_failure).map(parts).collect()
    }
}
