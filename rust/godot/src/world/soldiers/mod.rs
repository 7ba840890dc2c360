//! Commander, SquadLeader and Private nodes, and the units that stand for them.

mod attachments;
mod authority;
mod hierarchy;
mod profiles;
mod roster;
mod specs;

pub use attachments::{Agent, Attachments};
pub use authority::is_puppet;
pub use hierarchy::Hierarchy;
pub use roster::Roster;
pub use specs::UnitSpecs;
