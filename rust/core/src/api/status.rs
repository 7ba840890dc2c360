//! Snapshots that a game can read at any time.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{BodyId, ObjectiveId, Rank, UnitId};

/// What a unit is doing, in the broadest terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum State {
    /// Walking his route or standing post.
    #[default]
    Patrol,
    /// Walking to something uncertain.
    Investigate,
    /// Running to an enemy that he was told of.
    Engage,
    /// Fighting an enemy that he has seen.
    Attack,
    /// Looking for what he lost or came to find.
    Search,
    /// On an objective or the game's order.
    Objective,
    /// Mute and still.
    Dead,
    /// As good as dead, to himself and to others, until he is revived.
    KnockedOut,
    /// Running or hiding from an enemy.
    Flee,
    /// Senseless and still for a while.
    Stunned,
    /// In the hands of a behaviour of the game's own.
    Behavior,
    /// He has given himself up.
    Surrendered,
}

/// How sure a unit is that an enemy is about: nothing, "?" or "!".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    /// He suspects nothing.
    #[default]
    None,
    /// He is checking or searching.
    Suspicious,
    /// He sees an enemy, or is running to one.
    Alerted,
}

/// What a squad is trying to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Keep to its route or post.
    #[default]
    Patrol,
    /// Check something uncertain.
    Investigate,
    /// Kill a known enemy.
    Destroy,
    /// Carry out an objective or the game's order.
    Objective,
}

/// How a squad goes about its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Plan {
    /// There is no enemy to plan against, or nobody to plan.
    #[default]
    None,
    /// Everyone closes in.
    Assault,
    /// Half cover while half move.
    Bound,
    /// Half hold the enemy while half go round him.
    Flank,
    /// Everyone fights from cover.
    Hold,
    /// Everyone gives ground.
    FallBack,
    /// Everyone searches.
    Sweep,
    /// Each man has the role that a behaviour on his leader gave him.
    Custom,
    /// One covers a choke where men have fallen, while the rest look for another way or wait.
    Siege,
    /// They close up on that choke, and go through together on a signal.
    Rush,
}

/// One man's part in a plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PlanRole {
    /// He has no part.
    #[default]
    None,
    /// He closes in.
    Assault,
    /// He stays and shoots while others move.
    Covering,
    /// He runs to the next position.
    Moving,
    /// He goes round the enemy's side.
    Flanker,
    /// He keeps his ground.
    Defender,
    /// He searches.
    Searcher,
}

/// Whether a unit has broken off to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    /// The enemy comes first.
    Active,
    /// The objective comes first, and he shoots on the way.
    Passive,
}

/// How a fight stands for one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Situation {
    /// He sees the enemy and nothing hinders him.
    Plain,
    /// No path leads to the enemy.
    CannotReach,
    /// He has lost sight of the enemy.
    EnemyNotVisible,
    /// He is in cover or making for it.
    UsingCover,
}

/// One of the eight ways of fighting, or `None` out of a fight.
pub type Metastate = Option<(Stance, Situation)>;

/// How something came to be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// Seen clearly.
    Sight,
    /// Half seen.
    Glimpse,
    /// Heard.
    Noise,
    /// Guessed from the direction of a hit.
    Hit,
    /// A corpse was found there.
    Body,
    /// Someone who was last heard there stopped answering.
    Silence,
    /// A camera or a script said so.
    Injected,
    /// By a sense of the game's own.
    Sense,
    /// Guessed from a near miss, or from how an ally fell.
    Fire,
    /// Something was seen to be amiss there.
    Evidence,
    /// Worked out from too many noises: whoever is making them should be near there.
    Trick,
}

/// A belief, with its provenance.
#[derive(Clone, Debug, PartialEq)]
pub struct ContactView {
    /// Who it is, or `None` if only a place is known.
    pub target: Option<BodyId>,
    /// Where it was.
    pub position: Vec3,
    /// How it was moving.
    pub velocity: Vec3,
    /// How the witness came by it.
    pub source: Source,
    /// The name of the sense, if it is one of the game's own.
    pub sense: Option<String>,
    /// Who perceived it. `None` for a camera or a script.
    pub witness: Option<UnitId>,
    /// Who passed it on, in order, between the witness and the believer.
    pub relays: Vec<UnitId>,
    /// Seconds since it was perceived.
    pub age: f32,
    /// What it is worth now, 0 to 1.
    pub confidence: f32,
    /// Whether it is known to be an enemy.
    pub confirmed: bool,
    /// Whether the believer sees it now.
    pub visible: bool,
    /// Whether the believer is the witness.
    pub first_hand: bool,
    /// Whether it came from the thief of the witness's radio. The believer does not know this.
    pub forged: bool,
}

/// One event in the chain behind a detection.
#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    /// What was perceived, and who passed it on to the witness of the next clue.
    pub contact: ContactView,
    /// What its witness was doing.
    pub circumstance: Circumstance,
}

/// What a man was doing when he came on a clue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Circumstance {
    /// His standing job. It also stands for a camera or a script.
    #[default]
    Routine,
    /// Going to the place of the clue before.
    Responding,
    /// Searching round that place.
    Searching,
    /// Taking part in a hunt.
    Hunting,
    /// Opening a hiding place.
    Opening,
}

/// What a radio message says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MessageKind {
    /// A roll call.
    StatusRequest,
    /// The reply: state, strength and position.
    Ok,
    /// A confirmed enemy.
    EnemySighted,
    /// A glimpse, a noise or anything else uncertain.
    PossibleSighting,
    /// An enemy was seen dead.
    EnemyDead,
    /// Someone missed a roll call.
    MemberMissing,
    /// The sender's leader is dead.
    LeaderDead,
    /// The sender's search found nothing.
    AllClear,
    /// Go back to your standing job.
    Resume,
    /// An ally was seen dead.
    MemberDead,
    /// The subject now leads the squad.
    Promotion,
    /// Men have fallen at a place that the receiver is being sent toward.
    Danger,
    /// Hunt for an enemy who has been lost.
    Hunt,
    /// The ground that a squad has lately searched.
    Searched,
    /// The sender has searched all of his sector.
    SectorClear,
}

/// Something that a soldier calls out to those near him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callout {
    /// Someone unseen is shooting from there.
    UnderFire,
    /// There is a grenade, a fire or the like there.
    Hazard,
    /// He will not go through there.
    HoldBack,
    /// They are all going through there.
    Rush,
    /// He is reloading.
    Reloading,
    /// He is covering a man who reloads.
    Covering,
    /// He is about to throw a grenade there.
    Grenade,
    /// His commander is dead.
    CommanderDown,
    /// He gives up.
    Surrender,
    /// He is taking his squad on a hunt for an enemy who was lost there.
    Hunt,
    /// He has searched all of his sector.
    SectorClear,
    /// He is calling off his squad's hunt.
    HuntOver,
    /// He has seen through a trick, and thinks that whoever is behind it is there.
    Trick,
    /// He has noticed evidence there.
    Evidence,
    /// He is running to the alarm there.
    Alarm,
    /// A voice on the radio is not who it says it is.
    Impostor,
}

/// A radio message.
#[derive(Clone, Debug, PartialEq)]
pub struct MessageView {
    /// What it says.
    pub kind: MessageKind,
    /// Who speaks.
    pub sender: UnitId,
    /// Who it is for.
    pub receiver: UnitId,
    /// The unit who is missing, dead or promoted.
    pub subject: Option<UnitId>,
    /// The sighting or place it is about, as the sender knows it.
    pub contact: Option<ContactView>,
    /// Whether it gives the receiver a task.
    pub is_order: bool,
    /// In a reply to a roll call, the men that the sender counts in his squad.
    pub strength: u32,
    /// Seconds in the air.
    pub duration: f32,
    /// Whether the thief of the sender's radio is speaking.
    pub forged: bool,
}

/// How a unit wants his body moved until the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// Metres a second; exactly zero at rest. It keeps to the ground and clear of allies.
    /// Its `y` follows the navigation mesh's slope, for bodies with no floor to stand on.
    pub velocity: Vec3,
    /// The horizontal unit vector to face now, already limited by his turning speed.
    pub facing: Vec3,
    /// Whether he is crossing a navigation link: follow `velocity` exactly, through walls and air.
    pub on_link: bool,
}

/// A unit at a glance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitStatus {
    /// What he is doing.
    pub state: State,
    /// His present rank.
    pub rank: Rank,
    /// How alert he is, 0 to 1.
    pub awareness: f32,
    /// His fullest sight meter, 0 to 1.
    pub detection: f32,
    /// How sure he is that an enemy is about.
    pub suspicion: Suspicion,
    /// His boldness after losses and odds, 0 to 1.
    pub aggression: f32,
    /// His urge to take cover, 0 to 1.
    pub hiding: f32,
    /// His care not to be noticed, 0 to 1.
    pub stealth: f32,
    /// Whether he is in panic.
    pub panicked: bool,
    /// False while he has left his objective, order or patrol for something he met.
    pub following_orders: bool,
    /// Whether he is crouching, which he does to keep out of sight.
    pub crouching: bool,
    /// Whether he has reached the cover he reserved.
    pub in_cover: bool,
    /// The cover he has reserved.
    pub cover: Option<Vec3>,
    /// Whether his radio is on and not jammed.
    pub radio_working: bool,
    /// The enemy he has chosen.
    pub attack_target: Option<BodyId>,
    /// Where he is going.
    pub destination: Option<Vec3>,
    /// The nearest living officer above him.
    pub acting_superior: Option<UnitId>,
    /// Who leads his squad, which may be himself.
    pub squad_leader: Option<UnitId>,
    /// The centre of his squad, as of his last check-in.
    pub squad_centre: Option<Vec3>,
    /// His squad's goal.
    pub goal: Goal,
    /// The plan he is following.
    pub plan: Plan,
    /// His part in it.
    pub plan_role: PlanRole,
    /// His way of fighting.
    pub metastate: Metastate,
    /// The objective he is on, after any that he has completed. The game's order puts it aside.
    pub objective: Option<ObjectiveId>,
    /// His slot there. Slot 0 is the primary.
    pub slot: Option<usize>,
    /// Whether he is reloading, or the game has said that his weapon is not ready.
    pub reloading: bool,
    /// The rounds in his magazine, if he has one.
    pub rounds: Option<u32>,
    /// The grenades that he has left.
    pub grenades: u32,
    /// How wide his next shot should go, in degrees.
    pub aim_error: f32,
    /// How far enemy fire has cowed him, 0 to 1.
    pub suppression: f32,
    /// Whether he has a part in a hunt.
    pub hunting: bool,
    /// The men whom he may still ask the game for.
    pub reinforcements: u32,
}

/// An objective at a glance.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectiveStatus {
    /// The holder of each slot, the primary first.
    pub holders: Vec<Option<UnitId>>,
    /// Those who guard while they wait for a slot.
    pub queue: Vec<UnitId>,
    /// The share of the work done, 0 to 1.
    pub progress: f32,
    /// Whether it is done.
    pub completed: bool,
}

/// A matter that an officer is handling.
#[derive(Clone, Debug, PartialEq)]
pub struct IncidentView {
    /// The newest he knows of it.
    pub contact: ContactView,
    /// The leaders of the squads he has sent.
    pub helpers: Vec<UnitId>,
}

/// Why a trigger does not take in a man who has come to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is for another faction.
    WrongFaction,
    /// No ground that he can stand on is inside its area.
    OutOfReach,
}

/// How much the simulation holds. All of it is zero once everything is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Units, living or dead.
    pub units: usize,
    /// Squads, with or without a leader.
    pub squads: usize,
    /// Open incidents.
    pub incidents: usize,
    /// Messages in the air or awaiting acknowledgement.
    pub messages: usize,
    /// Unanswered queries.
    pub queries: usize,
    /// Reserved cover and search spots.
    pub reservations: usize,
    /// Held slots and places in queues.
    pub slots: usize,
    /// The cells of the floor plans that searches are using.
    pub search_cells: usize,
}
