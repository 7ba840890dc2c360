//! Between a game's vectors and the core's.

use std::fmt;

use godot::prelude::*;
use squad_ai_core::Vec3;

use crate::mistakes::Mistake;
use crate::scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Two,
    Three,
}

impl Dimension {
    /// `None` for a node with no transform.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        if scene::is::<Node3D>(node) {
            Some(Self::Three)
        } else {
            scene::is::<Node2D>(node).then_some(Self::Two)
        }
    }

    pub fn axes(self) -> u8 {
        match self {
            Self::Two => 2,
            Self::Three => 3,
        }
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}D", self.axes())
    }
}

/// A position as a game gave it, before it is known which world it is for.
#[derive(Clone, Copy)]
pub enum Place {
    Flat(Vector2),
    Solid(Vector3),
    /// The argument was of this other type.
    Other(VariantType),
}

impl Place {
    /// Takes a vector, or a node for where it is now.
    pub fn from_argument(argument: &Variant) -> Self {
        let of_node = || Self::of_node(&scene::embodiment(argument.try_to().ok()?)?);
        (argument.try_to_relaxed().ok().map(Self::Flat))
            .or_else(|| argument.try_to_relaxed().ok().map(Self::Solid))
            .or_else(of_node)
            .unwrap_or(Self::Other(argument.get_type()))
    }

    pub fn of_node(node: &Gd<Node>) -> Option<Self> {
        let node = scene::live_node(node.instance_id())?;
        Some(match node.try_cast::<Node3D>() {
            Ok(node) => Self::Solid(node.get_global_position()),
            Err(node) => Self::Flat(node.try_cast::<Node2D>().ok()?.get_global_position()),
        })
    }
}

/// How one world measures.
#[derive(Clone, Copy, PartialEq)]
pub struct Units {
    pub dimension: Dimension,
    pub pixels_per_meter: f32,
}

impl Units {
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
            (Place::Flat(pixels), Dimension::Two) => self.to_metres(pixels),
            (Place::Solid(position), Dimension::Three) => to_core(position),
            (Place::Flat(_), _) => return wrong("a Vector2".into()),
            (Place::Solid(_), _) => return wrong("a Vector3".into()),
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

    pub(super) fn to_pixels(self, metres: Vec3) -> Vector2 {
        Vector2::new(metres.x, metres.z) * self.pixels_per_meter
    }

    pub(super) fn to_metres(self, pixels: Vector2) -> Vec3 {
        Vec3::new(pixels.x, 0.0, pixels.y) / self.pixels_per_meter
    }
}

pub(super) fn to_core(vector: Vector3) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

pub(super) fn to_engine(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array())
}
