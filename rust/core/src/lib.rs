//! Soldiers who act as an army, and know only what they perceived or were told.
//!
//! [`Simulation`] takes commands and sensed facts, and gives back motions, queries and events.
//! It knows no engine and does no I/O. Equal seeds and inputs give equal outputs.

#![forbid(unsafe_code)]

mod api;
mod behaviour;
mod chain;
mod combat;
mod debug_shapes;
mod factions;
mod geometry;
mod grid;
mod group;
mod ids;
mod knowledge;
mod mind;
mod movement;
mod objectives;
mod profile;
mod queries;
mod recording;
mod save;
mod senses;
mod simulation;
mod terrain;
mod text;
mod unit;

pub use api::command::{Command, Order};
pub use api::event::{Event, ObjectiveEvent, UnitEvent};
pub use api::query::{Line, MAX_LINES, PathAnswer, PathPoint, PathQuery, SightQuery};
pub use api::settings::Settings;
pub use api::spec::{
    BodySpec, Footprint, GroundPolygon, Jammer, Pose, Rank, Route, TargetKind, UnitSpec, Waypoint,
};
pub use api::status::{
    Census, ContactView, Goal, IncidentView, MessageKind, MessageView, Metastate, Motion,
    ObjectiveStatus, Plan, PlanRole, Refusal, Situation, Source, Stance, State, Suspicion,
    UnitStatus,
};
pub use chain::HierarchyError;
pub use debug_shapes::{Colour, DebugLayers, DebugShape};
pub use glam::{self, Vec3};
pub use ids::{BodyId, Faction, ObjectiveId, Ticket, Time, UnitId};
pub use objectives::role::{Role, Step, StepKind};
pub use objectives::spec::{ObjectiveKind, ObjectiveSpec, Shape, TriggerSpec, Zone};
pub use profile::{Preset, Profile};
pub use recording::{Replay, ReplayError, VERSION};
pub use save::{Loaded, SaveIds};
pub use simulation::Simulation;
pub use text::{FieldError, TextError};
