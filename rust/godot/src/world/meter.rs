//! Counts a world's work, for the editor's Monitors tab.

use std::time::Duration;

use squad_ai_core::{Event, UnitEvent};

/// Seconds of game time that each figure is averaged over. The editor reads them as often.
const WINDOW: f32 = 1.0;

/// What one world did in some stretch of game time.
#[derive(Clone, Copy, Default)]
struct Work {
    rays: u32,
    paths: u32,
    messages: usize,
    steps: u32,
    time: Duration,
    seconds: f32,
}

#[derive(Default)]
pub struct Meter {
    current: Work,
    /// The last whole window.
    last: Work,
}

impl Meter {
    pub(super) fn count_queries(&mut self, rays: u32, paths: u32) {
        self.current.rays += rays;
        self.current.paths += paths;
    }

    pub(super) fn count_messages(&mut self, events: &[Event]) {
        let is_sent = |event: &&Event| matches!(event, Event::Unit(_, UnitEvent::MessageSent(_)));
        self.current.messages += events.iter().filter(is_sent).count();
    }

    /// Counts a step of `delta` seconds, which took `time` to compute.
    pub(super) fn count_step(&mut self, delta: f32, time: Duration) {
        self.current.steps += 1;
        self.current.time += time;
        self.current.seconds += delta;
        if self.current.seconds >= WINDOW {
            self.last = std::mem::take(&mut self.current);
        }
    }

    pub fn milliseconds_per_step(&self) -> f64 {
        self.last.time.as_secs_f64() * 1e3 / f64::from(self.last.steps.max(1))
    }

    pub fn rays_per_second(&self) -> f64 {
        self.rate(self.last.rays.into())
    }

    pub fn paths_per_second(&self) -> f64 {
        self.rate(self.last.paths.into())
    }

    pub fn messages_per_second(&self) -> f64 {
        self.rate(self.last.messages as f64)
    }

    fn rate(&self, count: f64) -> f64 {
        count / f64::from(self.last.seconds.max(WINDOW))
    }
}
