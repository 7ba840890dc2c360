//! Making for an objective, shooting on the way.

use glam::Vec3;

use super::cover::CoverWish;
use super::formation::Place;
use super::{Action, Activity, Actor, March, Outcome, TakeCover};
use crate::base::geometry::{direction, flat_distance};
use crate::decision::Threat;
use crate::navigation::Destination;
use crate::objectives::Objectives;
use crate::{BodyId, ObjectiveKind, Rules};

const WAYPOINT_REACHED: f32 = 2.0;
/// He stops in cover no longer than this.
const COVER_STOP: f32 = 1.2;
/// This near his goal he makes a dash for it.
const LAST_DASH: f32 = 10.0;
const UNDER_FIRE_TIME: f32 = 2.0;

pub struct Advance<'a> {
    pub objectives: &'a Objectives,
    pub march: &'a mut March,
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
        let is_a_place = actor.intent.may_attack.is_none() && !objective.is_open_trigger();
        if waypoint.is_none() && is_a_place {
            let onward =
                direction(mission.post().position, place).normalize_or(mission.post().facing);
            return self.march.go_to(actor, place, mission.ordinal(), onward);
        }
        // Each man must get to a trigger or a target himself, so the formation breaks up short of it.
        let breaks_ranks = waypoint.is_none()
            && place.distance(me.position()) < me.profile.attack_range + LAST_DASH;
        let speed = match breaks_ranks {
            true => actor.marching_speed(me.profile.run_speed),
            false => match self.march.fall_in(actor, place) {
                Place::Ahead(speed) => speed,
                Place::Behind { .. } => {
                    let is_passed =
                        self.march.procession.lead.waypoints_passed > mission.waypoints_passed();
                    return actor.outcomes.extend(
                        (is_passed && waypoint.is_some()).then_some(Outcome::PassedWaypoint),
                    );
                }
            },
        };
        if let Some(waypoint) = waypoint {
            pass(actor, waypoint, speed);
        } else if let Some(prey) = actor.intent.may_attack {
            self.close_on(actor, prey, Destination::new(place, speed));
        } else if actor.go(Destination::new(place, speed)).is_over() {
            actor.doing(Activity::ShutOut);
            actor
                .outcomes
                .extend(actor.shortfall(place).map(Outcome::FellShort));
        }
    }
}

/// He goes on to the next from one that he cannot get to.
fn pass(actor: &mut Actor, position: Vec3, speed: f32) {
    let is_over = actor.go(Destination::new(position, speed)).is_over();
    let is_near = flat_distance(actor.me.position(), position) < WAYPOINT_REACHED;
    if is_near || (is_over && actor.shortfall(position).is_none()) {
        let index = actor.facts.mission.waypoints_passed();
        actor.report(Outcome::ReachedWaypoint { index, position });
    }
    if is_near || is_over {
        actor.report(Outcome::PassedWaypoint);
    }
}

impl Advance<'_> {
    fn close_on(&self, actor: &mut Actor, prey: BodyId, destination: Destination) {
        let (me, facts) = (actor.me, actor.facts);
        let range = me.profile.attack_range * me.profile.preferred_range_share;
        let can_attack = (facts.beliefs().of(prey))
            .is_some_and(|contact| contact.is_visible(me.now) && facts.reach_to(contact) <= range);
        if (can_attack && self.cover.weapon.target().is_some()) || actor.go(destination).is_over() {
            actor.doing(Activity::Attacking);
            actor.face(destination.position);
        }
    }

    /// Under fire, takes a short stop in cover that lies on his way. Says whether he is doing so.
    fn stop_in_cover(&mut self, actor: &mut Actor, goal: Vec3) -> bool {
        let (me, facts) = (actor.me, actor.facts);
        let Some(threat) = self
            .threat
            .filter(|_| me.profile.is_ranged() && facts.rules() == Rules::Free)
        else {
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
        self.cover.take(actor, threat.position, &wish)
    }
}
