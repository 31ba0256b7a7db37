//! The sizes above which an input is refused.

use std::sync::atomic::{AtomicUsize, Ordering};

use chipwright_level::{Board, Level, Replay, Ruleset, cc1, cc2};

use crate::Fault;

/// Bytes in one file, or in one unpacked zip member.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in a whole zip once unpacked.
pub(crate) const ZIP_BYTES: u64 = 1 << 30;
/// Members of one zip, or files in one folder.
pub const ZIP_MEMBERS: usize = 100_000;
/// Statements that a script may run without reaching a level.
pub const SCRIPT_STATEMENTS: usize = 1_000_000;
/// Seconds of game time in one replay.
const REPLAY_SECONDS: u32 = 24 * 60 * 60;
/// Levels in one set.
pub const LEVELS: usize = 100_000;
/// Bytes of memory that the maps and moves of one file may take once read. Both are stored
/// compactly, so a small file could otherwise ask for any amount.
const LOADED_BYTES: usize = 512 << 20;

pub(crate) const REPLAY_TOO_LONG: &str =
    "the replay is longer than the limit of 24 hours of game time";

/// The last tick that a replay may reach.
pub const fn replay_ticks(ruleset: Ruleset) -> u32 {
    REPLAY_SECONDS * ruleset.ticks_per_second()
}

/// About how much memory a level takes, with its solutions and the file that it came from.
pub fn bytes_in_memory(level: &Level) -> usize {
    let cell = match level.board {
        Board::Cc1(_) => size_of::<cc1::Stack>(),
        Board::Cc2(_) => size_of::<cc2::Cell>(),
    };
    let origin = level.origin.as_ref().map_or(0, |bytes| bytes.len());
    let moves = level
        .solutions
        .iter()
        .map(|replay| size_of::<Replay>() + size_of_val(&replay.moves[..]));
    level.size().area() * cell + 2 * origin + moves.sum::<usize>()
}

/// What is left of the memory that one set may take. Threads may share one.
#[derive(Debug, Default)]
pub struct Budget(AtomicUsize);

impl Budget {
    /// Counts a level with its solutions.
    pub fn spend_on_level(&self, level: &Level) -> Result<(), Fault> {
        self.spend(bytes_in_memory(level))
    }

    /// Counts a replay.
    pub(crate) fn spend_on_replay(&self, replay: &Replay) -> Result<(), Fault> {
        self.spend(size_of::<Replay>() + size_of_val(&replay.moves[..]))
    }

    /// Counts some bytes, and fails once there have been too many.
    pub fn spend(&self, bytes: usize) -> Result<(), Fault> {
        let add = |spent: usize| spent.checked_add(bytes).or(Some(usize::MAX));
        let _ = self
            .0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, add);
        if self.0.load(Ordering::Relaxed) > LOADED_BYTES {
            return Err(Fault::new(
                "its levels and replays take more than the limit of 512 MiB",
            ));
        }
        Ok(())
    }
}
