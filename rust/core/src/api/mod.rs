//! The plain data that crosses between the simulation and an engine.

pub mod behavior;
pub mod command;
pub mod doctrine;
pub mod event;
pub mod fixture;
pub mod ground;
pub mod link;
pub mod objective;
pub mod platform;
pub mod posture;
pub mod query;
pub mod role;
pub mod settings;
pub mod spec;
pub mod status;
