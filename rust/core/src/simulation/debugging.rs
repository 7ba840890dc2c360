//! Recording, and drawing what soldiers know.

use super::Simulation;
use crate::{DebugLayers, DebugShape, debug_shapes};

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

    /// Lines and labels for the chosen layers.
    pub fn debug_shapes(&self, layers: DebugLayers) -> Vec<DebugShape> {
        debug_shapes::draw(&self.units, &self.shared, layers)
    }
}
