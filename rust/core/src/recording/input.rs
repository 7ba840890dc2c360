//! One call that changed a simulation.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::poses::Poses;
use crate::{
    BodyId, BodySpec, Command, Fixture, GroundChange, GroundMove, GroundPolygon, Jammer, LinkSpec,
    ObjectiveId, ObjectiveSpec, Passage, PathAnswer, Pose, SaveIds, Settings, StolenRadio,
    Territory, UnitId, UnitSpec,
};

/// Old recordings must still parse, so a field added to any of these types needs a serde default.
///
/// Handles are written as they are, because the same calls in the same order make the same ones.
#[derive(Serialize, Deserialize)]
pub enum Input {
    Configure(Settings),
    Ground(Vec<GroundPolygon>),
    GroundChanges(Vec<GroundChange>),
    GroundMoves(Vec<GroundMove>, bool),
    RetryUnreachable,
    CoverMarkers(Vec<Vec3>),
    Jammers(Vec<Jammer>),
    Links(Vec<LinkSpec>),
    Territories(Vec<Territory>),
    Fixtures(Vec<Fixture>),
    Passages(Vec<Passage>),
    StolenRadios(Vec<StolenRadio>),
    AddBody(BodySpec, Pose),
    UpdateBody(BodyId, BodySpec),
    /// Only old recordings have this.
    Pose(BodyId, Vec3, Vec3),
    Poses(Poses),
    RemoveBody(BodyId),
    AddUnit(UnitSpec),
    UpdateUnit(UnitId, UnitSpec),
    Superior(UnitId, Option<UnitId>),
    Eye(UnitId, Option<Pose>),
    RemoveUnit(UnitId),
    AddObjective(ObjectiveSpec),
    UpdateObjective(ObjectiveId, ObjectiveSpec),
    RemoveObjective(ObjectiveId),
    Apply(Command),
    Load(String, SaveIds),
    /// Answers to sight queries in the order polled, each with a bit set for each blocked line.
    Sights(Vec<u8>),
    Path(PathAnswer),
    Step {
        delta: f32,
        digest: u32,
    },
}
