//! One simulation, kept in step with the nodes of one of the engine's worlds.

mod bodies;
mod calls;
mod factions;
mod fixtures;
mod instruments;
mod lives;
mod members;
mod movement;
mod objectives;
mod paths;
mod profiles;
mod puppets;
mod rays;
mod rigging;
mod routes;
mod save_names;
mod saves;
mod sight;
mod signals;
mod soldiers;
mod targets;
mod upright;
mod wiring;

use std::time::Instant;

use godot::prelude::*;
use indexmap::IndexMap;
use slotmap::SecondaryMap;
use squad_ai_core::{BodyId, ObjectiveStatus, Simulation, Time, UnitId};

pub use movement::Movement;
pub use puppets::is_puppet;
pub use routes::RouteCopy;
pub use saves::SaveError;
pub use signals::Emission;
pub use upright::Turning;

use crate::classes::{DirectorConfig, Heritage};
use crate::hub::Call;
use crate::mistakes::Warnings;
use crate::property::{Assignment, NodeRef};
use crate::space::{Space, Units, WorldKey};

/// Seconds between looks at what no setter or notification announces.
const RECHECK_INTERVAL: f32 = 0.25;

/// Maps that are walked keep the order in which nodes joined, so that equal runs stay equal.
pub struct World {
    key: WorldKey,
    simulation: Simulation,
    space: Box<dyn Space>,
    warnings: Warnings,
    settings: DirectorConfig,

    members: members::Members,
    soldiers: IndexMap<InstanceId, soldiers::Soldier>,
    targets: IndexMap<InstanceId, targets::Target>,
    objectives: objectives::Objectives,
    fixtures: fixtures::Fixtures,
    bodies: bodies::Bodies,
    /// Entries outlive their units, so that events and beliefs can still name them.
    rank_nodes: SecondaryMap<UnitId, InstanceId>,
    factions: factions::Factions,
    profiles: profiles::Profiles,
    save_names: save_names::SaveNames,

    instruments: instruments::Instruments,
    rays: rays::Rays,
    paths: paths::Paths,
    calls: Vec<(InstanceId, Call)>,
    /// Units under `order_follow`, and the nodes that they follow.
    followers: Vec<(UnitId, InstanceId)>,
    /// Whether something has changed that any soldier may inherit or refer to.
    restate_everyone: bool,
    has_stale_soldiers: bool,
    /// Signals that wait for the end of the tick.
    emissions: Vec<Emission>,
    /// Game time. The simulation's own jumps when a save is loaded.
    clock: Time,
    until_recheck: f32,
}

impl World {
    pub fn new(key: WorldKey) -> Self {
        let settings = DirectorConfig::default();
        Self {
            key,
            simulation: Simulation::new(settings.settings.clone()),
            space: key.open(),
            warnings: Warnings::default(),
            settings,
            members: Default::default(),
            soldiers: Default::default(),
            targets: Default::default(),
            objectives: Default::default(),
            fixtures: Default::default(),
            bodies: Default::default(),
            rank_nodes: Default::default(),
            factions: Default::default(),
            profiles: Default::default(),
            save_names: Default::default(),
            instruments: instruments::Instruments::new(),
            rays: Default::default(),
            paths: Default::default(),
            calls: Vec::new(),
            followers: Vec::new(),
            restate_everyone: false,
            has_stale_soldiers: false,
            emissions: Vec::new(),
            clock: 0.0,
            until_recheck: 0.0,
        }
    }

    /// One physics frame. It gives the signals to emit once the world is no longer borrowed.
    pub fn tick(&mut self, delta: f32) -> Vec<Emission> {
        if delta > 0.0 && !self.is_paused() {
            let began = Instant::now();
            self.clock += Time::from(delta);
            self.recheck(delta);
            self.settle();
            self.inspect_bodies();
            self.follow_record_path();
            self.sync_rigging();
            self.answer_sight();
            self.answer_paths();
            self.simulation.step(delta);
            self.move_bodies(delta);
            self.count_step(delta, began);
        }
        self.collect_signals();
        self.serve_instruments();
        std::mem::take(&mut self.emissions)
    }

    /// Tells the simulation all that the game has done, without letting time pass.
    pub fn settle(&mut self) {
        self.read_members();
        self.read_poses();
        self.sync_objectives();
        self.sync_soldiers();
        self.apply_calls();
        self.remove_leavers();
        self.sync_fixtures();
    }

    fn recheck(&mut self, delta: f32) {
        self.until_recheck -= delta;
        if self.until_recheck <= 0.0 {
            self.until_recheck = RECHECK_INTERVAL;
            self.members.retry_unsettled();
            self.recheck_objectives();
            self.recheck_authority();
            self.profiles.prune();
            self.save_names.prune();
            self.warnings.prune();
        }
    }

    pub fn key(&self) -> WorldKey {
        self.key
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn units(&self) -> Units {
        self.space.units()
    }

    pub fn unit_of(&self, rank: InstanceId) -> Option<UnitId> {
        self.soldiers.get(&rank)?.unit
    }

    pub fn rank_node(&self, unit: UnitId) -> NodeRef {
        NodeRef(self.rank_nodes.get(unit).copied())
    }

    pub fn body_node(&self, body: BodyId) -> NodeRef {
        NodeRef(self.bodies.node_of(body))
    }

    /// The body that was found for a rank, unless it is gone or `body` has been assigned since.
    pub fn driven_body(&self, rank: InstanceId, body: Assignment) -> Option<Gd<Node>> {
        let soldier = self.soldiers.get(&rank).filter(|s| s.config.body == body)?;
        NodeRef(soldier.body_node).get()
    }

    /// What a rank's superiors hand down to him, as of the last tick.
    pub fn inheritance(&self, rank: InstanceId) -> Option<Heritage> {
        Some(self.heritage(self.soldiers.get(&rank)?.wiring.officer()))
    }

    pub fn explain(&self, rank: InstanceId) -> Option<String> {
        let soldier = self.soldiers.get(&rank)?;
        Some(match soldier.unit {
            Some(unit) => self.simulation.explain(unit),
            None if soldier.is_puppet => "Another peer thinks for him.".into(),
            None => "He is doing nothing, because he has no body in the level.".into(),
        })
    }

    pub fn detection_of(&self, target: InstanceId) -> Option<f32> {
        Some(self.simulation.detection_of(self.body_for(target)?))
    }

    pub fn is_hostile(&self, a: &StringName, b: &StringName) -> Option<bool> {
        let (a, b) = (self.factions.find(a)?, self.factions.find(b)?);
        Some(self.simulation.is_hostile(a, b))
    }

    pub fn trigger_status(&self, trigger: InstanceId) -> Option<ObjectiveStatus> {
        (self.simulation).objective_status(self.objectives.id_of(trigger)?)
    }
}
