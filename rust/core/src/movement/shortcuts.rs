//! Ways of a few steps, which a man can see for himself without a path query.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::navigator::{DeadEnd, LONGEST_SHORTCUT};
use crate::geometry::{by_cost, cheapest};
use crate::mind::Mind;

/// He goes round a corner that lies this far to the side at most.
const WIDEST_DOG_LEG: f32 = 2.0;
const CORNERS_TRIED: usize = 8;
/// A place this near the mesh, such as one hard by a wall, stands for its edge.
const OFF_MESH: f32 = 0.6;

impl Mind<'_> {
    /// The place itself if it is on the mesh or far from it, and else the mesh's edge.
    pub(super) fn on_mesh(&self, place: Vec3) -> Vec3 {
        match self.ground().footing(place, self.layers()) {
            Some(_) => place,
            None => (self.ground().nearest(place, OFF_MESH, self.layers())).unwrap_or(place),
        }
    }

    pub(super) fn is_shortcut(&self, from: Vec3, to: Vec3) -> bool {
        from.distance(to) <= LONGEST_SHORTCUT
            && self.ground().is_straight_walk(from, to, self.layers())
    }

    /// The corners of a way to a place close by: straight, or round one or two corners.
    pub(super) fn short_way(&self, place: Vec3) -> Option<ArrayVec<Vec3, 3>> {
        let here = self.position();
        if here.distance(place) > LONGEST_SHORTCUT {
            return None;
        }
        let (start, end) = (self.on_mesh(here), self.on_mesh(place));
        if self.is_shortcut(start, end) {
            return Some(ArrayVec::from_iter([end]));
        }
        let corners = self
            .ground()
            .corners_around(start, end, WIDEST_DOG_LEG, self.layers());
        let mut corners = by_cost(corners, |corner| {
            corner.distance(start) + corner.distance(end)
        });
        corners.dedup();
        corners.truncate(CORNERS_TRIED);
        let (mut firsts, mut lasts) = (Vec::new(), Vec::new());
        for corner in corners {
            match (
                self.is_shortcut(start, corner),
                self.is_shortcut(corner, end),
            ) {
                (true, true) => return Some(ArrayVec::from_iter([corner, end])),
                (true, false) => firsts.push(corner),
                (false, true) => lasts.push(corner),
                (false, false) => {}
            }
        }
        let pairs = firsts
            .iter()
            .flat_map(|&first| lasts.iter().map(move |&last| [first, last, end]));
        let open = pairs.filter(|&[first, last, _]| self.is_shortcut(first, last));
        let length = |&[first, last, _]: &[Vec3; 3]| {
            start.distance(first) + first.distance(last) + last.distance(end)
        };
        cheapest(open, length).map(ArrayVec::from)
    }

    /// As near to a goal as he can get, if he has already found that he is shut in a small place.
    pub(super) fn end_of_cell(&self, goal: Vec3) -> Option<Vec3> {
        let DeadEnd { end, beyond } = self.unit.navigator.dead_end?;
        let (here, ground) = (self.on_mesh(self.position()), self.ground());
        let outside = [beyond, goal].map(|place| self.on_mesh(place));
        let is_shut_in = ground.is_cramped(here) && ground.are_parted([here, end], outside);
        is_shut_in.then(|| ground.walk(here, goal, self.layers()))?
    }
}
