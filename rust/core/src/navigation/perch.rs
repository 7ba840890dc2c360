//! Getting down from a crate or the like, to which no path leads and from which none does.

use std::f32::consts::TAU;

use glam::Vec3;

use super::Navigator;
use super::changes::falls_short;
use super::shortcuts::on_mesh;
use crate::PathPoint;
use crate::agent::Agent;
use crate::base::geometry::{cheapest, flat_distance, turned};

/// The least and the most that he drops, in metres.
const DROPS: std::ops::RangeInclusive<f32> = 0.3..=2.0;
const DIRECTIONS: u32 = 12;
/// A wall may stand beside his perch, so each new try is this many directions further round.
const NEXT_TRY: u32 = 5;
/// How far beyond the edge of the mesh he looks for the floor, which the bake keeps clear of it.
const GAPS: [f32; 4] = [1.0, 1.5, 2.0, 2.5];
/// More than the width of any perch.
const ACROSS: f32 = 20.0;
/// Seconds allowed on top of the walk, for the fall.
const FALL_TIME: f32 = 0.5;

pub(super) fn is_level_with(me: Agent, place: Vec3) -> bool {
    (me.position().y - place.y).abs() < *DROPS.start()
}

/// If his path falls short because he is on a small, low island, has him walk off its edge.
pub(super) fn get_down(me: Agent, navigator: &mut Navigator) {
    let Some((goal, destination)) = navigator.planned_for.zip(navigator.destination) else {
        return;
    };
    let has_link = navigator.path.iter().any(|point| point.starts_link);
    if navigator.keeps_perch || !falls_short(navigator) || has_link {
        return;
    }
    let here = on_mesh(me, me.position());
    if !me.ground().is_cramped(here) || me.ground().is_mobile(here) {
        return;
    }
    let ways = (0..DIRECTIONS).filter_map(|index| Some((index, landing(me, here, index)?)));
    let length =
        |&(_, landing): &(u32, Vec3)| flat_distance(here, landing) + flat_distance(landing, goal);
    let Some((best, _)) = cheapest(ways, length) else {
        return;
    };
    let watch = &mut navigator.watch;
    let first = best + watch.tries * NEXT_TRY;
    if let Some(landing) = (first..first + DIRECTIONS).find_map(|index| landing(me, here, index)) {
        (watch.stuck_at, watch.tries) = (here, (watch.tries + 1) % DIRECTIONS);
        watch.detour_until =
            me.after(flat_distance(here, landing) / destination.speed.max(0.1) + FALL_TIME);
        navigator.dead_end = None;
        navigator.replan();
        navigator.set_path([PathPoint::at(landing)], me.position());
    }
}

/// The floor that he would come down on by walking in one of the directions.
fn landing(me: Agent, from: Vec3, direction: u32) -> Option<Vec3> {
    let heading = turned(
        Vec3::X,
        (direction % DIRECTIONS) as f32 * TAU / DIRECTIONS as f32,
    );
    let edge = me
        .ground()
        .walk(from, from + heading * ACROSS, me.layers())?;
    GAPS.into_iter().find_map(|gap| {
        let below = edge + heading * gap - Vec3::Y * DROPS.start().midpoint(*DROPS.end());
        (me.ground().footing(below, me.layers()))
            .filter(|floor| DROPS.contains(&(edge.y - floor.y)))
    })
}
