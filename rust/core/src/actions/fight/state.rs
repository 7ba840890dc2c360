//! The distances at which a man changes his move. Each has hysteresis, or one who stood on the
//! line would shuttle back and forth across it.

use glam::Vec3;

use crate::base::geometry::is_below;
use crate::decision::RANGE_LEEWAY;
use crate::{Profile, Time};

/// A flanker who runs into someone this near stops and fights.
const POINT_BLANK: f32 = 7.0;
const AT_FLANK: f32 = 4.0;
/// An enemy comes into range at this share of it, and leaves at the whole.
const WELL_IN_RANGE: f32 = 0.95;

/// Which side of each line he was on at his last think.
#[derive(Default)]
pub struct FightState {
    pub is_in_range: bool,
    pub is_at_close_quarters: bool,
    pub is_point_blank: bool,
    /// Whether he has fallen back far enough.
    pub is_clear: bool,
    /// Whether he has closed to where he stands and attacks.
    pub has_closed: bool,
    /// Whether he last stepped to his off side for a clear shot.
    pub steps_the_other_way: bool,
    /// The flank that he has got to. He does not go back to it when the fight draws him off.
    pub flank_reached: Option<Vec3>,
    /// Since when he has been unable to get at his enemy.
    pub stalled_since: Option<Time>,
}

impl FightState {
    pub fn update(&mut self, distance: f32, profile: &Profile) {
        let (range, close) = (profile.attack_range, profile.close_quarters_range);
        let safe = close.max(profile.fall_back_range_share * profile.sight_range);
        self.is_in_range = is_below(distance, WELL_IN_RANGE * range..range, self.is_in_range);
        self.is_at_close_quarters = is_below(
            distance,
            close..close + RANGE_LEEWAY,
            self.is_at_close_quarters,
        );
        self.is_point_blank = is_below(
            distance,
            POINT_BLANK..POINT_BLANK + RANGE_LEEWAY,
            self.is_point_blank,
        );
        self.is_clear = !is_below(distance, safe - RANGE_LEEWAY..safe, !self.is_clear);
    }

    /// Whether a man at `here` has yet to get to a flank.
    pub fn is_bound_for(&mut self, flank: Vec3, here: Vec3) -> bool {
        if flank.distance(here) <= AT_FLANK {
            self.flank_reached = Some(flank);
        }
        self.flank_reached != Some(flank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_enemy_who_loiters_on_a_line_crosses_it_once() {
        let mut state = FightState::default();
        let sides = [8.0, 6.9, 7.1, 9.9, 10.1, 7.1].map(|distance| {
            state.update(distance, &Profile::default());
            state.is_point_blank
        });
        assert_eq!(sides, [false, true, true, true, false, false]);
    }

    #[test]
    fn a_flank_once_reached_does_not_draw_him_back() {
        let (mut state, flank) = (FightState::default(), Vec3::ZERO);
        let is_bound = [9.0, 3.0, 9.0].map(|x| state.is_bound_for(flank, Vec3::X * x));
        assert_eq!(is_bound, [true, false, false]);
    }
}
