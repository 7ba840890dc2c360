//! One node that places regions, where it stands, and where the map still has it.

use std::cell::OnceCell;
use std::collections::VecDeque;

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Area, Placement, Shift, Time};

use super::extent::{Extent, OUTWARD};
use super::ways::{AT_REST, Ways};
use crate::space::{NavigationMap, NodeHandle};

/// A path may be found over a platform as it passes. Such paths are dropped this often, in seconds.
const CLOSING_INTERVAL: Time = 2.0;
/// The most moves by which the map can be found to lag.
const LONGEST_TRAIL: usize = 256;
/// From this many metres away, a region's nearest point is its furthest vertex in that direction.
const FAR_AWAY: f32 = 1e5;

struct Journey {
    /// The ground that it has covered since paths over it were last dropped.
    swept: Area,
    closed_at: Time,
    moved_at: Time,
}

pub struct Platform {
    node: NodeHandle,
    placement: Placement,
    /// Each of its regions, and whether that is switched on.
    regions: IndexMap<Rid, (Extent, bool)>,
    extent: OnceCell<Extent>,
    moves: u32,
    journey: Option<Journey>,
    /// Where it stood before, the oldest first, as far back as the map may have it.
    trail: VecDeque<Placement>,
    /// A version of the map, and where that has it.
    mapped: Option<(u32, Placement)>,
}

impl Platform {
    pub fn new(owner: InstanceId, map: &dyn NavigationMap) -> Option<Self> {
        let node = NodeHandle::of(owner)?;
        Some(Self {
            placement: placement_of(&node, map)?,
            node,
            regions: IndexMap::new(),
            extent: OnceCell::new(),
            moves: 0,
            journey: None,
            trail: VecDeque::new(),
            mapped: None,
        })
    }

    pub fn placement(&self) -> Placement {
        self.placement
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn is_under_way(&self) -> bool {
        self.journey.is_some()
    }

    pub fn may_lag(&self) -> bool {
        !self.trail.is_empty()
    }

    pub fn is_switched_on(&self) -> bool {
        self.regions.values().any(|&(_, is_on)| is_on)
    }

    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    pub fn insert(&mut self, region: Rid, extent: Extent, is_on: bool) {
        self.regions.insert(region, (extent, is_on));
        self.extent.take();
    }

    pub fn remove(&mut self, region: Rid) {
        self.regions.swap_remove(&region);
        self.extent.take();
    }

    pub fn extent(&self) -> Extent {
        *self.extent.get_or_init(|| {
            let extents = self.regions.values().map(|&(extent, _)| extent);
            extents
                .reduce(Extent::union)
                .expect("an empty platform is dropped")
        })
    }

    /// As the simulation takes it, but for its regions.
    pub fn describe(&self) -> squad_ai_core::Platform {
        squad_ai_core::Platform {
            placement: self.placement,
            bounds: self.extent().bounds,
            regions: Vec::new(),
            has_moved: self.moves > 0,
        }
    }

    /// Where its node is, if that is somewhere else.
    pub fn destination(&self, map: &dyn NavigationMap) -> Option<Placement> {
        placement_of(&self.node, map).filter(|&to| to != self.placement)
    }

    pub fn is_jump(&self, to: Placement) -> bool {
        let centre = self.placement.to_world(self.extent().centre());
        Shift::between(self.placement, to).is_jump_at(centre)
    }

    /// `ways` is `None` when all ground moves, since no path can then be left behind.
    pub fn move_to(&mut self, to: Placement, ways: Option<&mut Ways>, now: Time) {
        let (area, is_jump) = (self.extent().area(self.placement), self.is_jump(to));
        let journey = self.journey.get_or_insert(Journey {
            swept: Area::EMPTY,
            closed_at: Time::NEG_INFINITY,
            moved_at: now,
        });
        journey.moved_at = now;
        if let Some(ways) = ways {
            journey.swept = journey.swept.union(area);
            if is_jump || now - journey.closed_at >= CLOSING_INTERVAL {
                ways.close(std::mem::replace(&mut journey.swept, Area::EMPTY));
                journey.closed_at = now;
            }
        }
        if self.trail.len() == LONGEST_TRAIL {
            self.trail.pop_front();
        }
        self.trail
            .push_back(std::mem::replace(&mut self.placement, to));
        self.moves = self.moves.wrapping_add(1);
    }

    /// Says whether it has just come to rest, which is when it opens ways.
    pub fn settle(&mut self, ways: &mut Ways, now: Time) -> bool {
        let Some(journey) = self.journey.take_if(|it| now - it.moved_at >= AT_REST) else {
            return false;
        };
        if journey.swept != Area::EMPTY {
            ways.close(journey.swept);
        }
        ways.open(self.extent().area(self.placement));
        true
    }

    /// Takes a place on it as the map has it to where that place is now. `None` if they agree.
    pub fn lag(&mut self, map: &dyn NavigationMap) -> Option<Shift> {
        if !self.may_lag() {
            return None;
        }
        let version = map.map_version();
        if self.mapped.is_none_or(|(known, _)| known != version) {
            self.trail.drain(..self.find_on_map(map)?);
            self.mapped = Some((version, *self.trail.front().unwrap_or(&self.placement)));
        }
        let (_, mapped) = self.mapped?;
        (mapped != self.placement).then(|| Shift::between(mapped, self.placement))
    }

    /// The index in the trail of where the map has it, or the trail's length if it is up to date.
    /// The server does not say, so it is asked where one vertex is.
    fn find_on_map(&self, map: &dyn NavigationMap) -> Option<usize> {
        let mut regions = self.regions.iter().filter(|(_, (_, is_on))| *is_on);
        let (region, landmark) =
            regions.find_map(|(&rid, (extent, _))| Some((rid, extent.landmark?)))?;
        let found = map.nearest_on(
            region,
            self.placement.to_world(landmark + OUTWARD * FAR_AWAY),
        )?;
        let error = |placement: &Placement| placement.to_world(landmark).distance(found);
        let errors = self.trail.iter().map(error).enumerate().rev();
        let best = errors.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(match best.1 < error(&self.placement) / 2.0 {
            true => best.0,
            false => self.trail.len(),
        })
    }
}

fn placement_of(node: &NodeHandle, map: &dyn NavigationMap) -> Option<Placement> {
    map.transform_of(node)
        .filter(|it| it.is_finite())
        .map(Placement::of)
}
