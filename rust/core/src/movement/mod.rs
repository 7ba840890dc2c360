//! Getting there: paths from the engine, followed at a polite distance from everyone else.

mod crowd;
mod gait;
mod give_way;
mod navigator;
mod planning;
mod routing;
mod saved;
mod sharing;
mod shortcuts;
mod steering;
mod stuck;
mod walker;
mod ways;

pub use crowd::Crowd;
pub use gait::Gait;
pub use navigator::{Destination, Navigator, Progress};
pub use ways::Ways;
