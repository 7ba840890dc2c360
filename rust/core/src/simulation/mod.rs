//! The one owner of a world's soldiers, and the order of a step.

mod announced;
mod answers;
mod casebook;
mod casualties;
mod commands;
mod debug_shapes;
mod directives;
mod explain;
mod inspect;
mod links;
mod moving_ground;
mod passes;
mod pipeline;
mod posture;
mod roster;
mod saved;
mod saving;
mod shared;
mod unit;

use glam::Vec3;

pub use debug_shapes::{Colour, DebugLayers, DebugShape};

use crate::agent::Common;
use crate::base::ids::after;
use crate::base::random;
use crate::navigation::{Crowd, WayChanges};
use crate::perception::senses::{Bodies, Fixtures, Sound};
use crate::recording::{Input, Journal, digest};
use crate::simulation::passes::Consequence;
use crate::{
    Event, Fixture, GroundChange, GroundPolygon, Jammer, Motion, Passage, Settings, StolenRadio,
    Time, UnitId, objectives,
};
use passes::Hearing;
use shared::{Claims, Outbox};
use unit::Units;

/// One world's soldiers. Each frame: make changes and apply commands, set poses, answer every
/// query that is polled, step, move the bodies by their motions, and take the events.
#[derive(Default)]
pub struct Simulation {
    /// The truth, which only the senses, spacing and lines of fire may read.
    bodies: Bodies,
    /// The same goes for these.
    hazards: crate::perception::Hazards,
    fixtures: Fixtures,
    units: Units,
    common: Common,
    claims: Claims,
    outbox: Outbox,
    crowd: Crowd,
    bystanders: objectives::Bystanders,
    pub(crate) journal: Journal,
    /// How many units have ever joined.
    joined: u32,
    /// The best `hearing` in any unit's profile.
    keenest_hearing: f32,
    /// Dead units that the game has removed, whose seats stay until they have been missed.
    unmissed: Vec<(UnitId, Time)>,
}

impl Simulation {
    /// An empty world.
    pub fn new(settings: Settings) -> Self {
        let mut simulation = Self::default();
        simulation.configure(settings);
        simulation
    }

    /// Advances by `delta` seconds of game time.
    pub fn step(&mut self, delta: f32) {
        if !(delta > 0.0 && delta.is_finite()) {
            return;
        }
        let earlier_events = self.outbox.events.len();
        self.common.now = after(delta, self.common.now);
        self.forget_the_missed();
        self.common.terrain.survey();
        self.claims
            .atlas
            .advance(&self.common.terrain, self.common.now);
        self.run_passes(delta);
        self.skip_unwanted_paths();
        self.outbox.queries.renew_budgets(&self.common.settings);
        let motions = self
            .units
            .values()
            .map(|unit| unit.pipeline.navigation.motion());
        self.journal.note_step(delta, || {
            digest(&self.outbox.events[earlier_events..], motions)
        });
    }

    fn run_passes(&mut self, delta: f32) {
        let now = self.common.now;
        self.claims.paths.forget_stale(now);
        passes::sync_bodies(
            &mut self.units,
            &mut self.bodies,
            &self.fixtures,
            &self.outbox.radio,
            delta,
            now,
        );
        let shouts = self.outbox.radio.take_finished_shouts(now);
        self.hearing().sound_footsteps(delta);
        self.hearing().carry_shouts(shouts);
        let cries = self.outbox.radio.take_finished_cries(now);
        self.hearing().carry_cries(cries);
        self.hazards.forget_spent(now);

        let Self {
            units,
            bodies,
            hazards,
            fixtures,
            common,
            claims,
            outbox,
            crowd,
            bystanders,
            ..
        } = self;
        passes::deliver_radio(units, common, outbox);
        passes::take_in_news(units, common, claims, outbox);
        passes::hold_check_ins(units, bodies, common, &claims.links, outbox);
        if !claims.objectives.is_empty() {
            objectives::assign_slots(
                units,
                &mut claims.objectives,
                bystanders,
                now,
                &mut outbox.events,
            );
            objectives::cap_engagement(units, &claims.objectives, common);
        }
        passes::think(units, common, claims, outbox);
        let consequences = passes::finish_chores(units, bodies, fixtures, common, claims, outbox);
        passes::request_attacks(units, bodies, common, delta, &mut outbox.events);
        if !claims.links.is_empty() {
            passes::queue_at_links(units, common, &claims.links, &mut outbox.events);
        }
        passes::move_units(units, bodies, common, crowd, delta, &mut outbox.events);
        passes::look_around(
            units,
            bodies,
            hazards,
            fixtures,
            common,
            &mut outbox.queries,
        );
        for consequence in consequences {
            match consequence {
                Consequence::Wake(unit) => self.revive(unit),
                Consequence::Siren {
                    sounder,
                    position,
                    radius,
                    report,
                } => self.sound_alarm(sounder, Sound::on_the_floor(position, radius), &report),
            }
        }
    }

    /// How a unit's body should move; `None` if he is dead, disabled or has no body.
    pub fn motion(&self, unit: UnitId) -> Option<Motion> {
        let unit = self
            .units
            .get(unit)
            .filter(|unit| unit.soldier.is_afield())?;
        Some(unit.pipeline.navigation.motion())
    }

    /// Takes what has happened since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> + '_ {
        self.outbox.events.drain(..)
    }

    /// Changes the settings. A new seed reseeds every unit.
    pub fn configure(&mut self, settings: Settings) {
        self.journal.note(|| Input::Configure(settings.clone()));
        if settings.seed != self.common.settings.seed {
            for unit in self.units.values_mut() {
                unit.pipeline.rng = random::stream(settings.seed, unit.soldier.serial);
            }
        }
        self.common.settings = settings;
    }

    /// Gives a copy of the whole navigation mesh, in place of any other. It keeps units off walls
    /// and ledges when they leave their paths, and yields cover and search spots.
    pub fn set_ground(&mut self, polygons: Vec<GroundPolygon>) {
        self.journal.note(|| Input::Ground(polygons.clone()));
        self.common.terrain.set_ground(polygons);
        self.claims.paths.clear();
        for unit in self.units.values_mut() {
            unit.pipeline.navigation.ground_changed();
        }
    }

    /// Changes the copy region by region, and has the paths that this touches found again.
    pub fn change_ground(&mut self, changes: Vec<GroundChange>) {
        self.journal.note(|| Input::GroundChanges(changes.clone()));
        let terrain = &mut self.common.terrain;
        let (ways, regions): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(GroundChange::is_to_ways);
        terrain.change_ground(regions);
        if let Some(changes) = WayChanges::among(&ways, || terrain.ground.cost_spread()) {
            self.claims.paths.forget_touched(&changes);
            for unit in self.units.values_mut() {
                (unit.pipeline.navigation).ways_changed(&changes, unit.soldier.pose.position);
            }
        }
    }

    /// Says that paths may have opened though the ground is the same, as when a link is enabled.
    pub fn retry_unreachable_goals(&mut self) {
        self.journal.note(|| Input::RetryUnreachable);
        self.claims.paths.clear();
        for unit in self.units.values_mut() {
            unit.pipeline.navigation.retry_if_unreachable();
        }
    }

    /// Replaces the placed cover spots.
    pub fn set_cover_markers(&mut self, markers: &[Vec3]) {
        self.journal.note(|| Input::CoverMarkers(markers.to_vec()));
        self.common.terrain.set_markers(markers);
    }

    /// Replaces the jammers.
    pub fn set_jammers(&mut self, jammers: &[Jammer]) {
        self.journal.note(|| Input::Jammers(jammers.to_vec()));
        self.outbox.radio.set_jammers(jammers);
    }

    /// Replaces the hiding places, evidence, alarms and pastimes.
    pub fn set_fixtures(&mut self, fixtures: &[Fixture]) {
        self.journal.note(|| Input::Fixtures(fixtures.to_vec()));
        self.fixtures.set(fixtures);
        self.common.terrain.fixtures = self.fixtures.charted();
    }

    /// Replaces the navigation links by which a search may spread.
    pub fn set_passages(&mut self, passages: &[Passage]) {
        self.journal.note(|| Input::Passages(passages.to_vec()));
        self.common.terrain.set_passages(passages);
    }

    /// Replaces the radios that are in an enemy's hands.
    pub fn set_stolen_radios(&mut self, stolen: &[StolenRadio]) {
        self.journal.note(|| Input::StolenRadios(stolen.to_vec()));
        self.outbox.radio.set_stolen(stolen);
    }

    /// Records every input since the simulation was made. It is too late after the first step,
    /// and then this returns false.
    pub fn start_recording(&mut self) -> bool {
        self.journal.start()
    }

    /// The text recorded since the last call. Joined in order, these make a [`Replay`](crate::Replay).
    pub fn take_recording(&mut self) -> String {
        self.journal.take()
    }

    /// Puts a second copy of every message in the air, for tests that a repeat changes nothing.
    #[doc(hidden)]
    pub fn duplicate_radio_traffic(&mut self) {
        self.outbox.radio.duplicate_traffic();
    }

    fn hearing(&mut self) -> Hearing<'_> {
        self.bodies.index();
        Hearing {
            units: &mut self.units,
            bodies: &self.bodies,
            common: &self.common,
            queries: &mut self.outbox.queries,
            keenest: self.keenest_hearing,
        }
    }
}
