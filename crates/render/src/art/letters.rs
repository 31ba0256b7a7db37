//! A stroke alphabet, so that letter tiles and counters need no font.

use super::pen::Pen;

/// Characters `0x20` to `0x5F`, on a grid 4 wide and 6 high.
#[rustfmt::skip]
const GLYPHS: [&str; 64] = [
    "M0 0", "M2 0V4M2 5.9V6", "M1 0V2M3 0V2", "M1.3 0 .7 6M3.3 0 2.7 6M0 2H4M0 4H4",
    "M4 1H1Q-1 2 1 3H3Q5 4 3 5H0M2 0V6", "M0 6 4 0M.5 .5V1M3.5 5V5.5", "M4 6 1 2Q0 0 2 0T1 3-.2 5 4 3.5", "M2 0V2",
    "M3 0Q0 3 3 6", "M1 0Q4 3 1 6", "M2 1V5M.3 2 3.7 4M3.7 2 .3 4", "M2 1V5M0 3H4",
    "M2 5 1.3 6.5", "M.5 3H3.5", "M2 5.8V6", "M.5 6 3.5 0",
    "M0 2Q0 0 2 0T4 2V4Q4 6 2 6T0 4Z", "M.7 1.2 2.3 0V6", "M0 1.5Q.3 0 2 0C5 0 4.5 2.5 0 6H4", "M.2 .6C4-1.5 5 2.8 1.8 2.8C5.5 3 4 7.5 0 5.3",
    "M3 6V0L0 4.2H4", "M3.7 0H.7L.3 2.7C5 1 5.3 7.6 0 5.5", "M3.4 .2Q0-.6 0 4A2 2 0 1 0 0 3.9", "M0 0H4L1.5 6",
    "M2 2.8C-.8 2.8-.8 6 2 6S4.8 2.8 2 2.8C-.3 2.8-.3 0 2 0S4.3 2.8 2 2.8", "M.6 5.8Q4 6.6 4 2A2 2 0 1 0 4 2.1", "M2 1.8V2M2 4.8V5", "M2 1.8V2M2 5 1.3 6.5",
    "M3.5 1 .5 3 3.5 5", "M0 2H4M0 4H4", "M.5 1 3.5 3 .5 5", "M.2 1.2C1-.8 4.5-.2 3.7 1.8 3.2 2.8 2 2.7 2 4M2 5.9V6",
    "M3 2V4Q4.5 4.5 4.3 2.5C4-1-.5-.5-.3 3Q0 6.5 3 6M3 3A1 1 0 1 0 3 3.1", "M0 6 2 0 4 6M.7 4.2H3.3", "M0 0V6H2C4.7 6 4.7 2.9 2 2.9H0H2C4.2 2.9 4.2 0 2 0Z", "M4 .8C-1.4-2.5-1.4 8.5 4 5.2",
    "M0 0V6H1C5 6 5 0 1 0Z", "M3.7 0H.3V6H3.7M.3 3H3", "M3.7 0H.3V6M.3 3H3", "M3.8 .7C-1.4-2.4-1.4 8.5 4 5.4V3.3H2.3",
    "M0 0V6M4 0V6M0 3H4", "M1 0H3M2 0V6M1 6H3", "M3.5 0V4C3.5 6.6 .5 6.6 .2 4.5", "M.2 0V6M3.8 0 .2 3.6M1.5 2.5 4 6",
    "M.4 0V6H3.8", "M-.2 6V0L2 4 4.2 0V6", "M0 6V0L4 6V0", "M-.3 3A2.3 3 0 1 0-.3 2.9",
    "M.2 6V0H2C4.6 0 4.6 3.4 2 3.4H.2", "M-.3 3A2.3 3 0 1 0-.3 2.9M2.5 4.3 4.2 6.2", "M.2 6V0H2C4.5 0 4.5 3.2 2 3.2H.2M2 3.2 4 6", "M3.7 .6C0-1.5-1.3 2.3 2 3S4 7.5 0 5.3",
    "M0 0H4M2 0V6", "M0 0V4C0 6.7 4 6.7 4 4V0", "M0 0 2 6 4 0", "M-.5 0 .7 6 2 2 3.3 6 4.5 0",
    "M0 0 4 6M4 0 0 6", "M0 0 2 3.2 4 0M2 3.2V6", "M0 0H4L0 6H4", "M3 0H1V6H3",
    "M.5 0 3.5 6", "M1 0H3V6H1", "M.5 2 2 0 3.5 2", "M0 6H4",
];

/// Writes `text` centred on a point, `height` units high. Unknown characters are blank.
pub(super) fn write(pen: &mut Pen, text: &str, (x, y): (f32, f32), height: f32, colour: &str) {
    const ADVANCE: f32 = 5.8;
    let scale = height / 6.0;
    let left = x - (text.len() as f32 * ADVANCE - (ADVANCE - 4.0)) * scale / 2.0;
    for (index, byte) in text.bytes().enumerate() {
        let Some(glyph) = GLYPHS.get(usize::from(byte.wrapping_sub(b' '))) else {
            continue;
        };
        pen.at(
            left + index as f32 * ADVANCE * scale,
            y - height / 2.0,
            scale,
            |pen| {
                pen.line(glyph, colour, 1.3);
            },
        );
    }
}
