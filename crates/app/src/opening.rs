//! Reading the files that the user picks or drops, and remembering them.

use std::path::Path;

use chipwright_app_core::{KeptSet, OpenSet, backup};
use chipwright_level::Pack;
use chipwright_library::{Error, Purpose};
use chipwright_render::{SheetError, Tileset};
use chipwright_ui::{Batch, Host, Picked};

/// The title of the dialog that opens a set or solutions.
pub(crate) const OPEN: &str = "Open levels or solutions";
/// The title of the dialog that opens a backup.
pub(crate) const BACKUP: &str = "Merge a backup";

/// [`OpenSet::adopt`], with a warning if it fails.
pub(crate) fn adopt(host: &mut Host, pack: Pack, source: &Path) -> Option<OpenSet> {
    OpenSet::adopt(pack, source, &mut host.profile)
        .map_err(|error| host.warn(error.to_string()))
        .ok()
}

/// The set that was open last, or else the lessons.
pub(crate) fn last(host: &mut Host) -> OpenSet {
    let (set, warning) = OpenSet::last(&mut host.profile);
    warning.into_iter().for_each(|warning| host.warn(warning));
    set
}

/// Opens the set of a batch. Files that have no path to be found by again are kept in the store.
pub(crate) fn set(host: &mut Host, file: &Picked, batch: &Batch) -> Option<OpenSet> {
    let pack = host.reported(file.open_set(&batch.companions()))?;
    if matches!(file, Picked::Bytes { .. }) && !pack.levels.is_empty() {
        let others = batch
            .others
            .iter()
            .filter(|other| other.0 != Purpose::Tiles);
        let files: Vec<Picked> = [file]
            .into_iter()
            .chain(others.map(|other| &other.1))
            .cloned()
            .collect();
        KeptSet::keep(host.profile.store(), &files, &pack);
    }
    adopt(host, pack, file.name())
}

/// Draws with the user's tile sheet from now on, and on later runs too.
pub(crate) fn tileset(host: &mut Host, file: &Picked) {
    let refuse = |why: SheetError| Error::new(file.name().display(), why.to_string());
    let read = |bytes| Ok((Tileset::from_sheet(bytes).map_err(refuse)?, bytes));
    match file.bytes().as_deref().map_err(Error::clone).and_then(read) {
        Ok((tileset, bytes)) => {
            host.art.set_tileset(tileset);
            host.profile.store().keep_tile_sheet(Some(bytes));
            let name = match file {
                Picked::Path(path) => std::path::absolute(path).unwrap_or(path.clone()),
                Picked::Bytes { name, .. } => name.into(),
            };
            host.profile
                .change_settings(|settings| settings.tileset = Some(name.to_string_lossy().into()));
        }
        Err(error) => host.warn(error.to_string()),
    }
}

/// Takes up the tile sheet of the settings: the file as it is now, or where that has gone, the store's copy.
pub(crate) fn remembered_tileset(host: &mut Host) {
    let Some(name) = host.settings().tileset.clone() else {
        return;
    };
    let is_there = Path::new(&name).is_absolute() && Path::new(&name).exists();
    let sheet = match host.profile.store().tile_sheet().filter(|_| !is_there) {
        Some(bytes) => Picked::Bytes { name, bytes },
        None => Picked::Path(name.into()),
    };
    tileset(host, &sheet);
}

/// Whether it is a backup. A pipe is not looked at, as it can be read only once.
pub(crate) fn is_backup(file: &Picked) -> bool {
    !matches!(file, Picked::Path(path) if !path.is_file())
        && file.bytes().is_ok_and(|bytes| backup::is_backup(&bytes))
}

/// Merges a backup into the profile, and says what it added.
pub(crate) fn restore(host: &mut Host, file: &Picked) {
    let name = file.name().to_string_lossy();
    let merged = file
        .bytes()
        .and_then(|bytes| backup::restore(&mut host.profile, &name, &bytes));
    if let Some(restored) = host.reported(merged) {
        remembered_tileset(host);
        host.say(restored.to_string());
    }
}

/// Asks where to put a backup, and writes it.
pub(crate) fn back_up(host: &mut Host) {
    let written = backup::write(host.profile.store());
    if let Some(bytes) = host.reported(written) {
        host.files.save("Save a backup", backup::FILE_NAME, bytes);
    }
}
