//! What the simulation tells a game. Each event marks one change.

use glam::Vec3;

use crate::{
    BodyId, ContactView, FixtureEvent, FixtureId, LinkEvent, LinkId, MessageView, Metastate,
    ObjectiveId, OrderFailure, Plan, Rank, State, Suspicion, UnitId,
};

/// Something that happened during a step.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// It happened to a unit.
    Unit(UnitId, UnitEvent),
    /// It happened at an objective.
    Objective(ObjectiveId, ObjectiveEvent),
}

/// Something that happened to a unit.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum UnitEvent {
    /// He went from one state to another.
    StateChanged { from: State, to: State },
    /// He was promoted, replaced or killed.
    RankChanged(Rank),
    /// He began or ceased to panic.
    PanicChanged(bool),
    /// He became more or less sure that an enemy is about.
    SuspicionChanged(Suspicion),
    /// He crouched or stood up.
    CrouchChanged(bool),
    /// He is following another plan.
    PlanChanged(Plan),
    /// His way of fighting changed.
    MetastateChanged(Metastate),
    /// He saw an enemy clearly.
    ContactGained(ContactView),
    /// That enemy has been out of his sight for the grace period, or one of them is dead.
    ContactLost(ContactView),
    /// He heard a noise there.
    NoiseHeard(Vec3),
    /// He was the first to find this corpse.
    BodyFound(BodyId),
    /// He shouted a warning.
    Shouted(ContactView),
    /// He began to transmit.
    MessageSent(MessageView),
    /// A message reached him.
    MessageReceived(MessageView),
    /// He set off for a new destination.
    MoveRequested(Vec3),
    /// He has reached a navigation link and starts across it.
    LinkReached { from: Vec3, to: Vec3 },
    /// He did something at a link that the game has described.
    Link(LinkId, LinkEvent),
    /// He wants to strike or shoot this body now.
    AttackRequested(BodyId),
    /// He is about to attack this body for the first time in a while.
    AttackImminent(BodyId),
    /// He wants to fire one shot at this place, where he believes that an enemy is hiding.
    SuppressRequested(Vec3),
    /// He wants a grenade to land at `position`, after `flight_time` seconds under gravity.
    GrenadeRequested { position: Vec3, flight_time: f32 },
    /// He began or finished reloading.
    ReloadingChanged(bool),
    /// He called something out, about a place.
    CalledOut(crate::Callout, Vec3),
    /// He got where the game sent him, or as near as he can.
    OrderCompleted,
    /// He is short of where the game sent him.
    OrderFailed(OrderFailure),
    /// He is at a waypoint of his patrol, or of his route to an objective.
    WaypointReached { index: usize, position: Vec3 },
    /// He did something at a fixture.
    Fixture(FixtureId, FixtureEvent),
    /// He has brought round this man, who was knocked out.
    Woke(UnitId),
    /// He wants `count` more men put under him, to deal with an enemy at `position`.
    ReinforcementsRequested { count: u32, position: Vec3 },
    /// His stolen radio has picked up a message.
    Overheard(MessageView),
    /// This officer has seen through the thief of his radio, which is now useless.
    RadioShutOut(UnitId),
    /// The answer to a position query, the best spot first.
    PositionsFound { request: u64, spots: Vec<Vec3> },
}

/// Something that happened at an objective.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum ObjectiveEvent {
    /// `unit` took `slot`. Slot 0 is the primary.
    SlotAssigned { unit: UnitId, slot: usize },
    /// `unit` gave up `slot`.
    SlotVacated { unit: UnitId, slot: usize },
    /// The share of the work done, in steps of at least a hundredth.
    ProgressChanged(f32),
    /// The primary stopped working before the work was done.
    Interrupted(UnitId),
    /// A holder broke off to fight.
    RoleLeft(UnitId),
    /// A holder went back to the step he left.
    RoleResumed(UnitId),
    /// `unit` reached a game-defined step, and waits for
    /// [`Command::FinishAction`](crate::Command::FinishAction).
    ActionStarted {
        unit: UnitId,
        action: String,
        anchor: String,
    },
    /// `unit` was taken from a game-defined step before it finished.
    ActionCancelled { unit: UnitId, action: String },
    /// The primary finished the work.
    Completed(UnitId),
}
