//! Chores that cargo cannot do by itself. Run them as `cargo xtask CHORE`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const USAGE: &str = "\
Usage: cargo xtask web [--dev]

Builds the browser version in target/site, for any web server to host.
  --dev  Build quickly, without optimising";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let done = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => build_site("web", "web"),
        ["web", "--dev"] => build_site("dev", "debug"),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = &done {
        eprintln!("{error}");
    }
    ExitCode::from(u8::from(done.is_err()))
}

/// Builds with a cargo `profile`, whose output lands in `folder`.
fn build_site(profile: &str, folder: &str) -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .ok_or("xtask is not in crates/")?;
    let build = root.join("target/wasm");
    let status = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(root)
        .args([
            "build",
            "--package",
            "chipwright-web",
            "--target",
            TARGET,
            "--profile",
            profile,
        ])
        .arg("--target-dir")
        .arg(&build)
        .status()?;
    if !status.success() {
        return Err(format!(
            "The build failed. If the target is missing: rustup target add {TARGET}"
        )
        .into());
    }

    let site = root.join("target/site");
    fs::create_dir_all(&site)?;
    Bindgen::new()
        .input_path(build.join(TARGET).join(folder).join("chipwright_web.wasm"))
        .web(true)?
        .omit_default_module_path(false)
        .generate(&site)?;
    for page in fs::read_dir(root.join("crates/web/site"))? {
        let page = page?;
        fs::copy(page.path(), site.join(page.file_name()))?;
    }
    println!("The site is in {}", site.display());
    Ok(())
}
