//! Any faster pursuer on open ground lands a blow in bounded time, however the player moves.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::for_seeds;
use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Evasion {
    /// Straight away from the guard, wherever he is.
    Flee,
    /// Round and round, at this radius.
    Circle(f32),
    /// Away, but swinging from side to side with this period.
    Weave(f32),
}

impl Evasion {
    fn heading(self, away: Vec3, speed: f32, time: f32) -> Vec3 {
        match self {
            Self::Flee => away,
            Self::Circle(radius) => EAST.rotate_y(time * speed / radius),
            Self::Weave(period) => away.rotate_y((time * TAU / period).sin()),
        }
    }
}

#[test]
fn a_faster_pursuer_lands_a_blow_and_keeps_landing_them() {
    for_seeds(90, |seed| {
        let mut random = Rng::with_seed(seed);
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let (run_speed, start) = (between(2.5, 8.0), between(2.0, 9.0));
        let speed = run_speed * between(0.15, 0.95);
        let evasions = [
            Evasion::Flee,
            Evasion::Circle(between(1.5, 8.0)),
            Evasion::Weave(between(1.0, 4.0)),
        ];
        let (evasion, hop) = (evasions[seed as usize % 3], between(-1.0, 1.2).max(0.0));
        let attack_range = between(1.0, 2.5);

        let mut w = seeded(Level::floor(at(-2000, -2000), at(2000, 2000)), seed)
            .tuned(|p| (p.run_speed, p.attack_range) = (run_speed, attack_range));
        w.tick_length = [1.0 / 30.0, 1.0 / 60.0][seed as usize % 2];
        let (guard, player) = (w.add(private(at(0, 0))), w.intruder(at(start, 0)));
        w.root(guard);
        w.until(3.0, |w| w.state(guard) == Attack);
        w.unroot(guard);
        w.log.clear();

        let bound = 3.0 + 1.25 * start / (run_speed - speed);
        let began = w.now();
        w.watch(bound + 10.0, |w| {
            let (here, time) = (w.position(player).with_y(0.0), w.now() - began);
            let away = (here - w.position(guard)).normalize_or(EAST);
            let step = evasion.heading(away, speed, time) * speed * w.tick_length;
            let phase = (time / 0.9).fract();
            w.teleport(
                player,
                (here + step).with_y(hop * 4.0 * phase * (1.0 - phase)),
            );
        });
        let blows = w.log.attacks(guard, player);
        let story = format!(
            "{evasion:?} at {speed} against {run_speed} m/s, reach {attack_range}: {blows:?}"
        );
        assert!(
            blows.first().is_some_and(|&first| first - began < bound),
            "{story}"
        );
        // A swerve can take him out of reach again before the next blow is due.
        let fewest = if matches!(evasion, Evasion::Weave(_)) {
            2
        } else {
            5
        };
        assert!(blows.len() >= fewest, "{story}");
        true
    });
}
