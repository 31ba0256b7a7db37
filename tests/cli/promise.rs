//! The promise itself: whatever an output held is afterwards still there, or in a named backup, or
//! the command was refused.

use std::{collections::BTreeMap, fs, path::Path};

use chipwright_formats::{
    archive::{self, Archive},
    decode_text,
};
use chipwright_level::{Pack, Ruleset};
use chipwright_library::{
    SolutionFormat, Solutions, encode_set, encode_solutions, open_set, open_solutions, read_set,
};
use chipwright_rules::play;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::run::Desk;

const COMMANDS: &[&str] = &[
    "solve ours.cwpack --state-limit 3000 -j 1",
    "solve ours.cwpack -l 1 --state-limit 3000 -j 1",
    "optimize ours.cwpack ours.cwpack -l 1 --state-limit 3000 -j 1",
    "optimize ours.cwpack {} --state-limit 3000 -j 1",
    "convert ours.cwpack --lossy",
    "convert ours.cwpack -l 1 --lossy",
    "convert {} one.txt --set ours.cwpack -l 1 --lossy",
    "convert {} one.txt -l 1 --lossy",
    "convert ours.cwpack {} --lossy",
];
const OUTPUTS: &[&str] = &[
    "out.tws",
    "out.cwroute",
    "out.cwpack",
    "out.zip",
    "out.c2m",
    "out.dat",
    "out.json",
    "out.txt",
];

/// Corridors whose titles, passwords and maps are few enough to clash between two sets.
fn levels() -> impl Strategy<Value = String> {
    let level = (
        select(&["A", "B", "C"][..]),
        select(&["", "", "password: WORD\n"][..]),
        1..4usize,
        0..3usize,
    );
    let text = |(title, password, length, waits): (&str, &str, usize, usize)| {
        format!(
            "// About {title}.\nlevel: {title}\n{password}map: @{}E\nsolution: {}{}R\n",
            ".".repeat(length),
            "_".repeat(waits),
            length + 1
        )
    };
    vec(level.prop_map(text), 1..4).prop_map(|levels| levels.concat())
}

/// Leaves a file of the owner's in this format, with something of its own besides levels and solutions.
fn leave(desk: &Desk, name: &str, owner: &mut Pack) {
    let format = SolutionFormat::of(Path::new(name)).unwrap();
    if [".c2m", ".json", ".txt"]
        .iter()
        .any(|ending| name.ends_with(ending))
    {
        owner.levels.truncate(1);
    }
    let encoded = match format {
        SolutionFormat::Set(format) => encode_set(owner, format),
        _ => encode_solutions(owner, &Solutions::of_pack(owner), format),
    };
    let Ok(mut encoded) = encoded else { return };
    if name.ends_with(".zip") {
        let (mut zip, members) = Archive::open(&encoded.bytes).unwrap();
        let mut files: Vec<_> = members
            .into_iter()
            .map(|member| (member.path, zip.read(member.index).unwrap()))
            .collect();
        files.push(("readme.txt".into(), b"Mine".into()));
        encoded.bytes = archive::write(
            files
                .iter()
                .map(|(path, bytes)| (path.as_str(), &bytes[..])),
        )
        .unwrap();
    } else if name.ends_with(".cwroute") {
        encoded.bytes.extend(b"// My notes.\n");
    }
    encoded.write(&desk.path(name)).unwrap();
}

/// Each thing that a file holds, with a time that must not get worse. `None` if it cannot be read.
fn inventory(path: &Path, owner: &Pack, may_warn: bool) -> Option<BTreeMap<String, u32>> {
    let (mut things, bytes) = (BTreeMap::new(), fs::read(path).ok()?);
    let set = open_set(path)
        .ok()
        .filter(|set| may_warn || set.warnings.is_empty())
        .map(|set| set.value);
    let solutions = match &set {
        Some(set) => Solutions::of_pack(set),
        None => {
            open_solutions(path, owner, (owner.levels.len() == 1).then_some(0))
                .ok()
                .filter(|read| may_warn || read.warnings.is_empty())?
                .value
        }
    };
    for (index, level) in set.as_ref().unwrap_or(owner).levels.iter().enumerate() {
        let level_name = format!("{} {:?}", level.title, level.board);
        // A DAT's author is in its CCX file, which is judged by itself.
        let author = |set: &Pack| {
            if set.sources.ccx.is_some() {
                String::new()
            } else {
                set.author.clone()
            }
        };
        things.extend(
            set.as_ref()
                .map(|set| (format!("{level_name} by {}", author(set)), 0)),
        );
        for replay in solutions.for_level(index) {
            let win = play(level, replay.ruleset, replay)
                .ok()
                .filter(|report| report.won());
            let best = things
                .entry(format!("{level_name} under {}", replay.ruleset))
                .or_insert(u32::MAX);
            *best = win.map_or(*best, |win| win.ticks.min(*best));
        }
    }
    things.extend(
        decode_text(&bytes)
            .lines()
            .filter(|line| line.starts_with("// "))
            .map(|comment| (comment.into(), 0)),
    );
    things.extend(
        Archive::open(&bytes)
            .into_iter()
            .flat_map(|(_, members)| members)
            .filter(|member| member.path == "readme.txt")
            .map(|member| (member.path, 0)),
    );
    Some(things)
}

fn files(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(desk.path(""))
        .unwrap()
        .map(|entry| entry.unwrap());
    entries
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn whatever_an_output_held_is_kept_or_backed_up_or_the_command_is_refused(
        command in select(COMMANDS),
        output in select(OUTPUTS),
        ours in levels(),
        theirs in prop::option::of(levels()),
        rulesets in select(&[[0, 0], [0, 0], [1, 1], [0, 1], [3, 3]][..]),
        damage in prop::option::weighted(0.2, any::<(Index, Index)>()),
    ) {
        let is_steam = output.ends_with(".zip") || output.ends_with(".c2m");
        let [our_rules, their_rules] = rulesets.map(|nth| if is_steam { Ruleset::Steam } else { Ruleset::ALL[nth] });
        let text = |author, rules, levels: &str| format!("chipwright pack 1\nauthor: {author}\nruleset: {rules}\n{levels}");
        let desk = Desk::new();
        desk.write("ours.cwpack", text("Us", our_rules, &ours));
        desk.write("one.txt", "4R");
        let mut owner = read_set("owner", text("Them", their_rules, theirs.as_ref().unwrap_or(&ours)).as_bytes()).unwrap().value;
        leave(&desk, output, &mut owner);
        if let (Ok(mut bytes), Some((byte, bit))) = (fs::read(desk.path(output)), damage) {
            *byte.get_mut(&mut bytes) ^= 1 << bit.index(8);
            desk.write(output, bytes);
        }

        let (before, held) = (files(&desk), inventory(&desk.path(output), &owner, false));
        let ran = desk.run_on(&format!("{command} -o {output}"), &[output]);
        let after = files(&desk);
        if ran.status == Some(2) {
            prop_assert!(before == after, "status 2, but a file changed: {ran:?}");
            return Ok(());
        }
        prop_assert!(matches!(ran.status, Some(0 | 1)), "{ran:?}");
        let is_safe = |name: &str| before.get(name).is_none_or(|old| {
            after.iter().any(|(copy, bytes)| bytes == old && (copy == name || ran.out.contains(copy) || ran.err.contains(copy)))
        });
        let holds = inventory(&desk.path(output), &owner, true).unwrap_or_default();
        let is_kept = match &held {
            Some(held) => held.iter().all(|(thing, time)| holds.get(thing).is_some_and(|now| now <= time)),
            // Part of it is beyond reading, so nothing may have been taken out.
            None => after[output].len() >= before.get(output).map_or(0, Vec::len) && !command.starts_with("convert ours"),
        };
        prop_assert!(is_safe("out.ccx") && (is_safe(output) || is_kept), "{ran:?}\n{}", decode_text(&after[output]));
    }
}
