use chipwright_formats::text::pack::read_level;
use chipwright_level::{Dir, Input, Level, Ruleset, Start};
use chipwright_render::{Framing, Listener, Moment, Painter, Sound, film};
use chipwright_rules::Game;

fn start(ruleset: Ruleset, entries: &str) -> (Level, Game) {
    let level = read_level(ruleset, entries).unwrap();
    let game = Game::new(&level, ruleset, Start::standard(ruleset)).unwrap();
    (level, game)
}

fn heard(ruleset: Ruleset, entries: &str, input: Input, ticks: u32) -> Vec<Sound> {
    let (_, mut game) = start(ruleset, entries);
    let (mut listener, mut sounds) = (Listener::default(), Vec::new());
    for _ in 0..ticks {
        let mut events = Vec::new();
        game.tick_observed(input, &mut events);
        sounds.extend(listener.hear(&game, &events));
    }
    sounds
}

#[test]
fn a_walk_sounds_each_thing_once() {
    use Sound::*;
    for ruleset in [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam] {
        let ticks = 3 * ruleset.ticks_per_second();
        assert_eq!(
            heard(ruleset, "map: @rRccSE", Dir::East.into(), ticks),
            [Item, Door, Chip, LastChip, Socket, Exit],
            "{ruleset}"
        );
        assert_eq!(
            heard(ruleset, "map: @#", Dir::East.into(), ticks),
            [Bump],
            "{ruleset}"
        );
        assert_eq!(
            heard(ruleset, "map: @~", Dir::East.into(), ticks),
            [Splash, Death],
            "{ruleset}"
        );
    }
}

#[test]
fn the_last_seconds_tick() {
    let sounds = heard(Ruleset::Ms, "time: 3\nmap: @", Input::None, 100);
    assert_eq!(sounds, [Sound::LowTime, Sound::LowTime, Sound::Death]);
}

#[test]
fn walking_glides_at_one_speed() {
    for ruleset in [Ruleset::Lynx, Ruleset::Steam] {
        let (level, mut game) = start(ruleset, "map: @......");
        game.idle_until(3);
        for tick in 0..3 * ruleset.ticks_per_move() {
            let before = game.clone();
            game.tick(Dir::East.into());
            let (x, _) = Moment::new(&level, &game)
                .gliding(&before, 0.5)
                .place(&game.player().unwrap());
            let expected = (tick as f32 + 0.5) / ruleset.ticks_per_move() as f32;
            assert!((x - expected).abs() < 0.001, "{ruleset} tick {tick}: {x}");
        }
    }
}

#[test]
fn a_film_has_a_frame_for_each_step() {
    let (level, _) = start(Ruleset::Ms, "map: @..E\nsolution ms: 3R");
    let file = film(
        &mut Painter::default(),
        &level,
        Ruleset::Ms,
        &level.solutions[0],
        Framing::Viewport,
        8,
    )
    .unwrap();
    let frames: Vec<_> = gif::Decoder::new(file.as_slice())
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        frames.iter().map(|frame| frame.delay).collect::<Vec<_>>(),
        [50, 11, 11, 11, 11, 150]
    );
    assert!(
        frames
            .iter()
            .all(|frame| (frame.width, frame.height) == (72, 72))
    );
}
