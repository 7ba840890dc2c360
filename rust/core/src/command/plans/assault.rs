//! Everyone closes in.

use super::{Assessment, Tactic};
use crate::{Plan, PlanRole, Profile};

pub struct Assault;

impl Tactic for Assault {
    fn score(&self, fight: &Assessment, profile: &Profile) -> f32 {
        let knows_no_other = !profile.is_ranged() || !profile.uses_plans;
        let is_ready = fight.aggression >= profile.assault_aggression || fight.plan == Plan::Flank;
        if knows_no_other {
            0.9
        } else if fight.odds >= profile.overwhelming_odds && is_ready {
            0.4
        } else {
            0.0
        }
    }

    fn duration(&self, _: &Assessment, profile: &Profile) -> f32 {
        profile.min_plan_time
    }

    fn role(&self, _: usize, _: f32, _: &Profile) -> PlanRole {
        PlanRole::Assault
    }
}
