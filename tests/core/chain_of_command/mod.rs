//! Patrols, reports, orders, roll calls and succession.

mod availability;
mod dispatch;
mod glimpses;
mod hierarchy;
mod patrols;
mod posts;
mod presence;
mod reports;
mod roll_calls;
mod standing_down;
mod succession;
