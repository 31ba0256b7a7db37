//! Chores that cargo cannot do by itself. Run them as `cargo xtask CHORE`.

mod dist;

use std::env;
use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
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
        ["web"] => build_site("web", "web"),
        ["web", "--dev"] => build_site("dev", "debug"),
        ["dist", ref parts @ ..] if parts.iter().all(|part| dist::PARTS.contains(part)) => {
            dist::build(parts, || build_site("web", "web"))
        }
        _ => Err(USAGE.into()),
    };
    if let Err(error) = &done {
        eprintln!("{error}");
    }
    ExitCode::from(u8::from(done.is_err()))
}

/// The cargo of the toolchain in `WASM_TOOLCHAIN`, or else the one that is running this.
fn wasm_cargo() -> Result<Command, Box<dyn Error>> {
    let Some(tools) = env::var_os("WASM_TOOLCHAIN")
        .filter(|tools| !tools.is_empty())
        .map(PathBuf::from)
    else {
        return Ok(Command::new(
            env::var_os("CARGO").unwrap_or_else(|| "cargo".into()),
        ));
    };
    let tools = tools
        .join("bin")
        .canonicalize()
        .map_err(|error| format!("WASM_TOOLCHAIN is {}: {error}", tools.display()))?;
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(tools.join("cargo"));
    cargo.env("RUSTC", tools.join("rustc"));
    cargo.env(
        "PATH",
        env::join_paths([tools].into_iter().chain(env::split_paths(&path)))?,
    );
    Ok(cargo)
}

/// Builds with a cargo `profile`, whose output lands in `folder`.
fn build_site(profile: &str, folder: &str) -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .ok_or("xtask is not in crates/")?;
    let build = root.join("target/wasm");
    let status = wasm_cargo()?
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
            "The build failed. If the target is missing: rustup target add {TARGET}, or set WASM_TOOLCHAIN."
        )
        .into());
    }

    let site = root.join("target/site");
    let wasm = build.join(TARGET).join(folder).join("chipwright_web.wasm");
    assemble_site(root, &wasm, profile == "dev", &site)?;
    println!("The site is in {}", site.display());
    Ok(())
}

/// The names of the files in a folder, in order.
fn files_in(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}

/// The program goes in a folder that is named after the site's contents, so that no cache can mix two versions.
fn assemble_site(
    root: &Path,
    wasm: &Path,
    keep_names: bool,
    site: &Path,
) -> Result<(), Box<dyn Error>> {
    let (source, app) = (root.join("crates/web/site"), site.join("app"));
    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .remove_name_section(!keep_names)
        .generate(&app)?;
    for (from, to) in [(source.join("app"), app.as_path()), (source, site)] {
        for name in files_in(&from)? {
            fs::copy(from.join(&name), to.join(&name))?;
        }
    }
    for icon in ["192.png", "512.png"] {
        fs::copy(
            root.join("packaging/icons").join(icon),
            site.join(format!("icon-{icon}")),
        )?;
    }

    let (mut hasher, mut files) = (DefaultHasher::new(), files_in(site)?);
    let program = files_in(&app)?;
    let paths = files.iter().map(|name| site.join(name));
    for path in paths.chain(program.iter().map(|name| app.join(name))) {
        hasher.write(&fs::read(path)?);
    }
    let folder = format!("app-{:016x}", hasher.finish());
    fs::rename(app, site.join(&folder))?;
    let templates = ["index.html", "service-worker.js"];
    files.retain(|name| !templates.contains(&name.as_str()));
    files.extend(program.iter().map(|name| format!("{folder}/{name}")));
    for path in templates.map(|name| site.join(name)) {
        let text = fs::read_to_string(&path)?.replace("%FOLDER%", &folder);
        fs::write(path, text.replace("%FILES%", &files.join(" ")))?;
    }
    Ok(())
}
