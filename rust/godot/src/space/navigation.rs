//! What the 2D and 3D navigation servers have in common.

use godot::prelude::*;
use squad_ai_core::{PathPoint, Vec3};

use super::NavigationMap;

/// A path's `path_types` entry for a point that belongs to a link.
const LINK_POINT: i32 = 1;

/// Finds the legs of a path that cross links. `ends_of` gives a link's two ends.
///
/// The server tags one or both of a link's points, depending on the turn that the path takes
/// there. So of the legs beside a tagged point, the crossing is the one most like the link.
pub fn mark_links(
    corners: Vec<Vec3>,
    types: &[i32],
    rids: impl FnOnce() -> Array<Rid>,
    ends_of: impl Fn(Rid) -> (Vec3, Vec3),
) -> Vec<PathPoint> {
    let point = |position| PathPoint {
        position,
        starts_link: false,
    };
    let mut path: Vec<PathPoint> = corners.into_iter().map(point).collect();
    if !types.contains(&LINK_POINT) {
        return path;
    }
    let tagged = rids().iter_shared().enumerate().collect::<Vec<_>>();
    for (index, link) in tagged.into_iter().filter(|(i, _)| types[*i] == LINK_POINT) {
        let (start, end) = ends_of(link);
        let misfit = |&leg: &usize| {
            let (from, to) = (path[leg].position, path[leg + 1].position);
            let forward = from.distance(start) + to.distance(end);
            forward.min(from.distance(end) + to.distance(start))
        };
        let legs = index.saturating_sub(1)..(index + 1).min(path.len() - 1);
        if let Some(leg) = legs.min_by(|a, b| misfit(a).total_cmp(&misfit(b))) {
            path[leg].starts_link = true;
        }
    }
    path
}

/// Whether a path uses a link that was switched off or freed after the map last synced.
pub fn crosses_closed_link(
    types: &[i32],
    rids: impl FnOnce() -> Array<Rid>,
    map: &dyn NavigationMap,
) -> bool {
    if !types.contains(&LINK_POINT) {
        return false;
    }
    let links = map.links();
    (rids().iter_shared().zip(types))
        .any(|(rid, &kind)| kind == LINK_POINT && !(links.contains(rid) && map.link(rid).is_some()))
}

pub fn owner(id: u64) -> Option<InstanceId> {
    InstanceId::try_from_i64(id.cast_signed())
}
