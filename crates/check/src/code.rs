//! The kinds of problem. `docs/checks.md` has an example and a cure for each.

use serde::{Deserialize, Serialize};

macro_rules! codes {
    ($($variant:ident $name:literal $summary:literal,)*) => {
        /// A kind of problem. Its [name](Self::name) is stable.
#[derive(Serialize, Deserialize)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name on the command line and in JSON.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What every problem of this kind has in common, in a few words.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }
    };
}

codes! {
    ReservedTile "reserved-tile" "a tile that has a picture but no use in a level",
    UnknownTile "unknown-tile" "a code that is no tile",
    PedanticThinWall "pedantic-thin-wall" "a north or west thin wall, which the Lynx cartridge lacks",
    BuriedActor "buried-actor" "an actor in the lower layer",
    BuriedTile "buried-tile" "terrain under other terrain",
    NoPlayer "no-player" "there is no player",
    SeveralPlayers "several-players" "there is more than one Chip",
    NoExit "no-exit" "there is no exit",
    TooFewChips "too-few-chips" "more chips are needed than the map holds",
    ShortLayer "short-layer" "a layer has fewer than 1024 cells",
    IceBlock "ice-block" "an ice block, which Lynx lacks",
    LinkOffMap "link-off-map" "a connection leaves the map",
    LinkNoButton "link-no-button" "a connection does not start on its button",
    LinkWrongTarget "link-wrong-target" "a connection does not end on a trap or clone machine",
    LinkRepeated "link-repeated" "a button has a second connection",
    ButtonUnlinked "button-unlinked" "a button works nothing",
    LinkOrder "link-order" "a connection disagrees with reading order",
    ListOffMap "list-off-map" "a monster list entry is off the map",
    ListNotMonster "list-not-monster" "a monster list entry has no monster",
    ListRepeated "list-repeated" "a monster is listed twice",
    MonsterUnlisted "monster-unlisted" "a monster is not in the monster list",
    TooManyMonsters "too-many-monsters" "there are more monsters than the list can hold",
    TooManyActors "too-many-actors" "a clone machine may run dry",
    BadPassword "bad-password" "Tile World needs a password of four characters",
    LongText "long-text" "a title or hint is long for the 1992 program",
    LongTime "long-time" "the time limit is over 999 seconds",
    FieldOverflow "field-overflow" "the level does not fit its file format",
    StartsOnSlide "starts-on-slide" "an actor starts on ice or a force floor",
    CoveredMachinery "covered-machinery" "a teleport or toggle wall under Chip or a block is dead in MS",
    ErasableKey "erasable-key" "a monster may erase a blue key in Lynx",
    ReachableFire "reachable-fire" "a monster may reach fire, which kills it in MS and stops it in Lynx",
    UnsafeFirstMove "unsafe-first-move" "a first move is safe in MS and fatal in Lynx",
    SteamLapse "steam-lapse" "something in a DAT level does not carry over to Steam",
    StartsOnHazard "starts-on-hazard" "an actor starts on a bomb or a burning flame jet",
    EmptyCloner "empty-cloner" "a clone machine has nothing to clone",
    MapSize "map-size" "the map's size is outside what the game's editor allows",
    EmptyHint "empty-hint" "a hint tile has no text",
    ReleaseDesync "release-desync" "a released creature gets an extra quarter step",
    SolutionFails "solution-fails" "a solution does not win",
    DependsOnStepping "depends-on-stepping" "a solution wins only with some steppings",
    DependsOnLuck "depends-on-luck" "a solution wins only with some random numbers",
    BreaksInOtherRuleset "breaks-in-other-ruleset" "a solution's moves do not win in the other ruleset",
    Unsolvable "unsolvable" "a search proved that the level cannot be won",
    SolutionUnknown "solution-unknown" "there is no winning solution, and a search found none",
    Bust "bust" "a search found a win much faster than the solution",
    CrashingStack "crashing-stack" "an item lies on something that makes the 1992 program crash",
    LinkOutsideRun "link-outside-run" "a trap connection is listed apart from that trap's others",
    DataReset "data-reset" "a clone connection to row 32 alters the 1992 program's memory",
    FakeExit "fake-exit" "a fake exit, which old versions of Tile World took for a real one",
    BarredGlitch "barred-glitch" "a solution uses a glitch that the scoreboards bar",
    RepeatedPassword "repeated-password" "an earlier level has the same password",
    RepeatedLevel "repeated-level" "an earlier level has the same map, perhaps turned or mirrored",
    SimilarLevel "similar-level" "an earlier level has nearly the same map",
}

impl Code {
    /// Whether this is one of the five rules of `docs/reference/invalid-tiles.md`.
    pub fn is_invalid_tile(self) -> bool {
        self <= Self::BuriedTile
    }
}
