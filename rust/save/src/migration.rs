//! Bringing an old save up to the current format.
//!
//! The records read every format, so a field that is replaced stays in its record, marked
//! `#[serde(default, skip_serializing)]`. A step then works out the new field from the old one.

use crate::Game;

/// Turns a game of one format into one of the next.
pub(crate) type Step = fn(&mut Game);

/// The first step leads from format 1 to 2, and so on. Adding one raises [`FORMAT`].
pub(crate) const STEPS: &[Step] = &[];

/// The format that is written, which is the newest that can be read.
pub const FORMAT: u32 = newest(STEPS);

pub(crate) const fn newest(steps: &[Step]) -> u32 {
    steps.len() as u32 + 1
}

/// The steps that a save in this format has yet to take, or `None` if there is no such format.
pub(crate) fn remaining(steps: &[Step], format: u32) -> Option<&[Step]> {
    steps.get(format.checked_sub(1)? as usize..)
}
