//! Running to where he has to be, shooting as he goes.

use glam::Vec3;

use super::{Action, Activity, Actor, Outcome};
use crate::PlanRole;
use crate::base::geometry::direction;
use crate::navigation::Destination;

/// One who is on his way round the enemy stops to fight anyone this near.
const POINT_BLANK: f32 = 4.0;
const IN_PLACE: f32 = 1.5;

/// Back into his zone, up to his charge, or out of a line of fire.
pub struct Withdraw {
    pub is_in_lane: bool,
}

impl Action for Withdraw {
    fn run(self, actor: &mut Actor) {
        let me = actor.me;
        actor.doing(Activity::Withdrawing);
        actor.go(Destination::new(me.position(), me.profile.run_speed).loosely(0.1));
        actor.intent.crouching = self.is_in_lane;
    }
}

/// To the place that goes with his role.
pub struct TakePlace {
    pub place: Vec3,
}

impl Action for TakePlace {
    fn run(self, actor: &mut Actor) {
        let (me, facts) = (actor.me, actor.facts);
        let destination = Destination::new(self.place, me.profile.run_speed).loosely(IN_PLACE);
        let onward = direction(facts.mission.post().position, self.place).normalize_or(me.facing());
        let is_there = actor.stand_at(destination, onward);
        actor.doing(if is_there {
            Activity::Holding
        } else {
            Activity::TakingPlace
        });
        let is_intercepted = matches!(facts.team.part.role, PlanRole::Flanker | PlanRole::Assault)
            && (facts.beliefs().threats(me.profile.lost_grace, me.now))
                .any(|enemy| facts.reach_to(enemy) < POINT_BLANK);
        if is_there || is_intercepted {
            actor.report(Outcome::TookPlace);
        }
    }
}
