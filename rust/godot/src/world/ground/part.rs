//! One of the map's regions, as it was last seen.

use std::ops::Range;

use godot::prelude::*;
use squad_ai_core::glam::{Affine3A, Mat3, Vec2, Vec3Swizzles};
use squad_ai_core::{Area, GroundPolygon, Placement, RegionSpec, Vec3};

use crate::space::{MapRegion, Mesh};

/// The side of the square blocks into which the cells of a tile map or grid map are gathered.
const BLOCK: f32 = 8.0;
/// Turning a region changes what is left of its transform by no more than rounding does.
const SAME_SHAPE: f32 = 1e-5;

/// Which of the simulation's regions it is part of. Each cell is a region to the engine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PieceKey {
    Region(Rid),
    Block(InstanceId, [i32; 2]),
}

pub struct Part {
    region: MapRegion,
    fingerprint: Option<u64>,
    has_moved: bool,
}

impl Part {
    pub fn new(region: MapRegion) -> Self {
        Self {
            fingerprint: region.mesh.as_ref().map(Mesh::fingerprint),
            has_moved: false,
            region,
        }
    }

    /// As the next version of `old`.
    pub fn following(self, old: &Self) -> Self {
        let has_moved = self.region.transform != old.region.transform;
        Self { has_moved, ..self }
    }

    /// Whether it stands elsewhere than the version before it.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    pub fn key(&self, rid: Rid) -> PieceKey {
        let block = (self.centre().xz() / BLOCK).floor().as_ivec2().to_array();
        (self.region.cell_of).map_or(PieceKey::Region(rid), |owner| PieceKey::Block(owner, block))
    }

    pub fn is_cell(&self) -> bool {
        self.region.cell_of.is_some()
    }

    pub fn area(&self) -> Area {
        self.region.area()
    }

    pub fn centre(&self) -> Vec3 {
        self.region.bounds[0].midpoint(self.region.bounds[1])
    }

    pub fn costs(&self) -> [f32; 2] {
        [self.region.travel_cost, self.region.enter_cost]
    }

    /// Whether its polygons, in its own frame, seem to be those of `other`.
    pub fn has_mesh_of(&self, other: &Self) -> bool {
        self.fingerprint.is_some()
            && (self.fingerprint, self.region.layers) == (other.fingerprint, other.region.layers)
            && self.shape().abs_diff_eq(other.shape(), SAME_SHAPE)
    }

    pub fn spec(&self) -> RegionSpec {
        RegionSpec {
            placement: self.placement(),
            travel_cost: self.region.travel_cost,
            enter_cost: self.region.enter_cost,
            has_margin: !self.is_cell(),
        }
    }

    /// `None` if its polygons cannot be read.
    pub fn polygon_count(&self) -> Option<usize> {
        self.region.mesh.as_ref().map(Mesh::len)
    }

    /// In the frame that [`Self::spec`] gives.
    pub fn own_polygons(&self, range: Range<usize>) -> Vec<GroundPolygon> {
        (self.region.mesh.as_ref()).map_or_else(Vec::new, |mesh| {
            mesh.polygons(range, self.shape(), self.region.layers)
        })
    }

    pub fn world_polygons(&self) -> Option<Vec<GroundPolygon>> {
        let MapRegion {
            mesh,
            transform,
            layers,
            ..
        } = &self.region;
        Some(mesh.as_ref()?.polygons(0..usize::MAX, *transform, *layers))
    }

    /// The cells of a block share the world's frame.
    fn placement(&self) -> Placement {
        let transform = self.region.transform;
        match self.is_cell() {
            true => Placement::default(),
            false => Placement {
                origin: transform.translation.into(),
                axis: transform.matrix3.x_axis.xz().normalize_or(Vec2::X),
            },
        }
    }

    /// What is left of its transform without its placement.
    fn shape(&self) -> Affine3A {
        let Placement { origin, axis } = self.placement();
        let turn = Mat3::from_cols(
            Vec3::new(axis.x, 0.0, -axis.y),
            Vec3::Y,
            Vec3::new(axis.y, 0.0, axis.x),
        );
        Affine3A::from_mat3(turn) * (Affine3A::from_translation(-origin) * self.region.transform)
    }
}
