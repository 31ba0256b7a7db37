//! The lines that a player posts to have times entered on the scoreboard.

use chipwright_level::Level;
use chipwright_library::printable;
use chipwright_rules::{Objective, Playback};

use crate::{Credit, OpenSet, Profile, Win};

/// A user's unaided bests in one set, in the community's notation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreReport {
    /// One for each level, such as `#12 (A Title): 345s (b)`.
    pub lines: Vec<String>,
    /// The positions, from 1, of the levels whose unaided wins all use a barred glitch.
    pub barred: Vec<usize>,
}

impl ScoreReport {
    /// The report under the rules chosen. It has marks if the set has its records.
    pub fn of(set: &OpenSet, profile: &mut Profile) -> Self {
        let mut report = Self::default();
        for (index, level) in set.pack().levels.iter().enumerate() {
            let ruleset = set.ruleset_of(index);
            let unaided = profile
                .wins(set.key(index))
                .under(ruleset)
                .filter(|win| win.credit == Credit::Unaided);
            let (fair, barred): (Vec<&Win>, Vec<&Win>) =
                unaided.partition(|win| is_fair(level, win));
            let best = |objective| fair.iter().min_by_key(|win| win.cost(objective));
            let (Some(fastest), Some(richest)) = (best(Objective::Time), best(Objective::Score))
            else {
                report
                    .barred
                    .extend((!barred.is_empty()).then_some(index + 1));
                continue;
            };
            let ranks_score = set
                .records()
                .is_some_and(|records| records.ranks_score(ruleset));
            if fastest.seconds_left.is_none() && !ranks_score {
                continue;
            }
            let record = set
                .records()
                .and_then(|records| records.time(index, ruleset));
            let mark = record
                .zip(fastest.seconds_left)
                .and_then(|(record, left)| record.mark(left));
            let (title, left) = (
                printable(level.title.trim()),
                fastest.seconds_left.unwrap_or(0),
            );
            let mut line = format!("#{} ({title}): {left}s", index + 1);
            line.extend(mark.map(|mark| format!(" ({mark})")));
            line.extend(ranks_score.then(|| format!(" / {}pts", richest.score(level.number))));
            report.lines.push(line);
        }
        report
    }
}

/// Whether it still wins as it says, with no barred glitch and no move made by a search.
fn is_fair(level: &Level, win: &Win) -> bool {
    let played =
        Playback::new(level, win.replay.ruleset, &win.replay).map(Playback::finish_with_glitches);
    !win.replay.machine_made
        && played.is_ok_and(|(report, glitches)| {
            report.won()
                && report.seconds_left == win.seconds_left
                && !glitches.iter().any(|used| used.glitch.is_barred())
        })
}
