//! The app's parsers keep their promises on seeded random damage, and on what fuzzing has found.

use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

use crate::{
    app_promises::{TARGETS, files},
    run::in_repository,
};

#[test]
fn samples_and_finds_break_no_promise() {
    for (name, promise, samples) in TARGETS {
        let samples = samples(&in_repository(""));
        assert!(!samples.is_empty(), "{name}");
        let finds = files(&in_repository("tests/data/fuzz-finds"), &format!(".{name}"));
        samples.iter().chain(&finds).for_each(|file| promise(file));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_damage_breaks_a_promise(target: Index, sample: Index, edits in vec(any::<(Index, u8)>(), 1..3)) {
        let (_, promise, samples) = target.get(&TARGETS);
        let mut bytes = sample.get(&samples(&in_repository(""))).clone();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        promise(&bytes);
    }
}
