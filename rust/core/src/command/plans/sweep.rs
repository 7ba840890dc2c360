//! Everyone searches.

use super::{Assessment, Tactic};
use crate::{PlanRole, Profile};

pub struct Sweep;

impl Tactic for Sweep {
    fn score(&self, fight: &Assessment, _: &Profile) -> f32 {
        if fight.is_searching { 1.0 } else { 0.0 }
    }

    /// It ends the moment that the enemy is found.
    fn duration(&self, _: &Assessment, _: &Profile) -> f32 {
        0.0
    }

    fn role(&self, _: usize, _: f32, _: &Profile) -> PlanRole {
        PlanRole::Searcher
    }
}
