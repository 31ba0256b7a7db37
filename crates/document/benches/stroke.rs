//! A stroke as the editor makes it: the drawing, the undo step and the static checks.

use chipwright_check::check_in_pack;
use chipwright_document::{Brush, Depth, Document, PackFile, draw, palette};
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Terrain;
use chipwright_level::{Pos, Ruleset, Size};
use divan::Bencher;

fn main() {
    divan::main();
}

#[derive(Clone, Copy, Debug)]
enum Stroke {
    /// Corner to corner.
    Pencil,
    /// Over half of the map.
    FilledBox,
    /// The whole map, selected and turned.
    Rotation,
}

const STROKES: [Stroke; 3] = [Stroke::Pencil, Stroke::FilledBox, Stroke::Rotation];

/// A level with a brush of the palette on every cell, which gives the checks far more to say than a real one.
fn crowded(ruleset: Ruleset) -> Document {
    let groups = if ruleset == Ruleset::Steam {
        palette::cc2()
    } else {
        palette::cc1()
    };
    let brushes: Vec<Brush> = groups
        .into_iter()
        .flat_map(|(_, brushes)| brushes)
        .collect();
    let (mut doc, _) = PackFile::create(ruleset);
    doc.edit("Fill", |level| {
        draw::resize(level, Size::new(100, 100));
        for (nth, &brush) in brushes.iter().enumerate() {
            let cells = level.size().cells().skip(nth).step_by(brushes.len());
            draw::paint(level, cells, brush, Depth::Natural);
        }
    });
    doc.finish();
    doc
}

fn measure(bencher: Bencher, rulesets: &[Ruleset], brush: Brush, stroke: Stroke) {
    let mut doc = crowded(rulesets[0]);
    let size = doc.level().size();
    let (start, end) = (Pos::new(0, 0), Pos::new(size.width - 1, size.height - 1));
    bencher.bench_local(|| {
        let before = doc.state();
        match stroke {
            Stroke::Pencil => doc.redraw("Draw", |level| {
                draw::paint(level, draw::line(start, end), brush, Depth::Natural)
            }),
            Stroke::FilledBox => doc.redraw("Draw", |level| {
                draw::paint(
                    level,
                    draw::filled_box(start, Pos::new(end.x, end.y / 2)),
                    brush,
                    Depth::Natural,
                )
            }),
            Stroke::Rotation => {
                doc.select(size.cells().collect());
                doc.turn_selected(chipwright_document::Symmetry::RIGHT)
                    .unwrap();
            }
        }
        let problems = check_in_pack(doc.pack(), 0, rulesets);
        assert!(doc.state() != before && !problems.is_empty());
        doc.undo();
    });
}

#[divan::bench(args = STROKES)]
fn ms_and_lynx_32_by_32(bencher: Bencher, stroke: Stroke) {
    measure(
        bencher,
        &[Ruleset::Ms, Ruleset::Lynx],
        Brush::Tile(Tile::Water),
        stroke,
    );
}

#[divan::bench(args = STROKES)]
fn steam_100_by_100(bencher: Bencher, stroke: Stroke) {
    measure(
        bencher,
        &[Ruleset::Steam],
        Brush::Terrain(Terrain::Water),
        stroke,
    );
}
