//! A game in the few terms that searching needs, the same for every ruleset.

mod cell;
pub(crate) mod distances;
mod hashes;
mod map;
pub(crate) mod pushes;
pub(crate) mod region;

pub(crate) use cell::{Cell, Content, Surface};
pub(crate) use hashes::{MonsterHash, hash_of, inventory_hash, mix};
pub(crate) use map::{AbstractMap, Layout};
