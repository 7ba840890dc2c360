//! A navigation map as the server reports it, region by region and link by link.

use std::ops::Range;

use godot::classes::{NavigationMesh, NavigationPolygon};
use godot::prelude::*;
use squad_ai_core::glam::{Affine3A, Vec3Swizzles};
use squad_ai_core::{Area, GroundPolygon, Vec3};

use super::{Coordinates, NodeHandle};
use crate::precision::to_core;

/// A region or a link must come from the map's list of this frame, or it may have been freed.
pub trait NavigationMap {
    /// Changes whenever the map does. It is 0 until the map first syncs.
    fn map_version(&self) -> u32;

    /// Whether the map syncs on another thread, and so may lag behind its regions and links.
    fn map_may_lag(&self) -> bool;

    fn regions(&self) -> Array<Rid>;

    /// Changes whenever the region does. It is 0 until the region first syncs.
    fn region_version(&self, region: Rid) -> u32;

    fn region(&self, region: Rid) -> MapRegion;

    /// The nearest point of a region as paths have it, or `None` if they cannot use it yet. This
    /// one may have been freed.
    fn nearest_on(&self, region: Rid, place: Vec3) -> Option<Vec3>;

    /// Where the node that places some regions is now. The server hears of that later.
    fn transform_of(&self, owner: &NodeHandle) -> Option<Affine3A>;

    fn links(&self) -> Array<Rid>;

    fn link_version(&self, link: Rid) -> u32;

    /// `None` if it is switched off.
    fn link(&self, link: Rid) -> Option<MapLink>;

    /// How far from a link's end a path may get on or off it.
    fn link_reach(&self) -> f32;
}

pub struct MapRegion {
    /// None, if it is switched off.
    pub layers: u32,
    /// Its least and greatest corners, which are equal if it has no polygons.
    pub bounds: [Vec3; 2],
    /// That of its node, if it has one to itself.
    pub transform: Affine3A,
    pub travel_cost: f32,
    pub enter_cost: f32,
    /// The node that places it, unless it was made on the server.
    pub owner: Option<InstanceId>,
    /// Whether that is a tile map or a grid map.
    pub is_cell: bool,
    /// The server does not give polygons back, so this is `None` unless a node has them.
    pub mesh: Option<Mesh>,
}

impl MapRegion {
    pub fn area(&self) -> Area {
        Area::around(self.bounds)
    }

    pub fn is_walkable(&self) -> bool {
        let [low, high] = self.bounds;
        self.layers != 0 && low != high && (high - low).is_finite()
    }

    /// Whether a mesh would take up the room that the server says the region does.
    pub(super) fn fits(&self, mesh: &Mesh) -> bool {
        let corners = mesh.polygons(0..mesh.len(), self.transform, 0);
        let (own, area) = (
            Area::around(corners.into_iter().flat_map(|it| it.corners)),
            self.area(),
        );
        let slack = (self.bounds[1] - self.bounds[0]).xz().max_element() * 0.05;
        own.low.abs_diff_eq(area.low, slack) && own.high.abs_diff_eq(area.high, slack)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct MapLink {
    /// Those of its node, if it has one.
    pub ends: [Vec3; 2],
    pub owner: Option<InstanceId>,
    pub layers: u32,
    pub is_two_way: bool,
    pub costs: [f32; 2],
}

pub enum Mesh {
    TwoD(Gd<NavigationPolygon>, Coordinates),
    ThreeD(Gd<NavigationMesh>),
}

impl Mesh {
    pub fn len(&self) -> usize {
        let count = match self {
            Self::TwoD(mesh, _) => mesh.get_polygon_count(),
            Self::ThreeD(mesh) => mesh.get_polygon_count(),
        };
        count as usize
    }

    /// Differs between meshes, without the cost of reading their polygons.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, vertex: Vec3| {
            let [x, y, z] = vertex.to_array().map(|it| u64::from(it.to_bits()));
            (hash.rotate_left(5) ^ x ^ (y << 16) ^ (z << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let (id, count) = match self {
            Self::TwoD(mesh, _) => (mesh.instance_id(), self.len()),
            Self::ThreeD(mesh) => (mesh.instance_id(), self.len()),
        };
        let seed = id.to_i64().cast_unsigned().rotate_left(32) ^ count as u64;
        self.with_vertices(|vertex| (0..).map_while(vertex).fold(seed, mix))
    }

    pub fn for_each_vertex(&self, mut visit: impl FnMut(Vec3)) {
        self.with_vertices(|vertex| (0..).map_while(vertex).for_each(&mut visit));
    }

    /// Leaves out any that is not there, or names a vertex which is not.
    pub fn polygons(
        &self,
        range: Range<usize>,
        transform: Affine3A,
        layers: u32,
    ) -> Vec<GroundPolygon> {
        let indices = (range.start..range.end.min(self.len())).map(|index| match self {
            Self::TwoD(mesh, _) => mesh.get_polygon(index as i32),
            Self::ThreeD(mesh) => mesh.get_polygon(index as i32),
        });
        self.with_vertices(|vertex| {
            let corner = |&index: &i32| {
                Some(transform.transform_point3(vertex(usize::try_from(index).ok()?)?))
            };
            (indices.filter_map(|it| it.as_slice().iter().map(corner).collect::<Option<Vec<_>>>()))
                .filter(|corners| corners.len() >= 3)
                .map(|corners| GroundPolygon { corners, layers })
                .collect()
        })
    }

    fn with_vertices<T>(&self, work: impl FnOnce(&dyn Fn(usize) -> Option<Vec3>) -> T) -> T {
        match self {
            Self::TwoD(mesh, coordinates) => {
                let packed = mesh.get_vertices();
                let vertices = packed.as_slice();
                work(&|index| Some(coordinates.to_metres(*vertices.get(index)?)))
            }
            Self::ThreeD(mesh) => {
                let packed = mesh.get_vertices();
                let vertices = packed.as_slice();
                work(&|index| Some(to_core(*vertices.get(index)?)))
            }
        }
    }
}
