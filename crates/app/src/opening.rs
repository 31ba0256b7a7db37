//! Reading the files that the user picks or drops.

use std::path::{Path, PathBuf};

use chipwright_app_core::OpenSet;
use chipwright_formats::FileKind;
use chipwright_library::{
    Error, Loaded, Solutions, open_set, open_solutions, read_file, read_set, read_solutions,
};
use chipwright_render::Tileset;
use chipwright_ui::{Host, Picked};

/// The title of the dialog that opens a set or solutions.
pub(crate) const OPEN: &str = "Open levels or solutions";
const MOST_WARNINGS: usize = 2;

/// What a file is for. Files that are dropped together are opened in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Levels,
    Solutions,
    Tiles,
}

pub(crate) fn name_of(file: &Picked) -> PathBuf {
    match file {
        Picked::Path(path) => path.clone(),
        Picked::Bytes { name, .. } => name.into(),
    }
}

fn bytes_of(file: &Picked) -> Result<Vec<u8>, Error> {
    match file {
        Picked::Path(path) => read_file(path),
        Picked::Bytes { bytes, .. } => Ok(bytes.clone()),
    }
}

/// Tells by its content. Whatever is in doubt is tried as levels, whose reader says what is wrong.
pub(crate) fn purpose(file: &Picked) -> Purpose {
    let bytes = bytes_of(file).unwrap_or_default();
    match FileKind::of(&bytes) {
        _ if bytes.starts_with(b"BM") || bytes.starts_with(b"\x89PNG") => Purpose::Tiles,
        Ok(FileKind::Tws | FileKind::JsonRoute | FileKind::TextRoute) => Purpose::Solutions,
        _ => Purpose::Levels,
    }
}

/// The value, once the user has been told of any error or the first few warnings.
fn told<T>(host: &mut Host, read: Result<Loaded<T>, Error>) -> Option<T> {
    let loaded = read
        .inspect_err(|error| host.warn(error.to_string()))
        .ok()?;
    for warning in loaded.warnings.iter().take(MOST_WARNINGS) {
        host.warn(warning.to_string());
    }
    if loaded.warnings.len() > MOST_WARNINGS {
        host.warn(format!(
            "And {} more warnings, which `chipwright info` lists.",
            loaded.warnings.len() - MOST_WARNINGS
        ));
    }
    Some(loaded.value)
}

pub(crate) fn set(host: &mut Host, file: &Picked) -> Option<OpenSet> {
    let read = match file {
        Picked::Path(path) => open_set(path),
        Picked::Bytes { name, bytes } => read_set(name, bytes),
    };
    let pack = told(host, read)?;
    adopt(host, pack, &name_of(file))
}

/// Opens a set that has been read, and notes it among the recent files.
pub(crate) fn adopt(
    host: &mut Host,
    pack: chipwright_level::Pack,
    source: &Path,
) -> Option<OpenSet> {
    let Some(set) = OpenSet::new(pack, source, &host.profile) else {
        host.warn(format!("{} has no levels.", source.display()));
        return None;
    };
    if let Some(path) = set.path().as_deref().and_then(Path::to_str) {
        host.profile
            .change_settings(|settings| settings.note_recent(path));
    }
    Some(set)
}

pub(crate) fn solutions(host: &mut Host, set: &OpenSet, file: &Picked) -> Option<Solutions> {
    let read = match file {
        Picked::Path(path) => open_solutions(path, set.pack(), Some(set.index())),
        Picked::Bytes { name, bytes } => read_solutions(name, bytes, set.pack(), Some(set.index())),
    };
    told(host, read)
}

/// Draws with the user's tile sheet from now on, and on a desktop on later runs too.
pub(crate) fn tileset(host: &mut Host, file: &Picked) {
    let name = name_of(file);
    let read = |bytes: Vec<u8>| {
        Tileset::from_sheet(&bytes).map_err(|error| Error::new(name.display(), error.to_string()))
    };
    match bytes_of(file).and_then(read) {
        Ok(tileset) => {
            host.art.set_tileset(tileset);
            if let Picked::Path(path) = file {
                let path = std::path::absolute(path)
                    .ok()
                    .and_then(|path| path.to_str().map(String::from));
                host.profile
                    .change_settings(|settings| settings.tileset.clone_from(&path));
            }
        }
        Err(error) => host.warn(error.to_string()),
    }
}
