//! What a script tells each level as play reaches it: its number, its music and how it starts.

use chipwright_level::{Level, Setting, Tool};

use super::machine::Machine;
use crate::c2m;

const KEEP_TOOLS: i32 = 16;
const KEEP_TIME: i32 = 32;
const NO_BONUS: i32 = 64;
/// The C2M codes of the tools that a script numbers from 1.
const TOOLS: [u8; 16] = [
    0x3C, 0x3B, 0x3D, 0x3E, 0x51, 0x52, 0x59, 0x62, 0x68, 0x12, 0x6F, 0x8C, 0x8E, 0x8F, 0x90, 0x92,
];

/// Between a script's order of the colours, red first, and ours, blue first.
fn swap_colors([a, b, c, d]: [u8; 4]) -> [u8; 4] {
    [b, a, d, c]
}

/// A script's variables, as its levels are won in the order written.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    machine: Machine,
    /// Whether any level so far was to start in an unusual way.
    has_settings: bool,
}

impl Progress {
    /// Runs some of a script's [code](super::Script::code).
    pub fn run(&mut self, code: &str) {
        self.machine.has_strayed |= self.machine.run(code).is_err();
    }

    /// Runs the code in a level's notes, gives the level what the script has set, and goes past it.
    /// `None` stands for a level that is missing.
    pub fn enter(&mut self, level: Option<&mut Level>) {
        let number = self.machine.get("level").0;
        if let Some(level) = level {
            let unknown_tiles = !c2m::unknown_tiles(level).is_empty();
            self.run(c2m::code(level));
            level.number = number.max(0) as u32;
            level.story.music = std::mem::take(&mut self.machine.music);
            level.setting = self.setting();
            level.setting.unmodelled |= unknown_tiles;
        }
        let next = self.machine.get("level").0.wrapping_add(1);
        self.machine.set("level", (next, true));
        for set_by_a_win in ["score", "exit", "gender", "tleft", "keys", "tools"] {
            self.machine.set(set_by_a_win, (0, false));
        }
    }

    fn setting(&mut self) -> Setting {
        let (mut setting, mut is_certain) = (Setting::default(), true);
        let mut get = |name| {
            let (value, known) = self.machine.get(name);
            is_certain &= known;
            known.then_some(value)
        };
        let flags = get("flags").unwrap_or(0);
        setting.player = get("enter")
            .and_then(|n| u16::try_from(n).ok())
            .filter(|&n| n > 0);
        setting.no_bonus = flags & NO_BONUS != 0;
        if flags & KEEP_TIME != 0 {
            setting.seconds = get("tleft").map(|seconds| seconds.clamp(0, u16::MAX.into()) as u16);
        }
        if flags & KEEP_TOOLS != 0 {
            let tool = |number: u8| {
                let code = TOOLS.get(usize::from(number).checked_sub(1)?)?;
                Tool::ALL.into_iter().find(|tool| tool.code() == *code)
            };
            setting.keys = swap_colors(get("keys").unwrap_or(0).to_le_bytes());
            setting.tools = get("tools").unwrap_or(0).to_le_bytes().map(tool);
        }
        self.has_settings |= flags & (KEEP_TOOLS | KEEP_TIME) != 0 || setting != Setting::default();
        setting.unmodelled = !is_certain || (self.machine.has_strayed && self.has_settings);
        setting
    }

    /// The lines that make a script give the level its number and setting from here, which are then run.
    pub(super) fn lead_to(&mut self, level: &Level) -> Vec<String> {
        let mut copy = level.clone();
        self.clone().enter(Some(&mut copy));
        let (want, mut assignments) = (level.setting, Vec::new());
        if copy.number != level.number {
            assignments.push(("level", level.number));
        }
        if steam_part(copy.setting) != steam_part(want) {
            let number = |tool: Option<Tool>| {
                let place =
                    tool.and_then(|tool| TOOLS.iter().position(|&code| code == tool.code()));
                place.map_or(0, |place| place as u8 + 1)
            };
            let carried = [
                ("keys", u32::from_le_bytes(swap_colors(want.keys))),
                ("tools", u32::from_le_bytes(want.tools.map(number))),
            ];
            let carries = carried.iter().any(|&(_, value)| value != 0);
            assignments.extend(carried.into_iter().filter(|_| carries));
            assignments.extend(want.seconds.map(|seconds| ("tleft", seconds.into())));
            if self.machine.get("enter") != (want.player.unwrap_or(0).into(), true) {
                assignments.push(("enter", want.player.unwrap_or(0).into()));
            }
            let flags = [
                (carries, KEEP_TOOLS),
                (want.seconds.is_some(), KEEP_TIME),
                (want.no_bonus, NO_BONUS),
            ];
            assignments.push((
                "flags",
                flags
                    .iter()
                    .filter(|flag| flag.0)
                    .map(|flag| flag.1 as u32)
                    .sum(),
            ));
        }
        let lines: Vec<_> = assignments
            .iter()
            .map(|(name, value)| format!("{value} {name} ="))
            .collect();
        self.run(&lines.join("\n"));
        self.enter(Some(&mut copy));
        lines
    }
}

/// A setting without what a DAT set tells its levels.
pub fn steam_part(mut setting: Setting) -> Setting {
    (setting.ice_blocks, setting.levels_in_set) = (false, 0);
    setting
}

/// How a level starts with no script but the code in its own notes.
pub(crate) fn setting_alone(level: &Level) -> Setting {
    let code = c2m::code(level);
    if code.is_empty() {
        return Setting::default();
    }
    let mut progress = Progress::default();
    progress.run(code);
    progress.setting()
}
