//! Draws the files in `packaging/icons`: `cargo run -p chipwright-render --example icons`.

use std::{fs, io, path::Path};

use chipwright_render::app_icon;

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packaging/icons");
    for side in [32, 48, 128, 192, 256, 512] {
        fs::write(folder.join(format!("{side}.png")), app_icon(side).to_png())?;
    }
    fs::write(
        folder.join("chipwright.ico"),
        ico(&[16, 24, 32, 48, 64, 256]),
    )
}

/// A Windows icon: a table of sizes, then a PNG for each.
fn ico(sides: &[u32]) -> Vec<u8> {
    let (mut table, mut pictures) = (vec![0, 0, 1, 0, sides.len() as u8, 0], Vec::new());
    for &side in sides {
        let png = app_icon(side).to_png();
        let start = 6 + 16 * sides.len() + pictures.len();
        // A side of 256 is written as 0.
        table.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        table.extend((png.len() as u32).to_le_bytes());
        table.extend((start as u32).to_le_bytes());
        pictures.extend(png);
    }
    [table, pictures].concat()
}
