//! Chores that cargo cannot do by itself. Run them as `cargo xtask CHORE`.

mod dist;
mod site;

use std::env;
use std::path::Path;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask dist [linux] [windows] [site]

Writes the archives that people download to target/dist. docs/installing.md says what it needs.

Usage: cargo xtask web [--dev]

Builds the browser version in target/site, for any web server to host.
  --dev  Build quickly, without optimising

If the Rust on PATH has no wasm32 target, set WASM_TOOLCHAIN to the folder of one that has, which holds bin/cargo.";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let done = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => site::build("web", "web"),
        ["web", "--dev"] => site::build("dev", "debug"),
        ["dist", ref parts @ ..] if parts.iter().all(|part| dist::PARTS.contains(part)) => {
            dist::build(parts)
        }
        _ => Err(USAGE.into()),
    };
    if let Err(error) = &done {
        eprintln!("{error}");
    }
    ExitCode::from(u8::from(done.is_err()))
}

/// The top of the repository.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(2).expect("xtask is in crates/")
}
