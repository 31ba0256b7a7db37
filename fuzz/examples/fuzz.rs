//! Feeds the parser that `FUZZ_TARGET` names, or with no such variable lists them. See `docs/fuzzing.md`.

#![no_main]

#[path = "../../tests/cli/app_promises.rs"]
mod app_promises;
#[path = "../../crates/library/tests/library/promises.rs"]
mod promises;

use std::{env, fs, path::Path, process, sync::OnceLock};

static PROMISE: OnceLock<fn(&[u8])> = OnceLock::new();

/// Picks the target, and puts its samples in its corpus.
fn start() {
    let root = Path::new("..");
    let of_formats = promises::TARGETS.map(|(name, promise)| {
        let samples = ["tests/data/odd-files", "tests/data/samples"]
            .map(|folder| app_promises::files(&root.join(folder), &format!(".{name}")));
        (name, promise, samples.concat())
    });
    let of_app =
        app_promises::TARGETS.map(|(name, promise, samples)| (name, promise, samples(root)));
    let mut targets = of_formats.into_iter().chain(of_app);
    let Ok(wanted) = env::var("FUZZ_TARGET") else {
        targets.for_each(|(name, ..)| println!("{name}"));
        process::exit(0);
    };
    let (name, promise, samples) = targets
        .find(|target| target.0 == wanted)
        .expect("FUZZ_TARGET names a target");
    for (index, sample) in samples.iter().enumerate() {
        fs::write(format!("corpus/{name}/sample-{index}"), sample).unwrap();
    }
    PROMISE.get_or_init(|| promise);
}

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| PROMISE.wait()(bytes));
