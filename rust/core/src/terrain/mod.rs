//! The lie of the land, which every soldier knows: where he can stand and what he can hide behind.

mod corners;
mod ground;
mod index;
mod islands;
mod mesh;
mod moving;
mod patches;
mod plot;
mod region;
mod regions;
mod reservations;
mod sets;
mod survey;
mod territories;
mod tile;

use glam::Vec3;

pub use corners::WallCorner;
pub use ground::Ground;
pub use moving::MovingGround;
pub use patches::Patch;
pub use reservations::Reservations;
pub use territories::{Bounds, Territories};

use crate::base::grid::Grid;
use crate::save::{Carrier, carry_field};
use crate::{
    Area, Fixture, FixtureId, GroundChange, GroundMove, GroundPolygon, Passage, RegionId,
    RegionSpec,
};
use region::Region;
use survey::{BEYOND_RIM, SPOT_CELL};

/// The work done on new regions in one step. A polygon takes about four units.
const SURVEY_BUDGET: usize = 3000;
/// Spots further above or below than this are on another storey.
const STOREY: f32 = 2.5;

/// A place beside something that may hide a man: for cover, or for a search to look in.
#[derive(Clone, Copy, Debug)]
pub struct CoverSpot {
    pub position: Vec3,
    /// Which way the obstacle lies. A placed marker does not say.
    pub toward_wall: Option<Vec3>,
}

pub struct Terrain {
    pub ground: Ground,
    pub territories: Territories,
    /// Hiding places, alarms and pastimes, less whatever about them must be found out.
    pub fixtures: Vec<Fixture>,
    passages: Vec<Passage>,
    markers: Grid<()>,
    /// Counts changes to the ground and the passages.
    revision: u64,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            ground: Ground::default(),
            territories: Territories::default(),
            fixtures: Vec::new(),
            passages: Vec::new(),
            markers: Grid::new(SPOT_CELL),
            revision: 0,
        }
    }
}

impl Terrain {
    /// Replaces every region by one, which is known at once.
    pub fn set_ground(&mut self, polygons: Vec<GroundPolygon>) {
        self.ground = Ground::default();
        self.change_ground([GroundChange::Read(
            RegionId(0),
            RegionSpec::default(),
            polygons,
        )]);
        self.ground.regions.survey(usize::MAX);
    }

    pub fn change_ground(&mut self, changes: impl IntoIterator<Item = GroundChange>) {
        self.ground.regions.apply(changes);
        self.revision += 1;
    }

    pub fn move_ground(&mut self, moves: &[GroundMove]) {
        self.ground.regions.shift(moves);
        self.revision += 1;
    }

    pub fn set_passages(&mut self, passages: &[Passage]) {
        self.passages = passages
            .iter()
            .copied()
            .filter(|it| it.ends.iter().all(|end| end.is_finite()))
            .collect();
        self.revision += 1;
    }

    pub fn passages(&self) -> &[Passage] {
        &self.passages
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn fixture(&self, id: FixtureId) -> Option<&Fixture> {
        self.fixtures.iter().find(|it| it.id == id)
    }

    /// Where the markers go, unless they all stay.
    pub fn carried_markers(&self, carrier: &mut Carrier) -> Option<Vec<Vec3>> {
        let old = (0..self.markers.len()).map(|index| self.markers.position(index));
        let mut new = Vec::from_iter(old.clone().filter(|_| carrier.includes_level));
        let places = &mut new;
        carry_field!(places @ Place, carrier);
        (old.zip(&new).any(|(old, &new)| old != new)).then_some(new)
    }

    /// Does one step's share of the work on regions that have been read.
    pub fn survey(&mut self) {
        self.revision += u64::from(self.ground.regions.is_surveying());
        self.ground.regions.survey(SURVEY_BUDGET);
    }

    pub fn set_markers(&mut self, markers: &[Vec3]) {
        self.markers.fill(
            markers
                .iter()
                .filter(|at| at.is_finite())
                .map(|&at| (at, ())),
        );
    }

    /// The placed markers near `centre` on its storey and, if asked, the edges of the ground.
    pub fn cover_spots_near(&self, centre: Vec3, radius: f32, with_edges: bool) -> Vec<CoverSpot> {
        let mut spots = self.cover_spots_on_any_storey(centre, radius, with_edges);
        spots.retain(|spot| (spot.position.y - centre.y).abs() < STOREY);
        spots
    }

    /// The same at any height.
    pub fn cover_spots_on_any_storey(
        &self,
        centre: Vec3,
        radius: f32,
        with_edges: bool,
    ) -> Vec<CoverSpot> {
        let mut spots = Vec::new();
        let mut add = |position, toward_wall| {
            spots.push(CoverSpot {
                position,
                toward_wall,
            })
        };
        self.markers
            .visit_near(centre, radius, |position, ()| add(position, None));
        if with_edges {
            for region in (self.ground.regions).within(Area::around([centre]).grown(radius)) {
                self.visit_rim(region, centre, radius, |spot, wall| add(spot, Some(wall)));
            }
        }
        spots
    }

    /// A place anywhere in the level, if the ground is known.
    pub fn random_place(&self, rng: &mut fastrand::Rng) -> Option<Vec3> {
        let rims = (self.ground.regions.all().iter())
            .filter_map(|region| Some((region.spec.placement, region.mesh.rim.as_ref()?)));
        let count: usize = rims.clone().map(|(_, rim)| rim.len()).sum();
        let mut index = (count > 0).then(|| rng.u32(..count as u32))? as usize;
        for (placement, rim) in rims {
            if index < rim.len() {
                return Some(placement.to_world(rim.position(index)));
            }
            index -= rim.len();
        }
        None
    }

    /// Where another region carries on there is no wall. That is settled here, so that a region
    /// which comes or goes costs its neighbours nothing.
    fn visit_rim(
        &self,
        region: &Region,
        centre: Vec3,
        radius: f32,
        mut visit: impl FnMut(Vec3, Vec3),
    ) {
        let Some(rim) = &region.mesh.rim else {
            return;
        };
        let (placement, is_alone) = (region.spec.placement, self.ground.regions.all().len() == 1);
        rim.visit_near(placement.to_local(centre), radius, |spot, &wall| {
            let (spot, wall) = (placement.to_world(spot), placement.direction_to_world(wall));
            if is_alone || !self.ground.may_hold(spot + wall * BEYOND_RIM, u32::MAX) {
                visit(spot, wall);
            }
        });
    }
}

#[cfg(test)]
mod tests;
