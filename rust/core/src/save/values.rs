//! How numbers, collections and the public enums are saved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use smallvec::{Array, SmallVec};

use super::{Reader, Saved, Writer, choice, record};
use crate::{
    Line, Motion, Order, PathPoint, Plan, PlanRole, Pose, Rank, Route, Situation, Source, Stance,
    State, Suspicion, TargetKind, Waypoint,
};

/// Beyond any distance or time in a game, yet far from overflowing a sum of them.
const LARGEST_NUMBER: f64 = 1e12;

/// A number that is refused, with its line, if it is not one that a game could have written.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Finite<T>(T);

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

macro_rules! converted {
    ($($live:ty as $record:ty: $save:expr, $load:expr;)*) => {$(
        impl Saved for $live {
            type Record = $record;

            fn save(&self, _: &mut Writer) -> $record {
                ($save as fn(&$live) -> $record)(self)
            }

            fn load(record: $record, _: &mut Reader) -> Self {
                ($load as fn($record) -> $live)(record)
            }
        }
    )*};
}

converted! {
    bool as bool: |&value| value, |value| value;
    i32 as i32: |&value| value, |value| value;
    u32 as u32: |&value| value, |value| value;
    u64 as u64: |&value| value, |value| value;
    usize as u32: |&value| value.try_into().unwrap_or(u32::MAX), |value| value as usize;
    String as String: String::clone, |value| value;
    f32 as Finite<f32>: |&value| Finite(bounded(value)), |Finite(value)| value;
    f64 as Finite<f64>: |&value| Finite(value.clamp(-LARGEST_NUMBER, LARGEST_NUMBER)), |Finite(value)| value;
    Vec3 as [Finite<f32>; 3]: |v| v.to_array().map(|x| Finite(bounded(x))), |v| v.map(|Finite(x)| x).into();
    fastrand::Rng as u64: fastrand::Rng::get_seed, fastrand::Rng::with_seed;
}

/// Whatever a game fed in, what is written can be read back.
fn bounded(value: f32) -> f32 {
    let limit = LARGEST_NUMBER as f32 / 2.0;
    if value.is_nan() {
        0.0
    } else {
        value.clamp(-limit, limit)
    }
}

impl<T: Saved> Saved for Option<T> {
    type Record = Option<T::Record>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        self.as_ref().map(|value| value.save(writer))
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        record.map(|record| T::load(record, reader))
    }
}

impl<T: Saved> Saved for Box<T> {
    type Record = T::Record;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        T::save(self, writer)
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Self::new(T::load(record, reader))
    }
}

impl<T: Saved> Saved for Reverse<T> {
    type Record = T::Record;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        self.0.save(writer)
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Self(T::load(record, reader))
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    type Record = (A::Record, B::Record);

    fn save(&self, writer: &mut Writer) -> Self::Record {
        (self.0.save(writer), self.1.save(writer))
    }

    fn load((a, b): Self::Record, reader: &mut Reader) -> Self {
        (A::load(a, reader), B::load(b, reader))
    }
}

impl<T: Saved, const N: usize> Saved for [T; N]
where
    [T::Record; N]: Serialize + serde::de::DeserializeOwned,
{
    type Record = [T::Record; N];

    fn save(&self, writer: &mut Writer) -> Self::Record {
        self.each_ref().map(|value| value.save(writer))
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        record.map(|record| T::load(record, reader))
    }
}

macro_rules! listed {
    ($([$($generics:tt)*] $list:ty, $capacity:expr;)*) => {$(
        impl<T: Saved, $($generics)*> Saved for $list {
            type Record = Vec<T::Record>;

            fn save(&self, writer: &mut Writer) -> Self::Record {
                self.iter().map(|value| value.save(writer)).collect()
            }

            fn load(record: Self::Record, reader: &mut Reader) -> Self {
                record.into_iter().take($capacity).map(|record| T::load(record, reader)).collect()
            }
        }
    )*};
}

listed! {
    [] Vec<T>, usize::MAX;
    [] VecDeque<T>, usize::MAX;
    [A: Array<Item = T>] SmallVec<A>, usize::MAX;
    [const N: usize] ArrayVec<T, N>, N;
}

impl<T: Saved + Ord> Saved for BTreeSet<T> {
    type Record = Vec<T::Record>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        self.iter().map(|value| value.save(writer)).collect()
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Vec::<T>::load(record, reader).into_iter().collect()
    }
}

impl<K: Saved + Ord, V: Saved> Saved for BTreeMap<K, V> {
    type Record = Vec<(K::Record, V::Record)>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        self.iter()
            .map(|(key, value)| (key.save(writer), value.save(writer)))
            .collect()
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Vec::<(K, V)>::load(record, reader).into_iter().collect()
    }
}

record! {
    Pose { position: Vec3, facing: Vec3 }
    Waypoint { position: Vec3, wait: f32, facing: Option<Vec3> }
    Route { waypoints: Vec<Waypoint>, back_and_forth: bool }
    Line { from: Vec3, to: Vec3 }
    PathPoint { position: Vec3, starts_link: bool }
    Motion { velocity: Vec3, facing: Vec3, on_link: bool }
}

choice! {
    Rank { None, Private, Leader, Commander }
    State { Patrol, Investigate, Engage, Attack, Search, Objective, Dead, KnockedOut }
    Suspicion { None, Suspicious, Alerted }
    Source { Sight, Glimpse, Noise, Hit, Body, Silence, Injected }
    TargetKind { Mobile, Turret { range: f32, arc_degrees: f32 }, Obstacle { width: f32 } }
    Order { GoTo(place: Vec3), Hold, Follow(place: Vec3), Attack(place: Vec3) }
    Plan { None, Assault, Bound, Flank, Hold, FallBack, Sweep }
    PlanRole { None, Assault, Covering, Moving, Flanker, Defender, Searcher }
    Stance { Active, Passive }
    Situation { Plain, CannotReach, EnemyNotVisible, UsingCover }
}
