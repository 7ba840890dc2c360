//! Descriptions of what an engine puts into the simulation.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{BodyId, Doctrine, Faction, ObjectiveId, Profile, Rules, UnitId};

/// Where something stands and which way it faces. The frame is Y-up, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The position of its feet.
    pub position: Vec3,
    /// A horizontal unit vector.
    pub facing: Vec3,
}

impl Pose {
    /// A pose at `position`, facing -Z.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            facing: Vec3::NEG_Z,
        }
    }
}

/// What sort of thing a target is, which decides who bothers with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum TargetKind {
    /// A soldier or a player: reported, chased and searched for.
    #[default]
    Mobile,
    /// Attacked only by those it covers or has hit.
    Turret {
        /// How far it shoots.
        range: f32,
        /// Full width of its field of fire, about its facing.
        arc_degrees: f32,
    },
    /// Attacked only by those whose way it blocks.
    Obstacle {
        /// Its extent across its facing.
        width: f32,
    },
}

/// A body's outline seen from above: a rectangle about its feet, grown by a radius.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    /// Half the rectangle's size: `x` across the body's facing, `y` along it. Zero for a capsule.
    pub half_size: Vec2,
    /// Zero for a box.
    pub radius: f32,
}

impl Default for Footprint {
    /// A man's.
    fn default() -> Self {
        Self {
            half_size: Vec2::ZERO,
            radius: 0.4,
        }
    }
}

/// Something that can be perceived.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodySpec {
    /// What explanations call it.
    pub name: String,
    /// Its side.
    pub faction: Faction,
    /// What sort of target it is.
    pub kind: TargetKind,
    /// Light, stance and disguise: 0 cannot be seen, 1 is in plain view.
    pub visibility: f32,
    /// Its height. A unit's body takes the height in his profile instead.
    pub height: f32,
    /// Its outline, which reach is counted to.
    #[serde(default)]
    pub footprint: Footprint,
    /// Whether its corpse has been put where nobody will find it.
    pub corpse_hidden: bool,
    /// How far its shots are heard, in metres. A unit's body goes by his profile instead.
    #[serde(default = "usual_shot_noise_radius")]
    pub shot_noise_radius: f32,
    /// How much its enemies prefer it. At 2 it counts as half as far off.
    #[serde(default = "usual_priority")]
    pub priority: f32,
    /// The height above its feet at which its enemies aim. With `None`, its chest.
    #[serde(default)]
    pub aim_height: Option<f32>,
}

fn usual_priority() -> f32 {
    1.0
}

fn usual_shot_noise_radius() -> f32 {
    Profile::default().shot_noise_radius
}

impl BodySpec {
    /// A man-sized, mobile body in plain view.
    pub fn new(name: impl Into<String>, faction: Faction) -> Self {
        Self {
            name: name.into(),
            faction,
            kind: TargetKind::Mobile,
            visibility: 1.0,
            height: 1.8,
            footprint: Footprint::default(),
            corpse_hidden: false,
            shot_noise_radius: usual_shot_noise_radius(),
            priority: usual_priority(),
            aim_height: None,
        }
    }
}

/// A place in the chain of command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    /// The dead hold no rank.
    None,
    /// Commands nobody.
    Private,
    /// Leads a squad, and any squads below it.
    Leader,
    /// Sends squads, and stays back while he has any to send.
    Commander,
}

/// One stop on a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    /// Where it is. It need only be near the ground.
    pub position: Vec3,
    /// Seconds spent there.
    pub wait: f32,
    /// Which way to look while waiting.
    pub facing: Option<Vec3>,
}

/// Waypoints to walk. With none, a unit stands post where he started.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The stops, in order.
    pub waypoints: Vec<Waypoint>,
    /// Whether to turn round at the ends, rather than loop.
    pub back_and_forth: bool,
}

/// A soldier. Give a changed copy to [`Simulation::update_unit`](crate::Simulation::update_unit).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitSpec {
    /// What explanations call him.
    pub name: String,
    /// The rank he starts with. Later changes to it are ignored.
    pub rank: Rank,
    /// The body he drives. Without one he commands from off the map.
    pub body: Option<BodyId>,
    /// His side.
    pub faction: Faction,
    /// His tunables, already [repaired](Profile::repair).
    #[serde(with = "crate::profile::shared")]
    pub profile: Arc<Profile>,
    /// An officer's route is his squad's. A private with one walks it alone.
    pub route: Route,
    /// Where he is bound, if anywhere.
    pub objective: Option<ObjectiveId>,
    /// Places to pass on the way to the objective.
    pub objective_route: Vec<Vec3>,
    /// An officer's squad is never sent to help; a private stands sentry where he started.
    pub stay_at_post: bool,
    /// The highest is promoted first; ties go to whoever joined first.
    pub succession_priority: i32,
    /// Whether his radio works.
    pub radio_enabled: bool,
    /// The navigation layers that he may walk on.
    pub navigation_layers: u32,
    /// While false the game has his body: he senses and does nothing, but answers roll calls.
    pub enabled: bool,
    /// His standing rules.
    #[serde(default)]
    pub doctrine: Doctrine,
}

impl UnitSpec {
    /// A soldier with the default profile who stands post.
    pub fn new(name: impl Into<String>, rank: Rank, faction: Faction) -> Self {
        Self {
            name: name.into(),
            rank,
            body: None,
            faction,
            profile: Arc::default(),
            route: Route::default(),
            objective: None,
            objective_route: Vec::new(),
            stay_at_post: false,
            succession_priority: 0,
            radio_enabled: true,
            navigation_layers: 1,
            enabled: true,
            doctrine: Doctrine::default(),
        }
    }

    /// His rules of engagement, as his doctrine and his profile settle them between them.
    pub fn rules(&self) -> Rules {
        match self.doctrine.rules {
            Some(Rules::HoldFire) => Rules::HoldFire,
            _ if !self.profile.fights => Rules::Flee,
            Some(rules) => rules,
            None if self.profile.starts_fights => Rules::Free,
            None => Rules::ReturnFire,
        }
    }

    /// The side for which he would answer a call for help, if he has a body and does not flee.
    pub(crate) fn defends(&self) -> Option<Faction> {
        (self.body.is_some() && self.rules() != Rules::Flee).then_some(self.faction)
    }
}

/// A zone in which radios neither send nor receive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jammer {
    /// Its centre.
    pub position: Vec3,
    /// Its reach.
    pub radius: f32,
    /// The side it jams, or every side.
    pub faction: Option<Faction>,
}

/// A fallen man's radio in an enemy's hands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StolenRadio {
    /// Whose it was. It does nothing while he is on his feet.
    pub unit: UnitId,
    /// Where it is, which matters to jammers and to its range.
    pub position: Vec3,
    /// Whether the thief answers each roll call as it comes.
    pub answers_roll_calls: bool,
}

/// One convex polygon of a navigation mesh, in either winding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroundPolygon {
    /// Its corners, in the frame of its region.
    pub corners: Vec<Vec3>,
    /// The navigation layers it belongs to.
    pub layers: u32,
}
