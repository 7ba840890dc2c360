//! Places to go, the roles to fill there, and who may break off to fight.

pub mod role;
pub mod spec;
