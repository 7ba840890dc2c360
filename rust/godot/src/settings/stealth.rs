//! The properties of the parts that a stealth level is made of.

use godot::prelude::*;
use squad_ai_core::FixtureKind;

use crate::property::Assignment;

/// Its figures may be out of range.
pub struct FixtureConfig {
    pub body: Assignment,
    pub enabled: bool,
    pub faction: StringName,
    pub reach: f32,
    pub use_time: f32,
    pub kind: FixtureKind,
    /// The node for the occupant or the partner that `kind` leaves blank.
    pub other: Option<InstanceId>,
}

pub struct ConcealmentConfig {
    pub area: Assignment,
    pub half_depth: f32,
    pub enabled: bool,
}

pub struct StolenRadioConfig {
    pub body: Assignment,
    pub taken_from: Assignment,
    pub answers_roll_calls: bool,
}
