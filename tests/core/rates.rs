//! Neither the tick rate nor the think rate distorts what happens in game time.

use crate::prelude::*;

/// Measures something at several rates, and expects the same each time.
#[track_caller]
fn assert_at_any_rate(expected: f32, margin: f32, measure: impl Fn(World) -> f32) {
    for (ticks, think_interval) in [
        (15.0, 0.1),
        (60.0, 0.1),
        (240.0, 0.1),
        (60.0, 0.02),
        (60.0, 0.3),
    ] {
        let settings = Settings {
            think_interval,
            ..Settings::default()
        };
        let mut w = World::with_settings(Level::open(), settings);
        w.tick_length = 1.0 / ticks;
        let measured = measure(w);
        println!("{measured} at {ticks} ticks a second, thinking every {think_interval} s");
        assert_near(measured, expected, margin);
    }
}

#[test]
fn a_sighting_takes_as_long() {
    assert_at_any_rate(1.1, 0.25, |mut w| {
        let (guard, intruder) = (w.add(private(at(0, 0))), w.intruder(at(10, 0)));
        w.until(5.0, |w| {
            w.belief(guard, intruder)
                .is_some_and(|belief| belief.confirmed)
        })
    });
}

#[test]
fn a_report_travels_as_fast() {
    assert_at_any_rate(2.1, 0.2, |w| {
        let (mut w, base) = base_in(w);
        w.intruder(BEFORE_POST);
        w.until(5.0, |w| !w.log.sent(base.sentry, EnemySighted).is_empty());
        w.until(5.0, |w| {
            !w.log
                .received(base.bravo.privates[0], EnemySighted)
                .is_empty()
        })
    });
}

#[test]
fn a_patrol_takes_as_long() {
    assert_at_any_rate(33.0, 1.0, |mut w| {
        let guard = w.add(private(at(0, 0)).route(&[at(20, 0), at(20, 20), at(0, 20), at(0, 0)]));
        w.until(60.0, |w| w.distance(guard, at(0, 20)) < 1.0)
    });
}

#[test]
fn a_rifle_fires_as_often() {
    assert_at_any_rate(60.0, 1.0, |w| {
        let mut w = w.profile(charger()).tuned(|p| p.attack_interval = 0.33);
        let guard = w.add(private(at(0, 0)));
        let enemy = show_intruder(&mut w, guard);
        w.run(3.0);
        w.log.clear();
        w.run(19.8);
        w.log.attacks(guard, enemy).len() as f32
    });
}

#[test]
fn awareness_fades_as_fast() {
    assert_at_any_rate(0.15, 0.02, |mut w| {
        let guard = w.add(private(at(0, 0)));
        w.noise(at(2, 0), 10.0);
        w.run(10.0);
        w.status(guard).awareness
    });
}

#[test]
fn work_takes_as_long() {
    assert_at_any_rate(10.2, 0.5, |mut w| {
        let keypad = crate::objectives::keypad_at(Vec3::ZERO, 10.0, 0);
        let keypad = w
            .sim
            .add_objective(crate::objectives::objective(Vec3::ZERO, keypad));
        w.add(private(at(0, 0)));
        w.until(20.0, |w| w.sim.objective_status(keypad).unwrap().completed)
    });
}
