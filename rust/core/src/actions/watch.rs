//! Watching where he lost his enemy for as long as a search would take, without leaving his post.

use glam::Vec3;

use super::{Action, Activity, Actor, Outcome, SearchState};
use crate::base::geometry::direction;
use crate::navigation::Destination;

pub struct Watch<'a> {
    pub post: Vec3,
    pub search: &'a mut SearchState,
}

impl Action for Watch<'_> {
    fn run(self, actor: &mut Actor) {
        let Some(pursuit) = actor.pursuit else { return };
        let (me, place) = (actor.me, pursuit.report.place());
        if !pursuit.is_searching {
            self.search.begin(actor, pursuit, place);
        } else if self.search.is_over(me) {
            return actor.report(Outcome::SearchEnded);
        }
        actor.doing(Activity::Holding);
        let facing = direction(self.post, place).normalize_or(me.facing());
        actor.stand_at(Destination::new(self.post, me.profile.walk_speed), facing);
    }
}
