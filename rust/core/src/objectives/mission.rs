//! One unit's way to his objective.

use glam::Vec3;

use super::duty::Duty;
use crate::behaviour::Activity;
use crate::combat::CoverWish;
use crate::geometry::{direction, flat_distance};
use crate::ids::LONG_AGO;
use crate::mind::Mind;
use crate::{BodyId, ObjectiveId, ObjectiveKind, Stance, Time, UnitEvent};

const WAYPOINT_REACHED: f32 = 2.0;
/// A man on orders stops in cover this briefly, and this seldom.
const COVER_STOP: f32 = 1.2;
const COVER_STOP_PAUSE: f32 = 7.0;
/// This near his goal he makes a dash for it.
const LAST_DASH: f32 = 10.0;
const UNDER_FIRE_TIME: f32 = 2.0;

pub struct Mission {
    /// The head of his chain of objectives: the one he was given, or the area he walked into.
    pub first: Option<ObjectiveId>,
    /// The first in that chain that is not done.
    pub objective: Option<ObjectiveId>,
    pub duty: Option<Duty>,
    pub stance: Stance,
    /// Until then he leaves alone an enemy whom he could not get at.
    pub cannot_reach_until: Time,
    pub(super) stance_since: Time,
    pub(super) wants_to_fight: bool,
    pub(super) awaits_rebalance: bool,
    pub(super) team_size: usize,
    pub(super) ordinal: usize,
    pub(super) waypoints_passed: usize,
    pub(super) has_arrived: bool,
    pub(super) next_cover_stop: Time,
}

impl Mission {
    pub fn new(objective: Option<ObjectiveId>) -> Self {
        Self {
            first: objective,
            objective,
            duty: None,
            stance: Stance::Passive,
            cannot_reach_until: LONG_AGO,
            stance_since: LONG_AGO,
            wants_to_fight: false,
            awaits_rebalance: false,
            team_size: 0,
            ordinal: 0,
            waypoints_passed: 0,
            has_arrived: false,
            next_cover_stop: LONG_AGO,
        }
    }

    /// Starts afresh toward another objective, or by another route.
    pub fn redirect(&mut self, objective: Option<ObjectiveId>) {
        (self.first, self.waypoints_passed, self.has_arrived) = (objective, 0, false);
    }

    pub fn is_sole_survivor(&self) -> bool {
        self.team_size == 1
    }

    /// His route led to the first objective, and is no way to the next.
    pub(super) fn leave_route_behind(&mut self) {
        (self.waypoints_passed, self.has_arrived) = (usize::MAX, false);
    }
}

impl Mind<'_> {
    /// Where his objective is, unless the game's order has put it aside.
    pub fn objective_place(&self) -> Option<Vec3> {
        let id = self
            .unit
            .mission
            .objective
            .filter(|_| self.unit.order.is_none())?;
        Some(self.shared.objectives.get(id)?.spec.position)
    }

    pub fn pursue_objective(&mut self) {
        if self.unit.mission.duty.is_some() {
            return self.play_role();
        }
        let Some(objective) = self
            .unit
            .mission
            .objective
            .and_then(|id| self.shared.objectives.get(id))
        else {
            return;
        };
        let place = objective.spec.position;
        let prey = if let ObjectiveKind::Destroy(body) = objective.spec.kind {
            Some(body)
        } else {
            None
        };
        let is_open_trigger = objective.trigger().is_some_and(|trigger| !trigger.disabled);
        let waypoint = self
            .unit
            .spec
            .objective_route
            .get(self.unit.mission.waypoints_passed)
            .copied();
        self.unit.intent.may_attack = prey;
        if self.stop_in_cover(waypoint.unwrap_or(place)) {
            return;
        }
        self.doing(Activity::Travelling);
        if let Some(waypoint) = waypoint {
            if self.run_to(waypoint).is_over()
                || flat_distance(self.position(), waypoint) < WAYPOINT_REACHED
            {
                self.unit.mission.waypoints_passed += 1;
            }
        } else if let Some(prey) = prey {
            self.close_on(prey, place);
        } else if is_open_trigger {
            if self.run_to(place).is_over() {
                self.doing(Activity::ShutOut);
            }
        } else {
            let onward =
                direction(self.unit.post.position, place).normalize_or(self.unit.post.facing);
            let is_there = self.gather_at(place, self.unit.mission.ordinal, onward);
            if is_there && !std::mem::replace(&mut self.unit.mission.has_arrived, true) {
                self.emit(UnitEvent::OrderCompleted);
            }
        }
    }

    fn close_on(&mut self, prey: BodyId, place: Vec3) {
        let reach = self.profile.attack_range * self.profile.preferred_range_share;
        let seen = self
            .unit
            .beliefs
            .of(prey)
            .filter(|contact| contact.is_visible(self.now));
        let can_attack = seen.is_some_and(|contact| self.reach_to(contact) <= reach);
        if (can_attack && self.unit.weapon.target().is_some()) || self.run_to(place).is_over() {
            self.doing(Activity::Attacking);
            self.face(place);
        }
    }

    /// Under fire, takes a short stop in cover that lies on his way. Says whether he is doing so.
    fn stop_in_cover(&mut self, goal: Vec3) -> bool {
        let Some(threat) = self.hot_threat().filter(|_| self.profile.is_ranged()) else {
            return false;
        };
        let mission = &self.unit.mission;
        if mission.is_sole_survivor() || goal.distance(self.position()) < LAST_DASH {
            return false;
        }
        if !self.unit.cover.is_busy() {
            let is_pressed =
                self.since(self.unit.weapon.hit_at) < UNDER_FIRE_TIME || self.is_timid();
            if !is_pressed || self.now < mission.next_cover_stop {
                return false;
            }
        } else if self.unit.cover.spot().is_some() {
            // Counted from a stop that he made, since the first spots he tries may all be no good.
            self.unit.mission.next_cover_stop = self.after(COVER_STOP_PAUSE);
        }
        let on_the_way = CoverWish::nearby(goal, self.shared.settings.objective_cover_bias);
        self.use_cover(
            threat,
            &CoverWish {
                least_progress: 3.0,
                longest_stay: COVER_STOP,
                ..on_the_way
            },
        )
    }
}
