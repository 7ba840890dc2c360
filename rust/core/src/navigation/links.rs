//! The links that the game has described, and whose turn it is at each.

use glam::Vec3;

use crate::base::geometry::cheapest;
use crate::{LinkId, LinkSpec, Time, UnitId};

/// Metres between one man in a queue and the next.
const QUEUE_SPACING: f32 = 0.9;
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

/// One man's claim on a link, for one step.
#[derive(Clone, Copy)]
pub struct Claim {
    pub unit: UnitId,
    pub(super) link: LinkId,
    pub(super) entry: Vec3,
    pub(super) standing: Standing,
    /// Metres along his path to the entry.
    pub(super) distance: f32,
}

/// In order of precedence.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Standing {
    Crossing,
    /// He has his turn, but is not yet clear of the entry.
    Entering,
    QueueingSince(Time),
    Approaching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Go,
    Wait,
    /// He has yet to reach his place in the queue.
    CloseUp,
}

/// Tells each man who has no turn yet what to do. The end at which someone has waited longest
/// goes next, and there the nearest man, so that nobody pushes past. All on a link go the same way.
pub fn take_turns(claims: &mut [Claim], links: &Links, mut tell: impl FnMut(UnitId, Turn)) {
    claims.sort_by(|a, b| {
        let standing = a.standing.partial_cmp(&b.standing);
        (a.link.cmp(&b.link))
            .then(standing.unwrap_or(std::cmp::Ordering::Equal))
            .then(a.distance.total_cmp(&b.distance))
    });
    for claims in claims.chunk_by_mut(|a, b| a.link == b.link) {
        let Some(spec) = links.get(claims[0].link) else {
            continue;
        };
        let side = |claim: &Claim| {
            usize::from(claim.entry.distance(spec.ends[0]) > claim.entry.distance(spec.ends[1]))
        };
        let (users, rest) =
            claims.split_at_mut(claims.partition_point(|it| it.standing <= Standing::Entering));
        let next_side = rest.first().map(side);
        rest.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let mut is_free = users.len() < spec.capacity.max(1) as usize
            && users.iter().all(|it| it.standing == Standing::Crossing);
        let mut ahead = [0.0; 2];
        for claim in &*rest {
            let place = spec.queue_distance + QUEUE_SPACING * ahead[side(claim)];
            let has_come = claim.distance <= place;
            let is_queueing = has_come || claim.standing != Standing::Approaching;
            let may_go = is_queueing
                && next_side == Some(side(claim))
                && std::mem::take(&mut is_free)
                && users.iter().all(|user| side(user) == side(claim));
            ahead[side(claim)] += 1.0;
            tell(
                claim.unit,
                match (may_go, has_come) {
                    (true, _) => Turn::Go,
                    (false, true) => Turn::Wait,
                    (false, false) => Turn::CloseUp,
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Standing::*;
    use super::*;

    fn door(capacity: u32) -> Links {
        let spec = LinkSpec {
            id: LinkId(1),
            kind: "door".into(),
            ends: [Vec3::Z, -Vec3::Z],
            reach: 0.5,
            locked: false,
            factions: Vec::new(),
            capacity,
            queue_distance: 2.0,
            scripted: false,
            retry_time: 30.0,
        };
        Links { specs: vec![spec] }
    }

    /// Each claim is a standing, the side as 1 or -1, and a distance.
    fn turns(capacity: u32, claims: &[(Standing, f32, f32)]) -> Vec<Turn> {
        let claim = |&(standing, side, distance): &(Standing, f32, f32)| Claim {
            unit: UnitId::default(),
            link: LinkId(1),
            entry: Vec3::Z * side,
            standing,
            distance,
        };
        let (mut claims, mut turns) = (Vec::from_iter(claims.iter().map(claim)), Vec::new());
        take_turns(&mut claims, &door(capacity), |_, turn| turns.push(turn));
        turns
    }

    #[test]
    fn a_leg_is_matched_to_a_link_either_way_within_its_reach() {
        let (links, shift) = (door(1), Vec3::X * 0.4);
        assert!(links.between(shift - Vec3::Z, Vec3::Z).is_some());
        assert!(links.between(Vec3::Z, shift * 2.0 - Vec3::Z).is_none());
    }

    #[test]
    fn a_full_link_keeps_a_spaced_queue() {
        let queue = [1.9, 2.8, 4.0].map(|distance| (Approaching, 1.0, distance));
        let claims = [&[(Crossing, 1.0, 0.0)], &queue[..]].concat();
        assert_eq!(turns(1, &claims), [Turn::Wait, Turn::Wait, Turn::CloseUp]);
        assert_eq!(turns(2, &claims), [Turn::Go, Turn::Wait, Turn::CloseUp]);
    }

    #[test]
    fn a_man_who_waits_on_the_far_side_is_not_overtaken() {
        let claims = [
            (Crossing, 1.0, 0.0),
            (QueueingSince(1.0), -1.0, 2.0),
            (QueueingSince(2.0), 1.0, 2.0),
        ];
        assert_eq!(turns(4, &claims), [Turn::Wait, Turn::Wait]);
        assert_eq!(turns(4, &claims[1..]), [Turn::Go, Turn::Wait]);
    }
}
