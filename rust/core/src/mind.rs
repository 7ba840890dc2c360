//! All that decision code can reach.
//!
//! Every decision is a method of [`Mind`], which holds one unit and what soldiers have in
//! common. It holds no body and no other unit, so it cannot read where a target truly is.

use std::sync::Arc;

use glam::Vec3;
use slotmap::SecondaryMap;

use crate::behaviour::{March, Proposal};
use crate::chain::{Chart, Radio};
use crate::factions::Factions;
use crate::geometry::lerp;
use crate::ids::{SquadId, after, since};
use crate::knowledge::Report;
use crate::movement::Ways;
use crate::objectives::Objectives;
use crate::queries::Queries;
use crate::senses::Shout;
use crate::terrain::{Ground, Reservations, Terrain};
use crate::unit::Unit;
use crate::{Event, Profile, Settings, Time, UnitEvent, UnitId};

/// What soldiers have in common: the clock, the map, the order of battle and the means to ask.
#[derive(Default)]
pub struct Shared {
    pub now: Time,
    /// How many units have ever joined.
    pub joined: u32,
    /// No unit has keener, so it bounds the search for listeners.
    pub keenest_hearing: f32,
    pub settings: Settings,
    pub factions: Factions,
    pub terrain: Terrain,
    pub reservations: Reservations,
    pub chart: Chart,
    pub marches: SecondaryMap<SquadId, March>,
    pub ways: Ways,
    pub objectives: Objectives,
    pub radio: Radio,
    pub shouts: Vec<Shout>,
    pub queries: Queries,
    pub events: Vec<Event>,
}

impl Shared {
    pub fn next_serial(&mut self) -> u32 {
        let serial = self.joined;
        self.joined = serial.wrapping_add(1);
        serial
    }
}

pub struct Mind<'a> {
    pub id: UnitId,
    pub unit: &'a mut Unit,
    pub profile: &'a Profile,
    pub shared: &'a mut Shared,
    pub now: Time,
    pub proposals: Vec<Proposal>,
    /// Whether he has just been promoted.
    pub takes_command: bool,
}

impl Mind<'_> {
    /// Lets one unit decide something.
    pub fn enter<R>(
        id: UnitId,
        unit: &mut Unit,
        shared: &mut Shared,
        decide: impl FnOnce(&mut Mind) -> R,
    ) -> R {
        let profile = Arc::clone(&unit.spec.profile);
        let mut mind = Mind {
            id,
            unit,
            profile: &profile,
            now: shared.now,
            shared,
            proposals: Vec::new(),
            takes_command: false,
        };
        let outcome = decide(&mut mind);
        mind.weigh_proposals();
        if mind.takes_command {
            mind.take_command();
        }
        outcome
    }

    pub fn position(&self) -> Vec3 {
        self.unit.pose.position
    }

    pub fn ground(&self) -> &Ground {
        &self.shared.terrain.ground
    }

    pub fn layers(&self) -> u32 {
        self.unit.spec.navigation_layers
    }

    /// A place to stand near `centre + offset`, on the same side of any wall as `centre`.
    pub fn beside(&self, centre: Vec3, offset: Vec3) -> Vec3 {
        self.ground().beside(centre, offset, self.layers())
    }

    /// How far the navigation mesh floats above his feet.
    pub fn mesh_float(&self) -> f32 {
        let here = self.position();
        self.ground()
            .footing(here, self.layers())
            .map_or(0.0, |footing| footing.y - here.y)
    }

    /// How far a point is above the floor beneath it, if there is one.
    pub fn elevation_of(&self, point: Vec3) -> Option<f32> {
        self.ground().elevation_of(point, || self.mesh_float())
    }

    /// The report, with its place brought down to the ground from wherever the engine put it.
    pub fn grounded(&self, report: Report) -> Report {
        let elevation = report.elevation + self.elevation_of(report.place()).unwrap_or(0.0);
        Report {
            elevation,
            ..report
        }
    }

    /// The spots that others of his side have claimed near a place.
    pub fn rival_spots(&self, centre: Vec3, radius: f32) -> Vec<Vec3> {
        self.shared
            .reservations
            .rivals(self.id, self.unit.spec.faction, centre, radius)
    }

    pub fn since(&self, then: Time) -> f32 {
        since(then, self.now)
    }

    pub fn after(&self, seconds: f32) -> Time {
        after(seconds, self.now)
    }

    pub fn random(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.unit.rng.f32())
    }

    pub fn emit(&mut self, event: UnitEvent) {
        self.shared.events.push(Event::Unit(self.id, event));
    }
}
