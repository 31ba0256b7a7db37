//! Cutting a level's texts and lists down to what a binary format holds.

use chipwright_formats::{dat, fits_1252};
use chipwright_level::{Board, Level};

use super::Losses;

fn fit_text(text: &mut String, name: &str, longest: usize, losses: &mut Losses) {
    if let Some(first) = text.chars().find(|&c| !fits_1252(c)) {
        losses.add(
            None,
            format!("the {name} has {first:?}, which Windows-1252 lacks; it becomes `?`"),
        );
        *text = text.replace(|c| !fits_1252(c), "?");
    }
    if let Some((end, _)) = text.char_indices().nth(longest) {
        losses.add(None, format!("the {name} is cut to {longest} characters"));
        text.truncate(end);
    }
}

fn fit_list<T>(list: &mut Vec<T>, name: &str, most: usize, losses: &mut Losses) {
    if list.len() > most {
        losses.add(
            None,
            format!(
                "a DAT holds {most} {name}, so the last {} are left out",
                list.len() - most
            ),
        );
        list.truncate(most);
    }
}

/// Fits a level to the format of its own game: a DAT record or a C2M file.
pub(super) fn fit(level: &mut Level, losses: &mut Losses) {
    let longest = if matches!(level.board, Board::Cc1(_)) {
        dat::LONGEST_TEXT
    } else {
        usize::MAX
    };
    let texts = [
        ("title", &mut level.title),
        ("author", &mut level.author),
        ("hint", &mut level.hint),
        ("password", &mut level.password),
    ];
    for (name, text) in texts {
        fit_text(text, name, longest, losses);
    }
    match &mut level.board {
        Board::Cc1(board) => {
            fit_list(
                &mut board.traps,
                "trap connections",
                dat::MOST_TRAPS,
                losses,
            );
            fit_list(
                &mut board.cloners,
                "clone connections",
                dat::MOST_CLONERS,
                losses,
            );
            fit_list(
                &mut board.monsters,
                "listed monsters",
                dat::MOST_MONSTERS,
                losses,
            );
        }
        Board::Cc2(board) => {
            fit_text(&mut board.notes, "author's comment", longest, losses);
            for hint in &mut board.hints {
                fit_text(hint, "extra hint", longest, losses);
                if hint.contains('[') {
                    losses.add(
                        None,
                        "an extra hint cannot hold square brackets; they become round ones",
                    );
                    *hint = hint.replace('[', "(").replace(']', ")");
                }
            }
        }
    }
}
