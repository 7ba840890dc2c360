//! The format of a saved game, as plain records that know nothing of the simulation.
//!
//! Players keep their saves, so the names of these fields and variants never change. A record may
//! gain a field that has `#[serde(default)]`, and an enum may gain a variant. Any other change
//! needs a step in `migration.rs`. Fields that a record does not know are ignored.
//!
//! [`Game::read`] and [`Game::write`] are not generic, so the parser for these records is compiled
//! here once, and not again whenever the simulation changes.

#![forbid(unsafe_code)]
#![allow(
    missing_docs,
    reason = "each record has a comment, and so has each field whose name is not enough"
)]

mod behaviour;
mod chain;
mod chart;
mod combat;
mod common;
mod danger;
mod directives;
mod game;
mod group;
mod hunt;
mod knowledge;
mod links;
mod migration;
mod movement;
mod number;
mod objectives;
mod packed;
mod positions;
mod queries;
mod senses;
mod stealth;
mod text;

pub use behaviour::*;
pub use chain::*;
pub use chart::*;
pub use combat::*;
pub use common::*;
pub use danger::*;
pub use directives::*;
pub use game::*;
pub use group::*;
pub use hunt::*;
pub use knowledge::*;
pub use links::*;
pub use migration::FORMAT;
pub use movement::*;
pub use number::*;
pub use objectives::*;
pub use positions::*;
pub use queries::*;
pub use senses::*;
pub use stealth::*;
pub use text::{LARGEST_SAVE, MARK, ReadError};
