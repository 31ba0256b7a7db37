//! One game in progress, under any ruleset.

use crate::engine::Engine;
use crate::log::{Silent, Watched};
use crate::lynx::Lynx;
use crate::ms::Ms;
use crate::steam::Steam;
use crate::{ActorView, Glitches, Ground, Observer, Outcome, Slip, Status, Unplayable};
use chipwright_level::cc1::Link;
use chipwright_level::{Board, Input, Level, Pos, Ruleset, Sides, Size, Start};
use std::hash::{Hash, Hasher};

/// A game in progress.
///
/// A clone is a snapshot, and `clone_from` makes one without allocating. Two games of one level are
/// equal when their [keys](Self::write_key) and the time left are. A tick allocates nothing, unless
/// glitches pile up more actors than the map has cells.
///
/// ```
/// use chipwright_level::cc1::{self, Tile};
/// use chipwright_level::{Board, Dir, Level, Pos, Ruleset, Start};
/// use chipwright_rules::{Game, Outcome};
///
/// let mut board = cc1::Board::default();
/// board.upper[Pos::new(0, 0)] = Tile::Chip(Dir::South);
/// board.upper[Pos::new(1, 0)] = Tile::Exit;
/// let level = Level::new(Board::Cc1(board));
/// let mut game = Game::new(&level, Ruleset::Ms, Start::standard(Ruleset::Ms))?;
/// game.tick(Dir::East.into());
/// assert_eq!(game.outcome(), Some(Outcome::Won));
/// # Ok::<(), chipwright_rules::Unplayable>(())
/// ```
#[derive(Debug)]
pub struct Game(pub(crate) Rules);

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a flat state is what makes a copy cheap"
)]
pub(crate) enum Rules {
    Ms(Ms),
    Lynx(Lynx),
    Steam(Steam),
}

/// Evaluates the expression with whichever engine is inside.
macro_rules! with_engine {
    ($rules:expr, $engine:ident => $body:expr) => {
        match $rules {
            Rules::Ms($engine) => $body,
            Rules::Lynx($engine) => $body,
            Rules::Steam($engine) => $body,
        }
    };
}
pub(crate) use with_engine;

impl Game {
    /// The level before its first tick. A DAT level under Steam rules is converted as by [`steam_board`](crate::steam_board).
    pub fn new(level: &Level, ruleset: Ruleset, start: Start) -> Result<Self, Unplayable> {
        Ok(Self(match (&level.board, ruleset) {
            (Board::Cc1(board), Ruleset::Ms) => Rules::Ms(Ms::new(level, board, start)),
            (Board::Cc1(board), Ruleset::Lynx | Ruleset::LynxPedantic) => {
                Rules::Lynx(Lynx::new(board, level.time_limit, ruleset, start)?)
            }
            (Board::Cc1(board), Ruleset::Steam) => {
                Rules::Steam(Steam::from_dat(level, board, start)?)
            }
            (Board::Cc2(board), Ruleset::Steam) => Rules::Steam(Steam::new(level, board, start)),
            (Board::Cc2(_), _) => return Err(Unplayable::NeedsSteam),
        }))
    }

    /// Plays one tick, or one Steam frame. Does nothing once the game is over.
    pub fn tick(&mut self, input: Input) {
        with_engine!(&mut self.0, engine => if engine.outcome().is_none() { engine.tick(input, &mut Silent) });
    }

    /// Plays one tick exactly as [`tick`](Self::tick) does, and tells the observer what happens in it.
    pub fn tick_observed(&mut self, input: Input, observer: &mut dyn Observer) {
        let mut log = Watched::new(observer, self.now());
        with_engine!(&mut self.0, engine => if engine.outcome().is_none() { engine.tick(input, &mut log) });
    }

    /// Plays with no input until this tick is next, or the game is over.
    pub fn idle_until(&mut self, tick: u32) {
        with_engine!(&mut self.0, engine => while engine.now() < tick && engine.outcome().is_none() {
            engine.tick(Input::None, &mut Silent);
        });
    }

    /// The rules being played.
    pub fn ruleset(&self) -> Ruleset {
        with_engine!(&self.0, engine => engine.ruleset())
    }

    /// The number of the next tick: at first 0, or 1 in Steam.
    #[inline]
    pub fn now(&self) -> u32 {
        with_engine!(&self.0, engine => engine.now())
    }

    /// The game time: what a solution would store if the game ended here.
    pub fn time(&self) -> u32 {
        with_engine!(&self.0, engine => engine.time())
    }

    /// How the game ended, once it is over.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        with_engine!(&self.0, engine => engine.outcome())
    }

    /// How the game will end, once that is decided. In Lynx this is 13 ticks before it is over.
    #[inline]
    pub fn verdict(&self) -> Option<Outcome> {
        with_engine!(&self.0, engine => engine.verdict())
    }

    /// Whether a direction key given to the next tick could steer the player in that tick.
    pub fn can_steer(&self) -> bool {
        self.verdict().is_none() && with_engine!(&self.0, engine => engine.can_steer())
    }

    /// Whether this is 1992 play. There a key counts on any tick, even if it cannot [steer](Self::can_steer)
    /// then: it is queued, or it spends Chip's move. So a key must be given only when it is meant.
    pub fn is_1992(&self) -> bool {
        matches!(&self.0, Rules::Ms(ms) if ms.is_1992())
    }

    /// The glitches used so far. Keeping count needs no observer, and is no part of the [key](Self::write_key).
    #[inline]
    pub fn glitches(&self) -> Glitches {
        with_engine!(&self.0, engine => engine.glitches())
    }

    /// Starts the count of [`glitches`](Self::glitches) afresh.
    pub fn forget_glitches(&mut self) {
        with_engine!(&mut self.0, engine => engine.forget_glitches());
    }

    /// Appends all that can affect later play, except the time left. On one level, equal keys and
    /// equal inputs give equal futures until time runs out. The bytes may change between releases.
    pub fn write_key(&self, key: &mut Vec<u8>) {
        with_engine!(&self.0, engine => engine.write_key(key));
    }

    /// A short stand-in for the key, which is left in `scratch`.
    pub fn fingerprint(&self, scratch: &mut Vec<u8>) -> u128 {
        scratch.clear();
        self.write_key(scratch);
        xxhash_rust::xxh3::xxh3_128(scratch)
    }

    /// A count that goes up whenever terrain or items change or a block moves, so that what is worked out from them can be kept.
    #[inline]
    pub fn revision(&self) -> u32 {
        with_engine!(&self.0, engine => engine.revision())
    }

    /// The clock, the inventory and the hint.
    pub fn status(&self) -> Status {
        with_engine!(&self.0, engine => engine.status())
    }

    /// The player under control, or what is left of the last one.
    pub fn player(&self) -> Option<ActorView> {
        with_engine!(&self.0, engine => engine.player())
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        match &self.0 {
            Rules::Steam(steam) => steam.size(),
            _ => Size::CC1,
        }
    }

    /// What is in a cell, or `None` off the map.
    #[inline]
    pub fn ground(&self, pos: Pos) -> Option<Ground> {
        self.size()
            .contains(pos)
            .then(|| with_engine!(&self.0, engine => engine.ground(pos)))
    }

    /// The actors in list order. MS: Chip, the monster list, then the blocks that have been moved.
    /// Lynx: by slot, so a gap in the numbers is a vacant slot. Steam: oldest first.
    pub fn actors(&self) -> Vec<ActorView> {
        let mut actors = Vec::new();
        self.each_actor(|actor| actors.push(actor));
        actors
    }

    /// Visits the [`actors`](Self::actors) without allocating.
    #[inline]
    pub fn each_actor(&self, visit: impl FnMut(ActorView)) {
        with_engine!(&self.0, engine => engine.each_actor(visit));
    }

    /// Whether a block that is not sliding is in this cell, or on its way into it.
    #[inline]
    pub fn has_resting_block(&self, pos: Pos) -> bool {
        self.size().contains(pos) && with_engine!(&self.0, engine => engine.has_resting_block(pos))
    }

    /// Visits each cell whose [`ground`](Self::ground) or resting block is not as in another game
    /// of the same level, and perhaps a few more. A cell may come twice.
    #[inline]
    pub fn each_change(&self, other: &Self, visit: impl FnMut(Pos)) {
        match (&self.0, &other.0) {
            (Rules::Ms(this), Rules::Ms(other)) => this.each_change(other, visit),
            (Rules::Lynx(this), Rules::Lynx(other)) => this.each_change(other, visit),
            (Rules::Steam(this), Rules::Steam(other)) if this.size() == other.size() => {
                this.each_change(other, visit)
            }
            _ => self.size().cells().for_each(visit),
        }
    }

    /// Gives back the room kept for actors yet to be made, for a snapshot that is only stored.
    /// Returns the bytes that the game then takes up.
    pub fn shrink(&mut self) -> usize {
        size_of::<Self>() + with_engine!(&mut self.0, engine => engine.shrink())
    }

    /// Each brown, red and orange button that works something under these rules, with its target.
    pub fn links(&self) -> Vec<Link> {
        with_engine!(&self.0, engine => engine.links())
    }

    /// MS: the sliplist, first entry first. Otherwise empty.
    pub fn sliplist(&self) -> Vec<Slip> {
        match &self.0 {
            Rules::Ms(ms) => ms.sliplist().collect(),
            _ => Vec::new(),
        }
    }

    /// MS: the cell that Chip is walking to after a click, if it is on the map.
    pub fn mouse_goal(&self) -> Option<Pos> {
        match &self.0 {
            Rules::Ms(ms) => ms.mouse_goal(),
            _ => None,
        }
    }

    /// Lynx: the length of the creature list, vacant slots included. Otherwise 0.
    pub fn slots(&self) -> usize {
        match &self.0 {
            Rules::Lynx(lynx) => lynx.slot_count(),
            _ => 0,
        }
    }

    /// Steam: the sides of the cell that carry power. Otherwise none.
    pub fn live_wires(&self, pos: Pos) -> Sides {
        match &self.0 {
            Rules::Steam(steam) if steam.size().contains(pos) => steam.live_sides(pos),
            _ => Sides::NONE,
        }
    }

    /// Overrides the chips needed, keys, tools and time left with those of `status`, for experiments.
    /// The result is no longer a game that any replay reaches.
    pub fn tamper(&mut self, status: &Status) {
        with_engine!(&mut self.0, engine => engine.tamper(status));
    }

    /// Exchanges an actor with the one before it in its list, for experiments. `place` is its slot under
    /// Lynx, and otherwise its index among the [`actors`](Self::actors). Returns false if that cannot be.
    pub fn move_actor_up(&mut self, place: usize) -> bool {
        match &mut self.0 {
            Rules::Ms(ms) => place
                .checked_sub(1)
                .and_then(|place| ms.move_monster_up(place)),
            Rules::Lynx(lynx) => lynx.move_up(place),
            Rules::Steam(steam) => steam.move_up(place),
        }
        .is_some()
    }

    /// MS: as [`move_actor_up`](Self::move_actor_up), for a place in the [`sliplist`](Self::sliplist).
    pub fn move_slip_up(&mut self, place: usize) -> bool {
        match &mut self.0 {
            Rules::Ms(ms) => ms.move_slip_up(place).is_some(),
            _ => false,
        }
    }

    fn identity(&self) -> (Ruleset, Option<u32>, Vec<u8>) {
        let mut key = Vec::new();
        self.write_key(&mut key);
        (self.ruleset(), self.status().ticks_left, key)
    }
}

/// Whether a game of the level begins as it does for a player, so that what holds of it is a proof.
///
/// It does not where a script makes the start depend on earlier levels, or on code that is not run.
pub fn can_prove(level: &Level, ruleset: Ruleset) -> bool {
    ruleset != Ruleset::Steam || !level.setting.unmodelled
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        match (&mut self.0, &source.0) {
            (Rules::Ms(this), Rules::Ms(source)) => this.clone_from(source),
            (Rules::Lynx(this), Rules::Lynx(source)) => this.clone_from(source),
            (Rules::Steam(this), Rules::Steam(source)) => this.clone_from(source),
            (this, source) => *this = source.clone(),
        }
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
