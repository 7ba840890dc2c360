//! Where the debugging tools meet a world.

use std::time::Instant;

use godot::prelude::*;
use squad_ai_core::{DebugShape, Event, UnitEvent, Vec3};

use super::World;
use crate::debug::{Feed, Meter, Overlay, Recorder};
use crate::mistakes::Mistake;

pub struct Instruments {
    pub meter: Meter,
    number: u64,
    feed: Option<Feed>,
    overlay: Overlay,
    recorder: Recorder,
}

impl Instruments {
    pub fn new() -> Self {
        Self {
            meter: Meter::default(),
            number: Feed::next_world_number(),
            feed: None,
            overlay: Overlay::default(),
            recorder: Recorder::default(),
        }
    }
}

impl World {
    /// It must come before the simulation's first step.
    pub(super) fn follow_record_path(&mut self) {
        let path = &self.settings.record_path;
        let outcome = self.instruments.recorder.follow(path, &mut self.simulation);
        self.warn_director(outcome);
    }

    pub(super) fn count_step(&mut self, delta: f32, began: Instant) {
        let meter = &mut self.instruments.meter;
        meter.current.rays += self.rays.take_count();
        meter.count_step(delta, began.elapsed());
    }

    pub(super) fn overhear(&mut self, event: &Event) {
        if let Event::Unit(_, UnitEvent::MessageSent(_)) = event {
            self.instruments.meter.current.messages += 1;
        }
        if let Some(feed) = &mut self.instruments.feed {
            feed.overhear(event, &self.simulation, self.clock);
        }
    }

    /// Ends a tick, even a paused one, by serving whichever tools are in use.
    pub(super) fn serve_instruments(&mut self) {
        let outcome = self.instruments.recorder.write(&mut self.simulation);
        self.warn_director(outcome);

        let mut feed = Feed::renew(self.instruments.feed.take());
        if let Some(feed) = &mut feed {
            feed.send_if_due(self, self.instruments.number, self.clock);
        }
        self.instruments.feed = feed;

        if let (Some(director), Some(_)) = (self.fixtures.director(), self.settings.overlay) {
            self.instruments.overlay.show_under(director);
        }
    }

    fn warn_director(&self, outcome: Result<(), Mistake>) {
        if let (Err(mistake), Some(director)) = (outcome, self.fixtures.director()) {
            self.warnings.warn(director, mistake);
        }
    }

    pub fn meter(&self) -> &Meter {
        &self.instruments.meter
    }

    /// `None` unless `director` is the one in charge, and has `debug_draw` on.
    pub fn overlay_shapes(&self, director: InstanceId) -> Option<Vec<DebugShape>> {
        let layers = self.settings.overlay?;
        (self.fixtures.director() == Some(director)).then(|| self.simulation.debug_shapes(layers))
    }

    pub fn target_positions(&self) -> Vec<Vec3> {
        let bodies = self.targets.values().filter_map(|target| target.body);
        (bodies.filter(|&body| !self.simulation.has_fallen(body)))
            .filter_map(|body| Some(self.bodies.get(body)?.pose?.position))
            .collect()
    }
}
