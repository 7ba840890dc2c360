//! Paths that come apart because some of the ground under them moves.

use glam::Vec3;

use super::changes::Break;
use crate::terrain::MovingGround;
use crate::{Area, PathPoint};

/// Between corners, only this many metres of a path are looked at. He comes to the rest in time.
const LOOK_AHEAD: f32 = 6.0;
const SAMPLE_SPACING: f32 = 0.5;

/// The first place at which a path leaves ground that moves as its start does.
pub(super) fn first_parting(
    ground: &MovingGround,
    start: Vec3,
    points: impl Iterator<Item = PathPoint>,
) -> Option<Break> {
    let own = ground.group_at(start);
    let (mut from, mut left) = (PathPoint::at(start), LOOK_AHEAD);
    for (index, to) in points.enumerate() {
        let (a, b) = (from.position, to.position);
        let (length, ends_apart) = (a.distance(b), ground.group_at(b) != own);
        let is_crossed = left > 0.0 && ground.has_other_within(Area::around([a, b]), own);
        if from.starts_link && ends_apart {
            return Some(Break::After(index, None));
        } else if ends_apart || (is_crossed && !from.starts_link) {
            let reach = length.min(if ends_apart { LOOK_AHEAD } else { left });
            let sample = |step: u32| a.move_towards(b, step as f32 * SAMPLE_SPACING);
            let last = (reach / SAMPLE_SPACING) as u32;
            let apart = (1..=last).find(|&step| ground.group_at(sample(step)) != own);
            if apart.is_some() || ends_apart {
                // A step short, since the edge of the mesh may lie anywhere in the last one.
                let safe = apart.unwrap_or(last).saturating_sub(2);
                return Some(Break::After(index, (safe > 0).then(|| sample(safe))));
            }
        }
        (from, left) = (to, left - length);
    }
    None
}
