//! What each terrain does at each moment of a step: as an obstacle, when bumped, on departure,
//! on entry, on arrival, on standing, and when pulsed (E2, E3, W5).

use super::Steam;
use super::actor::{Actor, Id, Slide};
use super::buttons::Trigger;
use super::railroads;
use super::tile::{Mark, Tile};
use crate::log::Log;
use crate::{Cause, Motive, What};
use chipwright_level::cc2::{Item, Terrain, Terrain::*};
use chipwright_level::{Button, Color, Corner, Dir, Kind, Pos, Tool};

/// Whether the standing effects of this cell can do anything to this actor.
#[inline(always)]
pub(super) fn affects_standing(tile: &Tile, actor: &Actor) -> bool {
    matches!(tile.item, Some(Item::Bomb))
        || match tile.terrain {
            Floor => actor.has(Tool::LightningBolt),
            IceCorner(_)
            | ForceFloor(_)
            | RandomForceFloor
            | FlameJet { .. }
            | Terrain::Button(Button::Pink) => true,
            Gate(..) | Counter(_) => actor.in_gate,
            _ => false,
        }
}

/// Whether terrain other than a railroad keeps an actor from leaving it this way.
#[inline(always)]
pub(super) fn holds_back(terrain: Terrain, actor: &Actor, dir: Dir) -> bool {
    match terrain {
        IceCorner(corner) => corner.walls().has(dir) && !actor.is_ghost(),
        Trap { open } => !open && !actor.is_ghost(),
        _ => false,
    }
}

/// What terrain becomes when this actor bumps it, if it changes (E2.2).
#[inline(always)]
pub(super) fn bumped(terrain: Terrain, actor: &Actor) -> Option<(Terrain, What)> {
    if !actor.has(Tool::SteelFoil) && !actor.reveals_walls() {
        return None;
    }
    match terrain {
        Wall if actor.has(Tool::SteelFoil) => Some((SteelWall, What::Foiled)),
        HiddenWall | RealBlueWall if actor.reveals_walls() => Some((Wall, What::Revealed)),
        FakeBlueWall if actor.reveals_walls() => Some((Floor, What::Revealed)),
        _ => None,
    }
}

impl Steam {
    /// Who is refused entry (E2.1).
    #[inline(always)]
    pub(super) fn refuses(&self, terrain: Terrain, actor: &Actor, dir: Dir) -> bool {
        if actor.is_ghost() {
            return matches!(terrain, SteelWall | CustomWall(_) | CustomFloor(_) | Turtle)
                || (matches!(terrain, Water) && !actor.has(Tool::Flippers));
        }
        let is_barefoot_melinda = || actor.is_a_melinda() && !actor.has(Tool::HikingBoots);
        match terrain {
            Floor
            | Letter(_)
            | Ice
            | ForceFloor(_)
            | RandomForceFloor
            | Slime
            | Teleport(_)
            | Trap { .. }
            | FlameJet { .. }
            | Transmogrifier
            | Terrain::Button(_)
            | Switch { .. }
            | Gate(..)
            | Counter(_)
            | CustomFloor(_)
            | Water => false,
            SteelWall | CustomWall(_) | Wall | InvisibleWall | HiddenWall | RealBlueWall
            | FakeBlueWall | RealGreenWall => true,
            ToggleWall { open } | SwitchDoor { open } => !open,
            FakeGreenWall => actor.kind.is_block(),
            Turtle => actor.kind == Kind::Fireball,
            Fire => {
                actor.kind.is_monster() && !matches!(actor.kind, Kind::Fireball | Kind::YellowTank)
            }
            Gravel => actor.is_common_monster() || is_barefoot_melinda(),
            Dirt => actor.is_walled_in() || is_barefoot_melinda(),
            Exit | Hint | RecessedWall | ToolThief | KeyThief => actor.is_walled_in(),
            Door(color) => actor.is_walled_in() || actor.inventory.keys[color as usize] == 0,
            Socket => actor.is_walled_in() || self.game.chips_needed > 0,
            CloneMachine(_) => actor.is_walled_in() || actor.kind.is_player(),
            NoChipSign => actor.is_a_chip(),
            NoMelindaSign => actor.is_a_melinda(),
            IceCorner(corner) | Swivel(corner) => corner.walls().has(dir.back()),
            Railroad(rail) => !actor.has(Tool::RailroadSign) && !railroads::admits(rail, dir),
        }
    }

    /// Stage 2 of a probe. A railroad may bend `dir`.
    #[inline(always)]
    pub(super) fn may_leave(&mut self, id: Id, terrain: Terrain, dir: &mut Dir) -> bool {
        match self[id].follows_tracks(terrain) {
            Some(rail) => self.follow_tracks(id, rail, dir),
            None => !holds_back(terrain, &self[id], *dir),
        }
    }

    #[inline(always)]
    pub(super) fn bump(&mut self, id: Id, at: Pos, log: &mut impl Log) {
        if let Some((becomes, what)) = bumped(self.map[at].terrain, &self[id]) {
            self.map.set_terrain(at, becomes);
            log.say(|| (self[id].who(), at, what));
        }
    }

    /// Step 5 of 8.1. The actor already belongs to its destination.
    #[inline(always)]
    pub(super) fn depart(&mut self, id: Id, from: Pos, motive: Motive, log: &mut impl Log) {
        let Actor {
            kind,
            at: to,
            facing,
            ..
        } = self[id];
        match self.map[from].terrain {
            Floor => {}
            Terrain::Button(button) => self.release(
                button,
                from,
                kind == Kind::RollingBall && motive == Motive::Push,
                log,
            ),
            _ if kind == Kind::Ghost => {}
            RecessedWall => self.map.set_terrain(from, Wall),
            Turtle if kind != Kind::Glider => {
                self.map.set_terrain(from, Water);
                self.spawn(Kind::Splash, from, Dir::North);
            }
            Swivel(corner) if corner.walls().has(facing) => {
                let walls = corner.walls().without(facing).with(facing.back());
                self.map.set_terrain(
                    from,
                    Swivel(
                        Corner::ALL
                            .into_iter()
                            .find(|corner| corner.walls() == walls)
                            .unwrap_or(corner),
                    ),
                );
            }
            Railroad(rail) => self.leave_railroad(from, rail, facing),
            Slime if kind == Kind::Blob && matches!(self.map[to].terrain, Floor) => {
                self.map.set_terrain(to, Slime)
            }
            _ => {}
        }
    }

    /// Step 6 of 8.1: what starts a slide (10.1).
    #[inline(always)]
    pub(super) fn enter(&mut self, id: Id) {
        let actor = &mut self.actors[id.index()];
        actor.slide = match self.map[actor.at].terrain {
            Ice | IceCorner(_) if !actor.grips_ice() => Some(Slide::Firm),
            ForceFloor(_) | RandomForceFloor if !actor.resists_force() => Some(Slide::Soft),
            Teleport(Color::Blue | Color::Green) => Some(Slide::Firm),
            Teleport(Color::Red | Color::Yellow) => Some(Slide::Soft),
            _ => None,
        };
    }

    /// Step 2 of 8.4.
    pub(super) fn arrive_on_terrain(&mut self, id: Id, log: &mut impl Log) {
        let actor = &mut self.actors[id.index()];
        let at = actor.at;
        match self.map[at].terrain {
            Ice | IceCorner(_) if actor.grips_ice() => actor.slide = None,
            ForceFloor(_) | RandomForceFloor if actor.has(Tool::SuctionBoots) => actor.slide = None,
            hazard @ (Water | Fire | Slime) => self.meet_hazard(id, hazard, log),
            Dirt if !actor.is_ghost() || actor.has(Tool::HikingBoots) => {
                self.map.set_terrain(at, Floor)
            }
            Socket if self.game.chips_needed == 0 => {
                self.map.set_terrain(at, Floor);
                self.report(id, What::SocketOpened, log);
            }
            Door(color) if actor.inventory.keys[color as usize] > 0 => {
                let lasts = (color == Color::Green && actor.is_a_chip())
                    || (color == Color::Yellow && actor.is_a_melinda());
                actor.inventory.keys[color as usize] -= u8::from(!lasts);
                self.map.set_terrain(at, Floor);
                self.report(id, What::Unlocked(color), log);
            }
            thief @ (ToolThief | KeyThief) => self.meet_thief(id, thief, log),
            Exit if actor.kind.is_player() => self.exit(id, log),
            Terrain::Button(button) => self.press(id, button, log),
            Switch { on } => {
                self.map.set_terrain(at, Switch { on: !on });
                self.power.stir_sources();
            }
            Trap { open: false } => actor.held |= actor.can_be_trapped(),
            CloneMachine(_) => actor.held = true,
            Railroad(mut rail) if rail.entered != actor.facing => {
                rail.entered = actor.facing;
                self.map.set_terrain(at, Railroad(rail));
            }
            Transmogrifier => self.transmogrify(id, log),
            _ => {}
        }
    }

    /// The table in E3.1.
    fn meet_hazard(&mut self, id: Id, hazard: Terrain, log: &mut impl Log) {
        let actor = &self[id];
        let (becomes, death) = match (hazard, actor.kind) {
            (Fire, Kind::Ghost) if actor.has(Tool::FireBoots) => (Some(Floor), None),
            (_, Kind::Ghost)
            | (Water, Kind::Glider)
            | (Fire, Kind::Fireball | Kind::Block)
            | (Slime, Kind::Blob) => return,
            (Water, _) if actor.has(Tool::Flippers) => return,
            (Fire, _) if actor.has(Tool::FireBoots) => return,
            (Water, Kind::Block) => (Some(Dirt), Some(Cause::Drowned)),
            (Water, Kind::IceBlock) => (Some(Ice), Some(Cause::Drowned)),
            (Water, Kind::FrameBlock) => (Some(Floor), Some(Cause::Drowned)),
            (Water, _) => (None, Some(Cause::Drowned)),
            (Fire, Kind::IceBlock) => (Some(Water), Some(Cause::Burned)),
            (Fire, _) => (None, Some(Cause::Burned)),
            (_, Kind::Block | Kind::IceBlock) => (Some(Floor), None),
            _ => (None, Some(Cause::Slimed)),
        };
        if let Some(terrain) = becomes {
            self.map.set_terrain(self[id].at, terrain);
        }
        if let Some(cause) = death {
            self.destroy(id, cause, log);
        }
    }

    /// E3.4.
    fn meet_thief(&mut self, id: Id, thief: Terrain, log: &mut impl Log) {
        let actor = &mut self[id];
        if actor.inventory.spend(Tool::Bribe) || !actor.kind.is_player() {
            return;
        }
        if thief == KeyThief {
            actor.inventory.keys = [0; 4]
        } else {
            actor.inventory.lose_tools()
        }
        self.game.bonus /= 2;
        self.report(id, What::Robbed, log);
    }

    /// E3.10.
    fn transmogrify(&mut self, id: Id, log: &mut impl Log) {
        use Kind::{
            Ball, Blob, Block, Bug, Chip, Fireball, Glider, IceBlock, Melinda, MirrorChip,
            MirrorMelinda, Paramecium, Tank, Teeth, TimidTeeth, Walker, YellowTank,
        };
        const CYCLES: [&[Kind]; 7] = [
            &[Chip, Melinda],
            &[MirrorChip, MirrorMelinda],
            &[Block, IceBlock],
            &[Ball, Walker],
            &[Tank, YellowTank],
            &[Teeth, TimidTeeth],
            &[Fireball, Bug, Glider, Paramecium],
        ];
        const FROM_BLOB: [Kind; 9] = [
            Glider, Paramecium, Fireball, Bug, Walker, Ball, Teeth, Tank, TimidTeeth,
        ];
        let from = self[id].kind;
        if self.is_switched_off(self[id].at) {
            return;
        }
        let next = |cycle: &[Kind]| {
            cycle
                .iter()
                .position(|&kind| kind == from)
                .map(|place| cycle[(place + 1) % cycle.len()])
        };
        let to = if from == Blob {
            Some(FROM_BLOB[usize::from(self.game.random.draw() % 9)])
        } else {
            CYCLES.into_iter().find_map(next)
        };
        if let Some(to) = to {
            self.map.stir(self[id].at);
            self[id].kind = to;
            self.report(id, What::Changed { from }, log);
        }
    }

    /// Step 2 of 8.5.
    #[inline(always)]
    pub(super) fn stand_on_terrain(&mut self, id: Id, just_arrived: bool, log: &mut impl Log) {
        let actor = &self[id];
        let tile = &self.map[actor.at];
        match tile.terrain {
            Floor if actor.has(Tool::LightningBolt) && tile.has(Mark::Conducts) => {
                self.feed_for_a_frame(actor.at)
            }
            Floor => {}
            Ice => self.stand_on_ice(id, None, log),
            IceCorner(corner) => self.stand_on_ice(id, Some(corner), log),
            ForceFloor(arrow) => self.stand_on_force_floor(id, Some(arrow), log),
            RandomForceFloor => self.stand_on_force_floor(id, None, log),
            Teleport(color) => self.stand_on_teleport(id, color, just_arrived, log),
            FlameJet { on: true }
                if !matches!(actor.kind, Kind::Fireball | Kind::Block)
                    && !actor.has(Tool::FireBoots) =>
            {
                self.destroy(id, Cause::Burned, log)
            }
            Terrain::Button(Button::Pink) => self.feed_for_a_frame(actor.at),
            Gate(..) | Counter(_) if actor.in_gate => self.search_from_gate(id, log),
            _ => {}
        }
    }

    /// A pulse from a wire or a gray button (W5).
    pub(super) fn pulse(&mut self, at: Pos, trigger: Trigger, log: &mut impl Log) {
        let becomes = match self.map[at].terrain {
            ForceFloor(arrow) => ForceFloor(arrow.back()),
            ToggleWall { open } => ToggleWall { open: !open },
            SwitchDoor { open } => SwitchDoor { open: !open },
            FlameJet { on } => FlameJet { on: !on },
            Swivel(corner) => Swivel(corner.turned(1)),
            Railroad(rail) => Railroad(railroads::advanced(rail)),
            CloneMachine(_) => return self.fire_cloner(at, trigger, log),
            _ => return,
        };
        self.map.set_terrain(at, becomes);
        log.put(None, at, What::Pulsed(becomes));
    }

    /// Conway's rule for flame jets, in levels that ask for it (E3.6).
    #[inline(always)]
    pub(super) fn run_jet_life(&mut self) {
        let interval = self.fixed.options.jet_life;
        if interval != 0 && (self.game.frame - 1).is_multiple_of(interval.max(0).cast_unsigned()) {
            self.breed_jets();
        }
    }

    #[cold]
    fn breed_jets(&mut self) {
        let (map, jets) = (&mut self.map, &self.fixed.jets);
        for &jet in jets {
            let is_on = map[jet].terrain == FlameJet { on: true };
            map.edit(jet).mark(Mark::Warm, is_on);
        }
        let (width, height) = (i32::from(map.size.width), i32::from(map.size.height));
        for &jet in jets {
            let around = (-1..=1)
                .flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)))
                .filter(|&offset| offset != (0, 0));
            let wrapped = |(dx, dy): (i32, i32)| {
                Pos::new(
                    (i32::from(jet.x) + dx).rem_euclid(width) as u8,
                    (i32::from(jet.y) + dy).rem_euclid(height) as u8,
                )
            };
            let alight = around
                .map(wrapped)
                .filter(|&pos| map[pos].has(Mark::Warm) || map[pos].terrain == Fire)
                .count();
            if let FlameJet { on } = map[jet].terrain {
                map.set_terrain(
                    jet,
                    FlameJet {
                        on: alight == 3 || (alight == 2 && on),
                    },
                );
            }
        }
    }
}
