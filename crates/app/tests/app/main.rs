//! The real interface, driven by keys and clicks with no display.

mod driver;
mod editor;
mod library;
mod player;
mod searching;
mod workbench;
