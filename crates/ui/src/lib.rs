//! What every screen of the app shares: the look, the board, keys, sound and platform services.
//!
//! A screen is handed a [`Host`] on every frame. [`PlayView`] and [`ReplayView`] are whole games
//! that any screen can embed.

mod art;
mod containers;
mod export;
mod file_dialog;
mod files;
mod gamepad;
mod glitches;
mod host;
mod icon;
pub mod keys;
mod platform;
mod play;
mod stage;
#[cfg(not(target_arch = "wasm32"))]
mod system_dialog;
pub mod theme;
mod toasts;
mod transport;
mod unsaved;
mod view;
pub mod widgets;

pub use art::Art;
pub use chipwright_library::Picked;
pub use files::{Batch, Files};
pub use glitches::describe_glitches;
pub use host::Host;
pub use icon::Icon;
pub use platform::{IS_WEB, is_page_closing, page_address};
pub use play::{Briefing, Play, PlayEvent, PlayView, ReplayView, Replaying};
pub use stage::Stage;
#[cfg(not(target_arch = "wasm32"))]
pub use system_dialog::set_dialog_parent;
pub use transport::{SeekBar, Transport};
pub use view::View;
