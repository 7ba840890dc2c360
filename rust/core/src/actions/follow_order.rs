//! Carrying out the game's orders.

use std::f32::consts::TAU;

use glam::Vec3;

use super::escort::escort;
use super::formation::Place;
use super::{Action, Activity, Actor, March};
use crate::base::geometry::{cheapest, direction, is_below, lerp, right_of, turned};
use crate::navigation::Destination;
use crate::objectives::StandingOrder;
use crate::{Formation, Order, OrderFailure};

/// A commander keeps this multiple of his sight range from enemies he has had news of lately.
const COMMAND_DISTANCE: f32 = 1.5;
const COMMAND_LEEWAY: f32 = 2.0;
const FIGHT_GOES_ON: f32 = 5.0;
const SWEEP_CHOICES: usize = 8;
const SWEEP_MEMORY: usize = 6;
const SWEEP_ARRIVAL: f32 = 4.0;
/// How far a sweep roams when the ground is unknown.
const BLIND_SWEEP: f32 = 30.0;

pub struct FollowOrder<'a> {
    pub march: &'a mut March,
}

impl Action for FollowOrder<'_> {
    fn run(self, actor: &mut Actor) {
        let Some(standing) = actor.facts.mission.order() else {
            return;
        };
        let start = standing.start;
        match standing.order {
            Order::Hold => {
                actor.doing(Activity::Holding);
                actor.stand_at(
                    Destination::new(start.position, actor.me.profile.walk_speed),
                    start.facing,
                );
            }
            Order::GoTo(place) => {
                let onward = direction(start.position, place).normalize_or(start.facing);
                self.march.go_to(actor, place, standing.ordinal, onward);
            }
            Order::Follow(place) => escort(actor, place, standing.ordinal),
            Order::Attack(place) => attack_toward(actor, self.march, place, standing),
        }
    }
}

/// Each squad keeps its lane, so that the command advances as a front. Then it sweeps.
fn attack_toward(actor: &mut Actor, march: &mut March, place: Vec3, standing: &StandingOrder) {
    let (me, walk) = (actor.me, actor.me.profile.walk_speed);
    let speed = if me.stays_in_command() {
        walk
    } else {
        lerp(walk, actor.stalking_speed(), 0.6)
    };
    let sweeping = march.swept.last().copied();
    let speed = actor.marching_speed(speed);
    let Place::Ahead(pace) =
        (march.procession).fall_in(actor, &Formation::Wedge, speed, Some(place))
    else {
        if sweeping.is_some() {
            actor.end_journey(None);
        }
        return;
    };
    if let Some(enemy) = enemy_to_keep_back_from(actor) {
        actor.doing(Activity::Holding);
        return actor.keep_watch(direction(me.position(), enemy));
    }
    let across = right_of(direction(standing.centre, place));
    let lane_end = || {
        me.beside(
            place,
            across * across.dot(standing.start.position - standing.centre),
        )
    };
    let goal = sweeping.unwrap_or_else(lane_end);
    actor.doing(if sweeping.is_some() {
        Activity::Sweeping
    } else {
        Activity::Travelling
    });
    let has_stopped = actor.go(Destination::new(goal, pace)).is_over();
    let is_near = goal.distance(me.position()) < SWEEP_ARRIVAL;
    let failure = actor
        .shortfall(goal)
        .filter(|_| sweeping.is_none() && !is_near);
    if failure == Some(OrderFailure::Blocked) {
        return actor.end_journey(failure);
    }
    let is_over =
        has_stopped || is_near || (sweeping.is_some() && actor.is_path_longer_than(f32::MAX));
    if is_over {
        actor.end_journey(failure);
        let next = next_sweep_place(actor, &march.swept);
        march
            .swept
            .drain(..march.swept.len().saturating_sub(SWEEP_MEMORY));
        march.swept.push(next);
    }
}

/// A commander follows his squads only as far as the edge of the fighting.
fn enemy_to_keep_back_from(actor: &Actor) -> Option<Vec3> {
    let me = actor.me;
    let limit = COMMAND_DISTANCE * me.profile.sight_range;
    let is_halted = actor.facts.navigator.destination().is_none();
    (actor.facts.beliefs().threats(FIGHT_GOES_ON, me.now))
        .map(|contact| contact.report.position)
        .find(|place| {
            is_below(
                place.distance(me.position()),
                limit..limit + COMMAND_LEEWAY,
                is_halted,
            )
        })
        .filter(|_| me.stays_in_command())
}

/// Where an enemy was last known, if the squad has not been there since; else somewhere far from
/// wherever it has been.
fn next_sweep_place(actor: &mut Actor, swept: &[Vec3]) -> Vec3 {
    let (me, here) = (actor.me, actor.me.position());
    let freshness = |place: Vec3| {
        swept
            .iter()
            .chain([&here])
            .map(|old| old.distance(place))
            .fold(f32::INFINITY, f32::min)
    };
    let leads = actor
        .facts
        .beliefs()
        .threats(f32::INFINITY, me.now)
        .map(|contact| contact.report.place());
    let lead = cheapest(
        leads.filter(|&lead| freshness(lead) > 2.0 * SWEEP_ARRIVAL),
        |lead| lead.distance(here),
    );
    let choices = (0..SWEEP_CHOICES).map(|_| {
        let blind = here + turned(Vec3::X, actor.random(0.0, TAU)) * BLIND_SWEEP;
        me.common.terrain.random_place(actor.rng).unwrap_or(blind)
    });
    let reachable =
        choices.filter(|&place| me.ground().are_joined(here, place) && me.is_in_bounds(place));
    let anywhere = cheapest(reachable, |&place| {
        0.3 * place.distance(here) - freshness(place)
    });
    lead.or(anywhere).unwrap_or(here)
}
