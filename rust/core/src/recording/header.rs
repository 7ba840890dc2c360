//! The first line of a recording, which says what made it.

use crate::TextError;

/// This version of Squad AI, which recordings carry.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

const OPENING: &str = "// Squad AI recording, format ";
const FORMAT: &str = "1";
const MADE_BY: &str = ", made by ";
/// The only release that did not write its version.
const FIRST_RELEASE: &str = "0.1.0";

pub fn write() -> String {
    format!("{OPENING}{FORMAT}{MADE_BY}{VERSION}\n")
}

/// The version that wrote this line.
pub fn read(line: &str) -> Result<&str, TextError> {
    let refusal = |cause| Err(TextError { line: 1, cause });
    let parts = line.strip_prefix(OPENING).and_then(|rest| match rest {
        FORMAT => Some((FORMAT, FIRST_RELEASE)),
        _ => rest.split_once(MADE_BY),
    });
    match parts.filter(|&(format, version)| is_version(format) && is_version(version)) {
        Some((FORMAT, version)) => Ok(version),
        Some((format, version)) => refusal(format!(
            "the recording is in format {format}, which Squad AI {VERSION} cannot play; replay it with {version}, which made it"
        )),
        None => refusal(format!(
            "this is not a recording that this version can play, which starts with `{OPENING}{FORMAT}`"
        )),
    }
}

/// It is printed, so a file must not be able to put just anything there.
fn is_version(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphanumeric() || ".-+".contains(c);
    (1..=64).contains(&text.len()) && text.chars().all(is_part)
}
