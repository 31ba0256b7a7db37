//! Reading the files that the user picks or drops.

use std::path::Path;

use chipwright_app_core::OpenSet;
use chipwright_library::Error;
use chipwright_render::{SheetError, Tileset};
use chipwright_ui::{Host, Picked};

/// The title of the dialog that opens a set or solutions.
pub(crate) const OPEN: &str = "Open levels or solutions";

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

/// Draws with the user's tile sheet from now on, and on a desktop on later runs too.
pub(crate) fn tileset(host: &mut Host, file: &Picked) {
    let refuse = |why: SheetError| Error::new(file.name().display(), why.to_string());
    match file
        .bytes()
        .and_then(|bytes| Tileset::from_sheet(&bytes).map_err(refuse))
    {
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
