//! Keeping a squad together by its mean distance from its centre, so that one outlier is tolerated.

use glam::Vec3;

use super::check_in::Word;
use crate::behaviour::Activity;
use crate::geometry::flat;
use crate::mind::Mind;

/// Once it starts closing in, a squad goes on until its spread is this share of the limit.
const CLOSED_UP: f32 = 0.8;
/// How far a standing man shifts at each check-in.
const SHUFFLE: f32 = 1.0;

impl Mind<'_> {
    /// How much a spot goes against the squad's closing in, in metres.
    pub fn straying(&self, spot: Vec3) -> f32 {
        let centre = self.unit.team.centre.filter(|_| self.unit.team.closing);
        centre.map_or(0.0, |centre| 0.5 * centre.distance(spot))
    }

    /// A step toward the centre, while the squad is closing in.
    pub fn closing_step(&self) -> Option<Vec3> {
        let centre = self.unit.team.centre.filter(|_| self.unit.team.closing)?;
        let here = self.position();
        Some(self.beside(here, flat(centre - here).clamp_length_max(SHUFFLE)))
    }

    pub(super) fn keep_together(&mut self, words: &[Word]) {
        let Some(own) = words.iter().find(|word| word.unit == self.id) else {
            return;
        };
        // Men who are off on an errand must not drag those who stayed behind from their posts.
        let company = words
            .iter()
            .filter(|word| !word.is_detached && word.is_on_errand == own.is_on_errand);
        let weight = |word: &Word| {
            if word.leads {
                self.profile.leader_weight
            } else {
                1.0
            }
        };
        let total: f32 = company.clone().map(weight).sum();
        if total == 0.0 {
            (self.unit.team.centre, self.unit.team.closing) = (None, false);
            return;
        }
        let centre = company
            .clone()
            .map(|word| word.position * weight(word))
            .sum::<Vec3>()
            / total;
        let distances = company.map(|word| word.position.distance(centre));
        let spread = distances.clone().sum::<f32>() / distances.count() as f32;
        let limit = self.profile.spread_limit
            * if self.unit.team.closing {
                CLOSED_UP
            } else {
                1.0
            };
        let closing = spread > limit && !own.is_detached && !self.is_panicked();
        (self.unit.team.centre, self.unit.team.closing) = (Some(centre), closing);

        let post = self.unit.post.position;
        let is_at_post = self.unit.intent.activity == Activity::AtPost
            && post.distance(self.position()) < SHUFFLE;
        if let Some(step) = self.closing_step().filter(|_| is_at_post && !own.leads) {
            self.unit.post.position = step.with_y(post.y);
        }
    }
}
