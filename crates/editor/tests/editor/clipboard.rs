use chipwright_level::cc1::{self, Link, Tile};
use chipwright_level::{Board, Pos};
use egui::{Event, Key, Modifiers};

use crate::window::Window;

/// One press as a browser reports it: the key, and then the clipboard's own event.
fn press_in_browser(window: &mut Window, key: Key, echo: Event) {
    let event = |pressed| Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    window
        .0
        .input_mut()
        .events
        .extend([event(true), echo, event(false)]);
    window.wait(2);
}

fn cut_and_paste(window: &mut Window, corners: &[(u8, u8)], to: (u8, u8)) {
    window.key(Key::M);
    window.stroke(corners);
    press_in_browser(window, Key::X, Event::Cut);
    window.stroke(&[to]);
    press_in_browser(window, Key::V, Event::Paste("chipwright cells".into()));
}

fn board(window: &Window) -> cc1::Board {
    match &window.level().board {
        Board::Cc1(board) => board.clone(),
        Board::Cc2(_) => panic!("not a DAT level"),
    }
}

#[test]
fn a_browsers_ctrl_x_cuts_once() {
    let mut window = Window::with_text("level: One\nfill: floor\nmap: .#c\n");
    cut_and_paste(&mut window, &[(1, 0), (2, 0)], (5, 5));
    let tiles = [(1, 0), (5, 5), (6, 5)].map(|(x, y)| window.stack(x, y).upper);
    assert_eq!(tiles, [Tile::Floor, Tile::Wall, Tile::ComputerChip]);
}

#[test]
fn a_copied_level_is_pasted_without_the_cells_copied_before() {
    let mut window = Window::with_text("level: One\nfill: floor\nmap: @#E\n");
    window.key(Key::M);
    window.stroke(&[(1, 0)]);
    press_in_browser(&mut window, Key::C, Event::Copy);
    window.stroke(&[(9, 9)]);
    let (before, text) = (board(&window), window.editor().document().level_as_text());
    press_in_browser(&mut window, Key::V, Event::Paste(text));
    assert!(window.shows("2  One") && board(&window) == before);
}

const ROOM: &str = "level: One\nfill: floor\nmap: @pmbE\nlegend: p = red button; m = bug east on clone machine; b = ball east\nmonsters: 2,0 3,0\ncloners: 1,0->2,0\n";

#[test]
fn lists_and_connections_follow_a_cut_and_paste() {
    let link = |button, target| [Link { button, target }];
    let mut window = Window::with_text(ROOM);
    cut_and_paste(&mut window, &[(1, 0), (2, 0)], (5, 5));
    assert_eq!(board(&window).monsters, [Pos::new(6, 5), Pos::new(3, 0)]);
    assert_eq!(board(&window).cloners, link(Pos::new(5, 5), Pos::new(6, 5)));

    let mut window = Window::with_text(ROOM);
    cut_and_paste(&mut window, &[(1, 0)], (5, 5));
    assert_eq!(board(&window).cloners, link(Pos::new(5, 5), Pos::new(2, 0)));
    cut_and_paste(&mut window, &[(2, 0)], (8, 8));
    assert_eq!(board(&window).cloners, link(Pos::new(5, 5), Pos::new(8, 8)));
}

#[test]
fn a_connection_that_cannot_follow_is_spoken_of() {
    let mut window = Window::with_text(ROOM);
    cut_and_paste(&mut window, &[(1, 0)], (2, 0));
    assert!(window.shows("could not follow: 1") && board(&window).cloners.is_empty());
}
