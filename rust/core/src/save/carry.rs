//! Moving stored places with the ground that they are on.
//!
//! The lists that declare what is saved also implement [`Carry`]. A vector does not say whether it
//! is a place or a direction, so one that is listed without `@ Place` or `@ Direction` does not
//! compile.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::Vec3;
use slotmap::{Key, SecondaryMap, SlotMap};
use smallvec::{Array, SmallVec};

use crate::base::ids::SquadId;
use crate::{
    Area, BodyId, Faction, FixtureId, LinkId, ObjectiveId, Profile, Shift, TerritoryId, Ticket,
    UnitId,
};

/// Marks a vector that moves with the ground under it.
pub struct Place;
/// Marks a vector that turns with the last place listed before it, or else with its soldier.
pub struct Direction;
/// Marks a vector that the ground has no effect on.
pub struct Fixed;
/// What a field with no mark is.
pub struct Unmarked;

/// Says how the ground under a place is moving.
pub trait Shifts {
    fn shift_at(&self, place: Vec3) -> Option<&Shift>;
}

#[derive(Clone, Copy)]
pub struct Carrier<'a> {
    shifts: &'a dyn Shifts,
    /// Nothing outside this moves.
    bounds: Area,
    /// That of the last place.
    last: Option<&'a Shift>,
    /// Whether to move what the level gave as well. After a load that is in place already.
    pub includes_level: bool,
}

impl<'a> Carrier<'a> {
    pub fn new(shifts: &'a dyn Shifts, bounds: Area, includes_level: bool) -> Self {
        Self {
            shifts,
            bounds,
            last: None,
            includes_level,
        }
    }

    /// Has the directions that follow turn with the ground at a place.
    #[inline]
    pub fn stand_at(&mut self, place: Vec3) {
        self.last = match self.bounds.contains(place) {
            true => self.shifts.shift_at(place),
            false => None,
        };
    }

    pub fn last_shift(&self) -> Option<&Shift> {
        self.last
    }
}

#[diagnostic::on_unimplemented(
    message = "nothing says how `{Self}` moves with the ground",
    note = "after a vector's name in its list, write `@ Place`, `@ Direction` or `@ Fixed`",
    note = "list any other type in `carried!`, or in `placeless!` if it holds no vector"
)]
pub trait Carry<Mark = Unmarked> {
    fn carry(&mut self, carrier: &mut Carrier);
}

impl Carry<Place> for Vec3 {
    #[inline]
    fn carry(&mut self, carrier: &mut Carrier) {
        carrier.stand_at(*self);
        if let Some(shift) = carrier.last {
            *self = shift.place(*self);
        }
    }
}

impl Carry<Direction> for Vec3 {
    #[inline]
    fn carry(&mut self, carrier: &mut Carrier) {
        if let Some(shift) = carrier.last {
            *self = shift.direction(*self);
        }
    }
}

impl Carry<Fixed> for Vec3 {
    fn carry(&mut self, _: &mut Carrier) {}
}

/// Implements [`Carry`] for types that hold no place and no direction.
macro_rules! placeless {
    ($($live:ty),* $(,)?) => {$(
        impl<Mark> $crate::save::Carry<Mark> for $live {
            #[inline]
            fn carry(&mut self, _: &mut $crate::save::Carrier) {}
        }
    )*};
}

/// Implements [`Carry`] for structs that are not saved from a list: `Live { a, b @ Place }`.
macro_rules! carried {
    ($($live:ident {
        $($field:ident $(@ $mark:ident)?),* $(,)?
        $(; level $($given:ident $(@ $given_mark:ident)?),+ $(,)?)?
    })*) => {$(
        impl $crate::save::Carry for $live {
            #[inline]
            fn carry(&mut self, outer: &mut $crate::save::Carrier) {
                let (Self { $($field,)* $($($given,)+)? }, carrier) = (self, &mut { *outer });
                $($crate::save::carry_field!($field $(@ $mark)?, carrier);)*
                $(if carrier.includes_level {
                    $($crate::save::carry_field!($given $(@ $given_mark)?, carrier);)+
                })?
            }
        }
    )*};
}

macro_rules! carry_field {
    ($field:ident, $carrier:ident) => {
        $crate::save::carry_field!($field @ Unmarked, $carrier)
    };
    ($field:ident @ $mark:ident, $carrier:ident) => {
        $crate::save::Carry::<$crate::save::carry::$mark>::carry($field, $carrier)
    };
}

pub(crate) use {carried, carry_field, placeless};

placeless! {
    bool, i32, u32, u64, usize, f32, f64, String, glam::Vec2, fastrand::Rng, Arc<Profile>,
    Arc<String>, BodyId, Faction, FixtureId, LinkId, ObjectiveId, SquadId, TerritoryId, Ticket, UnitId,
}

macro_rules! containers {
    ($([$($generics:tt)*] $container:ty, $items:ident;)*) => {$(
        impl<Mark, T: Carry<Mark>, $($generics)*> Carry<Mark> for $container {
            #[inline]
            fn carry(&mut self, carrier: &mut Carrier) {
                self.$items().for_each(|item| item.carry(carrier));
            }
        }
    )*};
}

containers! {
    [] Option<T>, iter_mut;
    [] Vec<T>, iter_mut;
    [] VecDeque<T>, iter_mut;
    [const N: usize] [T; N], iter_mut;
    [const N: usize] ArrayVec<T, N>, iter_mut;
    [A: Array<Item = T>] SmallVec<A>, iter_mut;
    [K] BTreeMap<K, T>, values_mut;
    [K: Key] SlotMap<K, T>, values_mut;
    [K: Key] SecondaryMap<K, T>, values_mut;
}

/// It goes in a pair with a place.
impl Carry<Place> for crate::Pace {
    fn carry(&mut self, _: &mut Carrier) {}
}

/// Only what is in order can be in a set, and a vector is not.
impl<T: Ord> Carry for BTreeSet<T> {
    fn carry(&mut self, _: &mut Carrier) {}
}

impl<Mark, T: Carry<Mark>> Carry<Mark> for Box<T> {
    #[inline]
    fn carry(&mut self, carrier: &mut Carrier) {
        T::carry(self, carrier);
    }
}

impl<Mark, T: Carry<Mark>> Carry<Mark> for Reverse<T> {
    #[inline]
    fn carry(&mut self, carrier: &mut Carrier) {
        self.0.carry(carrier);
    }
}

impl<Mark, A: Carry<Mark>, B: Carry<Mark>> Carry<Mark> for (A, B) {
    #[inline]
    fn carry(&mut self, carrier: &mut Carrier) {
        self.0.carry(carrier);
        self.1.carry(carrier);
    }
}
