//! What a game tells the editor. Places are in metres, seen from above.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use squad_ai_core::State;
use squad_ai_core::glam::Vec2;

/// Names the profiler that the editor switches on, and prefixes the game's messages.
pub const CHANNEL: &str = "squad_ai";
pub const PACKET_MESSAGE: &str = "squad_ai:packet";

/// A unit, for as long as his world lasts.
pub type Id = u64;
/// Seconds of game time since the world began. Loading a save does not turn it back.
pub type Moment = f64;

/// One world's news since its last packet.
#[derive(Serialize, Deserialize)]
pub struct Packet {
    pub world: u64,
    pub title: String,
    pub frame: Frame,
    pub sent: Vec<Transmission>,
    pub received: Vec<Receipt>,
    /// The corners of the navigation mesh's triangles, if the editor does not have them.
    pub ground: Option<Vec<Vec2>>,
}

impl Packet {
    pub fn to_message(&self) -> VarArray {
        let bytes = postcard::to_allocvec(self).unwrap_or_default();
        varray![&PackedByteArray::from(bytes)]
    }

    pub fn from_message(data: &VarArray) -> Option<Self> {
        let bytes: PackedByteArray = data.get(0)?.try_to().ok()?;
        postcard::from_bytes(bytes.as_slice()).ok()
    }
}

/// A world at one moment.
#[derive(Default, Serialize, Deserialize)]
pub struct Frame {
    pub time: Moment,
    pub units: Vec<Unit>,
    /// Where the player and other targets truly are.
    pub targets: Vec<Vec2>,
}

impl Frame {
    pub fn unit(&self, id: Id) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    pub fn name(&self, id: Id) -> &str {
        self.unit(id).map_or(GONE, |unit| &unit.name)
    }
}

/// Stands for the name of a unit who has left the level.
pub const GONE: &str = "someone now gone";

#[derive(Serialize, Deserialize)]
pub struct Unit {
    pub id: Id,
    pub name: String,
    pub superior: Option<Id>,
    #[serde(with = "StateCode")]
    pub state: State,
    pub awareness: f32,
    /// His place and his facing, unless he commands from off the map.
    pub pose: Option<(Vec2, Vec2)>,
    pub path: Vec<Vec2>,
    pub explanation: String,
    /// His rank, plan and the like, in a few words.
    pub summary: String,
    pub beliefs: Vec<Belief>,
    pub incidents: Vec<Incident>,
    /// Where he thinks that a lost enemy may be, each place with its chance as a share of the best.
    pub whereabouts: Vec<(Vec2, f32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Belief {
    pub subject: String,
    /// What the witness did, such as "heard it".
    pub deed: String,
    pub place: Vec2,
    /// `None` for a camera or a script.
    pub witness: Option<Id>,
    pub relays: Vec<Id>,
    pub age: f32,
    pub confidence: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Incident {
    pub belief: Belief,
    /// The leaders of the squads that were sent.
    pub helpers: Vec<Id>,
}

/// A radio message or a shout.
#[derive(Serialize, Deserialize)]
pub struct Transmission {
    pub start: Moment,
    pub end: Moment,
    pub sender: Id,
    /// `None` for a shout.
    pub receiver: Option<Id>,
    pub topic: Topic,
    pub words: String,
}

/// Word that a message arrived.
#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub time: Moment,
    pub sender: Id,
    pub receiver: Id,
    pub topic: Topic,
}

/// The kinds of message that the radio log tells apart.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Sighting,
    Loss,
    StandDown,
    RollCall,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "State")]
enum StateCode {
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
