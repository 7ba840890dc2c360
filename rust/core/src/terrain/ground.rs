//! A copy of the navigation mesh, for the short questions that a path query would be too dear for.
//!
//! Tiles are joined by overlap alone, so the copy needs no adjacency and may span many regions.

use glam::{Vec3, Vec3Swizzles};

use super::mesh::SEAM_TOLERANCE;
use super::region::Region;
use super::regions::Regions;
use super::tile::{MARGIN, Tile};
use crate::base::geometry::{cheapest, direction, flat_distance};
use crate::{Area, RegionId};

/// A baked mesh floats above the floor, so feet may be this far from it.
const FOOT_TOLERANCE: f32 = 1.3;
/// The most floor that a bake leaves bare beside a wall or a ledge.
const WIDEST_MARGIN: f32 = 1.5;
/// How much a mesh's height above the floor varies from place to place.
const FLOAT_ERROR: f32 = 0.3;
const ROOM: f32 = 10.0;

#[derive(Default)]
pub struct Ground {
    pub(super) regions: Regions,
}

impl Ground {
    /// The point of the mesh under or over `feet`, if there is one.
    pub fn footing(&self, feet: Vec3, layers: u32) -> Option<Vec3> {
        Some(feet.with_y(self.tile_under(feet, layers)?.2))
    }

    /// The region that a man at `feet` is on or beside. Off the known mesh, it is the smallest
    /// unknown one there.
    pub fn region_under(&self, feet: Vec3) -> Option<RegionId> {
        let known = |place| Some(&self.regions.all()[self.tile_under(place, u32::MAX)?.0 as usize]);
        let unknown = (self.regions.at(feet).map(|(_, it)| it)).filter(|it| !it.is_known());
        let region = known(feet)
            .or_else(|| cheapest(unknown, |it| (it.area.high - it.area.low).element_product()))
            .or_else(|| known(self.nearest(feet, WIDEST_MARGIN, u32::MAX)?));
        Some(region?.id)
    }

    /// Whether the engine may have ground at a place that the copy knows nothing of.
    pub fn is_unknown(&self, place: Vec3) -> bool {
        self.regions.has_unknown() && self.regions.at(place).any(|(_, it)| !it.is_known())
    }

    /// The nearest point of the mesh within `radius`, on the same storey.
    pub fn nearest(&self, point: Vec3, radius: f32, layers: u32) -> Option<Vec3> {
        let (mut nearest, mut least_cost) = (None, f32::INFINITY);
        for (region, tile) in self.tiles_within(Area::around([point]).grown(radius), layers) {
            let placement = region.spec.placement;
            let own = placement.to_local(point);
            if tile.is_beyond(own.xz(), radius.min(least_cost)) {
                continue;
            }
            let spot = placement.to_world(tile.nearest_to(own));
            let (aside, rise) = (flat_distance(spot, point), (spot.y - point.y).abs());
            let cost = aside + rise * 0.01;
            if aside <= radius && rise <= FOOT_TOLERANCE + radius / 2.0 && cost < least_cost {
                (nearest, least_cost) = (Some(spot), cost);
            }
        }
        nearest
    }

    /// How far `point` is above the floor that it belongs to: the one beneath it, however near the
    /// one above. `float` is how far the mesh lies above the floor. `None` with nothing beneath.
    pub fn elevation_of(&self, point: Vec3, float: impl FnOnce() -> f32) -> Option<f32> {
        let is_level = |surface: Vec3| (surface.y - point.y).abs() <= SEAM_TOLERANCE;
        if self.footing(point, u32::MAX).is_some_and(is_level) {
            return Some(0.0);
        }
        let float = float();
        let floors = (self.floors_near(point, WIDEST_MARGIN, u32::MAX))
            .map(|spot| (flat_distance(spot, point), point.y - (spot.y - float)))
            .filter(|&(_, drop)| drop >= -FLOAT_ERROR);
        // A man at the edge of a balcony is off its mesh and over the yard, yet on the balcony.
        let (_, drop) = cheapest(floors, |&(aside, drop)| aside + drop)?;
        Some(if drop > FLOAT_ERROR { drop } else { 0.0 })
    }

    /// How far a straight walk gets, or `None` if it does not start on the mesh. It stops at
    /// dearer ground, since only the engine can say whether that is worth crossing.
    pub fn walk(&self, from: Vec3, to: Vec3, layers: u32) -> Option<Vec3> {
        let mut here = self.footing(from, layers)?;
        let home = self.priced_region_at(here, layers);
        let heading = direction(from, to).xz();
        let mut left = flat_distance(from, to);
        while left > 0.0 {
            let mut longest: Option<(&Region, &Tile, f32)> = None;
            for (_, region) in self.regions.at(here) {
                if home.is_some_and(|home| region.is_dearer_than(home)) {
                    continue;
                }
                let placement = region.spec.placement;
                let (start, heading) = (
                    placement.to_local(here),
                    placement.heading_to_local(heading),
                );
                for tile in (region.mesh.tiles_at(start)).filter(|it| it.layers & layers != 0) {
                    let run = tile.run_length(start.xz(), heading);
                    if longest.is_none_or(|(.., longest)| run > longest) {
                        longest = Some((region, tile, run));
                    }
                }
            }
            let Some((region, tile, run)) = longest else {
                break;
            };
            // Stop just short of the fence, where rounding cannot put the next point outside.
            let run = (run - MARGIN / 8.0).min(left);
            if run < left && run < MARGIN / 8.0 {
                break;
            }
            let placement = region.spec.placement;
            here += Vec3::new(heading.x, 0.0, heading.y) * run;
            here.y = tile.surface_at(placement.to_local(here).xz()).y + placement.origin.y;
            left -= run;
        }
        Some(here)
    }

    /// Whether a straight walk gets there, and no path of the engine's would be cheaper.
    pub fn is_straight_walk(&self, from: Vec3, to: Vec3, layers: u32) -> bool {
        self.walk(from, to, layers).is_some_and(|end| {
            flat_distance(end, to) < MARGIN && (end.y - to.y).abs() <= FOOT_TOLERANCE
        }) && !self.has_cheaper_ground_beside(from, to, layers)
    }

    /// Whether the mesh runs straight from one place to another, so that no wall can stand between.
    pub fn is_open_between(&self, from: Vec3, to: Vec3) -> bool {
        (self.walk(from, to, u32::MAX)).is_some_and(|end| {
            flat_distance(end, to) < MARGIN && (end.y - to.y).abs() <= FOOT_TOLERANCE
        })
    }

    /// How many times longer than a path another may be, and yet cost less.
    pub fn cost_spread(&self) -> f32 {
        let (mut least, mut most) = (1.0_f32, 1.0_f32);
        for spec in self.regions.all().iter().map(|region| region.spec) {
            least = least.min(spec.travel_cost);
            most = most.max(spec.travel_cost + spec.enter_cost);
        }
        most / least
    }

    /// A place near `centre + offset` that is not behind a wall from `centre`.
    pub fn beside(&self, centre: Vec3, offset: Vec3, layers: u32) -> Vec3 {
        let start = self
            .footing(centre, layers)
            .or_else(|| self.nearest(centre, 2.0, layers));
        start
            .and_then(|start| self.walk(start, start + offset, layers))
            .unwrap_or(centre + offset)
    }

    /// The corners of the tiles that lie within `margin` of the box between two places.
    pub fn corners_around(&self, a: Vec3, b: Vec3, margin: f32, layers: u32) -> Vec<Vec3> {
        let (low, high) = (a.min(b) - margin, a.max(b) + margin);
        (self.tiles_within(Area::around([low, high]), layers))
            .flat_map(|(region, tile)| region.corners_of(tile))
            .filter(|corner| corner.cmpge(low).all() && corner.cmple(high).all())
            .collect()
    }

    /// Whether there is a way between two places that needs no link. Off the mesh there may be.
    pub fn are_joined(&self, a: Vec3, b: Vec3) -> bool {
        (self.island_at(a).zip(self.island_at(b))).is_none_or(|(a, b)| a == b)
    }

    /// Whether one pair of places is known to share an island, and the other pair another.
    pub fn are_parted(&self, these: [Vec3; 2], those: [Vec3; 2]) -> bool {
        let island_of =
            |[a, b]: [Vec3; 2]| self.island_at(a).filter(|&a| Some(a) == self.island_at(b));
        (island_of(these).zip(island_of(those))).is_some_and(|(these, those)| these != those)
    }

    /// Whether a place is on an island no larger than a room.
    pub fn is_cramped(&self, place: Vec3) -> bool {
        (self.island_at(place)).is_some_and(|it| self.regions.islands().size_of(it) < ROOM)
    }

    /// Turns a level offset as the ground at a place has turned, so that men who stand round a spot on
    /// a deck do not creep round it.
    pub fn orient(&self, place: Vec3, offset: Vec3) -> Vec3 {
        let under = self
            .regions
            .has_turned()
            .then(|| self.tile_under(place, u32::MAX));
        let Some((slot, ..)) = under.flatten() else {
            return offset;
        };
        let plan = self.regions.all()[slot as usize].turn.rotate(offset.xz());
        Vec3::new(plan.x, 0.0, plan.y)
    }

    /// Whether a place is on a region that has moved by itself, as a lift does.
    pub fn is_mobile(&self, place: Vec3) -> bool {
        (self.tile_under(place, u32::MAX))
            .is_some_and(|(slot, ..)| self.regions.all()[slot as usize].has_moved)
    }

    /// Whether there is ground at a point, at about its height, or may be.
    pub(super) fn may_hold(&self, point: Vec3, layers: u32) -> bool {
        self.regions_under(point, layers).next().is_some() || self.is_unknown(point)
    }

    pub(super) fn tiles_within(
        &self,
        area: Area,
        layers: u32,
    ) -> impl Iterator<Item = (&Region, &Tile)> {
        (self.regions.within(area)).flat_map(move |region| {
            region
                .tiles_within(area, layers)
                .map(move |it| (region, it))
        })
    }

    /// Unknown ground may join any two islands.
    fn island_at(&self, place: Vec3) -> Option<u32> {
        let (slot, tile, _) = self.tile_under(place, u32::MAX)?;
        (!self.regions.has_unknown()).then(|| self.regions.islands().number_of(slot, tile.island))
    }

    /// The nearest point of each tile that is within `radius`, on every storey.
    pub fn floors_near(&self, point: Vec3, radius: f32, layers: u32) -> impl Iterator<Item = Vec3> {
        (self.tiles_within(Area::around([point]).grown(radius), layers))
            .map(move |(region, tile)| {
                let placement = region.spec.placement;
                placement.to_world(tile.nearest_to(placement.to_local(point)))
            })
            .filter(move |&spot| flat_distance(spot, point) <= radius)
    }

    fn regions_under(&self, point: Vec3, layers: u32) -> impl Iterator<Item = &Region> {
        let regions = self.regions.at(point).map(|(_, region)| region);
        regions.filter(move |region| {
            (region.mesh.tiles_at(region.spec.placement.to_local(point)))
                .any(|tile| tile.layers & layers != 0)
        })
    }

    /// The cheapest region at a point of the mesh, or `None` if all ground costs the same.
    fn priced_region_at(&self, point: Vec3, layers: u32) -> Option<&Region> {
        if !self.regions.has_priced() {
            return None;
        }
        cheapest(self.regions_under(point, layers), |region| {
            region.spec.travel_cost + region.spec.enter_cost
        })
    }

    fn has_cheaper_ground_beside(&self, from: Vec3, to: Vec3, layers: u32) -> bool {
        if !self.regions.has_priced() {
            return false;
        }
        let home = (self.footing(from, layers)).and_then(|at| self.priced_region_at(at, layers));
        let beside = Area::around([from, to]).grown(flat_distance(from, to) / 2.0);
        (self.regions.within(beside))
            .filter(|it| home.is_some_and(|home| it.spec.travel_cost < home.spec.travel_cost))
            .any(|region| region.tiles_within(beside, layers).next().is_some())
    }

    /// With its region's slot, and the height of its surface.
    #[inline]
    fn tile_under(&self, feet: Vec3, layers: u32) -> Option<(u32, &Tile, f32)> {
        let (mut nearest, mut least_gap) = (None, FOOT_TOLERANCE.next_up());
        for (slot, region) in self.regions.at(feet) {
            let placement = region.spec.placement;
            let own = placement.to_local(feet);
            for tile in region.mesh.tiles_near(own.xz()) {
                if tile.layers & layers == 0 || !tile.contains(own.xz()) {
                    continue;
                }
                let height = tile.surface_at(own.xz()).y;
                if (height - own.y).abs() < least_gap {
                    least_gap = (height - own.y).abs();
                    nearest = Some((slot, tile, height + placement.origin.y));
                }
                // No other storey of this region can be nearer.
                if (height - own.y).abs() < SEAM_TOLERANCE {
                    break;
                }
            }
        }
        nearest
    }
}
