//! The one owner of a world's soldiers, and the order of a step.

mod answers;
mod casualties;
mod commands;
mod debugging;
mod inspect;
mod roster;
mod saved_unit;
mod saving;

use glam::Vec3;

use crate::ids::{LONG_AGO, after, since};
use crate::mind::{Mind, Shared};
use crate::movement::Crowd;
use crate::recording::{Input, Journal, digest};
use crate::senses::{self, Bodies, CROUCH_SHARE};
use crate::unit::{Units, seeded};
use crate::{
    Event, GroundPolygon, Jammer, Motion, Settings, Time, UnitId, combat, group, objectives,
};

/// The share of his visibility that a man loses at full stealth.
const STEALTH_CONCEALMENT: f32 = 0.5;

/// One world's soldiers. Each frame: make changes and apply commands, set poses, answer every
/// query that is polled, step, move the bodies by their motions, and take the events.
#[derive(Default)]
pub struct Simulation {
    /// The truth, which only the senses, spacing and lines of fire may read.
    bodies: Bodies,
    units: Units,
    shared: Shared,
    crowd: Crowd,
    pub(crate) journal: Journal,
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
        let earlier_events = self.shared.events.len();
        self.run_passes(delta);
        let events = &self.shared.events[earlier_events..];
        self.journal
            .note_step(delta, || digest(events, &self.units));
    }

    fn run_passes(&mut self, delta: f32) {
        self.shared.now = after(delta, self.shared.now);
        self.forget_the_missed();
        self.shared.ways.forget_stale(self.shared.now);
        self.sync_bodies(delta);
        senses::sound_footsteps(delta, &mut self.units, &self.bodies, &mut self.shared);
        senses::carry_shouts(&mut self.units, &self.bodies, &mut self.shared);
        self.shared.radio.deliver(&mut self.units, self.shared.now);
        self.take_in_news();
        group::check_in(&mut self.units, &self.bodies, &mut self.shared);
        if !self.shared.objectives.is_empty() {
            objectives::assign_slots(&mut self.units, &mut self.shared);
            objectives::cap_engagement(&mut self.units, &self.shared);
        }
        self.think();
        combat::request_attacks(&mut self.units, &self.bodies, &mut self.shared, delta);
        self.crowd
            .move_units(&mut self.units, &self.bodies, &mut self.shared, delta);
        senses::look_around(&mut self.units, &self.bodies, &mut self.shared);
        self.skip_unwanted_paths();
        self.shared.queries.renew_budgets(&self.shared.settings);
    }

    /// How a unit's body should move; `None` if he is dead, disabled or has no body.
    pub fn motion(&self, unit: UnitId) -> Option<Motion> {
        self.units
            .get(unit)
            .filter(|unit| unit.is_afield())
            .map(|unit| unit.gait.motion)
    }

    /// Takes what has happened since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> + '_ {
        self.shared.events.drain(..)
    }

    /// Changes the settings. A new seed reseeds every unit.
    pub fn configure(&mut self, settings: Settings) {
        self.journal.note(|| Input::Configure(settings.clone()));
        if settings.seed != self.shared.settings.seed {
            for unit in self.units.values_mut() {
                unit.rng = seeded(settings.seed, unit.serial);
            }
        }
        self.shared.settings = settings;
    }

    /// Gives a copy of the navigation mesh, again whenever it changes. It keeps units off walls
    /// and ledges when they leave their paths, and yields cover and search spots.
    pub fn set_ground(&mut self, polygons: Vec<GroundPolygon>) {
        self.journal.note(|| Input::Ground(polygons.clone()));
        self.shared.terrain.set_ground(&polygons);
        self.shared.ways.clear();
        self.units
            .values_mut()
            .for_each(|unit| unit.navigator.ground_changed());
    }

    /// Says that ways may have opened though the ground is the same, as when a link is enabled.
    pub fn retry_unreachable_goals(&mut self) {
        self.journal.note(|| Input::RetryUnreachable);
        self.shared.ways.clear();
        for unit in self.units.values_mut() {
            unit.navigator.retry_if_unreachable();
        }
    }

    /// Replaces the placed cover spots.
    pub fn set_cover_markers(&mut self, markers: &[Vec3]) {
        self.journal.note(|| Input::CoverMarkers(markers.to_vec()));
        self.shared.terrain.set_markers(markers);
    }

    /// Replaces the jammers.
    pub fn set_jammers(&mut self, jammers: &[Jammer]) {
        self.journal.note(|| Input::Jammers(jammers.to_vec()));
        self.shared.radio.set_jammers(jammers);
    }

    /// Puts a second copy of every message in the air, for tests that a repeat changes nothing.
    #[doc(hidden)]
    pub fn duplicate_radio_traffic(&mut self) {
        self.shared.radio.duplicate_traffic();
    }

    /// Tells each unit where he is, and lets his body show his stance and his alarm.
    fn sync_bodies(&mut self, delta: f32) {
        self.bodies.advance(delta, self.shared.now);
        for unit in self.units.values_mut() {
            if let Some(body) = unit.spec.body.and_then(|body| self.bodies.get_mut(body)) {
                unit.take_pose(body.pose);
                let is_low = unit.intent.crouching;
                body.height = unit.spec.profile.height * if is_low { CROUCH_SHARE } else { 1.0 };
                body.visibility *= 1.0 - STEALTH_CONCEALMENT * unit.morale.stealth;
                body.is_alarmed = unit.visible_alarm().is_some();
                body.has_fought = unit.weapon.fought_at() > LONG_AGO;
            }
            unit.radio_working = self.shared.radio.works_for(unit);
        }
        self.bodies.index();
    }

    fn take_in_news(&mut self) {
        for (id, unit) in &mut self.units {
            if !unit.is_active() {
                unit.percepts.clear();
            }
            if unit.alive && !(unit.percepts.is_empty() && unit.inbox.is_empty()) {
                Mind::enter(id, unit, &mut self.shared, |mind| {
                    mind.perceive();
                    mind.read_mail();
                });
            }
        }
    }

    /// An idle man skips every other turn.
    fn think(&mut self) {
        let (now, interval) = (self.shared.now, self.shared.settings.think_interval);
        for (id, unit) in self
            .units
            .iter_mut()
            .filter(|(_, unit)| unit.alive && unit.next_think <= now)
        {
            unit.next_think = after(interval, unit.next_think).max(now);
            let has_just_thought = since(unit.conduct.thought_at, now) < 1.5 * interval;
            if !(has_just_thought && unit.is_idle()) {
                Mind::enter(id, unit, &mut self.shared, |mind| mind.think());
            }
        }
    }
}
