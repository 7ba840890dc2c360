//! Making for an objective, shooting on the way.

use glam::Vec3;

use super::cover::CoverWish;
use super::{Action, Activity, Actor, Outcome, TakeCover};
use crate::base::geometry::{direction, flat_distance};
use crate::decision::Threat;
use crate::objectives::Objectives;
use crate::{BodyId, ObjectiveKind};

const WAYPOINT_REACHED: f32 = 2.0;
/// He stops in cover no longer than this.
const COVER_STOP: f32 = 1.2;
/// This near his goal he makes a dash for it.
const LAST_DASH: f32 = 10.0;
const UNDER_FIRE_TIME: f32 = 2.0;

pub struct Advance<'a> {
    pub objectives: &'a Objectives,
    pub threat: Option<Threat>,
    pub cover: TakeCover<'a>,
}

impl Action for Advance<'_> {
    fn run(mut self, actor: &mut Actor) {
        let (me, mission) = (actor.me, actor.facts.mission);
        let Some(objective) = mission.objective().and_then(|id| self.objectives.get(id)) else {
            return;
        };
        let (place, waypoint) = (objective.spec.position, mission.next_waypoint(me.soldier));
        if let ObjectiveKind::Destroy(body) = objective.spec.kind {
            actor.intent.may_attack = Some(body);
        }
        if self.stop_in_cover(actor, waypoint.unwrap_or(place)) {
            return;
        }
        actor.doing(Activity::Travelling);
        if let Some(waypoint) = waypoint {
            if actor.run_to(waypoint).is_over()
                || flat_distance(me.position(), waypoint) < WAYPOINT_REACHED
            {
                actor.report(Outcome::PassedWaypoint);
            }
        } else if let Some(prey) = actor.intent.may_attack {
            self.close_on(actor, prey, place);
        } else if objective.is_open_trigger() {
            if actor.run_to(place).is_over() {
                actor.doing(Activity::ShutOut);
            }
        } else {
            let onward =
                direction(mission.post().position, place).normalize_or(mission.post().facing);
            if actor.gather_at(place, mission.ordinal(), onward) && !actor.is_stuck() {
                actor.report(Outcome::Arrived);
            }
        }
    }
}

impl Advance<'_> {
    fn close_on(&self, actor: &mut Actor, prey: BodyId, place: Vec3) {
        let (me, facts) = (actor.me, actor.facts);
        let range = me.profile.attack_range * me.profile.preferred_range_share;
        let can_attack = (facts.beliefs().of(prey))
            .is_some_and(|contact| contact.is_visible(me.now) && facts.reach_to(contact) <= range);
        if (can_attack && self.cover.weapon.target().is_some()) || actor.run_to(place).is_over() {
            actor.doing(Activity::Attacking);
            actor.face(place);
        }
    }

    /// Under fire, takes a short stop in cover that lies on his way. Says whether he is doing so.
    fn stop_in_cover(&mut self, actor: &mut Actor, goal: Vec3) -> bool {
        let (me, facts) = (actor.me, actor.facts);
        let Some(threat) = self.threat.filter(|_| me.profile.is_ranged()) else {
            return false;
        };
        if facts.mission.is_sole_survivor() || goal.distance(me.position()) < LAST_DASH {
            return false;
        }
        if !self.cover.state.is_busy() {
            let is_pressed =
                me.since(facts.perception.hit_at()) < UNDER_FIRE_TIME || facts.morale.is_timid;
            if !is_pressed || !facts.mission.may_stop_in_cover(me.now) {
                return false;
            }
        } else if self.cover.state.spot().is_some() {
            // Counted from a stop that he made, since the first spots he tries may all be no good.
            actor.report(Outcome::StoppedInCover);
        }
        let on_the_way = CoverWish::nearby(goal, me.common.settings.objective_cover_bias);
        let wish = CoverWish {
            least_progress: 3.0,
            longest_stay: COVER_STOP,
            ..on_the_way
        };
        self.cover.take(actor, threat, &wish)
    }
}
