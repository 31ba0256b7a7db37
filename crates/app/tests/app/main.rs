//! The real interface, driven by keys and clicks with no display.

mod closing;
mod driver;
mod editor;
mod layout;
mod library;
mod packs;
mod player;
mod remembering;
mod searching;
mod unsaved;
mod workbench;
