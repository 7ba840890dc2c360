//! Half cover while half move, turn about.

use super::{Assessment, Tactic};
use crate::{Plan, PlanRole, Profile};

pub struct Bound;

impl Tactic for Bound {
    /// It also follows a hold, so that a squad with any heart left does not sit out a stalemate.
    fn score(&self, fight: &Assessment, _: &Profile) -> f32 {
        if fight.is_out_of_range || fight.plan == Plan::Hold {
            0.2
        } else {
            0.0
        }
    }

    /// One bound for each half.
    fn duration(&self, _: &Assessment, profile: &Profile) -> f32 {
        2.0 * profile.bound_time
    }

    fn role(&self, index: usize, age: f32, profile: &Profile) -> PlanRole {
        let bounds = (age / profile.bound_time) as usize;
        if (index + bounds) % 2 == 1 {
            PlanRole::Moving
        } else {
            PlanRole::Covering
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_swap_at_every_bound() {
        let roles = |age| [0, 1].map(|index| Bound.role(index, age, &Profile::default()));
        assert_eq!(roles(1.0), [PlanRole::Covering, PlanRole::Moving]);
        assert_eq!(roles(5.0), [PlanRole::Moving, PlanRole::Covering]);
    }
}
