//! Figures for the editor's Monitors tab and for `Performance.get_custom_monitor`.

use std::sync::Once;
use std::time::Duration;

use godot::classes::Performance;
use godot::init::is_main_thread;
use godot::prelude::*;

use crate::hub;
use crate::world::World;

/// Seconds of game time that each figure is averaged over. The editor reads them as often.
const WINDOW: f32 = 1.0;

type Reading = fn(&World) -> f64;

const MONITORS: [(&str, Reading); 5] = [
    ("Squad AI/Step time (ms)", |world| {
        let work = world.meter().last;
        work.time.as_secs_f64() * 1e3 / f64::from(work.steps.max(1))
    }),
    ("Squad AI/Units", |world| {
        world.simulation().census().units as f64
    }),
    ("Squad AI/Rays per second", |world| {
        world.meter().rate(|work| work.rays)
    }),
    ("Squad AI/Paths per second", |world| {
        world.meter().rate(|work| work.paths)
    }),
    ("Squad AI/Messages per second", |world| {
        world.meter().rate(|work| work.messages)
    }),
];

pub fn register() {
    for (name, read) in MONITORS {
        let refusal = Once::new();
        let total = Callable::from_sync_fn("squad_ai_monitor", move |_| {
            if !is_main_thread() {
                refusal.call_once(|| {
                    godot_error!(
                        "Squad AI: \"{name}\" was read from another thread, and gave 0. Read it \
                         on the main thread."
                    );
                });
            }
            hub::sum_over_worlds(read)
        });
        Performance::singleton().add_custom_monitor(name, &total);
    }
}

pub fn unregister() {
    let mut performance = Performance::singleton();
    for (name, _) in MONITORS {
        if performance.has_custom_monitor(name) {
            performance.remove_custom_monitor(name);
        }
    }
}

/// What one world did in some stretch of game time.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub rays: u32,
    pub paths: u32,
    pub messages: u32,
    steps: u32,
    time: Duration,
    seconds: f32,
}

#[derive(Default)]
pub struct Meter {
    pub current: Work,
    /// The last whole window.
    last: Work,
}

impl Meter {
    /// Counts a step of `delta` seconds, which took `time` to compute.
    pub fn count_step(&mut self, delta: f32, time: Duration) {
        self.current.steps += 1;
        self.current.time += time;
        self.current.seconds += delta;
        if self.current.seconds >= WINDOW {
            self.last = std::mem::take(&mut self.current);
        }
    }

    fn rate(&self, count: fn(&Work) -> u32) -> f64 {
        f64::from(count(&self.last)) / f64::from(self.last.seconds.max(WINDOW))
    }
}
