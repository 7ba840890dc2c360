//! Passing each man's attacks to the game, unless a friend is in the line of fire.

use glam::Vec3;

use crate::agent::{Agent, Common};
use crate::base::geometry::distance_to_segment;
use crate::perception::senses::{Bodies, Body};
use crate::simulation::unit::Units;
use crate::{Event, UnitEvent};

/// A friend this near the line of fire is in it.
const FRIEND_CLEARANCE: f32 = 0.45;

pub fn request_attacks(
    units: &mut Units,
    bodies: &Bodies,
    common: &Common,
    delta: f32,
    events: &mut Vec<Event>,
) {
    for (id, unit) in units
        .iter_mut()
        .filter(|(_, unit)| unit.pipeline.actions.weapon().target().is_some())
    {
        let (me, pipeline) = unit.split(id, common);
        let target = pipeline.fire(me, delta, |place| is_masked(me, place, bodies));
        events.extend(target.map(|target| Event::Unit(id, UnitEvent::AttackRequested(target))));
    }
}

/// Like spacing, this reads where friends truly are, and creates no belief.
fn is_masked(shooter: Agent, place: Vec3, bodies: &Bodies) -> bool {
    let (from, mut masked) = (shooter.position(), false);
    let (middle, length) = (from.midpoint(place), from.distance(place));
    bodies.visit_near(middle, length / 2.0, |position, figure| {
        let line_height = || from.y + (place.y - from.y) * from.distance(position) / length;
        let is_in_line = |body: &Body| (position.y - line_height()).abs() < body.height;
        masked |= Some(figure.body) != shooter.soldier.spec.body
            && figure.is_alive
            && figure.is_mobile
            && !shooter.is_hostile_to(figure.faction)
            && distance_to_segment(position, from, place) < FRIEND_CLEARANCE
            && bodies.get(figure.body).is_some_and(is_in_line);
    });
    masked
}
