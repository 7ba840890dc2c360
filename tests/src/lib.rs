//! A sandbox: a tiny deterministic engine for the core, with virtual time.
//!
//! A scenario places soldiers in a [`Level`], runs the [`World`], and asserts on what they did.

mod arms;
mod geometry;
mod level;
mod log;
mod navigation;
mod recruit;
mod world;

pub use geometry::{EAST, NORTH, SOUTH, WEST, at, gap};
pub use level::Level;
pub use log::{Log, Transmission};
pub use recruit::{GUARDS, INTRUDERS, Recruit, Squad, commander, leader, private};
pub use world::{TICK, Who, World};
