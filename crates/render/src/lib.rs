//! Art, scenes, pictures and sounds, with no display.
//!
//! A [`Scene`] lists the [`Sprite`]s that show a level or a game. A window caches what
//! [`Tileset::draw`] gives for each, and a [`Painter`] puts them together in memory.
//!
//! ```
//! use chipwright_level::{Board, Level};
//! use chipwright_render::{Look, Painter, Region, Scene};
//!
//! let level = Level::new(Board::Cc1(Default::default()));
//! let scene = Scene::of_level(&level, Region::whole(level.size()), Look::default());
//! assert_eq!(Painter::default().paint(&scene, 8).width(), 256);
//! ```

mod art;
mod bitmap;
mod film;
mod layers;
mod moment;
mod scene;
mod sheet;
mod sound;
mod sprite;
mod synth;
mod tileset;

pub use bitmap::Image;
pub use film::{FilmError, Framing, film};
pub use layers::terrain_of;
pub use moment::{Flashes, Moment};
pub use scene::{Look, Placement, Region, Scene, Secrets};
pub use sheet::SheetError;
pub use sound::{Listener, Sound};
pub use sprite::Sprite;
pub use tileset::{Painter, Tileset, app_icon};
