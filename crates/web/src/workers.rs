//! Workers, by way of `site/app/workers.js`.

use chipwright_app_core::worker::Worker;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = spawn)]
    fn start(name: &str, terms: &str) -> u32;
    fn receive(id: u32) -> Option<String>;
    #[wasm_bindgen(js_name = isOver)]
    fn is_over(id: u32) -> bool;
    fn terminate(id: u32);
}

#[wasm_bindgen]
extern "C" {
    /// From a worker to its page.
    #[wasm_bindgen(js_name = postMessage)]
    pub(crate) fn post_message(text: &str);
}

struct BrowserWorker(u32);

pub(crate) fn spawn(name: &str, terms: &str) -> Box<dyn Worker> {
    Box::new(BrowserWorker(start(name, terms)))
}

impl Worker for BrowserWorker {
    fn receive(&mut self) -> Option<String> {
        receive(self.0)
    }

    fn is_over(&self) -> bool {
        is_over(self.0)
    }
}

impl Drop for BrowserWorker {
    fn drop(&mut self) {
        terminate(self.0);
    }
}
