//! The plain data that crosses between the simulation and an engine.

pub mod command;
pub mod event;
pub mod query;
pub mod settings;
pub mod spec;
pub mod status;
