//! One unit's standing job, and how far he has got with it.

use glam::Vec3;

use super::{Charge, Directives, Duty, Objectives, StandingOrder};
use crate::agent::{Agent, Soldier};
use crate::base::ids::LONG_AGO;
use crate::{ObjectiveId, Order, OrderFailure, Plan, Pose, Stance, Time, UnitId};

/// A man with an objective leaves an enemy whom he cannot reach alone for this long.
const GIVE_UP_TIME: f32 = 8.0;
/// On his way to it he stops in cover no more often than this.
const COVER_STOP_PAUSE: f32 = 7.0;

pub struct Mission {
    /// Where he stands when he has nothing else to do.
    pub(super) post: Pose,
    /// It puts any objective aside.
    pub(super) order: Option<StandingOrder>,
    /// The head of his chain of objectives: the one he was given, or the area he walked into.
    pub(super) first: Option<ObjectiveId>,
    /// The first in that chain that is not done.
    pub(super) objective: Option<ObjectiveId>,
    pub(super) duty: Option<Duty>,
    pub(super) stance: Stance,
    pub(super) stance_since: Time,
    pub(super) wants_to_fight: bool,
    pub(super) awaits_rebalance: bool,
    /// How many share his objective, and his number among them.
    pub(super) team_size: usize,
    pub(super) ordinal: usize,
    pub(super) waypoints_passed: usize,
    pub(super) has_arrived: bool,
    pub(super) cannot_reach_until: Time,
    pub(super) next_cover_stop: Time,
    /// The last reason that he gave for not getting to where he was sent.
    pub(super) failure: Option<OrderFailure>,
    pub directives: Directives,
}

impl Mission {
    pub fn new(post: Pose, objective: Option<ObjectiveId>) -> Self {
        Self {
            post,
            order: None,
            first: objective,
            objective,
            duty: None,
            stance: Stance::Passive,
            stance_since: LONG_AGO,
            wants_to_fight: false,
            awaits_rebalance: false,
            team_size: 0,
            ordinal: 0,
            waypoints_passed: 0,
            has_arrived: false,
            cannot_reach_until: LONG_AGO,
            next_cover_stop: LONG_AGO,
            failure: None,
            directives: Directives::default(),
        }
    }

    pub fn post(&self) -> Pose {
        self.post
    }

    pub fn set_post(&mut self, post: Pose) {
        self.post = post;
    }

    pub fn order(&self) -> Option<&StandingOrder> {
        self.order.as_ref()
    }

    /// Why he has so far fallen short of his order's goal.
    pub fn failure(&self) -> Option<OrderFailure> {
        self.failure
    }

    pub fn set_order(&mut self, order: Option<StandingOrder>) {
        (self.order, self.failure) = (order, None);
    }

    /// Goes back to the objective that the game gave him, if any, from one that he walked into.
    pub fn forget_areas_entered(&mut self, soldier: &Soldier) {
        self.first = soldier.spec.objective;
    }

    pub fn follows_for(&self, given_to: UnitId) -> bool {
        self.order()
            .is_some_and(|it| it.given_to == given_to && matches!(it.order, Order::Follow(_)))
    }

    /// `body` is the facing and the height of whoever stands at `position`.
    pub fn move_followed(&mut self, position: Vec3, body: Option<(Vec3, f32)>) {
        if let Some(standing) = &mut self.order {
            standing.move_followed(position, body);
        }
    }

    /// Where the one whom he follows is, and how he stands.
    pub fn charge(&self) -> Option<(Vec3, Charge)> {
        match *self.order()? {
            StandingOrder {
                order: Order::Follow(place),
                charge,
                ..
            } => Some((place, charge?)),
            _ => None,
        }
    }

    /// Says whether the game has yet to hear that he has fallen short for this reason.
    pub fn fall_short(&mut self, failure: OrderFailure) -> bool {
        let is_under_way = match &self.order {
            Some(standing) => standing.order != Order::Hold && !standing.completed,
            None => self.objective.is_some() && !self.has_arrived && self.duty.is_none(),
        };
        is_under_way && self.failure.replace(failure) != Some(failure)
    }

    /// Says whether he has only now got where his order, or else his objective, sent him.
    pub fn arrive(&mut self) -> bool {
        let has_arrived = match &mut self.order {
            Some(standing) => &mut standing.completed,
            None => &mut self.has_arrived,
        };
        !std::mem::replace(has_arrived, true)
    }

    /// His objective, even while an order has put it aside.
    pub fn objective(&self) -> Option<ObjectiveId> {
        self.objective
    }

    /// His objective, unless an order has put it aside.
    pub fn active_objective(&self) -> Option<ObjectiveId> {
        self.objective.filter(|_| self.order.is_none())
    }

    pub fn objective_place(&self, objectives: &Objectives) -> Option<Vec3> {
        Some(objectives.get(self.active_objective()?)?.spec.position)
    }

    /// Starts afresh toward another objective, or by another route.
    pub fn redirect(&mut self, objective: Option<ObjectiveId>) {
        (self.first, self.waypoints_passed, self.has_arrived) = (objective, 0, false);
        self.failure = None;
    }

    /// The next place on his route to the objective.
    pub fn next_waypoint(&self, soldier: &Soldier) -> Option<Vec3> {
        soldier
            .spec
            .objective_route
            .get(self.waypoints_passed)
            .copied()
    }

    pub fn waypoints_passed(&self) -> usize {
        self.waypoints_passed
    }

    pub fn pass_waypoint(&mut self) {
        self.waypoints_passed += 1;
    }

    pub fn duty(&self) -> Option<&Duty> {
        self.duty.as_ref()
    }

    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// His number among those who share his objective.
    pub fn ordinal(&self) -> usize {
        self.ordinal
    }

    pub fn is_sole_survivor(&self) -> bool {
        self.team_size == 1
    }

    /// Whether the game has given him a job that no officer or hunch may take him from.
    pub fn is_committed(&self) -> bool {
        match &self.order {
            Some(standing) => !matches!(standing.order, Order::Attack(_)),
            None => self.objective.is_some(),
        }
    }

    /// Whether he is to keep his ground rather than go after an enemy.
    pub fn holds_ground(&self, me: Agent) -> bool {
        self.hold_order().is_some()
            || me.is_sentry()
            || me.squad_keeps_post()
            || self.directives.plan == Some(Plan::Hold)
    }

    /// Where a rifleman was told to hold. One who attacks by touch must go to his enemy.
    pub fn held_position(&self, me: Agent) -> Option<Vec3> {
        let standing = self.hold_order().filter(|_| me.profile.is_ranged())?;
        Some(standing.start.position)
    }

    /// Leaves alone, for a while, an enemy whom he cannot get at.
    pub fn give_up_on_enemy(&mut self, me: Agent) {
        self.cannot_reach_until = me.after(GIVE_UP_TIME);
    }

    pub fn has_given_up_on_enemy(&self, now: Time) -> bool {
        now < self.cannot_reach_until
    }

    pub fn note_cover_stop(&mut self, me: Agent) {
        self.next_cover_stop = me.after(COVER_STOP_PAUSE);
    }

    pub fn may_stop_in_cover(&self, now: Time) -> bool {
        now >= self.next_cover_stop
    }

    /// His route led to the first objective, and is no way to the next.
    pub(super) fn leave_route_behind(&mut self) {
        (self.waypoints_passed, self.has_arrived, self.failure) = (u32::MAX as usize, false, None);
    }

    fn hold_order(&self) -> Option<&StandingOrder> {
        self.order()
            .filter(|standing| standing.order == Order::Hold)
    }
}
