//! Follows the punctuation of a profile or a role, to find the first slip in it.

use super::TextError;
use super::tokens::{self, Kind, Token};

pub const CUT_SHORT: &str = "a closing `)` is missing; was the file cut short?";
pub const DECIMAL_COMMA: &str = "write decimals with a point: 1.5, not 1,5; and 1500, not 1,500";
pub const NO_BRACKETS: &str = "put the fields between `(` and `)`, and `//` before any comment";

/// A field, and the first token of its value.
pub struct Setting<'a> {
    pub field: &'a str,
    pub value: Token<'a>,
}

pub struct Outline<'a> {
    /// Those up to the slip.
    pub settings: Vec<Setting<'a>>,
    pub slip: Option<TextError>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    /// The whole file, or an item of a list.
    Record,
    Field,
    Colon,
    Value,
    Comma,
    End,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let code: Vec<Token> = tokens::code(text).collect();
        let mut settings = Vec::new();
        let mut closers = Vec::new();
        let mut expect = Expect::Record;
        for (index, token) in code.iter().enumerate() {
            if expect == Expect::Value {
                let (field, value) = (code[index - 2].text, *token);
                settings.push(Setting { field, value });
            }
            let next = code.get(index + 1).map_or("", |next| next.text);
            let Some(then) = step(expect, token, next, &mut closers) else {
                let error = explain(expect, &code[..index], token, next, closers.last().copied());
                let slip = Some(error);
                return Self { settings, slip };
            };
            expect = then;
        }
        let (line, cause) = match code.last() {
            None => (1, "the file is empty; write `()` for all the defaults"),
            Some(last) => (last.line, CUT_SHORT),
        };
        let cause = cause.into();
        let slip = (expect != Expect::End).then_some(TextError { line, cause });
        Self { settings, slip }
    }
}

/// What must follow `token`, or `None` if it does not belong here.
fn step(expect: Expect, token: &Token, next: &str, closers: &mut Vec<&str>) -> Option<Expect> {
    use Expect::*;
    let closer = closers.last().copied();
    Some(match (expect, token.kind, token.text) {
        (Record | Value, _, "(") => {
            closers.push(")");
            Field
        }
        (Value, _, "[") => {
            closers.push("]");
            Record
        }
        (Record | Field | Comma, _, text) if Some(text) == closer => {
            closers.pop();
            if closers.is_empty() { End } else { Comma }
        }
        // RON lets a record be named: `Step(kind: Work)`.
        (Record, Kind::Word, _) if next == "(" => Record,
        (Field, Kind::Word, name) if name.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
            Colon
        }
        (Colon, _, ":") => Value,
        (Value, Kind::Word | Kind::Text, _) => Comma,
        (Comma, _, ",") if closer == Some("]") => Record,
        (Comma, _, ",") => Field,
        _ => return None,
    })
}

fn explain(
    expect: Expect,
    before: &[Token],
    token: &Token,
    next: &str,
    closer: Option<&str>,
) -> TextError {
    let last = before.last().unwrap_or(token);
    let same_line = last.line == token.line;
    let after_number = matches!(before, [.., number, _] if number.starts_as_a_number());
    let here = |cause: &str| (token.line, cause.to_owned());
    let earlier = |cause: &str| (last.line, cause.to_owned());
    let unclosed =
        "a closing `\"` is missing. It must be a straight quote; one inside text is written `\\\"`";
    // Without its closing quote, a text runs on to the next opening one.
    let touches = last.end() == token.start && !matches!(token.text, ";" | ")" | "]" | "}");
    let ran_on = last.kind == Kind::Text && (touches || last.text.contains('\n'));
    let (line, cause) = match (expect, token.kind, token.text) {
        _ if ran_on => earlier(unclosed),
        (_, Kind::UnclosedText, _) if expect == Expect::Value => here(unclosed),
        (_, Kind::UnclosedComment, _) => {
            here("this comment needs a `*/` to close it, and one for each `/*` inside it")
        }
        (Expect::End, ..) => {
            here("the last `)` has ended the file; remove what follows, or move it inside")
        }
        (_, _, "{" | "}") => here("write `(` and `)` in place of `{` and `}`"),
        (_, _, mark @ ("（" | "）" | "，" | "：")) => here(&format!(
            "`{mark}` is a full-width mark; type the plain `(`, `)`, `,` or `:`"
        )),
        (Expect::Colon, _, "=") => here("write `:` in place of `=`"),
        (Expect::Comma, _, ";") if same_line => {
            here("write `,` in place of `;`, and `//` before any comment")
        }
        (_, _, ";" | "--" | "/") if !same_line || expect != Expect::Comma => {
            here("start a comment with `//`")
        }
        (Expect::Record | Expect::Field, _, ",") if closer.is_some() => {
            here("remove the extra `,`")
        }
        (Expect::Record | Expect::Field | Expect::Comma, _, ")" | "]")
        | (Expect::Field, _, "(")
            if closer.is_some() =>
        {
            let closer = closer.unwrap_or_default();
            here(&format!(
                "a closing `{closer}` is missing before this `{}`",
                token.text
            ))
        }
        (Expect::Record, Kind::Word, name) if closer.is_some() && next == ":" => here(&format!(
            "a closing `]` is missing before `{name}`, or else put this item between `(` and `)`"
        )),
        (Expect::Record, ..) => here(NO_BRACKETS),
        (Expect::Field, ..) if token.starts_as_a_number() && after_number && same_line => {
            here(DECIMAL_COMMA)
        }
        (Expect::Field, Kind::Text, _) | (Expect::Field, _, "'" | "‘" | "“") => {
            here("write a field's name without quotes")
        }
        (Expect::Field, ..) => here("write a field as `name: value`, and `//` before any comment"),
        (Expect::Colon, ..) => earlier(&format!("write `:` and a value after `{}`", last.text)),
        (Expect::Value, ..) => here("write a value after the `:`"),
        (Expect::Comma, ..)
            if last.starts_as_a_number() && same_line && !matches!(next, ":" | "=") =>
        {
            here("write the number alone, with no unit, sum or separator, and then a `,`")
        }
        (Expect::Comma, ..) => earlier("a `,` is missing after the value"),
    };
    TextError { line, cause }
}
