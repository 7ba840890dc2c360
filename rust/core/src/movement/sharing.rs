//! Joining a path that a squadmate was given.

use glam::Vec3;

use super::navigator::{LONGEST_SHORTCUT, reaches};
use super::planning::goal_tolerance;
use super::ways::Way;
use crate::PathPoint;
use crate::ids::SquadId;
use crate::mind::Mind;

/// He goes this share of the distance out of his way to join a path, and again to leave it.
const DETOUR: f32 = 0.3;

impl Mind<'_> {
    /// Whether a squadmate has asked for a path that he should be able to join.
    pub(super) fn is_way_awaited(&self, goal: Vec3) -> bool {
        let is_awaited =
            |way: &Way| way.found_at.is_none() && self.is_handy(way.from, self.position(), goal);
        (self.shared.chart.squad_id(self.id))
            .is_some_and(|squad| self.ways_toward(squad, goal).any(is_awaited))
    }

    /// Takes a squadmate's path, and says whether there was one.
    pub(super) fn share_way(&mut self, goal: Vec3) -> bool {
        let Some(squad) = self.shared.chart.squad_id(self.id) else {
            return false;
        };
        let Some(own) = self
            .ways_toward(squad, goal)
            .find_map(|way| self.join(way, goal))
        else {
            return false;
        };
        self.unit.navigator.planned_for = Some(own.goal);
        (self.unit.navigator).set_path(own.points[1..].iter().copied(), own.from);
        // The next man may be out of sight of the first, yet not of him.
        self.shared.ways.pass_on(squad, own);
        true
    }

    /// His own is left out: he would not be planning again if it had served.
    fn ways_toward(&self, squad: SquadId, goal: Vec3) -> impl Iterator<Item = &Way> {
        let tolerance = goal_tolerance(self.position().distance(goal));
        (self.shared.ways.of(squad))
            .filter(|way| way.asker != self.id && way.layers == self.layers())
            .filter(move |way| way.goal.distance(goal) <= tolerance || self.leads_on(way, goal))
    }

    /// Whether his goal is a few steps on from where a way ends.
    fn leads_on(&self, way: &Way, goal: Vec3) -> bool {
        self.is_handy(way.goal, goal, goal)
            && (way.points.last()).is_none_or(|end| reaches(end.position, way.goal))
            && self.is_shortcut(way.goal, goal)
    }

    /// Whether the stretch between two places is worth walking on the way to `goal`.
    fn is_handy(&self, from: Vec3, to: Vec3, goal: Vec3) -> bool {
        from.distance(to) <= (DETOUR * self.position().distance(goal)).min(LONGEST_SHORTCUT)
    }

    /// His own way, made from another's.
    fn join(&self, way: &Way, goal: Vec3) -> Option<Way> {
        way.found_at?;
        let here = self.position();
        let mut points = vec![PathPoint::at(here)];
        match way.entry_from(here, self.ground()) {
            Some(entry) => points.extend(&way.points[entry..]),
            None if self.is_handy(here, way.from, goal) => {
                points.extend(self.short_way(way.from)?.into_iter().map(PathPoint::at));
                points.extend(&way.points);
            }
            None => return None,
        }
        let tail = self.leads_on(way, goal).then_some(goal);
        points.extend(tail.map(PathPoint::at));
        Some(Way {
            asker: self.id,
            from: here,
            goal: tail.unwrap_or(way.goal),
            points,
            ..*way
        })
    }
}
