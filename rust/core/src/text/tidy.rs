//! Rewrites what is not RON but can mean only one thing. Every line keeps its number.

use super::tokens::{self, Kind, Token};

/// `named` lists the fields whose value is a bare name, which people often put in quotes.
pub fn tidy(text: &str, named: &[&str]) -> String {
    // Two passes, because a character of no width may split a word.
    let text: String = tokens::all(text).map(in_plain_characters).collect();
    let mut tidied = String::with_capacity(text.len());
    let mut before = ["", ""];
    for token in tokens::all(&text) {
        match (token.kind, before) {
            (Kind::Word, [_, ":"]) => tidied += plain_value(token.text),
            (Kind::Text, [field, ":"]) if named.contains(&field) => tidied += &unquoted(token.text),
            _ => tidied += token.text,
        }
        if token.is_code() {
            before = [before[1], token.text];
        }
    }
    tidied
}

fn in_plain_characters(token: Token<'_>) -> &str {
    match (token.kind, token.text) {
        (Kind::Blank, "\n") => "\n",
        (Kind::Blank, blank) if blank.starts_with(tokens::has_no_width) => "",
        (Kind::Blank, _) => " ",
        (Kind::Comment, comment) if comment.starts_with('#') => "",
        (Kind::Mark, "\u{2212}") => "-",
        (_, text) => text,
    }
}

/// A whole number loses its point, since RON takes `2` for any number but `2.0` not for a count.
fn plain_value(word: &str) -> &str {
    match word.split_once('.') {
        Some((whole, zeros))
            if whole.parse::<u32>().is_ok() && zeros.bytes().all(|b| b == b'0') =>
        {
            whole
        }
        _ if word.eq_ignore_ascii_case("true") => "true",
        _ if word.eq_ignore_ascii_case("false") => "false",
        _ => word,
    }
}

/// Spaces go too, for the Inspector shows `GoTo` as "Go To".
fn unquoted(text: &str) -> String {
    let name = text.trim_matches('"').replace(' ', "");
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    if is_name { name } else { text.to_owned() }
}
