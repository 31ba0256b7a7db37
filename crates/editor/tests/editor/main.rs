//! The editor through its real interface, with no display.

mod desk;
mod drawing;
mod files;
mod killing;
mod testing;
