//! Builds the Squad AI extension, obtains Godot and runs projects in it.
//!
//! The `squad-ai` binary and the engine tests are both thin layers over this library.

mod checkout;
mod files;
mod godot;
mod process;
mod progress;
mod project;

pub use checkout::{Build, Checkout};
pub use files::{lock, walk};
pub use godot::Godot;
pub use process::{Complaint, Exit, Run, Severity, complaints, supervise};
pub use project::Project;
