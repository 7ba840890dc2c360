//! Where a soldier in a crowd stands, since he has no node with a transform.

use std::sync::atomic::{AtomicU32, Ordering};

use godot::prelude::*;
use squad_ai_core::{Pose, Vec3};

use crate::dimension::Dimension;

/// Shared by his rank, his world and his crowd. Its pose is in the game's units, and in 2D the
/// game's Y is its Z. Atomics cost nothing to read, where a lock would be felt ten thousand times.
pub struct Figure {
    /// The SquadAICrowd that he is in.
    pub crowd: InstanceId,
    pub dimension: Dimension,
    numbers: [AtomicU32; 5],
}

impl Figure {
    pub fn new(crowd: InstanceId, dimension: Dimension, pose: Pose) -> Self {
        let figure = Self {
            crowd,
            dimension,
            numbers: Default::default(),
        };
        figure.set_pose(pose);
        figure
    }

    pub fn pose(&self) -> Pose {
        let number = |index: usize| f32::from_bits(self.numbers[index].load(Ordering::Relaxed));
        Pose {
            position: Vec3::new(number(0), number(1), number(2)),
            facing: Vec3::new(number(3), 0.0, number(4)),
        }
    }

    pub fn set_pose(&self, Pose { position, facing }: Pose) {
        for (number, value) in self
            .numbers
            .iter()
            .zip([position.x, position.y, position.z, facing.x, facing.z])
        {
            number.store(value.to_bits(), Ordering::Relaxed);
        }
    }
}
