//! Going to where something was seen, heard or reported.

use glam::Vec3;

use super::Outcome;
use super::{Action, Activity, Actor, SearchState};
use crate::Source;
use crate::base::geometry::lerp;
use crate::command::Cause;
use crate::decision::{Pursuit, killing_ground_at};
use crate::navigation::Destination;

const SPOT_SPACING: f32 = 2.2;
/// He stops this short of a fallen man, whose collider the game may have left standing.
const BESIDE_A_BODY: f32 = 1.5;
const PLAINLY_EMPTY: f32 = 4.0;
/// Allies who are in his way this near the place are bound for it too.
const CROWDED_OUT: f32 = 8.0;

pub struct Approach<'a> {
    pub search: &'a mut SearchState,
}

impl Action for Approach<'_> {
    fn run(self, actor: &mut Actor) {
        let Some(pursuit) = actor.pursuit else { return };
        let (me, report, place) = (actor.me, &pursuit.report, pursuit.report.place());
        // The pause warns the player.
        if pursuit.cause == Cause::Hunch && me.since(pursuit.began) < me.profile.listening_time {
            actor.doing(Activity::Listening);
            return actor.face(report.position);
        }
        let runs = report.confirmed || report.is_fire() || pursuit.cause == Cause::Gunfire;
        let speed = if runs {
            actor.stalking_speed()
        } else if report.source == Source::Sense {
            lerp(
                me.profile.walk_speed,
                actor.stalking_speed(),
                report.strength,
            )
        } else {
            me.profile.walk_speed
        };
        actor.doing(Activity::Approaching);
        // To start searching here would stop him in the very place that they are rushing.
        if let Some(spot) = (killing_ground_at(&actor.facts, me.position())
            .filter(|_| actor.facts.is_rushing()))
        .and_then(|ground| actor.fan_out(&ground))
        {
            actor.run_to(spot);
            return;
        }
        if let Some(entry_point) = pursuit.tasking.via.filter(|&via| me.is_in_bounds(via)) {
            actor.go(Destination::new(entry_point, speed));
            return;
        }
        let place = me.within_bounds(place);
        let spot = me.beside(
            place,
            me.crowd_offset(place, pursuit.tasking.ordinal, SPOT_SPACING),
        );
        let spot = actor.beyond_danger(if actor.may_go(spot) { spot } else { place });
        let progress = actor.go(Destination::new(spot, speed).loosely(SPOT_SPACING));
        if actor.is_held_up() {
            return;
        }
        let is_armed =
            me.profile.is_ranged() || actor.facts.perception.is_provoked(me.profile, me.now);
        if report.confirmed
            && is_armed
            && me.profile.siege_time > 0.0
            && place.distance(me.position()) < me.profile.sight_range
            && actor.is_cut_off_from(place)
        {
            return actor.report(Outcome::Besieged(None));
        }
        let is_over_a_body =
            report.source == Source::Body && place.distance(me.position()) < BESIDE_A_BODY;
        if progress.is_over() || is_over_a_body || leaves_it_to_others(actor, pursuit, place) {
            let centre = if progress.has_failed() {
                me.position()
            } else {
                place
            };
            self.search.begin(actor, pursuit, centre);
            actor.doing(Activity::LookingAround);
        }
    }
}

/// Only the first men go all the way. Several squads that all pressed on to one place would jam.
fn leaves_it_to_others(actor: &Actor, pursuit: &Pursuit, place: Vec3) -> bool {
    let (me, distance) = (actor.me, place.distance(actor.me.position()));
    let sees_it_empty = || {
        pursuit.tasking.ordinal > 0
            && distance < PLAINLY_EMPTY
            && me.ground().is_open_between(me.position(), place)
    };
    // A rush is crowded by design.
    let is_crowded_out =
        actor.facts.is_crowded && distance < CROWDED_OUT && !actor.facts.is_rushing();
    pursuit.report.confirmed
        && me.profile.hunt_time_factor > 0.0
        && (is_crowded_out || sees_it_empty())
        && killing_ground_at(&actor.facts, place).is_none()
}
