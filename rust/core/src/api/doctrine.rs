//! The game's standing rules for how a soldier fights and moves.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Faction, Profile, Zone};

/// What a soldier does about an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    /// He breaks off, fights and searches.
    Free,
    /// He keeps to his order or route, and shoots as he goes.
    OnTheMove,
    /// He holds fire until he is provoked, and is then free.
    ReturnFire,
    /// He sees and reports, and neither attacks nor breaks off.
    HoldFire,
    /// He runs to an ally or for safety.
    Flee,
}

impl Rules {
    pub(crate) fn allow_fire(self) -> bool {
        matches!(self, Self::Free | Self::OnTheMove)
    }
}

/// How a squad stands about the man who leads it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Formation {
    /// A column on patrol, a wedge in an attack, and otherwise each man for himself.
    #[default]
    Automatic,
    /// Behind him, along his trail.
    Column,
    /// Behind him and to both sides.
    Wedge,
    /// Abreast of him.
    Line,
    /// All round him.
    Ring,
    /// Each man's metres to the right of him, and behind him. Any more men follow in a column.
    Offsets(Vec<Vec2>),
}

/// One of a profile's speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is named for its speed")]
pub enum Pace {
    Sneak,
    Walk,
    Run,
}

impl Pace {
    pub(crate) fn speed(self, profile: &Profile) -> f32 {
        match self {
            Self::Sneak => profile.sneak_speed,
            Self::Walk => profile.walk_speed,
            Self::Run => profile.run_speed,
        }
    }
}

/// The standing rules of one soldier.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Doctrine {
    /// With `None`, his profile decides.
    pub rules: Option<Rules>,
    /// The territory that he never leaves.
    pub zone: Option<TerritoryId>,
    /// His squad's formation.
    pub formation: Formation,
    /// His pace on an order or an objective. With `None`, each kind of order has its own.
    pub pace: Option<Pace>,
    /// Whether he crouches on an order or an objective.
    pub crouches: bool,
    /// The places for his profile's cover query, if it asks for markers.
    pub markers: Vec<Vec3>,
}

/// The engine's own number for a territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TerritoryId(pub u64);

/// A part of the level that some soldiers must stay in or out of, or that is hard to see through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Territory {
    /// Names it in a [`Doctrine`].
    pub id: TerritoryId,
    /// A man is in it when his feet or waist are in any of these.
    pub zones: Vec<Zone>,
    /// The sides that may not enter, if it is forbidden ground. An empty list means all.
    pub forbidden_to: Option<Vec<Faction>>,
    /// If it thins sight, as smoke or bushes do, the metres of it that halve a target's visibility.
    #[serde(default)]
    pub haze: Option<f32>,
}
