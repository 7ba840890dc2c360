//! Chance.

use super::geometry::lerp;

/// Each unit draws from his own stream, so that one man's luck never shifts another's.
pub fn stream(seed: u64, serial: u32) -> fastrand::Rng {
    let level = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(level ^ u64::from(serial).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

pub fn between(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    lerp(low, high, rng.f32())
}
