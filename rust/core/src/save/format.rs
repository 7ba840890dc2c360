//! The top of save format 1.
//!
//! Sections named `working` hold what lives for a second or two: paths, open queries, a man's
//! place in cover. They make a load exact, but a save is whole without them. So a release that
//! changes one gives it a new name and ignores the old, and needs no migration.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Of, section};
use crate::behaviour::{Conduct, Errand, Intent, March, StandingOrder};
use crate::chain::{Desk, Inbox, RadioState, SavedChart};
use crate::combat::{CoverUse, Weapon};
use crate::factions::Factions;
use crate::group::{Morale, Team};
use crate::knowledge::{Awareness, Beliefs, Meters};
use crate::mind::Shared;
use crate::movement::{Gait, Navigator, Ways};
use crate::objectives::{Mission, ObjectiveState};
use crate::queries::{Probe, Queries};
use crate::senses::{Body, Eyes, Percept, Shout};
use crate::terrain::Reservations;
use crate::text::{self, TextError};
use crate::unit::Unit;
use crate::{Pose, Time, UnitId};

const VERSION: u32 = 1;
/// Several times what the most units that a world may hold would fill.
const LARGEST_SAVE: usize = 1 << 30;

#[derive(Serialize, Deserialize)]
pub struct Game {
    squad_ai_save: u32,
    pub world: WorldState,
    pub chart: SavedChart,
    pub radio: RadioState,
    pub marches: BTreeMap<String, Of<March>>,
    pub units: BTreeMap<String, SavedUnit>,
    /// The dead whose nodes are gone, and who have yet to be missed.
    pub unmissed: Of<Vec<(UnitId, Time)>>,
    pub bodies: BTreeMap<String, BodyState>,
    pub objectives: BTreeMap<String, ObjectiveState>,
    #[serde(default)]
    pub working: Option<WorldWorking>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedUnit {
    /// Where his body is, if he has one.
    pub body: Of<Option<Pose>>,
    pub memory: Memory,
    #[serde(default)]
    pub working: Option<Working>,
}

section! {
    WorldState of Shared { now: Time, joined: u32, factions: Factions, shouts: Vec<Shout> }

    WorldWorking of Shared { queries: Queries, reservations: Reservations, ways: Ways }

    /// What a unit is, knows and has in hand.
    Memory of Unit {
        serial: u32,
        alive: bool,
        knocked_out: bool,
        pose: Pose,
        post: Pose,
        rng: fastrand::Rng,
        conduct: Conduct,
        awareness: Awareness,
        meters: Meters,
        beliefs: Beliefs,
        morale: Morale,
        inbox: Inbox,
        desk: Desk,
        errand: Option<Box<Errand>>,
        order: Option<StandingOrder>,
        mission: Mission,
    }

    Working of Unit {
        next_think: Time,
        radio_working: bool,
        eyes: Eyes,
        percepts: Vec<Percept>,
        probe: Probe,
        team: Team,
        cover: CoverUse,
        weapon: Weapon,
        intent: Intent,
        navigator: Navigator,
        gait: Gait,
    }

    BodyState of Body {
        velocity: Vec3,
        last_position: Vec3,
        fired_at: Time,
        died_at: Option<Time>,
        found: Option<(UnitId, Time)>,
    }
}

impl Memory {
    pub fn is_alive(&self) -> bool {
        self.alive
    }
}

/// Read alone if the rest fails, because a newer format may differ in everything else.
#[derive(Deserialize)]
struct Header {
    squad_ai_save: u32,
}

impl Game {
    pub fn new(world: WorldState, chart: SavedChart, radio: RadioState) -> Self {
        Self {
            squad_ai_save: VERSION,
            world,
            chart,
            radio,
            marches: BTreeMap::new(),
            units: BTreeMap::new(),
            unmissed: Vec::new(),
            bodies: BTreeMap::new(),
            objectives: BTreeMap::new(),
            working: None,
        }
    }

    pub fn write(&self) -> String {
        text::write_to_depth(self, 4)
    }

    /// Reads a save and checks it, without touching any world.
    pub fn read(bytes: &[u8]) -> Result<Self, TextError> {
        let text = text::decode(bytes, LARGEST_SAVE)?;
        let fault = |near: &str, cause: String| TextError {
            line: text::line_with(&text, near),
            cause,
        };
        let game = text::read::<Self>(&text);
        let header = || {
            text::read::<Header>(&text)
                .ok()
                .map(|header| header.squad_ai_save)
        };
        match game
            .as_ref()
            .ok()
            .map(|game| game.squad_ai_save)
            .or_else(header)
        {
            Some(VERSION) => {}
            None if text.contains("squad_ai_save") => {}
            None => {
                return Err(fault(
                    "",
                    "this is not a Squad AI save; pass what save_state() returned".into(),
                ));
            }
            Some(version) => {
                let cause = format!(
                    "the save is in format {version}, but this addon reads format {VERSION}; update Squad AI"
                );
                return Err(fault("squad_ai_save", cause));
            }
        }
        let game = game?;
        game.chart.check().map_err(|cause| fault("chart:", cause))?;
        Ok(game)
    }
}
