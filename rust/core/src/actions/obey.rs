//! Doing as a behaviour of the game's own says.

use super::{Action, Activity, Actor};
use crate::navigation::Destination;

pub struct Obey;

impl Action for Obey {
    fn run(self, actor: &mut Actor) {
        let Some(behavior) = actor.facts.mission.directives.behavior() else {
            return;
        };
        let steering = &behavior.steering;
        let is_travelling = steering.goal.is_some_and(|(place, pace)| {
            let destination = Destination::new(place, pace.speed(actor.me.profile));
            !actor.go(destination).is_over()
        });
        actor.doing(if is_travelling {
            Activity::Travelling
        } else {
            Activity::Waiting
        });
        if let Some(place) = steering.gaze {
            actor.face(place);
        }
        let is_in_view = |&body: &_| actor.facts.beliefs().sees(body, actor.me.now);
        actor.intent.must_attack = steering.target.filter(is_in_view);
        (actor.intent.crouching, actor.intent.holds_fire) =
            (steering.crouches, steering.holds_fire);
    }
}
