//! Noticing that ground has moved, in the frame in which the game moves it.
//!
//! The map hears of a move some frames late, and the bodies on it cannot wait for that. So each
//! node that places regions is read in every frame.

use std::collections::HashMap;

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Area, GroundMove, Placement, Time};

use super::part::Part;
use super::platform::Platform;
use super::ways::Ways;
use crate::space::{MapRegion, NavigationMap};
use crate::tree;

/// Metadata that, when false, has a node's regions move from under what is on them.
const CARRIES: &str = "carries_soldiers";

#[derive(Default)]
pub struct Platforms {
    platforms: IndexMap<InstanceId, Platform>,
    /// The platform of each region, or `None` for one that was made on the server.
    owners: HashMap<Rid, Option<InstanceId>>,
    ownerless: usize,
}

/// What the game has done to the platforms in one frame.
#[derive(Default)]
pub struct Moves {
    /// The moves that take things with them, so far without their regions.
    pub carrying: IndexMap<InstanceId, GroundMove>,
    /// The platforms that have moved and taken nothing.
    pub bare: Vec<InstanceId>,
    pub is_whole_level: bool,
    pub has_jump: bool,
}

impl Platforms {
    pub fn iter(&self) -> impl Iterator<Item = (InstanceId, &Platform)> {
        self.platforms
            .iter()
            .map(|(&owner, platform)| (owner, platform))
    }

    pub fn get_mut(&mut self, owner: InstanceId) -> Option<&mut Platform> {
        self.platforms.get_mut(&owner)
    }

    pub fn are_all_the_ground(&self) -> bool {
        self.ownerless == 0
    }

    pub fn is_under_way(&self, owner: Option<InstanceId>) -> bool {
        self.get(owner).is_some_and(Platform::is_under_way)
    }

    pub fn placement_of(&self, part: &Part) -> Placement {
        self.get(part.owner())
            .map(Platform::placement)
            .unwrap_or_default()
    }

    pub fn area_of(&self, part: &Part) -> Area {
        part.extent().area(self.placement_of(part))
    }

    /// Takes in a region that is new or has changed. One that is switched off is kept too, since
    /// a game may do that to a lift for the length of its trip.
    pub fn admit(&mut self, rid: Rid, mut region: MapRegion, map: &dyn NavigationMap) -> Part {
        if self
            .owners
            .get(&rid)
            .is_some_and(|&old| old != region.owner)
        {
            self.remove(rid);
        }
        if let Some(owner) = region.owner.filter(|it| !self.platforms.contains_key(it)) {
            let platform = Platform::new(owner, map);
            region.owner = region.owner.filter(|_| platform.is_some());
            self.platforms
                .extend(platform.map(|platform| (owner, platform)));
        }
        let is_new = self.owners.insert(rid, region.owner).is_none();
        let Some(platform) = region.owner.and_then(|it| self.platforms.get_mut(&it)) else {
            self.ownerless += usize::from(is_new);
            return Part::new(region, Placement::default(), 0);
        };
        let is_on = region.layers != 0;
        let part = Part::new(region, platform.placement(), platform.moves());
        platform.insert(rid, part.extent(), is_on && part.polygon_count() != Some(0));
        part
    }

    pub fn remove(&mut self, rid: Rid) {
        match self.owners.remove(&rid) {
            Some(Some(owner)) => {
                self.platforms[&owner].remove(rid);
                if self.platforms[&owner].is_empty() {
                    self.platforms.swap_remove(&owner);
                }
            }
            Some(None) => self.ownerless -= 1,
            None => {}
        }
    }

    /// Brings each platform to where its node is.
    pub fn follow(&mut self, map: &dyn NavigationMap, ways: &mut Ways, now: Time) -> Moves {
        let (mut found, mut is_whole_level) = (Vec::new(), self.are_all_the_ground());
        for (&owner, platform) in &self.platforms {
            match platform.destination(map) {
                Some(to) => found.push((owner, to, carries(owner))),
                None => is_whole_level = is_whole_level && !platform.is_switched_on(),
            }
        }
        is_whole_level &= found.iter().all(|&(.., carries)| carries);
        let mut moves = Moves {
            is_whole_level,
            ..Moves::default()
        };
        for (owner, to, carries) in found {
            let platform = &mut self.platforms[&owner];
            let is_jump = platform.is_jump(to);
            // One that is switched off and put elsewhere is a chunk that is being used again.
            if carries && (!is_jump || platform.is_switched_on()) {
                let platform = platform.describe();
                moves.carrying.insert(owner, GroundMove { platform, to });
                moves.has_jump |= is_jump;
            } else {
                moves.bare.push(owner);
            }
            platform.move_to(to, (!is_whole_level).then_some(ways), now);
        }
        moves
    }

    /// Says whether any platform has just come to rest.
    pub fn settle(&mut self, ways: &mut Ways, now: Time) -> bool {
        (self.platforms.values_mut()).fold(false, |any, platform| platform.settle(ways, now) | any)
    }

    fn get(&self, owner: Option<InstanceId>) -> Option<&Platform> {
        self.platforms.get(&owner?)
    }
}

fn carries(owner: InstanceId) -> bool {
    tree::node(owner)
        .is_some_and(|node| !node.has_meta(CARRIES) || node.get_meta(CARRIES).booleanize())
}
