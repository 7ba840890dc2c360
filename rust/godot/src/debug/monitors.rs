//! Figures for the editor's Monitors tab and for `Performance.get_custom_monitor`.

use std::sync::Once;

use godot::classes::Performance;
use godot::init::is_main_thread;
use godot::prelude::*;

use crate::hub;
use crate::world::World;

type Reading = fn(&World) -> f64;

const MONITORS: [(&str, Reading); 5] = [
    ("Squad AI/Step time (ms)", |world| {
        world.meter().milliseconds_per_step()
    }),
    ("Squad AI/Units", |world| {
        world.simulation().census().units as f64
    }),
    ("Squad AI/Rays per second", |world| {
        world.meter().rays_per_second()
    }),
    ("Squad AI/Paths per second", |world| {
        world.meter().paths_per_second()
    }),
    ("Squad AI/Messages per second", |world| {
        world.meter().messages_per_second()
    }),
];

pub fn register() {
    for (name, read) in MONITORS {
        let refusal = Once::new();
        let total = move |_: &[&Variant]| {
            if !is_main_thread() {
                refusal.call_once(|| {
                    godot_error!(
                        "Squad AI: \"{name}\" was read from another thread, and gave 0. Read it \
                         on the main thread."
                    );
                });
            }
            hub::sum_over_worlds(read)
        };
        #[cfg(feature = "threads")]
        let total = Callable::from_sync_fn("squad_ai_monitor", total);
        #[cfg(not(feature = "threads"))]
        let total = Callable::from_fn("squad_ai_monitor", total);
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
