//! The `NOTE` section: the author's comment, extra hints and rare tags (`docs/reference/format-c2m.md`, 5).

use chipwright_level::cc2::Board;

const CLUE: &str = "[CLUE]";
const JET_LIFE: &str = "[JETLIFE]";
/// Script code follows. It is kept at the end of the board's notes.
pub(super) const CODE: &str = "[COM]";

fn without_last_break(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

pub(super) fn read(note: &str, board: &mut Board) {
    let code_starts = note.find(CODE).unwrap_or(note.len());
    let first_tag = [CLUE, JET_LIFE]
        .iter()
        .filter_map(|tag| note.find(tag))
        .fold(code_starts, usize::min);
    let comment = if first_tag < code_starts {
        without_last_break(&note[..first_tag])
    } else {
        &note[..first_tag]
    };
    board.notes = [comment, &note[code_starts..]].concat();

    // The code's own bracket may close the last hint.
    let mut rest = &note[..note.len().min(code_starts + 1)];
    while let Some((_, tagged)) = rest.split_once(CLUE)
        && let Some((_, body)) = tagged.split_once('\n')
        && let Some(end) = body.find('[')
    {
        board
            .hints
            .push(without_last_break(&body[..end]).to_owned());
        rest = &body[end..];
    }
    if let Some((_, after)) = note.split_once(JET_LIFE) {
        let after = after.trim_start();
        let is_part = |&(index, c): &(usize, char)| c.is_ascii_digit() || (index == 0 && c == '-');
        let length = after.char_indices().take_while(is_part).count();
        board.options.jet_life = after[..length].parse().unwrap_or(0);
    }
}

pub(super) fn write(board: &Board) -> Result<String, String> {
    let (comment, code) = board
        .notes
        .split_at(board.notes.find(CODE).unwrap_or(board.notes.len()));
    if let Some(tag) = [CLUE, JET_LIFE].iter().find(|&tag| comment.contains(tag)) {
        return Err(format!(
            "the notes cannot contain {tag}, which a C2M reads as a tag"
        ));
    }
    if board.hints.iter().any(|hint| hint.contains('[')) {
        return Err("an extra hint cannot contain `[` in a C2M".into());
    }
    let mut lines = Vec::from_iter((!comment.is_empty()).then(|| comment.to_owned()));
    if board.options.jet_life != 0 {
        lines.push(format!("{JET_LIFE}{}", board.options.jet_life));
    }
    lines.extend(board.hints.iter().map(|hint| format!("{CLUE}\n{hint}")));
    if !board.hints.is_empty() {
        lines.push(CLUE.into());
    }
    Ok(lines.join("\n") + code)
}
