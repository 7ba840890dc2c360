//! What a game tells the simulation.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{BodyId, Claim, Faction, LinkId, ObjectiveId, Plan, PositionQuery, Steer, UnitId};

/// A job that the game gives a unit and everyone under him.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Go there and stay.
    GoTo(Vec3),
    /// Stay where you are.
    Hold,
    /// Keep near a moving place. Move it with [`Command::MoveFollowed`].
    Follow(Vec3),
    /// Fight your way there, then sweep the level for enemies.
    Attack(Vec3),
}

/// A fact or an instruction from the game. One that names something gone does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum Command {
    /// Gives `unit` and everyone under him an order, or with `None` returns them to their jobs.
    Order { unit: UnitId, order: Option<Order> },
    /// The place that `unit` was ordered to follow is now at `position`, where `body` stands.
    MoveFollowed {
        unit: UnitId,
        position: Vec3,
        #[serde(default)]
        body: Option<BodyId>,
    },
    /// What `unit` was ordered to follow is gone. He stays where it last was.
    LoseFollowed { unit: UnitId },
    /// A noise. With a `source`, only its enemies heed it. `elevation` is its height above the
    /// floor beneath, or 0 if the engine cannot tell.
    Noise {
        position: Vec3,
        #[serde(default)]
        elevation: f32,
        radius: f32,
        source: Option<BodyId>,
    },
    /// The noise of something that has flown in the direction `travel`. The rest is as for a noise.
    ThrownNoise {
        position: Vec3,
        elevation: f32,
        radius: f32,
        travel: Vec3,
    },
    /// The thief of `unit`'s radio answers a roll call in his name.
    ForgeAnswer { unit: UnitId },
    /// The thief of `unit`'s radio reports an enemy at `position`, or unless `confirmed` a glimpse.
    ForgeSighting {
        unit: UnitId,
        position: Vec3,
        confirmed: bool,
    },
    /// `body` fired a shot.
    Shot { body: BodyId },
    /// `unit` was hit, from the direction of `from` and by `attacker`, where those are known.
    Hit {
        unit: UnitId,
        attacker: Option<BodyId>,
        from: Option<Vec3>,
    },
    /// A shot just missed `unit`. Its fields are as for a hit.
    NearMiss {
        unit: UnitId,
        attacker: Option<BodyId>,
        from: Option<Vec3>,
    },
    /// A grenade, a fire or the like makes the ground within `radius` deadly for `duration` seconds.
    Hazard {
        position: Vec3,
        radius: f32,
        duration: f32,
    },
    /// While it is not `ready`, `unit` acts as if he were reloading.
    SetWeaponReady { unit: UnitId, ready: bool },
    /// `body` died, and with it the unit that drove it.
    BodyDied { body: BodyId },
    /// `unit` died, and with him his body if he had one.
    UnitDied { unit: UnitId },
    /// `unit` is out cold. To everyone else he is a corpse.
    KnockOut { unit: UnitId },
    /// `unit`, knocked out or dead, gets up. Others learn of it by seeing or hearing him.
    Revive { unit: UnitId },
    /// A camera or script saw something at `position`. It is told to `recipient`, or else to
    /// every top officer who is hostile to `target`. `elevation` is as for a noise.
    Sighting {
        target: Option<BodyId>,
        position: Vec3,
        #[serde(default)]
        elevation: f32,
        recipient: Option<UnitId>,
        confirmed: bool,
    },
    /// Makes two factions enemies or friends. Different factions start as enemies.
    SetHostile {
        a: Faction,
        b: Faction,
        hostile: bool,
    },
    /// The game-defined step that `unit` was waiting on is over. A failed one is tried again.
    FinishAction { unit: UnitId, succeeded: bool },
    /// The game, which moves `unit` itself, has brought him to his destination or cannot.
    FinishMove { unit: UnitId, arrived: bool },
    /// The game has done its part in taking `unit` across `link`. He is carried the rest of the
    /// way, or if it failed back to where he stepped on.
    FinishCrossing {
        unit: UnitId,
        link: LinkId,
        succeeded: bool,
    },
    /// Empties an objective's slots and progress, so that it can be done again.
    ResetObjective { objective: ObjectiveId },
    /// `unit` senses, says and does nothing for `seconds`, and forgets nothing.
    Stun { unit: UnitId, seconds: f32 },
    /// The squads of `unit` and everyone under him fight by this plan, or with `None` choose again.
    ForcePlan { unit: UnitId, plan: Option<Plan> },
    /// `unit` and everyone under him put this enemy before any other, whenever they know of him.
    Focus {
        unit: UnitId,
        target: Option<BodyId>,
    },
    /// Nobody in `faction` is less aware than `level`, from 0 to 1.
    SetAlertLevel { faction: Faction, level: f32 },
    /// Multiplies the visibility of `target`, for `unit` alone.
    SetVisibility {
        unit: UnitId,
        target: BodyId,
        factor: f32,
    },
    /// `unit` perceived something by a `sense` of the game's own. With a `target` and a `strength`
    /// of 1 it is as good as seeing him. `elevation` is as for a noise.
    Perceive {
        unit: UnitId,
        sense: String,
        position: Vec3,
        elevation: f32,
        strength: f32,
        target: Option<BodyId>,
    },
    /// The behaviour that now wants control of `unit`, if any does.
    Claim { unit: UnitId, claim: Option<Claim> },
    /// An instruction from the behaviour that is in control of `unit`.
    Steer { unit: UnitId, steer: Steer },
    /// Asks where `unit` might stand. `around` replaces the query's origin. The answer is a
    /// [`UnitEvent::PositionsFound`](crate::UnitEvent::PositionsFound) with the same `request`.
    FindPositions {
        unit: UnitId,
        request: u64,
        query: Box<PositionQuery>,
        markers: Vec<Vec3>,
        around: Option<Vec3>,
    },
}
