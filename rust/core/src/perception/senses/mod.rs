//! The only bridge from the true state of the world to what soldiers perceive.
//!
//! A sense gives a percept, often with lines that the engine must first find clear.

mod attention;
mod bodies;
mod hearing;
mod sight;
mod view;

pub use attention::is_overwhelmed;
pub use bodies::{Bodies, Body, Figure};
pub use hearing::{Audibility, Sound, takes_step};
pub use sight::{Allies, Eyes, Interest, look, look_for_hazards};
