//! Everyone fights from cover.

use super::{Assessment, Tactic};
use crate::{PlanRole, Profile};

pub struct Hold;

impl Tactic for Hold {
    /// It never scores 0, so it is what a squad does when nothing else fits.
    fn score(&self, fight: &Assessment, profile: &Profile) -> f32 {
        if fight.holds_ground {
            0.8
        } else if fight.aggression < profile.hold_aggression {
            0.5
        } else {
            0.1
        }
    }

    fn duration(&self, _: &Assessment, profile: &Profile) -> f32 {
        profile.hold_time
    }

    fn role(&self, _: usize, _: f32, _: &Profile) -> PlanRole {
        PlanRole::Defender
    }
}
