//! Recording every input to a simulation, and playing them back without an engine.
//!
//! A recording is a header line and then one line of RON for each input. Each step carries a
//! digest of what it decided, so a replay can tell whether it decided the same.

mod digest;
pub(crate) mod header;
mod input;
mod journal;
mod poses;

pub(crate) use digest::digest;
pub use header::VERSION;
pub(crate) use input::Input;
pub(crate) use journal::Journal;
