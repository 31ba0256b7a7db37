//! Draws every tile of both games: `cargo run -p chipwright-render --example contact_sheet -- FILE [PIXELS]`.

use chipwright_level::cc2::{Actor, Board, Cell, Gate, Item, Railroad, Style, Terrain, Track};
use chipwright_level::{Dir, Kind, Level, Sides, Size};
use chipwright_render::{Look, Painter, Region, Scene};

const COLUMNS: usize = 20;

fn cells() -> Vec<Cell> {
    let bare = Cell::default();
    let junction = Railroad::EMPTY
        .toggle(Track::NorthEast)
        .toggle(Track::NorthSouth);
    let mut cells: Vec<Cell> = (1..=255)
        .filter_map(|code| Terrain::from_code(code, 0))
        .chain(
            Gate::ALL[1..]
                .iter()
                .map(|&gate| Terrain::Gate(gate, Dir::North)),
        )
        .chain(
            Style::ALL[1..]
                .iter()
                .flat_map(|&style| [Terrain::CustomFloor(style), Terrain::CustomWall(style)]),
        )
        .chain(b"\x1cAZ7".map(Terrain::Letter))
        .chain([
            Terrain::Counter(4),
            Terrain::Railroad(junction),
            Terrain::Railroad(junction.toggle_switch()),
        ])
        .map(Cell::from)
        .collect();
    cells.extend([
        Cell {
            wires: Sides::ALL,
            tunnels: Sides::of(Dir::East),
            ..bare
        },
        Cell {
            thin_walls: Sides::from_bits(6),
            ..bare
        },
        Cell {
            canopy: true,
            ..bare
        },
        Cell {
            no_sign: true,
            ..bare
        },
    ]);
    cells.extend((0..=255).filter_map(Item::from_code).map(|item| Cell {
        item: Some(item),
        ..bare
    }));
    cells.resize(cells.len().next_multiple_of(COLUMNS), bare);
    for kind in Kind::ALL {
        cells.extend(Dir::CLOCKWISE.map(|facing| Cell {
            actor: Some(Actor {
                kind,
                facing,
                arrows: Sides::of(facing),
            }),
            ..bare
        }));
    }
    cells
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let file = args.next().ok_or("name the PNG file to write")?;
    let tile = args.next().map_or(Ok(48), |pixels| pixels.parse())?;
    let cells = cells();
    let mut board = Board::new(Size::new(
        COLUMNS as u8,
        cells.len().div_ceil(COLUMNS) as u8,
    ));
    board.cells_mut()[..cells.len()].copy_from_slice(&cells);
    let level = Level::new(chipwright_level::Board::Cc2(board));
    let scene = Scene::of_level(&level, Region::whole(level.size()), Look::designer(0.0));
    Ok(std::fs::write(
        file,
        Painter::default().paint(&scene, tile).to_png(),
    )?)
}
