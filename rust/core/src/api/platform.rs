//! How an engine says that the ground itself has moved.

use glam::{Affine3A, DVec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::{Placement, Pose, RegionId};

/// Regions that can only move together, such as the cells of one tile map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    /// Where it stands, which is where each of its regions does.
    pub placement: Placement,
    /// Its least and greatest corners, in its own frame.
    pub bounds: [Vec3; 2],
    /// There may be none yet.
    pub regions: Vec<RegionId>,
    /// Whether it has ever moved.
    pub has_moved: bool,
}

/// One platform's move in one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroundMove {
    /// As it stood before.
    pub platform: Platform,
    /// Where it stands now.
    pub to: Placement,
}

impl GroundMove {
    /// What it does to whatever is on the platform.
    pub fn shift(&self) -> Shift {
        Shift::between(self.platform.placement, self.to)
    }

    pub(crate) fn reversed(&self) -> Self {
        Self {
            platform: Platform {
                placement: self.to,
                ..self.platform.clone()
            },
            to: self.platform.placement,
        }
    }
}

/// A move and a turn about the vertical.
///
/// It is applied to the same places in every frame, so it is worked in double precision, or the
/// rounding would add up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    from: Vec3,
    to: Vec3,
    /// The cosine and the sine.
    turn: DVec2,
}

impl Shift {
    /// A shift that takes a platform further than this many metres is a jump, and not travel.
    pub const JUMP: f32 = 2.0;

    /// Takes what stands on a platform at `from` to the same part of it at `to`.
    pub fn between(from: Placement, to: Placement) -> Self {
        let (old, new) = (from.axis.as_dvec2(), to.axis.as_dvec2());
        Self {
            from: from.origin,
            to: to.origin,
            turn: DVec2::new(old.dot(new), old.perp_dot(new)).normalize_or(DVec2::X),
        }
    }

    /// Where it takes a place.
    pub fn place(&self, place: Vec3) -> Vec3 {
        let mut offset = place.as_dvec3() - self.from.as_dvec3();
        [offset.x, offset.z] = self.turn.rotate(offset.xz()).to_array();
        (self.to.as_dvec3() + offset).as_vec3()
    }

    /// How it turns a direction or a velocity.
    pub fn direction(&self, direction: Vec3) -> Vec3 {
        let plan = self.turn.rotate(direction.xz().as_dvec2()).as_vec2();
        Vec3::new(plan.x, direction.y, plan.y)
    }

    /// Where it takes a pose.
    pub fn pose(&self, pose: Pose) -> Pose {
        Pose {
            position: self.place(pose.position),
            facing: self.direction(pose.facing),
        }
    }

    /// The shift that undoes it.
    pub fn reversed(&self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            turn: self.turn.with_y(-self.turn.y),
        }
    }

    /// Whether it takes a place further than [`Self::JUMP`].
    pub fn is_jump_at(&self, place: Vec3) -> bool {
        self.place(place).distance(place) > Self::JUMP
    }

    /// Whether two platforms move as one, but for rounding.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let rounding = 1e-4 + other.from.abs().max(other.to.abs()).max_element() * 1e-6;
        self.turn.abs_diff_eq(other.turn, 1e-6)
            && self.place(other.from).abs_diff_eq(other.to, rounding)
    }

    pub(crate) fn transform(&self) -> Affine3A {
        let [x, y, z] = Vec3::AXES.map(|axis| self.direction(axis).into());
        Affine3A::from_cols(x, y, z, self.place(Vec3::ZERO).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_keeps_to_a_turning_deck_for_an_hour() {
        let placement = |frame: u32| {
            let (sin, cos) = libm::sincosf(frame as f32 * 0.003);
            Placement {
                origin: Vec3::new(300.0 + 90.0 * cos, 0.0, 90.0 * sin - 200.0),
                axis: glam::Vec2::new(cos, sin),
            }
        };
        let own = Vec3::new(12.0, 1.0, -7.0);
        let mut place = placement(0).to_world(own);
        for frame in 0..216_000 {
            place = Shift::between(placement(frame), placement(frame + 1)).place(place);
        }
        assert!(placement(216_000).to_local(place).distance(own) < 0.05);
    }
}
