//! Which paths a change to the level touches.

use glam::{Vec3, Vec3Swizzles};

use super::navigator::reaches;
use super::way_round::WayRound;
use super::{Navigator, Progress};
use crate::{Area, GroundChange, PathPoint};

/// A path along the very edge of an area counts as in it.
const EDGE: f32 = 0.05;
/// This near a closed area he is as good as in it, and stopping would not keep him out.
const AT_THE_EDGE: f32 = 0.3;
/// A new way must be able to save this many metres to be worth a query.
const WORTH_SAVING: f32 = 0.5;

/// The changes of one frame, as they bear on paths.
pub struct WayChanges {
    closed: Vec<Area>,
    opened: Vec<Area>,
    closed_links: Vec<([Vec3; 2], f32)>,
    cost_spread: f32,
}

/// Where a path stops being safe to walk.
#[derive(Debug, PartialEq)]
pub(super) enum Break {
    /// He is in the changed area already.
    Here,
    /// He can pass this many of its points, and then go on to a place if there is one.
    After(usize, Option<Vec3>),
}

impl WayChanges {
    /// `None` if they bear on no path. `cost_spread` is the ground's.
    pub fn among(changes: &[GroundChange], cost_spread: impl FnOnce() -> f32) -> Option<Self> {
        let (mut closed, mut opened, mut closed_links) = (Vec::new(), Vec::new(), Vec::new());
        for change in changes {
            match *change {
                GroundChange::Closed(area) => closed.push(area.grown(EDGE)),
                GroundChange::Opened(area) => opened.push(area),
                GroundChange::LinkClosed { ends, reach } => closed_links.push((ends, reach + EDGE)),
                _ => {}
            }
        }
        (closed.len() + opened.len() + closed_links.len() > 0).then(|| Self {
            cost_spread: if opened.is_empty() {
                1.0
            } else {
                cost_spread()
            },
            closed,
            opened,
            closed_links,
        })
    }

    /// The first place at which a path from `start` meets something closed.
    pub(super) fn first_break(
        &self,
        start: Vec3,
        points: impl Iterator<Item = PathPoint>,
    ) -> Option<Break> {
        let (mut from, mut is_inside) = (PathPoint::at(start), false);
        for (index, to) in points.enumerate() {
            let (a, b) = (from.position, to.position);
            let (bounds, mut first) = (Area::around([a, b]), None::<f32>);
            for area in self.closed.iter().filter(|area| area.meets(bounds)) {
                match entry(*area, a, b) {
                    Some(_) if area.distance_to(start) < AT_THE_EDGE => is_inside = true,
                    Some(share) => first = Some(first.map_or(share, |it| it.min(share))),
                    None => {}
                }
            }
            if from.starts_link && (first.is_some() || self.is_link_closed(a, b)) {
                return Some(Break::After(index, None));
            } else if let Some(share) = first {
                return Some(Break::After(index, Some(a.lerp(b, share))));
            }
            from = to;
        }
        is_inside.then_some(Break::Here)
    }

    /// Whether something opened may give a better path from `start` to `goal`.
    pub(super) fn may_improve(
        &self,
        start: Vec3,
        corners: impl Iterator<Item = Vec3>,
        goal: Vec3,
    ) -> bool {
        if self.opened.is_empty() {
            return false;
        }
        let (end, length) = corners.fold((start, 0.0), |(from, length), to| {
            (to, length + from.distance(to))
        });
        let worth_trying = length * self.cost_spread - WORTH_SAVING;
        let least_length = |area: &Area| {
            (area.distance_to(start) + area.distance_to(end)).max(start.distance(end))
        };
        !reaches(end, goal) || self.opened.iter().any(|it| least_length(it) < worth_trying)
    }

    fn is_link_closed(&self, from: Vec3, to: Vec3) -> bool {
        self.closed_links.iter().any(|&([a, b], reach)| {
            let joins = |a: Vec3, b: Vec3| a.distance(from) <= reach && b.distance(to) <= reach;
            joins(a, b) || joins(b, a)
        })
    }
}

/// The share of a stretch that lies before an area, if it meets it.
fn entry(area: Area, from: Vec3, to: Vec3) -> Option<f32> {
    let (start, span) = (from.xz(), (to - from).xz());
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let (low, high) = (area.low[axis] - start[axis], area.high[axis] - start[axis]);
        if span[axis] != 0.0 {
            let (a, b) = (low / span[axis], high / span[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enters <= leaves).then_some(enters)
}

/// Has his path found again if the changes touch it. Meanwhile he walks as much of it as is safe.
pub(super) fn review(navigator: &mut Navigator, changes: &WayChanges, here: Vec3) {
    let start = navigator.link_exit.unwrap_or(here);
    let found = changes.first_break(start, navigator.path.iter().copied());
    let is_improvable = |goal| changes.may_improve(start, navigator.corners(), goal);
    let is_touched = match &navigator.way_round {
        WayRound::Seeking(search) => (search.footholds.iter())
            .any(|it| changes.first_break(start, it.way.iter().copied()).is_some()),
        _ => found.is_some() || navigator.planned_for.is_some_and(is_improvable),
    };
    if let Some(found) = found {
        cut_short(navigator, found);
    }
    if !changes.opened.is_empty() {
        navigator.dead_end = None;
    }
    if is_touched {
        ask_again(navigator);
    }
}

pub(super) fn cut_short(navigator: &mut Navigator, at: Break) {
    if let Break::After(count, end) = at {
        navigator.path.truncate(count);
        navigator.path.extend(end.map(PathPoint::at));
    }
}

/// A request that is still waiting will be answered from the changed map. A search for a way round
/// will not, since it builds on earlier answers.
pub(super) fn ask_again(navigator: &mut Navigator) {
    let is_covered = navigator.awaiting_path && !navigator.is_seeking_way_round();
    if !is_covered && navigator.progress() != Progress::Arrived {
        navigator.replan();
    }
}

/// Whether he has ended short of his goal, or is on a path that will.
pub(super) fn falls_short(navigator: &Navigator) -> bool {
    let ends = navigator.corners().last().zip(navigator.planned_for);
    navigator.progress() == Progress::Unreachable
        || (!navigator.awaiting_path && ends.is_some_and(|(end, goal)| !reaches(end, goal)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32, z: f32) -> Vec3 {
        Vec3::new(x, 0.0, z)
    }

    fn changes(change: GroundChange) -> WayChanges {
        WayChanges::among(&[change], || 1.0).unwrap()
    }

    #[test]
    fn a_path_breaks_where_it_enters_a_closed_area_and_not_if_it_passes_by() {
        let path = [at(10.0, 0.0), at(20.0, 10.0)].map(PathPoint::at);
        let break_at = |a, b| {
            changes(GroundChange::Closed(Area::around([a, b])))
                .first_break(Vec3::ZERO, path.into_iter())
        };
        let Some(Break::After(1, Some(end))) = break_at(at(15.0, 0.0), at(30.0, 30.0)) else {
            panic!("the second stretch enters it");
        };
        assert!(end.distance(at(15.0, 5.0)) < 0.1);
        assert_eq!(break_at(at(17.0, 0.0), at(20.0, 3.0)), None);
        assert_eq!(break_at(at(-1.0, -1.0), at(1.0, 1.0)), Some(Break::Here));
    }

    #[test]
    fn only_a_path_over_a_closed_link_breaks_and_in_either_direction() {
        let mut path = [at(5.0, 0.0), at(7.0, 0.0), at(9.0, 0.0)].map(PathPoint::at);
        let break_at = |ends, path: [PathPoint; 3]| {
            changes(GroundChange::LinkClosed { ends, reach: 1.0 })
                .first_break(Vec3::ZERO, path.into_iter())
        };
        let door = [at(7.2, 0.0), at(4.8, 0.0)];
        assert_eq!(break_at(door, path), None);
        path[0].starts_link = true;
        assert_eq!(break_at(door, path), Some(Break::After(1, None)));
        assert_eq!(break_at([at(5.0, 3.0), at(7.0, 3.0)], path), None);
    }

    #[test]
    fn an_opening_matters_to_a_detour_round_it_and_to_a_path_that_falls_short() {
        let opened = |z| changes(GroundChange::Opened(Area::around([at(4.0, z), at(6.0, z)])));
        let (goal, detour) = (at(10.0, 0.0), [at(5.0, 10.0), at(10.0, 0.0)]);
        assert!(opened(0.0).may_improve(Vec3::ZERO, detour.into_iter(), goal));
        assert!(!opened(-40.0).may_improve(Vec3::ZERO, detour.into_iter(), goal));
        assert!(!opened(0.0).may_improve(Vec3::ZERO, [goal].into_iter(), goal));
        assert!(opened(-40.0).may_improve(Vec3::ZERO, [at(3.0, 0.0)].into_iter(), goal));
    }
}
