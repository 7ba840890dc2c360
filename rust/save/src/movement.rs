//! Paths and steering.

use serde::{Deserialize, Serialize};

use crate::{Motion, Number, PathPoint, Time, UnitName, Vec3, WayRound};

/// A unit's destination and path.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Navigator {
    pub destination: Option<Destination>,
    /// The goal that the path, the ending or the open request is for.
    pub planned_for: Option<Vec3>,
    pub path: Vec<PathPoint>,
    /// The start of the stretch that he is on.
    pub last_corner: Vec3,
    pub ending: Option<Ending>,
    pub dead_end: Option<DeadEnd>,
    pub request: u32,
    pub awaiting_path: bool,
    pub next_request: Time,
    pub announced: Option<Vec3>,
    pub watch: StuckWatch,
    /// Where his feet will be at the far end of the link that he is crossing.
    pub link_exit: Option<Vec3>,
    pub lacks_mesh: bool,
    /// He keeps his path but stands, as at an obstacle.
    pub paused: bool,
    #[serde(default)]
    pub way_round: WayRound,
    /// He does not get down from a small island.
    #[serde(default)]
    pub keeps_perch: bool,
    #[serde(default)]
    pub deterrents: Vec<crate::Deterrent>,
    #[serde(default)]
    pub choke: Option<crate::Choke>,
}

/// Where a unit is going, and how fast.
#[derive(Clone, Serialize, Deserialize)]
pub struct Destination {
    pub position: Vec3,
    pub speed: Number,
    /// Within this distance he stops short rather than shift someone who is in the way.
    pub slack: Number,
}

/// The end of a path that fell short, and the goal that it was for.
#[derive(Clone, Serialize, Deserialize)]
pub struct DeadEnd {
    pub end: Vec3,
    pub beyond: Vec3,
}

/// How and where a journey ended.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    pub progress: Progress,
    pub position: Vec3,
    pub time: Time,
}

/// What tells that a unit has stopped making progress.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StuckWatch {
    pub checkpoint: Vec3,
    pub passed_at: Time,
    pub watched_at: Time,
    pub stuck_at: Vec3,
    /// The way that he was going when he first stuck, and where that was.
    #[serde(default)]
    pub first_stuck: Option<crate::Pose>,
    pub tries: u32,
    pub detour_until: Time,
}

/// A unit's steering.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gait {
    pub motion: Motion,
    pub next_steer: Time,
    /// As of when he last steered.
    pub precedence: Precedence,
    /// The velocity that his path calls for.
    pub wish: Vec3,
    /// The velocity that giving way last called for.
    pub yielding: Vec3,
    /// Seconds lately spent held up by allies.
    pub held_up: Number,
    /// On a link, the speed that he has in him.
    #[serde(default)]
    pub impetus: Number,
    pub crowded_at: Time,
    pub giving_way: Option<GivingWay>,
    #[serde(default)]
    pub turning: Turning,
    #[serde(default)]
    pub jam: Option<Jam>,
}

/// A place that a unit has been trying to get away from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Jam {
    pub place: Vec3,
    /// From this time he goes before other travellers.
    pub overdue_at: Time,
}

/// How a unit's body is turning.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Turning {
    /// Where his path has lately led.
    pub course: Vec3,
    /// Radians a second, to the right.
    pub rate: Number,
}

/// A path that a squad shares.
#[derive(Serialize, Deserialize)]
pub struct Way {
    pub asker: UnitName,
    pub request: u32,
    pub layers: u32,
    pub from: Vec3,
    pub goal: Vec3,
    /// `None` while the engine has yet to answer.
    pub found_at: Option<Time>,
    pub points: Vec<PathPoint>,
}

/// The ally for whom a unit is standing aside.
#[derive(Clone, Serialize, Deserialize)]
pub struct GivingWay {
    /// Empty if he is making way for a player.
    pub to: UnitName,
    #[serde(default)]
    pub player_heading: Option<Vec3>,
    pub precedence: Precedence,
    pub until: Time,
}

/// Who goes first where two units meet.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Precedence {
    pub need: Need,
    /// The serial number of the first man in his squad.
    pub squad: u32,
    /// Within a squad, whoever has the shortest way left, in decimetres, is the one in front.
    pub way_left: u32,
    pub serial: u32,
}

/// How a journey stands.
#[derive(Clone, Serialize, Deserialize)]
pub enum Progress {
    Underway,
    Arrived,
    /// He is as near as any path leads.
    Unreachable,
    /// Something that the navigation mesh does not show is in the way.
    Stuck,
    Deterred,
}

/// How much a unit needs to move.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Need {
    #[default]
    Standing,
    /// A few steps from his goal, as when going back to a post that he was moved from.
    Settling,
    Travelling,
    TakingTurn,
    GettingClear,
    Crossing,
    MakingWay,
}
