//! Bodies that do not turn with the man in them, such as sprites.

use godot::prelude::*;
use squad_ai_core::Vec3;

use crate::settings::Turning;
use crate::space::{BodyFrame, NodeHandle, Space};

/// He is flipped once he looks this far to the other side, so that he does not flicker while he
/// walks straight up or down the screen.
const FLIP_MARGIN: f32 = 0.15;

/// The direction in which he faces, which his body's transform cannot tell.
pub struct Upright {
    flips: bool,
    eye: Option<InstanceId>,
    /// `None` while the simulation is not turning him.
    look: Option<Vec3>,
}

impl Upright {
    /// `None` for a body that rotates.
    pub fn new(turning: Turning, eye: Option<InstanceId>) -> Option<Self> {
        (turning != Turning::Rotate).then_some(Self {
            flips: turning == Turning::Flip,
            eye,
            look: None,
        })
    }

    /// Takes over from the one that it replaces.
    pub fn following(self, old: Option<&Self>) -> Self {
        let look = old.and_then(|old| old.look);
        Self { look, ..self }
    }

    /// `None` if there is nothing to go by but the body.
    pub fn facing(&self, space: &dyn Space, forward_offset: f32) -> Option<Vec3> {
        self.look.or_else(|| {
            let gaze = space.gaze(self.eye?, forward_offset)?;
            gaze.facing.with_y(0.0).try_normalize()
        })
    }

    /// Flips the body and turns the eye. With `None`, both are left to the game.
    pub fn turn(
        &mut self,
        space: &dyn Space,
        body: &mut NodeHandle,
        frame: BodyFrame,
        look: Option<Vec3>,
    ) {
        self.look = look;
        let Some(look) = look else { return };
        if self.flips && look.x.abs() > FLIP_MARGIN {
            // Art that faces left is mirrored to look right.
            let faces_left = frame.forward_offset.cos() < -FLIP_MARGIN;
            space.flip(body, (look.x < 0.0) != faces_left);
        }
        if let Some(eye) = self.eye {
            space.aim(eye, frame.forward_offset, look);
        }
    }
}
