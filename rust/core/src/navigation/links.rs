//! The links that the game has described.

use glam::Vec3;

use crate::base::geometry::{SAME_STOREY, cheapest, flat_distance};
use crate::{LinkId, LinkSpec};

/// Someone who stands this near a link's end is in the way of those who use it.
const MOUTH: f32 = 1.0;
/// Allows for rounding, and for a link that has moved a little since it was described.
const FIT_MARGIN: f32 = 0.1;

#[derive(Default)]
pub struct Links {
    specs: Vec<LinkSpec>,
}

impl Links {
    pub fn set(&mut self, specs: &[LinkSpec]) {
        let is_sound = |spec: &&LinkSpec| spec.ends.iter().all(|end| end.is_finite());
        self.specs = specs.iter().filter(is_sound).cloned().collect();
    }

    pub fn is_empty(&self) -> bool {
        self.specs.is_empty()
    }

    /// What a link is, as a noun.
    pub fn kind(&self, id: LinkId) -> Option<&str> {
        Some(&self.get(id)?.kind)
    }

    /// Where links are is on the map that everyone has. Whether they are locked is not.
    pub(super) fn ends(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.specs.iter().map(|spec| spec.ends)
    }

    pub(super) fn ends_except(&self, id: LinkId) -> impl Iterator<Item = Vec3> {
        let others = self.specs.iter().filter(move |spec| spec.id != id);
        others.flat_map(|spec| spec.ends)
    }

    pub(super) fn is_in_mouth(&self, place: Vec3) -> bool {
        let is_near =
            |end: Vec3| flat_distance(end, place) < MOUTH && (end.y - place.y).abs() < SAME_STOREY;
        self.ends().flatten().any(is_near)
    }

    pub(super) fn get(&self, id: LinkId) -> Option<&LinkSpec> {
        self.specs.iter().find(|spec| spec.id == id)
    }

    /// The link that a path's leg crosses, unless that is a plain one.
    pub(super) fn between(&self, entry: Vec3, exit: Vec3) -> Option<&LinkSpec> {
        let misfit = |spec: &&LinkSpec| {
            let gap = |[a, b]: [Vec3; 2]| spec.ends[0].distance(a).max(spec.ends[1].distance(b));
            gap([entry, exit]).min(gap([exit, entry]))
        };
        let fits = |spec: &&LinkSpec| misfit(spec) <= spec.reach + FIT_MARGIN;
        cheapest(self.specs.iter().filter(fits), misfit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Links {
        /// A door at each of these places along Z, numbered from 0.
        pub fn doors(places: &[f32], capacity: u32) -> Self {
            let door = |(z, id): (&f32, u64)| LinkSpec {
                id: LinkId(id),
                kind: "door".into(),
                ends: [Vec3::Z * (z + 1.0), Vec3::Z * (z - 1.0)],
                reach: 0.5,
                locked: false,
                factions: Vec::new(),
                capacity,
                queue_distance: 2.0,
                scripted: false,
                retry_time: 30.0,
            };
            let specs = places.iter().zip(0..).map(door).collect();
            Self { specs }
        }
    }

    #[test]
    fn a_leg_is_matched_to_a_link_either_way_within_its_reach() {
        let (links, shift) = (Links::doors(&[0.0], 1), Vec3::X * 0.4);
        assert!(links.between(shift - Vec3::Z, Vec3::Z).is_some());
        assert!(links.between(Vec3::Z, shift * 2.0 - Vec3::Z).is_none());
    }
}
