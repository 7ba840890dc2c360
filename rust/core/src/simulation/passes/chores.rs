//! What comes of a finished chore, which depends on a truth that the man could not know.

use crate::agent::{Agent, Common};
use crate::decision::{ChoreKind, Site};
use crate::perception::senses::{Bodies, Fixtures};
use crate::perception::{Percept, Report, Sighting};
use crate::simulation::shared::{Claims, Outbox};
use crate::simulation::unit::Units;
use crate::{BodyId, Event, FixtureEvent, FixtureKind, UnitEvent, UnitId, Vec3};

/// A man who is dragged into the open is seen at once, whatever the light.
const FACE_TO_FACE: f32 = 1e3;

/// What is left for the simulation to do.
pub enum Consequence {
    Wake(UnitId),
    Siren {
        sounder: UnitId,
        position: Vec3,
        radius: f32,
        report: Report,
    },
}

pub fn finish_chores(
    units: &mut Units,
    bodies: &Bodies,
    fixtures: &mut Fixtures,
    common: &Common,
    claims: &mut Claims,
    outbox: &mut Outbox,
) -> Vec<Consequence> {
    let mut consequences = Vec::new();
    for (id, chore) in std::mem::take(&mut outbox.finished_chores) {
        let fixture = match chore.site {
            Site::Fixture(fixture) => fixture,
            Site::Man(man) => {
                if units.get(man).is_some_and(|it| it.soldier.knocked_out) {
                    outbox.events.push(Event::Unit(id, UnitEvent::Woke(man)));
                    consequences.push(Consequence::Wake(man));
                }
                continue;
            }
        };
        let (me, pipeline) = units[id].split(id, common);
        let event = match (chore.kind, fixtures.get(fixture).map(|it| it.kind)) {
            (ChoreKind::Fix, Some(_)) => Some(FixtureEvent::Fixed),
            (ChoreKind::Open, _) => fixtures.uncover(fixture).map(|body| {
                sighting_of(me, body, bodies)
                    .into_iter()
                    .for_each(|it| pipeline.perception.receive(it));
                FixtureEvent::Uncovered(body)
            }),
            (
                ChoreKind::SoundAlarm,
                Some(FixtureKind::Alarm {
                    works: true,
                    siren_radius: radius,
                }),
            ) => {
                let report = pipeline
                    .arbiter
                    .pursuit()
                    .map(|it| pipeline.perception.retell(me, &it.report));
                consequences.extend(report.map(|report| Consequence::Siren {
                    sounder: id,
                    position: chore.pose.position,
                    radius,
                    report,
                }));
                Some(FixtureEvent::Sounded)
            }
            (ChoreKind::SoundAlarm, _) => {
                claims.bookings.undo(me, chore.site);
                pipeline.arbiter.chores.find_sabotaged(me, chore.site);
                Some(FixtureEvent::FoundSabotaged)
            }
            _ => None,
        };
        outbox
            .events
            .extend(event.map(|event| Event::Unit(id, UnitEvent::Fixture(fixture, event))));
    }
    consequences
}

fn sighting_of(me: Agent, id: BodyId, bodies: &Bodies) -> Option<Percept> {
    let body = bodies
        .get(id)
        .filter(|body| body.is_alive() && me.is_hostile_to(body.spec.faction))?;
    Some(Percept::Enemy(Sighting {
        target: body.as_target(id),
        position: body.pose.position,
        velocity: Vec3::ZERO,
        time: me.now,
        clarity: FACE_TO_FACE,
        exposure: Some(1.0),
        firing: false,
        is_alarmed: false,
    }))
}
