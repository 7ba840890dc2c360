//! How a unit is divided between the lasting and the working sections of a save.

use crate::Pose;
use crate::save::{Reader, Saved, Writer, schema};
use crate::unit::Unit;

/// `body` is where his body is, if he has one.
pub fn save(unit: &Unit, body: Option<Pose>, writer: &mut Writer) -> schema::Unit {
    let Unit {
        // The game gives these.
        spec: _,
        eye: _,
        serial,
        alive,
        knocked_out,
        pose,
        post,
        rng,
        conduct,
        awareness,
        meters,
        beliefs,
        morale,
        inbox,
        desk,
        errand,
        order,
        mission,
        next_think,
        radio_working,
        eyes,
        percepts,
        probe,
        team,
        cover,
        weapon,
        ranges,
        intent,
        navigator,
        gait,
    } = unit;
    schema::Unit {
        body: body.save(writer),
        memory: schema::Memory {
            serial: serial.save(writer),
            alive: alive.save(writer),
            knocked_out: knocked_out.save(writer),
            pose: pose.save(writer),
            post: post.save(writer),
            rng: rng.save(writer),
            conduct: conduct.save(writer),
            awareness: awareness.save(writer),
            meters: meters.save(writer),
            beliefs: beliefs.save(writer),
            morale: morale.save(writer),
            inbox: inbox.save(writer),
            desk: desk.save(writer),
            errand: errand.save(writer),
            order: order.save(writer),
            mission: mission.save(writer),
            link_exit: navigator.link_exit.save(writer),
        },
        working: Some(schema::Working {
            next_think: next_think.save(writer),
            radio_working: radio_working.save(writer),
            eyes: eyes.save(writer),
            percepts: percepts.save(writer),
            probe: probe.save(writer),
            team: team.save(writer),
            cover: cover.save(writer),
            weapon: weapon.save(writer),
            ranges: ranges.save(writer),
            intent: intent.save(writer),
            navigator: navigator.save(writer),
            gait: gait.save(writer),
        }),
    }
}

/// Restores a unit who has started afresh, and returns where his body was.
pub fn restore(unit: &mut Unit, record: schema::Unit, reader: &mut Reader) -> Option<Pose> {
    let schema::Unit {
        body,
        memory,
        working,
    } = record;
    restore_memory(unit, memory, reader);
    unit.gait.motion.facing = unit.pose.facing;
    if let Some(working) = working {
        restore_working(unit, working, reader);
    }
    reader.load(body)
}

fn restore_memory(unit: &mut Unit, record: schema::Memory, reader: &mut Reader) {
    let schema::Memory {
        serial,
        alive,
        knocked_out,
        pose,
        post,
        rng,
        conduct,
        awareness,
        meters,
        beliefs,
        morale,
        inbox,
        desk,
        errand,
        order,
        mission,
        link_exit,
    } = record;
    unit.serial = reader.load(serial);
    unit.alive = reader.load(alive);
    unit.knocked_out = reader.load(knocked_out);
    unit.pose = reader.load(pose);
    unit.post = reader.load(post);
    unit.rng = reader.load(rng);
    unit.conduct = reader.load(conduct);
    unit.awareness = reader.load(awareness);
    unit.meters = reader.load(meters);
    unit.beliefs = reader.load(beliefs);
    unit.morale = reader.load(morale);
    unit.inbox = reader.load(inbox);
    unit.desk = reader.load(desk);
    unit.errand = reader.load(errand);
    unit.order = reader.load(order);
    unit.mission = reader.load(mission);
    unit.navigator.link_exit = reader.load(link_exit);
}

fn restore_working(unit: &mut Unit, record: schema::Working, reader: &mut Reader) {
    let schema::Working {
        next_think,
        radio_working,
        eyes,
        percepts,
        probe,
        team,
        cover,
        weapon,
        ranges,
        intent,
        navigator,
        gait,
    } = record;
    unit.next_think = reader.load(next_think);
    unit.radio_working = reader.load(radio_working);
    unit.eyes = reader.load(eyes);
    unit.percepts = reader.load(percepts);
    unit.probe = reader.load(probe);
    unit.team = reader.load(team);
    unit.cover = reader.load(cover);
    unit.weapon = reader.load(weapon);
    unit.ranges = reader.load(ranges);
    unit.intent = reader.load(intent);
    unit.navigator = reader.load(navigator);
    unit.gait = reader.load(gait);
}
