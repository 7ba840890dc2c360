//! Firing at where an enemy is hiding, while others move or a mate reloads.

use glam::Vec3;

use super::{AimQuestion, Support};
use crate::actions::{Activity, Actor};
use crate::base::geometry::cheapest;
use crate::queries::Lines;
use crate::{Line, PlanRole};

/// He fires this high above the feet that he believes in, which is just over low cover.
const HEIGHT: f32 = 1.3;
/// The line must be clear to within this of the enemy. What stops it there is his cover.
const COVER_DEPTH: f32 = 2.0;
/// Accuracy hardly matters, so he does it from this multiple of his range.
const RANGE_SHARE: f32 = 1.25;
const CHECK_INTERVAL: f32 = 0.4;
const SAME_SPOT: f32 = 2.0;

impl Support<'_> {
    /// Fires back at a foe in view who keeps just out of range. He does not stop to do it.
    pub(super) fn answer_from_afar(&self, actor: &mut Actor) {
        let (me, facts, range) = (actor.me, actor.facts, actor.me.profile.attack_range);
        let answers = me.profile.suppressive_fire_time > 0.0
            && me.profile.is_ranged()
            && facts.perception.is_provoked(me.profile, me.now)
            && !(actor.intent.holds_fire || actor.intent.crouching);
        let foe = self.foe.filter(|_| answers).and_then(|body| {
            let contact = facts.beliefs().of(body)?;
            let is_just_beyond = (range..RANGE_SHARE * range).contains(&facts.reach_to(contact));
            (contact.is_visible(me.now) && is_just_beyond)
                .then(|| (body, contact.report.position + Vec3::Y * HEIGHT))
        });
        actor.intent.suppresses = actor.intent.suppresses.or(foe);
    }

    pub(super) fn suppress(&mut self, actor: &mut Actor) {
        let (me, facts, here) = (actor.me, actor.facts, actor.me.position());
        let has_the_job = me.now < facts.team.covers_until
            || (matches!(
                facts.team.part.role,
                PlanRole::Covering | PlanRole::Defender
            ) && !facts.team.places.is_empty());
        let is_free = self.foe.is_none()
            && !actor.intent.holds_fire
            && actor.intent.activity != Activity::MovingToCover;
        let hidden = (facts
            .beliefs()
            .threats(me.profile.suppressive_fire_time, me.now))
        .filter(|it| it.report.position.distance(here) < RANGE_SHARE * me.profile.attack_range);
        let enemy = cheapest(hidden, |it| it.report.position.distance(here));
        let Some((body, feet)) = enemy
            .and_then(|it| Some((it.report.body()?, it.report.position)))
            .filter(|_| has_the_job && is_free)
        else {
            self.state.clear_from = None;
            return;
        };
        let (from, place) = (
            here + Vec3::Y * me.profile.eye_height,
            feet + Vec3::Y * HEIGHT,
        );
        if self.state.question.is_none() && me.now >= self.state.next_line {
            self.state.next_line = me.after(CHECK_INTERVAL);
            let line = Line {
                from,
                to: place.move_towards(from, COVER_DEPTH),
            };
            self.ask(actor, AimQuestion::Line(here), [Lines::from_iter([line])]);
        }
        if self
            .state
            .clear_from
            .is_some_and(|spot| spot.distance(here) < SAME_SPOT)
        {
            if actor.intent.activity != Activity::FiringFromCover {
                actor.intent.destination = None;
            }
            actor.doing(Activity::Suppressing);
            (actor.intent.suppresses, actor.intent.crouching) = (Some((body, place)), false);
        }
    }
}
