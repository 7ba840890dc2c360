//! Where a man may go, whatever his task.

use glam::Vec3;

use super::{Controller, Facts};
use crate::agent::Agent;
use crate::base::geometry::{SAME_STOREY, flat, flat_distance, right_of};

/// An escort whose charge has got this far beyond his range breaks off to catch up.
const ESCORT_LEEWAY: f32 = 2.0;
const LANE_LENGTH: f32 = 30.0;
/// Half the width of a line of fire at the muzzle, and how much it gains with each metre.
const LANE_WIDTH: f32 = 0.9;
const LANE_SPREAD: f32 = 0.08;
/// He stands this far clear of it.
const LANE_MARGIN: f32 = 0.8;
/// Where there is no room beside it, he stands this far behind the man who fires.
const BEHIND: f32 = 1.5;
/// The lane matters for this long after news of an enemy. In peace it would have him dodge every look.
const LANE_TIME: f32 = 10.0;

/// His bounds, and whatever else holds him in this think.
#[derive(Clone, Copy, Default)]
pub struct Leash {
    circle: Option<Circle>,
    /// The line of fire of the one whom he follows.
    lane: Option<Lane>,
}

#[derive(Clone, Copy)]
struct Circle {
    centre: Vec3,
    radius: f32,
    /// Whether it goes with the one whom he follows, and so may leave him behind.
    moves: bool,
}

#[derive(Clone, Copy)]
struct Lane {
    muzzle: Vec3,
    facing: Vec3,
}

impl Leash {
    pub(super) fn of(facts: &Facts, controller: Controller) -> Self {
        match controller {
            Controller::Behavior | Controller::Hazard => Self::default(),
            _ => Self {
                circle: Circle::of(facts, controller),
                lane: Lane::of(facts),
            },
        }
    }

    /// The nearest place to `goal` that it allows.
    pub fn clamp(self, me: Agent, goal: Vec3) -> Vec3 {
        let goal = self.circle.map_or(goal, |circle| circle.clamp(goal));
        me.within_bounds(self.lane.map_or(goal, |lane| lane.clamp(me, goal)))
    }

    pub fn allows(self, me: Agent, place: Vec3) -> bool {
        self.circle
            .is_none_or(|circle| circle.clamp(place) == place)
            && !self.is_in_lane(place)
            && me.is_in_bounds(place)
    }

    pub fn is_in_lane(self, place: Vec3) -> bool {
        self.lane.is_some_and(|lane| lane.contains(place))
    }

    /// Whether he is where he should not be. An order takes him back by itself, but a fight may not.
    pub(super) fn recalls(self, me: Agent, controller: Controller) -> bool {
        let here = me.position();
        let is_left_behind =
            |it: Circle| it.moves && flat_distance(here, it.centre) > it.radius + ESCORT_LEEWAY;
        self.is_in_lane(here)
            || (controller == Controller::Pursuit
                && (!me.is_in_bounds(here) || self.circle.is_some_and(is_left_behind)))
    }
}

impl Circle {
    /// A rifleman who holds would otherwise creep away from one piece of cover to the next.
    /// A role's tether binds its holder while he is away from it.
    fn of(facts: &Facts, controller: Controller) -> Option<Self> {
        let (profile, mission) = (facts.me.profile, facts.mission);
        let circle = |centre, radius, moves| {
            Some(Self {
                centre,
                radius,
                moves,
            })
        };
        if let Some(post) = facts.held_position().filter(|_| !facts.is_panicked()) {
            return circle(post, profile.cover_search_radius, false);
        }
        if let Some((charge, _)) = mission.charge().filter(|_| profile.escort_range > 0.0) {
            return circle(charge, profile.escort_range, true);
        }
        let duty =
            (mission.duty()).filter(|it| it.tether > 0.0 && controller != Controller::Objective)?;
        circle(duty.post, duty.tether, false)
    }

    fn clamp(self, goal: Vec3) -> Vec3 {
        if flat_distance(goal, self.centre) > self.radius {
            self.centre + flat(goal - self.centre).clamp_length_max(self.radius)
        } else {
            goal
        }
    }
}

impl Lane {
    fn of(facts: &Facts) -> Option<Self> {
        let me = facts.me;
        let (muzzle, charge) =
            (facts.mission.charge()).filter(|_| me.profile.keeps_out_of_the_way)?;
        facts.beliefs().threats(LANE_TIME, me.now).next()?;
        Some(Self {
            muzzle,
            facing: charge.facing?,
        })
    }

    fn half_width(ahead: f32) -> f32 {
        LANE_WIDTH + LANE_SPREAD * ahead
    }

    fn contains(self, place: Vec3) -> bool {
        let offset = place - self.muzzle;
        let (ahead, aside) = (self.facing.dot(offset), right_of(self.facing).dot(offset));
        (0.0..LANE_LENGTH).contains(&ahead)
            && aside.abs() < Self::half_width(ahead)
            && offset.y.abs() < SAME_STOREY
    }

    /// He leaves it by the side that he is on, so as not to cross it.
    fn clamp(self, me: Agent, goal: Vec3) -> Vec3 {
        if !self.contains(goal) {
            return goal;
        }
        let (right, ahead) = (right_of(self.facing), self.facing.dot(goal - self.muzzle));
        let clear = (Self::half_width(ahead) + LANE_MARGIN)
            .copysign(right.dot(me.position() - self.muzzle));
        let aside = right.dot(goal - self.muzzle);
        let mut sides = [clear, -clear]
            .into_iter()
            .map(|to| me.beside(goal, right * (to - aside)));
        let open = sides.find(|&place| !self.contains(place));
        open.unwrap_or_else(|| me.beside(self.muzzle, -self.facing * BEHIND))
    }
}
