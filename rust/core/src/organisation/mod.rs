//! Who is on which side, and who answers to whom. Everyone knows both.

mod chart;
mod factions;
mod saved;

pub use chart::{Chart, HierarchyError, Seat, Squad};
pub use factions::Factions;
