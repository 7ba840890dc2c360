//! The lines that tell whether a place would hide a man from an enemy, and give him a shot.

use glam::Vec3;

use super::CROUCH_SHARE;
use crate::base::geometry::{direction, right_of};
use crate::{Line, Profile};

const HALF_SHOULDERS: f32 = 0.2;
/// The share of a crouching man's height that must be hidden.
const HIDDEN_SHARE: f32 = 0.85;

/// From the enemy to each shoulder of a man crouching at `spot`, then his shot back.
pub fn cover_lines(profile: &Profile, spot: Vec3, firing_spot: Vec3, enemy: Vec3) -> [Line; 3] {
    let from = enemy + Vec3::Y * profile.eye_height;
    let chest = spot + Vec3::Y * profile.height * CROUCH_SHARE * HIDDEN_SHARE;
    let shoulder = right_of(direction(spot, enemy)) * HALF_SHOULDERS;
    let [left, right] = [chest - shoulder, chest + shoulder].map(|to| Line { from, to });
    [left, right, shot_line(profile, firing_spot, enemy)]
}

pub fn shot_line(profile: &Profile, from: Vec3, enemy: Vec3) -> Line {
    let eye = Vec3::Y * profile.eye_height;
    Line {
        from: from + eye,
        to: enemy + eye,
    }
}
