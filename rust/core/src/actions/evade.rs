//! Getting clear of a grenade, a fire or the like.

use std::f32::consts::TAU;

use glam::Vec3;

use super::surveyor::Surveyor;
use super::{Action, Activity, Actor};
use crate::base::geometry::{cheapest, direction, turned};
use crate::perception::Hazard;
use crate::positions::Asker;
use crate::{Generator, PositionQuery};

/// He makes for ground this far outside it.
const CLEARANCE: f32 = 1.5;
const DIRECTIONS: u32 = 12;
/// How far beyond that he looks, when he must go round a corner.
const SEARCH_MARGIN: f32 = 6.0;

pub struct Evade<'a> {
    pub hazard: Hazard,
    /// Where he is making for.
    pub spot: &'a mut Option<Vec3>,
    pub surveyor: Surveyor<'a>,
}

impl Action for Evade<'_> {
    fn run(mut self, actor: &mut Actor) {
        let (me, here, hazard) = (actor.me, actor.me.position(), self.hazard);
        let hazards = actor.facts.perception.dangers().hazards.active();
        let depth = |place: Vec3| {
            hazards
                .iter()
                .map(|it| it.radius + CLEARANCE - it.position.distance(place))
                .fold(0.0, f32::max)
        };
        let answer = self
            .surveyor
            .positions
            .collect(Asker::Escape)
            .unwrap_or_default();
        let away = direction(hazard.position, here).normalize_or(-me.facing());
        let dashes = (0..DIRECTIONS).map(|index| {
            let (heading, reach) = (
                turned(away, index as f32 * TAU / DIRECTIONS as f32),
                hazard.radius + CLEARANCE + 0.1,
            );
            // Where that heading leaves the circle.
            let (along, offset) = (
                heading.dot(hazard.position - here),
                hazard.position.distance_squared(here),
            );
            me.within_bounds(me.beside(
                here,
                heading * (along + (along * along + reach * reach - offset).max(0.0).sqrt()),
            ))
        });
        let is_clear = |spot: &Vec3| depth(*spot) == 0.0;
        let kept = self
            .spot
            .filter(is_clear)
            .filter(|_| !actor.facts.navigator.progress().has_failed());
        let best_dash = || cheapest(dashes.clone().filter(is_clear), |it| it.distance(here));
        *self.spot = kept
            .or_else(best_dash)
            .or(answer.into_iter().find(is_clear));
        if self.spot.is_none() && !self.surveyor.positions.is_awaited(Asker::Escape) {
            let is_safe = |spot| is_clear(&spot).then_some(0.0);
            self.surveyor.inquire(
                actor,
                Asker::Escape,
                &way_out(hazard),
                hazard.position,
                is_safe,
            );
        }
        let spot = self
            .spot
            .or_else(|| cheapest(dashes, |&it| depth(it)))
            .unwrap_or(here);
        actor.doing(Activity::Evading);
        actor.intent.holds_fire = true;
        actor.intent.crouching = actor.run_to(spot).is_over();
    }
}

fn way_out(hazard: Hazard) -> PositionQuery {
    let radius = hazard.radius + SEARCH_MARGIN;
    PositionQuery {
        generator: Generator::Ground,
        radius,
        max_walk: 3.0 * radius,
        ally_spacing: 0.0,
        max_results: 1,
        ..PositionQuery::default()
    }
}
