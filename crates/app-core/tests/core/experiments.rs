//! Changing the order of play by hand.

use std::sync::Arc;

use chipwright_app_core::workbench::Workbench;
use chipwright_app_core::{Listed, Store};
use chipwright_formats::text::pack::read_level;
use chipwright_level::{Kind, Pos, Ruleset};

/// Who is first into the cell between the two.
fn winner(workbench: &mut Workbench) -> Option<Kind> {
    (0..workbench.branch().end()).find_map(|position| {
        workbench.seek(position);
        let mut actors = workbench.timeline().game().actors().into_iter();
        actors
            .find(|actor| actor.at == Pos::new(2, 0))
            .map(|actor| actor.who.kind)
    })
}

#[test]
fn moving_a_monster_up_changes_who_wins_a_race_and_is_saved() {
    let level = "map: #a.b#@.E\nlegend: a = ball east; b = glider west";
    let level = Arc::new(read_level(Ruleset::Ms, level).unwrap());
    for (ruleset, place, first, then) in [
        (Ruleset::Ms, 2, Kind::Ball, Kind::Glider),
        (Ruleset::Lynx, 2, Kind::Ball, Kind::Glider),
        (Ruleset::Steam, 1, Kind::Glider, Kind::Ball),
    ] {
        let mut store = Store::in_memory();
        let mut workbench = Workbench::open(&mut store, level.clone(), ruleset).unwrap();
        workbench.enter_text("L 3_").unwrap();
        assert_eq!(winner(&mut workbench), Some(first));
        workbench.seek(0);
        assert!(workbench.move_up(Listed::Actor(place)));
        assert!(
            ![Listed::Actor(0), Listed::Actor(9), Listed::Slip(1)]
                .into_iter()
                .any(|entry| workbench.move_up(entry))
        );
        assert_eq!(workbench.route(), None);
        workbench.save(&mut store);
        let mut workbench = Workbench::open(&mut store, level.clone(), ruleset).unwrap();
        assert_eq!(winner(&mut workbench), Some(then));
    }
}
