//! From the bytes of a file to a checked save, or to the line that is at fault.

use super::schema::{Game, ReadError};
use crate::text::{self, TextError};

/// Several times what the most units that a world may hold would fill.
const LARGEST_SAVE: usize = 1 << 30;

/// Reads a save and checks it, without touching any world.
pub fn read(bytes: &[u8]) -> Result<Game, TextError> {
    let text = text::decode(bytes, LARGEST_SAVE)?;
    Game::read(&text).map_err(|error| {
        let line = match &error {
            ReadError::Malformed(error) => return text::describe(error, &text),
            ReadError::NotASave => 1,
            ReadError::UnknownFormat { .. } => text::line_with(&text, "squad_ai_save"),
            ReadError::Chart(_) => text::line_with(&text, "chart:"),
        };
        let cause = error.to_string();
        TextError { line, cause }
    })
}
