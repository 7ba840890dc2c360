//! Taking another way when his path leads through a blockage that he knows of.

use std::f32::consts::TAU;

use glam::Vec3;

use super::blockages::{Blockage, Blockages};
use super::route_search::RouteSearch;
use super::{Links, Navigator, Progress};
use crate::agent::Agent;
use crate::base::geometry::{by_cost, turned};
use crate::queries::Queries;
use crate::{PathAnswer, PathPoint, PathQuery, Ticket};

/// He tries places on circles about the blockage: each one's radius, and how many places.
const RINGS: [(f32, u32); 6] = [
    (3.0, 8),
    (6.0, 8),
    (12.0, 12),
    (20.0, 16),
    (30.0, 16),
    (48.0, 12),
];
/// The furthest that a place is moved to put it on the mesh.
const LONGEST_SNAP: f32 = 10.0;
const MOST_LINK_ENDS: usize = 24;
/// This near a blockage with no way round, he has come as far as he can.
const AT_THE_BLOCKAGE: f32 = 5.0;
/// A way round serves for any goal that is within this share of its length from its own.
const GOAL_TOLERANCE: f32 = 0.25;

#[derive(Default)]
pub enum WayRound {
    #[default]
    Direct,
    Seeking(Box<RouteSearch>),
    Following,
}

/// Whether he has a way round that still serves, or is looking for one. The planner knows of no
/// blockage, and would trade it for the straight way.
pub fn is_in_hand(me: Agent, navigator: &mut Navigator, goal: Vec3) -> bool {
    if matches!(navigator.way_round, WayRound::Direct) {
        return false;
    }
    let left = (navigator.stretches_ahead(me.position())).map(|(from, to)| from.distance(to));
    let left = left.sum::<f32>().max(me.position().distance(goal));
    let serves = (navigator.planned_for).is_some_and(|old| is_same_goal(old, goal, left));
    if !serves {
        navigator.replan();
    }
    serves
}

/// Holds his path against what he knows, wherever the path came from.
pub fn review(me: Agent, navigator: &mut Navigator, links: &Links, queries: &mut Queries) {
    if navigator.blockages.known.is_empty() || navigator.awaiting_path {
        return;
    }
    if matches!(navigator.way_round, WayRound::Direct) {
        navigator.blockages.forget_old(me.now);
    }
    let here = me.position();
    let path = std::iter::once(PathPoint::at(here)).chain(navigator.path.iter().copied());
    let (Some(blockage), Some(goal), Some(end)) = (
        navigator.blockages.first_on(path),
        navigator.planned_for,
        navigator.corners().last(),
    ) else {
        return;
    };
    let hopeless = &mut navigator.blockages.hopeless;
    hopeless.take_if(|old| !is_same_goal(*old, goal, here.distance(goal)));
    if hopeless.is_none() {
        let search = RouteSearch::new(here, end, places_to_try(me, &blockage, end, links));
        navigator.path.clear();
        ask(me, navigator, Box::new(search), queries);
    } else if blockage.was_just_tried(me.now) && blockage.distance_to(here) < AT_THE_BLOCKAGE {
        navigator.end(Progress::Stuck, here, me.now);
    }
}

/// Takes the answer to one of a search's queries.
pub fn receive(me: Agent, navigator: &mut Navigator, answer: &PathAnswer, queries: &mut Queries) {
    let WayRound::Seeking(mut search) = std::mem::take(&mut navigator.way_round) else {
        return;
    };
    let path = answer.sound_points().unwrap_or_default();
    match search.receive(path, &navigator.blockages) {
        Some(way) => {
            navigator.follow(tighten(me, way, &navigator.blockages), me.position());
            navigator.way_round = WayRound::Following;
        }
        None => ask(me, navigator, search, queries),
    }
}

/// With nothing left to ask, he takes the straight way after all, to try the blockage again.
fn ask(me: Agent, navigator: &mut Navigator, mut search: Box<RouteSearch>, queries: &mut Queries) {
    let Some((from, to)) = search.next_query() else {
        navigator.blockages.hopeless = navigator.planned_for;
        return navigator.replan();
    };
    navigator.request = navigator.request.wrapping_add(1);
    (navigator.awaiting_path, navigator.way_round) = (true, WayRound::Seeking(search));
    let query = PathQuery {
        ticket: Ticket::default(),
        unit: me.id,
        from,
        to,
        layers: me.layers(),
    };
    queries.ask_path(navigator.request, query);
}

fn is_same_goal(old: Vec3, new: Vec3, way_left: f32) -> bool {
    old.distance(new) <= (way_left * GOAL_TOLERANCE).max(1.0)
}

/// The ends of other links, and places all round the blockage, the least out of his way first.
fn places_to_try(
    me: Agent,
    blockage: &Blockage,
    end: Vec3,
    links: &Links,
) -> impl Iterator<Item = (Vec3, Option<Vec3>)> {
    let (here, ground, layers) = (me.position(), me.ground(), me.layers());
    let length = |&(place, _): &(Vec3, Option<Vec3>)| here.distance(place) + place.distance(end);
    let link_ends = links.ends().flat_map(|[a, b]| [(a, Some(b)), (b, Some(a))]);
    let mut places = by_cost(link_ends.collect(), length);
    places.truncate(MOST_LINK_ENDS);

    let start = ground.nearest(here, 2.0, layers);
    for (radius, count) in RINGS {
        let ring = (0..count).filter_map(|index| {
            let angle = index as f32 * TAU / count as f32;
            let place = blockage.centre() + turned(Vec3::X, angle) * radius;
            let Some(start) = start else {
                return Some(place);
            };
            // A path to an island, such as the top of a wall, is the dearest query of all.
            (ground.nearest(place, (radius / 2.0).min(LONGEST_SNAP), layers))
                .filter(|&place| ground.are_joined(start, place) || ground.are_joined(end, place))
        });
        places.extend(ring.map(|place| (place, None)));
    }
    by_cost(places, length).into_iter()
}

/// Drops the corners that are only there because the way was pieced together.
fn tighten(me: Agent, way: Vec<PathPoint>, blockages: &Blockages) -> Vec<PathPoint> {
    let mut tight: Vec<PathPoint> = Vec::with_capacity(way.len());
    for next in way {
        while let [.., before, corner] = tight[..]
            && !before.starts_link
            && !corner.starts_link
            && blockages.on_leg(before, next.position).is_none()
            && (me.ground()).is_straight_walk(before.position, next.position, me.layers())
        {
            tight.pop();
        }
        tight.push(next);
    }
    tight
}
