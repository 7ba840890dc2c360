//! The parts that a stealth level is made of.

mod alarms;
mod evidence;
mod hiding;
mod idling;
mod reinforcements;
mod sound;
mod stolen_radio;

use crate::prelude::*;

pub fn fixture(id: u64, position: Vec3, kind: FixtureKind) -> Fixture {
    let (reach, use_time) = match kind {
        FixtureKind::Alarm { .. } => (40.0, 1.5),
        FixtureKind::Pastime { .. } => (12.0, 8.0),
        _ => (10.0, 1.5),
    };
    Fixture {
        id: FixtureId(id),
        name: format!("Fixture{id}"),
        pose: Pose::at(position),
        faction: None,
        reach,
        use_time,
        kind,
    }
}

/// When something happened at a fixture, and to whom.
fn at_fixture(w: &World, id: u64, event: FixtureEvent) -> Vec<(f32, UnitId)> {
    let wanted = UnitEvent::Fixture(FixtureId(id), event);
    w.log
        .of_all()
        .filter(|(.., it)| **it == wanted)
        .map(|(time, unit, _)| (time, unit))
        .collect()
}

fn has_happened(id: u64, event: FixtureEvent) -> impl Fn(&World) -> bool {
    move |w| !at_fixture(w, id, event).is_empty()
}
