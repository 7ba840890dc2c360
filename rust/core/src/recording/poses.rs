//! A step's poses, as how they differ from what was expected.
//!
//! A soldier is nearly always just where he was sent, or within a few roundings of it. So most
//! poses take one byte, where their numbers would take sixty.

use base64::prelude::{BASE64_STANDARD_NO_PAD as BASE64, Engine as _};
use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use slotmap::{Key, KeyData};

use crate::{BodyId, Pose};

const NUMBERS: usize = 6;
/// In a pose's first byte. The bits below it say which of its numbers differ.
const SKIPS_BODIES: u8 = 1 << NUMBERS;

#[derive(Default)]
pub struct Poses {
    bytes: Vec<u8>,
    last_body: u64,
}

impl Poses {
    pub fn push(&mut self, body: BodyId, pose: Pose, expected: Pose) {
        let body = body.data().as_ffi();
        let skipped =
            body.wrapping_sub(std::mem::replace(&mut self.last_body, body).wrapping_add(1));
        let head = self.bytes.len();
        self.bytes.push(0);
        if skipped != 0 {
            self.bytes[head] = SKIPS_BODIES;
            write_number(&mut self.bytes, skipped.cast_signed());
        }
        for (index, (bits, expected)) in
            bits_of(pose).into_iter().zip(bits_of(expected)).enumerate()
        {
            if bits != expected {
                self.bytes[head] |= 1 << index;
                write_number(
                    &mut self.bytes,
                    bits.wrapping_sub(expected).cast_signed().into(),
                );
            }
        }
    }

    /// Each body, and what turns the pose that was expected of it into the one that it had.
    pub fn corrections(&self) -> impl Iterator<Item = (BodyId, impl Fn(Pose) -> Pose)> {
        let (mut bytes, mut body) = (self.bytes.iter().copied(), 0_u64);
        std::iter::from_fn(move || {
            let head = bytes.next()?;
            let mut number_if = |bit: u8| {
                if head & bit == 0 {
                    0
                } else {
                    read_number(&mut bytes)
                }
            };
            body = body
                .wrapping_add(1)
                .wrapping_add_signed(number_if(SKIPS_BODIES));
            let changes: [i64; NUMBERS] = std::array::from_fn(|index| number_if(1 << index));
            let correct = move |expected: Pose| {
                let bits = bits_of(expected);
                let number =
                    |index: usize| f32::from_bits(bits[index].wrapping_add(changes[index] as u32));
                let vector =
                    |first: usize| Vec3::from_array([first, first + 1, first + 2].map(number));
                Pose {
                    position: vector(0),
                    facing: vector(3),
                }
            };
            Some((KeyData::from_ffi(body).into(), correct))
        })
    }
}

fn bits_of(Pose { position, facing }: Pose) -> [u32; NUMBERS] {
    [
        position.x, position.y, position.z, facing.x, facing.y, facing.z,
    ]
    .map(f32::to_bits)
}

/// Seven bits to a byte, with the sign in the lowest, so that small numbers are short.
fn write_number(bytes: &mut Vec<u8>, number: i64) {
    let mut rest = (number << 1 ^ number >> 63).cast_unsigned();
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn read_number(bytes: &mut impl Iterator<Item = u8>) -> i64 {
    let mut folded = 0_u64;
    for (shift, byte) in (0..u64::BITS).step_by(7).zip(bytes) {
        folded |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    (folded >> 1).cast_signed() ^ -(folded & 1).cast_signed()
}

impl Serialize for Poses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64.encode(&self.bytes))
    }
}

impl<'de> Deserialize<'de> for Poses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64
            .decode(String::deserialize(deserializer)?)
            .map_err(serde::de::Error::custom)?;
        Ok(Self {
            bytes,
            last_body: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_poses_come_back_bit_for_bit_and_an_expected_one_takes_a_byte() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = || Vec3::from_array([(); 3].map(|()| f32::from_bits(random.u32(..))));
        let mut pose = || Pose {
            position: vector(),
            facing: vector(),
        };
        let body = |number: u64| BodyId::from(KeyData::from_ffi(number));
        let cases = [7 << 32 | 900, 1 << 32 | 3, 1 << 32 | 4].map(|it| (body(it), pose(), pose()));
        let mut poses = Poses::default();
        for (body, pose, expected) in cases {
            poses.push(body, pose, expected);
        }
        assert_eq!(poses.corrections().count(), cases.len());
        for ((found, correct), (body, pose, expected)) in poses.corrections().zip(cases) {
            assert_eq!((found, bits_of(correct(expected))), (body, bits_of(pose)));
        }
        let before = poses.bytes.len();
        poses.push(body(1 << 32 | 5), cases[0].1, cases[0].1);
        assert_eq!(poses.bytes.len(), before + 1);
    }
}
