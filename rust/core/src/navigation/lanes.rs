//! Keeping to the right in a passage that leads to a link. A queue then stands along one wall, and
//! leaves a lane for those who come the other way.

use glam::Vec3;

use super::give_way::Need;
use super::walker::Walker;
use super::{Navigator, Stage};
use crate::agent::Agent;
use crate::base::geometry::right_of;

/// Ground that is narrower than this is a passage.
const PASSAGE_WIDTH: f32 = 2.0;
/// Metres that he drifts to the right for each that he goes.
const DRIFT: f32 = 0.3;
/// With less ground than this to drift over, he is at the wall.
const AT_THE_WALL: f32 = 0.36;

/// His wish, turned toward the right-hand wall if he should be there.
pub fn keep_right(me: Agent, walker: &Walker, navigator: &Navigator) -> Vec3 {
    let is_in_traffic = walker.precedence.need >= Need::GettingClear
        || matches!(
            navigator.stage(),
            Some(Stage::Approaching | Stage::ClosingUp)
        );
    let (heading, speed) = walker.wish.normalize_and_length();
    if !is_in_traffic || speed == 0.0 {
        return walker.wish;
    }
    let room = |side: Vec3| me.room(side, PASSAGE_WIDTH);
    let right = right_of(heading);
    let drift = (heading + right * DRIFT).normalize();
    match room(right) + room(-right) < PASSAGE_WIDTH && room(drift) > AT_THE_WALL {
        true => drift * speed,
        false => walker.wish,
    }
}
