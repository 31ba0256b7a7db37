//! The order in which a monster tries its ways (9.2, 15).

use crate::compass::Turn::{self, B, F, L, R};
use crate::rng::Congruential;
use chipwright_level::Kind;

const WALKER_CHOICES: [[[Turn; 4]; 3]; 2] = [
    [[F, R, L, B], [F, B, R, L], [F, B, L, R]],
    [[F, R, B, L], [F, L, R, B], [F, L, B, R]],
];

#[rustfmt::skip]
const BLOB_CHOICES: [[[Turn; 4]; 3]; 8] = [
    [[R, F, L, B], [R, B, F, L], [R, F, B, L]],
    [[B, R, L, F], [L, R, F, B], [L, R, B, F]],
    [[B, F, R, L], [L, B, R, F], [L, F, R, B]],
    [[B, F, L, R], [L, B, F, R], [L, F, B, R]],
    [[R, L, F, B], [R, B, L, F], [R, L, B, F]],
    [[B, R, F, L], [F, R, L, B], [F, R, B, L]],
    [[B, L, R, F], [F, B, R, L], [F, L, R, B]],
    [[B, L, F, R], [F, B, L, R], [F, L, B, R]],
];

/// The table in 9.2, for a monster that neither chases Chip nor obeys the controller.
#[inline(always)]
pub(super) fn choices(kind: Kind, confined: bool, random: &mut Congruential) -> &'static [Turn] {
    match (kind, confined) {
        (Kind::Bug, false) => &[L, F, R, B],
        (Kind::Paramecium, false) => &[R, F, L, B],
        (Kind::Glider, false) => &[F, L, R, B],
        (Kind::Fireball, false) => &[F, R, L, B],
        (Kind::Ball, false) => &[F, B],
        (Kind::Walker, false) => draw(&WALKER_CHOICES, random),
        (Kind::Blob, _) => draw(&BLOB_CHOICES, random),
        _ => &[F],
    }
}

/// Picks a row by the draw's top bits and a column by the rest (15).
#[inline(always)]
fn draw<const ROWS: usize>(
    table: &'static [[[Turn; 4]; 3]; ROWS],
    random: &mut Congruential,
) -> &'static [Turn] {
    let (draw, row_span) = (random.draw(), (1 << 31) / ROWS as u32);
    &table[(draw / row_span) as usize][(3 * (draw % row_span) / row_span) as usize]
}
