//! The room that some ground takes up, in the frame of its platform.

use squad_ai_core::glam::{Affine3A, Vec2};
use squad_ai_core::{Area, Placement, Vec3};

use crate::space::Mesh;

/// A level direction that no wall is likely to face, so that one vertex lies furthest along it.
pub const OUTWARD: Vec3 = Vec3::new(0.832_05, 0.0, 0.554_7);

#[derive(Clone, Copy)]
pub struct Extent {
    /// The least and greatest corners.
    pub bounds: [Vec3; 2],
    /// The vertex that lies furthest [`OUTWARD`], if the mesh can be read.
    pub landmark: Option<Vec3>,
}

impl Extent {
    /// `None` if it has no vertices.
    pub fn of_mesh(mesh: &Mesh, shape: Affine3A) -> Option<Self> {
        let (mut low, mut high, mut landmark) = (Vec3::INFINITY, Vec3::NEG_INFINITY, None::<Vec3>);
        mesh.for_each_vertex(|vertex| {
            let vertex = shape.transform_point3(vertex);
            (low, high) = (low.min(vertex), high.max(vertex));
            if landmark.is_none_or(|best| vertex.dot(OUTWARD) > best.dot(OUTWARD)) {
                landmark = Some(vertex);
            }
        });
        let bounds = [low, high];
        (high - low)
            .is_finite()
            .then_some(Self { bounds, landmark })
    }

    /// Of a box that is given in the world's frame.
    pub fn of_box([low, high]: [Vec3; 2], placement: Placement) -> Self {
        let corners = Area::around([low, high]).corners();
        let own = Area::around(corners.map(|corner| placement.to_local(corner)));
        let corner = |plan: Vec2, y| Vec3::new(plan.x, y - placement.origin.y, plan.y);
        Self {
            bounds: [corner(own.low, low.y), corner(own.high, high.y)],
            landmark: None,
        }
    }

    pub fn union(self, other: Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.bounds, other.bounds);
        Self {
            bounds: [low.min(other_low), high.max(other_high)],
            landmark: None,
        }
    }

    pub fn centre(self) -> Vec3 {
        self.bounds[0].midpoint(self.bounds[1])
    }

    /// What it covers while its platform stands at `placement`.
    pub fn area(self, placement: Placement) -> Area {
        Area::around(
            Area::around(self.bounds)
                .corners()
                .map(|corner| placement.to_world(corner)),
        )
    }
}
