//! How an engine says that its navigation map has changed.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::GroundPolygon;

/// The engine's own number for a part of its navigation map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RegionId(pub u32);

/// A rectangle of the level, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// The least X and Z.
    pub low: Vec2,
    /// The greatest X and Z.
    pub high: Vec2,
}

impl Area {
    /// Holds no point.
    pub const EMPTY: Self = Self {
        low: Vec2::INFINITY,
        high: Vec2::NEG_INFINITY,
    };

    pub(crate) const EVERYWHERE: Self = Self {
        low: Vec2::NEG_INFINITY,
        high: Vec2::INFINITY,
    };

    /// The least area that holds these places.
    pub fn around(places: impl IntoIterator<Item = Vec3>) -> Self {
        places.into_iter().fold(Self::EMPTY, |area, place| Self {
            low: area.low.min(place.xz()),
            high: area.high.max(place.xz()),
        })
    }

    /// The least area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    #[inline]
    pub(crate) fn contains(self, place: Vec3) -> bool {
        place.xz().cmpge(self.low).all() && place.xz().cmple(self.high).all()
    }

    /// Whether the two overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    pub(crate) fn distance_to(self, place: Vec3) -> f32 {
        (place.xz().min(self.high).max(self.low)).distance(place.xz())
    }

    /// Its corners, at height 0.
    pub fn corners(self) -> [Vec3; 4] {
        let Self { low, high } = self;
        [low, low.with_x(high.x), high, low.with_y(high.y)].map(|at| Vec3::new(at.x, 0.0, at.y))
    }
}

/// Where a region stands. A tilt or a scale is part of its polygons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Where its own origin is.
    pub origin: Vec3,
    /// The X and Z of the unit vector along its own X axis.
    pub axis: Vec2,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            origin: Vec3::ZERO,
            axis: Vec2::X,
        }
    }
}

impl Placement {
    /// The part of a transform that is a move and a turn about the vertical.
    pub fn of(transform: Affine3A) -> Self {
        Self {
            origin: transform.translation.into(),
            axis: transform.matrix3.x_axis.xz().normalize_or(Vec2::X),
        }
    }

    /// A transform of the world, in the region's own frame.
    pub fn localise(self, transform: Affine3A) -> Affine3A {
        let turn = Self {
            origin: Vec3::ZERO,
            ..self
        };
        let [x, y, z] =
            Vec3::AXES.map(|axis| turn.to_local(transform.transform_vector3(axis)).into());
        Affine3A::from_cols(x, y, z, self.to_local(transform.translation.into()).into())
    }

    /// A point of the world, in the region's own frame.
    #[inline]
    pub fn to_local(self, point: Vec3) -> Vec3 {
        let offset = point - self.origin;
        let plan = self.heading_to_local(offset.xz());
        Vec3::new(plan.x, offset.y, plan.y)
    }

    #[inline]
    pub(crate) fn heading_to_local(self, heading: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(heading), self.axis.perp_dot(heading))
    }

    /// A point of the region's own frame, in the world.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.origin + self.direction_to_world(point)
    }

    pub(crate) fn direction_to_world(self, direction: Vec3) -> Vec3 {
        let plan = self.axis.rotate(direction.xz());
        Vec3::new(plan.x, direction.y, plan.y)
    }
}

/// What can change about a region while its polygons stay the same.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RegionSpec {
    /// Where it stands.
    pub placement: Placement,
    /// What a path pays for each metre on it.
    pub travel_cost: f32,
    /// What a path pays to step onto it from another region.
    pub enter_cost: f32,
    /// Whether it leaves room for a body beside walls, as a baked mesh does and tiles do not.
    pub has_margin: bool,
}

impl Default for RegionSpec {
    fn default() -> Self {
        Self {
            placement: Placement::default(),
            travel_cost: 1.0,
            enter_cost: 0.0,
            has_margin: true,
        }
    }
}

/// One change to the simulation's copy of the mesh, or to the ways over it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GroundChange {
    /// The map has a region here whose polygons are not known, or no longer.
    Unknown(RegionId, Area),
    /// A region's polygons, in its own frame. A large one stays unknown for some steps more.
    Read(RegionId, RegionSpec, Vec<GroundPolygon>),
    /// A region's costs have changed, or it stands elsewhere and takes nothing with it.
    Update(RegionId, RegionSpec),
    /// The map no longer has a region.
    Remove(RegionId),
    /// Paths through an area may no longer hold.
    Closed(Area),
    /// There may be new or cheaper ways through an area.
    Opened(Area),
    /// Paths over a link no longer hold.
    LinkClosed {
        /// Where it began and ended.
        ends: [Vec3; 2],
        /// How far from those a path may get on and off it.
        reach: f32,
    },
}

impl GroundChange {
    /// Whether it is about paths, and leaves the copy as it is.
    pub(crate) fn is_to_ways(&self) -> bool {
        matches!(
            self,
            Self::Closed(_) | Self::Opened(_) | Self::LinkClosed { .. }
        )
    }
}
