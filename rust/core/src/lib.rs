//! Soldiers who act as an army, and know only what they perceived or were told.
//!
//! [`Simulation`] takes commands and sensed facts, and gives back motions, queries and events.
//! It knows no engine and does no I/O. Equal seeds and inputs give equal outputs.

#![forbid(unsafe_code)]

// They form layers, whose order is in docs/architecture.md.
mod actions;
mod agent;
mod api;
mod barks;
mod base;
mod command;
mod decision;
mod hunt;
mod navigation;
mod objectives;
mod organisation;
mod perception;
mod positions;
mod profile;
mod queries;
mod recording;
mod replay;
mod save;
mod simulation;
mod terrain;
mod text;

pub use api::behavior::{Claim, ControlLevel, Journey, OrderFailure, Steer};
pub use api::command::{Command, Order};
pub use api::doctrine::{Doctrine, Formation, Pace, Rules, Territory, TerritoryId};
pub use api::event::{Event, ObjectiveEvent, UnitEvent};
pub use api::fixture::{Fixture, FixtureEvent, FixtureId, FixtureKind};
pub use api::ground::{Area, GroundChange, Placement, RegionId, RegionSpec};
pub use api::link::{LinkEvent, LinkId, LinkSpec, Passage};
pub use api::objective::{ObjectiveKind, ObjectiveSpec, Shape, TriggerSpec, Zone};
pub use api::platform::{GroundMove, Platform, Shift};
pub use api::posture::{AimReason, Handiwork, Likeness, Posture};
pub use api::query::{Line, MAX_LINES, PathAnswer, PathPoint, PathQuery, SightQuery};
pub use api::role::{Role, Step, StepKind};
pub use api::settings::Settings;
pub use api::spec::{
    BodySpec, Footprint, GroundPolygon, Jammer, Pose, Rank, Route, StolenRadio, TargetKind,
    UnitSpec, Waypoint,
};
pub use api::status::{
    Callout, Census, Circumstance, Clue, ContactView, Goal, IncidentView, MessageKind, MessageView,
    Metastate, Motion, ObjectiveStatus, Plan, PlanRole, Refusal, Situation, Source, Stance, State,
    Suspicion, UnitStatus,
};
pub use barks::{Bark, BarkCue, BarkEvent, BarkLine, BarkRules, Chatter, Remark, Stage, Wording};
pub use base::ids::{BodyId, Faction, ObjectiveId, Ticket, Time, UnitId};
pub use glam::{self, Vec3};
pub use organisation::HierarchyError;
pub use profile::{Demand, Generator, Origin, PositionQuery, Preset, Profile};
pub use recording::VERSION;
pub use replay::{Replay, ReplayError};
pub use save::{Loaded, SaveIds, SavedGame};
pub use simulation::{Colour, DebugLayers, DebugShape, Simulation};
pub use terrain::MovingGround;
pub use text::{FieldError, TextError};
