//! A request from a page.

use std::time::Duration;

use http::Uri;
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCache, RequestCredentials, RequestInit, Response,
};

use super::Cause;
use super::transfer::Inbox;

/// Dropping it aborts it.
pub(super) struct Request(Option<AbortController>);

impl Request {
    pub(super) fn send(uri: Uri, inbox: Inbox, _: Duration) -> Self {
        let (controller, options) = (AbortController::new().ok(), RequestInit::new());
        options.set_signal(controller.as_ref().map(AbortController::signal).as_ref());
        options.set_credentials(RequestCredentials::Omit);
        options.set_referrer_policy(ReferrerPolicy::NoReferrer);
        options.set_cache(RequestCache::NoStore);
        spawn_local(async move { inbox.end(receive(&uri, &options, &inbox).await) });
        Self(controller)
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        self.0.iter().for_each(AbortController::abort);
    }
}

async fn receive(uri: &Uri, options: &RequestInit, inbox: &Inbox) -> Result<(), Cause> {
    // A browser does not tell a page why.
    let unreachable = || Cause::Unreachable {
        host: uri.host().unwrap_or_default().into(),
        detail: "or does not let pages ask".into(),
    };
    let asking = web_sys::window()
        .ok_or_else(unreachable)?
        .fetch_with_str_and_init(&uri.to_string(), options);
    let response: Response = JsFuture::from(asking)
        .await
        .map_err(|_| unreachable())?
        .unchecked_into();
    let length = response.headers().get("content-length").ok().flatten();
    inbox.head(
        response.status(),
        length.and_then(|length| length.parse().ok()),
    )?;
    let Some(body) = response.body() else {
        return Ok(());
    };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    loop {
        let read: JsValue = JsFuture::from(reader.read())
            .await
            .map_err(|_| Cause::Cut)?;
        let read: ReadableStreamReadResult = read.unchecked_into();
        if read.get_done() == Some(true) {
            return Ok(());
        }
        inbox.chunk(&Uint8Array::new(&read.get_value()).to_vec())?;
    }
}
