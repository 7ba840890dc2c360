//! What a unit believes, and how percepts and reports become beliefs.

mod awareness;
mod beliefs;
mod deaths;
mod meter;
mod perceive;
mod report;
mod saved;

pub use awareness::Awareness;
pub use beliefs::{Beliefs, Contact};
pub use meter::Meters;
pub use report::{Report, Target};
