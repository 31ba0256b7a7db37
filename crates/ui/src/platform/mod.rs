//! What differs between a desktop and a browser. Each pair of files has the same interface.

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod host;
#[cfg_attr(target_os = "linux", path = "pads_evdev.rs")]
#[cfg_attr(target_arch = "wasm32", path = "pads_web.rs")]
#[cfg_attr(
    not(any(target_os = "linux", target_arch = "wasm32")),
    path = "pads_gilrs.rs"
)]
mod pads;
#[cfg_attr(not(target_arch = "wasm32"), path = "speaker_desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "speaker_web.rs")]
mod speaker;

pub use host::page_address;
pub(crate) use host::{add_system_fonts, ask, copy, read_dropped, save, store};
pub(crate) use pads::Pads;
pub(crate) use speaker::Speaker;

/// Whether the app is running in a browser, where there are no paths and no threads.
pub const IS_WEB: bool = cfg!(target_arch = "wasm32");

/// Whether the event being handled is a browser's notice that the page is about to go.
pub fn is_page_closing() -> bool {
    cfg_select! {
        target_arch = "wasm32" => host::is_closing(),
        _ => false,
    }
}
