//! Carrying squadmates' calls, and the sound of allies' fighting, to each man who is due to hear them.

use smallvec::SmallVec;

use crate::UnitId;
use crate::agent::{Agent, Common};
use crate::command::{CheckIn, Gunfire};
use crate::navigation::Links;
use crate::perception::senses::Bodies;
use crate::simulation::shared::Outbox;
use crate::simulation::unit::Units;

pub fn hold_check_ins(
    units: &mut Units,
    bodies: &Bodies,
    common: &Common,
    links: &Links,
    outbox: &mut Outbox,
) {
    let due: SmallVec<[UnitId; 32]> = (units.iter())
        .filter(|(_, unit)| {
            unit.soldier.is_afield()
                && unit.pipeline.command.team().is_check_in_due(common.now)
                && !unit.soldier.is_stunned(common.now)
        })
        .map(|(id, _)| id)
        .collect();
    for id in due {
        let listener = Agent::new(id, &units[id].soldier, common);
        let (calls, gunfire) = (
            calls_in_earshot(listener, units, links),
            gunfire_in_earshot(listener, units, bodies),
        );
        let (me, pipeline) = units[id].split(id, common);
        pipeline.check_in(me, &calls, &gunfire, outbox);
    }
}

/// His own call, and those of the squadmates whom he can hear.
fn calls_in_earshot(listener: Agent, units: &Units, links: &Links) -> SmallVec<[CheckIn; 8]> {
    let Some(squad) = listener.squad() else {
        return SmallVec::new();
    };
    let call = |id: UnitId| {
        let unit = units.get(id).filter(|unit| unit.soldier.is_afield())?;
        let caller = Agent::new(id, &unit.soldier, listener.common);
        let is_heard = caller.position().distance(listener.position()) <= listener.profile.earshot;
        is_heard
            .then(|| unit.check_in(caller, squad.leader == Some(id), squad.founder == id, links))
    };
    squad.members().filter_map(call).collect()
}

fn gunfire_in_earshot(listener: Agent, units: &Units, bodies: &Bodies) -> Vec<Gunfire> {
    let (profile, mut sounds) = (listener.profile, Vec::new());
    let sound_of = |id: UnitId| {
        let fighter = units.get(id).filter(|unit| unit.soldier.is_afield())?;
        let (position, time) = (fighter.soldier.pose.position, fighter.fought_at());
        if listener.since(time) >= profile.join_fight_window {
            return None;
        }
        let is_squadmate = listener.is_squadmate(id);
        let range = profile.earshot * if is_squadmate { 1.0 } else { profile.hearing };
        (position.distance(listener.position()) < range).then_some(Gunfire {
            position,
            time,
            is_squadmate,
        })
    };
    bodies.visit_near(
        listener.position(),
        profile.earshot * profile.hearing.max(1.0),
        |_, figure| {
            if let Some(ally) = figure
                .driver
                .filter(|&ally| figure.has_fought && ally != listener.id)
                && !listener.is_hostile_to(figure.faction)
            {
                sounds.extend(sound_of(ally));
            }
        },
    );
    sounds
}
