//! A unit's jobs.

use serde::{Deserialize, Serialize};

use crate::{
    BodyName, Number, Order, Plan, Pose, Rank, Report, Route, Situation, Stance, State, Suspicion,
    Tasking, Throttle, Time, UnitName, Vec3,
};

/// Who controls a unit, and what he last showed to the game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Conduct {
    pub controller: Controller,
    /// Whether a behaviour of the game's own has control.
    #[serde(default)]
    pub is_scripted: bool,
    pub state: State,
    pub rank: Rank,
    pub suspicion: Suspicion,
    pub panicked: bool,
    pub crouching: bool,
    #[serde(default)]
    pub reloading: bool,
    pub plan: Plan,
    pub metastate: Option<(Stance, Situation)>,
    pub thought_at: Time,
    pub glance: Option<(Vec3, Time)>,
    /// His place on a route of his own, if he has one apart from his squad's.
    pub own_route: RouteWalk,
}

/// A report that a unit is acting on.
#[derive(Clone, Serialize, Deserialize)]
pub struct Errand {
    pub origin: Origin,
    pub report: Report,
    pub tasking: Tasking,
    pub began: Time,
    pub search: Option<Search>,
    /// When he will drop it, having been told to resume.
    pub ends_at: Option<Time>,
    #[serde(default)]
    pub siege: Option<crate::Siege>,
    #[serde(default)]
    pub choke: Option<Vec3>,
    #[serde(default)]
    pub hunt: Option<crate::HuntOrder>,
}

/// A search for a lost target.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Search {
    /// The spot that he has claimed.
    pub spot: Option<Vec3>,
    pub centre: Vec3,
    /// The way the target was last heading, or zero.
    pub heading: Vec3,
    pub radius: Number,
    pub began: Time,
    pub duration: Number,
    pub stage: Stage,
    pub visited: Vec<Vec3>,
    #[serde(default)]
    pub sweep: crate::Sweep,
}

/// One man's share of an order from the game.
#[derive(Clone, Serialize, Deserialize)]
pub struct StandingOrder {
    pub order: Order,
    pub given_to: UnitName,
    /// His number among those who got it.
    pub ordinal: u32,
    /// Where he stood then, and where the whole command did.
    pub start: Pose,
    pub centre: Vec3,
    pub completed: bool,
    #[serde(default)]
    pub charge: Option<Charge>,
}

/// What an escort sees of the one whom he follows.
#[derive(Clone, Serialize, Deserialize)]
pub struct Charge {
    pub last_step: Vec3,
    pub heading: Vec3,
    pub facing: Option<Vec3>,
    pub height: Option<Number>,
}

/// A unit's run for help, or for a hiding place.
#[derive(Clone, Serialize, Deserialize)]
pub struct Flight {
    pub seeks_help: bool,
    pub tried: Vec<UnitName>,
    pub helper: Option<(UnitName, Vec3)>,
    pub stands_until: Time,
    pub refuge: Option<Vec3>,
    pub next_choice: Time,
}

/// How far the man in front of a squad has got.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lead {
    pub is_moving: bool,
    pub waypoints_passed: u32,
    pub has_finished: bool,
    pub failure: Option<crate::OrderFailure>,
}

/// Progress along a route.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RouteWalk {
    /// Waypoints passed so far.
    pub passed: u32,
    pub wait_until: Option<Time>,
}

/// A squad's patrol, which it keeps whoever leads it.
#[derive(Default, Serialize, Deserialize)]
pub struct March {
    pub route: Route,
    pub leaders_post: Option<Pose>,
    /// What has lately been said on the squad's radio.
    pub net: Throttle,
    pub walk: RouteWalk,
    /// The places its sweep has taken it, the present one last.
    pub swept: Vec<Vec3>,
    pub point: Option<Marcher>,
    pub pace: Number,
    /// Where the point man has been, newest first.
    pub trail: Vec<Vec3>,
    pub file: Vec<Marcher>,
    /// Where he is taking them, unless it is on patrol.
    #[serde(default)]
    pub goal: Option<Vec3>,
    #[serde(default)]
    pub lead: Lead,
    #[serde(default)]
    pub last_grenade: Option<Time>,
}

/// One man in a squad's file.
#[derive(Serialize, Deserialize)]
pub struct Marcher {
    pub unit: UnitName,
    pub serial: u32,
    pub position: Vec3,
    /// How far he is off his station.
    pub lag: Number,
    pub seen_at: Time,
}

/// What a unit last decided to do.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Intent {
    pub activity: Activity,
    /// Which way to face. With `None` he faces the way he is going.
    pub gaze: Option<Vec3>,
    #[serde(default)]
    pub pitch: Option<Number>,
    #[serde(default)]
    pub leaning: bool,
    pub crouching: bool,
    pub travelling: bool,
    pub uses_cover: bool,
    pub holds_fire: bool,
    /// An obstacle that comes before any enemy.
    pub must_attack: Option<BodyName>,
    /// An objective to attack when there is no enemy in view.
    pub may_attack: Option<BodyName>,
    pub situation: Option<Situation>,
    #[serde(default)]
    pub suppresses: Option<(BodyName, Vec3)>,
    #[serde(default)]
    pub watched: Option<Vec3>,
}

/// What has control of a unit.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Controller {
    #[default]
    Dead,
    /// The game has taken control.
    Game,
    /// He has no body, and only commands.
    OffMap,
    Errand,
    Objective,
    Order,
    Patrol,
    Stunned,
    Behavior,
    Hazard,
    Surrendered,
}

/// What set a unit on his errand.
#[derive(Clone, Serialize, Deserialize)]
pub enum Origin {
    /// The sound of an ally's fight.
    Fight,
    /// His own glimpse, noise, hit or found body.
    Hunch,
    /// A superior's order or an ally's warning.
    Order,
    /// His own clear sighting.
    Contact,
}

/// Where a search has got to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Stage {
    Looking {
        until: Time,
        facing: Vec3,
    },
    /// Waiting to hear which of these are hidden from where he stands.
    Choosing(Vec<Vec3>),
    #[default]
    Walking,
}

/// What a unit is doing, in enough detail to explain it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    AtPost,
    ReturningToPost,
    WalkingRoute,
    PausingOnRoute,
    KeepingFormation,
    Listening,
    Approaching,
    Searching,
    LookingAround,
    Closing,
    Attacking,
    Sidestepping,
    StakingOut,
    Cowering,
    Wandering,
    Flanking,
    FallingBack,
    MovingToCover,
    FiringFromCover,
    Hiding,
    Breaching,
    Travelling,
    Holding,
    Escorting,
    Sweeping,
    Waiting,
    Working,
    Guarding,
    Acting,
    /// He is as near to a trigger as he can get, and it has not taken him in.
    ShutOut,
    FetchingHelp,
    Fleeing,
    Withdrawing,
    TakingPlace,
    GoingToGround,
    Dashing,
    CoveringChoke,
    StackingUp,
    StandingOff,
    Evading,
    Circling,
    Reloading,
    Suppressing,
    Throwing,
    Surrendering,
    CoveringPartner,
    WatchingWayOut,
    RunningToAlarm,
    SoundingAlarm,
    Opening,
    Waking,
    Fixing,
    Strolling,
    Idling,
}
