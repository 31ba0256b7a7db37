//! A level and its replays, small enough to go in a web address.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chipwright_formats::text;
use chipwright_level::{Level, Pack, Replay, Ruleset};

/// The name says the version of what follows: a deflated text pack.
const MARKER: &str = "#level1=";
const LARGEST_PACK: usize = 16 << 20;

/// A link that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The link is damaged or cut short: {0}.")]
pub struct BadLink(String);

/// The address of `page`, carrying `level` with `replay` as its only solution.
pub fn write(page: &str, level: &Level, ruleset: Ruleset, replay: Option<&Replay>) -> String {
    let mut level = level.clone();
    level.solutions = Vec::from_iter(replay.cloned());
    let mut pack = Pack::new(ruleset);
    pack.levels.push(level);
    let packed = miniz_oxide::deflate::compress_to_vec(text::pack::write(&pack).as_bytes(), 9);
    let page = page.split('#').next().unwrap_or_default();
    format!("{page}{MARKER}{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
}

/// The text pack that `address` carries, or `None` if it is not such a link.
pub fn read(address: &str) -> Option<Result<Vec<u8>, BadLink>> {
    let (_, payload) = address.split_once(MARKER)?;
    let packed = BASE64_URL_SAFE_NO_PAD
        .decode(payload.trim())
        .map_err(|error| BadLink(error.to_string()));
    Some(packed.and_then(|packed| {
        miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, LARGEST_PACK)
            .map_err(|error| BadLink(error.to_string()))
    }))
}
