//! Putting everyone who takes up room through the crowd.

use crate::agent::Common;
use crate::navigation::Crowd;
use crate::perception::senses::Bodies;
use crate::simulation::unit::Units;
use crate::{Event, TargetKind};

pub fn move_units(
    units: &mut Units,
    bodies: &Bodies,
    common: &Common,
    crowd: &mut Crowd,
    delta: f32,
    events: &mut Vec<Event>,
) {
    crowd.begin(delta);
    for (_, body) in bodies
        .iter()
        .filter(|(_, body)| body.is_alive() && body.spec.kind == TargetKind::Mobile)
    {
        if let Some(id) = body.driver
            && let Some(unit) = units.get_mut(id).filter(|unit| unit.soldier.is_afield())
        {
            let (me, pipeline) = unit.split(id, common);
            let gaze = pipeline.actions.gaze(me, pipeline.perception.beliefs());
            let event = crowd.add_soldier(me, &mut pipeline.navigation, gaze);
            events.extend(event.map(|event| Event::Unit(id, event)));
        } else {
            crowd.add_bystander(body.spec.faction, body.pose.position, body.velocity);
        }
    }
    crowd.index();
    while let Some(id) = crowd.next_due() {
        let (me, pipeline) = units[id].split(id, common);
        let beliefs = pipeline.perception.beliefs();
        let gaze = pipeline.actions.gaze(me, beliefs);
        crowd.steer(me, &mut pipeline.navigation, beliefs, gaze);
    }
    for (id, request) in crowd.take_requests() {
        units[id].pipeline.navigation.give_way(request);
    }
}
