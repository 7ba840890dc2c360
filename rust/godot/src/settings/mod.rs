//! What a game has set on our nodes, copied out as plain data.

mod barks;
mod director;
mod doctrine;
mod soldier;
mod state;
mod stealth;
mod trigger;

use godot::prelude::*;
use squad_ai_core::{BodySpec, TargetKind};

pub use barks::{BARK_EDITS, BarksConfig, PlaceConfig, Speech, VoicedLine};
pub use director::DirectorConfig;
pub use doctrine::DoctrineConfig;
pub use soldier::{Inherited, Movement, ProfileChoice, ProfileSource, SoldierConfig, Turning};
pub use state::{Life, VisibleState};
pub use stealth::{ConcealmentConfig, FixtureConfig, StolenRadioConfig};
pub use trigger::{RoleSource, TriggerConfig};

use crate::mistakes::Warnings;
use crate::property::Assignment;

/// What a member is, and how it is set.
pub enum Config {
    Soldier(Box<SoldierConfig>),
    Target(TargetConfig),
    Trigger(TriggerConfig),
    Director(DirectorConfig),
    Jammer(JammerConfig),
    Link(LinkConfig),
    ForbiddenArea(ForbiddenAreaConfig),
    Fixture(FixtureConfig),
    Concealment(ConcealmentConfig),
    StolenRadio(StolenRadioConfig),
    Barks(BarksConfig),
    Place(PlaceConfig),
    Behavior {
        enabled: bool,
    },
    /// The body that marks the spot.
    Cover(Assignment),
}

pub struct TargetConfig {
    pub body: Assignment,
    pub faction: StringName,
    pub callsign: GString,
    pub save_id: GString,
    /// `None` if `kind` is none of the constants. Its figures may be out of range.
    pub kind: Option<TargetKind>,
    pub enabled: bool,
    pub visibility: f32,
    pub height: f32,
    pub forward_offset_degrees: f32,
    pub corpse_hidden: bool,
    pub reported_shot_radius: f32,
    pub appeal: Appeal,
    pub dead: bool,
}

impl TargetConfig {
    pub const DEFAULT_FACTION: &str = "intruders";
}

/// How a body draws its enemies' fire. Its figures may be out of range.
#[derive(Clone, Copy)]
pub struct Appeal {
    pub priority: f32,
    /// At 0 they aim at its chest.
    pub aim_height: f32,
}

impl Appeal {
    /// A description of a body, with these in it.
    pub fn applied_to(self, spec: BodySpec, id: InstanceId, warnings: &Warnings) -> BodySpec {
        let aim_height = warnings.within(id, "target_aim_height", self.aim_height, (0.0, 20.0));
        BodySpec {
            priority: warnings.within(id, "target_priority", self.priority, (0.0, 1000.0)),
            aim_height: (aim_height > 0.0).then_some(aim_height),
            ..spec
        }
    }
}

pub struct ForbiddenAreaConfig {
    pub area: Assignment,
    pub factions: Vec<StringName>,
    pub enabled: bool,
}

pub struct JammerConfig {
    pub body: Assignment,
    pub radius: f32,
    pub enabled: bool,
    pub faction: StringName,
}

pub struct LinkConfig {
    /// A noun for what it is, or `None` if `kind` is none of the constants.
    pub kind: Option<String>,
    pub locked: bool,
    pub allowed_factions: Vec<StringName>,
    pub capacity: i32,
    pub queue_distance: f32,
    pub scripted_crossing: bool,
    pub retry_time: f32,
}
