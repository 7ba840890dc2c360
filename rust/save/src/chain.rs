//! What officers know, and the radio.

use serde::{Deserialize, Serialize};

use crate::{BodyName, Number, Report, SquadName, Time, UnitName, Vec3};

/// The messages in the air, and how many have ever been sent.
#[derive(Default, Serialize, Deserialize)]
pub struct Radio {
    pub air: Vec<Transmission>,
    pub sent: u64,
    /// The men whose radios are known to be stolen.
    #[serde(default)]
    pub shut_out: Vec<UnitName>,
}

/// A message on its way.
#[derive(Clone, Serialize, Deserialize)]
pub struct Transmission {
    pub message: Message,
    pub due: Time,
    /// It did not get through, and `due` is when its sender stops waiting for an answer.
    pub failed: bool,
}

/// One radio message.
#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    pub serial: u64,
    pub sender: UnitName,
    pub receiver: UnitName,
    /// Every transmission says where its sender is.
    pub sender_position: Vec3,
    pub duration: Number,
    /// Whether it is a report, to be sent one level higher if nobody acknowledges it.
    pub climbs: bool,
    pub content: Content,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub casualties: Vec<crate::Casualty>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_forged: bool,
}

/// A report, and what its sender wants done about it.
#[derive(Clone, Serialize, Deserialize)]
pub struct News {
    pub report: Report,
    pub ask: Ask,
}

/// The part of an order that is meant for one receiver.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tasking {
    /// His number among those sent, which gives him his own spot and sector.
    pub ordinal: u32,
    /// A place to come in by, so as to arrive from another side.
    pub via: Option<Vec3>,
}

/// A man's or a squad's answer to a roll call.
#[derive(Clone, Serialize, Deserialize)]
pub struct Status {
    pub workload: Workload,
    /// On an objective, under the game's orders or bound to its post.
    pub committed: bool,
    pub strength: u32,
    /// Set when it answers an order that the sender cannot take.
    pub declines: bool,
    #[serde(default)]
    pub has_lost_him: bool,
}

/// A unit's unread mail, and what he remembers of earlier mail.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inbox {
    pub mail: Vec<Mail>,
    pub recent: Vec<u64>,
    pub dead_officers: Vec<UnitName>,
}

/// The reports lately passed on, and when.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Throttle {
    pub passed: Vec<(Report, Time)>,
}

/// What an officer knows and has in hand.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Desk {
    pub roll: Roll,
    /// What his own squad is doing about a report.
    pub task: Option<Task>,
    pub last_glimpse: Option<Glimpse>,
    /// What the squads below him are doing about others.
    pub incidents: Vec<Incident>,
    /// The last news of incidents that are closed, so that older news cannot reopen them.
    pub closed: Vec<Report>,
    pub throttle: Throttle,
    pub owes_all_clear: bool,
    pub said_committed: bool,
    #[serde(default)]
    pub said_lost: bool,
    #[serde(default)]
    pub doubts: crate::Doubts,
    #[serde(default)]
    pub reserve: crate::Reserve,
}

/// The men and squads that an officer calls.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Roll {
    pub men: Vec<Man>,
    pub squads: Vec<Subunit>,
    /// The revision of the chart that it was drawn from.
    pub revision: Option<u64>,
}

/// The state of an officer's calls to one man or squad.
#[derive(Clone, Serialize, Deserialize)]
pub struct Calls {
    /// Where he last said he was.
    pub position: Vec3,
    pub next_call: Time,
    /// When the call in progress times out.
    pub deadline: Option<Time>,
    pub silent: bool,
}

/// A private on a roll.
#[derive(Clone, Serialize, Deserialize)]
pub struct Man {
    pub unit: UnitName,
    pub line: Calls,
    pub dead: bool,
}

/// A squad on a roll.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subunit {
    pub squad: SquadName,
    pub line: Calls,
    pub status: Status,
    /// Whether the call in progress has gone past the leader to his men.
    pub asking_men: bool,
    pub vacancy: Option<Vacancy>,
}

/// A leader who is thought to be gone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Vacancy {
    pub fill_at: Time,
    /// The men heard from since.
    pub survivors: Vec<UnitName>,
}

/// What an officer's own squad is doing about a report.
#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    pub report: Report,
    /// The men who owe him an all clear, and since when.
    pub out: Vec<(UnitName, Time)>,
    pub renewed_at: Time,
    #[serde(default)]
    pub is_hunt: bool,
}

/// The last glimpse or noise that an officer left to one man.
#[derive(Clone, Serialize, Deserialize)]
pub struct Glimpse {
    pub scout: Option<UnitName>,
    pub time: Time,
}

/// What the squads below an officer are doing about a report.
#[derive(Clone, Serialize, Deserialize)]
pub struct Incident {
    pub report: Report,
    /// Where the first to report it was. Help is the squad nearest to him.
    pub origin: Vec3,
    pub parties: Vec<Party>,
    pub calls_everyone: bool,
    /// Whether it was handed down to him, so that there is nobody to pass it back to.
    pub ordered: bool,
    pub renewed_at: Time,
    #[serde(default)]
    pub hunt: Option<crate::HuntOrder>,
}

/// A squad's part in an incident.
#[derive(Clone, Serialize, Deserialize)]
pub struct Party {
    pub squad: SquadName,
    /// Whether he sent it, rather than heard from it unasked.
    pub is_helper: bool,
    pub has_confirmed: bool,
    pub standing: Standing,
    /// The time of the newest observation that it has been told or has told him.
    pub knows_of: Time,
    pub briefed_at: Time,
    pub via: Option<Vec3>,
    #[serde(default)]
    pub stage: PartyStage,
}

/// How far a squad has got with an enemy who is lost.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum PartyStage {
    #[default]
    Responding,
    Searching,
    Hunting,
    Recalled,
}

/// What a message says.
#[derive(Clone, Serialize, Deserialize)]
pub enum Content {
    StatusRequest,
    Ok(Status),
    /// An enemy sighted or a possible sighting, as its report is confirmed or not.
    Sighting(News),
    EnemyDead(BodyName),
    MemberMissing(UnitName, Option<News>),
    MemberDead(Option<UnitName>, Option<News>),
    LeaderDead(UnitName, Option<News>),
    AllClear,
    Resume(Report),
    Promotion(UnitName),
    Danger,
    CommanderDead(UnitName),
    Hunt(crate::HuntOrder),
    Searched {
        cleared: crate::Cleared,
        is_sector_clear: bool,
    },
}

/// What the sender of a report wants.
#[derive(Clone, Serialize, Deserialize)]
pub enum Ask {
    Nothing,
    Help,
    Go(Tasking),
}

/// How busy a man or a squad is.
#[derive(Clone, Serialize, Deserialize)]
pub enum Workload {
    Idle,
    Checking,
    Fighting,
}

/// One item in an inbox.
#[derive(Clone, Serialize, Deserialize)]
pub enum Mail {
    Received(Message),
    /// One of his own reports, which nobody answered.
    Unacknowledged(Message),
}

/// Whether a squad is still working on an incident.
#[derive(Clone, Serialize, Deserialize)]
pub enum Standing {
    OnIt,
    Clear,
    Silent,
}
