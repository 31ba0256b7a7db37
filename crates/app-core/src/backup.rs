//! One file with all that a person has: a zip of the store, which merges into any other store.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use chipwright_formats::archive::{self, Archive};
use chipwright_formats::text;
use chipwright_library::{Error, Loaded, Picked, open_with_routes, read_file};
use serde::Deserialize;

use crate::store::is_plain_name;
use crate::{KeptSet, Profile, Settings, Store, community, kept_set, settings};

/// The name that is proposed for a backup.
pub const FILE_NAME: &str = "chipwright-backup.zip";

/// The member that marks a zip as a backup, and has its version.
const MANIFEST: &str = "chipwright-backup.json";
const VERSION: u32 = 1;
/// Where the copies of the recent files are, as a store of their own.
const RECENT: &str = "recent/";

#[derive(Deserialize)]
struct Manifest {
    version: u32,
    /// The path that each copy under [`RECENT`] was made from, by its source.
    #[serde(default)]
    recent: BTreeMap<String, String>,
}

/// What a backup has added to a store. It displays as a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restored {
    /// The levels that have gained a win.
    pub wins: usize,
    /// The levels that have gained something in the workbench.
    pub branches: usize,
    /// The packs that are new here.
    pub packs: usize,
    /// Other documents and files that have gained something.
    pub others: usize,
}

impl fmt::Display for Restored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count, before: &str, noun: &str| match count {
            0 => None,
            1 => Some(format!("{before}1 {noun}")),
            _ => Some(format!("{before}{count} {noun}s")),
        };
        let parts = [
            counted(self.wins, "wins on ", "level"),
            counted(self.branches, "branches on ", "level"),
            counted(self.packs, "", "pack"),
            counted(self.others, "", "other item"),
        ];
        match &parts.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => write!(f, "The backup added nothing."),
            [only] => write!(f, "The backup added {only}."),
            [most @ .., last] => write!(f, "The backup added {} and {last}.", most.join(", ")),
        }
    }
}

/// A backup of the store, with a copy of each recent file. The warnings name what is not in it.
pub fn write(store: &mut Store) -> Result<Loaded<Vec<u8>>, Error> {
    let settings = Settings::load(store);
    if let Some(sheet) = settings.tileset.filter(|_| store.tile_sheet().is_none()) {
        store.keep_tile_sheet(read_file(Path::new(&sheet)).ok().as_deref());
    }
    let (mut copies, mut recent, mut warnings) = (Store::in_memory(), BTreeMap::new(), Vec::new());
    for path in settings
        .recent
        .iter()
        .filter(|path| Path::new(path).exists())
    {
        let is_taken = |name: &str| recent.contains_key(name);
        match copy(Path::new(path), &mut copies, is_taken) {
            Ok(source) => drop(recent.insert(source, path)),
            Err(error) => warnings.push(Error::new(
                path,
                format!("it is not in the backup: {}", error.fault),
            )),
        }
    }
    let manifest = serde_json::json!({ "version": VERSION, "recent": recent });
    let mut files = vec![(MANIFEST.to_owned(), format!("{manifest:#}").into_bytes())];
    for (folder, store) in [("", &*store), (RECENT, &copies)] {
        let unreadable = |error| Error::new("the store", format!("cannot read it: {error}"));
        for name in store
            .names()
            .map_err(unreadable)?
            .iter()
            .filter(|name| is_personal(name))
        {
            let bytes = store.read_file(name).map_err(unreadable)?;
            files.extend(bytes.map(|bytes| (format!("{folder}{name}"), bytes)));
        }
    }
    let zip = archive::write(
        files
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice())),
    );
    let value = zip.map_err(|fault| Error::at("the backup", fault))?;
    Ok(Loaded { value, warnings })
}

/// Whether a backup takes it. A store's folder may hold other files too, earlier backups among them.
fn is_personal(name: &str) -> bool {
    match name.split_once('/') {
        Some((folder, _)) => ["wins", "attempts", "branches", "packs", "files"].contains(&folder),
        None => name.contains(".json") && ![MANIFEST, community::CATALOG].contains(&name),
    }
}

/// Keeps a set from the disk in `copies`, and returns its source there.
fn copy(path: &Path, copies: &mut Store, is_taken: impl Fn(&str) -> bool) -> Result<String, Error> {
    let pack = open_with_routes(path)?.value;
    let mut name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    while is_taken(&name) || is_taken(&format!("{name}.cwpack")) {
        name.insert(0, '_');
    }
    let beside = ["ccx", "cwroute"].map(|ending| {
        let name = Path::new(&name).with_extension(ending);
        (
            path.with_extension(ending),
            name.to_string_lossy().into_owned(),
        )
    });
    let read = |(path, name): (std::path::PathBuf, _)| {
        let bytes = read_file(&path).ok()?;
        Some(Picked::Bytes { name, bytes })
    };
    let mut files: Vec<Picked> = [(path.into(), name.clone())]
        .into_iter()
        .chain(beside)
        .filter_map(read)
        .collect();
    // A folder, a DAC or a script needs other files, so it goes as a text pack.
    let alone = files.first().and_then(|set| set.open_set(&files[1..]).ok());
    if alone.is_none_or(|alone| alone.value.levels.len() != pack.levels.len()) {
        files = vec![Picked::Bytes {
            name: format!("{name}.cwpack"),
            bytes: text::pack::write(&pack).into_bytes(),
        }];
    }
    let kept = KeptSet::keep(copies, &files, &pack);
    kept.map(|kept| kept.source)
        .ok_or_else(|| Error::new(name, "it cannot be copied"))
}

/// Whether these bytes are a backup, of any version.
pub fn is_backup(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
        && Archive::open(bytes)
            .is_ok_and(|(_, members)| members.iter().any(|member| member.path == MANIFEST))
}

/// Merges a backup into the profile, which loses nothing. The warnings name what could not be taken.
/// `name` serves for messages.
pub fn restore(profile: &mut Profile, name: &str, bytes: &[u8]) -> Result<Loaded<Restored>, Error> {
    let refuse = |cause: &str| Error::new(name, cause);
    if !bytes.starts_with(b"PK") {
        return Err(refuse("this is not a chipwright backup"));
    }
    let (mut zip, members) = Archive::open(bytes).map_err(|fault| Error::at(name, fault))?;
    let manifest = members.iter().find(|member| member.path == MANIFEST);
    let manifest = manifest.ok_or_else(|| refuse("this zip is not a chipwright backup"))?;
    let manifest = zip
        .read(manifest.index)
        .map_err(|fault| Error::at(name, fault))?;
    let manifest: Manifest = serde_json::from_slice(&manifest)
        .map_err(|error| refuse(&format!("{MANIFEST} is damaged ({error})")))?;
    if manifest.version > VERSION {
        let version = manifest.version;
        return Err(refuse(&format!(
            "the backup has version {version}, which needs a newer chipwright"
        )));
    }

    let (mut theirs, mut copies, mut warnings) =
        (Store::in_memory(), Store::in_memory(), Vec::new());
    let mut left_out = |member: &str, cause: String| {
        warnings.push(Error::new(
            format!("{name}/{member}"),
            format!("left out: {cause}"),
        ));
    };
    for member in members.iter().filter(|member| member.path != MANIFEST) {
        let (store, stored) = match member.path.strip_prefix(RECENT) {
            Some(stored) => (&mut copies, stored),
            None => (&mut theirs, member.path.as_str()),
        };
        let read = match is_plain_name(stored) && is_personal(stored) {
            true => zip.read(member.index).map_err(|fault| fault.to_string()),
            false => Err("a backup has no such file".into()),
        };
        let taken = read.and_then(|bytes| {
            store
                .merge(stored, &bytes)
                .map_err(|error| error.to_string())
        });
        if let Err(cause) = taken {
            left_out(&member.path, cause);
        }
    }
    adopt_copies(&mut theirs, &mut copies, &manifest.recent);

    let store = profile.store();
    let (mut restored, packs) = (Restored::default(), KeptSet::all(store).len());
    for stored in theirs.names().unwrap_or_default() {
        let bytes = theirs.read_file(&stored).ok().flatten().unwrap_or_default();
        match (store.merge(&stored, &bytes), stored.split('/').next()) {
            (Err(error), _) => left_out(&stored, error.to_string()),
            (Ok(false), _) | (_, Some("packs" | kept_set::DOCUMENT)) => {}
            (_, Some("files")) if stored != "files/tile-sheet" => {}
            (_, Some("wins")) => restored.wins += 1,
            (_, Some("branches")) => restored.branches += 1,
            _ => restored.others += 1,
        }
    }
    restored.packs = KeptSet::all(store).len().saturating_sub(packs);
    let merged = Settings::load(store);
    profile.change_settings(|settings| settings.clone_from(&merged));
    profile.refresh();
    Ok(Loaded {
        value: restored,
        warnings,
    })
}

/// Where a recent file is not on this machine, its copy takes its part, with the user's place in it.
fn adopt_copies(theirs: &mut Store, copies: &mut Store, paths: &BTreeMap<String, String>) {
    let is_here = |path: &String| Path::new(path).exists();
    for set in KeptSet::all(copies) {
        if paths.get(&set.source).is_some_and(is_here) {
            set.remove(copies);
        }
    }
    if !KeptSet::all(copies).is_empty() {
        for name in copies.names().unwrap_or_default() {
            let bytes = copies.read_file(&name).ok().flatten().unwrap_or_default();
            theirs
                .merge(&name, &bytes)
                .expect("it was merged into memory once already");
        }
    }
    if theirs
        .read_file(settings::DOCUMENT)
        .is_ok_and(|found| found.is_some())
    {
        theirs.update(settings::DOCUMENT, |settings: &mut Settings| {
            settings.recent.retain(is_here);
            for (source, path) in paths.iter().filter(|(_, path)| !is_here(path)) {
                if let Some(place) = settings.places.remove(path) {
                    settings.places.insert(source.clone(), place);
                }
                if settings.open.as_ref() == Some(path) {
                    settings.open = Some(source.clone());
                }
            }
        });
    }
}
