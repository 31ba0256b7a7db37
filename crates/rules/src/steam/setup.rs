//! How a level starts (3, E4.2).

use super::actor::Id;
use super::circuits::Circuits;
use super::inventory::Inventory;
use super::map::Map;
use super::power::Power;
use super::schedule::Schedule;
use super::tile::{Mark, Tile};
use super::{Progress, Steam, steam_board};
use crate::list::List;
use crate::rng::ShiftRegister;
use crate::{Glitches, Unplayable};
use chipwright_level::cc1::{self, Link};
use chipwright_level::cc2::{Board, Cell, Item, Options, Terrain, View};
use chipwright_level::{Button, Color, Keys, Kind, Level, Pos, Setting, Sides, Start};
use std::sync::Arc;

/// Room in the actor list for those yet to be made.
pub(super) const SPARE_ACTORS: usize = 1024;

/// What never changes during a game. The lists are of cells as they were at the start, in reading order.
#[derive(Debug, Default)]
pub(super) struct Fixed {
    pub(super) options: Options,
    /// Whether a script has said that bonus flags give nothing.
    pub(super) no_bonus: bool,
    pub(super) first_tiles: Vec<Tile>,
    /// Each cell's wires and tunnels, for drawing.
    pub(super) wiring: Vec<(Sides, Sides)>,
    pub(super) circuits: Circuits,
    pub(super) links: Vec<Link>,
    pub(super) traps: Vec<Pos>,
    pub(super) jets: Vec<Pos>,
    pub(super) hints: Vec<Pos>,
    /// Toggle walls, green chips and green bombs.
    pub(super) green_things: Vec<Pos>,
    /// By colour; the map keeps the yellow ones.
    pub(super) teleports: [Vec<Pos>; 4],
    /// Every so many frames, all timetables are back where they began.
    pub(super) period: u32,
}

impl Fixed {
    fn new(board: &Board, map: &Map, links: Option<Vec<Link>>) -> Self {
        let mut fixed = Self {
            options: board.options,
            first_tiles: map.sites().iter().map(|site| site.tile).collect(),
            circuits: Circuits::new(board),
            period: 3,
            ..Self::default()
        };
        fixed.wiring = board
            .cells()
            .iter()
            .map(|cell| (cell.wires, cell.tunnels))
            .collect();
        let (mut machines, mut buttons) = (Vec::new(), Vec::new());
        for (pos, cell) in board.size().cells().zip(board.cells()) {
            match cell.terrain {
                Terrain::Trap { .. } => fixed.traps.push(pos),
                Terrain::FlameJet { .. } => fixed.jets.push(pos),
                Terrain::Hint => fixed.hints.push(pos),
                Terrain::Teleport(color) if color != Color::Yellow => {
                    fixed.teleports[color as usize].push(pos)
                }
                Terrain::CloneMachine(_) => machines.push(pos),
                Terrain::Button(button @ (Button::Red | Button::Brown | Button::Orange)) => {
                    buttons.push((pos, button))
                }
                _ => {}
            }
            if matches!(cell.terrain, Terrain::ToggleWall { .. })
                || matches!(cell.item, Some(Item::GreenChip | Item::GreenBomb))
            {
                fixed.green_things.push(pos);
            }
            fixed.period = fixed.period.max(match cell.actor.map(|actor| actor.kind) {
                Some(Kind::FloorMimic) => 48,
                // A transmogrifier can make teeth of a blob.
                Some(Kind::Teeth | Kind::TimidTeeth | Kind::Rover | Kind::Blob) => 24,
                _ => 3,
            });
        }
        fixed.links = links.unwrap_or_else(|| {
            let next = |cells: &[Pos], from: Pos| {
                cells
                    .get(cells.partition_point(|&cell| cell < from))
                    .or(cells.first())
                    .copied()
            };
            let link = |(button, color): (Pos, Button)| {
                let target = match color {
                    Button::Red => next(&machines, button),
                    Button::Brown => next(&fixed.traps, button),
                    _ => nearest_jet(map, &fixed.jets, button),
                };
                Some(Link {
                    button,
                    target: target?,
                })
            };
            buttons.into_iter().filter_map(link).collect()
        });
        fixed
    }

    /// What a red, brown or orange button works.
    pub(super) fn target(&self, button: Pos) -> Option<Pos> {
        self.links
            .binary_search_by_key(&button, |link| link.button)
            .ok()
            .map(|place| self.links[place].target)
    }
}

fn nearest_jet(map: &Map, jets: &[Pos], button: Pos) -> Option<Pos> {
    let reach = u32::from(map.size.width.max(map.size.height)) + 1;
    let distance = jets
        .iter()
        .map(|&jet| jet.distance(button))
        .min()
        .filter(|&distance| distance <= reach)?;
    map.diamond(button, distance as i32)
        .find(|&pos| matches!(map[pos].terrain, Terrain::FlameJet { .. }))
}

impl Steam {
    pub(crate) fn new(level: &Level, board: &Board, start: Start) -> Self {
        Self::with_links(level, board, None, start)
    }

    pub(crate) fn from_dat(
        level: &Level,
        board: &cc1::Board,
        start: Start,
    ) -> Result<Self, Unplayable> {
        let converted = steam_board(board)?;
        Ok(Self::with_links(
            level,
            &converted.board,
            Some(converted.links),
            start,
        ))
    }

    fn with_links(level: &Level, board: &Board, links: Option<Vec<Link>>, start: Start) -> Self {
        let time_limit = level.setting.seconds.unwrap_or(level.time_limit);
        let capacity = board
            .cells()
            .iter()
            .filter(|cell| cell.actor.is_some())
            .count()
            + SPARE_ACTORS;
        let map = Map::new(board.size(), board.cells(), capacity);
        let mut fixed = Fixed::new(board, &map, links);
        fixed.no_bonus = level.setting.no_bonus;
        let mut presses = List::with_capacity(fixed.traps.len());
        presses.resize(fixed.traps.len(), 0);
        let game = Progress {
            frame: 1,
            clock: 60 * u32::from(time_limit),
            timed: time_limit > 0,
            clock_stopped: false,
            chips_needed: level.chips_needed(),
            bonus: 0,
            players_left: 0,
            active: [None; 2],
            last_seen: None,
            keys: Keys::NONE,
            random: ShiftRegister::default(),
            blob_modifier: start.blob_modifier,
            next_random_force: start.first_slide,
            green_pressed: false,
            blue_pressed: false,
            yellow_pressed: None,
            death: None,
            crash: None,
            outcome: None,
            actors_made: 0,
            vanished: 0,
            push_depth: 0,
            pushes: 0,
            last_blast: 0,
            yellow_is_loose: map.teleport_count(Color::Yellow) >= 2,
            glitches: Glitches::NONE,
        };
        let power = Power::new(&fixed.circuits, board);
        let mut steam = Self {
            fixed: Arc::new(fixed),
            map,
            game,
            actors: List::with_capacity(capacity),
            schedule: Schedule::with_capacity(capacity),
            power,
            presses,
        };
        steam.place_actors(board, &level.setting);
        steam.weigh_down_buttons();
        steam.hold_captives();
        steam
    }

    fn place_actors(&mut self, board: &Board, setting: &Setting) {
        let is_player = |cell: &Cell| cell.actor.is_some_and(|actor| actor.kind.is_player());
        let players = board.size().cells().filter(|&pos| is_player(&board[pos]));
        let only_player = setting
            .player
            .and_then(|nth| { players }.nth(usize::from(nth).checked_sub(1)?));
        let controllers = if board.options.view == View::Split {
            2
        } else {
            1
        };
        for (pos, cell) in board.size().cells().zip(board.cells()) {
            let Some(actor) = cell.actor else { continue };
            if actor.kind.is_player() && only_player.is_some_and(|chosen| chosen != pos) {
                continue;
            }
            let id = self.spawn(actor.kind, pos, actor.facing);
            self[id].memory.arrows = actor.arrows;
            if actor.kind.is_player() {
                self[id].inventory = Inventory::carried(setting, board.options.cc1_boots);
                if self.game.players_left < controllers {
                    self.game.active[self.game.players_left as usize] = Some(id);
                }
                self.game.players_left += 1;
            }
        }
    }

    fn weigh_down_buttons(&mut self) {
        for place in 0..self.actors.len() {
            let at = self.actors[place].at;
            match self.map[at].terrain {
                Terrain::Button(Button::Black) => self.map.edit(at).mark(Mark::Pressed, true),
                Terrain::Button(Button::Brown) => {
                    if let Some((trap, presses)) = self.linked_trap(at) {
                        *presses += 1;
                        self.map.set_terrain(trap, Terrain::Trap { open: true });
                    }
                }
                _ => {}
            }
        }
    }

    fn hold_captives(&mut self) {
        for id in (0..self.actors.len()).map(Id::new) {
            self[id].held = match self.map[self[id].at].terrain {
                Terrain::Trap { open: false } => self[id].can_be_trapped(),
                terrain => matches!(terrain, Terrain::CloneMachine(_)),
            };
        }
    }
}
