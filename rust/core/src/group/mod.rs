//! Men as a group: checking in, keeping together, losing heart and making plans.

mod check_in;
mod cohesion;
mod morale;
mod plans;
mod saved;

pub use check_in::{Team, check_in};
pub use morale::Morale;
