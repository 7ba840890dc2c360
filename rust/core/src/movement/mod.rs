//! Getting there: paths from the engine, followed at a polite distance from everyone else.

mod crowd;
mod give_way;
mod navigator;
mod routing;
mod saved;
mod steering;
mod stuck;

pub use crowd::{Crowd, Gait};
pub use navigator::{Destination, Navigator, Progress};
