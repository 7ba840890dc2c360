//! Choosing a line for a remark.

use glam::Vec3;

use super::{BarkCue, Remark, Wording};

/// One way of saying a cue.
#[derive(Clone, Debug, PartialEq)]
pub struct BarkLine {
    /// The occasion.
    pub cue: BarkCue,
    /// The words, with their blanks.
    pub text: String,
    /// The voice that it belongs to. Most men have the one with an empty name.
    pub voice: String,
    /// The higher is said first.
    pub priority: i32,
    /// Seconds after it for which his squad leaves its cue alone.
    pub cooldown: f32,
    /// The chance that it is said when it could be.
    pub odds: f32,
    /// Seconds that it takes to say.
    pub duration: f32,
}

#[derive(Default)]
pub struct Repertoire {
    lines: Vec<BarkLine>,
    /// For each line, how many had been said in all when it last was.
    said_at: Vec<u64>,
    said: u64,
}

/// What came of looking for a line.
#[derive(Debug, PartialEq)]
pub enum Choice {
    Line(usize),
    /// The odds were against it. The cue should rest for this long, or it would only be rolled again.
    Silence(f32),
    NothingFits,
}

impl Repertoire {
    pub fn new(lines: Vec<BarkLine>) -> Self {
        Self {
            said_at: vec![0; lines.len()],
            lines,
            said: 0,
        }
    }

    pub fn lines(&self) -> &[BarkLine] {
        &self.lines
    }

    /// A line whose blanks he can fill, and not the last one said if there is another.
    pub fn choose(
        &self,
        remark: &Remark,
        voice: &str,
        is_named: impl Fn(Vec3) -> bool,
        rng: &mut fastrand::Rng,
    ) -> Choice {
        let of_cue = |&index: &usize| {
            self.lines[index].cue == remark.cue && self.lines[index].voice == voice
        };
        let mut fitting: Vec<usize> = (0..self.lines.len()).filter(of_cue).collect();
        let needs = |index: usize, blank| self.lines[index].text.contains(blank);
        let has_place = fitting.iter().any(|&index| needs(index, Wording::PLACE))
            && remark.place.is_some_and(is_named);
        fitting.retain(|&index| {
            (has_place || !needs(index, Wording::PLACE))
                && (remark.subject.is_some() || !needs(index, Wording::SUBJECT))
                && (remark.listener.is_some() || !needs(index, Wording::LISTENER))
        });
        rng.shuffle(&mut fitting);
        let latest = fitting.iter().map(|&index| self.said_at[index]).max();
        if fitting.len() > 1 && latest > Some(0) {
            fitting.retain(|&index| Some(self.said_at[index]) != latest);
        }
        match fitting.first() {
            Some(&index) if rng.f32() < self.lines[index].odds => Choice::Line(index),
            Some(&index) => Choice::Silence(self.lines[index].cooldown),
            None => Choice::NothingFits,
        }
    }

    pub fn note_said(&mut self, line: usize) {
        self.said += 1;
        self.said_at[line] = self.said;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repertoire(texts: &[&str], odds: f32) -> Repertoire {
        let line = |text: &&str| BarkLine {
            cue: BarkCue::Contact,
            text: (*text).into(),
            voice: String::new(),
            priority: 0,
            cooldown: 7.0,
            odds,
            duration: 1.0,
        };
        Repertoire::new(texts.iter().map(line).collect())
    }

    fn contact() -> Remark {
        Remark::new(BarkCue::Contact, Default::default(), Some(Vec3::ZERO))
    }

    #[test]
    fn no_line_follows_itself() {
        let (mut lines, mut rng) = (
            repertoire(&["a", "b", "c"], 1.0),
            fastrand::Rng::with_seed(1),
        );
        let mut said = Vec::new();
        while said.len() < 50
            && let Choice::Line(line) = lines.choose(&contact(), "", |_| true, &mut rng)
        {
            lines.note_said(line);
            said.push(line);
        }
        assert!(
            said.len() == 50 && said.windows(2).all(|pair| pair[0] != pair[1]),
            "{said:?}"
        );
    }

    #[test]
    fn a_line_needs_its_blanks_filled_and_its_odds_met() {
        let choose = |text, odds, is_named| {
            repertoire(&[text], odds).choose(
                &contact(),
                "",
                |_| is_named,
                &mut fastrand::Rng::with_seed(1),
            )
        };
        assert_eq!(choose("At {place}", 1.0, true), Choice::Line(0));
        assert_eq!(choose("At {place}", 1.0, false), Choice::NothingFits);
        assert_eq!(choose("It's {subject}", 1.0, true), Choice::NothingFits);
        assert_eq!(choose("Contact", 0.0, true), Choice::Silence(7.0));
    }
}
