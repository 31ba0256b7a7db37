//! Steam sets: the levels that a script names, or simply every C2M file.

use std::collections::HashSet;

use chipwright_formats::{
    Place,
    c2g::{self, Progress, Step},
    c2m,
    limits::{self, Budget},
};
use chipwright_level::{Level, Pack, Ruleset};
use rayon::prelude::*;

use crate::{
    Error,
    error::Warnings,
    tree::{Tree, folder_of, stem},
};

/// A level to be loaded.
pub(crate) struct Wanted {
    path: String,
    /// The script that names it, and the line.
    named_at: Option<(String, usize)>,
    prologue: Vec<String>,
    /// The scripts' code since the level before, a piece for each script.
    code: Vec<String>,
}

impl Wanted {
    pub(crate) fn file(path: &str) -> Self {
        Self {
            path: path.to_owned(),
            named_at: None,
            prologue: Vec::new(),
            code: Vec::new(),
        }
    }
}

fn beside(script: &str, path: &str) -> String {
    if path.starts_with('/') {
        path.to_owned()
    } else {
        format!("{}{path}", folder_of(script))
    }
}

/// The set that the script at `path` describes, following each `chain` once.
pub(crate) fn load(
    tree: &Tree,
    path: &str,
    bytes: &[u8],
    warnings: &mut Warnings,
) -> Result<Pack, Error> {
    let label = tree.label(path);
    let script = warnings.take(&label, c2g::read(bytes))?;
    let mut statements = script.statements;
    let mut seen = HashSet::from([path.to_owned()]);
    let mut stack = vec![(path.to_owned(), script.steps.into_iter().zip(script.code))];
    let (mut scripts, mut code) = (vec![(path.to_owned(), bytes.into())], Vec::new());
    let (mut wanted, mut pages) = (Vec::new(), Vec::new());
    while let Some((current, steps)) = stack.last_mut() {
        let step = steps.next().map(|(step, lines)| {
            code.push(lines);
            step
        });
        match step {
            None => drop(stack.pop()),
            Some(Step::Page(page)) => pages.push(page),
            Some(Step::Map(_)) if wanted.len() == limits::LEVELS => {
                return Err(Error::new(
                    label,
                    "the script names more than the limit of 100,000 levels",
                ));
            }
            Some(Step::Map(map)) => wanted.push(Wanted {
                path: beside(current, &map.path),
                named_at: Some((current.clone(), map.line)),
                prologue: std::mem::take(&mut pages),
                code: std::mem::take(&mut code),
            }),
            Some(Step::Chain(chain)) => match tree.find(&beside(current, &chain.path)) {
                Some(next) if seen.insert(next.clone()) => {
                    let bytes = tree.read(&next)?;
                    let script = warnings.take(&tree.label(&next), c2g::read(&bytes))?;
                    scripts.push((next.clone(), bytes.into()));
                    statements += script.statements;
                    if statements > limits::SCRIPT_STATEMENTS {
                        return Err(Error::new(
                            label,
                            "its chained scripts run more than the limit of 1,000,000 statements without reaching a level",
                        ));
                    }
                    stack.push((next, script.steps.into_iter().zip(script.code)));
                }
                Some(_) => {}
                None => warnings.add(
                    &tree.label(current),
                    Place::Line(chain.line),
                    format!("the script {} is missing", chain.path),
                ),
            },
        }
    }
    let mut pack = load_levels(tree, &label, wanted, warnings)?;
    pack.name = script
        .name
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| stem(path).to_owned());
    (pack.author, pack.description) = (script.author, script.description);
    pack.sources.scripts = scripts;
    if let Some(last) = pack.levels.last_mut() {
        last.story.epilogue = pages;
    }
    Ok(pack)
}

/// Reads the levels on all threads. One that fails leaves a gap in the numbers.
pub(crate) fn load_levels(
    tree: &Tree,
    set: &str,
    wanted: Vec<Wanted>,
    warnings: &mut Warnings,
) -> Result<Pack, Error> {
    let budget = Budget::default();
    let load = |wanted: &Wanted| -> Result<(Level, Warnings), Error> {
        let path = tree
            .find(&wanted.path)
            .ok_or_else(|| Error::new(&wanted.path, "there is no such file"))?;
        let (bytes, mut warnings) = (tree.read(&path)?, Warnings::default());
        let level = warnings.take(&tree.label(&path), c2m::read(&bytes, &path));
        // What fails counts too, or a script could name one large file for ever.
        let _ = match &level {
            Ok(level) => budget.spend_on_level(level),
            Err(_) => budget.spend(bytes.len() + (1 << 18)),
        };
        Ok((level?, warnings))
    };
    let loaded: Result<Vec<_>, _> = wanted
        .par_iter()
        .map(|wanted| budget.spend(0).map(|()| load(wanted)))
        .collect();
    let loaded = budget
        .spend(0)
        .and(loaded)
        .map_err(|fault| Error::at(set, fault))?;

    let mut pack = Pack::new(Ruleset::Steam);
    let (mut first_failure, mut progress) = (None, Progress::default());
    for ((number, wanted), mut result) in (1..).zip(wanted).zip(loaded) {
        wanted.code.iter().for_each(|code| progress.run(code));
        progress.enter(result.as_mut().ok().map(|(level, _)| level));
        match result {
            Ok((mut level, more)) => {
                level.story.prologue = wanted.prologue;
                pack.levels.push(level);
                warnings.0.extend(more.0);
            }
            Err(error) => {
                let error = match wanted.named_at {
                    Some((script, line)) => {
                        let cause = format!(
                            "level {number}, {}, is left out: {}",
                            wanted.path, error.fault
                        );
                        Error::at(tree.label(&script), Place::Line(line).fault(cause))
                    }
                    None => error,
                };
                first_failure.get_or_insert_with(|| error.clone());
                warnings.0.push(error);
            }
        }
    }
    let depends = |level: &Level| level.setting.unmodelled && c2m::unknown_tiles(level).is_empty();
    if let Some(index) = pack.levels.iter().position(depends) {
        let cause = "how it starts depends on earlier wins, on chance or on a jump; what cannot be known is left as usual";
        warnings.add(set, Place::Level(index + 1), cause);
    }
    match first_failure {
        _ if !pack.levels.is_empty() => Ok(pack),
        Some(error) => Err(Error::new(
            set,
            format!("no level loads; the first failure is {error}"),
        )),
        None => Err(Error::new(
            set,
            "no levels found: the script has no `map` line",
        )),
    }
}
