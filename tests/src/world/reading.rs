//! What a scenario can ask of a world.

use std::fmt::Write;

use squad_ai_core::{ContactView, State, UnitId, UnitSpec, UnitStatus, Vec3};

use crate::{Who, World, gap};

impl World {
    /// Seconds since the start.
    pub fn now(&self) -> f32 {
        self.sim.now() as f32
    }

    /// Every soldier, living or dead.
    pub fn units(&self) -> Vec<UnitId> {
        self.units.keys().collect()
    }

    /// A soldier's description.
    pub fn spec(&self, unit: UnitId) -> &UnitSpec {
        &self.units[unit]
    }

    /// A soldier at a glance.
    pub fn status(&self, unit: UnitId) -> UnitStatus {
        self.sim.status(unit).expect("the unit is in the world")
    }

    /// What a soldier is doing.
    pub fn state(&self, unit: UnitId) -> State {
        self.status(unit).state
    }

    /// How many of `units` are in `state`.
    pub fn count(&self, units: &[UnitId], state: State) -> usize {
        let in_state = |&&unit: &&UnitId| self.state(unit) == state;
        units.iter().filter(in_state).count()
    }

    /// Whether all of `units` are in `state`.
    pub fn all(&self, units: &[UnitId], state: State) -> bool {
        self.count(units, state) == units.len()
    }

    /// Those of `units` who are on their feet.
    pub fn living(&self, units: &[UnitId]) -> Vec<UnitId> {
        let alive = |&unit: &UnitId| !matches!(self.state(unit), State::Dead | State::KnockedOut);
        units.iter().copied().filter(alive).collect()
    }

    /// What a soldier believes about someone.
    pub fn belief(&self, unit: UnitId, about: impl Who) -> Option<ContactView> {
        let target = Some(about.body(self));
        let contacts = self.sim.contacts(unit);
        contacts.into_iter().find(|view| view.target == target)
    }

    /// Whether someone is alive.
    pub fn is_alive(&self, who: impl Who) -> bool {
        self.bodies[who.body(self)].health > 0.0
    }

    /// Where someone really is.
    pub fn position(&self, who: impl Who) -> Vec3 {
        self.bodies[who.body(self)].pose.position
    }

    /// Which way someone faces.
    pub fn facing(&self, who: impl Who) -> Vec3 {
        self.bodies[who.body(self)].pose.facing
    }

    /// Whether someone went anywhere in the last tick.
    pub fn is_moving(&self, who: impl Who) -> bool {
        self.bodies[who.body(self)].moving
    }

    /// How many looks have found a clear line to someone.
    pub fn exposures(&self, who: impl Who) -> u32 {
        self.bodies[who.body(self)].exposures
    }

    /// How far someone is from a place.
    pub fn distance(&self, who: impl Who, place: Vec3) -> f32 {
        gap(self.position(who), place)
    }

    /// The distance between the two of `units` who are closest together.
    pub fn tightest_gap(&self, units: &[UnitId]) -> f32 {
        let places: Vec<Vec3> = units.iter().map(|&unit| self.position(unit)).collect();
        let to_later = |index: usize| {
            let here = places[index];
            places[index + 1..]
                .iter()
                .map(move |&other| gap(here, other))
        };
        (0..places.len())
            .flat_map(to_later)
            .fold(f32::MAX, f32::min)
    }

    /// The latest events and what everyone is doing now, for a failed test to print.
    pub fn story(&self) -> String {
        let mut story = self.log.to_string();
        let _ = writeln!(story, "At {:.2} s:", self.now());
        for (unit, spec) in &self.units {
            let place = spec
                .body
                .map(|body| self.position(body))
                .unwrap_or_default();
            let (state, words) = (self.state(unit), self.sim.explain(unit));
            let (name, x, z) = (&spec.name, place.x, place.z);
            let _ = writeln!(story, "  {name} ({x:.1}, {z:.1}) {state:?}: {words}");
        }
        story
    }
}

impl Drop for World {
    /// Any failed assertion comes with the story so far.
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.story());
        }
    }
}
