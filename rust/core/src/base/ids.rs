//! Typed handles. One whose object is gone is safe to use, and does nothing.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use slotmap::{Key, KeyData};

slotmap::new_key_type! {
    /// Something in the world that can be perceived: a soldier's body, the player, a turret.
    pub struct BodyId;
    /// A soldier's mind and rank. It usually drives a body.
    pub struct UnitId;
    /// A place to go, perhaps with roles to fill there.
    pub struct ObjectiveId;
    /// A query that the engine has yet to answer.
    pub struct Ticket;
    /// An officer's command, which outlives the officer.
    pub(crate) struct SquadId;
}

/// Recordings write handles as numbers.
macro_rules! serialise_as_number {
    ($($id:ty),*) => {$(
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.data().as_ffi().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                u64::deserialize(deserializer).map(|number| KeyData::from_ffi(number).into())
            }
        }
    )*};
}
serialise_as_number!(BodyId, UnitId, ObjectiveId);

/// A side. The engine maps its names to these numbers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Faction(pub u32);

/// Seconds of game time since the simulation began.
pub type Time = f64;

/// Earlier than anything that has happened.
pub(crate) const LONG_AGO: Time = -1e9;

/// Seconds from `then` to `now`.
pub(crate) fn since(then: Time, now: Time) -> f32 {
    (now - then) as f32
}

/// The time `seconds` after `now`.
pub(crate) fn after(seconds: f32, now: Time) -> Time {
    now + f64::from(seconds)
}
