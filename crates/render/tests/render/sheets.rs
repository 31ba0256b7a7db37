use std::io::Cursor;

use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Color, Dir, Kind, Ruleset};
use chipwright_render::{Look, Painter, Region, Scene, SheetError, Sprite, Tileset};
use image::{ImageFormat, Rgb, RgbImage};

fn load(
    width: u32,
    height: u32,
    pixel: impl Fn(u32, u32) -> [u8; 3],
) -> Result<Tileset, SheetError> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(width, height, |x, y| Rgb(pixel(x, y)))
        .write_to(&mut file, ImageFormat::Bmp)
        .unwrap();
    Tileset::from_sheet(file.get_ref())
}

/// A sheet of 4-pixel tiles, each coloured with its own column and row.
fn grid(columns: u32, rows: u32) -> Tileset {
    load(columns * 4, rows * 4, |x, y| {
        [(x / 4) as u8, (y / 4) as u8, 9]
    })
    .unwrap()
}

fn colour(tiles: &Tileset, sprite: Sprite) -> [u8; 4] {
    tiles.draw(sprite, 1).rgba().try_into().unwrap()
}

const WATER: Sprite = Sprite::terrain(Terrain::Water);
const RED_KEY: Sprite = Sprite::item(Item::Key(Color::Red));
const TANK_EAST: Sprite = Sprite::actor(Kind::Tank, Dir::East);

#[test]
fn each_grid_layout_puts_tiles_where_its_table_says() {
    for (tiles, places) in [
        (grid(7, 16), [(0, 3), (6, 5), (4, 15)]),
        (grid(13, 16), [(0, 3), (9, 5), (7, 15)]),
        (grid(16, 32), [(12, 24), (4, 1), (2, 8)]),
    ] {
        assert_eq!(
            [WATER, RED_KEY, TANK_EAST].map(|sprite| colour(&tiles, sprite)),
            places.map(|(x, y)| [x, y, 9, 255])
        );
    }
}

#[test]
fn magenta_is_clear_only_where_a_tile_lies_over_another() {
    let tiles = load(28, 64, |_, _| [255, 0, 255]).unwrap();
    assert_eq!(
        (colour(&tiles, RED_KEY)[3], colour(&tiles, WATER)[3]),
        (0, 255)
    );
}

#[test]
fn our_art_fills_in_what_a_sheet_lacks() {
    let slime = Sprite::terrain(Terrain::Slime);
    assert_eq!(
        grid(7, 16).draw(slime, 16),
        Tileset::default().draw(slime, 16)
    );
}

/// One band of single tiles, coloured by their places.
fn large(images: u32, missing_mark: u32) -> Result<Tileset, SheetError> {
    load(1 + 4 * images, 6, |x, y| match (x, y) {
        (_, 0) if x % 4 == 0 && x != missing_mark => [0, 0, 0],
        (0, 5) => [0, 0, 0],
        (0, _) | (_, 0 | 5) => [255, 0, 255],
        _ => [((x - 1) / 4 + 1) as u8, 0, 9],
    })
}

#[test]
fn a_large_sheet_is_measured_from_its_marks() {
    let tiles = large(75, 1).unwrap();
    assert_eq!(
        [WATER, RED_KEY, TANK_EAST].map(|sprite| colour(&tiles, sprite)[0]),
        [14, 43, 64]
    );
}

#[test]
fn unusable_sheets_say_why() {
    let why = |result: Result<Tileset, SheetError>| result.unwrap_err().to_string();
    assert_eq!(
        why(load(30, 30, |_, _| [0; 3])),
        "no tile sheet layout is 30 by 30 pixels"
    );
    assert_eq!(
        why(large(40, 1)),
        "it has 40 images, and a large sheet needs 75"
    );
    assert_eq!(
        why(large(76, 51 * 4)),
        "image 51 (fake exit) cannot be 2 by 1 tiles"
    );
    assert_eq!(
        load(31, 31, |_, _| [0; 3]).unwrap_err(),
        SheetError::Unmarked
    );
    assert!(why(Tileset::from_sheet(b"BM junk")).starts_with("it is not a BMP or PNG"));
}

#[test]
fn the_slots_of_a_steam_sheet_show_its_own_floor_and_wires() {
    let tiles = Tileset::from_sheet(include_bytes!("../data/slotted-sheet.png")).unwrap();
    let text = "map: @Tr.w\nlegend: r = red teleport; w = floor wires=ew";
    let level = chipwright_formats::text::pack::read_level(Ruleset::Steam, text).unwrap();
    let scene = Scene::of_level(&level, Region::whole(level.size()), Look::default());
    let picture = Painter::new(tiles).paint(&scene, 16);
    let pixel = |x: u32, y: u32| &picture.rgba()[4 * (y * picture.width() + x) as usize..][..3];
    assert_eq!(pixel(23, 1), [200, 200, 200]);
    assert_eq!(pixel(66, 7), [0, 0, 255]);
}
