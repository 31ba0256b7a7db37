//! Scenes of a game in progress.

use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{Actor, Terrain, View};
use chipwright_level::{Board, Dir, Kind, Level, Pos, Ruleset, Tool};
use chipwright_rules::{ActorView, Cause, Event, Game, Ground, Outcome, What};

use crate::layers::{self, Logic};
use crate::sprite::{Picture, Pose};
use crate::{Look, Placement, Region, Scene, Secrets, Sprite};

/// A game at an instant, which may lie between two ticks.
#[derive(Clone, Debug)]
pub struct Moment<'a> {
    level: &'a Level,
    game: &'a Game,
    /// The actors one tick earlier, sorted by id.
    before: Vec<ActorView>,
    fraction: f32,
}

/// Where an actor is on the map, in cells.
fn place(actor: &ActorView) -> (f32, f32) {
    let (dx, dy) = actor.facing.delta();
    let behind = f32::from(actor.behind) / f32::from(ActorView::CELL);
    (
        f32::from(actor.at.x) - f32::from(dx) * behind,
        f32::from(actor.at.y) - f32::from(dy) * behind,
    )
}

fn terrain_of(ground: Option<Ground>) -> Option<Terrain> {
    match ground? {
        Ground::Cc2(cell) => Some(cell.terrain),
        Ground::Cc1(stack) => match layers::of_tile(if stack.upper.actor().is_some() {
            stack.lower
        } else {
            stack.upper
        }) {
            Picture::Terrain(terrain) => Some(terrain),
            _ => None,
        },
    }
}

impl<'a> Moment<'a> {
    /// A game of this level, exactly as it stands.
    pub fn new(level: &'a Level, game: &'a Game) -> Self {
        Self {
            level,
            game,
            before: Vec::new(),
            fraction: 1.0,
        }
    }

    /// Puts the actors `fraction` of the way from where they were in `before`, which is the game
    /// one tick earlier. MS moves still snap.
    pub fn gliding(mut self, before: &Game, fraction: f32) -> Self {
        if self.game.ruleset() != Ruleset::Ms {
            self.before = before.actors();
            self.before.sort_by_key(|actor| actor.who.id);
            self.fraction = fraction.clamp(0.0, 1.0);
        }
        self
    }

    /// Where the top left corner of an actor is drawn, in cells.
    pub fn place(&self, actor: &ActorView) -> (f32, f32) {
        let (x, y) = place(actor);
        let earlier = self
            .before
            .binary_search_by_key(&actor.who.id, |earlier| earlier.who.id);
        match earlier.map(|index| place(&self.before[index])) {
            // Anything farther is a teleport or a reused slot.
            Ok((from_x, from_y)) if (x - from_x).abs() + (y - from_y).abs() <= 1.01 => (
                from_x + (x - from_x) * self.fraction,
                from_y + (y - from_y) * self.fraction,
            ),
            _ => (x, y),
        }
    }

    /// What the player can see: 9 or 10 cells square, following the player.
    pub fn viewport(&self) -> Region {
        self.viewport_of(self.game.player().as_ref())
    }

    /// One viewport, or one for each of the first two players of a split-screen level.
    pub fn viewports(&self) -> Vec<Region> {
        let mut players = self.game.actors();
        players.retain(|actor| actor.who.kind.is_player());
        match &self.level.board {
            Board::Cc2(board) if board.options.view == View::Split && players.len() > 1 => players
                [..2]
                .iter()
                .map(|player| self.viewport_of(Some(player)))
                .collect(),
            _ => vec![self.viewport()],
        }
    }

    fn viewport_of(&self, player: Option<&ActorView>) -> Region {
        let centre = match (player, self.game.verdict()) {
            (Some(player), _) => self.place(player),
            (None, Some(Outcome::Lost(loss))) => (loss.at.x.into(), loss.at.y.into()),
            (None, _) => (0.0, 0.0),
        };
        Region::viewport(self.level, centre)
    }

    /// Everything that shows in a region.
    pub fn scene(&self, region: Region, mut look: Look) -> Scene {
        let (game, size) = (self.game, self.game.size());
        let hides_logic = matches!(&self.level.board, Board::Cc2(board) if board.options.hide_logic)
            && look.secrets == Secrets::Hidden;
        if game.status().tools.contains(&Some(Tool::SecretEye)) {
            look.secrets = Secrets::Shown;
        }
        let is_wall = |pos| match game.ground(pos) {
            Some(Ground::Cc1(stack)) => stack.upper == Tile::Wall,
            Some(Ground::Cc2(cell)) => cell.terrain == Terrain::Wall,
            None => false,
        };
        let mut scene = Scene::new(region);
        for pos in region.cells(size) {
            let put = &mut scene.cell(pos, size, look, &is_wall);
            match game.ground(pos) {
                Some(Ground::Cc1(stack)) => layers::of_stack(stack, look.secrets, put),
                Some(Ground::Cc2(cell)) => {
                    let logic = if hides_logic {
                        Logic::Hidden
                    } else {
                        Logic::Live(game.live_wires(pos))
                    };
                    layers::under_actor(&cell, logic, look.secrets, put);
                }
                None => {}
            }
        }
        // MS keeps its actors' pictures in the map.
        if game.ruleset() != Ruleset::Ms {
            self.add_actors(&mut scene, look);
        }
        for pos in region.cells(size) {
            let put = &mut |picture: Picture| scene.add(picture.still(), pos);
            match game.ground(pos) {
                Some(Ground::Cc2(cell)) => layers::over_actor(&cell, look.secrets, put),
                Some(Ground::Cc1(stack)) if stack.upper == Tile::CloneMachine => {
                    put(Picture::Clamps)
                }
                _ => {}
            }
        }
        self.add_ending(&mut scene, look);
        scene
    }

    fn add_actors(&self, scene: &mut Scene, look: Look) {
        let region = scene.region;
        let near = |at: u8, start: f32, length: f32| {
            (start - 3.0..start + length + 2.0).contains(&at.into())
        };
        let mut actors = self.game.actors();
        let players = actors
            .iter()
            .filter(|actor| actor.who.kind.is_player())
            .count();
        let won = self.game.verdict() == Some(Outcome::Won);
        actors.retain(|actor| {
            !(actor.hidden || won && actor.active)
                && near(actor.at.x, region.x, region.width)
                && near(actor.at.y, region.y, region.height)
        });
        actors.sort_by_key(|actor| (actor.who.kind.is_animation(), actor.who.kind.is_player()));
        for actor in &actors {
            let (x, y) = self.place(actor);
            let mut put = |sprite| scene.placements.push(Placement { sprite, x, y });
            if actor.active && players > 1 {
                put(Picture::ActiveMarker.still());
            }
            put(self.sprite(actor, x + y, look));
            if actor.who.kind.is_block()
                && matches!(
                    terrain_of(self.game.ground(actor.at)),
                    Some(Terrain::CloneMachine(_))
                )
            {
                put(Sprite::arrow(actor.facing));
            }
        }
    }

    /// `travelled` changes by one with each cell that the actor crosses.
    fn sprite(&self, actor: &ActorView, travelled: f32, look: Look) -> Sprite {
        let (kind, facing) = (actor.who.kind, actor.facing);
        let terrain = terrain_of(self.game.ground(actor.at));
        let mut picture = layers::of_actor(Actor {
            kind,
            facing,
            arrows: actor.arrows,
        });
        if kind.is_animation() {
            let length = if self.game.ruleset() == Ruleset::Steam {
                16.0
            } else {
                12.0
            };
            let age = 1.0 - (f32::from(actor.countdown) + 1.0 - self.fraction) / length;
            return Picture::actor(kind, Dir::North).at_phase(age.clamp(0.0, 0.99));
        }
        if kind.is_player() || kind.is_doppelganger() {
            let pose = match terrain {
                Some(Terrain::Water) if actor.behind <= ActorView::CELL / 2 => Pose::Swim,
                _ if actor.sliding => Pose::Slide,
                _ if actor.straining => Pose::Push,
                _ => Pose::Walk,
            };
            picture = Picture::Actor { kind, facing, pose };
        }
        let at_rest = travelled.fract() == 0.0;
        if kind == Kind::FloorMimic && at_rest && look.secrets == Secrets::Hidden {
            return Sprite::terrain(Terrain::Floor);
        }
        if at_rest || actor.sliding || kind.is_block() {
            picture.at_time(look.seconds)
        } else {
            picture.at_phase(if matches!(facing, Dir::South | Dir::East) {
                travelled
            } else {
                -travelled
            })
        }
    }

    /// The winner cheers, and stars circle a loser who has no picture of their own.
    fn add_ending(&self, scene: &mut Scene, look: Look) {
        match (self.game.verdict(), self.game.player()) {
            (Some(Outcome::Won), Some(player)) => {
                let kind = if player.who.kind.is_player() {
                    player.who.kind
                } else {
                    Kind::Chip
                };
                if matches!(self.game.ground(player.at), Some(Ground::Cc1(stack)) if stack.upper.actor().is_some())
                {
                    scene.add(
                        Picture::Terrain(Terrain::Exit).at_time(look.seconds),
                        player.at,
                    );
                }
                scene.add(
                    Picture::Actor {
                        kind,
                        facing: Dir::South,
                        pose: Pose::Cheer,
                    }
                    .at_time(look.seconds),
                    player.at,
                );
            }
            (Some(Outcome::Lost(loss)), _)
                if matches!(loss.cause, Cause::Hit(_) | Cause::Bombed | Cause::Slimed) =>
            {
                scene.add(Picture::Knockout.at_phase(0.8), loss.at);
            }
            _ => {}
        }
    }
}

/// Splashes and explosions for MS, whose rules have none. They are only drawn, and block nobody.
#[derive(Clone, Debug, Default)]
pub struct Flashes {
    started: Vec<(Picture, Pos, f64)>,
}

impl Flashes {
    const SECONDS: f64 = 0.45;

    /// Takes note of a tick's events, at a time on the clock of [`Look::seconds`].
    pub fn notice(&mut self, ruleset: Ruleset, events: &[Event], seconds: f64) {
        self.started
            .retain(|&(.., start)| (0.0..Self::SECONDS).contains(&(seconds - start)));
        for event in events.iter().filter(|_| ruleset == Ruleset::Ms) {
            let picture = match event.what {
                What::Destroyed(Cause::Drowned) => Picture::actor(Kind::Splash, Dir::North),
                What::Destroyed(Cause::Bombed | Cause::Burned) => {
                    Picture::actor(Kind::Explosion, Dir::North)
                }
                _ => continue,
            };
            self.started.push((picture, event.at, seconds));
        }
    }

    /// Whether none was going when it last took note.
    pub fn is_empty(&self) -> bool {
        self.started.is_empty()
    }

    /// Draws those that are still going over a scene.
    pub fn add_to(&self, scene: &mut Scene, seconds: f64) {
        for &(picture, at, start) in &self.started {
            let age = (seconds - start) / Self::SECONDS;
            if (0.0..1.0).contains(&age) {
                scene.add(picture.at_phase(age as f32), at);
            }
        }
    }
}
