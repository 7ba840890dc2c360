//! The engine's side of a world: its [`Space`], and rays that meet only the scenery.

use std::collections::{HashMap, HashSet};

use godot::prelude::*;
use squad_ai_core::Vec3;

use crate::dimension::Dimension;
use crate::space::{Coordinates, Hit, Space, WorldKey};
use crate::tree;

/// Bounds the memory spent on colliders that come and go, such as bullets.
const MOST_KNOWN_WALLS: usize = 1 << 16;
/// A search for the floor starts this far above a point, which may lie just inside that floor.
const JUST_ABOVE: f32 = 0.2;
/// A second search starts this far below it, clear of a ceiling that it lies on.
const JUST_BELOW: f32 = 0.02;
const DEEPEST_FLOOR: f32 = 200.0;
/// The most characters and loose objects that a search for the floor passes through.
const MOST_PASSED: usize = 8;

/// Soldiers and mobile targets usually share a layer with the walls, so rays leave them out one
/// by one. A body's own collider is known when it joins; a part, such as a hitbox or a shield,
/// when a ray first meets it.
pub struct Level {
    key: WorldKey,
    space: Box<dyn Space>,
    /// The colliders of each body that rays pass through.
    bodies: HashMap<InstanceId, Vec<Rid>>,
    /// Whether the space ignores exactly those colliders.
    is_ignore_list_current: bool,
    /// Colliders found to be no part of such a body.
    walls: HashSet<InstanceId>,
    count: u32,
}

impl Level {
    pub fn new(key: WorldKey) -> Self {
        Self {
            key,
            space: key.open(),
            bodies: HashMap::new(),
            is_ignore_list_current: false,
            walls: HashSet::new(),
            count: 0,
        }
    }

    pub fn key(&self) -> WorldKey {
        self.key
    }

    pub fn space(&self) -> &dyn Space {
        &*self.space
    }

    pub fn space_mut(&mut self) -> &mut dyn Space {
        &mut *self.space
    }

    pub fn coordinates(&self) -> Coordinates {
        self.space.coordinates()
    }

    /// Says whether that has changed the size of a metre, which in 3D it never does.
    pub fn set_pixels_per_meter(&mut self, pixels_per_meter: f32) -> bool {
        let old = self.coordinates();
        self.space.set_pixels_per_meter(pixels_per_meter);
        self.coordinates() != old
    }

    /// Makes rays pass through a body and its parts.
    pub fn pass_through(&mut self, body: &Gd<Node>) {
        let own = self.space.collider(body).map(|collider| collider.rid);
        self.bodies.insert(body.instance_id(), Vec::from_iter(own));
        self.is_ignore_list_current = false;
        self.walls.clear();
    }

    pub fn stop_passing_through(&mut self, body: InstanceId) {
        if self.bodies.remove(&body).is_some() {
            self.is_ignore_list_current = false;
        }
    }

    /// The rays cast since the last call.
    pub fn take_ray_count(&mut self) -> u32 {
        std::mem::take(&mut self.count)
    }

    pub fn cast(&mut self, from: Vec3, to: Vec3, mask: u32) -> Option<Hit> {
        loop {
            if !std::mem::replace(&mut self.is_ignore_list_current, true) {
                self.space
                    .ignore(&self.bodies.values().flatten().copied().collect());
            }
            self.count += 1;
            let hit = self.space.cast(from, to, mask)?;
            if !self.learn_part(hit) {
                return Some(hit);
            }
        }
    }

    /// Metres from a point down to the floor beneath it. It is 0 if there is none.
    pub fn elevation(&mut self, point: Vec3) -> f32 {
        if self.space.coordinates().dimension == Dimension::Two {
            return 0.0;
        }
        let floor = match self.floor_below(point + Vec3::Y * JUST_ABOVE) {
            // It began inside something, which may be the ceiling that a bullet struck.
            Some(hit) if hit.normal == Vec3::ZERO => self.floor_below(point - Vec3::Y * JUST_BELOW),
            floor => floor,
        };
        (floor.filter(|floor| floor.normal != Vec3::ZERO))
            .map_or(0.0, |floor| (point.y - floor.position.y).max(0.0))
    }

    /// Passes through every character and loose object, whether or not soldiers know of it.
    fn floor_below(&mut self, from: Vec3) -> Option<Hit> {
        let mut passed = Vec::new();
        let floor = loop {
            let hit = self.cast(from, from - Vec3::Y * DEEPEST_FLOOR, u32::MAX);
            let collider = hit.and_then(|hit| self.space.collider(&tree::node(hit.collider?)?));
            match collider.filter(|it| it.is_character || it.is_loose) {
                Some(mover) if passed.len() < MOST_PASSED => passed.push(mover.rid),
                _ => break hit,
            }
            let known = self.bodies.values().flatten();
            self.space.ignore(&known.chain(&passed).copied().collect());
        };
        self.is_ignore_list_current &= passed.is_empty();
        floor
    }

    /// Says whether the hit was on a new part of a body, which later rays now pass through.
    fn learn_part(&mut self, hit: Hit) -> bool {
        let Some(collider) = hit.collider.filter(|id| !self.walls.contains(id)) else {
            return false;
        };
        let owner = self_and_ancestors(collider).find(|id| self.bodies.contains_key(id));
        match owner.and_then(|body| self.bodies.get_mut(&body)) {
            Some(parts) if !parts.contains(&hit.rid) => {
                parts.push(hit.rid);
                self.is_ignore_list_current = false;
                true
            }
            _ => {
                if self.walls.len() >= MOST_KNOWN_WALLS {
                    self.walls.clear();
                }
                self.walls.insert(collider);
                false
            }
        }
    }
}

/// A collider and each node above it.
pub fn self_and_ancestors(collider: InstanceId) -> impl Iterator<Item = InstanceId> {
    let above = tree::node(collider)
        .into_iter()
        .flat_map(|node| tree::ancestors(&node));
    std::iter::once(collider).chain(above.map(|node| node.instance_id()))
}
