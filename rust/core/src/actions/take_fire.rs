//! Under fire from someone unseen: to ground, and then by bounds toward the gun, or away from it.

use super::actor::swing;
use super::cover::{CoverWish, TakeCover};
use super::{Action, Activity, Actor, Outcome};
use crate::base::geometry::{direction, right_of};
use crate::perception::Incoming;

/// After the first shot he only gets down, for this long.
const GO_TO_GROUND: f32 = 1.5;
const BOUND_PAUSE: f32 = 0.8;
/// This near where the shots came from, he can look for himself.
const AT_THE_SOURCE: f32 = 4.0;
/// In the open he runs this far at a time, this far to either side of the straight line.
const DASH: f32 = 7.0;
const WEAVE: f32 = 3.0;
const WEAVE_PERIOD: f64 = 3.0;

pub struct TakeFire<'a> {
    pub incoming: Incoming,
    pub cover: TakeCover<'a>,
}

impl Action for TakeFire<'_> {
    fn run(mut self, actor: &mut Actor) {
        let (
            me,
            facts,
            Incoming {
                origin,
                place,
                began,
                ..
            },
        ) = (actor.me, actor.facts, self.incoming);
        let (here, toward) = (me.position(), direction(me.position(), origin));
        let stays = me.since(began) < GO_TO_GROUND || facts.holds_ground() || facts.is_pinned();
        let withdraws = facts.morale.is_timid || facts.is_retreating();
        if !stays && !withdraws && place.distance(here) < AT_THE_SOURCE {
            actor.doing(Activity::Dashing);
            return actor.report(Outcome::TracedFire);
        }
        let wish = match (stays, withdraws) {
            (true, _) => CoverWish::nearby(origin, 0.0),
            (_, true) => CoverWish {
                activity: Activity::FallingBack,
                ..CoverWish::nearby(here - toward * 50.0, 0.6)
            },
            _ => CoverWish::dash(place, BOUND_PAUSE),
        };
        if self.cover.take(
            actor,
            origin,
            &CoverWish {
                needs_shot: false,
                keeps_down: true,
                ..wish
            },
        ) {
            return;
        }
        if stays || self.cover.state.is_between_spots(me.now) {
            actor.doing(Activity::GoingToGround);
            actor.intent.crouching = true;
            return actor.face(origin);
        }
        let weave = right_of(toward) * WEAVE * swing(me, WEAVE_PERIOD);
        let dash = me.beside(
            here,
            if withdraws { -toward } else { toward } * DASH + weave,
        );
        let is_open = dash.distance(here) > 0.9 * DASH
            && place.distance(here) > 2.0 * DASH
            && me.ground().is_straight_walk(here, place, me.layers());
        actor.doing(if withdraws {
            Activity::FallingBack
        } else {
            Activity::Dashing
        });
        let is_over = actor
            .run_to(if withdraws || is_open {
                dash
            } else {
                actor.beyond_danger(place)
            })
            .is_over();
        actor.intent.crouching = is_over;
        if !withdraws && (actor.is_held_up() || is_over) {
            actor.report(Outcome::TracedFire);
        }
    }
}
