//! Opening a level set, whatever its format.

use std::path::Path;

use chipwright_formats::{
    FileKind, Place, c2g, c2m, ccx, dac, dat, decode_text,
    text::pack::{self, Document},
    unknown_signature,
};
use chipwright_level::{Pack, Ruleset};

use crate::{
    Error, Loaded, built_in, disk,
    error::{Warnings, some_of},
    names_built_in, read_solutions,
    script::{self, Wanted},
    settle,
    solution_file::routes_of_set,
    tree::{Tree, folder_of, has_extension, stem},
};

/// Opens a DAT, CCL, DAC, C2M, C2G, zip, folder or text pack, or a built-in pack by its name.
/// `sets.zip/one.dat` picks one of several sets in a zip.
pub fn open_set(path: impl AsRef<Path>) -> Result<Loaded<Pack>, Error> {
    let path = path.as_ref();
    let name = path.to_string_lossy();
    let mut warnings = Warnings::default();
    let pack = if path.is_dir() {
        from_tree(&Tree::disk(path), &name, &mut warnings)?
    } else if names_built_in(path) {
        built_in(&name)?
    } else if let Some((zip, member)) = inside_zip(path) {
        let (zip_name, bytes) = (zip.to_string_lossy(), disk::read_file(zip)?);
        let tree = Tree::zip(&zip_name, &bytes)?;
        let member = tree
            .find(&member)
            .ok_or_else(|| Error::new(&name, "the zip has no such file"))?;
        let mut pack = from_member(&tree, &member, &mut warnings)?;
        pack.sources.archive = Some(bytes[..].into());
        pack
    } else {
        let tree = Tree::disk(path.parent().unwrap_or(Path::new("")));
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        from_file(&tree, &file, &disk::read_file(path)?, &mut warnings)?
    };
    Ok(warnings.beside(pack))
}

/// Reads a set from the bytes of one file, whose name serves for messages.
pub fn read_set(name: &str, bytes: &[u8]) -> Result<Loaded<Pack>, Error> {
    read_among(name, bytes, &Tree::loose(&[]))
}

/// Reads a set, looking in `tree` for any files that go with it.
pub(crate) fn read_among(name: &str, bytes: &[u8], tree: &Tree) -> Result<Loaded<Pack>, Error> {
    let mut warnings = Warnings::default();
    let pack = from_file(tree, name, bytes, &mut warnings)?;
    Ok(warnings.beside(pack))
}

/// Gives a DAT's levels the solutions in the route file of the same name, where the editor keeps them.
/// `set` is the DAT, or a DAC that names it.
pub(crate) fn add_routes_beside(
    tree: &Tree,
    set: &str,
    pack: &mut Pack,
    warnings: &mut Vec<Error>,
) {
    let named = || {
        dat_of(
            tree,
            set,
            &dac::read(&tree.read(set).ok()?).ok()?.value.file,
        )
    };
    let named = has_extension(set, &["dac"]).then(named).flatten();
    let dat = named.as_deref().unwrap_or(set);
    let found = tree.find(&beside(dat, "cwroute"));
    let Some(path) = found.filter(|_| has_extension(dat, &["dat", "ccl"])) else {
        return;
    };
    match tree
        .read(&path)
        .and_then(|bytes| routes_of_set(&tree.label(&path), &bytes, pack))
    {
        Ok(routes) => {
            warnings.extend(routes.warnings);
            routes.value.add_to(pack);
        }
        Err(error) => warnings.push(error),
    }
}

fn inside_zip(path: &Path) -> Option<(&Path, String)> {
    let zip = path
        .ancestors()
        .find(|above| above.exists())
        .filter(|&zip| zip != path && zip.is_file())?;
    Some((
        zip,
        path.strip_prefix(zip).ok()?.to_str()?.replace('\\', "/"),
    ))
}

fn from_file(
    tree: &Tree,
    path: &str,
    bytes: &[u8],
    warnings: &mut Warnings,
) -> Result<Pack, Error> {
    let label = tree.label(path);
    let refuse = |cause: &str| Err(Error::new(&label, cause));
    let mut pack = match FileKind::of(bytes).map_err(|fault| Error::at(&label, fault))? {
        FileKind::Dat => from_dat(tree, path, bytes, warnings)?,
        FileKind::TextPack => read_text_pack(&label, bytes)?,
        FileKind::C2m => {
            let mut pack = Pack::new(Ruleset::Steam);
            pack.levels
                .push(warnings.take(&label, c2m::read(bytes, path))?);
            pack
        }
        FileKind::Zip if matches!(tree, Tree::Zip { .. }) => {
            return refuse("a zip inside a zip is not opened");
        }
        FileKind::Zip => {
            let mut pack = from_tree(&Tree::zip(&label, bytes)?, &label, warnings)?;
            pack.sources.archive = Some(bytes.into());
            pack.origin = pack.origin.or(pack.sources.archive.clone());
            pack
        }
        FileKind::Dac | FileKind::OtherText if has_extension(path, &["c2g"]) => {
            script::load(tree, path, bytes, warnings)?
        }
        FileKind::Dac => from_dac(tree, path, bytes, warnings)?,
        FileKind::OtherText if has_extension(path, &["dac"]) => {
            from_dac(tree, path, bytes, warnings)?
        }
        FileKind::OtherText if has_extension(path, &["cwpack"]) => read_text_pack(&label, bytes)?,
        FileKind::OtherText => {
            let cause = "a text pack starts with `chipwright pack 1`, and a script is named .c2g";
            return refuse(&format!("{}; {cause}", unknown_signature(bytes)));
        }
        FileKind::Ccx => {
            return refuse("a CCX file holds only a set's story; open the DAT file beside it");
        }
        _ => return refuse("this file holds solutions, not levels; give the level set first"),
    };
    if pack.name.is_empty() && !matches!(FileKind::of(bytes), Ok(FileKind::TextPack)) {
        pack.name = stem(path).to_owned();
    }
    Ok(pack)
}

/// Gives each solution that has no stated time its true one.
pub(crate) fn settle_document(document: &mut Document) {
    for &(level, solution) in &document.untimed {
        let level = &mut document.pack.levels[level];
        let mut replay = level.solutions[solution].clone();
        settle(level, &mut replay);
        level.solutions[solution] = replay;
    }
}

pub(crate) fn read_text_pack(label: &str, bytes: &[u8]) -> Result<Pack, Error> {
    let text = decode_text(bytes);
    let mut document =
        pack::read_document(&text).map_err(|fault| Error::in_text(label, fault, &text))?;
    settle_document(&mut document);
    Ok(document.pack)
}

/// The path of a file that goes with a DAT.
pub(crate) fn beside(dat: &str, extension: &str) -> String {
    format!("{}{}.{extension}", folder_of(dat), stem(dat))
}

fn from_dat(tree: &Tree, path: &str, bytes: &[u8], warnings: &mut Warnings) -> Result<Pack, Error> {
    let mut pack = warnings.take(&tree.label(path), dat::read(bytes))?;
    if let Some(story) = tree
        .find(&beside(path, "ccx"))
        .filter(|found| found != path)
        && let Err(fault) = tree
            .read(&story)
            .map_err(|error| error.fault)
            .and_then(|bytes| ccx::apply(&bytes, &mut pack))
    {
        warnings.add(
            &tree.label(&story),
            fault.place,
            format!("{}; the set loads without it", fault.cause),
        );
    }
    Ok(pack)
}

/// The path of the `file` that the DAC at `path` names.
fn dat_of(tree: &Tree, path: &str, file: &str) -> Option<String> {
    let within = |folder| tree.find(&format!("{}{folder}{file}", folder_of(path)));
    ["", "../data/", "data/"].into_iter().find_map(within)
}

fn from_dac(tree: &Tree, path: &str, bytes: &[u8], warnings: &mut Warnings) -> Result<Pack, Error> {
    let label = tree.label(path);
    let dac = warnings.take(&label, dac::read(bytes))?;
    let dat_path = dat_of(tree, path, &dac.file).ok_or_else(|| {
        Error::new(
            &label,
            format!(
                "its DAT file, {}, is not beside it, or in ../data or data",
                dac.file
            ),
        )
    })?;
    let mut bytes = tree.read(&dat_path)?;
    FileKind::of(&bytes).map_err(|fault| Error::at(tree.label(&dat_path), fault))?;
    if dac.fix_lynx {
        match dac::fix_lynx(&bytes) {
            Some(fixed) => bytes = fixed,
            None => warnings.add(
                &label,
                Place::File,
                "fixlynx is only for the Microsoft CHIPS.DAT, and is ignored",
            ),
        }
    }
    let mut pack = from_dat(tree, &dat_path, &bytes, warnings)?;
    pack.ruleset = dac.ruleset.unwrap_or(pack.ruleset);
    pack.last_level = dac.last_level.map(u32::from);
    Ok(pack)
}

/// One set of a zip or folder, with the solutions of each TWS file there that fits it.
fn from_member(tree: &Tree, path: &str, warnings: &mut Warnings) -> Result<Pack, Error> {
    let mut pack = from_file(tree, path, &tree.read(path)?, warnings)?;
    let is_named_alike = |tws: &&String| {
        stem(tws)
            .to_lowercase()
            .contains(&stem(path).to_lowercase())
    };
    for tws in tree
        .list()?
        .iter()
        .filter(|path| has_extension(path, &["tws"]))
        .filter(is_named_alike)
        .take(8)
    {
        if let Ok(loaded) = tree
            .read(tws)
            .and_then(|bytes| read_solutions(&tree.label(tws), &bytes, &pack, None))
        {
            warnings.0.extend(loaded.warnings);
            loaded.value.add_to(&mut pack);
        }
    }
    add_routes_beside(tree, path, &mut pack, &mut warnings.0);
    Ok(pack)
}

/// The script that makes a set of a zip or folder, if it has any.
pub(crate) fn main_script<'a>(tree: &Tree, paths: &'a [String]) -> Option<&'a String> {
    let scripts = paths.iter().filter(|path| has_extension(path, &["c2g"]));
    let names_game = |path: &str| {
        tree.read(path)
            .is_ok_and(|bytes| c2g::starts_with_game(&bytes))
    };
    let is_only = scripts.clone().count() == 1;
    scripts.min_by_key(|path| (!is_only && !names_game(path), path.matches('/').count()))
}

fn from_tree(tree: &Tree, name: &str, warnings: &mut Warnings) -> Result<Pack, Error> {
    let paths = tree.list()?;
    let with = |extensions: &[&str]| -> Vec<&String> {
        paths
            .iter()
            .filter(|path| has_extension(path, extensions))
            .collect()
    };
    let offer_others = |warnings: &mut Warnings, chosen: &String, all: Vec<&String>| {
        let others: Vec<_> = all
            .into_iter()
            .filter(|&path| path != chosen)
            .map(|path| tree.label(path))
            .collect();
        if !others.is_empty() {
            let cause = format!(
                "it holds several sets, and this is {chosen}; to open another, name it: {}",
                some_of(others.iter())
            );
            warnings.add(name, Place::File, cause);
        }
    };
    if let Some(path) = main_script(tree, &paths) {
        let is_set = |other: &&String| {
            *other == path
                || tree
                    .read(other)
                    .is_ok_and(|bytes| c2g::starts_with_game(&bytes))
        };
        offer_others(
            warnings,
            path,
            with(&["c2g"]).into_iter().filter(is_set).collect(),
        );
        return script::load(tree, path, &tree.read(path)?, warnings);
    }
    let mut levels = with(&["c2m"]);
    levels.sort_by(|a, b| natord::compare(a, b));
    let levels: Vec<_> = levels.into_iter().map(|path| Wanted::file(path)).collect();
    if !levels.is_empty() {
        let mut pack = script::load_levels(tree, name, levels, warnings)?;
        pack.name = stem(name).to_owned();
        return Ok(pack);
    }
    let sets = with(&["dat", "ccl", "cwpack"]);
    let &first = sets.first().ok_or_else(|| {
        Error::new(
            name,
            "no levels found: it holds no C2G, C2M, DAT or text pack",
        )
    })?;
    offer_others(warnings, first, sets);
    let mut pack = from_member(tree, first, warnings)?;
    let configures = |path: &String| {
        let dac = dac::read(&tree.read(path).ok()?).ok()?.value;
        first[folder_of(first).len()..]
            .eq_ignore_ascii_case(&dac.file)
            .then_some(dac)
    };
    if let Some(dac) = with(&["dac"]).into_iter().find_map(configures) {
        pack.ruleset = dac.ruleset.unwrap_or(pack.ruleset);
        pack.last_level = dac.last_level.map(u32::from);
    }
    Ok(pack)
}
