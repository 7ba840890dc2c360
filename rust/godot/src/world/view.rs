//! What the classes, the hub and the debugger may read of a world.

use godot::prelude::*;
use squad_ai_core::{
    BodyId, ContactView, DebugShape, GroundPolygon, ObjectiveStatus, Simulation, Time, UnitId, Vec3,
};

use super::directory::Directory;
use super::{ContactSnapshot, Meter, World};
use crate::mistakes::Warnings;
use crate::property::{Assignment, NodeRef};
use crate::settings::{Inherited, Speech, VisibleState};
use crate::space::{Coordinates, WorldKey};

impl World {
    pub fn key(&self) -> WorldKey {
        self.level.key()
    }

    pub fn has(&self, id: InstanceId) -> bool {
        self.members.has(id)
    }

    pub fn is_leaving(&self, id: InstanceId) -> bool {
        self.members.is_leaving(id)
    }

    pub fn is_deserted(&self) -> bool {
        self.members.is_deserted()
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn coordinates(&self) -> Coordinates {
        self.level.coordinates()
    }

    pub fn clock(&self) -> Time {
        self.clock
    }

    fn directory(&self) -> Directory<'_> {
        Directory::new(&self.roster, &self.bodies, &self.objectives)
    }

    pub fn unit_of(&self, rank: InstanceId) -> Option<UnitId> {
        self.roster.unit_of(rank)
    }

    /// The body that a node is, has or is part of.
    pub fn body_for(&self, node: InstanceId) -> Option<BodyId> {
        self.bodies.find(node)
    }

    pub fn rank_node(&self, unit: UnitId) -> NodeRef {
        self.directory().rank_node(unit)
    }

    pub fn body_node(&self, body: BodyId) -> NodeRef {
        self.directory().body_node(body)
    }

    /// The body that was found for a rank, unless it is gone or `body` has been assigned since.
    pub fn driven_body(&self, rank: InstanceId, body: Assignment) -> Option<Gd<Node>> {
        let soldier = self.roster.get(rank).filter(|s| s.config().body == body)?;
        soldier.offered_body()
    }

    /// What a rank's superiors hand down to him, as of the last tick.
    pub fn inheritance(&self, rank: InstanceId) -> Option<Inherited> {
        self.roster.get(rank)?;
        Some((self.hierarchy).inherited(self.hierarchy.officer_of(rank), &self.roster))
    }

    pub fn visible_state(&self, rank: InstanceId) -> Option<VisibleState> {
        self.roster.visible_state(rank, &self.simulation)
    }

    pub fn is_puppet(&self, rank: InstanceId) -> Option<bool> {
        Some(self.roster.get(rank)?.is_puppet())
    }

    pub fn explain(&self, rank: InstanceId) -> Option<String> {
        Some(match self.roster.unit_of(rank) {
            Some(unit) => self.simulation.explain(unit),
            None if self.is_puppet(rank)? => "Another peer thinks for him.".into(),
            None => "He is doing nothing, because he has no body in the level.".into(),
        })
    }

    pub fn contact(&self, view: &ContactView) -> ContactSnapshot {
        ContactSnapshot::of(view, self.directory(), self.coordinates())
    }

    pub fn detection_of(&self, target: InstanceId) -> Option<f32> {
        Some(self.simulation.detection_of(self.body_for(target)?))
    }

    pub fn is_radio_shut_out(&self, radio: InstanceId) -> Option<bool> {
        Some(
            self.simulation
                .is_radio_shut_out(self.stolen_radios.unit_of(radio)?),
        )
    }

    pub fn is_hostile(&self, a: &StringName, b: &StringName) -> Option<bool> {
        let (a, b) = (self.factions.find(a)?, self.factions.find(b)?);
        Some(self.simulation.is_hostile(a, b))
    }

    pub fn alert_level(&self, faction: &StringName) -> Option<f32> {
        Some(self.simulation.alert_level(self.factions.find(faction)?))
    }

    /// The unit that a behaviour steers, while it is running.
    pub fn unit_steered_by(&self, behavior: InstanceId) -> Option<UnitId> {
        self.behaviors.unit_of(behavior, &self.roster)
    }

    pub fn trigger_status(&self, trigger: InstanceId) -> Option<ObjectiveStatus> {
        (self.simulation).objective_status(self.objectives.id_of(trigger)?)
    }

    pub fn place_name(&self, position: Vec3) -> Option<GString> {
        self.places.name_of(position, self.level.space())
    }

    pub fn speeches(&self, barks: InstanceId) -> Vec<Speech> {
        self.barks.speeches(barks)
    }

    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    /// The director in charge, if it has `debug_draw` on.
    pub fn overlay_director(&self) -> Option<InstanceId> {
        self.directors.config().overlay?;
        self.directors.in_charge()
    }

    /// `None` unless `director` is the one that wants an overlay.
    pub fn overlay_shapes(&self, director: InstanceId) -> Option<Vec<DebugShape>> {
        let layers = self.directors.config().overlay?;
        (self.directors.in_charge() == Some(director)).then(|| self.simulation.debug_shapes(layers))
    }

    pub fn target_positions(&self) -> Vec<Vec3> {
        let bodies = self.targets.ids().filter_map(|id| self.bodies.of_owner(id));
        (bodies.filter(|&body| !self.simulation.has_fallen(body)))
            .filter_map(|body| Some(self.bodies.pose(body)?.position))
            .collect()
    }

    /// The polygons of each of the map's regions, or `None` for one that cannot be read.
    pub fn read_ground(&self) -> Vec<Option<Vec<GroundPolygon>>> {
        self.ground.read()
    }

    /// Changes whenever the simulation's copy of the ground does.
    pub fn ground_version(&self) -> u64 {
        self.ground.version()
    }
}
