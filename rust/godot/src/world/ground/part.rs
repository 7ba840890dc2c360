//! One of the map's regions as it was last seen, in the frame of the platform that it is on.

use std::ops::Range;

use godot::prelude::*;
use squad_ai_core::glam::{Affine3A, Vec3Swizzles};
use squad_ai_core::{GroundPolygon, Placement, RegionSpec, Vec3};

use super::extent::Extent;
use crate::space::{MapRegion, Mesh};

/// The side of the square blocks into which the cells of a tile map or grid map are gathered.
const BLOCK: f32 = 8.0;
/// Turning a platform changes what is left of a transform by no more than rounding does.
const SAME_SHAPE: f32 = 1e-5;
/// The same in metres, for a platform far from the origin.
const SAME_PLACE: f32 = 0.01;

/// Which of the simulation's regions it is part of. Each cell is a region to the engine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PieceKey {
    Region(Rid),
    Block(InstanceId, [i32; 2]),
}

pub struct Part {
    region: MapRegion,
    /// What is left of its transform without its platform's placement.
    shape: Affine3A,
    extent: Extent,
    fingerprint: Option<u64>,
    size: usize,
    /// How often its platform had moved.
    moves: u32,
    has_moved: bool,
}

impl Part {
    pub fn new(region: MapRegion, placement: Placement, moves: u32) -> Self {
        let shape = placement.localise(region.transform);
        let extent = region
            .mesh
            .as_ref()
            .and_then(|mesh| Extent::of_mesh(mesh, shape));
        Self {
            extent: extent.unwrap_or_else(|| Extent::of_box(region.bounds, placement)),
            fingerprint: region.mesh.as_ref().map(Mesh::fingerprint),
            size: region.mesh.as_ref().map_or(0, Mesh::len),
            has_moved: false,
            region,
            shape,
            moves,
        }
    }

    /// As the next version of `old`.
    pub fn following(self, old: &Self) -> Self {
        let has_moved = self.moves != old.moves;
        Self { has_moved, ..self }
    }

    /// Whether its platform has moved since the version before it.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    pub fn key(&self, rid: Rid) -> PieceKey {
        let block = (self.extent.centre().xz() / BLOCK)
            .floor()
            .as_ivec2()
            .to_array();
        (self.owner().filter(|_| self.is_cell()))
            .map_or(PieceKey::Region(rid), |owner| PieceKey::Block(owner, block))
    }

    pub fn owner(&self) -> Option<InstanceId> {
        self.region.owner
    }

    pub fn is_cell(&self) -> bool {
        self.region.is_cell
    }

    pub fn is_walkable(&self) -> bool {
        self.region.is_walkable()
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn costs(&self) -> [f32; 2] {
        [self.region.travel_cost, self.region.enter_cost]
    }

    /// Whether it lies on its platform as `other` does.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.shape
            .matrix3
            .abs_diff_eq(other.shape.matrix3, SAME_SHAPE)
            && self
                .shape
                .translation
                .abs_diff_eq(other.shape.translation, SAME_PLACE)
    }

    /// Whether its polygons seem to be those of `other`.
    pub fn has_mesh_of(&self, other: &Self) -> bool {
        self.fingerprint.is_some()
            && (self.fingerprint, self.region.layers) == (other.fingerprint, other.region.layers)
            && self.has_shape_of(other)
    }

    pub fn spec(&self, placement: Placement) -> RegionSpec {
        RegionSpec {
            placement,
            travel_cost: self.region.travel_cost,
            enter_cost: self.region.enter_cost,
            has_margin: !self.is_cell(),
        }
    }

    /// How many polygons it had when it was seen.
    pub fn size(&self) -> usize {
        self.size
    }

    /// `None` if its polygons cannot be read.
    pub fn polygon_count(&self) -> Option<usize> {
        self.region.mesh.as_ref().map(Mesh::len)
    }

    pub fn own_polygons(&self, range: Range<usize>) -> Vec<GroundPolygon> {
        (self.region.mesh.as_ref()).map_or_else(Vec::new, |mesh| {
            mesh.polygons(range, self.shape, self.region.layers)
        })
    }

    pub fn world_polygons(&self, placement: Placement) -> Option<Vec<GroundPolygon>> {
        let mut polygons = self.own_polygons(0..self.polygon_count()?);
        let corners = polygons.iter_mut().flat_map(|polygon| &mut polygon.corners);
        corners.for_each(|corner: &mut Vec3| *corner = placement.to_world(*corner));
        Some(polygons)
    }
}
