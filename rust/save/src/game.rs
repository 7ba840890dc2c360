//! The top of a save.
//!
//! Sections named `working` hold what lives for a second or two: paths, open queries, a man's
//! place in cover. They make a load exact, but a save is whole without them. So a release that
//! reshapes one gives it a new name and ignores the old, and needs no migration.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Awareness, Beliefs, BodyName, Chart, Conduct, CoverUse, Desk, Errand, Eyes, FactionName, Gait,
    Inbox, Intent, March, Meters, Mission, Morale, Navigator, Objective, ObjectiveName, Percept,
    Pose, Probe, Queries, Radio, Ranges, Shout, SquadName, StandingOrder, Team, Time, UnitName,
    Vec3, Way, Weapon,
};

/// One saved world.
#[derive(Serialize, Deserialize)]
pub struct Game {
    /// The number of the format. Write [`FORMAT`](crate::FORMAT).
    pub squad_ai_save: u32,
    pub world: World,
    pub chart: Chart,
    pub radio: Radio,
    pub marches: BTreeMap<SquadName, March>,
    pub units: BTreeMap<UnitName, Unit>,
    /// The dead whose nodes are gone, and who have yet to be missed.
    pub unmissed: Vec<(UnitName, Time)>,
    pub bodies: BTreeMap<BodyName, Body>,
    pub objectives: BTreeMap<ObjectiveName, Objective>,
    /// Where each piece of ground stood, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub platforms: BTreeMap<String, Platform>,
    #[serde(default)]
    pub working: Option<WorldWorking>,
}

/// A piece of ground that can move.
#[derive(Serialize, Deserialize)]
pub struct Platform {
    pub placement: Placement,
    pub has_moved: bool,
}

/// An origin, and the X and Z of the X axis.
#[derive(Clone, Serialize, Deserialize)]
pub struct Placement {
    pub origin: Vec3,
    pub axis: [crate::Number; 2],
}

/// The clock, and what else belongs to nobody.
#[derive(Serialize, Deserialize)]
pub struct World {
    pub now: Time,
    /// How many units have ever joined.
    pub joined: u32,
    pub factions: Factions,
    pub shouts: Vec<Shout>,
    #[serde(default)]
    pub cries: Vec<crate::Cry>,
    #[serde(default)]
    pub hazards: crate::Hazards,
    #[serde(default)]
    pub fixtures: crate::Fixtures,
    #[serde(default)]
    pub bookings: crate::Bookings,
    #[serde(default)]
    pub atlas: crate::Atlas,
    #[serde(default)]
    pub casebook: crate::Casebook,
}

/// Who is at peace with whom.
#[derive(Serialize, Deserialize)]
pub struct Factions {
    /// Each pair stands both ways round.
    pub truces: Vec<(FactionName, FactionName)>,
    #[serde(default)]
    pub alert_levels: Vec<(FactionName, crate::Number)>,
}

/// The world's short-lived state.
#[derive(Serialize, Deserialize)]
pub struct WorldWorking {
    pub queries: Queries,
    pub reservations: Reservations,
    /// The paths that each squad shares.
    pub ways: Vec<(SquadName, Vec<Way>)>,
}

/// Who has claimed which cover or search spot, and for which side.
#[derive(Serialize, Deserialize)]
pub struct Reservations {
    pub claims: Vec<(UnitName, (FactionName, Vec3))>,
}

/// One soldier.
#[derive(Serialize, Deserialize)]
pub struct Unit {
    /// Where his body is, if he has one.
    pub body: Option<Pose>,
    pub memory: Memory,
    #[serde(default)]
    pub working: Option<Working>,
}

/// What a unit is, knows and has in hand.
#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    /// His place in the order of joining.
    pub serial: u32,
    pub alive: bool,
    /// Whether he is only out cold, though not `alive`.
    pub knocked_out: bool,
    pub pose: Pose,
    /// Where he stands when he has nothing else to do.
    pub post: Pose,
    /// The state of his random stream.
    pub rng: u64,
    pub conduct: Conduct,
    pub awareness: Awareness,
    pub meters: Meters,
    pub beliefs: Beliefs,
    pub morale: Morale,
    pub inbox: Inbox,
    pub desk: Desk,
    pub errand: Option<Errand>,
    pub order: Option<StandingOrder>,
    pub mission: Mission,
    /// The far end of the link that he is on. No path would start from where he is.
    #[serde(default)]
    pub link_exit: Option<Vec3>,
    #[serde(default)]
    pub crossing: Option<crate::Crossing>,
    #[serde(default)]
    pub blockages: crate::Blockages,
    #[serde(default)]
    pub stunned_until: Time,
    #[serde(default)]
    pub provoked_at: Option<Time>,
    /// What each body's visibility is multiplied by for him.
    #[serde(default)]
    pub veils: Vec<(BodyName, crate::Number)>,
    #[serde(default)]
    pub directives: crate::Directives,
    #[serde(default)]
    pub flight: Option<crate::Flight>,
    #[serde(default)]
    pub dangers: crate::Dangers,
    #[serde(default)]
    pub magazine: crate::Magazine,
    #[serde(default)]
    pub quarry: Option<crate::Quarry>,
    #[serde(default)]
    pub chores: crate::Chores,
    #[serde(default)]
    pub misgivings: crate::Misgivings,
}

/// A unit's short-lived state.
#[derive(Default, Serialize, Deserialize)]
pub struct Working {
    pub next_think: Time,
    pub radio_working: bool,
    pub eyes: Eyes,
    pub percepts: Vec<Percept>,
    pub probe: Probe,
    pub team: Team,
    pub cover: CoverUse,
    pub weapon: Weapon,
    #[serde(default)]
    pub ranges: Ranges,
    pub intent: Intent,
    pub navigator: Navigator,
    pub gait: Gait,
    #[serde(default)]
    pub helpers: Vec<crate::Helper>,
    #[serde(default)]
    pub positions: crate::Positions,
    #[serde(default)]
    pub vigil: crate::Vigil,
    #[serde(default)]
    pub escape: Option<Vec3>,
    #[serde(default)]
    pub support: Option<crate::Support>,
    #[serde(default)]
    pub lookout: Option<crate::Lookout>,
}

/// The recent history of something that can be perceived.
#[derive(Serialize, Deserialize)]
pub struct Body {
    pub velocity: Vec3,
    pub last_position: Vec3,
    pub fired_at: Time,
    pub died_at: Option<Time>,
    /// Who found its corpse, and when.
    pub found: Option<(UnitName, Time)>,
    #[serde(default)]
    pub struck_from: Vec3,
    #[serde(default)]
    pub struck_at: Time,
}
