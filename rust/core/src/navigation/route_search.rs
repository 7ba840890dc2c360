//! Finding a way round known blockages out of the engine's own paths, one query at a time.
//!
//! The engine cannot be told to keep off a place. So he asks for paths to chosen places, keeps those
//! that meet no blockage, and from each place reached asks for a path to the end.

use std::collections::VecDeque;

use glam::Vec3;

use super::navigator::reaches;

use crate::PathPoint;
use crate::base::geometry::cheapest;

const MOST_QUERIES: u32 = 200;
const NO_FOOTHOLD: usize = u32::MAX as usize;

/// A place that he knows a clear way to.
#[derive(Clone)]
pub struct Foothold {
    pub(super) place: Vec3,
    /// The whole way from the start.
    pub(super) way: Vec<PathPoint>,
}

/// A path to ask for.
#[derive(Clone, Copy)]
pub struct Leg {
    /// The index of a foothold.
    pub(super) from: usize,
    pub(super) to: Vec3,
    /// The far end of the link that starts at `to`, if one does.
    pub(super) beyond: Option<Vec3>,
}

pub struct RouteSearch {
    pub(super) end: Vec3,
    pub(super) footholds: Vec<Foothold>,
    /// The first is the one being asked for.
    pub(super) untried: VecDeque<Leg>,
    pub(super) failed: Vec<Leg>,
    pub(super) asked: u32,
}

impl RouteSearch {
    /// `places` are tried in order. Each may come with the far end of a link that starts there.
    pub fn new(start: Vec3, end: Vec3, places: impl Iterator<Item = (Vec3, Option<Vec3>)>) -> Self {
        let leg = |(to, beyond)| Leg {
            from: 0,
            to,
            beyond,
        };
        Self {
            end,
            footholds: vec![Foothold {
                place: start,
                way: Vec::new(),
            }],
            untried: places.map(leg).collect(),
            failed: Vec::new(),
            asked: 0,
        }
    }

    /// Adds places to fall back on, each from whichever foothold is then nearest to it.
    pub fn or_else_by(mut self, places: impl Iterator<Item = Vec3>) -> Self {
        self.failed.extend(places.map(|to| Leg {
            from: NO_FOOTHOLD,
            to,
            beyond: None,
        }));
        self
    }

    /// The ends of the next path to ask for, or `None` if it is time to give up.
    pub fn next_query(&mut self) -> Option<(Vec3, Vec3)> {
        if self.untried.is_empty() {
            self.retry_from_nearer();
        }
        let leg = self.untried.front().filter(|_| self.asked < MOST_QUERIES)?;
        self.asked += 1;
        Some((self.footholds.get(leg.from)?.place, leg.to))
    }

    /// Takes the answer to the last query. Gives the whole way, once there is one.
    pub fn receive(
        &mut self,
        path: &[PathPoint],
        is_open: impl Fn(&[PathPoint]) -> bool,
    ) -> Option<Vec<PathPoint>> {
        let leg = self.untried.pop_front()?;
        let (from, is_last) = (self.footholds.get(leg.from)?, leg.to == self.end);
        let points = [&[PathPoint::at(from.place)], path].concat();
        let place = (path.last().map(|end| end.position))
            .filter(|&end| reaches(end, leg.to) && is_open(&points));
        let Some(place) = place else {
            self.failed.extend((!is_last).then_some(leg));
            return None;
        };
        let way = [from.way.as_slice(), path].concat();
        if is_last {
            return Some(way);
        }
        // One who came to a link's end over that link has no need to go back.
        let is_on_way = |far: Vec3| {
            way.iter()
                .any(|it| it.starts_link && reaches(it.position, far))
        };
        for to in leg
            .beyond
            .filter(|&far| !is_on_way(far))
            .into_iter()
            .chain([self.end])
        {
            self.untried.push_front(Leg {
                from: self.footholds.len(),
                to,
                beyond: None,
            });
        }
        self.footholds.push(Foothold { place, way });
        None
    }

    /// Takes up the failed leg that a foothold found since has made shortest.
    fn retry_from_nearer(&mut self) {
        let length = |leg: &Leg| self.footholds[leg.from].place.distance(leg.to);
        let retries = self.failed.iter().enumerate().filter_map(|(index, leg)| {
            let starts = (0..self.footholds.len()).map(|from| Leg { from, ..*leg });
            let nearest = cheapest(starts, length)?;
            (nearest.from != leg.from).then_some((index, nearest))
        });
        if let Some((index, leg)) = cheapest(retries, |(_, leg)| length(leg)) {
            self.failed.swap_remove(index);
            self.untried.push_back(leg);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::blockages::{Blockage, Blockages};
    use super::*;

    /// Searches an open floor, where every path is straight, with a barrier from -5 to 5 along X.
    fn search(places: &[Vec3]) -> Option<Vec<Vec3>> {
        let mut blocked = Blockages::default();
        blocked.meet(Blockage::barrier(Vec3::X * -5.0, Vec3::X * 5.0, 0.0, 9.0));
        let mut search = RouteSearch::new(Vec3::Z, -Vec3::Z, places.iter().map(|&to| (to, None)));
        let is_open = |way: &[PathPoint]| {
            way.windows(2)
                .all(|leg| blocked.on_leg(leg[0], leg[1].position).is_none())
        };
        while let Some((from, to)) = search.next_query() {
            if let Some(way) = search.receive(&[from, to].map(PathPoint::at), is_open) {
                let mut corners = Vec::from_iter(way.iter().map(|point| point.position));
                corners.dedup();
                return Some(corners);
            }
        }
        None
    }

    #[test]
    fn a_place_that_is_out_of_reach_at_first_is_reached_from_another() {
        let (near, far) = (Vec3::new(6.0, 0.0, 3.0), Vec3::new(6.0, 0.0, -3.0));
        assert_eq!(
            search(&[far, near]),
            Some(vec![Vec3::Z, near, far, -Vec3::Z])
        );
    }

    #[test]
    fn it_gives_up_when_no_place_helps() {
        assert_eq!(search(&[Vec3::Z * 4.0, Vec3::Z * -4.0]), None);
    }
}
