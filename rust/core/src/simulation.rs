//! The signatures of the simulation, ahead of its passes.
#![allow(unused_variables)]

use crate::*;

/// Why a unit cannot serve under another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HierarchyError {
    /// He would be his own superior.
    #[error("he would be his own superior")]
    Cycle,
    /// The chain would be too long.
    #[error("the chain of command would be more than 32 ranks deep")]
    TooDeep,
}

/// One world's soldiers. Each frame: make changes and apply commands, set poses, answer every
/// query that is polled, step, move the bodies by their motions, and take the events.
#[derive(Default)]
pub struct Simulation {}

impl Simulation {
    /// An empty world.
    pub fn new(settings: Settings) -> Self {
        Self {}
    }
    /// Changes the settings. A new seed reseeds every unit.
    pub fn configure(&mut self, settings: Settings) {}
    /// Gives a copy of the navigation mesh, again whenever it changes. It keeps units off walls
    /// and ledges when they leave their paths, and yields cover and search spots.
    pub fn set_ground(&mut self, polygons: Vec<GroundPolygon>) {}
    /// Replaces the placed cover spots.
    pub fn set_cover_markers(&mut self, markers: &[Vec3]) {}
    /// Replaces the jammers.
    pub fn set_jammers(&mut self, jammers: &[Jammer]) {}
    /// Adds something that can be perceived.
    pub fn add_body(&mut self, spec: BodySpec, pose: Pose) -> BodyId {
        BodyId::default()
    }
    /// Changes a body's description.
    pub fn update_body(&mut self, body: BodyId, spec: BodySpec) {}
    /// Says where a body is now. A pose that is not finite is ignored.
    pub fn set_pose(&mut self, body: BodyId, pose: Pose) {}
    /// Takes a body out of the world. That is not a death.
    pub fn remove_body(&mut self, body: BodyId) {}
    /// Adds a soldier, with no superior yet.
    pub fn add_unit(&mut self, spec: UnitSpec) -> UnitId {
        UnitId::default()
    }
    /// Changes a soldier's description. What is unchanged is not disturbed.
    pub fn update_unit(&mut self, unit: UnitId, spec: UnitSpec) {}
    /// Puts a unit under another, in any order of joining. Call it only when the game's wiring
    /// changes, and not because a superior was removed: his command outlives him.
    pub fn set_superior(
        &mut self,
        unit: UnitId,
        superior: Option<UnitId>,
    ) -> Result<(), HierarchyError> {
        Ok(())
    }
    /// Takes a soldier out of the world. That is not a death.
    pub fn remove_unit(&mut self, unit: UnitId) {}
    /// Adds an objective.
    pub fn add_objective(&mut self, spec: ObjectiveSpec) -> ObjectiveId {
        ObjectiveId::default()
    }
    /// Changes an objective. Holders keep the slots that still exist.
    pub fn update_objective(&mut self, objective: ObjectiveId, spec: ObjectiveSpec) {}
    /// Removes an objective, and frees those on it.
    pub fn remove_objective(&mut self, objective: ObjectiveId) {}
    /// Takes a fact or an instruction from the game.
    pub fn apply(&mut self, command: Command) {}
    /// The next lines to test, until this step's budget is spent.
    pub fn poll_sight(&mut self) -> Option<SightQuery> {
        None
    }
    /// Says which of a query's lines are blocked.
    pub fn answer_sight(&mut self, ticket: Ticket, blocked: &[bool]) {}
    /// The next path to find, until this step's budget is spent.
    pub fn poll_path(&mut self) -> Option<PathQuery> {
        None
    }
    /// Answers a path query.
    pub fn answer_path(&mut self, ticket: Ticket, answer: PathAnswer) {}
    /// Advances by `delta` seconds of game time.
    pub fn step(&mut self, delta: f32) {}
    /// How a unit's body should move; `None` if he is dead, disabled or has no body.
    pub fn motion(&self, unit: UnitId) -> Option<Motion> {
        None
    }
    /// Takes what has happened since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> + '_ {
        std::iter::empty()
    }
    /// Game time.
    pub fn now(&self) -> Time {
        0.0
    }
    /// A unit at a glance.
    pub fn status(&self, unit: UnitId) -> Option<UnitStatus> {
        None
    }
    /// What a unit believes, most trusted first.
    pub fn contacts(&self, unit: UnitId) -> Vec<ContactView> {
        Vec::new()
    }
    /// What a unit is doing, why, and how he knows.
    pub fn explain(&self, unit: UnitId) -> String {
        String::new()
    }
    /// His direct, living subordinates.
    pub fn subordinates(&self, unit: UnitId) -> Vec<UnitId> {
        Vec::new()
    }
    /// The other living members of his squad, its leader included.
    pub fn squadmates(&self, unit: UnitId) -> Vec<UnitId> {
        Vec::new()
    }
    /// The incidents that an officer has open.
    pub fn incidents(&self, officer: UnitId) -> Vec<IncidentView> {
        Vec::new()
    }
    /// The corners that he has yet to pass.
    pub fn path_ahead(&self, unit: UnitId) -> Vec<Vec3> {
        Vec::new()
    }
    /// A unit's sight meter for one target, 0 to 1.
    pub fn detection_by(&self, unit: UnitId, target: BodyId) -> f32 {
        0.0
    }
    /// The fullest sight meter that anyone has on a target, 0 to 1.
    pub fn detection_of(&self, target: BodyId) -> f32 {
        0.0
    }
    /// Whether two factions are enemies.
    pub fn is_hostile(&self, a: Faction, b: Faction) -> bool {
        a != b
    }
    /// An objective at a glance.
    pub fn objective_status(&self, objective: ObjectiveId) -> Option<ObjectiveStatus> {
        None
    }
    /// How much the simulation holds.
    pub fn census(&self) -> Census {
        Census::default()
    }
    /// Puts a second copy of every message in the air, for tests that a repeat changes nothing.
    #[doc(hidden)]
    pub fn duplicate_radio_traffic(&mut self) {}
}
