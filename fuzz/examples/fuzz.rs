//! Feeds the parser that `FUZZ_TARGET` names. See `docs/fuzzing.md`.

#![no_main]

#[path = "../../crates/library/tests/library/promises.rs"]
mod promises;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a parser");
    let found = promises::TARGETS.iter().find(|target| target.0 == name);
    found.expect("FUZZ_TARGET is one of promises::TARGETS").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
