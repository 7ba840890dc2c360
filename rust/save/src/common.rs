//! Small records that every domain uses.

use serde::{Deserialize, Serialize};

use crate::{Number, Vec3};

/// The name that the game gives a unit.
pub type UnitName = String;
/// The name that the game gives a body.
pub type BodyName = String;
/// The name that the game gives an objective.
pub type ObjectiveName = String;
/// The name that the game gives a faction.
pub type FactionName = String;
/// The name of a squad in the chart of the same save.
pub type SquadName = String;

/// Where something is, and which way it faces.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec3,
    pub facing: Vec3,
}

/// One stop on a route.
#[derive(Clone, Serialize, Deserialize)]
pub struct Waypoint {
    pub position: Vec3,
    pub wait: Number,
    pub facing: Option<Vec3>,
}

/// A patrol route.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Route {
    pub waypoints: Vec<Waypoint>,
    pub back_and_forth: bool,
}

/// A straight line through the level.
#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
}

/// One corner of a path.
#[derive(Clone, Serialize, Deserialize)]
pub struct PathPoint {
    pub position: Vec3,
    pub starts_link: bool,
}

/// How a body should move.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Motion {
    pub velocity: Vec3,
    pub facing: Vec3,
    pub on_link: bool,
}

/// A place in the chain of command.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Rank {
    #[default]
    None,
    Private,
    Leader,
    Commander,
}

/// What a unit shows to the game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum State {
    #[default]
    Patrol,
    Investigate,
    Engage,
    Attack,
    Search,
    Objective,
    Dead,
    KnockedOut,
    Flee,
    Stunned,
    Behavior,
    Surrendered,
}

/// How alarmed a unit is.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Suspicion {
    #[default]
    None,
    Suspicious,
    Alerted,
}

/// How something came to be known.
#[derive(Clone, Serialize, Deserialize)]
pub enum Source {
    Sight,
    Glimpse,
    Noise,
    Hit,
    Body,
    Silence,
    Injected,
    Sense,
    Fire,
    Evidence,
    Trick,
}

/// What sort of thing a target is.
#[derive(Clone, Serialize, Deserialize)]
pub enum TargetKind {
    Mobile,
    Turret { range: Number, arc_degrees: Number },
    Obstacle { width: Number },
}

/// An order from the game.
#[derive(Clone, Serialize, Deserialize)]
pub enum Order {
    GoTo(Vec3),
    Hold,
    Follow(Vec3),
    Attack(Vec3),
}

/// A squad's plan for a fight.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Plan {
    #[default]
    None,
    Assault,
    Bound,
    Flank,
    Hold,
    FallBack,
    Sweep,
    Custom,
    Siege,
    Rush,
}

/// One man's role in a plan.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum PlanRole {
    #[default]
    None,
    Assault,
    Covering,
    Moving,
    Flanker,
    Defender,
    Searcher,
}

/// Whether a unit on an objective joins a fight.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Active,
    Passive,
}

/// How a unit stands toward his enemy.
#[derive(Clone, Serialize, Deserialize)]
pub enum Situation {
    Plain,
    CannotReach,
    EnemyNotVisible,
    UsingCover,
}
