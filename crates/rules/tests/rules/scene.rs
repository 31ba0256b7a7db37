//! A picture, a few inputs, and what the trace must then show.

use chipwright_formats::text::{moves, pack::read_level};
use chipwright_level::{Dir, Input, Keys, Level, MouseTiming, Move, Replay, Ruleset, Setting};
use chipwright_rules::{Event, Game, Outcome, Playback, What, play, trace};

/// A level in the symbols of the text pack, with a run of it.
#[derive(Clone)]
pub(crate) struct Scene {
    rows: Vec<String>,
    top: usize,
    entries: Vec<String>,
    pub(crate) replay: Replay,
    pub(crate) setting: Setting,
}

/// The picture's rows are parted by white space. It is drawn from cell (1, 1), with wall all round.
pub(crate) fn scene(ruleset: Ruleset, picture: &str) -> Scene {
    let mut replay = Replay::new(ruleset);
    replay.ticks = 60;
    Scene {
        rows: picture.split_whitespace().map(Into::into).collect(),
        top: 1,
        entries: Vec::new(),
        replay,
        setting: Setting::default(),
    }
}

/// `(2,-1)` is a click. Otherwise the keys are `N`, `E`, `S`, `W`, and `d`rop, `c`ycle, `s`witch.
fn input(text: &str) -> Input {
    if let Some((dx, dy)) = text.trim_matches(['(', ')']).split_once(',') {
        return Input::Click {
            dx: dx.parse().unwrap(),
            dy: dy.parse().unwrap(),
        };
    }
    let key = |letter| match letter {
        'N' => Dir::North.into(),
        'E' => Dir::East.into(),
        'S' => Dir::South.into(),
        'W' => Dir::West.into(),
        'd' => Keys::DROP,
        'c' => Keys::CYCLE,
        's' => Keys::SWITCH,
        _ => panic!("{letter} is no key"),
    };
    text.chars()
        .map(key)
        .fold(Keys::NONE, |all, key| all | key)
        .into()
}

impl Scene {
    pub(crate) fn legend(self, symbols: &str) -> Self {
        self.with(&format!("legend: {symbols}"))
    }

    /// Adds an entry of a text pack's level, such as `time: 10`.
    pub(crate) fn with(mut self, entry: &str) -> Self {
        self.entries.push(entry.into());
        self
    }

    /// Draws the picture from cell (1, 0) instead.
    pub(crate) fn at_top_edge(self) -> Self {
        Self { top: 0, ..self }
    }

    /// `0:E 4-12:NE` is east on tick 0, and north and east on each of ticks 4 to 12.
    pub(crate) fn given(&self, inputs: &str) -> Self {
        let mut scene = self.clone();
        for word in inputs.split_whitespace() {
            let (ticks, keys) = word.split_once(':').unwrap();
            let (first, last) = ticks.split_once('-').unwrap_or((ticks, ticks));
            let ticks = first.parse().unwrap()..=last.parse().unwrap();
            scene.replay.ticks = ticks.end() + 60;
            scene.replay.moves.extend(ticks.map(|tick| Move {
                tick,
                input: input(keys),
            }));
        }
        scene
    }

    /// The inputs in the notation of a text pack's solution.
    pub(crate) fn route(&self, route: &str) -> Self {
        let mut scene = self.clone();
        scene.replay.moves = moves::read(route, scene.replay.ruleset).unwrap().moves;
        scene.replay.ticks = scene.replay.moves.last().map_or(0, |last| last.tick) + 60;
        scene
    }

    /// The game as the run leaves it.
    pub(crate) fn played(&self) -> Game {
        let mut playback = Playback::new(&self.level(), self.replay.ruleset, &self.replay).unwrap();
        playback.finish();
        playback.game().clone()
    }

    pub(crate) fn under(&self, ruleset: Ruleset) -> Self {
        let mut scene = self.clone();
        scene.replay.ruleset = ruleset;
        scene
    }

    pub(crate) fn stepping(&self, stepping: u8) -> Self {
        let mut scene = self.clone();
        scene.replay.start.stepping = stepping;
        scene
    }

    pub(crate) fn in_1992(&self) -> Self {
        let mut scene = self.clone();
        scene.replay.start.mouse_timing = MouseTiming::Mscc;
        scene
    }

    pub(crate) fn level(&self) -> Level {
        let width = self.rows.iter().map(|row| row.len()).max().unwrap();
        let mut text = format!("map at 1,{}:\n", self.top);
        for row in &self.rows {
            text += &format!("  {row:#<width$}\n");
        }
        if self.replay.ruleset == Ruleset::Steam && !self.entries.contains(&"game: cc1".into()) {
            text += &format!("size: {}x{}\n", width + 2, self.rows.len() + 2);
        }
        text += &self.entries.join("\n");
        let mut level = read_level(self.replay.ruleset, &text)
            .unwrap_or_else(|fault| panic!("{fault} in:\n{text}"));
        level.setting = self.setting;
        level
    }

    /// The trace without its header and rows.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut text = String::new();
        trace(
            &self.level(),
            self.replay.ruleset,
            Some(&self.replay),
            &mut text,
        )
        .unwrap();
        text.lines()
            .skip(1)
            .filter(|line| !line.starts_with("row "))
            .map(Into::into)
            .collect()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        play(&self.level(), self.replay.ruleset, &self.replay)
            .unwrap()
            .outcome
    }

    /// Asserts that the trace has these lines, parted by `;`. Each gives its first word and some of its fields.
    #[track_caller]
    pub(crate) fn shows(&self, expected: &str) -> &Self {
        let lines = self.lines();
        for wanted in expected.split(';') {
            let fields: Vec<_> = wanted.split_whitespace().collect();
            let fits = |line: &String| {
                let found: Vec<_> = line.split(' ').collect();
                found[0] == fields[0] && fields.iter().all(|field| found.contains(field))
            };
            assert!(
                lines.iter().any(fits),
                "no `{wanted}` in:\n{:.3000}",
                lines.join("\n")
            );
        }
        self
    }

    /// Asserts that the trace has this text nowhere.
    #[track_caller]
    pub(crate) fn never(&self, text: &str) -> &Self {
        let lines = self.lines().join("\n");
        assert!(!lines.contains(text), "`{text}` in:\n{lines:.3000}");
        self
    }

    /// Asserts that the events first name this mechanic on this tick.
    #[track_caller]
    pub(crate) fn names(&self, name: &str, tick: u32) -> &Self {
        let mut events: Vec<Event> = Vec::new();
        let mut playback = Playback::new(&self.level(), self.replay.ruleset, &self.replay).unwrap();
        while playback.step_observed(&mut events) {}
        let is_it =
            |event: &&Event| matches!(event.what, What::Mechanic(found) if found.name() == name);
        assert_eq!(
            events.iter().find(is_it).map(|event| event.tick),
            Some(tick),
            "{name}"
        );
        self
    }
}
