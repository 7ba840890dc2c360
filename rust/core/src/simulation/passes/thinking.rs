//! The passes that run each man's pipeline. None of them can see a body.

use crate::agent::{Agent, Common};
use crate::base::ids::{after, since};
use crate::command::{Content, Message, Station};
use crate::simulation::shared::{Claims, Outbox};
use crate::simulation::unit::Units;
use crate::{Event, StolenRadio, UnitEvent};

pub fn deliver_radio(
    units: &mut Units,
    common: &Common,
    Outbox { radio, events, .. }: &mut Outbox,
) {
    let station = |id| {
        let unit = units.get(id)?;
        Some(Station {
            soldier: &unit.soldier,
            position: unit.soldier.pose.position,
            is_working: unit.pipeline.command.is_radio_working(),
        })
    };
    let mut calls = Vec::new();
    let overhear = |thief: &StolenRadio, message: &Message| {
        let view = message.view(&units[message.sender].soldier.spec.profile, common.now);
        events.push(Event::Unit(thief.unit, UnitEvent::Overheard(view)));
        let is_called =
            message.receiver == thief.unit && matches!(message.content, Content::StatusRequest);
        calls.extend(
            (is_called && thief.answers_roll_calls).then_some((thief.unit, message.sender)),
        );
    };
    let mail = radio.deliver(common.now, station, overhear);
    for (owner, caller) in calls {
        radio.forge_answer(Agent::new(owner, &units[owner].soldier, common), caller);
    }
    for (reader, mail) in mail {
        units[reader].pipeline.command.receive(mail);
    }
}

pub fn take_in_news(
    units: &mut Units,
    common: &mut Common,
    claims: &mut Claims,
    outbox: &mut Outbox,
) {
    for (id, unit) in units {
        let (me, pipeline) = unit.split(id, common);
        if !me.soldier.is_active() {
            pipeline.perception.take_percepts();
        }
        if me.soldier.is_stunned(me.now) {
            // His mail waits for him.
            pipeline.perception.miss_all_but_hits();
        } else if me.soldier.alive
            && (pipeline.perception.has_percepts() || pipeline.command.has_mail())
        {
            pipeline.take_in_news(me, outbox);
            unit.end_turn(id, common, claims, outbox);
        }
    }
}

/// An idle man skips every other turn.
pub fn think(units: &mut Units, common: &mut Common, claims: &mut Claims, outbox: &mut Outbox) {
    let (now, interval) = (common.now, common.settings.think_interval);
    for (id, unit) in units
        .iter_mut()
        .filter(|(_, unit)| unit.soldier.alive && unit.pipeline.next_think <= now)
    {
        unit.pipeline.next_think = after(interval, unit.pipeline.next_think).max(now);
        let has_just_thought = since(unit.pipeline.thought_at, now) < 1.5 * interval;
        if !(has_just_thought && unit.is_idle(now)) {
            let (me, pipeline) = unit.split(id, common);
            pipeline.think(me, claims, outbox);
            unit.end_turn(id, common, claims, outbox);
        }
    }
}
