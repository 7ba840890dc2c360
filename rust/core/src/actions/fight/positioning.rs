//! Where a rifleman's part in the plan, and his nerve, want him next.

use glam::Vec3;

use super::Fight;
use crate::PlanRole;
use crate::actions::cover::CoverWish;
use crate::actions::{Activity, Actor};
use crate::base::geometry::direction;

impl Fight<'_> {
    /// Where he wants his next piece of cover.
    pub(super) fn cover_wish(&mut self, actor: &Actor) -> CoverWish {
        let (me, facts, enemy) = (actor.me, actor.facts, self.threat.position);
        let part = facts.team.part;
        let stay = match self.objective {
            Some(place) => CoverWish::nearby(place, me.common.settings.objective_cover_bias),
            None => CoverWish::nearby(enemy, me.profile.cover_bias),
        };
        let flank = (entry_point(actor).or((part.role == PlanRole::Flanker).then_some(part.flank)))
            .filter(|&flank| {
                me.is_in_bounds(flank) && self.state.is_bound_for(flank, me.position())
            });
        let state = &*self.state;
        let is_his_bound =
            part.role == PlanRole::Moving && !self.cover.state.was_taken_since(part.since);
        let is_beyond_bounds = self.is_beyond_bounds(actor);
        if self.is_stalemate(actor) && !is_beyond_bounds {
            CoverWish::dash(enemy, 2.0)
        } else if facts.is_retreating() {
            let rear = me.position() + direction(enemy, me.position()) * 50.0;
            let wish = match state.is_clear {
                true => CoverWish::nearby(rear, 0.3),
                false => CoverWish {
                    bias: 0.6,
                    least_progress: 1.0,
                    ..CoverWish::hop(rear, 1.5)
                },
            };
            CoverWish {
                needs_shot: !facts.is_panicked(),
                activity: Activity::FallingBack,
                ..wish
            }
        } else if is_beyond_bounds
            || facts.is_pinned()
            || (self.has_the_upper_hand(actor) && !(part.is_imposed && flank.is_some()))
        {
            CoverWish { bias: 0.0, ..stay }
        } else if let Some(flank) = flank.filter(|_| !state.is_point_blank) {
            CoverWish {
                activity: Activity::Flanking,
                ..CoverWish::dash(flank, 0.5)
            }
        } else if facts.holds_ground() || facts.morale.is_timid || self.objective.is_some() {
            stay
        } else if is_his_bound && !state.is_at_close_quarters {
            if state.is_in_range {
                CoverWish::hop(enemy, 0.0)
            } else {
                CoverWish::dash(enemy, 0.0)
            }
        } else if !state.is_in_range {
            CoverWish::dash(
                enemy,
                if part.role == PlanRole::Covering {
                    3.0
                } else {
                    1.0
                },
            )
        } else {
            stay
        }
    }

    /// Whether his enemy is out of range from anywhere that he may go.
    pub(super) fn is_beyond_bounds(&self, actor: &Actor) -> bool {
        let (me, enemy) = (actor.me, self.threat.place);
        !self.state.is_in_range && me.within_bounds(enemy).distance(enemy) > me.profile.attack_range
    }

    /// A man in cover with an enemy in the open before him has nothing to gain by moving.
    fn has_the_upper_hand(&self, actor: &Actor) -> bool {
        let (me, profile) = (actor.me, actor.me.profile);
        self.cover.state.is_reached()
            && actor
                .facts
                .beliefs()
                .threats(profile.lost_grace, me.now)
                .any(|contact| {
                    contact.in_the_open
                        && contact.report.position.distance(me.position()) <= profile.attack_range
                        && me.since(contact.seen_at) <= profile.lost_grace
                })
    }

    /// Whether he has neither fired nor been hit for so long that he must force the issue.
    fn is_stalemate(&self, actor: &Actor) -> bool {
        let (me, facts) = (actor.me, actor.facts);
        let began = actor.pursuit.map_or(me.now, |pursuit| pursuit.began);
        let quiet = me.since(
            began
                .max(self.cover.weapon.fired_at())
                .max(facts.perception.hit_at()),
        );
        quiet > me.profile.stalemate_time
            && !facts.holds_ground()
            && self.objective.is_none()
            && !(facts.team.part.is_imposed && facts.is_retreating())
    }
}

/// The place that he was told to come in by, so as to arrive from another side.
pub(super) fn entry_point(actor: &Actor) -> Option<Vec3> {
    actor
        .pursuit?
        .tasking
        .via
        .filter(|&via| actor.me.is_in_bounds(via))
}
