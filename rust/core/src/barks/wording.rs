//! Filling in a line's blanks.

/// What goes in the blanks.
#[derive(Clone, Copy, Default)]
pub struct Wording<'a> {
    /// The name of the place, such as "the gate".
    pub place: &'a str,
    /// What the other side is called.
    pub enemy: &'a str,
    /// The callsign of the man who speaks.
    pub speaker: &'a str,
    /// That of the man spoken to.
    pub listener: &'a str,
    /// That of the man spoken of.
    pub subject: &'a str,
}

impl Wording<'_> {
    pub(super) const PLACE: &'static str = "{place}";
    pub(super) const LISTENER: &'static str = "{listener}";
    pub(super) const SUBJECT: &'static str = "{subject}";

    /// It makes one pass, so that braces in a name stay as they are. A place or an enemy that
    /// starts a sentence gets a capital.
    pub fn fill(self, mut text: &str) -> String {
        let mut filled = String::new();
        while let Some(first) = text.chars().next() {
            let Some((blank, words, is_name)) = self
                .blanks()
                .into_iter()
                .find(|(blank, ..)| text.starts_with(blank))
            else {
                filled.push(first);
                text = &text[first.len_utf8()..];
                continue;
            };
            let starts_sentence = filled
                .trim_end()
                .chars()
                .next_back()
                .is_none_or(|last| ".!?".contains(last));
            let mut letters = words.chars();
            if starts_sentence && !is_name {
                filled.extend(letters.next().into_iter().flat_map(char::to_uppercase));
            }
            filled.extend(letters);
            text = &text[blank.len()..];
        }
        filled
    }

    /// The first thing in braces that is no blank.
    pub fn unknown_blank(text: &str) -> Option<&str> {
        let braced = text
            .match_indices('{')
            .filter_map(|(start, _)| Some(&text[start..=start + text[start..].find('}')?]));
        braced.into_iter().find(|word| {
            Self::default()
                .blanks()
                .iter()
                .all(|(blank, ..)| blank != word)
        })
    }
}

impl<'a> Wording<'a> {
    /// Each blank, its words, and whether they are a name that must be left as it is.
    fn blanks(self) -> [(&'static str, &'a str, bool); 5] {
        [
            (Self::PLACE, self.place, false),
            ("{enemy}", self.enemy, false),
            ("{speaker}", self.speaker, true),
            (Self::LISTENER, self.listener, true),
            (Self::SUBJECT, self.subject, true),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_as_they_are() {
        let wording = Wording {
            place: "{enemy} hall",
            enemy: "élan",
            listener: "x {place} %s",
            ..Wording::default()
        };
        assert_eq!(
            wording.fill("{listener}! {enemy} at {place}. {other} {"),
            "x {place} %s! Élan at {enemy} hall. {other} {"
        );
    }

    #[test]
    fn a_mistyped_blank_is_found() {
        assert_eq!(
            Wording::unknown_blank("{enemy} at {plcae}"),
            Some("{plcae}")
        );
        assert_eq!(Wording::unknown_blank("{enemy} at {place} {"), None);
    }
}
