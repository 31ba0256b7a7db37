//! A game in the few terms that searching needs, the same for every ruleset.

mod cell;
pub(crate) mod controls;
pub(crate) mod cuts;
pub(crate) mod distances;
mod hashes;
mod map;
pub(crate) mod pushes;
pub(crate) mod region;
pub(crate) mod teleports;

pub(crate) use cell::{Cell, Content, Surface, Traits};
pub(crate) use hashes::{MonsterHash, hash_of, inventory_hash, mix, player_hash};
pub(crate) use map::{AbstractMap, Layout};
