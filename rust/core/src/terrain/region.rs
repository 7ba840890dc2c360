//! A mesh where it stands in the world.

use glam::{Vec2, Vec3};

use super::mesh::Mesh;
use super::tile::Tile;
use crate::{Area, RegionId, RegionSpec};

pub struct Region {
    pub(super) spec: RegionSpec,
    /// Its bounds in the world.
    pub(super) area: Area,
    /// Empty until it is known.
    pub(super) mesh: Mesh,
    /// The mesh's bounds in its own frame, once it is known.
    pub(super) own_area: Option<Area>,
    /// Its bounds in its platform's frame, if it has moved while unknown.
    pub(super) outline: Option<Area>,
    pub(super) id: RegionId,
    /// Whether it has ever moved while other ground stood still.
    pub(super) has_moved: bool,
    /// The cosine and sine of how far it has turned since it was read.
    pub(super) turn: Vec2,
}

impl Region {
    pub fn unknown(area: Area) -> Self {
        Self {
            spec: RegionSpec::default(),
            area,
            mesh: Mesh::default(),
            own_area: None,
            outline: None,
            id: RegionId(0),
            has_moved: false,
            turn: Vec2::X,
        }
    }

    pub fn is_known(&self) -> bool {
        self.own_area.is_some()
    }

    pub fn is_priced(&self) -> bool {
        self.spec.travel_cost != 1.0 || self.spec.enter_cost != 0.0
    }

    /// Whether a path pays more for stepping onto it than for staying on `other`.
    pub fn is_dearer_than(&self, other: &Self) -> bool {
        self.spec.travel_cost > other.spec.travel_cost
            || (self.spec.enter_cost > 0.0 && !std::ptr::eq(self, other))
    }

    /// The bounds in the world of an area in its own frame.
    pub fn to_world(&self, area: Area) -> Area {
        Area::around(area.corners().map(|at| self.spec.placement.to_world(at)))
    }

    /// The tiles that may reach into an area of the world, some more than once.
    pub fn tiles_within(&self, area: Area, layers: u32) -> impl Iterator<Item = &Tile> {
        let own = Area::around(area.corners().map(|at| self.spec.placement.to_local(at)));
        (self.mesh.tiles_within(own))
            .filter(move |tile| tile.layers & layers != 0 && tile.area().meets(own))
    }

    pub fn corners_of<'a>(&'a self, tile: &'a Tile) -> impl Iterator<Item = Vec3> + 'a {
        tile.corners().map(|at| self.spec.placement.to_world(at))
    }
}
