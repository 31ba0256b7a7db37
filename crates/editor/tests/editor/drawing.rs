use chipwright_app_core::MemoryStorage;
use chipwright_level::cc1::Tile;
use chipwright_level::{Board, Dir, Pos, Sides};
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::window::Window;

#[test]
fn a_stroke_leaves_no_gaps_and_is_one_undo_step() {
    let mut window = Window::blank();
    window.stroke(&[(2, 8), (9, 8), (9, 12)]);
    assert!(
        (2..=9).all(|x| window.stack(x, 8).upper == Tile::Wall)
            && window.stack(9, 10).upper == Tile::Wall
    );
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.editor().is_dirty());
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.stack(9, 12).upper, Tile::Wall);
}

#[test]
fn a_shape_keeps_only_its_last_outline() {
    let mut window = Window::blank();
    window.key(Key::O);
    window.stroke(&[(1, 8), (12, 20), (5, 10)]);
    assert_eq!(
        [(5, 9), (3, 9), (12, 8)].map(|(x, y)| window.stack(x, y).upper),
        [Tile::Wall, Tile::Floor, Tile::Floor]
    );
}

#[test]
fn an_invalid_tile_is_named_and_the_check_switch_refuses_it() {
    let mut window = Window::blank();
    window.stroke(&[(8, 8), (9, 8)]);
    window.pick("water");
    window.stroke_with(Modifiers::SHIFT, &[(8, 8)]);
    assert_eq!(window.stack(8, 8).lower, Tile::Water);
    window.wait_for("INVALID");
    assert!(window.shows("(8, 8) "));
    window.click("Check");
    window.stroke_with(Modifiers::SHIFT, &[(9, 8)]);
    assert_eq!(window.stack(9, 8).lower, Tile::Floor);
    assert!(window.shows("Check is on"));
    window.click("Fix");
    assert!(window.stack(8, 8).lower == Tile::Floor && !window.shows("INVALID"));
}

#[test]
fn a_selection_is_dragged_turned_and_pasted() {
    let mut window = Window::with_text("level: One\nfill: floor\nmap: .>c\n");
    window.key(Key::M);
    window.stroke(&[(1, 0), (2, 0)]);
    window.stroke(&[(1, 0), (5, 5)]);
    window.key(Key::Period);
    assert_eq!(
        [(1, 0), (5, 5), (5, 6)].map(|(x, y)| window.stack(x, y).upper),
        [
            Tile::Floor,
            Tile::ForceFloor(Dir::South),
            Tile::ComputerChip
        ]
    );
    window.0.event(Event::Copy);
    window.stroke(&[(20, 20)]);
    window.0.event(Event::Paste("chipwright cells".into()));
    window.wait(2);
    assert_eq!(
        (window.stack(20, 21).upper, window.level().chips_needed()),
        (Tile::ComputerChip, 2)
    );
}

#[test]
fn steam_wires_are_drawn_and_then_set_in_the_inspector() {
    let mut window =
        Window::with_text("ruleset: steam\nlevel: One\nsize: 12x12\nfill: floor\nmap: @.E\n");
    window.pick("wire");
    window.stroke(&[(2, 4), (5, 4), (5, 7)]);
    window.key(Key::I);
    window.stroke(&[(5, 4)]);
    window.click("Wires north");
    let Board::Cc2(board) = &window.level().board else {
        panic!("not a Steam level")
    };
    assert_eq!(board[Pos::new(5, 4)].wires, Sides::ALL.without(Dir::East));
}

#[test]
fn monster_order_and_level_order_can_be_changed() {
    let mut window =
        Window::with_text("level: One\nmap: @aaE\nlegend: a = ball north\nlevel: Two\nmap: @E\n");
    window.key(Key::K);
    window.click("Later");
    assert!(
        matches!(&window.level().board, Board::Cc1(board) if board.monsters == [Pos::new(2, 0), Pos::new(1, 0)])
    );
    window.press(Modifiers::SHIFT, Key::PageDown);
    assert!(window.shows("1  Two") && window.shows("2  One"));
    window.0.event(Event::Paste(
        "chipwright pack 1\nlevel: Three\nmap: @.E\n".into(),
    ));
    window.wait_for("3  Three");
}

#[test]
fn the_key_or_click_that_closes_a_menu_does_nothing_else() {
    let mut window = Window::blank();
    window.click("Overlays");
    window.stroke(&[(25, 25)]);
    assert!(!window.editor().is_dirty());
    window.press(Modifiers::COMMAND, Key::A);
    window.click("Edit");
    window.key(Key::Escape);
    assert!(!window.shows("Rotate left") && !window.editor().document().selection().is_empty());
}

#[test]
fn a_level_is_dragged_to_another_place_in_the_pack() {
    let mut window =
        Window::with_text("level: One\nmap: @E\nlevel: Two\nmap: @E\nlevel: Three\nmap: @E\n");
    let rows =
        ["1  One", "2  Two", "3  Three"].map(|row| window.0.get_by_label(row).rect().center());
    window.drag(Modifiers::NONE, &rows);
    assert!(window.shows("1  Two") && window.shows("3  One"));
}

#[test]
fn the_target_filters_the_palette_and_is_remembered() {
    let storage = MemoryStorage::default();
    let mut window = Window::new(&storage, None);
    assert!(!window.shows("INVALID OUTSIDE MS"));
    window.click("Target");
    window.click("MS");
    let window = Window::new(&storage, None);
    assert!(window.shows("INVALID OUTSIDE MS") && !window.shows("Test Lynx"));
}

#[test]
fn any_keys_and_strokes_can_be_undone() {
    use Key::*;
    let keys = [
        B, L, O, U, G, P, M, M, W, T, I, K, X, H, Comma, Period, Delete, ArrowUp, ArrowLeft,
        PageDown, PageUp, Escape,
    ];
    for set in ["@lessons", "@lessons2"] {
        let pack = chipwright_library::built_in(set).unwrap();
        let mut window = Window::new(&MemoryStorage::default(), Some((pack.clone(), None)));
        let mut state = 8_u32;
        let mut roll = |sides: usize| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 16) as usize % sides
        };
        for _ in 0..30 {
            let modifiers = [
                Modifiers::NONE,
                Modifiers::NONE,
                Modifiers::SHIFT,
                Modifiers::COMMAND,
                Modifiers::ALT,
            ][roll(5)];
            window.0.key_press(keys[roll(keys.len())]);
            window.stroke_with(
                modifiers,
                &[(); 2].map(|()| (roll(13) as u8, roll(8) as u8)),
            );
        }
        assert!(window.editor().is_dirty());
        while window.editor().document().undo_label().is_some() {
            window.0.key_press_modifiers(Modifiers::COMMAND, Z);
            window.wait(1);
        }
        assert!(*window.editor().document().pack() == pack);
    }
}

#[test]
fn the_chips_needed_follow_the_map_only_while_the_designer_wants_them_all() {
    let mut window = Window::blank();
    window.pick("computer chip");
    window.stroke(&[(2, 8), (4, 8)]);
    window
        .0
        .get_by_role_and_label(egui::Role::SpinButton, "Chips")
        .click();
    window.wait(2);
    window.retype("2");
    window.key(Key::Enter);
    window.place("floor", 2, 8);
    window.place("computer chip", 9, 9);
    assert_eq!(window.level().chips_needed(), 2);
    window.click("All 3");
    window.stroke(&[(9, 10)]);
    assert_eq!(window.level().chips_needed(), 4);
}

#[test]
fn a_south_east_thin_wall_says_that_it_cannot_turn() {
    let mut window = Window::blank();
    window.place(Tile::ThinWallSouthEast.name(), 8, 8);
    window.key(Key::Period);
    assert!(window.shows("cannot turn"));
    window.wait(300);
    window.key(Key::M);
    window.stroke(&[(8, 8), (9, 8)]);
    assert!(!window.shows("cannot turn"));
    window.key(Key::Comma);
    assert!(window.shows("cannot turn"));
}

#[test]
fn a_traps_connections_are_kept_together() {
    let mut window = Window::with_text(
        "level: One\nfill: floor\nmap: @pppttE\nlegend: p = brown button; t = trap\ntraps:\n",
    );
    window.key(Key::T);
    for (button, trap) in [(1, 4), (2, 5), (3, 4)] {
        window.stroke(&[(button, 0), (trap, 0)]);
    }
    let Board::Cc1(board) = &window.level().board else {
        panic!("not a DAT level")
    };
    let buttons: Vec<u8> = board.traps.iter().map(|link| link.button.x).collect();
    assert_eq!(buttons, [1, 3, 2]);
}
