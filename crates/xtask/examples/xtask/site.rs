//! The browser version, as a folder of static files.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use wasm_bindgen_cli_support::Bindgen;

use crate::{Result, root};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// The cargo of the toolchain in `WASM_TOOLCHAIN`, or else the one that is running this.
fn wasm_cargo() -> Result<Command> {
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
pub(crate) fn build(profile: &str, folder: &str) -> Result {
    let root = root();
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
    assemble(&wasm, profile == "dev", &site)?;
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
fn assemble(wasm: &Path, keep_names: bool, site: &Path) -> Result {
    let root = root();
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
