//! Level and solution files: bytes in, bytes out.
//!
//! A reader refuses a file with a [`Fault`], or returns what it holds as a [`Parsed`] value with
//! warnings. A writer keeps the bytes of whatever was not edited, and fails rather than cut anything.

pub mod archive;
mod bytes;
pub mod c2g;
pub mod c2m;
pub mod ccx;
pub mod dac;
pub mod dat;
mod encoding;
mod fault;
pub mod guide;
pub mod json;
mod kind;
pub mod limits;
pub mod text;
pub mod tws;

pub use encoding::{decode_text, fits_1252};
pub use fault::{Fault, Parsed, Place};
pub use kind::{FileKind, unknown_signature};
