//! A rank's properties.

use godot::prelude::*;
use squad_ai_core::{Preset, Profile, Rank};

use super::{Appeal, DoctrineConfig};
use super::{Life, VisibleState};
use crate::property::{Assignment, Watch};

const DEFAULT_FACTION: &str = "guards";

pub struct SoldierConfig {
    pub rank: Rank,
    pub body: Assignment,
    pub superior: Assignment,
    /// His own values, which those under him inherit.
    pub inheritable: Inherited,
    pub callsign: GString,
    pub enabled: bool,
    pub patrol_route: Assignment,
    pub back_and_forth: bool,
    pub patrol_wait: f32,
    pub stay_at_post: bool,
    pub movement: Movement,
    pub navigation_layers: u32,
    pub forward_offset_degrees: f32,
    pub turning: Turning,
    pub succession_priority: i32,
    pub radio_enabled: bool,
    pub visibility: f32,
    pub appeal: Appeal,
    pub corpse_hidden: bool,
    pub eye: Assignment,
    pub save_id: GString,
    pub life: Life,
    /// How he looked when he last left the tree.
    pub state_on_leaving: Option<VisibleState>,
    /// The properties that are none of their constants, and were read as their defaults.
    pub unknown_constants: Vec<&'static str>,
}

/// How the game asked for a body to be moved.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Movement {
    #[default]
    Auto,
    Slide,
    Glide,
    External,
}

/// How a body shows the direction in which its soldier faces.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Turning {
    #[default]
    Rotate,
    Flip,
    None,
}

/// A resource that holds a profile.
pub trait ProfileSource {
    /// Its values as they stand, in range or not.
    fn values(&self) -> Profile;

    /// One for itself, and one for each resource in it.
    fn watches(&self) -> Vec<Watch>;
}

/// Where a soldier's tunables come from.
#[derive(Clone, PartialEq)]
pub enum ProfileChoice {
    Resource(DynGd<Resource, dyn ProfileSource>),
    Preset(Preset),
}

/// What a rank takes from his superior unless he has his own.
#[derive(Clone, Default, PartialEq)]
pub struct Inherited {
    pub faction: StringName,
    pub profile: Option<ProfileChoice>,
    pub objective: Assignment,
    pub objective_route: Assignment,
    pub doctrine: DoctrineConfig,
}

impl Inherited {
    /// Fills what is unset from a superior's.
    pub fn fill_from(&mut self, above: &Self) {
        self.doctrine.fill_from(&above.doctrine);
        if self.faction.is_empty() {
            self.faction = above.faction.clone();
        }
        if self.profile.is_none() {
            self.profile = above.profile.clone();
        }
        // A superior's route leads to his objective, so it goes only with that.
        if self.objective.id.is_none() {
            self.objective = above.objective;
            if self.objective_route.id.is_none() {
                self.objective_route = above.objective_route;
            }
        }
    }

    pub fn faction_or_default(&self) -> StringName {
        match self.faction.is_empty() {
            true => DEFAULT_FACTION.into(),
            false => self.faction.clone(),
        }
    }

    /// His profile's values as they stand, in range or not.
    pub fn profile_values(&self) -> Profile {
        match &self.profile {
            Some(ProfileChoice::Resource(resource)) => resource.dyn_bind().values(),
            Some(ProfileChoice::Preset(preset)) => preset.profile(),
            None => Profile::default(),
        }
    }
}
