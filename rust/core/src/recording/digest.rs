//! The fingerprint by which a replay tells that it decided the same.

use glam::Vec3;

use crate::{Event, Motion};

/// Sums up one step's decisions with FNV-1a, which unlike the standard hasher never changes.
pub fn digest(events: &[Event], motions: impl Iterator<Item = Motion>) -> u32 {
    let motions = motions.flat_map(|motion| [motion.velocity, motion.facing]);
    let numbers = motions
        .flat_map(|vector: Vec3| vector.to_array())
        .flat_map(f32::to_le_bytes);
    let bytes = format!("{events:?}")
        .into_bytes()
        .into_iter()
        .chain(numbers);
    bytes.fold(0x811C_9DC5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
