//! The MS, Lynx and Steam engines behind one interface, [`Game`].
//!
//! A game is a plain value: a clone is a snapshot. The engines do no I/O and share vocabulary,
//! never behaviour. Section numbers in comments refer to the rule books in `docs/reference`.

mod bit_set;
mod compass;
mod conditions;
mod engine;
mod event;
mod game;
mod glitch;
mod grid;
mod list;
mod log;
mod lynx;
mod ms;
mod objective;
mod outcome;
mod playback;
mod recorder;
mod rng;
mod schedule;
mod steam;
mod trace;
mod view;

pub use conditions::{Condition, Conditions};
pub use event::{Event, Ignored, Mechanic, Motive, Observer, Obstacle, Phase, What, Who};
pub use game::{Game, can_prove};
pub use glitch::{Glitch, GlitchUse, Glitches, glitches};
pub use ms::Variable;
pub use objective::Objective;
pub use outcome::{Cause, Crash, Loss, Outcome, Unplayable};
pub use playback::{Playback, Report, play};
pub use recorder::{Recorder, tidy};
pub use steam::{ConversionLoss, ConversionLossKind, Converted, steam_board};
pub use trace::{trace, trace_observed};
pub use view::{ActorView, Ground, Slip, Status};

/// The earlier name of [`ConversionLossKind`].
pub use steam::ConversionLossKind as LapseKind;
/// The earlier name of [`ConversionLoss`].
#[deprecated(note = "renamed to `ConversionLoss`")]
pub type Lapse = ConversionLoss;
