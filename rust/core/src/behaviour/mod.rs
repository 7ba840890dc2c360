//! One unit's think: settle who controls him, and let that move him.

mod conduct;
mod errand;
mod explain;
mod formation;
mod intent;
mod orders;
mod patrol;
mod priority;
mod saved;
mod search;

pub use conduct::Conduct;
pub use errand::{Errand, Origin, Proposal};
pub use explain::explain;
pub use formation::March;
pub use intent::{Activity, Intent};
pub use orders::StandingOrder;
pub use priority::{Controller, wants_to_break_off};

use crate::mind::Mind;

impl Mind<'_> {
    pub fn think(&mut self) {
        self.unit.intent = Intent::default();
        if self.unit.is_active() {
            self.review_beliefs();
            self.update_morale();
            self.pick_foe();
            self.review_errand();
            self.command();
            self.weigh_proposals();
        }
        let controller = self.controller();
        if controller != Controller::Objective {
            self.leave_role();
        }
        match controller {
            Controller::Dead | Controller::Game => self.clear_mind(),
            Controller::OffMap => {}
            Controller::Errand => self.run_errand(),
            Controller::Objective => self.pursue_objective(),
            Controller::Order => self.follow_order(),
            Controller::Patrol => self.patrol(),
        }
        self.breach_obstacles();
        self.weigh_proposals();
        self.settle_intent();
        let is_to_walk = self.unit.navigator.next_corner().is_some();
        self.unit.gait.heed(is_to_walk, self.now);
        self.publish(controller);
    }

    /// Nothing lapses for a man who no longer looks, so what he had in view must go at once.
    fn clear_mind(&mut self) {
        self.lose_contacts();
        (self.unit.errand, self.unit.weapon.foe) = (None, None);
        self.unit.meters = Default::default();
    }
}
