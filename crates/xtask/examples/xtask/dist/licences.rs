//! The licences of the crates that a program is built from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::{Result, read, run};

/// Each crate with its terms and authors, then each distinct licence text with the crates that carry it.
pub(super) fn of(package: &str, target: &str) -> Result<String> {
    let tree = run(Command::new("cargo")
        .args(["tree", "--locked", "--package", package, "--target", target])
        .args(["--edges", "normal,no-proc-macro", "--prefix", "none"]))?;
    let used: BTreeSet<_> = tree
        .lines()
        .map(|line| line.split(" (").next().unwrap_or(line))
        .collect();
    let metadata: Value = serde_json::from_str(&run(Command::new("cargo")
        .args(["metadata", "--locked", "--format-version", "1"])
        .args(["--filter-platform", target]))?)?;

    let mut list = String::from_utf8(read("packaging/crates-preface.txt")?)?;
    let mut texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for found in metadata["packages"].as_array().ok_or("no packages")? {
        let field = |name: &str| found[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if found["source"].is_null() || !used.contains(&*name) {
            continue;
        }
        let folder = Path::new(field("manifest_path")).with_file_name("");
        let files = licence_files(&folder)?;
        if files.is_empty() && field("license").is_empty() {
            return Err(format!("{name} states no licence").into());
        }
        list += &format!("\n{name}: {}\n", field("license"));
        let authors = found["authors"].as_array().into_iter().flatten();
        for credit in authors
            .chain([&found["repository"]])
            .flat_map(Value::as_str)
        {
            list += &format!("    {credit}\n");
        }
        for file in files {
            let text = String::from_utf8_lossy(&read(file)?).replace('\r', "");
            let carriers = texts.entry(text.trim().into()).or_default();
            carriers.push(name.clone());
        }
    }
    for (text, mut carriers) in texts {
        carriers.dedup();
        list += &format!("\n\n==== From {} ====\n\n{text}\n", carriers.join(", "));
    }
    Ok(list)
}

/// Those at any depth, since a crate may bundle code or data under terms of their own.
fn licence_files(folder: &Path) -> Result<Vec<PathBuf>> {
    const STARTS: [&str; 5] = ["licen", "unlicen", "copying", "copyright", "notice"];
    let is_licence = |name: Option<&std::ffi::OsStr>| {
        let name = name.unwrap_or_default().to_string_lossy().to_lowercase();
        STARTS.iter().any(|start| name.starts_with(start)) && !name.ends_with(".rs")
    };
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(licence_files(&path)?);
        } else if is_licence(path.file_name()) || is_licence(folder.file_name()) {
            files.push(path);
        }
    }
    Ok(files)
}
