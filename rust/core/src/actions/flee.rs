//! Running from an enemy: to an ally who can fight, to tell him, and then to a hiding place.

use glam::Vec3;

use super::{Action, Activity, Actor, Outcome, Surveyor};
use crate::agent::Agent;
use crate::base::geometry::{cheapest, direction, distance_to_segment, flat_distance, turned};
use crate::organisation::Seat;
use crate::positions::Asker;
use crate::{Demand, Generator, PositionQuery, Time, UnitId};

const TALKING_DISTANCE: f32 = 2.5;
/// He keeps this far from the danger on his way anywhere.
const BERTH: f32 = 4.0;
/// At a post with nobody on it he turns right round in this time, and goes on.
const LOOK_ROUND_TIME: f32 = 1.5;
const REFUGE_RADIUS: f32 = 18.0;
/// An enemy who comes this near his refuge drives him out, as does one in plain view.
const FLUSHING_DISTANCE: f32 = 6.0;
const CHOICE_PAUSE: f32 = 1.5;
/// How far he runs blindly while he makes up his mind.
const BOLT: f32 = 5.0;

/// Boxed because it is seldom there.
#[derive(Default)]
pub struct FleeState {
    pub(super) flight: Option<Box<Flight>>,
}

#[derive(Default)]
pub struct Flight {
    pub seeks_help: bool,
    /// The allies whom he has given up on.
    pub tried: Vec<UnitId>,
    /// The one whom he is running to, and where he expects him.
    pub helper: Option<(UnitId, Vec3)>,
    /// He stands until then, to look round or to speak.
    pub stands_until: Time,
    pub refuge: Option<Vec3>,
    pub next_choice: Time,
}

impl FleeState {
    pub fn seeks_help(&self) -> bool {
        self.flight.as_ref().is_some_and(|flight| flight.seeks_help)
    }

    pub fn refuge(&self) -> Option<Vec3> {
        self.flight.as_ref()?.refuge
    }
}

pub struct Flee<'a> {
    pub state: &'a mut FleeState,
    pub surveyor: Surveyor<'a>,
}

impl Action for Flee<'_> {
    fn run(mut self, actor: &mut Actor) {
        let Some(pursuit) = actor.pursuit else { return };
        let (me, age) = (actor.me, actor.me.since(pursuit.report.time));
        let danger = nearest_danger(actor).unwrap_or(pursuit.report.place());
        let flight = self.state.flight.get_or_insert_with(|| {
            let seeks_help = me.profile.help_range > 0.0 && pursuit.report.is_grave();
            Box::new(Flight {
                seeks_help,
                ..Flight::default()
            })
        });
        flight.seeks_help &= age < me.profile.memory_time;
        actor.intent.holds_fire = true;
        if me.now < flight.stands_until {
            actor.doing(Activity::FetchingHelp);
            actor
                .intent
                .look_along(flight.seeks_help.then(|| turned(me.facing(), 1.0)));
            // Someone who comes into view ends his look round.
            if !flight.seeks_help || helper_in_view(actor, flight, danger).is_none() {
                return;
            }
            flight.stands_until = me.now;
        }
        if flight.seeks_help && fetch_help(actor, flight, danger) {
            return;
        }
        if age > me.profile.flee_time {
            return actor.report(Outcome::Calmed);
        }
        hide(actor, flight, danger, &mut self.surveyor);
    }
}

fn nearest_danger(actor: &Actor) -> Option<Vec3> {
    let me = actor.me;
    let fresh = actor.facts.beliefs().threats(me.profile.lost_grace, me.now);
    cheapest(fresh.map(|it| it.report.place()), |it| {
        it.distance(me.position())
    })
}

/// Says whether he has anyone to run to.
fn fetch_help(actor: &mut Actor, flight: &mut Flight, danger: Vec3) -> bool {
    let me = actor.me;
    let in_view = helper_in_view(actor, flight, danger);
    flight.helper = (in_view.or(flight.helper)).or_else(|| nearest_post(actor, flight, danger));
    let Some((helper, place)) = flight.helper else {
        return false;
    };
    actor.doing(Activity::FetchingHelp);
    actor.intent.look_along(None);
    flight.refuge = None;
    if in_view.is_some() && place.distance(me.position()) < TALKING_DISTANCE {
        (flight.seeks_help, flight.stands_until) = (false, me.after(me.profile.shout_time + 0.5));
        actor.face(place);
        actor.report(Outcome::FoundHelp(helper));
        return true;
    }
    let progress = actor.run_to(place);
    let navigator = actor.facts.navigator;
    let is_cut_off = navigator
        .path_length(me.position(), place)
        .is_some_and(|length| {
            let mut stretches = navigator.stretches_ahead(me.position());
            length > 2.0 * me.profile.help_range || stretches.any(|it| passes(me, it, danger))
        });
    if progress.is_over() || is_cut_off {
        flight.tried.push(helper);
        flight.helper = None;
        if !is_cut_off {
            // He may be near by, on his round.
            flight.stands_until = me.after(LOOK_ROUND_TIME);
        }
    }
    true
}

/// An ally whom he has seen just now. One whose post was empty still counts, if he can be got at.
fn helper_in_view(actor: &Actor, flight: &Flight, danger: Vec3) -> Option<(UnitId, Vec3)> {
    let (me, here) = (actor.me, actor.me.position());
    let helpers = actor.facts.perception.helpers().iter().filter(|helper| {
        let tries = flight.tried.iter().filter(|&&unit| unit == helper.unit);
        tries.count() < 2 && is_worth_running_to(me, helper.position, danger)
    });
    cheapest(helpers, |it| it.position.distance(here)).map(|it| (it.unit, it.position))
}

/// Where an ally who fights was deployed. Everyone knows that, but not whether he is there.
fn nearest_post(actor: &Actor, flight: &Flight, danger: Vec3) -> Option<(UnitId, Vec3)> {
    let (me, enemy) = (actor.me, actor.pursuit?.report.target);
    let posts = me.chart().seats().filter(|(unit, seat)| {
        let is_on_his_side = |side| {
            !me.is_hostile_to(side)
                && enemy.is_none_or(|it| me.common.factions.are_hostile(side, it.faction))
        };
        seat.defends.is_some_and(is_on_his_side)
            && !flight.tried.contains(unit)
            && is_worth_running_to(me, seat.posted_at, danger)
    });
    let remoteness = |seat: &Seat| {
        (
            seat.posted_at.distance(me.position()).to_bits(),
            seat.serial,
        )
    };
    posts
        .min_by_key(|(_, seat)| remoteness(seat))
        .map(|(unit, seat)| (unit, seat.posted_at))
}

fn is_worth_running_to(me: Agent, place: Vec3, danger: Vec3) -> bool {
    place.distance(me.position()) <= me.profile.help_range
        && me.is_in_bounds(place)
        && !passes(me, (me.position(), place), danger)
}

/// Whether a stretch takes him close by the danger, and closer than he is.
fn passes(me: Agent, (from, to): (Vec3, Vec3), danger: Vec3) -> bool {
    distance_to_segment(danger, from, to) < BERTH.min(flat_distance(me.position(), danger) - 0.5)
}

fn hide(actor: &mut Actor, flight: &mut Flight, danger: Vec3, surveyor: &mut Surveyor) {
    let (me, here) = (actor.me, actor.me.position());
    if let Some(spots) = surveyor.positions.collect(Asker::Refuge) {
        flight.refuge = spots.first().copied().or(Some(here));
    }
    let is_hunted = actor.facts.beliefs().saw_enemy_within(CHOICE_PAUSE, me.now);
    let is_spoilt = |refuge: Vec3| {
        let is_there = refuge.distance(here) < BERTH;
        refuge.distance(danger) < FLUSHING_DISTANCE
            || (is_hunted && (is_there || passes(me, (here, refuge), danger)))
    };
    if flight.refuge.is_none_or(is_spoilt) && me.now >= flight.next_choice {
        flight.next_choice = me.after(CHOICE_PAUSE);
        surveyor.inquire(actor, Asker::Refuge, &refuge_query(), danger, |_| Some(0.0));
    }
    let bolt = || {
        me.beside(
            here,
            direction(danger, here).normalize_or(-me.facing()) * BOLT,
        )
    };
    if actor.run_to(flight.refuge.unwrap_or_else(bolt)).is_over() {
        actor.doing(Activity::Cowering);
        actor.intent.crouching = true;
        actor.face(danger);
    } else {
        actor.doing(Activity::Fleeing);
    }
}

/// Out of sight, and otherwise as far off as he can get.
fn refuge_query() -> PositionQuery {
    PositionQuery {
        generator: Generator::Ground,
        radius: REFUGE_RADIUS,
        spacing: 3.5,
        concealment: Demand::Prefer,
        preference_bonus: REFUGE_RADIUS,
        max_walk: 2.0 * REFUGE_RADIUS,
        walk_weight: -0.4,
        range_weight: 1.0,
        enemy_clearance: BERTH,
        max_results: 1,
        ..PositionQuery::default()
    }
}
