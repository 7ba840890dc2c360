//! Between a game's vectors and the core's.

use godot::prelude::*;
use squad_ai_core::{Pose, Vec3};

use crate::calls::Place;
use crate::dimension::Dimension;
use crate::figure::Figure;
use crate::mistakes::Mistake;
use crate::precision::{on_ground, to_core, to_engine, to_real, vector2};

/// Whether a world is 2D or 3D, and how large its metre is.
#[derive(Clone, Copy, PartialEq)]
pub struct Coordinates {
    pub dimension: Dimension,
    pub pixels_per_meter: f32,
}

impl Coordinates {
    /// A position or a velocity, for the game.
    pub fn vector(self, vector: Vec3) -> Variant {
        match self.dimension {
            Dimension::Two => self.to_pixels(vector).to_variant(),
            Dimension::Three => to_engine(vector).to_variant(),
        }
    }

    /// A unit vector, for the game.
    pub fn direction(self, direction: Vec3) -> Variant {
        let unscaled = Self {
            pixels_per_meter: 1.0,
            ..self
        };
        unscaled.vector(direction)
    }

    /// The position that the game passed to `method`.
    pub fn position(self, place: Place, method: &'static str) -> Result<Vec3, Mistake> {
        let wrong = |given: String| Err(Mistake::WrongPosition(method, given, self.dimension));
        let position = match (place, self.dimension) {
            (Place::TwoD(pixels), Dimension::Two) => self.to_metres(pixels),
            (Place::ThreeD(position), Dimension::Three) => to_core(position),
            (Place::TwoD(_), _) => return wrong("a Vector2".into()),
            (Place::ThreeD(_), _) => return wrong("a Vector3".into()),
            (Place::Other(VariantType::NIL), _) => return wrong("null".into()),
            (Place::Other(VariantType::OBJECT), _) => {
                return wrong("an object with no position".into());
            }
            (Place::Other(other), _) => {
                return wrong(format!("a value of type {}", other.godot_type_name()));
            }
        };
        match position.is_finite() {
            true => Ok(position),
            false => Err(Mistake::PositionNotFinite(method)),
        }
    }

    pub fn pose_of(self, figure: &Figure) -> Pose {
        let pose = figure.pose();
        Pose {
            position: pose.position / self.pixels_per_meter,
            ..pose
        }
    }

    pub fn place(self, figure: &Figure, pose: Pose) {
        figure.set_pose(Pose {
            position: pose.position * self.pixels_per_meter,
            ..pose
        });
    }

    pub(super) fn to_pixels(self, metres: Vec3) -> Vector2 {
        vector2(metres.x, metres.z) * to_real(self.pixels_per_meter)
    }

    pub(super) fn to_metres(self, pixels: Vector2) -> Vec3 {
        on_ground(pixels) / self.pixels_per_meter
    }
}
