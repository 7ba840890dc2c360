//! What must hold in any battle, checked over seeded random ones.
//!
//! A failure names its seed. `SQUAD_AI_SEED=17` runs that battle alone, and `SQUAD_AI_SOAK=10`
//! runs ten times as many as usual.

mod abuse;
mod always;
mod battle;
mod eventually;
mod meddling;
mod no_cheating;
mod pursuit;
mod repeatability;
mod reversals;
mod saving;

use std::{env, thread};

/// Names the seed if the battle fails.
struct Culprit(u64);

impl Drop for Culprit {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("To fight this battle alone, set SQUAD_AI_SEED={}", self.0);
        }
    }
}

/// Runs `check` for `count` seeds. It returns whether its battle put the property to the test,
/// which at least a quarter must, so that no property passes by never applying.
#[track_caller]
fn for_seeds(count: u64, mut check: impl FnMut(u64) -> bool) {
    let setting = |name| {
        env::var(name)
            .ok()
            .map(|text| text.parse::<u64>().expect(name))
    };
    if let Some(seed) = setting("SQUAD_AI_SEED") {
        check(seed);
        return;
    }
    let count = count * setting("SQUAD_AI_SOAK").unwrap_or(1);
    let tested = (0..count).map(Culprit).filter(|seed| check(seed.0)).count() as u64;
    println!("{tested} of {count} battles put it to the test");
    assert!(tested * 4 >= count);
}
