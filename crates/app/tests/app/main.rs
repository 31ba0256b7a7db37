//! The real interface, driven by keys and clicks with no display.

mod driver;
mod library;
mod player;
mod searching;
mod workbench;
