//! One man covers a choke where men have fallen, while the rest look for another way or wait.

use super::{Assessment, Tactic};
use crate::{PlanRole, Profile};

pub struct Siege;

impl Tactic for Siege {
    fn score(&self, fight: &Assessment, _: &Profile) -> f32 {
        if fight.choke.is_some() { 0.92 } else { 0.0 }
    }

    /// It ends when the way opens.
    fn duration(&self, _: &Assessment, _: &Profile) -> f32 {
        0.0
    }

    fn role(&self, index: usize, _: f32, _: &Profile) -> PlanRole {
        if index.is_multiple_of(4) {
            PlanRole::Covering
        } else {
            PlanRole::Flanker
        }
    }
}
