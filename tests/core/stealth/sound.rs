//! Noise that goes round corners.

use crate::prelude::*;

/// Where a guard behind a long wall, with a doorway at `door`, hears a noise from its other side.
fn heard(profile: Profile, door: i32) -> Option<Vec3> {
    let level = Level::floor(at(-60, -60), at(60, 60))
        .wall(at(-60, -0.2), at(door - 1, 0.2))
        .wall(at(door + 1, -0.2), at(60, 0.2));
    let mut w = World::new(level).profile(profile);
    let guard = w.add(private(at(0, 6)));
    w.run(0.5);
    w.noise(at(0, -6), 20.0);
    w.run(0.3);
    w.sim.contacts(guard).first().map(|it| it.position)
}

#[test]
fn a_noise_comes_through_a_doorway_that_is_near_enough_on_foot() {
    assert_at(heard(trooper(), 6).unwrap(), at(6, 0), 1.2);
    assert_eq!(heard(trooper(), 12), None);
    assert_eq!(heard(rifleman(), 6), None);
    assert_eq!(heard(trooper(), 0), Some(at(0, -6)));
}
