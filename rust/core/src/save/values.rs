//! How numbers, collections and the public enums are saved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::Vec3;
use smallvec::{Array, SmallVec};

use super::{Reader, Saved, Writer, choice, record, schema};
use crate::{
    Claim, ControlLevel, Demand, FixtureId, Line, Motion, Order, OrderFailure, Pace, PathPoint,
    Placement, Plan, PlanRole, Pose, Rank, Route, Situation, Source, Stance, State, Suspicion,
    TargetKind, Waypoint,
};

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
    FixtureId as u64: |id| id.0, FixtureId;
    String as String: String::clone, |value| value;
    Arc<String> as String: |text| text.to_string(), Arc::new;
    f32 as schema::Number: |&value| value.into(), schema::Number::get;
    f64 as schema::Time: |&value| value.into(), schema::Time::get;
    Vec3 as schema::Vec3: |v| v.to_array().map(Into::into), |v| v.map(schema::Number::get).into();
    glam::Vec2 as [schema::Number; 2]: |v| v.to_array().map(Into::into), |v| v.map(schema::Number::get).into();
    fastrand::Rng as u64: fastrand::Rng::get_seed, fastrand::Rng::with_seed;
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

impl<T: Saved, const N: usize> Saved for [T; N] {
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

/// Like `collect`, which for each type of B-tree would compile a whole sort as well.
pub fn extended<T, Tree: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

impl<T: Saved + Ord> Saved for BTreeSet<T> {
    type Record = Vec<T::Record>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        self.iter().map(|value| value.save(writer)).collect()
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        extended(Vec::<T>::load(record, reader))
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
        extended(Vec::<(K, V)>::load(record, reader))
    }
}

record! {
    Pose { position @ Place, facing @ Direction }
    Waypoint { position @ Place, wait, facing @ Direction }
    Placement { origin @ Fixed, axis }
    Route { waypoints, back_and_forth }
    Line { from @ Place, to @ Place }
    Claim { name, level }
    PathPoint { position @ Place, starts_link }
    Motion { velocity @ Direction, facing @ Direction, on_link }
}

choice! {
    Rank { None, Private, Leader, Commander }
    State {
        Patrol, Investigate, Engage, Attack, Search, Objective, Dead, KnockedOut, Flee, Stunned,
        Behavior, Surrendered,
    }
    ControlLevel { Patrol, Alarm, Order, Contact }
    Demand { Ignore, Prefer, Require }
    OrderFailure { Unreachable, OutOfBounds, Blocked, Fallen, Lost }
    Pace { Sneak, Walk, Run }
    Suspicion { None, Suspicious, Alerted }
    Source { Sight, Glimpse, Noise, Hit, Body, Silence, Injected, Sense, Fire, Evidence, Trick }
    TargetKind { Mobile, Turret { range, arc_degrees }, Obstacle { width } }
    Order { GoTo(place @ Place), Hold, Follow(place @ Place), Attack(place @ Place) }
    Plan { None, Assault, Bound, Flank, Hold, FallBack, Sweep, Custom, Siege, Rush }
    PlanRole { None, Assault, Covering, Moving, Flanker, Defender, Searcher }
    Stance { Active, Passive }
    Situation { Plain, CannotReach, EnemyNotVisible, UsingCover }
}
