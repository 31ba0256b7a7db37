//! Work grows in step with the input. It is counted in instructions, which a busy machine does not change.

use crate::run::{BINARY, Desk, Ran};

/// How many times as many instructions the second command takes as the first.
fn growth(desk: &Desk, commands: [String; 2]) -> f64 {
    let [small, large] = commands.map(|words| {
        let counter = [
            "--tool=cachegrind",
            "--cache-sim=no",
            "--cachegrind-out-file=count",
        ];
        let mut valgrind = desk.command("valgrind");
        valgrind.env("RAYON_NUM_THREADS", "1").args(counter);
        let ran = Ran::of(valgrind.arg(BINARY).args(words.split(' ')));
        assert!(!ran.out.is_empty(), "{ran:?}");
        let counts = desk.text("count");
        let (_, total) = counts.rsplit_once("summary:").unwrap();
        total.trim().parse::<f64>().unwrap()
    });
    large / small
}

#[test]
#[ignore = "needs valgrind"]
fn four_times_the_green_teleports_take_four_times_the_work() {
    let desk = Desk::of_case("slow-states");
    desk.write(
        "s.cwroute",
        "chipwright route 1\nsolution steam ticks=60: R\n",
    );
    let growth = growth(
        &desk,
        [32, 64].map(|side| format!("verify gt{side}.cwpack s.cwroute")),
    );
    assert!((2.0..5.0).contains(&growth), "{growth}");
}

#[test]
#[ignore = "needs valgrind"]
fn solving_and_saving_eight_times_the_levels_take_eight_times_the_work() {
    let desk = Desk::new();
    let commands = [8, 64].map(|count| {
        let levels = (0..count).map(|number| format!("level: L{number}\nmap: @E\n"));
        desk.write(
            &format!("{count}.cwpack"),
            format!("chipwright pack 1\n{}", String::from_iter(levels)),
        );
        format!("solve {count}.cwpack --state-limit 1000 --jobs 1 --output found-{count}.cwpack")
    });
    let growth = growth(&desk, commands);
    assert!((2.0..12.0).contains(&growth), "{growth}");
}

/// Copies of some levels that differ in one cell, so that each has many near twins.
fn near_twins(copies: usize, tile: char) -> String {
    let mut pack = "chipwright pack 1\n".to_owned();
    for (copy, design) in (0..copies).flat_map(|copy| (0..4).map(move |design| (copy, design))) {
        pack += &format!("level: {design} {copy}\nmap:\n");
        for y in 0..32 {
            let cell = |x: usize| match (x, y) {
                (0, 0) => '@',
                (1, 0) => 'E',
                (_, 1) if x == copy => tile,
                _ => b"..#~.c#"[(x * x + y * (x + design) * (design + 2) + y / 3) % 7] as char,
            };
            pack += &format!("  {}\n", String::from_iter((0..32).map(cell)));
        }
    }
    pack
}

#[test]
#[ignore = "needs valgrind"]
fn check_and_diff_take_ten_times_the_work_for_ten_times_the_levels() {
    let desk = Desk::new();
    for copies in [2, 20] {
        for (name, tile) in [('a', 'S'), ('b', 'E')] {
            desk.write(&format!("{name}{copies}.cwpack"), near_twins(copies, tile));
        }
    }
    for command in ["check aN.cwpack", "diff aN.cwpack bN.cwpack"] {
        let growth = growth(
            &desk,
            ["2", "20"].map(|copies| command.replace('N', copies)),
        );
        assert!((2.0..11.0).contains(&growth), "{command}: {growth}");
    }
}

#[test]
#[ignore = "needs GNU time"]
fn thousands_of_levels_are_solved_within_the_memory_limit_or_refused() {
    let desk = Desk::new();
    let write = |count| {
        desk.write(
            "big.cwpack",
            "chipwright pack 1\n".to_owned() + &"level:\nmap: @E\n".repeat(count),
        )
    };
    let words = "solve big.cwpack --memory-limit 64 --jobs 2 --output found.cwroute";
    write(10_000);
    desk.run(words).refuses("raise --memory-limit");
    write(5_000);
    let mut time = desk.command("/usr/bin/time");
    let ran = Ran::of(
        time.args(["--quiet", "--format=%M", BINARY])
            .args(words.split(' ')),
    )
    .exits(0);
    let kibibytes: u32 = ran.err.lines().last().unwrap().parse().unwrap();
    assert!(kibibytes < 64 * 1024 * 11 / 10, "{kibibytes}");
}
