//! Fighting: choosing a target, requesting attacks, and moving with or without cover.

mod cover;
mod cover_survey;
mod firing;
mod fixtures;
mod positioning;
mod ranges;
mod saved;
mod tactics;
mod threat;
mod weapon;

pub use cover::CoverUse;
pub use cover_survey::CoverWish;
pub use firing::request_attacks;
pub use ranges::Ranges;
pub use weapon::Weapon;
