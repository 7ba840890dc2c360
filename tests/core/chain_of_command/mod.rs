//! Patrols, reports, orders, roll calls and succession.

mod dispatch;
mod glimpses;
mod hierarchy;
mod patrols;
mod reports;
mod roll_calls;
mod standing_down;
mod succession;
