//! Whole packs: assembling, repeats, `diff`, `adapt`, the report and `release`.

use serde_json::{Value, json};

use crate::run::{Desk, Ran, column};

const MAZE: [&str; 5] = [
    "#########",
    "#@..c.#E#",
    "#.##..#S#",
    "#c.~.c..#",
    "#########",
];

fn pack(levels: &[(&str, Vec<String>)]) -> String {
    let level = |(title, rows): &(&str, Vec<String>)| {
        format!("level: {title}\nmap:\n  {}\n", rows.join("\n  "))
    };
    format!(
        "chipwright pack 1\n{}",
        String::from_iter(levels.iter().map(level))
    )
}

fn maze() -> Vec<String> {
    MAZE.map(String::from).into()
}

fn edited() -> Vec<String> {
    MAZE.map(|row| row.replace("#.##..", "#.#...")).into()
}

fn titles(desk: &Desk, set: &str) -> Vec<Value> {
    column(
        &desk.run(&format!("info {set} --json")).json()["levels"],
        "title",
    )
}

/// Three DAT files, with a TWS file in each ruleset, made into one text pack.
fn assembled() -> Desk {
    let desk = Desk::new();
    for (name, set) in [
        ("a", "lessons#1-4"),
        ("b", "lessons#5-8"),
        ("c", "mechanics#8"),
    ] {
        desk.run(&format!("convert {set} -o {name}.dat --lossy"))
            .exits(0);
        for rules in ["ms", "lynx"] {
            desk.run(&format!("convert {set} -r {rules} -o {name}-{rules}.tws"))
                .exits(0);
        }
    }
    let inputs = "a.dat#3 b.dat#4,1 c.dat a.dat#1 a-ms.tws a-lynx.tws b-ms.tws b-lynx.tws c-ms.tws c-lynx.tws";
    let ran = desk
        .run(&format!(
            "convert {inputs} --name Castles --new-passwords -o new.cwpack --json"
        ))
        .exits(0);
    assert_eq!(
        ran.json(),
        json!({"levels": 5, "solutions": 10, "losses": [], "written": ["new.cwpack"], "backups": []})
    );
    desk
}

#[test]
fn picked_levels_keep_their_order_and_their_solutions() {
    let desk = assembled();
    let (lessons, picked) = (titles(&desk, "lessons"), titles(&desk, "new.cwpack"));
    assert_eq!(
        [0, 1, 2, 4].map(|index| &picked[index]),
        [2, 7, 4, 0].map(|index| &lessons[index])
    );
    assert_eq!(desk.run("info new.cwpack --json").json()["name"], "Castles");
    assert_eq!(desk.verified("new.cwpack --all", "outcome"), ["won"; 10]);
    desk.run("convert a.dat#5 -o x.dat")
        .refuses("a.dat: there is no level 5");
    desk.run("convert a.dat#0 -o x.dat")
        .refuses("levels count from 1");
    desk.write("odd#2", desk.read("a.dat"));
    desk.run("convert odd#2 -o x.dat").remarks("4 levels");
}

#[test]
fn repeats_are_found_turned_mirrored_and_edited() {
    let desk = Desk::new();
    let mirrored = MAZE.map(|row| row.chars().rev().collect()).into();
    let turned = (0..9)
        .map(|x| MAZE.iter().rev().map(|row| &row[x..=x]).collect())
        .collect();
    let other = [
        "#########",
        "#E.~~..c#",
        "#S#.....#",
        "#..@.##.#",
        "#########",
    ]
    .map(String::from)
    .into();
    let found = |second: Vec<String>| {
        desk.write("two.cwpack", pack(&[("One", maze()), ("Two", second)]));
        let [all, first, second] = ["", "--level 1", "--level 2"].map(|option| {
            let json = desk
                .run(&format!("check two.cwpack --json {option}"))
                .json();
            column(&json["problems"], "message")
        });
        assert!(first.is_empty() && second == all);
        all
    };
    assert_eq!(found(maze()), ["the map is that of level 1"]);
    assert_eq!(found(mirrored), ["the tiles lie as in level 1, mirrored"]);
    assert_eq!(found(turned), ["the tiles lie as in level 1, turned"]);
    assert_eq!(found(edited()), ["the tiles lie nearly as in level 1"]);
    assert_eq!(found(other), [""; 0]);

    desk.run("convert two.cwpack -o two.dat").exits(0);
    for (option, is_repeated) in [("", true), ("--new-passwords", false)] {
        desk.run(&format!("convert two.dat#1,1 {option} -o again.dat"))
            .exits(0);
        assert_eq!(
            desk.run("check again.dat")
                .out
                .contains("repeated-password"),
            is_repeated
        );
    }
}

#[test]
fn diff_finds_a_level_that_was_moved_renamed_and_edited() {
    let desk = Desk::new();
    let line = |row: &str| vec![row.to_owned()];
    desk.write(
        "a.cwpack",
        pack(&[
            ("Maze", maze()),
            ("Kept", line("@.E")),
            ("Gone", line("E~~~~@")),
        ]),
    );
    desk.write(
        "b.cwpack",
        pack(&[
            ("Kept", line("@.E")),
            ("Renamed", edited()),
            ("New", line("ccc@SSE")),
        ]),
    );
    let levels = &desk
        .run("diff a.cwpack b.cwpack --json -o pair.png")
        .exits(1)
        .json()["levels"];
    assert_eq!(
        column(levels, "status"),
        ["same", "changed", "added", "removed"]
    );
    assert_eq!(Value::from(column(levels, "a")), json!([2, 1, null, 3]));
    assert_eq!(
        levels[1]["cells"],
        json!([{"x": 3, "y": 2, "before": "wall", "after": "floor"}])
    );
    assert_eq!(
        levels[1]["properties"][0],
        json!({"name": "title", "before": "Maze", "after": "Renamed"})
    );
    assert!(desk.read("pair.png").starts_with(b"\x89PNG"));
    desk.run("convert a.cwpack -o a.dat").exits(0);
    desk.run("diff a.cwpack a.dat").remarks("3 same, 0 changed");
}

#[test]
fn diff_says_which_solutions_are_ahead_and_where() {
    let desk = Desk::new();
    desk.write("a.cwpack", pack(&[("Line", vec!["@c.E".into()])]));
    desk.write("fast.txt", "3R");
    desk.write("slow.txt", "R D U 2R");
    let found = desk
        .run("diff slow.txt fast.txt --set a.cwpack --level 1 --json")
        .exits(0)
        .json();
    assert_eq!(found["levels"][0]["ahead"], "b");
    assert_eq!(
        (&found["a"]["ticks"], &found["b"]["ticks"]),
        (&json!(16), &json!(8))
    );
    assert_eq!(
        found["splits"],
        json!([{"chips_left": 0, "a": 0, "b": 0}, {"chips_left": null, "a": 16, "b": 8}])
    );
    desk.run("diff slow.txt fast.txt").refuses("--set");
}

#[test]
fn adapt_translates_or_searches_and_verify_says_why_it_differs() {
    let desk = Desk::new();
    desk.run("convert lessons#1 mechanics#8 -o two.cwpack")
        .exits(0);
    desk.run("convert two.cwpack -r ms -o ms.tws").exits(0);
    assert!(
        desk.run("verify two.cwpack ms.tws -r lynx")
            .exits(1)
            .err
            .contains("`adapt`")
    );
    desk.run("adapt two.cwpack ms.tws --to lynx -l 1 -o one.tws")
        .remarks("translated");
    for (to, file) in [("lynx", "lynx.tws"), ("steam", "steam.cwroute")] {
        let ran = desk
            .run(&format!(
                "adapt two.cwpack ms.tws --to {to} -o {file} --state-limit 100000 --json"
            ))
            .exits(0);
        assert_eq!(ran.json()["solved"], 2);
        assert_eq!(
            desk.verified(&format!("two.cwpack {file}"), "outcome"),
            ["won"; 2]
        );
        assert_eq!(
            desk.verified(&format!("two.cwpack {file}"), "ruleset"),
            [to; 2]
        );
    }
}

#[test]
fn adapt_carries_routes_between_the_two_ms_programs() {
    let desk = Desk::new();
    for (to, other) in [("ms-1992", "tile-world"), ("ms", "mscc")] {
        desk.run(&format!(
            "adapt mechanics -l 3-4 -r ms --to {to} -o {to}.cwroute --state-limit 100000"
        ))
        .exits(0);
        assert_eq!(
            desk.verified(&format!("mechanics {to}.cwroute -l 3-4"), "outcome"),
            ["won"; 2]
        );
        assert!(!desk.text(&format!("{to}.cwroute")).contains(other));
    }
    assert_eq!(desk.text("ms-1992.cwroute").matches("mscc").count(), 2);
}

#[test]
fn a_loss_that_repeats_is_counted_and_a_dac_finds_the_routes_beside_its_dat() {
    let desk = Desk::new();
    let ran = desk.run("convert lessons -o a.dat --lossy --json").exits(0);
    assert_eq!(
        ran.err.matches("cannot hold the level's solutions").count(),
        3
    );
    assert!(
        ran.err
            .contains("5 more like these, in levels 4, 5, 6, 7, 8")
    );
    assert_eq!(ran.json()["losses"].as_array().unwrap().len(), 8);
    desk.run("convert lessons -o a.cwroute").exits(0);
    desk.write("a-ms.dac", "file=a.dat\nruleset=ms\n");
    desk.run("verify a-ms.dac").remarks("8 won");
}

#[test]
fn the_report_keeps_titles_as_text() {
    let desk = Desk::new();
    desk.write(
        "a.cwpack",
        pack(&[("\"><script>alert(1)</script>", maze())]),
    );
    desk.run("check a.cwpack --report a.html").exits(0);
    let page = desk.text("a.html");
    assert!(page.contains("&quot;&gt;&lt;script&gt;alert(1)") && !page.contains("<script>alert"));
    desk.run("check a.cwpack --report a.cwpack")
        .refuses(".html");
}

#[test]
fn a_release_has_every_file_or_none() {
    let desk = assembled();
    let names = [
        "C.dat",
        "C.ccx",
        "C-ms.dac",
        "C-ms.dac.tws",
        "C-lynx.dac",
        "C-lynx.dac.tws",
        "report.html",
    ];
    for _ in 0..2 {
        let ran = desk.run("release new.cwpack -o C --json").exits(0);
        assert_eq!(ran.json()["written"].as_array().unwrap().len(), names.len());
    }
    assert!(names.iter().all(|name| desk.path("C").join(name).is_file()));
    assert_eq!(desk.path("C").read_dir().unwrap().count(), names.len());
    for rules in ["ms", "lynx"] {
        assert_eq!(
            desk.verified(&format!("C/C-{rules}.dac C/C-{rules}.dac.tws"), "outcome"),
            ["won"; 5]
        );
    }
    desk.run("release lessons2 -o Two").exits(0);
    assert!(
        desk.verified("Two/Two.zip", "outcome")
            .iter()
            .all(|outcome| outcome == "won")
    );
    desk.write("bad.cwpack", pack(&[("Nobody", vec![".E".into()])]));
    desk.run("release bad.cwpack -r ms,lynx -o Bad").exits(1);
    assert!(!desk.path("Bad").exists());
}

#[test]
#[ignore = "needs Tile World"]
fn tile_world_accepts_a_release_as_written() {
    let desk = assembled();
    desk.run("release new.cwpack -o C").exits(0);
    for set in ["C-ms.dac", "C-lynx.dac"] {
        let mut tworld = desk.command("/usr/games/tworld");
        tworld
            .env("SDL_VIDEODRIVER", "dummy")
            .env("SDL_AUDIODRIVER", "dummy");
        let ran = Ran::of(tworld.args(["-b", "-r", "-L", "C", "-D", "C", "-S", "C", set])).exits(0);
        let said = Vec::from_iter(ran.out.split_whitespace()).join(" ");
        assert!(
            said.contains("Valid solutions: 5 Invalid solutions: 0"),
            "{ran:?}"
        );
    }
}

#[test]
fn render_takes_a_list_of_levels() {
    let desk = Desk::new();
    desk.run("render lessons --level 1,3 --tile-size 4 -o map.png")
        .exits(0);
    desk.run("render lessons --level 3 --tile-size 4 -o map.png")
        .exits(0);
    assert!(
        desk.read("map-3.png") == desk.read("map.png")
            && desk.read("map-1.png") != desk.read("map.png")
    );
}

#[test]
fn connections_against_reading_order_are_wired_for_steam() {
    let desk = Desk::new();
    let legend = "legend: r = red button\nlegend: b = brown button\nlegend: t = trap\nlegend: m = clone machine\n\
        legend: f = fireball east on clone machine\nlegend: g = glider east on trap\nlegend: x = bomb";
    // Each button sends a monster into the bomb before the exit, by a wire under water.
    let level = |title: &str, button: char, decoy: char, monster: char, list: &str| {
        let rows = format!(
            "#@{button}...#{decoy}\n  ~~~~~.~~\n  ~~~~~.~~\n  #.#{monster}.x##\n  #####E##"
        );
        format!("level: {title}\n{list}: 2,0->3,3\nmap:\n  {rows}\n{legend}\n")
    };
    let levels = level("Clone", 'r', 'm', 'f', "cloners") + &level("Trap", 'b', 't', 'g', "traps");
    desk.write("a.cwpack", format!("chipwright pack 1\n{levels}"));
    desk.run("convert a.cwpack -o a.zip")
        .refuses("pink button wired to it");
    desk.run("convert a.cwpack -o a.zip --lossy").exits(0);
    desk.write("walk.txt", "4R 4D");
    for level in 1..=2 {
        assert_eq!(
            desk.verified(&format!("a.zip walk.txt --level {level}"), "outcome"),
            ["won"]
        );
    }
}

#[test]
fn a_dac_has_the_routes_beside_its_dat() {
    let desk = Desk::new();
    desk.write(
        "a.cwpack",
        "chipwright pack 1\nlevel: A\npassword: AAAA\nmap: @E\n",
    );
    std::fs::create_dir(desk.path("data")).unwrap();
    desk.run("convert a.cwpack -o data/a.dat").exits(0);
    desk.write(
        "data/a.cwroute",
        "chipwright route 1\nlevel 1: A\nsolution lynx: R\n",
    );
    desk.write("a-lynx.dac", "file=a.dat\nruleset=lynx\n");
    assert_eq!(desk.verified("a-lynx.dac", "outcome"), ["won"]);
}

#[test]
fn a_warning_that_repeats_is_said_once() {
    let desk = Desk::new();
    desk.run("convert lessons -o a.dat --lossy").exits(0);
    desk.write("a.dac", "file=a.dat\nodd\nodd\nodd\n");
    let said = desk.run("info a.dac").exits(0).err;
    assert!(
        said.lines().count() == 1 && said.contains("(and 2 more times)"),
        "{said}"
    );
    let empty = |title| (title, vec![".E".to_owned()]);
    desk.write("b.cwpack", pack(&["A", "B", "C"].map(empty)));
    let said = desk.run("verify b.cwpack -r steam").exits(0).err;
    assert!(
        said.lines().count() == 2 && said.contains("in 2 more levels too"),
        "{said}"
    );
}
