//! Writing over a file loses nothing that it held.

use std::{fs, process::Stdio, thread::sleep, time::Duration};

use chipwright_formats::{archive::Archive, tws};
use chipwright_level::Ruleset;

use crate::run::{BINARY, Desk, column, data};

const QUICKLY: &str = "--state-limit 20000 --jobs 1";

#[test]
fn another_sets_pack_or_routes_are_refused_by_name() {
    let desk = Desk::of_case("other-pack");
    for target in ["b.cwpack", "routes.cwroute"] {
        let before = desk.read(target);
        desk.run(&format!("solve a.cwpack -o {target}"))
            .refuses(&format!("{target}: not written, since it"));
        assert_eq!(desk.read(target), before);
    }
}

#[test]
fn optimizing_in_place_keeps_comments_and_other_routes() {
    let desk = Desk::of_case("route-comments");
    desk.write("r.cwroute", desk.text("r.cwroute").replace('\n', "\r\n"));
    let before = desk.text("r.cwroute");
    desk.run(&format!(
        "optimize a.cwpack r.cwroute -o r.cwroute {QUICKLY}"
    ))
    .exits(0);
    let after = desk.text("r.cwroute");
    assert!(
        before
            .split_inclusive('\n')
            .all(|line| after.contains(line)),
        "{after}"
    );
    assert_eq!(desk.verified("a.cwpack r.cwroute -l 1", "ticks"), [8]);
    assert_eq!(
        desk.verified("a.cwpack r.cwroute -l 1 --all", "ticks")
            .len(),
        4
    );
}

#[test]
fn solving_a_text_pack_in_place_changes_no_line_of_it() {
    let desk = Desk::new();
    let typed = "chipwright pack 1\nlegend: o = floor\n\n// Easy.\nlevel: A\n// Its map.\nmap: @oE\n\nlevel: B\nmap: E@";
    desk.write("p.cwpack", typed);
    desk.run(&format!("solve p.cwpack -o p.cwpack {QUICKLY}"))
        .exits(0);
    let text = desk.text("p.cwpack");
    assert!(
        text.lines()
            .filter(|line| !line.starts_with("solution"))
            .eq(typed.lines()),
        "{text}"
    );
    assert_eq!(desk.verified("p.cwpack", "outcome"), ["won"; 2]);
}

#[test]
fn joined_sets_keep_solutions_that_share_a_password() {
    let desk = Desk::of_case("same-password");
    for inputs in [
        "alice.dat alice.tws bob.dat bob.tws",
        "alice.dat bob.dat bob.tws alice.tws",
    ] {
        desk.run(&format!("convert {inputs} -o ab.cwpack")).exits(0);
        assert_eq!(desk.verified("ab.cwpack", "outcome"), ["won"; 2]);
    }
    desk.run("convert alice.dat bob.dat -o ab.dat").exits(0);
    desk.run("convert alice.tws bob.tws --set ab.dat -o ab.tws")
        .exits(0);
    assert_eq!(desk.verified("ab.dat ab.tws", "outcome"), ["won"; 2]);
}

#[test]
fn made_up_passwords_differ_between_packs_and_older_files_still_match() {
    let desk = Desk::of_case("same-password");
    desk.run(&format!("solve alice.cwpack -o f.tws {QUICKLY}"))
        .exits(0);
    for (set, target) in [
        ("bob.cwpack", "f.tws"),
        ("bob.cwpack", "alice.tws"),
        ("bob.dat", "alice.tws"),
    ] {
        desk.run(&format!("solve {set} -o {target}"))
            .refuses("another set");
    }
    desk.run("convert alice.cwpack -o new.dat --lossy").exits(0);
    // This word must never change, or users' files would stop matching.
    assert_eq!(
        column(
            &desk.run("info new.dat --json").json()["levels"],
            "password"
        ),
        ["RIXH"]
    );
    desk.write(
        "renamed.cwpack",
        desk.text("alice.cwpack").replace("Alice", "Alison"),
    );
    for set in ["alice.cwpack", "alice.dat", "new.dat", "renamed.cwpack"] {
        for solutions in ["alice.tws", "f.tws"] {
            assert_eq!(
                desk.verified(&format!("{set} {solutions}"), "outcome"),
                ["won"]
            );
        }
    }
}

#[test]
fn a_route_converted_into_one_of_the_inputs_is_added_to_the_rest() {
    let desk = Desk::of_case("one-more-route");
    desk.run(&format!("solve a.cwpack -l 1 -o a.tws {QUICKLY}"))
        .exits(0);
    desk.run("convert a.tws two.txt --set a.cwpack -l 2 -o a.tws")
        .exits(0);
    assert_eq!(desk.verified("a.cwpack a.tws", "outcome"), ["won"; 2]);
    desk.run("convert a.cwpack two.txt -l 2 -o a.cwpack")
        .exits(0);
    assert_eq!(desk.verified("a.cwpack", "outcome"), ["unsolved", "won"]);
    desk.write("two.txt", "[1] 4R");
    desk.run("convert a.cwpack two.txt -l 2 -o a.cwpack")
        .remarks("the file has one as good");
}

#[test]
fn any_other_convert_keeps_a_backup_of_what_it_drops() {
    let desk = Desk::of_case("other-pack");
    let b = desk.read("b.cwpack");
    desk.run("convert a.cwpack -o b.cwpack")
        .remarks("as b.cwpack.bak");
    desk.run("convert lessons -o b.cwpack")
        .remarks("as b.cwpack.2.bak");
    assert_eq!(
        [desk.read("b.cwpack.bak"), desk.read("b.cwpack.2.bak")],
        [b, desk.read("a.cwpack")]
    );
    desk.run("convert a.cwpack -o one.dat").exits(0);
    desk.run("convert a.cwpack b.cwpack.bak -o one.dat")
        .exits(0);
    assert!(!desk.path("one.dat.bak").exists());
}

#[test]
fn a_damaged_target_or_one_for_other_rules_is_refused() {
    let desk = Desk::with(&["odd-files/clean.dat", "odd-files/clean.tws"]);
    desk.run("solve clean.dat -r lynx -o clean.tws")
        .refuses("holds MS solutions");
    let mut bytes = desk.read("clean.tws");
    let second = 12 + usize::from(bytes[8]);
    bytes[second + 1] ^= 1;
    desk.write("clean.tws", &bytes);
    desk.run("solve clean.dat -l 1 -o clean.tws")
        .refuses("damaged");
    assert_eq!(desk.read("clean.tws"), bytes);
}

#[test]
fn shards_that_save_to_one_file_keep_each_others_results() {
    for name in ["s.tws", "s.cwroute", "s.cwpack"] {
        let desk = Desk::new();
        desk.write(
            "p.cwpack",
            (0..48).fold("chipwright pack 1\n".to_owned(), |text, n| {
                text + &format!("level: {n}\nmap: @..E\n")
            }),
        );
        let start = |shard| {
            let words = format!("solve p.cwpack --shard {shard}/4 -o {name} {QUICKLY}");
            desk.command(BINARY)
                .args(words.split(' '))
                .stdout(Stdio::null())
                .spawn()
                .unwrap()
        };
        assert!(
            [1, 2, 3, 4]
                .map(start)
                .iter_mut()
                .all(|child| child.wait().unwrap().success())
        );
        assert_eq!(
            desk.verified(&format!("p.cwpack {name}"), "outcome"),
            ["won"; 48]
        );
    }
}

#[test]
fn a_search_outlives_a_failed_save_and_its_results_are_rescued() {
    let desk = Desk::new();
    desk.write("set.cwpack", crate::search::PACK);
    // The endless level comes first, so that the folder is gone before there is any result.
    desk.run("convert set.cwpack -l 4 -o hard.cwpack").exits(0);
    desk.run("convert hard.cwpack set.cwpack -l 1,2 -o two.cwpack")
        .exits(0);
    desk.write("out/keep", "");
    let mut command = desk.command(BINARY);
    let child = command
        .args("solve two.cwpack -t 3 -j 1 -o out/found.tws".split(' '))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while !desk.path("out/found.tws").exists() {
        sleep(Duration::from_millis(5));
    }
    fs::rename(desk.path("out"), desk.path("moved")).unwrap();
    let rescued = format!("rescued-{}.cwroute", child.id());
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains(&rescued),
        "{output:?}"
    );
    assert_eq!(
        desk.verified(&format!("two.cwpack {rescued}"), "outcome"),
        ["unsolved", "won"]
    );
}

#[test]
fn a_zip_is_saved_while_every_thread_is_searching() {
    let desk = Desk::new();
    desk.write(
        "set.cwpack",
        crate::search::PACK
            .replace("solution ms: R L 4R", "")
            .replacen("level:", "ruleset: steam\nlevel:", 1),
    );
    let mut command = desk.command(BINARY);
    let words = "solve set.cwpack -l 1,4 -t 600 -j 1 -o found.zip".split(' ');
    let mut child = command.args(words).stdout(Stdio::null()).spawn().unwrap();
    let is_saved = (0..600).any(|_| {
        sleep(Duration::from_millis(100));
        desk.path("found.zip").exists() && desk.verified("found.zip -l 1", "outcome") == ["won"]
    });
    let was_searching = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_saved && was_searching);
}

fn members(desk: &Desk, zip: &str) -> Vec<String> {
    Archive::open(&desk.read(zip))
        .unwrap()
        .1
        .into_iter()
        .map(|member| member.path)
        .collect()
}

#[test]
fn a_zips_other_members_are_kept_or_listed() {
    let desk = Desk::of_case("zip-members");
    desk.run("convert one.zip -o copy.zip").exits(0);
    assert_eq!(desk.read("copy.zip"), desk.read("one.zip"));
    desk.run("convert one.zip -o one.cwpack")
        .remarks("left out: readme.txt");
    desk.run(&format!("solve one.zip -r steam -o one.zip {QUICKLY}"))
        .exits(0);
    assert!(
        members(&desk, "copy.zip")
            .iter()
            .all(|member| members(&desk, "one.zip").contains(member))
    );
    assert_eq!(desk.verified("one.zip", "outcome"), ["won"]);
}

#[test]
fn a_scripts_music_numbers_tools_and_jumps_are_kept_or_listed() {
    let desk = Desk::of_case("script-lost");
    let script = |zip: &str| {
        let bytes = desk.read(zip);
        let (mut archive, members) = Archive::open(&bytes).unwrap();
        let script = members
            .iter()
            .find(|member| member.path.ends_with(".c2g"))
            .unwrap();
        String::from_utf8(archive.read(script.index).unwrap()).unwrap()
    };
    desk.run("convert story.c2g -o s.zip").exits(0);
    assert_eq!(script("s.zip"), desk.text("story.c2g"));
    desk.run("convert story.c2g -o s.cwpack").refuses("jumps");
    desk.run("convert story.c2g -o s.cwpack --lossy").exits(0);
    desk.run("convert s.cwpack -o again.zip --lossy").exits(0);
    for kept in [
        "music \"+Track03\"",
        "20 level =",
        "4 tools =",
        "16 flags =",
        "A page of story.",
    ] {
        assert!(
            script("again.zip").contains(kept),
            "{kept}: {}",
            script("again.zip")
        );
    }
    desk.run("convert n20.cwpack -o n.zip").exits(0);
    assert_eq!(desk.verified("n.zip", "score"), [10_000]);
}

#[test]
fn text_stays_text_in_a_script() {
    let desk = Desk::of_case("text-in-script");
    desk.run("convert a.cwpack -o a.zip --lossy").exits(0);
    let ran = desk.run("info a.zip").exits(0);
    assert!(
        ran.err.is_empty() && ran.out.contains("1 level") && ran.out.contains("Ann map \"x.c2m\""),
        "{ran:?}"
    );
    desk.run("convert q.cwpack -o q.zip")
        .refuses("name becomes \"The 'Best' Set\"");
    desk.run("convert q.cwpack -o q.zip")
        .refuses("double quotes");
}

#[test]
fn a_ccx_files_flags_and_markup_follow_their_levels() {
    let desk = Desk::with(&["odd-files/clean.dat"]);
    let ccx = fs::read_to_string(data("samples/sample.ccx")).unwrap();
    desk.write(
        "clean.ccx",
        ccx.replace("number=\"2\"", "number=\"2\" lynx=\"no\"")
            .replace("format=\"html\"", "format=\"html\" color=\"red\""),
    );
    desk.run("convert clean.dat -o copy.dat").exits(0);
    assert_eq!(desk.read("copy.ccx"), desk.read("clean.ccx"));
    desk.run("convert clean.dat -l 2 -o part.dat").exits(0);
    for kept in [
        "number=\"1\" author=\"Second\" lynx=\"no\"",
        "color=\"red\"",
        "&lt;i&gt;shut",
    ] {
        assert!(
            desk.text("part.ccx").contains(kept),
            "{kept}: {}",
            desk.text("part.ccx")
        );
    }
    desk.run("convert clean.dat -o text.cwpack").exits(0);
    desk.run("convert text.cwpack -l 2 -o again.dat").exits(0);
    assert_eq!(desk.read("again.ccx"), desk.read("part.ccx"));
    assert!(desk.text("text.cwpack").contains("unfit-for: lynx"));
    desk.run("convert clean.dat -l 2 -o clean.ccl")
        .refuses("clean.dat goes by it too");
    assert!(!desk.path("clean.ccl").exists());
}

#[test]
fn a_stale_ccx_file_is_set_aside_and_a_dat_is_not_written_without_its_own() {
    let desk = Desk::of_case("stale-ccx");
    desk.run("convert a.cwpack -o out.dat").exits(0);
    desk.run("convert b.cwpack -o out.dat")
        .remarks("out.ccx.bak");
    assert!(!desk.path("out.ccx").exists() && desk.text("out.ccx.bak").contains("Old story"));
    desk.write("new.ccx/in-the-way", "");
    desk.run("convert a.cwpack -o new.dat").refuses("new.ccx");
    assert!(!desk.path("new.dat").exists());
}

#[test]
fn a_file_with_one_of_tile_worlds_names_names_no_other_set() {
    let desk = Desk::with(&["odd-files/clean.dat", "odd-files/clean.tws"]);
    let mut named = tws::Tws::new(Ruleset::Ms, Some("public.dac"));
    named.records = tws::read(&desk.read("clean.tws")).unwrap().value.records;
    desk.write("theirs.tws", tws::write(&named).unwrap());
    for (output, name) in [
        ("mine.dac.tws", None),
        ("public.dac.tws", Some("public.dac")),
    ] {
        desk.run(&format!("convert theirs.tws --set clean.dat -o {output}"))
            .exits(0);
        let file = tws::read(&desk.read(output)).unwrap().value;
        assert_eq!((file.set_name(), &file.records), (name, &named.records));
    }
}

#[test]
fn the_best_time_and_the_best_score_are_both_kept_or_the_one_that_went_is_named() {
    let desk = Desk::of_case("bonus-flag");
    desk.run(&format!(
        "optimize flag.cwpack flag.cwpack -o o.cwpack {QUICKLY}"
    ))
    .exits(0);
    assert_eq!(desk.verified("o.cwpack", "score"), [1500]);
    assert_eq!(desk.verified("o.cwpack --objective score", "score"), [2480]);
    desk.run("convert o.cwpack --objective score -o score.c2m")
        .remarks("best time");
    assert_eq!(desk.verified("score.c2m", "score"), [2480]);
    desk.run(&format!(
        "optimize score.c2m score.c2m --objective score -o score.c2m {QUICKLY}"
    ))
    .exits(0);
    assert_eq!(desk.verified("score.c2m", "score"), [2480]);
    desk.run(&format!(
        "optimize score.c2m score.c2m -o score.c2m {QUICKLY}"
    ))
    .remarks("best score");
    assert_eq!(desk.verified("score.c2m.bak", "score"), [2480]);
}

#[test]
fn convert_claims_no_solution_that_it_left_out_or_that_no_longer_wins() {
    let desk = Desk::new();
    desk.run("convert mechanics -l 9 -r steam -o one.c2m")
        .refuses("would be lost");
    desk.run("convert lessons -r ms -o all.tws").exits(0);
    let ran = desk
        .run("convert lessons all.tws --lossy -o all.dat")
        .exits(0);
    assert!(
        ran.out.contains("8 levels and 0 winning solutions"),
        "{ran:?}"
    );
    let ran = desk.run("convert lessons --lossy -o both.tws").exits(0);
    assert!(ran.out.contains(": 8 winning solutions"), "{ran:?}");
}

#[test]
fn the_set_counts_in_the_memory_limit() {
    let desk = Desk::new();
    desk.write(
        "big.cwpack",
        "chipwright pack 1\n".to_owned() + &"level:\nmap: @E\n".repeat(1000),
    );
    desk.run("solve big.cwpack --memory-limit 18 -o found.tws")
        .refuses("--memory-limit");
}
