//! Everyone gives ground, from cover to cover.

use super::{Assessment, Tactic};
use crate::{PlanRole, Profile};

pub struct FallBack;

impl Tactic for FallBack {
    fn score(&self, fight: &Assessment, profile: &Profile) -> f32 {
        if fight.aggression < profile.fall_back_aggression && fight.odds < 0.0 {
            0.7
        } else {
            0.0
        }
    }

    fn duration(&self, _: &Assessment, profile: &Profile) -> f32 {
        profile.min_plan_time
    }

    fn role(&self, _: usize, _: f32, _: &Profile) -> PlanRole {
        PlanRole::Moving
    }

    fn gives_ground(&self) -> bool {
        true
    }
}
