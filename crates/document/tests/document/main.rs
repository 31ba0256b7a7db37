//! Editing, undoing, saving and recovering.

mod editing;
mod files;
mod properties;
