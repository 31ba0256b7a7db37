//! Replays inside stored documents, as the text of a route file.

use chipwright_formats::text::route::{self, LevelName, Route, Routes};
use chipwright_level::Replay;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub(crate) fn serialize<S: Serializer>(replay: &Replay, serializer: S) -> Result<S::Ok, S::Error> {
    let route = Route {
        level: LevelName::default(),
        replay: replay.clone(),
        timed: true,
    };
    serializer.serialize_str(&route::write(&Routes {
        set: String::new(),
        routes: vec![route],
    }))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Replay, D::Error> {
    let mut file = route::read(&String::deserialize(deserializer)?).map_err(D::Error::custom)?;
    file.routes
        .pop()
        .map(|route| route.replay)
        .ok_or_else(|| D::Error::custom("a route is empty"))
}
