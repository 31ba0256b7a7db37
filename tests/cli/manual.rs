//! The manual is true: its sessions run as shown, its sample packs win, and its links lead somewhere.

use std::{fs, path::Path};

use chipwright_check::Code;

use crate::run::{Desk, files_in, in_repository};

fn pages() -> Vec<(String, String)> {
    let folders =
        ["docs", "docs/reference"].map(|folder| in_repository(folder).display().to_string());
    let paths = folders.iter().flat_map(|folder| files_in(folder, ".md"));
    paths
        .chain([in_repository("README.md").display().to_string()])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// A `shell-session` block is commands with their output, in which a line of `...` stands for any lines.
#[test]
fn sessions_print_what_the_manual_shows() {
    let mut commands = 0;
    for (path, page) in pages() {
        let desk = Desk::new();
        if let Some(pack) = blocks(&page, "cwpack").first() {
            desk.write("mine.cwpack", pack);
        }
        for session in blocks(&page, "shell-session")
            .iter()
            .flat_map(|block| block.split("$ chipwright ").skip(1))
        {
            let (words, shown) = session.split_once('\n').unwrap();
            let ran = desk.run(words);
            let printed = ran.err + &ran.out;
            let mut rest = printed.as_str();
            for piece in shown.split("...\n") {
                rest = rest
                    .split_once(piece)
                    .unwrap_or_else(|| {
                        panic!("{path}: `{words}` printed:\n{printed}\nand not:\n{piece}")
                    })
                    .1;
            }
            assert!(
                ran.status != Some(2) || shown.contains("error:"),
                "{path}: `{words}`: {printed}"
            );
            commands += 1;
        }
    }
    assert!(commands >= 10);
}

#[test]
fn the_sample_pack_and_route_win() {
    let desk = Desk::new();
    for (page, language) in [("text-pack", "cwpack"), ("routes", "cwroute")] {
        let page = fs::read_to_string(in_repository(&format!("docs/{page}.md"))).unwrap();
        desk.write(&format!("sample.{language}"), blocks(&page, language)[0]);
    }
    for words in [
        "verify sample.cwpack --all --json",
        "verify sample.cwpack sample.cwroute --all --json",
    ] {
        assert_eq!(desk.run(words).exits(0).json()["won"], 2);
    }
}

#[test]
fn every_problem_code_is_documented() {
    let page = fs::read_to_string(in_repository("docs/checks.md")).unwrap();
    for code in Code::ALL {
        assert!(
            page.contains(&format!("\n| `{}` |", code.name())),
            "{}",
            code.name()
        );
    }
}

#[test]
fn links_lead_to_files_that_exist() {
    for (path, page) in pages() {
        let prose: String = page.split('`').step_by(2).collect();
        for target in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                target.contains("://")
                    || Path::new(&path).with_file_name(target).exists()
                    || target.is_empty(),
                "{path}: {target}"
            );
        }
    }
}

/// Why PowerShell would give the program other words than a Unix shell does, if it would.
fn trouble_in_powershell(example: &str) -> Option<&'static str> {
    let unquoted: String = example.split(['\'', '"']).step_by(2).collect();
    let command = unquoted.split(" #").next()?;
    [
        (" @", "drops a word that begins with @"),
        ("&&", "has no && before version 7"),
        (" <", "has no <"),
        (" \\", "does not join lines with a backslash"),
        ("$", "has other variables"),
        ("{", "takes braces for code"),
    ]
    .into_iter()
    .find_map(|(sign, why)| command.contains(sign).then_some(why))
}

#[test]
fn examples_suit_powershell() {
    let desk = Desk::new();
    desk.run("man-pages man").exits(0);
    let man = files_in(&desk.path("man").display().to_string(), ".1");
    let helps = man.into_iter().map(|path| {
        let page = fs::read_to_string(&path).unwrap();
        (path, page.replace("\\*(Aq", "'").replace("\\-", "-"))
    });
    let mut examples = 0;
    for (path, page) in pages().into_iter().chain(helps) {
        let pieces = page.split(['\n', '`']);
        let pieces = pieces.map(|piece| piece.trim_start_matches([' ', '$']));
        for example in pieces.filter(|piece| piece.starts_with("chipwright ")) {
            assert_eq!(trouble_in_powershell(example), None, "{path}: {example}");
            examples += 1;
        }
    }
    assert!(examples > 100);
    assert!(trouble_in_powershell("chipwright info @lessons").is_some());
}
