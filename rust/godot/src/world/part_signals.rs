//! The signals that fixtures and stolen radios emit for what soldiers do.

use godot::prelude::*;
use squad_ai_core::{FixtureEvent, MessageKind, UnitEvent, UnitId};

use super::directory::Directory;
use super::fixtures::Fixtures;
use super::outbox::{Argument, Signal};
use super::snapshots::MessageSnapshot;
use super::stolen_radios::StolenRadios;
use crate::property::NodeRef;
use crate::space::Coordinates;

#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub fixtures: &'a Fixtures,
    pub radios: &'a StolenRadios,
}

impl Parts<'_> {
    pub fn announce(
        self,
        unit: UnitId,
        event: &UnitEvent,
        directory: Directory,
        coordinates: Coordinates,
        signals: &mut Vec<Signal>,
    ) {
        let rank = |unit| Argument::Subject(directory.rank_node(unit));
        let mut emit = |source, name, arguments| {
            signals.push(Signal {
                source: NodeRef(source),
                name,
                arguments,
            })
        };
        match *event {
            UnitEvent::Fixture(id, event) => {
                self.fixtures.follow(id, event);
                let (name, arguments) = match event {
                    FixtureEvent::UseStarted => ("use_started", vec![rank(unit)]),
                    FixtureEvent::UseEnded { completed } => (
                        "use_ended",
                        vec![
                            Argument::Node(directory.rank_node(unit)),
                            Argument::Value(completed.to_variant()),
                        ],
                    ),
                    FixtureEvent::Noticed => ("noticed", vec![rank(unit)]),
                    FixtureEvent::Fixed => ("fixed", vec![rank(unit)]),
                    FixtureEvent::Uncovered(body) => (
                        "occupant_found",
                        vec![rank(unit), Argument::Subject(directory.body_node(body))],
                    ),
                    FixtureEvent::Sounded => ("sounded", vec![rank(unit)]),
                    FixtureEvent::FoundSabotaged => ("sabotage_found", vec![rank(unit)]),
                    FixtureEvent::OutOfReach => return,
                };
                emit(self.fixtures.node_of(id), name, arguments);
            }
            UnitEvent::Overheard(ref message) => {
                let radio = self.radios.node_of(unit);
                emit(
                    radio,
                    "message_overheard",
                    vec![Argument::Message(MessageSnapshot::of(
                        message,
                        directory,
                        coordinates,
                    ))],
                );
                if (message.kind, message.receiver) == (MessageKind::StatusRequest, unit) {
                    emit(radio, "roll_called", vec![rank(message.sender)]);
                }
            }
            UnitEvent::RadioShutOut(officer) => {
                emit(self.radios.node_of(unit), "shut_out", vec![rank(officer)])
            }
            _ => {}
        }
    }
}
