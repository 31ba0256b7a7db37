//! The binary, run as a user runs it.

mod app_promises;
mod check;
mod commands;
mod community;
mod conformance;
mod convert;
mod damage;
mod limits;
mod manual;
mod odd_files;
mod packs;
mod promise;
mod reading;
mod render;
mod run;
mod saving;
mod scaling;
mod search;
mod shared;
mod variants;
mod windows;
