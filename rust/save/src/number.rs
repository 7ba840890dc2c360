//! Numbers that are safe to compute with, whatever was done to the file.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// Beyond any distance or time in a game, yet far from overflowing a sum of them.
const LARGEST_NUMBER: f64 = 1e12;

/// A distance in metres, a duration in seconds or a plain quantity.
pub type Number = Finite<f32>;
/// Seconds of game time since the simulation began.
pub type Time = Finite<f64>;
/// A place or a direction, in metres with Y up.
pub type Vec3 = [Number; 3];

/// A number that is refused, with its line, if it is not one that a game could have written.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(transparent)]
pub struct Finite<T>(T);

impl<T> Finite<T> {
    pub fn get(self) -> T {
        self.0
    }
}

/// Whatever a game fed in, what is written can be read back.
impl From<f32> for Number {
    fn from(value: f32) -> Self {
        let limit = LARGEST_NUMBER as f32 / 2.0;
        let value = if value.is_nan() { 0.0 } else { value };
        Self(value.clamp(-limit, limit))
    }
}

impl From<f64> for Time {
    fn from(value: f64) -> Self {
        let value = if value.is_nan() { 0.0 } else { value };
        Self(value.clamp(-LARGEST_NUMBER, LARGEST_NUMBER))
    }
}

impl<'de, T: Deserialize<'de> + Copy + Into<f64>> Deserialize<'de> for Finite<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = T::deserialize(deserializer)?;
        if value.into().abs() <= LARGEST_NUMBER {
            Ok(Self(value))
        } else {
            Err(D::Error::custom(format!(
                "{} is out of range for a saved number",
                value.into()
            )))
        }
    }
}
