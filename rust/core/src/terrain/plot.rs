//! One solid of a territory, as an outline on the map between two heights.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::api::objective::encloses;
use crate::{Area, Shape, Zone};

/// A round outline has this many corners.
const DIRECTIONS: u32 = 24;
/// A flat world's shapes are infinitely tall, which no transform survives.
const TALLEST: f32 = 1e4;
/// An area may be drawn round a man's body and miss his feet.
const WAIST: f32 = 1.0;
/// A baked mesh floats above the floor that an area was drawn on.
const MESH_FLOAT: f32 = 0.5;

pub struct Plot {
    outline: Vec<Vec2>,
    area: Area,
    /// The heights at which a man's feet are in it.
    low: f32,
    high: f32,
}

impl Plot {
    /// A tilted solid counts as its shadow. `None` if it encloses nothing.
    pub fn of(zone: &Zone) -> Option<Self> {
        let to_world = zone.from_world.inverse();
        let furthest = |direction: Vec3| {
            let own = to_world.matrix3.transpose() * direction;
            to_world.transform_point3(support(&zone.shape, own))
        };
        let is_upright = to_world.matrix3.y_axis.xz().length() < 1e-3;
        let mut outline: Vec<Vec2> = match &zone.shape {
            Shape::Prism { outline, .. } if is_upright => (outline.iter())
                .map(|corner| {
                    to_world
                        .transform_point3(Vec3::new(corner.x, 0.0, corner.y))
                        .xz()
                })
                .collect(),
            _ => (0..DIRECTIONS)
                .map(|index| libm::sincosf((index as f32 + 0.5) * TAU / DIRECTIONS as f32))
                .map(|(sin, cos)| furthest(Vec3::new(cos, 0.0, sin)).xz())
                .collect(),
        };
        outline.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-3));
        let is_sound = outline.len() > 2 && outline.iter().all(|corner| corner.is_finite());
        is_sound.then(|| Self {
            area: Area::around(outline.iter().map(|at| Vec3::new(at.x, 0.0, at.y))),
            low: furthest(Vec3::NEG_Y).y - WAIST,
            high: furthest(Vec3::Y).y + MESH_FLOAT,
            outline,
        })
    }

    pub fn contains(&self, feet: Vec3) -> bool {
        self.area.contains(feet)
            && (self.low..=self.high).contains(&feet.y)
            && encloses(&self.outline, feet.xz())
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// Its sides, as near to `height` as they go.
    pub fn edges(&self, height: f32) -> impl Iterator<Item = (Vec3, Vec3)> + Clone {
        let height = height.min(self.high).max(self.low + WAIST);
        let corners = self
            .outline
            .iter()
            .map(move |at| Vec3::new(at.x, height, at.y));
        corners.clone().zip(corners.cycle().skip(1))
    }

    /// How many metres of a line of sight are in it.
    pub fn depth_along(&self, from: Vec3, to: Vec3) -> f32 {
        if !self.area.meets(Area::around([from, to])) {
            return 0.0;
        }
        // A line of sight does not float as the mesh does.
        let [from, to] = [from, to].map(|end| end + Vec3::Y * MESH_FLOAT);
        let mut shares: SmallVec<[f32; 8]> = self.crossings(from, to).chain([0.0, 1.0]).collect();
        shares.sort_by(f32::total_cmp);
        let inside = shares
            .windows(2)
            .filter(|pair| self.contains(from.lerp(to, pair[0].midpoint(pair[1]))));
        inside.map(|pair| pair[1] - pair[0]).sum::<f32>() * from.distance(to)
    }

    /// The shares of a stretch at which it may pass in or out.
    pub fn crossings(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = f32> {
        let leg = (to - from).xz();
        let sides = self.edges(0.0).filter_map(move |(start, end)| {
            let (side, offset) = ((end - start).xz(), (start - from).xz());
            let along_side = offset.perp_dot(leg) / leg.perp_dot(side);
            (0.0..=1.0)
                .contains(&along_side)
                .then(|| offset.perp_dot(side) / leg.perp_dot(side))
        });
        let lids = [self.low, self.high].map(|height| (height - from.y) / (to.y - from.y));
        // Parallel lines give infinities or NaN, which are in no range.
        sides
            .chain(lids)
            .filter(|share| (0.0..=1.0).contains(share))
    }
}

/// The point of a shape that lies furthest in a direction.
fn support(shape: &Shape, direction: Vec3) -> Vec3 {
    let up = |half_height: f32| Vec3::Y * half_height.min(TALLEST).copysign(direction.y);
    match shape {
        Shape::Box { half_size } => half_size.min(Vec3::splat(TALLEST)).copysign(direction),
        Shape::Capsule {
            radius,
            half_length,
        } => direction.normalize_or_zero() * radius + up(*half_length),
        Shape::Cylinder {
            radius,
            half_height,
        } => direction.with_y(0.0).normalize_or_zero() * radius + up(*half_height),
        Shape::Prism {
            outline,
            half_height,
        } => {
            let reach = |corner: &&Vec2| corner.dot(direction.xz());
            let corner = outline.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)));
            corner.map_or(Vec3::ZERO, |at| Vec3::new(at.x, 0.0, at.y)) + up(*half_height)
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Affine3A;

    use super::*;

    fn plot(shape: Shape, to_world: Affine3A) -> Plot {
        let from_world = to_world.inverse();
        Plot::of(&Zone { from_world, shape }).unwrap()
    }

    #[test]
    fn a_turned_box_of_endless_height_keeps_its_corners() {
        let half_size = Vec3::new(10.0, f32::INFINITY, 1.0);
        let turn = Affine3A::from_rotation_y(0.7);
        let plot = plot(Shape::Box { half_size }, turn);
        assert!(plot.contains(turn.transform_point3(Vec3::new(9.9, 0.0, 0.9))));
        assert!(!plot.contains(turn.transform_point3(Vec3::new(0.0, 0.0, 1.1))));
    }

    #[test]
    fn a_box_on_a_roof_does_not_hold_the_room_below() {
        let half_size = Vec3::new(5.0, 1.0, 5.0);
        let plot = plot(
            Shape::Box { half_size },
            Affine3A::from_translation(Vec3::Y * 4.0),
        );
        assert!(plot.contains(Vec3::Y * 3.0));
        assert!(!plot.contains(Vec3::Y * 0.5));
    }

    #[test]
    fn a_stretch_through_a_disc_crosses_it_twice() {
        let shape = Shape::Cylinder {
            radius: 2.0,
            half_height: 1.0,
        };
        let plot = plot(shape, Affine3A::IDENTITY);
        let mut shares = Vec::from_iter(plot.crossings(Vec3::X * -4.0, Vec3::X * 4.0));
        shares.sort_by(f32::total_cmp);
        assert!(Vec2::from_slice(&shares).abs_diff_eq(Vec2::new(0.25, 0.75), 0.01));
    }
}
