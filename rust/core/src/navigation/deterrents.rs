//! Ground that he could walk on, and would rather not.

use glam::Vec3;

use super::navigator::{Navigator, Progress};
use super::obstructions::Obstructions;
use crate::PathPoint;
use crate::agent::Agent;
use crate::base::geometry::{SAME_STOREY, direction, flat_distance, nearest_on_segment, right_of};

/// He passes this far outside one.
const BERTH: f32 = 0.8;
/// One who is inside may go this much nearer its middle, or he could not round a corner on his way out.
const LEEWAY: f32 = 0.3;
/// One that has moved less than this is the same one.
const SAME_PLACE: f32 = 1.0;

/// How much trouble he takes to keep off it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caution {
    /// He steps round it if there is room.
    Skirt,
    /// He takes another way if there is one.
    GoRound,
    /// With no other way, he stops short.
    KeepOut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deterrent {
    pub centre: Vec3,
    pub radius: f32,
    pub caution: Caution,
}

/// A deterrent that he has found no room to step round.
#[derive(Clone, Copy, Debug)]
pub struct Choke {
    pub centre: Vec3,
    /// Where he was going.
    pub goal: Vec3,
    /// Whether he has no other way there.
    pub is_only_way: bool,
}

impl Deterrent {
    /// It does not reach through a wall.
    pub fn covers(&self, me: Agent, place: Vec3) -> bool {
        flat_distance(place, self.centre) < self.radius && self.is_open_to(me, place)
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.caution == other.caution && self.centre.distance(other.centre) < SAME_PLACE
    }

    /// Whether a stretch enters it, or goes deeper into it.
    pub(super) fn is_entered(&self, me: Agent, start: PathPoint, end: Vec3) -> bool {
        let nearest = nearest_on_segment(self.centre, start.position, end);
        let depth = flat_distance(nearest, self.centre);
        let is_met = || match start.starts_link {
            true => (nearest.y - self.centre.y).abs() < SAME_STOREY,
            false => self.is_open_to(me, nearest),
        };
        depth
            < self
                .radius
                .min(flat_distance(start.position, self.centre) - LEEWAY)
            && is_met()
    }

    fn is_open_to(&self, me: Agent, place: Vec3) -> bool {
        let (ground, layers) = (me.ground(), me.layers());
        let on_mesh = |at| {
            ground
                .footing(at, layers)
                .or_else(|| ground.nearest(at, BERTH, layers))
        };
        // Ground that is not known hides nothing.
        let is_walled_off = |(from, to)| {
            ground
                .walk(from, to, layers)
                .is_some_and(|end| flat_distance(end, to) > BERTH)
        };
        (place.y - self.centre.y).abs() < SAME_STOREY
            && !on_mesh(self.centre)
                .zip(Some(place))
                .is_some_and(is_walled_off)
    }
}

/// Gives him a new list. If it differs from the old, what he found out about that no longer holds.
pub(super) fn replace(navigator: &mut Navigator, new: impl IntoIterator<Item = Deterrent>) {
    let old = std::mem::replace(&mut navigator.deterrents, Vec::from_iter(new));
    let remains = |was: &Deterrent| navigator.deterrents.iter().any(|it| it.is_same_as(was));
    if old.iter().all(remains) {
        return;
    }
    let is_listed = |choke: &Choke| {
        (navigator.deterrents.iter()).any(|it| it.centre.distance(choke.centre) < it.radius)
    };
    navigator.choke = navigator.choke.filter(is_listed);
    if navigator.blockages.hopeless.take().is_some() || navigator.progress() == Progress::Deterred {
        navigator.replan();
    }
}

/// Bends his path round one, if a few steps in the open will do it. Says whether they did.
pub(super) fn skirt(me: Agent, navigator: &mut Navigator, deterrent: Deterrent) -> bool {
    let (centre, clearance) = (deterrent.centre, deterrent.radius + BERTH);
    let points = Vec::from_iter(
        std::iter::once(PathPoint::at(me.position())).chain(navigator.path.iter().copied()),
    );
    let enters = |leg: &[PathPoint]| deterrent.is_entered(me, leg[0], leg[1].position);
    let Some(first) = points.windows(2).position(enters) else {
        return true;
    };
    let is_clear =
        |&index: &usize| flat_distance(points[index].position, centre) >= deterrent.radius;
    let Some(last) = (first + 1..points.len()).find(is_clear) else {
        return false;
    };
    if points[first..last].iter().any(|point| point.starts_link) {
        return false;
    }
    let (from, to) = (points[first].position, points[last].position);
    let heading = direction(from, to);
    let near_side = right_of(heading) * clearance.copysign(right_of(heading).dot(from - centre));
    let obstructions = Obstructions::of(me, navigator, deterrent.caution);
    let way_by = |side: Vec3| {
        let corners = [-clearance, clearance].map(|along| centre + side + heading * along / 2.0);
        let mut way = vec![PathPoint::at(from)];
        for corner in corners
            .into_iter()
            .filter(|&it| heading.dot(it - from) > 0.0)
            .chain([to])
        {
            let start = *way.last()?;
            let end = me.ground().walk(start.position, corner, me.layers())?;
            if flat_distance(end, corner) > LEEWAY || obstructions.on_leg(start, end).is_some() {
                return None;
            }
            way.push(PathPoint::at(end));
        }
        Some(way)
    };
    let Some(way) = way_by(near_side).or_else(|| way_by(-near_side)) else {
        return false;
    };
    let bent = [&points[1..=first], &way[1..way.len() - 1], &points[last..]].concat();
    navigator.set_path(bent, me.position());
    true
}
