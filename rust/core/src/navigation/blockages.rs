//! The blocked ways that one man knows of, from meeting them or from a squadmate's word.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::geometry::{SAME_STOREY, nearest_on_segment};
use crate::base::ids::{after, since};
use crate::{PathPoint, Time};

const MOST_KNOWN: usize = 12;
/// Paths over one link all have its ends within this distance.
const SAME_LINK: f32 = 0.3;
const SAME_BARRIER: f32 = 1.0;
/// For this long after a try, another is pointless. It is less than a stuck man's rest.
const JUST_TRIED: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blockage {
    /// The ends of a link, or else of a line across the way that something solid stands on.
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    pub(super) is_link: bool,
    pub(super) tried_at: Time,
    /// When it is worth trying again.
    pub(super) until: Time,
}

impl Blockage {
    pub(super) fn link(from: Vec3, to: Vec3, now: Time, retry_time: f32) -> Self {
        Self {
            is_link: true,
            ..Self::barrier(from, to, now, retry_time)
        }
    }

    pub(super) fn barrier(from: Vec3, to: Vec3, now: Time, retry_time: f32) -> Self {
        Self {
            from,
            to,
            is_link: false,
            tried_at: now,
            until: after(retry_time, now),
        }
    }

    pub fn ends(&self) -> (Vec3, Vec3) {
        (self.from, self.to)
    }

    pub(super) fn centre(&self) -> Vec3 {
        self.from.midpoint(self.to)
    }

    pub(super) fn distance_to(&self, place: Vec3) -> f32 {
        nearest_on_segment(place, self.from, self.to).distance(place)
    }

    pub(super) fn was_just_tried(&self, now: Time) -> bool {
        since(self.tried_at, now) < JUST_TRIED
    }

    /// Whether it stops the leg of a path from `start` to `end`.
    pub(super) fn stops(&self, start: PathPoint, end: Vec3) -> bool {
        match (self.is_link, start.starts_link) {
            (true, true) => self.joins(start.position, end, SAME_LINK),
            (false, false) => self.lies_across(start.position, end),
            _ => false,
        }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let tolerance = if self.is_link {
            SAME_LINK
        } else {
            SAME_BARRIER
        };
        self.is_link == other.is_link && self.joins(other.from, other.to, tolerance)
    }

    fn joins(&self, a: Vec3, b: Vec3, tolerance: f32) -> bool {
        let fits = |a: Vec3, b: Vec3| self.from.distance(a).max(self.to.distance(b)) < tolerance;
        fits(a, b) || fits(b, a)
    }

    fn lies_across(&self, start: Vec3, end: Vec3) -> bool {
        let (leg, line) = ((end - start).xz(), (self.to - self.from).xz());
        let share = |of: Vec2| (self.from - start).xz().perp_dot(of) / leg.perp_dot(line);
        // Parallel lines give infinities or NaN, which are in no range.
        let (along_leg, along_line) = (share(line), share(leg));
        (0.0..=1.0).contains(&along_leg)
            && (0.0..=1.0).contains(&along_line)
            && (start.lerp(end, along_leg).y - self.centre().y).abs() < SAME_STOREY
    }
}

#[derive(Default)]
pub struct Blockages {
    /// Oldest first.
    pub(super) known: Vec<Blockage>,
    /// A goal to which he has looked for a way round them, and found none.
    pub(super) hopeless: Option<Vec3>,
}

impl Blockages {
    pub fn known(&self) -> &[Blockage] {
        &self.known
    }

    /// Notes one that he has just met, and says whether it is news.
    pub(super) fn meet(&mut self, met: Blockage) -> bool {
        if let Some(old) = self.known.iter_mut().find(|old| old.is_same_as(&met)) {
            old.tried_at = met.tried_at;
            return false;
        }
        // Or he could go back and forth between two for ever, and never try a third.
        for old in &mut self.known {
            old.until = old.until.max(met.until);
        }
        self.add(met);
        true
    }

    pub(super) fn hear_of(&mut self, told: Blockage, now: Time) {
        let has_room = self.known.len() < MOST_KNOWN;
        if has_room && now < told.until && !self.known.iter().any(|old| old.is_same_as(&told)) {
            self.add(told);
        }
    }

    pub(super) fn forget_old(&mut self, now: Time) {
        self.retain(|blockage| now < blockage.until);
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&Blockage) -> bool) {
        if !self.known.iter().all(&keeps) {
            self.known.retain(keeps);
            self.hopeless = None;
        }
    }

    pub(super) fn on_leg(&self, start: PathPoint, end: Vec3) -> Option<Blockage> {
        self.known.iter().copied().find(|it| it.stops(start, end))
    }

    fn add(&mut self, blockage: Blockage) {
        if self.known.len() >= MOST_KNOWN {
            self.known.remove(0);
        }
        self.known.push(blockage);
        self.hopeless = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_barrier_stops_only_legs_that_cross_it_on_its_storey() {
        let barrier = Blockage::barrier(-Vec3::X, Vec3::X, 0.0, 10.0);
        let stops = |shift: Vec3| barrier.stops(PathPoint::at(shift + Vec3::Z), shift - Vec3::Z);
        assert!(stops(Vec3::ZERO));
        assert!(!stops(Vec3::X * 1.1) && !stops(Vec3::Z * 1.1) && !stops(Vec3::Y * 3.0));
        assert!(!barrier.stops(PathPoint::at(Vec3::X), Vec3::X * 2.0));
    }

    #[test]
    fn a_link_is_blocked_both_ways_and_the_floor_beside_it_is_not() {
        let link = Blockage::link(Vec3::Z, -Vec3::Z, 0.0, 10.0);
        let entry = |position| PathPoint {
            starts_link: true,
            ..PathPoint::at(position)
        };
        assert!(link.stops(entry(Vec3::Z), -Vec3::Z) && link.stops(entry(-Vec3::Z), Vec3::Z));
        assert!(!link.stops(PathPoint::at(Vec3::Z), -Vec3::Z));
        assert!(!link.stops(entry(Vec3::Z + Vec3::X), Vec3::X - Vec3::Z));
    }

    #[test]
    fn meeting_one_again_does_not_put_off_forgetting_it() {
        let mut blockages = Blockages::default();
        assert!(blockages.meet(Blockage::link(Vec3::Z, -Vec3::Z, 0.0, 10.0)));
        assert!(!blockages.meet(Blockage::link(Vec3::Z, -Vec3::Z, 8.0, 10.0)));
        let stale = blockages.known[0];
        blockages.forget_old(11.0);
        blockages.hear_of(stale, 11.0);
        assert!(blockages.known.is_empty());
    }
}
