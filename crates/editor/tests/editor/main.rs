//! The editor through its real interface, with no display.

mod clipboard;
mod drawing;
mod files;
mod killing;
mod testing;
mod window;
