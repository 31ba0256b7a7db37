//! Cures that an editor can offer.

use std::ops::Range;

use chipwright_level::{
    Board, Button, Level, Pos,
    cc1::{Link, Tile},
};
use serde::{Deserialize, Serialize};

/// A change to a DAT level that cures one problem. Nothing applies it but the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fix {
    /// Puts floor in the cell's lower layer.
    ClearLower(Pos),
    /// Sets the chips needed.
    NeedChips(u16),
    /// Removes the last connection like this one from the brown or the red buttons' list.
    RemoveLink(Button, Link),
    /// Adds a connection to the brown or the red buttons' list.
    AddLink(Button, Link),
    /// Removes the cell's last entry from the monster list.
    Unlist(Pos),
    /// Adds the cell to the end of the monster list.
    List(Pos),
    /// Moves the last trap connection like this one up to the end of its trap's run.
    JoinRun(Link),
}

/// Adds a connection at the end of its trap's run, since the 1992 program overlooks one that is
/// listed apart. A trap's first connection goes last in the list.
fn add_trap_link(traps: &mut Vec<Link>, link: Link) {
    insert_trap_link(traps, link, usize::MAX);
}

/// Adds a trap connection as near to `place` as keeps each trap's connections together. The 1992
/// program heeds only the first unbroken run of them.
pub fn insert_trap_link(links: &mut Vec<Link>, link: Link, place: usize) {
    let place = match first_run(links, link.target) {
        Some(run) => place.clamp(run.start, run.end),
        None => {
            (place.min(links.len()).checked_sub(1)).map_or(0, |before| run_from(links, before).end)
        }
    };
    links.insert(place, link);
}

/// The places of the unbroken run of connections to one trap that starts here.
fn run_from(links: &[Link], start: usize) -> Range<usize> {
    let is_alike = |link: &&Link| link.target == links[start].target;
    start..start + links[start..].iter().take_while(is_alike).count()
}

/// The places of the first such run for this trap, if it has any connection.
pub(crate) fn first_run(links: &[Link], trap: Pos) -> Option<Range<usize>> {
    let start = links.iter().position(|link| link.target == trap)?;
    Some(run_from(links, start))
}

fn remove_last<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if let Some(index) = list.iter().rposition(|other| *other == entry) {
        list.remove(index);
    }
}

impl Fix {
    /// What it does, for a button's label.
    pub fn label(self) -> String {
        match self {
            Self::ClearLower(_) => "Remove the buried tile".into(),
            Self::NeedChips(count) => format!("Set the chips needed to {count}"),
            Self::RemoveLink(..) => "Remove the connection".into(),
            Self::AddLink(_, link) => format!("Connect it to {}", link.target),
            Self::Unlist(_) => "Remove the entry".into(),
            Self::List(_) => "Add it to the list".into(),
            Self::JoinRun(_) => "List it with that trap's others".into(),
        }
    }

    /// Makes the change.
    pub fn apply(self, level: &mut Level) {
        let Board::Cc1(board) = &mut level.board else {
            return;
        };
        match self {
            Self::ClearLower(pos) if board.stack(pos).is_some() => board.lower[pos] = Tile::Floor,
            Self::ClearLower(_) => {}
            Self::NeedChips(count) => board.chips_needed = count,
            Self::RemoveLink(Button::Brown, link) => remove_last(&mut board.traps, link),
            Self::RemoveLink(_, link) => remove_last(&mut board.cloners, link),
            Self::AddLink(Button::Brown, link) => add_trap_link(&mut board.traps, link),
            Self::AddLink(_, link) => board.cloners.push(link),
            Self::Unlist(pos) => remove_last(&mut board.monsters, pos),
            Self::List(pos) => board.monsters.push(pos),
            Self::JoinRun(link) if board.traps.contains(&link) => {
                remove_last(&mut board.traps, link);
                add_trap_link(&mut board.traps, link);
            }
            Self::JoinRun(_) => {}
        }
    }
}
