//! Generating a query's spots, and scoring them on all that needs no answer from the engine.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::agent::Agent;
use crate::base::geometry::{GOLDEN_ANGLE, by_cost, flat_distance, turned};
use crate::{Generator, Origin, PositionQuery};

/// A ring or a patch of ground is sampled at no more places than this, however fine the spacing.
const MOST_SAMPLES: f32 = 256.0;
/// Floors nearer than this, one above the other, are the same floor.
const HEADROOM: f32 = 1.0;
/// How far a marker may be from the mesh.
const MARKER_SNAP: f32 = 1.0;

/// What the asker knows.
pub struct Situation<'a> {
    /// Where he believes that his enemy stands.
    pub enemy: Option<Vec3>,
    /// In place of the query's origin.
    pub around: Option<Vec3>,
    pub markers: &'a [Vec3],
    /// Where his squadmates last said they were, and the spots that allies have taken.
    pub allies: Vec<Vec3>,
}

/// The spots most worth testing, at floor level, each with its score but for the walk there.
pub fn best(
    me: Agent,
    query: &PositionQuery,
    situation: &Situation,
    bonus: impl Fn(Vec3) -> Option<f32>,
) -> Vec<(Vec3, f32)> {
    let (here, float) = (me.position(), Vec3::Y * me.mesh_float());
    let Some(origin) = situation.around.or(match query.origin {
        Origin::Unit => Some(here),
        Origin::Enemy => situation.enemy,
    }) else {
        return Vec::new();
    };
    let scored = generate(me, query, origin, situation.markers)
        .into_iter()
        .map(|spot| spot - float)
        .filter(|&spot| spot.distance(here) <= query.max_walk && me.is_in_bounds(spot))
        .filter_map(|spot| Some((spot, score(spot, origin, query, situation)? + bonus(spot)?)));
    // A spot that no walk leads to is most often the top of a wall, so it comes last.
    let cost = |&(spot, score): &(Vec3, f32)| {
        let is_cut_off = !me.ground().are_joined(here, spot) && me.ground().is_cramped(spot);
        f32::from(is_cut_off) * 1e4 - score - query.walk_weight * spot.distance(here)
    };
    let mut kept: Vec<(Vec3, f32)> = Vec::new();
    for (spot, score) in by_cost(scored.collect(), cost) {
        let is_apart = |&(other, _): &(Vec3, f32)| other.distance(spot) >= query.spacing / 2.0;
        if kept.len() == query.max_tested as usize {
            break;
        } else if query.generator == Generator::Markers || kept.iter().all(is_apart) {
            kept.push((spot, score));
        }
    }
    kept
}

/// `None` if it is outside the query's limits. With no enemy, range does not count.
fn score(spot: Vec3, origin: Vec3, query: &PositionQuery, situation: &Situation) -> Option<f32> {
    let range = situation.enemy.map(|enemy| enemy.distance(spot));
    let height = spot.y - origin.y;
    let room =
        (situation.allies.iter()).fold(f32::INFINITY, |least, it| least.min(it.distance(spot)));
    let is_allowed = range.is_none_or(|range| (query.min_range..=query.max_range).contains(&range))
        && (query.min_height..=query.max_height).contains(&height)
        && room >= query.ally_spacing;
    is_allowed.then(|| {
        query.range_weight * range.unwrap_or(0.0)
            + query.height_weight * height
            + query.ally_weight * room.min(query.radius)
    })
}

/// Points on the mesh.
fn generate(me: Agent, query: &PositionQuery, origin: Vec3, markers: &[Vec3]) -> Vec<Vec3> {
    let (radius, spacing, ground) = (query.radius, query.spacing, me.ground());
    let snap = |place| ground.nearest(place, MARKER_SNAP, me.layers());
    match query.generator {
        Generator::Cover => {
            let with_edges = me.common.settings.geometry_cover;
            let spots = (me.common.terrain).cover_spots_on_any_storey(origin, radius, with_edges);
            let footing = |place| ground.footing(place, me.layers()).or_else(|| snap(place));
            spots.iter().filter_map(|it| footing(it.position)).collect()
        }
        Generator::Markers => (markers.iter())
            .filter(|&&marker| flat_distance(marker, origin) <= radius)
            .map(|&marker| snap(marker).unwrap_or(marker + Vec3::Y * me.mesh_float()))
            .collect(),
        Generator::Ring => {
            let count = (TAU * radius / spacing).clamp(4.0, MOST_SAMPLES) as u32;
            let offsets = (0..count).map(|at| turned(Vec3::X, at as f32 * TAU / count as f32));
            floors(me, origin, offsets.map(|it| it * radius), spacing)
        }
        Generator::Ground => {
            let count =
                (TAU / 2.0 * radius * radius / (spacing * spacing)).clamp(4.0, MOST_SAMPLES);
            // A sunflower's seeds cover a disc evenly.
            let offsets = (0..count as u32).map(|index| {
                turned(Vec3::X, index as f32 * GOLDEN_ANGLE) * (index as f32 / count).sqrt()
            });
            floors(me, origin, offsets.map(|it| it * radius), spacing)
        }
    }
}

/// The ground on every storey at each offset from `origin`, or within half a `spacing` of it.
fn floors(me: Agent, origin: Vec3, offsets: impl Iterator<Item = Vec3>, spacing: f32) -> Vec<Vec3> {
    let mut spots: Vec<Vec3> = Vec::new();
    for offset in offsets {
        let (place, first) = (origin + me.ground().orient(origin, offset), spots.len());
        let near = me.ground().floors_near(place, spacing / 2.0, me.layers());
        for floor in by_cost(near.collect(), |&floor| flat_distance(floor, place)) {
            if spots[first..]
                .iter()
                .all(|it| (it.y - floor.y).abs() > HEADROOM)
            {
                spots.push(floor);
            }
        }
    }
    spots
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scored(spot: Vec3, query: &PositionQuery) -> Option<f32> {
        let situation = Situation {
            enemy: Some(Vec3::X * 20.0),
            around: None,
            markers: &[],
            allies: vec![Vec3::Z * 5.0],
        };
        score(spot, Vec3::ZERO, query, &situation)
    }

    #[test]
    fn each_limit_drops_a_spot_that_is_outside_it() {
        let query = PositionQuery {
            min_range: 10.0,
            max_height: 2.0,
            ..PositionQuery::default()
        };
        assert!(scored(Vec3::ZERO, &query).is_some());
        for spot in [Vec3::X * 11.0, Vec3::Y * 3.0, Vec3::Z * 4.0] {
            assert_eq!(scored(spot, &query), None);
        }
    }

    #[test]
    fn each_weight_is_the_score_for_a_metre() {
        let query = PositionQuery {
            range_weight: -1.0,
            height_weight: 3.0,
            ally_weight: 2.0,
            ..PositionQuery::default()
        };
        assert_eq!(scored(Vec3::ZERO, &query), Some(-20.0 + 10.0));
        assert!(scored(Vec3::Y, &query) > scored(Vec3::ZERO, &query));
    }
}
