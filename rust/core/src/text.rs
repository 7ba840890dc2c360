//! Reads RON as people save it, and says where and why a file is wrong.

use serde::Serialize;
use serde::de::{DeserializeOwned, Deserializer, Visitor};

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

/// Parses a file, then lets `check` name the first field that is out of range.
pub(crate) fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    check: impl FnOnce(&mut T) -> Option<FieldError>,
) -> Result<T, TextError> {
    let text = decode(bytes, LARGEST_FILE)?;
    let mut value = read(&text)?;
    match check(&mut value) {
        None => Ok(value),
        Some(error) => Err(TextError {
            line: line_of(&error, &text),
            cause: error.to_string(),
        }),
    }
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, TextError> {
    ron::from_str(text).map_err(|error| describe(&error, text))
}

/// The first line that contains `words`.
pub(crate) fn line_with(text: &str, words: &str) -> usize {
    text.lines()
        .position(|line| line.contains(words))
        .map_or(1, |index| index + 1)
}

pub(crate) fn decode(bytes: &[u8], limit: usize) -> Result<String, TextError> {
    if bytes.len() > limit {
        let cause = format!(
            "the file is larger than the limit of {} MiB; is it the right one?",
            limit >> 20
        );
        return Err(TextError { line: 1, cause });
    }
    let utf16 = |read: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(read).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn describe(error: &ron::error::SpannedError, text: &str) -> TextError {
    let line = error.span.end.line;
    let source = text.lines().nth(line.saturating_sub(1)).unwrap_or("");
    let cause = match &error.code {
        ron::Error::NoSuchStructField {
            expected, found, ..
        } => {
            let likeness = |name: &str| strsim::jaro_winkler(name, found);
            match expected
                .iter()
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            {
                Some(nearest) => format!("there is no field `{found}`; did you mean `{nearest}`?"),
                None => format!("there is no field `{found}`"),
            }
        }
        _ if text.trim().is_empty() => "the file is empty; write `()` for all the defaults".into(),
        _ if has_decimal_comma(source) => "write decimals with a point: 1.5, not 1,5".into(),
        _ if text.matches('(').count() > text.matches(')').count() => {
            format!(
                "a closing `)` is missing; was the file cut short? ({})",
                error.code
            )
        }
        other => other.to_string(),
    };
    TextError { line, cause }
}

fn code_of(line: &str) -> &str {
    line.split("//").next().unwrap_or(line)
}

fn has_decimal_comma(line: &str) -> bool {
    let is_comma = |run: &[u8]| matches!(run, [b'0'..=b'9', b',', b'0'..=b'9']);
    code_of(line).as_bytes().windows(3).any(is_comma)
}

/// The line on which the faulty field is given its faulty value.
fn line_of(error: &FieldError, text: &str) -> usize {
    let sets_it = |line: &str| {
        let is_part = |c: char| c.is_alphanumeric() || "_.-+".contains(c);
        let words: Vec<&str> = code_of(line)
            .split(|c| !is_part(c))
            .filter(|word| !word.is_empty())
            .collect();
        words.windows(2).any(|pair| {
            let value = pair[1].parse::<f32>();
            pair[0] == error.field && !value.is_ok_and(|v| (error.min..=error.max).contains(&v))
        })
    };
    text.lines().position(sets_it).map_or(1, |index| index + 1)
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
