//! From the simulation's events to the nodes' signals.

use godot::prelude::*;
use squad_ai_core::{Event, ObjectiveEvent, ObjectiveId, UnitEvent, UnitId};

use super::World;
use crate::classes::{Outlook, SquadAIContact, SquadAIMessage, codes};
use crate::property::NodeRef;
use crate::scene;

/// Nodes are looked up as the signal is emitted, because an earlier handler may free them.
enum Argument {
    Value(Variant),
    /// Null if it is gone.
    Node(NodeRef),
    /// If it is gone, the signal is pointless and is dropped.
    Subject(NodeRef),
}

fn value(value: impl ToGodot) -> Argument {
    Argument::Value(value.to_variant())
}

/// A signal that is yet to be emitted.
pub struct Emission {
    source: NodeRef,
    signal: &'static str,
    arguments: Vec<Argument>,
}

impl Emission {
    pub fn emit(self) {
        let resolve = |argument| match argument {
            Argument::Value(value) => Some(value),
            Argument::Node(node) => Some(node.get().to_variant()),
            Argument::Subject(node) => node.get().map(|node| node.to_variant()),
        };
        let arguments: Option<Vec<Variant>> = self.arguments.into_iter().map(resolve).collect();
        if let Some(mut source) = self.source.0.and_then(scene::live_node)
            && let Some(arguments) = arguments
        {
            source.emit_signal(self.signal, &arguments);
        }
    }
}

impl World {
    /// Turns the simulation's events so far into signals.
    pub(super) fn collect_signals(&mut self) {
        let events: Vec<Event> = self.simulation.drain_events().collect();
        for event in events {
            self.overhear(&event);
            let signals = match event {
                Event::Unit(unit, event) => [Some(self.unit_signal(unit, event)), None],
                Event::Objective(objective, event) => [
                    self.holder_signal(objective, &event),
                    self.trigger_signal(objective, event),
                ],
            };
            self.emissions.extend(signals.into_iter().flatten());
        }
    }

    /// The signals for a change that no event tells of, such as one that came over the network.
    pub(super) fn signal_changes(&mut self, rank: InstanceId, old: Outlook, new: Outlook) {
        let source = NodeRef(Some(rank));
        let mut emit = |signal, arguments| {
            self.emissions.push(Emission {
                source,
                signal,
                arguments,
            });
        };
        if old.state != new.state {
            emit("state_changed", vec![value(old.state), value(new.state)]);
        }
        let flags = [
            ("panic_changed", old.panicked, new.panicked),
            ("crouch_changed", old.crouching, new.crouching),
        ];
        let codes = [
            ("rank_changed", old.rank, new.rank),
            ("suspicion_changed", old.suspicion, new.suspicion),
            ("plan_changed", old.plan, new.plan),
            ("metastate_changed", old.metastate, new.metastate),
        ];
        for (signal, _, new) in codes.into_iter().filter(|(_, old, new)| old != new) {
            emit(signal, vec![value(new)]);
        }
        for (signal, _, new) in flags.into_iter().filter(|(_, old, new)| old != new) {
            emit(signal, vec![value(new)]);
        }
    }

    fn unit_signal(&self, unit: UnitId, event: UnitEvent) -> Emission {
        use UnitEvent::*;
        let place = |position| Argument::Value(self.units().vector(position));
        let body = |body| Argument::Subject(self.body_node(body));
        let contact = |view| value(SquadAIContact::snapshot(&view, self));
        let message = |view| value(SquadAIMessage::snapshot(&view, self));
        let (signal, arguments) = match event {
            StateChanged { from, to } => {
                let states = [from, to].map(|state| value(codes::state(state)));
                ("state_changed", states.into())
            }
            RankChanged(rank) => ("rank_changed", vec![value(codes::rank(rank))]),
            PanicChanged(panicked) => ("panic_changed", vec![value(panicked)]),
            SuspicionChanged(level) => ("suspicion_changed", vec![value(codes::suspicion(level))]),
            CrouchChanged(crouching) => ("crouch_changed", vec![value(crouching)]),
            PlanChanged(plan) => ("plan_changed", vec![value(codes::plan(plan))]),
            MetastateChanged(new) => ("metastate_changed", vec![value(codes::metastate(new))]),
            ContactGained(view) => ("contact_gained", vec![contact(view)]),
            ContactLost(view) => ("contact_lost", vec![contact(view)]),
            NoiseHeard(position) => ("noise_heard", vec![place(position)]),
            BodyFound(corpse) => ("body_found", vec![body(corpse)]),
            Shouted(view) => ("shouted", vec![contact(view)]),
            MessageSent(view) => ("message_sent", vec![message(view)]),
            MessageReceived(view) => ("message_received", vec![message(view)]),
            MoveRequested(position) => ("move_requested", vec![place(position)]),
            LinkReached { from, to } => ("link_reached", vec![place(from), place(to)]),
            AttackRequested(target) => ("attack_requested", vec![body(target)]),
            OrderCompleted => ("order_completed", Vec::new()),
        };
        Emission {
            source: self.rank_node(unit),
            signal,
            arguments,
        }
    }

    fn holder_signal(&self, objective: ObjectiveId, event: &ObjectiveEvent) -> Option<Emission> {
        use ObjectiveEvent::*;
        let name = |action: &String| value(StringName::from(action));
        let (unit, signal, arguments) = match event {
            RoleLeft(unit) => (unit, "role_left", Vec::new()),
            RoleResumed(unit) => (unit, "role_resumed", Vec::new()),
            ActionStarted {
                unit,
                action,
                anchor,
            } => {
                let trigger = self
                    .objectives
                    .trigger_of(objective)
                    .and_then(scene::live_node);
                let anchor =
                    trigger.and_then(|node| node.get_node_or_null(&NodePath::from(anchor)));
                let anchor = Argument::Node(NodeRef(anchor.map(|node| node.instance_id())));
                (unit, "action_started", vec![name(action), anchor])
            }
            ActionCancelled { unit, action } => (unit, "action_cancelled", vec![name(action)]),
            _ => return None,
        };
        Some(Emission {
            source: self.rank_node(*unit),
            signal,
            arguments,
        })
    }

    fn trigger_signal(&self, objective: ObjectiveId, event: ObjectiveEvent) -> Option<Emission> {
        use ObjectiveEvent::*;
        let trigger = self.objectives.trigger_of(objective)?;
        let rank = |unit| Argument::Node(self.rank_node(unit));
        let (signal, arguments) = match event {
            SlotAssigned { unit, slot } => ("slot_assigned", vec![rank(unit), value(slot as i64)]),
            SlotVacated { unit, slot } => ("slot_vacated", vec![rank(unit), value(slot as i64)]),
            ProgressChanged(progress) => ("progress_changed", vec![value(progress)]),
            Interrupted(unit) => ("interrupted", vec![rank(unit)]),
            Completed(unit) => ("completed", vec![rank(unit)]),
            RoleLeft(unit) => ("role_left", vec![rank(unit)]),
            RoleResumed(unit) => ("role_resumed", vec![rank(unit)]),
            ActionStarted { unit, action, .. } => {
                let action = value(StringName::from(&action));
                ("action_started", vec![rank(unit), action])
            }
            ActionCancelled { .. } => return None,
        };
        Some(Emission {
            source: NodeRef(Some(trigger)),
            signal,
            arguments,
        })
    }
}
