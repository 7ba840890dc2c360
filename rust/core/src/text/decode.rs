//! Turns a file's bytes into text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::TextError;
use super::tokens;

/// Bytes that are not Unicode are refused rather than guessed at, because each code page gives
/// them other letters. In a comment they do no harm.
pub(crate) fn decode(bytes: &[u8], limit: usize) -> Result<String, TextError> {
    if bytes.len() > limit {
        let cause = format!(
            "the file is larger than the limit of {} MiB; is it the right one?",
            limit >> 20
        );
        return Err(TextError { line: 1, cause });
    }
    // The library goes by the byte order mark. Users also have UTF-16 files without one.
    let unless_marked = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, malformed) = unless_marked.decode(bytes);
    // A recording cut short by a crash may end in half a character.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{fffd}');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if malformed && let Some(token) = tokens::code(&text).find(|it| it.text.contains('\u{fffd}')) {
        return Err(TextError {
            line: token.line,
            cause: "a character here is in another encoding; save the file as UTF-8".into(),
        });
    }
    Ok(text)
}
