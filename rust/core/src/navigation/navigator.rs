//! One unit's destination and path, and his progress along it from step to step.

use std::collections::VecDeque;

use glam::Vec3;

use super::blockages::{Blockage, Blockages};
use super::crossing::{Crossing, Stage};
use super::deterrents::{Choke, Deterrent};
use super::shortcuts::is_stranded;
use super::stuck::StuckWatch;
use super::way_round::WayRound;
use crate::agent::Agent;
use crate::base::geometry::{SAME_STOREY, direction, flat_distance, nearest_on_segment};
use crate::{OrderFailure, PathAnswer, PathPoint, Time};

/// A path that ends further than this from its goal did not get there.
const NEAR_ENOUGH: f32 = 1.5;
/// Up to this far he walks straight if the ground allows. Longer paths may have travel costs.
pub(super) const LONGEST_SHORTCUT: f32 = 8.0;
pub(super) const CORNER_REACHED: f32 = 0.15;
const END_REACHED: f32 = 0.05;
/// A man with momentum does not turn back for a corner that he has missed by less than this.
const CORNER_MISSED: f32 = 0.6;
const SAMPLE_SPACING: f32 = 2.0;
const MOST_SAMPLES: usize = 24;
/// The pause before asking again for a path that the engine could not yet give.
const RETRY_TIME: Time = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Destination {
    pub position: Vec3,
    pub speed: f32,
    /// Within this distance he stops short rather than shift someone who is in the way.
    pub slack: f32,
}

impl Destination {
    pub(super) const USUAL_SLACK: f32 = 1.0;

    pub fn new(position: Vec3, speed: f32) -> Self {
        Self {
            position,
            speed,
            slack: Self::USUAL_SLACK,
        }
    }

    pub fn loosely(self, slack: f32) -> Self {
        Self { slack, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Underway,
    Arrived,
    /// He is as near as any path leads.
    Unreachable,
    /// Something that the navigation mesh does not show is in the way.
    Stuck,
    /// The only way on leads into danger.
    Deterred,
}

impl Progress {
    pub fn is_over(self) -> bool {
        self != Self::Underway
    }

    pub fn has_failed(self) -> bool {
        matches!(self, Self::Unreachable | Self::Stuck | Self::Deterred)
    }

    /// Why a man who was sent to `place`, and ended so, is not there.
    pub fn shortfall(self, me: Agent, place: Vec3) -> Option<OrderFailure> {
        match self {
            Self::Underway => None,
            Self::Stuck | Self::Deterred => Some(OrderFailure::Blocked),
            _ if !me.is_in_bounds(place) => Some(OrderFailure::OutOfBounds),
            Self::Unreachable => Some(OrderFailure::Unreachable),
            Self::Arrived => None,
        }
    }
}

/// How and where a journey ended.
#[derive(Clone, Copy)]
pub struct Ending {
    pub progress: Progress,
    pub position: Vec3,
    pub time: Time,
}

/// The end of a path that fell short, and the goal that it was for.
#[derive(Clone, Copy)]
pub struct DeadEnd {
    pub end: Vec3,
    pub beyond: Vec3,
}

#[derive(Default)]
pub struct Navigator {
    pub(super) destination: Option<Destination>,
    /// The goal that the path, the ending or the open request is for.
    pub(super) planned_for: Option<Vec3>,
    pub(super) path: VecDeque<PathPoint>,
    /// The start of the stretch that he is on.
    pub(super) last_corner: Vec3,
    pub(super) ending: Option<Ending>,
    pub(super) dead_end: Option<DeadEnd>,
    pub(super) request: u32,
    pub(super) awaiting_path: bool,
    pub(super) next_request: Time,
    pub(super) announced: Option<Vec3>,
    pub(super) watch: StuckWatch,
    /// Where his feet will be at the far end of the link that he is crossing.
    pub(super) link_exit: Option<Vec3>,
    pub(super) lacks_mesh: bool,
    /// He keeps his path but stands, as at an obstacle.
    pub(super) paused: bool,
    pub(super) crossing: Option<Crossing>,
    pub(super) blockages: Blockages,
    pub(super) way_round: WayRound,
    /// He does not get down from a small island.
    pub(super) keeps_perch: bool,
    pub(super) deterrents: Vec<Deterrent>,
    pub(super) choke: Option<Choke>,
}

/// Where his path takes him this step.
pub(super) enum Stride {
    Walk(Vec3),
    EnterLink { from: Vec3, to: Vec3 },
    CrossLink(Vec3),
}

impl Navigator {
    pub fn destination(&self) -> Option<Vec3> {
        self.destination
            .filter(|_| self.ending.is_none())
            .map(|goal| goal.position)
    }

    pub fn progress(&self) -> Progress {
        self.ending
            .map_or(Progress::Underway, |ending| ending.progress)
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.path.iter().map(|point| point.position)
    }

    /// The stretches from `position` to the goal, with any gap that the path leaves at its end.
    pub fn stretches_ahead(&self, position: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        let ends = self
            .corners()
            .chain(self.planned_for.filter(|_| !self.awaiting_path));
        std::iter::once(position).chain(ends.clone()).zip(ends)
    }

    /// The length of the path to `wanted`, or infinity if it falls short. `None` until it is known.
    pub fn path_length(&self, position: Vec3, wanted: Vec3) -> Option<f32> {
        let goal = self.planned_for.filter(|_| !self.awaiting_path)?;
        if wanted.distance(goal) > NEAR_ENOUGH {
            return None;
        }
        let gets_there = reaches(self.corners().last().unwrap_or(position), goal);
        let length = self
            .stretches_ahead(position)
            .map(|(from, to)| from.distance(to))
            .sum();
        Some(if gets_there { length } else { f32::INFINITY })
    }

    /// Whether the path of his present journey is known to fall short, or to be a long way round.
    pub fn is_journey_longer_than(&self, position: Vec3, metres: f32) -> bool {
        let length = self
            .destination
            .and_then(|goal| self.path_length(position, goal.position));
        length.is_some_and(|length| length > metres)
    }

    /// Places at short intervals along the first part of his path.
    pub fn places_ahead(&self, position: Vec3) -> impl Iterator<Item = Vec3> + '_ {
        let places = self.stretches_ahead(position).flat_map(|(from, to)| {
            let count = (from.distance(to) / SAMPLE_SPACING).ceil() as usize;
            (1..=count).map(move |step| from.lerp(to, step as f32 / count as f32))
        });
        places.take(MOST_SAMPLES)
    }

    /// Whether he is waiting for there to be a navigation mesh.
    pub fn lacks_mesh(&self) -> bool {
        self.lacks_mesh
    }

    /// The corner that he is walking to, unless he stands.
    pub fn next_corner(&self) -> Option<Vec3> {
        self.corners().next().filter(|_| !self.stands())
    }

    /// His dealings with the described link that he is at.
    pub fn crossing(&self) -> Option<&Crossing> {
        self.crossing.as_ref()
    }

    pub fn blockages(&self) -> &[Blockage] {
        self.blockages.known()
    }

    pub fn deterrents(&self) -> &[Deterrent] {
        &self.deterrents
    }

    pub fn choke(&self) -> Option<Choke> {
        self.choke
    }

    /// Where his path ends, if that is known to be short of `wanted`.
    pub fn dead_end_toward(&self, position: Vec3, wanted: Vec3) -> Option<Vec3> {
        let falls_short =
            self.path_length(position, wanted)?.is_infinite() && !self.is_going_round();
        let is_cut_off = matches!(self.progress(), Progress::Underway | Progress::Unreachable);
        (falls_short && is_cut_off).then(|| self.corners().last().unwrap_or(position))
    }

    pub fn is_seeking_way_round(&self) -> bool {
        matches!(self.way_round, WayRound::Seeking(_))
    }

    pub fn is_going_round(&self) -> bool {
        matches!(self.way_round, WayRound::Following)
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        self.crossing.as_ref().map(Crossing::stage)
    }

    fn stands(&self) -> bool {
        self.paused || matches!(self.stage(), Some(Stage::Waiting | Stage::Barred))
    }

    pub fn is_on_link(&self) -> bool {
        self.link_exit.is_some()
    }

    pub(super) fn is_on_described_link(&self) -> bool {
        self.stage().is_some_and(Stage::is_on_link)
    }

    /// Where he stepped on the link that he is crossing, and where he will step off.
    pub fn link_ends(&self) -> Option<[Vec3; 2]> {
        Some([self.last_corner, self.link_exit?])
    }

    /// Drops the journey, though he still finishes crossing a link.
    pub(super) fn stop(&mut self) {
        if self.destination.take().is_some() {
            self.replan();
            self.path.clear();
            (self.announced, self.lacks_mesh) = (None, false);
        }
    }

    /// Has a new path found, while he keeps to the old one.
    pub(super) fn replan(&mut self) {
        (self.planned_for, self.ending, self.awaiting_path) = (None, None, false);
        self.way_round = WayRound::Direct;
    }

    pub fn awaits(&self, request: u32) -> bool {
        self.awaiting_path && request == self.request
    }

    pub(super) fn receive(&mut self, me: Agent, request: u32, answer: &PathAnswer) {
        if !self.awaits(request) {
            return;
        }
        self.awaiting_path = false;
        match answer.sound_points() {
            Some(points) => {
                let ends = points.last().map(|end| end.position).zip(self.planned_for);
                if let Some((end, beyond)) = ends.filter(|&(end, goal)| !reaches(end, goal)) {
                    self.dead_end = Some(DeadEnd { end, beyond });
                }
                self.follow(me, points.iter().copied());
            }
            None => {
                (self.planned_for, self.next_request, self.lacks_mesh) =
                    (None, me.now + RETRY_TIME, true)
            }
        }
    }

    pub(super) fn end(&mut self, progress: Progress, position: Vec3, now: Time) {
        self.path.clear();
        (self.awaiting_path, self.link_exit, self.last_corner) = (false, None, position);
        self.way_round = WayRound::Direct;
        self.planned_for = self
            .planned_for
            .or(self.destination.map(|goal| goal.position));
        self.ending = Some(Ending {
            progress,
            position,
            time: now,
        });
    }

    pub(super) fn follow(&mut self, me: Agent, points: impl IntoIterator<Item = PathPoint>) {
        let position = me.position();
        self.set_path(points, position);
        // He has walked on since he asked, and turns back for the start only to regain the mesh.
        let is_behind = |start: &mut PathPoint| {
            !start.starts_link && flat_distance(start.position, position) < 1.0 && !is_stranded(me)
        };
        if self.path.len() > 1
            && let Some(start) = self.path.pop_front_if(is_behind)
        {
            self.last_corner = start.position;
        }
    }

    pub(super) fn set_path(&mut self, points: impl IntoIterator<Item = PathPoint>, position: Vec3) {
        self.path.clear();
        self.path.extend(points);
        self.last_corner = position;
        (self.ending, self.awaiting_path, self.lacks_mesh) = (None, false, false);
    }

    /// Keeps the first `corners` of his path, and goes straight on from there to a new goal.
    pub(super) fn redirect(&mut self, corners: usize, end: Vec3, goal: Vec3) {
        self.path.truncate(corners);
        self.path.push_back(PathPoint::at(end));
        self.planned_for = Some(goal);
    }

    /// The nearest point of the stretch that he has been pushed off.
    pub(super) fn rejoining_point(&self, position: Vec3) -> Option<Vec3> {
        Some(nearest_on_segment(
            position,
            self.last_corner,
            self.path.front()?.position,
        ))
    }

    pub(super) fn off_track(&self, position: Vec3) -> f32 {
        flat_distance(
            position,
            self.rejoining_point(position).unwrap_or(self.last_corner),
        )
    }

    pub(super) fn stride(&mut self, me: Agent, delta: f32) -> Stride {
        let (position, now) = (me.position(), me.now);
        let speed = self.destination.map_or(1.0, |goal| goal.speed);
        if let Some(exit) = self.link_exit {
            if matches!(self.stage(), Some(Stage::Entered | Stage::Held)) {
                return Stride::CrossLink(Vec3::ZERO);
            }
            if position.distance(exit) > CORNER_REACHED {
                return Stride::CrossLink(((exit - position) / delta).clamp_length_max(speed));
            }
            self.link_exit = None;
        }
        // Off one described link he waits a step, since the next may start at the same spot.
        if self.stands() || self.is_on_described_link() {
            return Stride::Walk(Vec3::ZERO);
        }
        while let Some(&corner) = self.path.front() {
            let distance = flat_distance(position, corner.position);
            let has_overshot = me.profile.acceleration > 0.0
                && (corner.position - position).dot(direction(self.last_corner, corner.position))
                    < 0.0;
            let reach = match (self.path.len(), has_overshot) {
                (1, false) => END_REACHED,
                (1, true) | (_, false) => CORNER_REACHED,
                (_, true) => CORNER_MISSED,
            };
            if distance > reach {
                return Stride::Walk(
                    direction(position, corner.position) * speed.min(distance / delta),
                );
            }
            self.path.pop_front();
            self.last_corner = corner.position;
            match self.path.front() {
                Some(exit) if corner.starts_link => {
                    self.link_exit =
                        Some(exit.position + Vec3::Y * (position.y - corner.position.y));
                    if let Some(crossing) = &mut self.crossing {
                        (crossing.stage, crossing.start) = (Stage::Entered, position);
                    }
                    return Stride::EnterLink {
                        from: corner.position,
                        to: exit.position,
                    };
                }
                Some(_) => {}
                None => self.finish(corner.position, position, now),
            }
        }
        Stride::Walk(Vec3::ZERO)
    }

    fn finish(&mut self, end: Vec3, position: Vec3, now: Time) {
        match self.planned_for.filter(|_| !self.awaiting_path) {
            // He has dropped to another storey on the way.
            Some(_) if (end.y - position.y).abs() > SAME_STOREY => self.replan(),
            Some(goal) if reaches(end, goal) => self.end(Progress::Arrived, position, now),
            Some(_) => self.end(Progress::Unreachable, position, now),
            None => {}
        }
    }
}

pub(super) fn reaches(end: Vec3, goal: Vec3) -> bool {
    flat_distance(end, goal) <= NEAR_ENOUGH && (end.y - goal.y).abs() <= SAME_STOREY
}
