//! Files and storage in a browser.

use std::io;

use chipwright_app_core::{Storage, Store};
use egui::Context;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Event, HtmlAnchorElement, HtmlDialogElement, HtmlTextAreaElement, Url};

use crate::Picked;
use crate::files::{Answer, Question, Reply};

/// The address of the page that the app runs in.
pub fn page_address() -> Option<String> {
    web_sys::window()?.location().href().ok()
}

pub(crate) fn is_closing() -> bool {
    let event = web_sys::window().and_then(|window| window.event().dyn_into::<Event>().ok());
    event.is_some_and(|event| event.type_() == "beforeunload")
}

/// For a page that has opened no store of its own. Ours opens one in IndexedDB, which cannot be waited for here.
pub(crate) fn store() -> Store {
    Store::new(LocalStorage)
}

struct LocalStorage;

impl LocalStorage {
    fn with<T>(
        name: &str,
        work: impl FnOnce(web_sys::Storage, &str) -> Result<T, JsValue>,
    ) -> io::Result<T> {
        let storage = web_sys::window().and_then(|window| window.local_storage().ok().flatten());
        let storage =
            storage.ok_or_else(|| io::Error::other("the browser allows this page no storage"))?;
        work(storage, &format!("chipwright/{name}"))
            .map_err(|_| io::Error::other("the browser's storage is full or closed"))
    }
}

impl Storage for LocalStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(Self::with(name, |storage, key| storage.get_item(key))?.map(String::into_bytes))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        Self::with(name, |storage, key| storage.set_item(key, text))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.read(from)?.ok_or(io::ErrorKind::NotFound)?;
        self.write(to, &String::from_utf8_lossy(&bytes))?;
        Self::with(from, |storage, key| storage.remove_item(key))
    }
}

/// Asks for a file to read. A browser chooses for itself where downloads go.
pub(crate) fn ask(question: &Question, reply: Reply) {
    if let Some(name) = &question.save_as {
        return reply.send(Answer::Picked(Picked::Path(name.into())));
    }
    let dialog = rfd::AsyncFileDialog::new().set_title(question.purpose);
    spawn_local(async move {
        reply.send(match dialog.pick_file().await {
            Some(file) => Answer::Picked(Picked::Bytes {
                name: file.file_name(),
                bytes: file.read().await,
            }),
            None => Answer::Cancelled,
        });
    });
}

/// Files that were dropped together arrive together, so that a set can be opened before its solutions.
pub(crate) fn read_dropped(files: Vec<egui::DroppedFileHandle>, reply: Reply) {
    spawn_local(async move {
        let mut answers = Vec::new();
        for file in files {
            let name = file.path().display().to_string();
            answers.push(match file.bytes_async().await {
                Ok(bytes) => Answer::Picked(Picked::Bytes { name, bytes }),
                Err(error) => Answer::Failed(format!("Cannot read {name}: {error}")),
            });
        }
        answers.into_iter().for_each(|answer| reply.send(answer));
    });
}

/// Downloads `bytes` under the name `path`.
pub(crate) fn save(path: &std::path::Path, bytes: &[u8]) -> Result<(), String> {
    let download = || -> Option<()> {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
        let blob = Blob::new_with_u8_array_sequence(&parts).ok()?;
        let link: HtmlAnchorElement = web_sys::window()?
            .document()?
            .create_element("a")
            .ok()?
            .dyn_into()
            .ok()?;
        link.set_href(&Url::create_object_url_with_blob(&blob).ok()?);
        link.set_download(&path.to_string_lossy());
        link.click();
        Some(())
    };
    download().ok_or_else(|| format!("The browser would not download {}.", path.display()))
}

/// Says the `news` once the browser has taken the text. If it refuses, shows the text to copy by hand.
pub(crate) fn copy(_: &Context, text: String, news: String, reply: Reply) {
    // A page that came over plain HTTP has no clipboard at all.
    let window = web_sys::window().filter(|window| window.is_secure_context());
    let writing = window.map(|window| window.navigator().clipboard().write_text(&text));
    spawn_local(async move {
        if let Some(writing) = writing
            && JsFuture::from(writing).await.is_ok()
        {
            reply.send(Answer::Done(news));
        } else if show_to_copy(&text).is_none() {
            reply.send(Answer::Failed("The browser refused to copy.".into()));
        }
    });
}

/// The dialog is the page's own, since the browser's Copy works only on the page's text.
fn show_to_copy(text: &str) -> Option<()> {
    let document = web_sys::window()?.document()?;
    let dialog: HtmlDialogElement = document.get_element_by_id("copy")?.dyn_into().ok()?;
    let field: HtmlTextAreaElement = document.get_element_by_id("copy-text")?.dyn_into().ok()?;
    field.set_value(text);
    dialog.show_modal().ok()?;
    field.select();
    Some(())
}

/// eframe already has the browser draw the scripts that our fonts lack.
pub(crate) fn add_system_fonts(_: &Context) {}
