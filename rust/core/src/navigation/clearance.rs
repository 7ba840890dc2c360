//! Keeping a body off the corners of walls. A path over tiles touches each one that it goes round.

use glam::Vec3;

use super::Navigator;
use super::navigator::CORNER_REACHED;
use crate::PathPoint;
use crate::agent::Agent;
use crate::base::geometry::{cheapest, flat, flat_distance};
use crate::terrain::WallCorner;

/// He looks this far along a stretch, which is more than he runs between two thinks.
const LOOK_AHEAD: f32 = 3.0;
const STRETCHES: usize = 4;
/// A corner is in his way within this share of his radius. The rest keeps him from dithering.
const IN_THE_WAY: f32 = 0.9;
const SAME_PLACE: f32 = 0.2;

/// Bends the start of his path round the corners that it would graze.
pub(super) fn keep_off_corners(me: Agent, navigator: &mut Navigator) {
    if me.ground().has_margins() {
        return;
    }
    let (mut from, mut left) = (me.position(), LOOK_AHEAD);
    for index in 0..STRETCHES {
        while is_needless_and_cramped(me, navigator, from, index) {
            navigator.path.remove(index);
            if index == 0 {
                navigator.last_corner = from;
            }
        }
        let Some(&to) = navigator.path.get(index) else {
            return;
        };
        if let Some((corner, berth)) = first_in_the_way(me, from, to.position, left) {
            let is_only_a_turn = index + 1 < navigator.path.len() && !to.starts_link;
            if is_only_a_turn && flat_distance(corner, to.position) < SAME_PLACE {
                navigator.path[index].position = berth;
            } else if flat_distance(berth, from) < flat_distance(to.position, from) {
                navigator.path.insert(index, PathPoint::at(berth));
            }
            if index == 0 {
                navigator.last_corner = from;
            }
        }
        let next = navigator.path[index];
        left -= flat_distance(from, next.position);
        if left <= 0.0 || next.starts_link {
            return;
        }
        from = next.position;
    }
}

/// The engine puts a point on the edge of every tile, also hard by walls where no body fits.
fn is_needless_and_cramped(me: Agent, navigator: &Navigator, from: Vec3, index: usize) -> bool {
    let Some((point, next)) = navigator.path.get(index).zip(navigator.path.get(index + 1)) else {
        return false;
    };
    let reach = me.profile.personal_radius * IN_THE_WAY;
    !point.starts_link
        && flat_distance(from, point.position) < LOOK_AHEAD
        && me.ground().is_by_a_wall(point.position, reach, me.layers())
        && (me.ground()).is_straight_walk(from, next.position, me.layers())
}

/// Whether setting off straight for a place would take him too near a corner.
pub(super) fn would_graze(me: Agent, place: Vec3) -> bool {
    let (here, reach) = (me.position(), me.profile.personal_radius * IN_THE_WAY);
    !me.ground().has_margins()
        && (me.ground())
            .wall_corners(
                (here, here.move_towards(place, LOOK_AHEAD)),
                reach,
                me.layers(),
            )
            .any(|corner| flat(corner.position - here).dot(place - here) > 0.0)
}

/// The first corner in the first `metres` of a stretch, and the place at which to pass it.
fn first_in_the_way(me: Agent, from: Vec3, to: Vec3, metres: f32) -> Option<(Vec3, Vec3)> {
    let reach = me.profile.personal_radius * IN_THE_WAY;
    let is_ahead = |place: Vec3| flat(place - from).dot(to - from) > 0.0;
    let passings = (me.ground())
        .wall_corners((from, from.move_towards(to, metres)), reach, me.layers())
        .filter(|corner| is_ahead(corner.position))
        .map(|corner| (corner.position, berth(me, corner)))
        .filter(|&(_, berth)| is_ahead(berth))
        .filter(|&(_, berth)| {
            [from, to]
                .iter()
                .all(|&it| flat_distance(it, berth) > SAME_PLACE)
        });
    cheapest(passings, |&(corner, _)| flat_distance(from, corner))
}

/// A radius from both faces of a square corner, or the middle of a gap that is too narrow for that.
fn berth(me: Agent, corner: WallCorner) -> Vec3 {
    // He turns a little before he gets there.
    let offset =
        corner.away * (me.profile.personal_radius + CORNER_REACHED) * std::f32::consts::SQRT_2;
    let far = (me.ground()).walk(corner.position, corner.position + 2.0 * offset, me.layers());
    corner.position.midpoint(far.unwrap_or(corner.position))
}
