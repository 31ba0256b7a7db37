//! What a person downloads: an archive for Linux, one for Windows and one of the site, with checksums.

mod archive;
mod licences;
mod manual;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use sha2::{Digest, Sha256};

use crate::{Result, root, site};
use archive::Archive;

pub(crate) const PARTS: [&str; 3] = ["linux", "windows", "site"];
const WINDOWS: &str = "x86_64-pc-windows-gnu";

fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = root().join(path);
    Ok(fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Runs a command in the repository, and gives what it printed.
fn run(command: &mut Command) -> Result<String> {
    let ran = command
        .current_dir(root())
        .stderr(std::process::Stdio::inherit())
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if !ran.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(String::from_utf8(ran.stdout)?)
}

/// Writes these [`PARTS`], or else all, to `target/dist`, in place of what was there.
pub(crate) fn build(parts: &[&str]) -> Result {
    if !cfg!(target_os = "linux") {
        return Err("The archives are made on Linux.".into());
    }
    let dist = root().join("target/dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir_all(&dist)?;
    let mut sums = String::new();
    for &part in if parts.is_empty() { &PARTS } else { parts } {
        let (name, bytes) = match part {
            "linux" => linux()?.into_tar_gz()?,
            "windows" => windows()?.into_zip()?,
            _ => website()?.into_zip()?,
        };
        fs::write(dist.join(&name), &bytes)?;
        sums += &format!("{:x}  {name}\n", Sha256::digest(&bytes));
        let megabytes = bytes.len() as f64 / 1e6;
        println!("{} ({megabytes:.1} MB)", dist.join(name).display());
    }
    Ok(fs::write(dist.join("SHA256SUMS"), sums)?)
}

/// The arguments that build the program.
const BUILD: [&str; 6] = [
    "build",
    "--locked",
    "--package",
    "chipwright",
    "--profile",
    "shipped",
];

/// Builds the program for this machine, and gives its path.
fn build_native() -> Result<PathBuf> {
    run(Command::new("cargo")
        .args(BUILD)
        .args(["--target-dir", "target"]))?;
    Ok(root().join("target/shipped/chipwright"))
}

fn completions(native: &Path, shell: &str) -> Result<String> {
    run(Command::new(native).args(["completions", shell]))
}

/// An archive with the licences and the manual.
fn documented(system: &str, package: &str, target: &str) -> Result<Archive> {
    let mut archive = Archive::new(format!("chipwright-{}-{system}", env!("CARGO_PKG_VERSION")));
    archive.add("licences/chipwright.txt", read("LICENSE")?);
    archive.add(
        "licences/fonts.txt",
        read("crates/app/assets/font-licences.txt")?,
    );
    archive.add("licences/crates.txt", licences::of(package, target)?);
    manual::add_to(&mut archive)?;
    Ok(archive)
}

fn linux() -> Result<Archive> {
    let system = format!("linux-{}", env::consts::ARCH);
    let target = format!("{}-unknown-linux-gnu", env::consts::ARCH);
    let mut archive = documented(&system, "chipwright", &target)?;
    let native = build_native()?;
    archive.add_program("chipwright", read(&native)?);
    archive.add_program("install", read("packaging/linux/install")?);
    archive.add("README.txt", read("packaging/linux/README.txt")?);
    for (path, file) in [
        ("applications", "chipwright.desktop"),
        ("mime/packages", "chipwright.xml"),
    ] {
        let bytes = read(format!("packaging/linux/{file}"))?;
        archive.add(format!("share/{path}/{file}"), bytes);
    }
    for side in [32, 48, 128, 256] {
        archive.add(
            format!("share/icons/hicolor/{side}x{side}/apps/chipwright.png"),
            read(format!("packaging/icons/{side}.png"))?,
        );
    }
    for (shell, path) in [
        ("bash", "bash-completion/completions/chipwright"),
        ("fish", "fish/vendor_completions.d/chipwright.fish"),
        ("zsh", "zsh/site-functions/_chipwright"),
    ] {
        archive.add(format!("share/{path}"), completions(&native, shell)?);
    }
    let pages = tempfile::tempdir()?;
    run(Command::new(&native).arg("man-pages").arg(pages.path()))?;
    archive.add_folder("share/man/man1/", pages.path())?;
    Ok(archive)
}

fn windows() -> Result<Archive> {
    run(Command::new(root().join(".ci/cargo-windows")).args(BUILD))?;
    let program = read(format!("target/windows/{WINDOWS}/shipped/chipwright.exe"))?;
    let mut archive = documented("windows-x86_64", "chipwright", WINDOWS)?;
    archive.add("chipwright.exe", without_console(program.clone())?);
    archive.add("chipwright.com", program);
    archive.add("chipwright.ico", read("packaging/icons/chipwright.ico")?);
    archive.add(
        "completions.ps1",
        completions(&build_native()?, "powershell")?,
    );
    archive.add("README.txt", read("packaging/windows/README.txt")?);
    archive.add(
        "licences/mingw-w64.txt",
        read("packaging/windows/mingw-w64-licence.txt")?,
    );
    Ok(archive)
}

/// Marks a Windows program as one that gets no console, which saves linking it twice. `src/windows.rs` says why.
fn without_console(mut program: Vec<u8>) -> Result<Vec<u8>> {
    const WINDOW: u8 = 2;
    const CONSOLE: u8 = 3;
    let header = u32::from_le_bytes(program[0x3C..0x40].try_into()?) as usize;
    let (checksum, subsystem) = (header + 88, header + 92);
    if !program[header..].starts_with(b"PE\0\0") || program[subsystem] != CONSOLE {
        return Err("chipwright.exe is not a console program".into());
    }
    program[subsystem] = WINDOW;
    // Zero stands for none. Only a driver needs one.
    program[checksum..subsystem].fill(0);
    Ok(program)
}

fn website() -> Result<Archive> {
    site::build("web", "web")?;
    let mut archive = documented("site", "chipwright-web", site::TARGET)?;
    archive.add_folder("", &root().join("target/site"))?;
    Ok(archive)
}
