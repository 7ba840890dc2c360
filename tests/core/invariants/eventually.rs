//! What comes about once a battle is over.

use super::battle::Battle;
use super::for_seeds;
use crate::prelude::*;

const BATTLES: u64 = 60;

fn aftermath(seed: u64, side: Faction) -> Battle {
    let mut battle = Battle::new(seed);
    battle.watch(5.0 + (seed % 20) as f32, |_| {});
    battle.leave_in_peace(side);
    battle
}

/// A corpse is a stimulus, and one may be found at any time.
fn hide_the_dead(w: &mut World) {
    for unit in w.units() {
        if w.status(unit).rank == Rank::None && w.spec(unit).body.is_some() {
            w.edit_body(unit, |body| body.corpse_hidden = true);
        }
    }
}

#[test]
fn when_stimuli_stop_everyone_regains_his_standing_job() {
    for_seeds(BATTLES, |seed| {
        let Battle { world: mut w, .. } = aftermath(seed, GUARDS);
        let was_stirred = !everyone_patrols(&w);
        w.run(1.0);
        hide_the_dead(&mut w);
        w.run(200.0);
        w.throughout(40.0, |w| {
            everyone_patrols(w) && w.sim.census().incidents == 0
        });
        was_stirred
    });
}

#[test]
fn with_no_stimulus_peak_awareness_never_rises() {
    for_seeds(BATTLES, |seed| {
        // Nobody dies, because a missed roll call is a stimulus too.
        let mut battle = Battle::new(seed);
        battle.world.cease_fire();
        battle.world.run(10.0);
        battle.leave_in_peace(GUARDS);
        let w = &mut battle.world;
        w.run(0.5);
        let peak = |w: &World| {
            w.units()
                .iter()
                .map(|&u| w.status(u).awareness)
                .fold(0.0, f32::max)
        };
        let (first, mut last) = (peak(w), peak(w));
        w.watch(60.0, |w| {
            assert!(peak(w) <= last, "it rose from {last} to {}", peak(w));
            last = peak(w);
        });
        last < first
    });
}

#[test]
fn a_reachable_undisturbed_objective_completes() {
    for_seeds(BATTLES * 2, |seed| {
        let Battle {
            world: mut w,
            trigger,
            ..
        } = aftermath(seed, INTRUDERS);
        let mut raiders = w.living(&w.units());
        raiders.retain(|&unit| w.spec(unit).body.is_some());
        for &unit in &raiders {
            w.edit(unit, |spec| spec.objective = Some(trigger));
        }
        let done = |w: &World| w.sim.objective_status(trigger).unwrap().completed;
        let applies = !raiders.is_empty() && !done(&w);
        if applies {
            w.until(150.0, done);
        }
        applies
    });
}

#[test]
fn removing_every_unit_leaves_nothing_behind() {
    for_seeds(BATTLES * 2, |seed| {
        let mut battle = Battle::new(seed);
        battle.watch(3.0 + (seed % 20) as f32, |_| {});
        let w = &mut battle.world;
        let was_busy = w.sim.census().incidents > 0;
        let mut units = w.units();
        fastrand::Rng::with_seed(seed).shuffle(&mut units);
        for unit in units {
            w.remove(unit);
            if seed % 2 == 0 {
                w.tick();
            }
        }
        w.tick();
        assert_eq!(w.sim.census(), Census::default());
        was_busy
    });
}
