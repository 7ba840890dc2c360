//! Splits RON into its parts, so that nothing mistakes a comment or a string for code.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One character that does not show.
    Blank,
    Comment,
    /// RON's `#![enable(...)]`.
    Attribute,
    Text,
    /// A name or a number.
    Word,
    /// Any other single character.
    Mark,
    UnclosedComment,
    UnclosedText,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
    /// Where it starts, from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_code(&self) -> bool {
        !matches!(self.kind, Kind::Blank | Kind::Comment | Kind::Attribute)
    }

    pub fn starts_as_a_number(&self) -> bool {
        let unsigned = self.text.trim_start_matches(['+', '-', '.']);
        unsigned.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// Every part of `text`, in order and with nothing left out.
pub fn all(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut start, mut line) = (0, 1);
    std::iter::from_fn(move || {
        let (kind, length) = first(&text[start..])?;
        let text = &text[start..start + length];
        let token = Token {
            kind,
            text,
            start,
            line,
        };
        start += length;
        line += text.matches('\n').count();
        Some(token)
    })
}

pub fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    all(text).filter(Token::is_code)
}

/// Soft hyphens, joiners, direction marks and the like, which come along with pasted text.
pub fn has_no_width(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || "_.+-".contains(c)
}

/// The kind and length of the token that `rest` starts with.
fn first(rest: &str) -> Option<(Kind, usize)> {
    let c = rest.chars().next()?;
    let up_to = |end: Option<usize>| end.unwrap_or(rest.len());
    let closed =
        |end: Option<usize>, kind, unclosed| end.map_or((unclosed, rest.len()), |end| (kind, end));
    let text = |end| closed(end, Kind::Text, Kind::UnclosedText);
    Some(match c {
        _ if c.is_whitespace() || c.is_control() || has_no_width(c) => (Kind::Blank, c.len_utf8()),
        '#' if is_attribute(rest) => (Kind::Attribute, up_to(rest.find(']').map(|end| end + 1))),
        '#' => (Kind::Comment, up_to(rest.find('\n'))),
        '/' if rest.starts_with("//") => (Kind::Comment, up_to(rest.find('\n'))),
        '/' if rest.starts_with("/*") => closed(
            end_of_block_comment(rest),
            Kind::Comment,
            Kind::UnclosedComment,
        ),
        '"' => text(end_of_text(rest)),
        'r' if rest[1..].trim_start_matches('#').starts_with('"') => text(end_of_raw_text(rest)),
        _ if is_in_a_word(c) => {
            let name = rest.strip_prefix("r#").unwrap_or(rest);
            (
                Kind::Word,
                rest.len() - name.trim_start_matches(is_in_a_word).len(),
            )
        }
        _ => (Kind::Mark, c.len_utf8()),
    })
}

fn is_attribute(rest: &str) -> bool {
    let after_bang = rest[1..].trim_start().strip_prefix('!');
    after_bang.is_some_and(|rest| rest.trim_start().starts_with('['))
}

/// They nest.
fn end_of_block_comment(rest: &str) -> Option<usize> {
    let (mut depth, mut end) = (1, 2);
    while depth > 0 {
        let (change, length) = match rest.as_bytes().get(end..end + 2)? {
            b"/*" => (1, 2),
            b"*/" => (-1, 2),
            _ => (0, 1),
        };
        depth += change;
        end += length;
    }
    Some(end)
}

fn end_of_text(rest: &str) -> Option<usize> {
    let mut end = 1;
    loop {
        match rest.as_bytes().get(end)? {
            b'"' => return Some(end + 1),
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
}

fn end_of_raw_text(rest: &str) -> Option<usize> {
    let (opening, body) = rest.split_once('"')?;
    let closing = format!("\"{}", &opening[1..]);
    Some(opening.len() + 1 + body.find(&closing)? + closing.len())
}
