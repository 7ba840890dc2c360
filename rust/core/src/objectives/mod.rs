//! Places to go, the roles to fill there, and who may break off to fight.

mod duty;
mod engagement;
mod mission;
mod objective;
pub mod role;
mod saved;
mod slots;
pub mod spec;

pub use engagement::cap_engagement;
pub use mission::Mission;
pub use objective::{Objective, Objectives};
pub use slots::{assign_slots, skip_if_completed};
