//! Says why a text was refused, in words that name the fix.

use ron::Error;
use ron::error::SpannedError;

use super::outline::{CUT_SHORT, DECIMAL_COMMA, NO_BRACKETS, Outline, Setting};
use super::tokens::{self, Kind, Token};
use super::{FieldError, TextError};

/// For a profile or a role, which someone typed.
pub fn describe_typed(error: &SpannedError, text: &str) -> TextError {
    let Outline { settings, slip } = Outline::of(text);
    let (line, offset) = (error.span.end.line, offset_of(error, text));
    let holds_the_fault = |it: &&Setting| (it.value.start..=it.value.end()).contains(&offset);
    let cause = (settings.iter().find(holds_the_fault))
        .and_then(|setting| wrong_value(&error.code, setting, offset))
        .or_else(|| wrong_name(&error.code));
    // RON takes any stray word before a `(` for the name of a record.
    let stray_word = matches!(error.code, Error::ExpectedDifferentStructName { .. });
    match slip {
        Some(slip) if cause.is_none() || slip.line < line || stray_word && slip.line == line => {
            slip
        }
        _ => TextError {
            line,
            cause: cause.unwrap_or_else(|| error.code.to_string()),
        },
    }
}

/// For a save or a recording, which the addon wrote.
pub(crate) fn describe(error: &SpannedError, text: &str) -> TextError {
    let line = error.span.end.line;
    let cause = match wrong_name(&error.code) {
        Some(cause) => cause,
        None if has_decimal_comma(text, line) => DECIMAL_COMMA.into(),
        None if is_cut_short(text) => format!("{CUT_SHORT} ({})", error.code),
        None => error.code.to_string(),
    };
    TextError { line, cause }
}

/// On the line where the faulty field is given its faulty value.
pub fn out_of_range(error: &FieldError, text: &str) -> TextError {
    let is_faulty = |it: &Setting| {
        let value = it.value.text.replace('_', "").parse::<f32>();
        it.field == error.field && !value.is_ok_and(|v| (error.min..=error.max).contains(&v))
    };
    let setting = Outline::of(text).settings.into_iter().find(is_faulty);
    TextError {
        line: setting.map_or(1, |it| it.value.line),
        cause: error.to_string(),
    }
}

fn offset_of(error: &SpannedError, text: &str) -> usize {
    let end = error.span.end;
    let lines = text.split_inclusive('\n').take(end.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let columns = text[start..].chars().take(end.col.saturating_sub(1));
    start + columns.map(char::len_utf8).sum::<usize>()
}

fn wrong_name(error: &Error) -> Option<String> {
    Some(match error {
        Error::NoSuchStructField {
            expected, found, ..
        } => {
            let likeness = |name: &str| strsim::jaro_winkler(name, &found.to_lowercase());
            match (expected.iter()).max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                Some(nearest) => format!("there is no field `{found}`; did you mean `{nearest}`?"),
                None => format!("there is no field `{found}`"),
            }
        }
        Error::DuplicateStructField { field, .. } => {
            format!("`{field}` is given twice; remove one")
        }
        Error::ExpectedDifferentStructName { found, .. } => {
            format!("`{found}` does not belong here; {NO_BRACKETS}")
        }
        Error::SuggestRawIdentifier(name) if name.starts_with(char::is_alphabetic) => {
            format!("`{name}` is not a name; use only letters and `_`, and nothing before the name")
        }
        _ => return None,
    })
}

fn wrong_value(
    error: &Error,
    &Setting { field, value }: &Setting,
    offset: usize,
) -> Option<String> {
    if matches!(value.kind, Kind::UnclosedText | Kind::UnclosedComment) {
        return None;
    }
    let is_quoted = value.kind == Kind::Text || "'‘’“”„«".contains(value.text);
    let is_number = value.text.parse::<f64>().is_ok();
    let must_be = match error {
        Error::Message(cause) => return Some(cause.clone()),
        Error::InvalidEscape(_) => "written with `/` in a path, or `\\\\` for a backslash",
        Error::ExpectedString => "text between straight double quotes, such as \"Door\"",
        Error::ExpectedBoolean if is_quoted => "`true` or `false`, without quotes",
        Error::ExpectedBoolean => "`true` or `false`",
        Error::ExpectedArray => "a list between `[` and `]`",
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            "a name without quotes, such as Work"
        }
        Error::ExpectedFloat | Error::ExpectedInteger if is_quoted => "a number without quotes",
        _ if value.starts_as_a_number() && !is_number => {
            "the number alone, with no unit, sum or separator"
        }
        Error::ExpectedInteger | Error::IntegerOutOfBounds | Error::InvalidIntegerDigit { .. } => {
            "a whole number within its range, such as 2"
        }
        // A count is read as far as its point.
        _ if is_number && (value.start + 1..value.end()).contains(&offset) => {
            "a whole number, such as 2"
        }
        Error::ExpectedFloat | Error::UnderscoreAtBeginning => "a number, such as 1.5",
        _ => return None,
    };
    Some(format!("`{field}` must be {must_be}"))
}

fn has_decimal_comma(text: &str, line: usize) -> bool {
    let on_the_line: Vec<Token> = tokens::code(text).filter(|it| it.line == line).collect();
    on_the_line
        .array_windows()
        .any(|[colon, whole, comma, part]| {
            (colon.text, comma.text) == (":", ",")
                && whole.starts_as_a_number()
                && part.starts_as_a_number()
        })
}

fn is_cut_short(text: &str) -> bool {
    let depth = |token: Token| i64::from(token.text == "(") - i64::from(token.text == ")");
    tokens::code(text).map(depth).sum::<i64>() > 0
}
