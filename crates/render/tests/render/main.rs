//! The art, scenes, sheets, films and sounds, through the public interface.

mod art;
mod play;
mod sheets;
