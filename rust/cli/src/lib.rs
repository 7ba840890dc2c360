//! Builds the Squad AI extension, obtains Godot and runs projects in it.
//!
//! The `squad-ai` binary and the engine tests are both thin layers over this library.

mod addon;
mod battle;
mod bench;
mod checkout;
mod cross;
mod engine;
mod files;
mod godot;
mod platform;
mod process;
mod progress;
mod project;
mod replay;
mod samples;
mod series;
mod trial;

pub use addon::{Addon, Builds, Installation, Package};
pub use battle::{Battles, Loss};
pub use bench::Bench;
pub use checkout::{Build, Checkout};
pub use cross::Target;
pub use engine::Engine;
pub use files::{lock, walk};
pub use godot::Godot;
pub use platform::Platform;
pub use process::{Complaint, Exit, Run, Severity, complaints, supervise};
pub use project::Project;
pub use replay::replay;
pub use samples::{Play, Sample, Samples};
pub use trial::{Player, Trials};
