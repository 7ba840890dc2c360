//! The distances at which a man changes his move. Each has hysteresis, or one who stood on the
//! line would shuttle back and forth across it.

use glam::Vec3;

use super::threat::Threat;
use crate::geometry::is_below;
use crate::{BodyId, Profile};

/// How far back over a line the enemy must be before it counts as crossed again.
pub const LEEWAY: f32 = 3.0;
/// He bounds no nearer than this.
const CLOSE_QUARTERS: f32 = 10.0;
/// He falls back until the enemy is this share of his sight range away.
const FALL_BACK_SHARE: f32 = 0.6;
/// A flanker who runs into someone this near stops and fights.
const POINT_BLANK: f32 = 7.0;
const AT_FLANK: f32 = 4.0;
/// An enemy comes into range at this share of it, and leaves at the whole.
const WELL_IN_RANGE: f32 = 0.95;

/// Which side of each line he was on at his last think.
#[derive(Default)]
pub struct Ranges {
    /// The enemy whom he was fighting, rather than running to.
    pub enemy: Option<BodyId>,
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
}

impl Ranges {
    pub fn update(&mut self, threat: Threat, profile: &Profile) {
        let (distance, range) = (threat.reach, profile.attack_range);
        let safe = CLOSE_QUARTERS.max(FALL_BACK_SHARE * profile.sight_range);
        self.enemy = Some(threat.body);
        let in_range = WELL_IN_RANGE * range;
        self.is_in_range = is_below(distance, in_range..range, self.is_in_range);
        let close = CLOSE_QUARTERS..CLOSE_QUARTERS + LEEWAY;
        self.is_at_close_quarters = is_below(distance, close, self.is_at_close_quarters);
        let point_blank = POINT_BLANK..POINT_BLANK + LEEWAY;
        self.is_point_blank = is_below(distance, point_blank, self.is_point_blank);
        self.is_clear = !is_below(distance, safe - LEEWAY..safe, !self.is_clear);
    }

    /// Whether a man at `here` has yet to get to a flank.
    pub fn is_bound_for(&mut self, flank: Vec3, here: Vec3) -> bool {
        if flank.distance(here) <= AT_FLANK {
            self.flank_reached = Some(flank);
        }
        self.flank_reached != Some(flank)
    }
}
