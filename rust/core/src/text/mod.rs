//! Reads RON as people save it, and says where and why a file is wrong.

mod decode;
mod diagnose;
mod outline;
mod tidy;
mod tokens;

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::{DeserializeOwned, Deserializer, Visitor};

pub(crate) use decode::decode;
pub(crate) use diagnose::describe;

/// Far above any real profile or role, and small enough to refuse at once.
const LARGEST_FILE: usize = 1 << 20;

/// Why a RON text was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TextError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong and how to put it right.
    pub cause: String,
}

/// A field with a value it may not have.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` is {value}, but must be between {min} and {max}")]
pub struct FieldError {
    /// The field's name.
    pub field: &'static str,
    value: f32,
    min: f32,
    max: f32,
}

impl FieldError {
    /// Brings a value into its range, and gives the error if it was outside. NaN becomes `usual`.
    pub(crate) fn repair<T: Copy + PartialOrd + Into<f64>>(
        field: &'static str,
        value: &mut T,
        range: std::ops::RangeInclusive<T>,
        usual: T,
    ) -> Option<Self> {
        let (given, min, max) = (*value, *range.start(), *range.end());
        *value = match given {
            _ if range.contains(&given) => return None,
            _ if given < min => min,
            _ if given > max => max,
            _ => usual,
        };
        Some(Self::out_of_range(
            field,
            given.into(),
            min.into() as f32,
            max.into() as f32,
        ))
    }

    pub(crate) fn out_of_range(field: &'static str, value: f64, min: f32, max: f32) -> Self {
        let value = value as f32;
        Self {
            field,
            value,
            min,
            max,
        }
    }
}

pub(crate) fn write(value: &impl Serialize) -> String {
    write_to_depth(value, usize::MAX)
}

/// Writes whatever is nested deeper than `depth` on one line.
pub(crate) fn write_to_depth(value: &impl Serialize, depth: usize) -> String {
    let style = ron::ser::PrettyConfig::new()
        .new_line("\n")
        .depth_limit(depth);
    ron::ser::to_string_pretty(value, style).expect("plain data always serialises") + "\n"
}

/// Parses a file that someone typed, then lets `check` name the first field that is out of range.
/// The fields in `named` hold a bare name.
pub(crate) fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    named: &[&str],
    check: impl FnOnce(&mut T) -> Option<FieldError>,
) -> Result<T, TextError> {
    let text = tidy::tidy(&decode(bytes, LARGEST_FILE)?, named);
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut value = options
        .from_str(&text)
        .map_err(|error| diagnose::describe_typed(&error, &text))?;
    match check(&mut value) {
        None => Ok(value),
        Some(error) => Err(diagnose::out_of_range(&error, &text)),
    }
}

/// Parses what the addon wrote.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, TextError> {
    ron::from_str(text).map_err(|error| describe(&error, text))
}

/// The first line that contains `words`.
pub(crate) fn line_with(text: &str, words: &str) -> usize {
    text.lines()
        .position(|line| line.contains(words))
        .map_or(1, |index| index + 1)
}

/// The bare name of an enum value, so that its reader can forgive the letter case.
pub(crate) fn variant_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Name;

    impl Visitor<'_> for Name {
        type Value = String;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a name without quotes")
        }

        fn visit_str<E>(self, name: &str) -> Result<String, E> {
            Ok(name.to_owned())
        }
    }

    deserializer.deserialize_identifier(Name)
}
