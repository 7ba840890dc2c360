//! Paths of a few steps, which a man can see for himself without a query.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::navigator::{DeadEnd, LONGEST_SHORTCUT};
use crate::agent::Agent;
use crate::base::geometry::{by_cost, cheapest};

/// He goes round a corner that lies this far to the side at most.
const WIDEST_DOG_LEG: f32 = 2.0;
const CORNERS_TRIED: usize = 8;
/// A place this near the mesh, such as one hard by a wall, stands for its edge.
const OFF_MESH: f32 = 0.6;

/// The place itself if it is on the mesh or far from it, and else the mesh's edge.
pub fn on_mesh(me: Agent, place: Vec3) -> Vec3 {
    match me.ground().footing(place, me.layers()) {
        Some(_) => place,
        None => me
            .ground()
            .nearest(place, OFF_MESH, me.layers())
            .unwrap_or(place),
    }
}

/// Whether he is well off the mesh, as when a bridge has been switched off under him.
pub fn is_stranded(me: Agent) -> bool {
    let (here, ground) = (me.position(), me.ground());
    !ground.is_unknown(here) && ground.nearest(here, OFF_MESH, me.layers()).is_none()
}

pub fn is_shortcut(me: Agent, from: Vec3, to: Vec3) -> bool {
    from.distance(to) <= LONGEST_SHORTCUT && me.ground().is_straight_walk(from, to, me.layers())
}

/// The corners of a path to a place close by: straight, or round one or two corners.
pub fn short_path(me: Agent, place: Vec3) -> Option<ArrayVec<Vec3, 3>> {
    if me.position().distance(place) > LONGEST_SHORTCUT {
        return None;
    }
    let (start, end) = (on_mesh(me, me.position()), on_mesh(me, place));
    if is_shortcut(me, start, end) {
        return Some(ArrayVec::from_iter([end]));
    }
    let corners = me
        .ground()
        .corners_around(start, end, WIDEST_DOG_LEG, me.layers());
    let mut corners = by_cost(corners, |corner| {
        corner.distance(start) + corner.distance(end)
    });
    corners.dedup();
    corners.truncate(CORNERS_TRIED);
    let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
    for corner in corners {
        match (is_shortcut(me, start, corner), is_shortcut(me, corner, end)) {
            (true, true) => return Some(ArrayVec::from_iter([corner, end])),
            (true, false) => firsts.push(corner),
            (false, true) => lasts.push(corner),
            (false, false) => {}
        }
    }
    let pairs = firsts
        .iter()
        .flat_map(|&first| lasts.iter().map(move |&last| [first, last, end]));
    let open = pairs.filter(|&[first, last, _]| is_shortcut(me, first, last));
    let length = |&[first, last, _]: &[Vec3; 3]| {
        start.distance(first) + first.distance(last) + last.distance(end)
    };
    cheapest(open, length).map(ArrayVec::from)
}

/// As near to a goal as he can get, if a dead end has shown that he is shut in a small place.
pub fn edge_of_enclosure(me: Agent, dead_end: DeadEnd, goal: Vec3) -> Option<Vec3> {
    let (here, ground) = (on_mesh(me, me.position()), me.ground());
    let outside = [dead_end.beyond, goal].map(|place| on_mesh(me, place));
    let is_shut_in = ground.is_cramped(here) && ground.are_parted([here, dead_end.end], outside);
    is_shut_in.then(|| ground.walk(here, goal, me.layers()))?
}
