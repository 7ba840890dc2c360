//! Joining a path that a squadmate was given.

use glam::Vec3;

use super::navigator::{LONGEST_SHORTCUT, reaches};
use super::planning::goal_tolerance;
use super::shared_paths::{SharedPath, SharedPaths};
use super::shortcuts::{is_shortcut, short_path};
use crate::PathPoint;
use crate::agent::Agent;

/// He goes this share of the distance out of his way to join a path, and again to leave it.
const DETOUR: f32 = 0.3;

/// Whether a squadmate has asked for a path that he should be able to join.
pub fn is_awaited(me: Agent, paths: &SharedPaths, goal: Vec3) -> bool {
    paths_toward(me, paths, goal)
        .any(|path| path.found_at.is_none() && is_small_detour(me, path.from, me.position(), goal))
}

/// A path of his own, made from a squadmate's.
pub fn join_any(me: Agent, paths: &SharedPaths, goal: Vec3) -> Option<SharedPath> {
    paths_toward(me, paths, goal).find_map(|path| join(me, path, goal))
}

/// His own is left out: he would not be planning again if it had served.
fn paths_toward<'a>(
    me: Agent<'a>,
    paths: &'a SharedPaths,
    goal: Vec3,
) -> impl Iterator<Item = &'a SharedPath> {
    let tolerance = goal_tolerance(me.position().distance(goal));
    (me.squad_id().into_iter().flat_map(|squad| paths.of(squad)))
        .filter(move |path| path.asker != me.id && path.layers == me.layers())
        .filter(move |path| path.goal.distance(goal) <= tolerance || leads_on(me, path, goal))
}

/// Whether his goal is a few steps on from where a path ends.
fn leads_on(me: Agent, path: &SharedPath, goal: Vec3) -> bool {
    is_small_detour(me, path.goal, goal, goal)
        && path
            .points
            .last()
            .is_none_or(|end| reaches(end.position, path.goal))
        && is_shortcut(me, path.goal, goal)
}

/// Whether the stretch between two places is worth walking on the way to `goal`.
fn is_small_detour(me: Agent, from: Vec3, to: Vec3, goal: Vec3) -> bool {
    from.distance(to) <= (DETOUR * me.position().distance(goal)).min(LONGEST_SHORTCUT)
}

fn join(me: Agent, path: &SharedPath, goal: Vec3) -> Option<SharedPath> {
    path.found_at?;
    let here = me.position();
    let mut points = vec![PathPoint::at(here)];
    match path.entry_from(here, me.ground()) {
        Some(entry) => points.extend(&path.points[entry..]),
        None if is_small_detour(me, here, path.from, goal) => {
            points.extend(short_path(me, path.from)?.into_iter().map(PathPoint::at));
            points.extend(&path.points);
        }
        None => return None,
    }
    let tail = leads_on(me, path, goal).then_some(goal);
    points.extend(tail.map(PathPoint::at));
    Some(SharedPath {
        asker: me.id,
        from: here,
        goal: tail.unwrap_or(path.goal),
        points,
        ..*path
    })
}
