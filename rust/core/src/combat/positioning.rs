//! Where a rifleman's part in the plan, and his nerve, want him next.

use glam::Vec3;

use super::CoverWish;
use crate::behaviour::Activity;
use crate::geometry::direction;
use crate::knowledge::Contact;
use crate::mind::Mind;
use crate::{Plan, PlanRole};

const STALEMATE_TIME: f32 = 25.0;

impl Mind<'_> {
    /// Where his part in the plan wants his next piece of cover.
    pub(super) fn cover_wish(&mut self, enemy: Vec3) -> CoverWish {
        let (here, part, profile) = (self.position(), self.unit.team.part, self.profile);

        let objective = self.objective_place();
        let stay = match objective {
            Some(place) => CoverWish::nearby(place, self.shared.settings.objective_cover_bias),
            None => CoverWish::nearby(enemy, profile.cover_bias),
        };
        let hop = |toward: Vec3, after: f32| CoverWish {
            toward,
            bias: 1.1,
            least_progress: 2.5,
            move_on_after: Some(after),
            ..stay
        };
        let rear = here + direction(enemy, here) * 50.0;
        let flank = self
            .way_in()
            .or((part.role == PlanRole::Flanker).then_some(part.flank))
            .filter(|&flank| self.unit.ranges.is_bound_for(flank, here));
        let ranges = &self.unit.ranges;
        if self.is_stalemate() {
            CoverWish {
                needs_shot: false,
                insists: true,
                ..hop(enemy, 2.0)
            }
        } else if self.is_retreating() {
            let wish = if !ranges.is_clear {
                CoverWish {
                    bias: 0.6,
                    least_progress: 1.0,
                    ..hop(rear, 1.5)
                }
            } else {
                CoverWish::nearby(rear, 0.3)
            };
            CoverWish {
                needs_shot: !self.is_panicked(),
                activity: Activity::FallingBack,
                ..wish
            }
        } else if self.has_the_upper_hand() {
            CoverWish { bias: 0.0, ..stay }
        } else if let Some(flank) = flank.filter(|_| !ranges.is_point_blank) {
            CoverWish {
                needs_shot: false,
                insists: true,
                activity: Activity::Flanking,
                ..hop(flank, 0.5)
            }
        } else if self.holds_ground() || self.is_timid() || objective.is_some() {
            stay
        } else if part.role == PlanRole::Moving
            && !ranges.is_at_close_quarters
            && !self.unit.cover.was_taken_since(part.since)
        {
            let is_far = !ranges.is_in_range;
            CoverWish {
                needs_shot: !is_far,
                insists: is_far,
                ..hop(enemy, 0.0)
            }
        } else if !ranges.is_in_range {
            let pause = if part.role == PlanRole::Covering {
                3.0
            } else {
                1.0
            };
            CoverWish {
                needs_shot: false,
                insists: true,
                ..hop(enemy, pause)
            }
        } else {
            stay
        }
    }

    /// A man in cover with an enemy in the open before him has nothing to gain by moving.
    fn has_the_upper_hand(&self) -> bool {
        let is_easy_mark = |contact: &Contact| {
            let is_in_range =
                contact.report.position.distance(self.position()) <= self.profile.attack_range;
            contact.in_the_open
                && is_in_range
                && self.since(contact.seen_at) <= self.profile.lost_grace
        };
        self.unit.cover.is_reached()
            && self
                .unit
                .beliefs
                .threats(self.profile.lost_grace, self.now)
                .any(is_easy_mark)
    }

    /// Whether he would rather let the enemy come to him.
    pub(super) fn hangs_back(&self) -> bool {
        self.is_timid() || self.holds_ground() || self.is_retreating()
    }

    fn is_retreating(&self) -> bool {
        self.is_panicked() || self.unit.team.part.plan == Plan::FallBack
    }

    /// Whether neither side has drawn blood for so long that he must force the issue.
    fn is_stalemate(&self) -> bool {
        let began = self
            .unit
            .errand
            .as_ref()
            .map_or(self.now, |errand| errand.began);
        let quiet = self.since(began.max(self.unit.weapon.fought_at()));
        quiet > STALEMATE_TIME && !self.holds_ground() && self.objective_place().is_none()
    }
}
