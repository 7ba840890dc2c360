//! Taking another way when his path leads through a blockage that he knows of, out of bounds, or into danger.

use std::f32::consts::TAU;

use glam::Vec3;

use super::deterrents::{Caution, Choke, Deterrent, skirt};
use super::obstructions::{Obstruction, Obstructions};
use super::route_search::RouteSearch;
use super::{Links, Navigator, Progress};
use crate::agent::Agent;
use crate::base::geometry::{by_cost, turned};
use crate::queries::{Purpose, Queries};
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
const MOST_CORNERS: usize = 12;
/// The corners of a boundary serve for the smaller circles.
const FIRST_RING_ROUND_A_BOUNDARY: usize = 2;
/// This near a boundary with no way round, he stops.
const AT_THE_BOUNDARY: f32 = 1.2;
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
    let is_free = navigator.blockages.known.is_empty() && navigator.deterrents.is_empty();
    if (is_free && me.bounds().is_none()) || navigator.awaiting_path {
        return;
    }
    if matches!(navigator.way_round, WayRound::Direct) {
        navigator.blockages.forget_old(me.now);
    }
    let (here, Some(goal), Some(end)) = (
        me.position(),
        navigator.planned_for,
        navigator.corners().last(),
    ) else {
        return;
    };
    (navigator.blockages.hopeless).take_if(|old| !is_same_goal(*old, goal, here.distance(goal)));
    if let Some(Obstruction::Deterrent(deterrent)) =
        Obstructions::of(me, navigator, Caution::Skirt).ahead()
        && skirt(me, navigator, deterrent)
    {
        navigator.way_round = WayRound::Following;
        return;
    }
    let ends_in_one = (navigator.deterrents.iter())
        .any(|it| it.caution >= Caution::GoRound && it.covers(me, end));
    let has_hope = navigator.blockages.hopeless.is_none() && !ends_in_one;
    let least_caution = if has_hope {
        Caution::GoRound
    } else {
        Caution::KeepOut
    };
    let Some(obstruction) = Obstructions::of(me, navigator, least_caution).ahead() else {
        return;
    };
    if let Obstruction::Deterrent(deterrent) = obstruction {
        navigator.choke = Some(Choke {
            centre: deterrent.centre,
            goal,
            is_only_way: !has_hope,
        });
    }
    if has_hope {
        let search = search_round(me, &obstruction, end, links);
        navigator.path.clear();
        ask(me, navigator, Box::new(search), queries);
    } else if is_up_against(me, &obstruction) {
        let is_deterred = matches!(obstruction, Obstruction::Deterrent(_));
        navigator.end(
            if is_deterred {
                Progress::Deterred
            } else {
                Progress::Stuck
            },
            here,
            me.now,
        );
    }
}

fn is_up_against(me: Agent, obstruction: &Obstruction) -> bool {
    match obstruction {
        Obstruction::Blockage(blockage) => {
            blockage.was_just_tried(me.now) && blockage.distance_to(me.position()) < AT_THE_BLOCKAGE
        }
        Obstruction::Boundary(place) => place.distance(me.position()) < AT_THE_BOUNDARY,
        Obstruction::Deterrent(it) => {
            it.centre.distance(me.position()) < it.radius + AT_THE_BOUNDARY
        }
    }
}

/// Takes the answer to one of a search's queries.
pub fn receive(me: Agent, navigator: &mut Navigator, answer: &PathAnswer, queries: &mut Queries) {
    let WayRound::Seeking(mut search) = std::mem::take(&mut navigator.way_round) else {
        return;
    };
    let path = answer.sound_points().unwrap_or_default();
    let obstructions = Obstructions::of(me, navigator, Caution::GoRound);
    match search.receive(path, |way| {
        obstructions.first_on(way.iter().copied()).is_none()
    }) {
        Some(way) => {
            navigator.follow(me, tighten(me, way, obstructions));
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
    let request = navigator.request;
    queries.ask_path(Purpose::Path { request }, query);
}

fn is_same_goal(old: Vec3, new: Vec3, way_left: f32) -> bool {
    old.distance(new) <= (way_left * GOAL_TOLERANCE).max(1.0)
}

/// Tries the ends of other links, and places all round the obstruction, the least out of his way first.
fn search_round(me: Agent, obstruction: &Obstruction, end: Vec3, links: &Links) -> RouteSearch {
    let here = me.position();
    let length = |&(place, _): &(Vec3, Option<Vec3>)| here.distance(place) + place.distance(end);
    let link_ends = links.ends().flat_map(|[a, b]| [(a, Some(b)), (b, Some(a))]);
    let mut places = by_cost(
        link_ends.filter(|it| me.is_in_bounds(it.0)).collect(),
        length,
    );
    places.truncate(MOST_LINK_ENDS);
    let mut fallbacks = Vec::new();
    match *obstruction {
        Obstruction::Blockage(blockage) => {
            places.extend(rings(me, blockage.centre(), end, &RINGS).map(|place| (place, None)));
        }
        Obstruction::Deterrent(Deterrent { centre, .. }) => {
            places.extend(rings(me, centre, end, &RINGS[1..]).map(|place| (place, None)));
        }
        Obstruction::Boundary(place) => {
            let corners = me
                .bounds()
                .into_iter()
                .flat_map(|bounds| bounds.corners(place.y));
            let mut corners = by_cost(corners.collect(), |corner| corner.distance(place));
            // Every other corner of a round outline is enough.
            let step = corners.len().div_ceil(MOST_CORNERS).min(2);
            corners = corners
                .into_iter()
                .step_by(step.max(1))
                .take(MOST_CORNERS)
                .collect();
            let on_mesh = |corner| me.ground().nearest(corner, AT_THE_BOUNDARY, me.layers());
            places.extend(
                corners
                    .into_iter()
                    .filter_map(on_mesh)
                    .map(|corner| (corner, None)),
            );
            fallbacks.extend(rings(me, place, end, &RINGS[FIRST_RING_ROUND_A_BOUNDARY..]));
        }
    }
    RouteSearch::new(here, end, by_cost(places, length).into_iter())
        .or_else_by(fallbacks.into_iter())
}

fn rings(me: Agent, centre: Vec3, end: Vec3, rings: &[(f32, u32)]) -> impl Iterator<Item = Vec3> {
    let (ground, layers) = (me.ground(), me.layers());
    let start = ground.nearest(me.position(), 2.0, layers);
    let places = rings.iter().flat_map(move |&(radius, count)| {
        (0..count).filter_map(move |index| {
            let angle = index as f32 * TAU / count as f32;
            let place = centre + turned(Vec3::X, angle) * radius;
            let Some(start) = start else {
                return Some(place);
            };
            // A path to an island, such as the top of a wall, is the dearest query of all.
            (ground.nearest(place, (radius / 2.0).min(LONGEST_SNAP), layers))
                .filter(|&place| ground.are_joined(start, place) || ground.are_joined(end, place))
        })
    });
    places.filter(move |&place| me.is_in_bounds(place))
}

/// Drops the corners that are only there because the way was pieced together.
fn tighten(me: Agent, way: Vec<PathPoint>, obstructions: Obstructions) -> Vec<PathPoint> {
    let mut tight: Vec<PathPoint> = Vec::with_capacity(way.len());
    for next in way {
        while let [.., before, corner] = tight[..]
            && !before.starts_link
            && !corner.starts_link
            && obstructions.on_leg(before, next.position).is_none()
            && (me.ground()).is_straight_walk(before.position, next.position, me.layers())
        {
            tight.pop();
        }
        tight.push(next);
    }
    tight
}
