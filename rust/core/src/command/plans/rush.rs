//! They close up on a choke, and go through together on a signal.

use super::{Assessment, Choke, Tactic};
use crate::{Plan, PlanRole, Profile};

/// The signal comes this long after the order, by when all have heard it and closed up.
pub const SIGNAL_AFTER: f32 = 3.0;
pub const CHARGE_TIME: f32 = 7.0;
const FEWEST_MEN: usize = 3;
/// A place that has cost this many is not rushed until all patience is gone.
const MOST_FALLS: usize = 3;

/// An enemy who has killed twice in this time can kill men as fast as they come through.
const TOO_QUICK: f32 = 1.2;

pub struct Rush;

impl Tactic for Rush {
    /// It is timed from the last loss, so squads that know of the same one go together.
    fn score(&self, fight: &Assessment, profile: &Profile) -> f32 {
        let is_under_way = fight.plan == Plan::Rush && fight.age < self.duration(fight, profile);
        let is_worth_it = |it: Choke| {
            it.falls < MOST_FALLS
                && it.quickest_kill > TOO_QUICK
                && fight.aggression >= profile.hold_aggression
        };
        // A siege outlasts its time only if the enemy keeps showing himself. Fights must end.
        let is_time = |it: Choke| match is_worth_it(it) {
            true => it.quiet_for + SIGNAL_AFTER >= profile.rush_delay,
            false => {
                it.quiet_for >= profile.rush_delay + profile.siege_time
                    && fight.news_age < profile.rush_delay
            }
        };
        let is_due = fight.plan == Plan::Siege
            && fight.besiegers >= FEWEST_MEN
            && !fight.holds_ground
            && fight.choke.is_some_and(is_time);
        if is_under_way || is_due { 0.95 } else { 0.0 }
    }

    fn duration(&self, _: &Assessment, _: &Profile) -> f32 {
        SIGNAL_AFTER + CHARGE_TIME
    }

    fn role(&self, _: usize, _: f32, _: &Profile) -> PlanRole {
        PlanRole::Assault
    }
}
