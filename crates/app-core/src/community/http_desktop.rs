//! A request from a desktop, on a thread of its own.

use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use http::Uri;
use ureq::tls::TlsConfig;

use super::Cause;
use super::service::is_loopback;
use super::transfer::Inbox;

/// Its thread ends at the first bytes that nobody waits for, or when none come.
pub(super) struct Request;

impl Request {
    pub(super) fn send(uri: Uri, inbox: Inbox, patience: Duration) -> Self {
        std::thread::spawn(move || inbox.end(receive(&uri, &inbox, patience)));
        Self
    }
}

fn receive(uri: &Uri, inbox: &Inbox, patience: Duration) -> Result<(), Cause> {
    #[allow(
        deprecated,
        reason = "the other provider needs more than a C compiler to build for Windows"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    // The transfer decides what is too slow. These limits only end the thread.
    let wait = Some(patience * 2);
    let mut config = ureq::Agent::config_builder()
        .tls_config(
            TlsConfig::builder()
                .unversioned_rustls_crypto_provider(provider)
                .build(),
        )
        .user_agent("chipwright")
        .http_status_as_error(false)
        .timeout_connect(wait)
        .timeout_per_read(wait);
    if is_loopback(uri) {
        config = config.proxy(None);
    }
    let mut response = config
        .build()
        .new_agent()
        .get(uri)
        .call()
        .map_err(|error| match error {
            ureq::Error::Timeout(_) => Cause::Slow,
            ureq::Error::Io(error) if is_cut(error.kind()) => Cause::Cut,
            ureq::Error::Protocol(_)
            | ureq::Error::TooManyRedirects
            | ureq::Error::LargeResponseHeader(..) => {
                Cause::Unreadable(super::reply::line(&error.to_string()))
            }
            error => Cause::Unreachable {
                host: uri.host().unwrap_or_default().into(),
                detail: match error {
                    ureq::Error::Io(error) if error.raw_os_error().is_some() => {
                        error.kind().to_string()
                    }
                    ureq::Error::Io(error) => error.to_string(),
                    error => error.to_string(),
                },
            },
        })?;
    inbox.head(response.status().as_u16(), response.body().content_length())?;
    let (mut body, mut buffer) = (response.body_mut().as_reader(), [0; 1 << 14]);
    loop {
        match body.read(&mut buffer).map_err(|_| Cause::Cut)? {
            0 => return Ok(()),
            count => inbox.chunk(&buffer[..count])?,
        }
    }
}

fn is_cut(kind: ErrorKind) -> bool {
    matches!(
        kind,
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted
    )
}
