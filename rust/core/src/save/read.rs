//! From the bytes of a file to a checked save, or to the line that is at fault.

use super::schema::{Game, LARGEST_SAVE, MARK, ReadError};
use crate::text::{self, TextError};

/// A save that has been read and checked, without touching any world.
pub struct SavedGame(pub(crate) Game);

impl SavedGame {
    /// How much of a text's start [`Self::screen`] needs, in characters.
    pub const OPENING: usize = 1 << 16;

    /// Refuses what is plainly no save by its start and its length, so that it need not be copied.
    pub fn screen(opening: &str, length: usize) -> Result<(), TextError> {
        let cause = if length > Self::OPENING && !opening.contains(MARK) {
            ReadError::NotASave.to_string()
        } else if length > LARGEST_SAVE {
            format!(
                "it is larger than the limit of {} MiB; is it the right one?",
                LARGEST_SAVE >> 20
            )
        } else {
            return Ok(());
        };
        Err(TextError { line: 1, cause })
    }

    /// Reads what [`Simulation::save_state`](crate::Simulation::save_state) gave, in this release
    /// or an earlier one.
    pub fn read(bytes: &[u8]) -> Result<Self, TextError> {
        let text = text::decode(bytes, LARGEST_SAVE)?;
        Game::read(&text).map(Self).map_err(|error| {
            let line = match &error {
                ReadError::Malformed(error) => return text::describe(error, &text),
                ReadError::NotASave | ReadError::Damaged(_) => 1,
                ReadError::UnknownFormat { .. } => text::line_with(&text, "squad_ai_save"),
                ReadError::Chart(_) => text::line_with(&text, "chart:"),
            };
            let cause = error.to_string();
            TextError { line, cause }
        })
    }
}
