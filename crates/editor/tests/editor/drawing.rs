use chipwright_app_core::MemoryStorage;
use chipwright_level::cc1::Tile;
use chipwright_level::{Board, Dir, Pos, Sides};
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::desk::Desk;

#[test]
fn a_stroke_leaves_no_gaps_and_is_one_undo_step() {
    let mut desk = Desk::blank();
    desk.stroke(&[(2, 8), (9, 8), (9, 12)]);
    assert!(
        (2..=9).all(|x| desk.stack(x, 8).upper == Tile::Wall)
            && desk.stack(9, 10).upper == Tile::Wall
    );
    desk.press(Modifiers::COMMAND, Key::Z);
    assert!(!desk.editor().is_dirty());
    desk.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(desk.stack(9, 12).upper, Tile::Wall);
}

#[test]
fn a_shape_keeps_only_its_last_outline() {
    let mut desk = Desk::blank();
    desk.key(Key::O);
    desk.stroke(&[(1, 8), (12, 20), (5, 10)]);
    assert_eq!(
        [(5, 9), (3, 9), (12, 8)].map(|(x, y)| desk.stack(x, y).upper),
        [Tile::Wall, Tile::Floor, Tile::Floor]
    );
}

#[test]
fn an_invalid_tile_is_named_and_the_check_switch_refuses_it() {
    let mut desk = Desk::blank();
    desk.stroke(&[(8, 8), (9, 8)]);
    desk.pick("water");
    desk.stroke_with(Modifiers::SHIFT, &[(8, 8)]);
    assert_eq!(desk.stack(8, 8).lower, Tile::Water);
    desk.wait_for("INVALID");
    assert!(desk.shows("(8, 8) "));
    desk.click("Check");
    desk.stroke_with(Modifiers::SHIFT, &[(9, 8)]);
    assert_eq!(desk.stack(9, 8).lower, Tile::Floor);
    assert!(desk.shows("Check is on"));
    desk.click("Fix");
    assert!(desk.stack(8, 8).lower == Tile::Floor && !desk.shows("INVALID"));
}

#[test]
fn a_selection_is_dragged_turned_and_pasted() {
    let mut desk = Desk::with_text("level: One\nfill: floor\nmap: .>c\n");
    desk.key(Key::M);
    desk.stroke(&[(1, 0), (2, 0)]);
    desk.stroke(&[(1, 0), (5, 5)]);
    desk.key(Key::Period);
    assert_eq!(
        [(1, 0), (5, 5), (5, 6)].map(|(x, y)| desk.stack(x, y).upper),
        [
            Tile::Floor,
            Tile::ForceFloor(Dir::South),
            Tile::ComputerChip
        ]
    );
    desk.0.event(Event::Copy);
    desk.stroke(&[(20, 20)]);
    desk.0.event(Event::Paste("chipwright cells".into()));
    desk.wait(2);
    assert_eq!(
        (desk.stack(20, 21).upper, desk.level().chips_needed()),
        (Tile::ComputerChip, 2)
    );
}

#[test]
fn steam_wires_are_drawn_and_then_set_in_the_inspector() {
    let mut desk =
        Desk::with_text("ruleset: steam\nlevel: One\nsize: 12x12\nfill: floor\nmap: @.E\n");
    desk.pick("wire");
    desk.stroke(&[(2, 4), (5, 4), (5, 7)]);
    desk.key(Key::I);
    desk.stroke(&[(5, 4)]);
    desk.click("Wires north");
    let Board::Cc2(board) = &desk.level().board else {
        panic!("not a Steam level")
    };
    assert_eq!(board[Pos::new(5, 4)].wires, Sides::ALL.without(Dir::East));
}

#[test]
fn monster_order_and_level_order_can_be_changed() {
    let mut desk =
        Desk::with_text("level: One\nmap: @aaE\nlegend: a = ball north\nlevel: Two\nmap: @E\n");
    desk.key(Key::K);
    desk.click("Later");
    assert!(
        matches!(&desk.level().board, Board::Cc1(board) if board.monsters == [Pos::new(2, 0), Pos::new(1, 0)])
    );
    desk.press(Modifiers::SHIFT, Key::PageDown);
    assert!(desk.shows("1  Two") && desk.shows("2  One"));
    desk.0.event(Event::Paste(
        "chipwright pack 1\nlevel: Three\nmap: @.E\n".into(),
    ));
    desk.wait_for("3  Three");
}

#[test]
fn the_key_or_click_that_closes_a_menu_does_nothing_else() {
    let mut desk = Desk::blank();
    desk.click("Overlays");
    desk.stroke(&[(25, 25)]);
    assert!(!desk.editor().is_dirty());
    desk.press(Modifiers::COMMAND, Key::A);
    desk.click("Edit");
    desk.key(Key::Escape);
    assert!(!desk.shows("Rotate left") && !desk.editor().document().selection().is_empty());
}

#[test]
fn a_level_is_dragged_to_another_place_in_the_pack() {
    let mut desk =
        Desk::with_text("level: One\nmap: @E\nlevel: Two\nmap: @E\nlevel: Three\nmap: @E\n");
    let rows = ["1  One", "2  Two", "3  Three"].map(|row| desk.0.get_by_label(row).rect().center());
    desk.drag(Modifiers::NONE, &rows);
    assert!(desk.shows("1  Two") && desk.shows("3  One"));
}

#[test]
fn the_target_filters_the_palette_and_is_remembered() {
    let storage = MemoryStorage::default();
    let mut desk = Desk::new(&storage, None);
    assert!(!desk.shows("INVALID OUTSIDE MS"));
    desk.click("Target");
    desk.click("MS");
    let desk = Desk::new(&storage, None);
    assert!(desk.shows("INVALID OUTSIDE MS") && !desk.shows("Test Lynx"));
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
        let mut desk = Desk::new(&MemoryStorage::default(), Some((pack.clone(), None)));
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
            desk.0.key_press(keys[roll(keys.len())]);
            desk.stroke_with(
                modifiers,
                &[(); 2].map(|()| (roll(13) as u8, roll(8) as u8)),
            );
        }
        assert!(desk.editor().is_dirty());
        while desk.editor().document().undo_label().is_some() {
            desk.0.key_press_modifiers(Modifiers::COMMAND, Z);
            desk.wait(1);
        }
        assert!(*desk.editor().document().pack() == pack);
    }
}
