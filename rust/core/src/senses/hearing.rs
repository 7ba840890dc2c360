//! Noises and shouts: who is near enough, and for whom a wall would make the difference.

use glam::Vec3;
use smallvec::SmallVec;

use super::attention::is_overwhelmed;
use super::{Bodies, Percept};
use crate::geometry::stagger;
use crate::knowledge::Report;
use crate::mind::Shared;
use crate::queries::{Lines, Purpose};
use crate::unit::{Unit, Units};
use crate::{Faction, Line, SightQuery, Ticket, Time, UnitId};

/// Sound starts above low cover, which does not muffle it.
const SOUND_HEIGHT: f32 = 1.4;
const STRIDE_TIME: f64 = 0.6;

/// A warning that is heard if the speaker lives to finish it.
pub struct Shout {
    pub speaker: UnitId,
    pub report: Report,
    pub ends: Time,
}

pub struct Noise {
    pub position: Vec3,
    /// Its height above the floor.
    pub elevation: f32,
    pub radius: f32,
    /// With a side, only its enemies heed it.
    pub source: Option<Faction>,
}

pub fn make_noise(noise: Noise, units: &mut Units, bodies: &Bodies, shared: &mut Shared) {
    let Noise {
        position,
        elevation,
        radius,
        source,
    } = noise;
    let origin = (position, elevation);
    let time = shared.now;
    bodies.visit_near(position, radius * shared.keenest_hearing, |_, figure| {
        let heeds = source.is_none_or(|side| shared.factions.are_hostile(side, figure.faction));
        if let Some(id) = figure.driver.filter(|_| heeds)
            && let Some(unit) = units.get_mut(id)
            && !is_deafened(unit, time)
        {
            listen(id, unit, origin, radius, shared, || Percept::Noise {
                position,
                elevation,
                time,
            });
        }
    });
}

/// A man with an enemy in his sights, or with many on his mind, has no ear for anything else.
fn is_deafened(unit: &Unit, now: Time) -> bool {
    unit.weapon.target().is_some() || (unit.is_fighting() && is_overwhelmed(unit, now))
}

pub fn carry_shouts(units: &mut Units, bodies: &Bodies, shared: &mut Shared) {
    let now = shared.now;
    let finished: Vec<Shout> = (shared.shouts.extract_if(.., |shout| shout.ends <= now)).collect();
    for Shout {
        speaker: from,
        report,
        ..
    } in finished
    {
        let Some(speaker) = units.get(from).filter(|speaker| speaker.is_afield()) else {
            continue;
        };
        let (position, side) = (speaker.pose.position, speaker.spec.faction);
        let range = speaker.spec.profile.shout_range;
        bodies.visit_near(position, range * shared.keenest_hearing, |_, figure| {
            if let Some(id) = figure.driver.filter(|&id| id != from)
                && !shared.factions.are_hostile(side, figure.faction)
                && let Some(unit) = units.get_mut(id)
            {
                let warning = || Percept::Warning {
                    from,
                    report: report.clone(),
                };
                listen(id, unit, (position, 0.0), range, shared, warning);
            }
        });
    }
}

/// Lets enemies hear the units who are running.
pub fn sound_footsteps(delta: f32, units: &mut Units, bodies: &Bodies, shared: &mut Shared) {
    let stride =
        |unit: &Unit, time: Time| (time / STRIDE_TIME + f64::from(stagger(unit.serial))) as i64;
    let footfalls: SmallVec<[Noise; 16]> = units
        .values()
        .filter(|unit| unit.is_afield() && unit.gait.speed() > unit.spec.profile.walk_speed * 1.5)
        .filter(|unit| stride(unit, shared.now) != stride(unit, shared.now - f64::from(delta)))
        .map(|unit| Noise {
            position: unit.pose.position,
            elevation: 0.0,
            radius: unit.spec.profile.footstep_radius * (1.0 - unit.morale.stealth),
            source: Some(unit.spec.faction),
        })
        .collect();
    for footfall in footfalls {
        make_noise(footfall, units, bodies, shared);
    }
}

fn listen(
    id: UnitId,
    unit: &mut Unit,
    (position, elevation): (Vec3, f32),
    radius: f32,
    shared: &mut Shared,
    percept: impl FnOnce() -> Percept,
) {
    let profile = &unit.spec.profile;
    let distance = unit.pose.position.distance(position);
    let range = radius * profile.hearing;
    let in_range = distance < range;
    if !in_range || !unit.is_afield() {
        return;
    }
    if distance < range * profile.wall_muffling {
        return unit.percepts.push(percept());
    }
    let floor = unit.pose.position.y;
    let from = unit.pose.position + Vec3::Y * profile.eye_height;
    let lines = Lines::from_iter([Line {
        from,
        to: position + Vec3::Y * (SOUND_HEIGHT - elevation).max(0.0),
    }]);
    let query = SightQuery {
        ticket: Ticket::default(),
        lines,
        target: None,
        floor,
    };
    shared
        .queries
        .ask_sight(id, Purpose::Perceive(percept()), query);
}
