//! Fighting: choosing a target, requesting attacks, and moving with or without cover.

mod cover;
mod cover_survey;
mod fixtures;
mod positioning;
mod saved;
mod tactics;
mod threat;
mod trigger;
mod weapon;

pub use cover::CoverUse;
pub use cover_survey::CoverWish;
pub use trigger::pull_triggers;
pub use weapon::Weapon;
