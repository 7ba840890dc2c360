//! Described links. The sandbox has none, so these tests answer path queries themselves.

use crate::prelude::*;

/// Where doors lead through an imaginary wall along z = 0. The first is locked.
const DOORS: [i32; 2] = [0, 10];

fn doors() -> Vec<LinkSpec> {
    let door = |x: i32| LinkSpec {
        id: LinkId(x as u64),
        kind: "door".into(),
        ends: [at(x, 1), at(x, -1)],
        reach: 0.5,
        locked: x == DOORS[0],
        factions: Vec::new(),
        capacity: 1,
        queue_distance: 1.5,
        scripted: true,
        retry_time: 30.0,
    };
    DOORS.map(door).into()
}

fn path(from: Vec3, to: Vec3) -> Vec<PathPoint> {
    if from.z * to.z > 0.0 {
        return [from, to].map(PathPoint::at).into();
    }
    let length = |x: &i32| (from.distance(at(*x, 0)) + to.distance(at(*x, 0))) as u32;
    let (x, side) = (
        DOORS.into_iter().min_by_key(length).unwrap(),
        from.z.signum() as i32,
    );
    let mut path = [from, at(x, side), at(x, -side), to].map(PathPoint::at);
    path[1].starts_link = true;
    path.into()
}

fn tick(w: &mut World) {
    while let Some(query) = w.sim.poll_path() {
        (w.sim).answer_path(query.ticket, PathAnswer::Found(path(query.from, query.to)));
    }
    let link = doors()[1].id;
    for unit in w.sim.crossing_units(link) {
        w.sim.apply(Command::FinishCrossing {
            unit,
            link,
            succeeded: true,
        });
    }
    w.tick();
}

#[test]
fn a_way_round_a_locked_door_is_drawn_and_replays() {
    let mut w = open_field();
    assert!(w.sim.start_recording());
    w.sim.set_links(&doors());
    let unit = w.add(private(at(0, 12)));
    let order = Some(Order::GoTo(at(0, -12)));
    w.sim.apply(Command::Order { unit, order });
    while w.now() < 15.0 {
        tick(&mut w);
    }
    assert!(w.position(unit).distance(at(0, -12)) < 1.0);
    let shapes = w.sim.debug_shapes(DebugLayers::PATHS);
    let is_locked_door = |shape: &DebugShape| matches!(shape, DebugShape::Line { from, .. } if from.distance(at(0, 1)) < 0.5);
    assert!(shapes.iter().any(is_locked_door));

    let mut replay = Replay::new(w.sim.take_recording().as_bytes()).unwrap();
    let mut at_links = Vec::new();
    while let Some(events) = replay.step().unwrap() {
        at_links.extend(events.into_iter().filter_map(|event| match event {
            Event::Unit(_, UnitEvent::Link(link, event)) => Some((link.0, event)),
            _ => None,
        }));
    }
    use LinkEvent::*;
    assert!(
        matches!(
            at_links[..],
            [
                (0, Refused),
                (10, Started { .. }),
                (10, Ended { succeeded: true })
            ]
        ),
        "{at_links:?}"
    );
}
