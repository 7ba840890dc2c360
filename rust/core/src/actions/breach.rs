//! Stopping to attack an obstacle that lies across his path, whatever he was on his way to do.

use super::{Action, Activity, Actor, Outcome};
use crate::decision::Obstacle;

pub struct Breach {
    pub obstacle: Obstacle,
}

impl Action for Breach {
    fn run(self, actor: &mut Actor) {
        let Obstacle {
            body,
            nearest_part,
            is_visible,
        } = self.obstacle;
        if actor.intent.destination.is_none() {
            return;
        }
        actor.face(nearest_part);
        if is_visible {
            actor.doing(Activity::Breaching);
            (actor.intent.must_attack, actor.intent.holds_fire) = (Some(body), false);
            actor.report(Outcome::Obstructed(body));
        }
    }
}
