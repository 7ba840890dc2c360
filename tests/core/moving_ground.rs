//! Ground that moves. The sandbox's own level does not, so these tests look at one frame.

use crate::prelude::*;

/// A quarter turn, and then 500 m away.
fn jump() -> GroundMove {
    GroundMove {
        platform: Platform {
            placement: Placement::default(),
            bounds: [at(-100, -100), at(100, 100)],
            regions: vec![RegionId(0)],
            has_moved: false,
        },
        to: Placement {
            origin: at(500, 0),
            axis: glam::Vec2::Y,
        },
    }
}

#[test]
fn what_a_soldier_believes_and_where_he_is_bound_move_with_the_level() {
    let mut w = open_field();
    assert!(w.sim.start_recording());
    let guard = w.add(private(at(0, 0)));
    let intruder = w.intruder(at(60, 10));
    w.tip_off(guard, intruder);
    w.run(2.0);
    let goal = w.status(guard).destination.unwrap();

    w.sim.move_ground(&[jump()], true);
    let believed = w.belief(guard, intruder).unwrap().position;
    assert!(believed.distance(at(490, 60)) < 0.01);
    let moved = w.status(guard).destination.unwrap();
    assert!(moved.distance(Vec3::new(500.0 - goal.z, goal.y, goal.x)) < 0.01);

    w.sim.step(0.1);
    let mut replay = Replay::new(w.sim.take_recording().as_bytes()).unwrap();
    let steps = std::iter::from_fn(|| replay.step().expect("the replay keeps to the recording"));
    assert!(steps.count() > 10);
}
