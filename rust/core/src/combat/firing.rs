//! Requesting attacks. It runs every step, so that the rate of fire owes nothing to the think rate.

use glam::Vec3;

use crate::geometry::{Cone, distance_to_segment};
use crate::ids::{after, since};
use crate::mind::Shared;
use crate::senses::{Bodies, Body};
use crate::unit::{Unit, Units};
use crate::{Event, UnitEvent};

const AIM_CONE_DEGREES: f32 = 50.0;
/// How much further he reaches by leaning. It makes up for the mesh's margin round a crate.
pub const LEAN: f32 = 0.5;
/// A friend this near the line of fire is in it.
const FRIEND_CLEARANCE: f32 = 0.45;
/// With a friend in the way he looks again after this long.
const MASKED_PAUSE: f32 = 0.1;

pub fn request_attacks(units: &mut Units, bodies: &Bodies, shared: &mut Shared, delta: f32) {
    let now = shared.now;
    for (id, unit) in units {
        let Some((target, aiming_since)) = unit.weapon.aim else {
            continue;
        };
        let profile = &unit.spec.profile;
        if now < unit.weapon.next_attack || since(aiming_since, now) < profile.reaction_time {
            continue;
        }
        let Some(contact) = unit
            .beliefs
            .of(target)
            .filter(|contact| contact.is_visible(now))
        else {
            continue;
        };
        let place = contact.nearest_part(unit.pose.position, now);
        let lean = if unit.intent.leaning { LEAN } else { 0.0 };
        let offset = place - unit.pose.position;
        if contact.reach(unit.pose.position, profile.height, now) > profile.attack_range + lean
            || !Cone::new(unit.eye_facing(), AIM_CONE_DEGREES).contains(offset)
        {
            continue;
        }
        if profile.is_ranged() && is_masked(unit, place, bodies, shared) {
            unit.weapon.masked_since.get_or_insert(now);
            unit.weapon.next_attack = after(MASKED_PAUSE, now);
            continue;
        }
        let weapon = &mut unit.weapon;
        let is_on_the_beat = since(weapon.next_attack, now) <= delta;
        weapon.next_attack = after(
            profile.attack_interval,
            if is_on_the_beat {
                weapon.next_attack
            } else {
                now
            },
        );
        weapon.masked_since = None;
        shared
            .events
            .push(Event::Unit(id, UnitEvent::AttackRequested(target)));
    }
}

/// Like spacing, this reads where friends truly are, and creates no belief.
fn is_masked(shooter: &Unit, place: Vec3, bodies: &Bodies, shared: &Shared) -> bool {
    let from = shooter.pose.position;
    let mut masked = false;
    let (middle, length) = (from.midpoint(place), from.distance(place));
    bodies.visit_near(middle, length / 2.0, |position, figure| {
        let line_height = || from.y + (place.y - from.y) * from.distance(position) / length;
        let is_in_line = |body: &Body| (position.y - line_height()).abs() < body.height;
        masked |= Some(figure.body) != shooter.spec.body
            && figure.is_alive
            && figure.is_mobile
            && !(shared.factions).are_hostile(shooter.spec.faction, figure.faction)
            && distance_to_segment(position, from, place) < FRIEND_CLEARANCE
            && bodies.get(figure.body).is_some_and(is_in_line);
    });
    masked
}
