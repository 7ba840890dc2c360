//! Sharing out turns to attack, and passing each man's attacks to the game unless a friend is in the way.

use glam::Vec3;

use crate::Event;
use crate::actions::{Friends, share_turns};
use crate::agent::{Agent, Common};
use crate::base::geometry::distance_to_segment;
use crate::perception::senses::{Bodies, Body, Figure};
use crate::simulation::unit::Units;

/// A friend this near the line of fire is in it.
const FRIEND_CLEARANCE: f32 = 0.45;

pub fn request_attacks(
    units: &mut Units,
    bodies: &Bodies,
    common: &Common,
    delta: f32,
    events: &mut Vec<Event>,
) {
    let mut claims = Vec::new();
    for (id, unit) in units
        .iter_mut()
        .filter(|(_, unit)| unit.pipeline.actions.is_armed())
    {
        let (me, pipeline) = unit.split(id, common);
        let event = pipeline.fire(me, delta, &Neighbours { me, bodies });
        events.extend(event.map(|event| Event::Unit(id, event)));
        claims.extend(pipeline.actions.weapon().claim_turn(me));
    }
    share_turns(&mut claims, |id, is_held| {
        let (me, pipeline) = units[id].split(id, common);
        pipeline.actions.set_turn(me, is_held, &mut pipeline.rng);
    });
}

struct Neighbours<'a> {
    me: Agent<'a>,
    bodies: &'a Bodies,
}

impl Neighbours<'_> {
    fn is_friend(&self, figure: &Figure) -> bool {
        Some(figure.body) != self.me.soldier.spec.body
            && figure.is_alive
            && figure.is_mobile
            && !self.me.is_hostile_to(figure.faction)
    }
}

impl Friends for Neighbours<'_> {
    fn mask(&self, place: Vec3) -> bool {
        let (from, mut masked) = (self.me.position(), false);
        let (middle, length) = (from.midpoint(place), from.distance(place));
        self.bodies
            .visit_near(middle, length / 2.0, |position, figure| {
                let line_height = || from.y + (place.y - from.y) * from.distance(position) / length;
                let is_in_line = |body: &Body| (position.y - line_height()).abs() < body.height;
                masked |= self.is_friend(figure)
                    && distance_to_segment(position, from, place) < FRIEND_CLEARANCE
                    && self.bodies.get(figure.body).is_some_and(is_in_line);
            });
        masked
    }

    fn are_within(&self, radius: f32, place: Vec3) -> bool {
        let mut found = false;
        (self.bodies).visit_near(place, radius, |position, figure| {
            found |= self.is_friend(figure) && position.distance(place) < radius
        });
        found
    }
}
