//! A rank's properties, as plain data.

use godot::prelude::*;
use squad_ai_core::{Preset, Profile, Rank};

use crate::classes::{self, Config, Outlook, SquadAIProfile};
use crate::hub::{Life, Link};
use crate::property::Assignment;
use crate::scene;

const DEFAULT_FACTION: &str = "guards";
/// Ends the climb through superiors who form a cycle.
const MOST_SUPERIORS: usize = 64;

pub struct SoldierConfig {
    pub rank: Rank,
    pub body: Assignment,
    pub superior: Assignment,
    pub heritage: Heritage,
    pub callsign: GString,
    pub difficulty: i32,
    pub enabled: bool,
    pub patrol_route: Assignment,
    pub patrol_mode: i32,
    pub patrol_wait: f32,
    pub stay_at_post: bool,
    pub movement: i32,
    pub navigation_layers: u32,
    pub forward_offset_degrees: f32,
    pub body_turning: i32,
    pub succession_priority: i32,
    pub radio_enabled: bool,
    pub visibility: f32,
    pub corpse_hidden: bool,
    pub eye: Assignment,
    pub save_id: GString,
    pub life: Life,
    /// How he looked when he last left the tree.
    pub parting: Option<Outlook>,
}

/// The ranks above one, the nearest first, as the tree alone tells it.
pub fn superiors(
    rank: &Gd<Node>,
    superior: Assignment,
) -> impl Iterator<Item = (Gd<Node>, Box<SoldierConfig>)> + use<> {
    let above = |rank: &Gd<Node>, superior| {
        let officer = scene::superior_of(rank, superior)?;
        match classes::config_of(&officer)? {
            Config::Soldier(config) => Some((officer, config)),
            _ => None,
        }
    };
    let first = above(rank, superior);
    std::iter::successors(first, move |(rank, config)| above(rank, config.superior))
        .take(MOST_SUPERIORS)
}

/// Where a soldier's tunables come from.
#[derive(Clone, PartialEq)]
pub enum Training {
    Resource(Gd<SquadAIProfile>),
    Preset(Preset),
}

/// What a rank takes from his superior unless he has his own.
#[derive(Clone, Default, PartialEq)]
pub struct Heritage {
    pub faction: StringName,
    pub training: Option<Training>,
    pub objective: Assignment,
    pub objective_route: Assignment,
}

impl Heritage {
    /// Fills what is unset from a superior's.
    pub fn inherit(&mut self, above: &Self) {
        if self.faction.is_empty() {
            self.faction = above.faction.clone();
        }
        if self.training.is_none() {
            self.training = above.training.clone();
        }
        // A superior's route leads to his objective, so it goes only with that.
        if self.objective.id.is_none() {
            self.objective = above.objective;
            if self.objective_route.id.is_none() {
                self.objective_route = above.objective_route;
            }
        }
    }

    /// A rank's own and what he inherits, also before he has joined a world.
    pub fn of(link: &Link, config: SoldierConfig) -> Self {
        let mut heritage = config.heritage;
        if let Some(inherited) = link.ask(|world, id| world.inheritance(id)) {
            heritage.inherit(&inherited);
            return heritage;
        }
        for (_, above) in link
            .node()
            .iter()
            .flat_map(|rank| superiors(rank, config.superior))
        {
            heritage.inherit(&above.heritage);
        }
        heritage
    }

    pub fn faction_or_default(&self) -> StringName {
        match self.faction.is_empty() {
            true => DEFAULT_FACTION.into(),
            false => self.faction.clone(),
        }
    }

    pub fn into_profile(self) -> Gd<SquadAIProfile> {
        match self.training {
            Some(Training::Resource(profile)) => profile,
            Some(Training::Preset(preset)) => SquadAIProfile::from_values(&preset.profile()),
            None => SquadAIProfile::from_values(&Profile::default()),
        }
    }
}
