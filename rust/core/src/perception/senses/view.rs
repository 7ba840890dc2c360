//! A field of view in three dimensions.

use glam::{Vec2, Vec3};

use crate::Profile;
use crate::base::geometry::{half_angle_cosine, right_of};

/// Where in a view something lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Region {
    Outside,
    Periphery,
    Focus,
}

/// The directions that an eye takes in: two widths and one height, about the way it points.
pub struct View {
    forward: Vec3,
    right: Vec3,
    focus_cosine: f32,
    periphery_cosine: f32,
    height_sine: f32,
}

impl View {
    /// `forward` is a unit vector, and `facing` is its level direction.
    pub fn new(forward: Vec3, facing: Vec3, profile: &Profile) -> Self {
        Self {
            forward,
            right: right_of(facing),
            focus_cosine: half_angle_cosine(profile.focus_angle_degrees),
            periphery_cosine: half_angle_cosine(profile.peripheral_angle_degrees),
            height_sine: libm::sinf(profile.vertical_angle_degrees.to_radians() / 2.0),
        }
    }

    /// The same view, pointed `pitch` radians above level.
    pub fn pitched(&self, pitch: f32) -> Self {
        let (sin, cos) = libm::sincosf(pitch);
        let forward = -right_of(self.right) * cos + Vec3::Y * sin;
        Self { forward, ..*self }
    }

    /// Where a body of `height` lies, whose feet are at `offset` from the eye. Any part will do.
    pub fn region_of(&self, offset: Vec3, height: f32) -> Region {
        let up = self.right.cross(self.forward);
        let [feet, head] =
            [0.0, height].map(|y| up.dot((offset + Vec3::Y * y).normalize_or_zero()));
        if feet.min(head) > self.height_sine || feet.max(head) < -self.height_sine {
            return Region::Outside;
        }
        let middle = offset + Vec3::Y * height / 2.0;
        let across = Vec2::new(self.forward.dot(middle), self.right.dot(middle));
        match (across.x, across.length()) {
            (ahead, length) if ahead >= length * self.focus_cosine => Region::Focus,
            (ahead, length) if ahead >= length * self.periphery_cosine => Region::Periphery,
            _ => Region::Outside,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level() -> View {
        View::new(Vec3::X, Vec3::X, &Profile::default())
    }

    #[test]
    fn a_level_view_has_a_top_and_a_bottom() {
        let region = |x, y| level().region_of(Vec3::new(x, y, 0.0), 1.8);
        assert_eq!(region(5.0, 4.9), Region::Focus);
        assert_eq!(region(5.0, 5.1), Region::Outside);
        assert_eq!(region(5.0, -6.7), Region::Focus, "his head shows");
        assert_eq!(region(5.0, -6.9), Region::Outside);
    }

    #[test]
    fn a_pitched_view_takes_in_what_is_overhead_and_loses_the_floor() {
        let view = level().pitched(1.2);
        assert_eq!(
            view.region_of(Vec3::new(-0.5, 8.0, 0.0), 1.8),
            Region::Focus
        );
        assert_eq!(
            view.region_of(Vec3::new(5.0, -1.6, 0.0), 1.8),
            Region::Outside
        );
    }
}
