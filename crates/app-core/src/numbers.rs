//! Numbers as every front end writes them.

/// A count with its noun: `1 level`, `2 levels`.
pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count as i64),
        if count == 1 { "" } else { "s" }
    )
}

/// The digits in threes: `6,005,680`.
pub fn grouped(number: i64) -> String {
    let mut text = number.unsigned_abs().to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if number < 0 { format!("-{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, -6_005_680].map(grouped),
            ["0", "999", "1,000", "-6,005,680"]
        );
    }
}
