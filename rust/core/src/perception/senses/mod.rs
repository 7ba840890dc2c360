//! The only bridge from the true state of the world to what soldiers perceive.
//!
//! A sense gives a percept, often with lines that the engine must first find clear.

mod attention;
mod bodies;
mod fixtures;
mod hearing;
mod sight;
mod view;

pub use attention::is_overwhelmed;
pub use bodies::{Bodies, Body, Figure};
pub use fixtures::Fixtures;
pub use hearing::{Audibility, Echo, Sound, takes_step};
pub use sight::{Allies, Eyes, Interest, look, look_for_hazards};
