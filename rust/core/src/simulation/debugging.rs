//! Recording, and drawing what soldiers know.

use glam::Vec3;

use super::Simulation;
use crate::behaviour::Controller;
use crate::unit::Units;
use crate::{BodyId, ContactView, DebugLayers, DebugShape, Event, Pose, UnitId, debug_shapes};

impl Simulation {
    /// Records every input since the simulation was made. It is too late after the first step,
    /// and then this returns false.
    pub fn start_recording(&mut self) -> bool {
        self.journal.start()
    }

    /// The text recorded since the last call. Joined in order, these make a [`Replay`](crate::Replay).
    pub fn take_recording(&mut self) -> String {
        self.journal.take()
    }

    /// Lines and labels for the chosen layers, for everyone or for `only` one unit.
    pub fn debug_shapes(&self, layers: DebugLayers, only: Option<UnitId>) -> Vec<DebugShape> {
        debug_shapes::draw(&self.units, &self.shared, layers, only)
    }

    /// Every unit, living or dead.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.units.keys()
    }

    /// What explanations call a unit. A dead man's name outlasts him for a while.
    pub fn name_of(&self, unit: UnitId) -> Option<&str> {
        self.shared.chart.seat(unit).map(|seat| seat.name.as_str())
    }

    /// The report that a unit is acting on, which may be older than what he now believes.
    pub fn motive(&self, id: UnitId) -> Option<ContactView> {
        let unit = self.units.get(id)?;
        let errand = unit.errand.as_ref()?;
        let is_on_it = unit.conduct.controller == Controller::Errand;
        is_on_it.then(|| errand.report.view(id, &unit.spec.profile, self.shared.now))
    }

    /// Where a unit's body is.
    pub fn pose_of(&self, unit: UnitId) -> Option<Pose> {
        self.pose_of_body(self.units.get(unit)?)
    }

    /// What explanations call a body.
    pub fn body_name(&self, body: BodyId) -> Option<&str> {
        self.bodies.get(body).map(|body| body.spec.name.as_str())
    }
}

/// Sums up one step's decisions with FNV-1a, which unlike the standard hasher never changes.
pub(super) fn digest(events: &[Event], units: &Units) -> u32 {
    let motions = units
        .values()
        .flat_map(|unit| [unit.gait.motion.velocity, unit.gait.motion.facing]);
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
