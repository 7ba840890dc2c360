//! Builds the Squad AI extension, obtains Godot and runs projects in it.
//!
//! The `squad-ai` binary and the engine tests are both thin layers over this library.

mod addon;
mod battle;
mod bench;
mod checkout;
mod files;
mod godot;
mod process;
mod progress;
mod project;
mod replay;
mod samples;
mod series;
mod trial;

pub use addon::{Addon, Installation, Package};
pub use battle::{Battles, Loss};
pub use bench::Bench;
pub use checkout::{Build, Checkout};
pub use files::{lock, walk};
pub use godot::Godot;
pub use process::{Complaint, Exit, Run, Severity, complaints, supervise};
pub use project::Project;
pub use replay::replay;
pub use samples::{Play, Sample, Samples};
pub use trial::{Player, Trials};
