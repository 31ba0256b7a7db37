use std::collections::HashMap;

use chipwright_formats::text::pack::read_level;
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Button, Color, Dir, Kind, Ruleset, Size};
use chipwright_render::{Look, Painter, Region, Scene, Sound, Sprite, Tileset};

fn assert_all_differ(sprites: impl IntoIterator<Item = Sprite>) {
    let mut seen = HashMap::new();
    for sprite in sprites {
        let pixels = Tileset::default().draw(sprite, 16).rgba().to_vec();
        assert!(
            pixels.chunks(4).any(|pixel| pixel[3] > 0),
            "{sprite:?} is blank"
        );
        assert_eq!(
            *seen.entry(pixels).or_insert(sprite),
            sprite,
            "they look the same at 16 pixels"
        );
    }
}

#[test]
fn every_terrain_item_and_actor_has_its_own_picture() {
    let terrain = (1..=255)
        .filter(|&code| code != 0x44)
        .filter_map(|code| Terrain::from_code(code, 0));
    let items = (0..=255).filter_map(Item::from_code);
    let actors = Kind::ALL.map(|kind| Sprite::actor(kind, Dir::South));
    assert_all_differ(
        terrain
            .map(Sprite::terrain)
            .chain(items.map(Sprite::item))
            .chain(actors),
    );
}

#[test]
fn every_monster_and_player_shows_its_facing() {
    for kind in Kind::ALL
        .into_iter()
        .filter(|kind| kind.is_monster() || kind.is_player())
    {
        assert_all_differ(Dir::ALL.map(|dir| Sprite::actor(kind, dir)));
    }
}

#[test]
fn keys_differ_in_outline_as_well_as_colour() {
    let outline = |color| -> Vec<bool> {
        Tileset::default()
            .draw(Sprite::item(Item::Key(color)), 16)
            .rgba()
            .chunks(4)
            .map(|pixel| pixel[3] > 127)
            .collect()
    };
    for (nth, a) in Color::ALL.into_iter().enumerate() {
        for b in Color::ALL.into_iter().skip(nth + 1) {
            let differing = outline(a)
                .iter()
                .zip(outline(b))
                .filter(|(a, b)| *a != b)
                .count();
            assert!(
                differing >= 4,
                "{a:?} and {b:?} differ by {differing} pixels"
            );
        }
    }
}

#[test]
fn every_dat_code_is_drawn() {
    let mut painter = Painter::default();
    let floor = painter.paint(&Scene::of_tile(Tile::Floor), 16);
    for tile in (1..=255)
        .map(Tile::from_code)
        .chain([Tile::Button(Button::Pink)])
    {
        assert_ne!(painter.paint(&Scene::of_tile(tile), 16), floor, "{tile:?}");
    }
}

#[test]
fn a_player_cannot_see_secrets_but_a_designer_can() {
    let picture = |map: &str, look| {
        let level = read_level(
            Ruleset::Ms,
            &format!("map: {map}\nlegend: a = block on fire"),
        )
        .unwrap();
        Painter::default().paint(
            &Scene::of_level(&level, Region::whole(Size::new(1, 1)), look),
            32,
        )
    };
    for (secret, disguise) in [("i", "."), ("h", "."), ("-", "="), ("a", "O")] {
        assert_eq!(
            picture(secret, Look::player(0.0)),
            picture(disguise, Look::player(0.0))
        );
        assert_ne!(
            picture(secret, Look::designer(0.0)),
            picture(disguise, Look::designer(0.0))
        );
    }
}

#[test]
fn a_viewport_stops_at_the_edge_and_centres_a_small_map() {
    let corner = |at, map| {
        let region = Region::around(at, 9, map);
        (region.x, region.y)
    };
    assert_eq!(corner((1.0, 30.0), Size::CC1), (0.0, 23.0));
    assert_eq!(corner((10.5, 10.0), Size::CC1), (6.5, 6.0));
    assert_eq!(corner((1.0, 1.0), Size::new(5, 9)), (-2.0, 0.0));
}

#[test]
fn sounds_are_distinct_audible_and_end_in_silence() {
    let mut seen = Vec::new();
    for sound in Sound::ALL {
        let samples = sound.samples(22_050);
        let peak = samples
            .iter()
            .fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.03..1.0).contains(&peak), "{sound:?} peaks at {peak}");
        assert!(samples.last().unwrap().abs() < 0.001);
        assert!(!seen.contains(&samples));
        seen.push(samples);
    }
}
