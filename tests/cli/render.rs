//! `render`, and `edit` as far as it goes with no display.

use crate::run::Desk;

fn png_size(png: &[u8]) -> [u32; 2] {
    assert!(png.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}

#[test]
fn each_view_has_its_size_and_each_moment_its_picture() {
    let desk = Desk::new();
    let picture = |options: &str| {
        desk.run(&format!(
            "render @lessons -l 1 --tile-size 8 -o p.png {options}"
        ))
        .exits(0);
        desk.read("p.png")
    };
    assert_eq!(png_size(&picture("")), [256, 256]);
    assert_eq!(png_size(&picture("--view used")), [104, 96]);
    assert_eq!(png_size(&picture("--view player")), [72, 72]);
    assert_ne!(picture("--tick 10"), picture("--tick 40"));
    assert_eq!(picture("--tick 9999"), picture("--tick 4294967295"));
}

#[test]
fn guide_notation_is_read_under_the_chosen_rules() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: A\nmap: @...E\n");
    desk.write("r.txt", "4R");
    desk.run("convert r.txt -o r.cwroute --set p.cwpack --ruleset lynx")
        .exits(0);
    let film = |route: &str| {
        desk.run(&format!(
            "render p.cwpack {route} -l 1 --ruleset lynx --tile-size 8 -o p.gif"
        ))
        .exits(0);
        desk.read("p.gif")
    };
    assert_eq!(film("r.txt"), film("r.cwroute"));
}

#[test]
fn a_solution_becomes_a_gif() {
    let desk = Desk::new();
    desk.run("render @mechanics -l 1 --tile-size 8 -o s.GIF")
        .exits(0);
    assert!(desk.read("s.GIF").starts_with(b"GIF89a\x48\0\x48\0"));
}

#[test]
fn what_cannot_be_drawn_is_refused_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: A\nmap: @E\n");
    for (options, cause) in [
        ("-o out.jpg", "must end in .png or .gif"),
        ("-o out.gif", "no solution to film"),
        ("-o out.gif --tick 3", "write a PNG"),
        ("-o out.png --tile-size 512", "too large"),
        ("-o out.png --tileset p.cwpack", "not a BMP or PNG"),
    ] {
        desk.run(&format!("render p.cwpack -l 1 {options}"))
            .refuses(cause);
    }
    assert!(!desk.path("out.png").exists() && !desk.path("out.gif").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn edit_takes_a_new_name_but_not_a_missing_level_or_folder() {
    use crate::run::{BINARY, Ran};

    let desk = Desk::new();
    let edit = |words: &[&str]| {
        Ran::of(
            desk.command(BINARY)
                .env_remove("DISPLAY")
                .env_remove("WAYLAND_DISPLAY")
                .arg("edit")
                .args(words),
        )
    };
    edit(&["new.dat"]).refuses("no window can open");
    edit(&["new.dat", "--level", "2"]).refuses("new.dat");
    edit(&["nowhere/new.dat"]).refuses("nowhere/new.dat");
}
