//! The art, scenes, sheets, films and sounds, through the public interface.

mod art;
mod sheets;
