//! The passes of a step. Each one's signature shows what it may touch.
//!
//! Only those that take [`Bodies`](crate::perception::senses::Bodies) can read the truth, and
//! none of them hands it to a layer that decides.

mod check_ins;
mod chores;
mod firing;
mod links;
mod movement;
mod sensing;
mod thinking;

pub use check_ins::hold_check_ins;
pub use chores::{Consequence, finish_chores};
pub use firing::request_attacks;
pub use links::queue_at_links;
pub use movement::move_units;
pub use sensing::{Hearing, look_around, sync_bodies};
pub use thinking::{deliver_radio, take_in_news, think};
