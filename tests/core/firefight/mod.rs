//! Against a player who tries to make them look stupid.

mod chokes;
mod fair_fire;
mod hazards;
mod nerve;
mod support;
mod under_fire;
