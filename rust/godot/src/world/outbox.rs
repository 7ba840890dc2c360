//! From the simulation's events to signals, which wait here for the end of the tick.

use godot::prelude::*;
use squad_ai_core::{
    Event, LinkEvent, Metastate, ObjectiveEvent, ObjectiveId, OrderFailure, Plan, Rank, Simulation,
    State, Suspicion, UnitEvent, UnitId,
};

use super::directory::Directory;
use super::links::link_node;
use super::part_signals::Parts;
use super::{BarkSnapshot, ContactSnapshot, MessageSnapshot};
use crate::property::NodeRef;
use crate::reply::Reply;
use crate::settings::VisibleState;
use crate::space::Coordinates;
use crate::{compatibility, tree};

/// A signal that is yet to be emitted.
pub struct Signal {
    pub source: NodeRef,
    pub name: &'static str,
    pub arguments: Vec<Argument>,
}

/// Nodes are looked up as the signal is emitted, because an earlier handler may free them.
pub enum Argument {
    Value(Variant),
    /// Null if it is gone.
    Node(NodeRef),
    /// If it is gone, the signal is pointless and is dropped.
    Subject(NodeRef),
    Contact(ContactSnapshot),
    Message(MessageSnapshot),
    Bark(BarkSnapshot),
    State(State),
    Rank(Rank),
    Suspicion(Suspicion),
    Plan(Plan),
    Metastate(Metastate),
    Failure(OrderFailure),
    Callout(squad_ai_core::Callout),
}

fn value(value: impl ToGodot) -> Argument {
    Argument::Value(value.to_variant())
}

#[derive(Default)]
pub struct Outbox {
    signals: Vec<Signal>,
    traffic: Vec<Event>,
    /// The position queries that scripts are waiting on.
    replies: Vec<(UnitId, Reply)>,
}

impl Outbox {
    /// The signals so far, and the events among them that were messages or shouts.
    pub fn take(&mut self) -> (Vec<Signal>, Vec<Event>) {
        (
            std::mem::take(&mut self.signals),
            std::mem::take(&mut self.traffic),
        )
    }

    pub fn expect_answer(&mut self, unit: UnitId, reply: Reply) {
        self.replies.push((unit, reply));
    }

    pub fn announce(&mut self, signals: impl IntoIterator<Item = Signal>) {
        self.signals.extend(signals);
    }

    pub fn announce_hit(&mut self, rank: InstanceId, attacker: Option<InstanceId>) {
        self.signals.push(Signal {
            source: NodeRef(Some(rank)),
            name: "hit_reported",
            arguments: vec![Argument::Node(NodeRef(attacker))],
        });
    }

    /// Turns the simulation's events into signals. Gives the men whom their mates have woken.
    pub fn collect(
        &mut self,
        events: Vec<Event>,
        simulation: &Simulation,
        directory: Directory,
        parts: Parts,
        coordinates: Coordinates,
    ) -> Vec<UnitId> {
        let mut woken = Vec::new();
        use UnitEvent::{MessageReceived, MessageSent, Shouted};
        for event in events {
            match &event {
                Event::Unit(_, UnitEvent::PositionsFound { request, spots }) => {
                    for (_, reply) in self
                        .replies
                        .extract_if(.., |(_, it)| it.number() == *request)
                    {
                        reply.send(spots.iter().map(|&spot| coordinates.vector(spot)).collect());
                    }
                }
                Event::Unit(unit, event) => {
                    (self.signals).extend(unit_signal(*unit, event, directory, coordinates));
                    parts.announce(*unit, event, directory, coordinates, &mut self.signals);
                    if let UnitEvent::Woke(man) = event {
                        woken.push(*man);
                    }
                }
                Event::Objective(objective, event) => {
                    (self.signals).extend(holder_signal(*objective, event, directory));
                    (self.signals).extend(trigger_signal(*objective, event, directory));
                }
            }
            if let Event::Unit(_, MessageSent(_) | MessageReceived(_) | Shouted(_)) = event {
                self.traffic.push(event);
            }
        }
        // A death or a load ends a query, and dropping its reply says so.
        (self.replies)
            .retain(|(unit, reply)| simulation.is_finding_positions(*unit, reply.number()));
        woken
    }

    /// The signals for a change that no event tells of, such as one that came over the network.
    pub fn announce_changes(&mut self, rank: InstanceId, old: VisibleState, new: VisibleState) {
        let source = NodeRef(Some(rank));
        if old.state != new.state {
            self.signals.push(Signal {
                source,
                name: "state_changed",
                arguments: vec![Argument::State(old.state), Argument::State(new.state)],
            });
        }
        let mut announce = |name, is_changed: bool, argument| {
            self.signals.extend(is_changed.then(|| Signal {
                source,
                name,
                arguments: vec![argument],
            }));
        };
        let VisibleState {
            rank,
            suspicion,
            plan,
            metastate,
            panicked,
            crouching,
            reloading,
            ..
        } = new;
        announce("rank_changed", rank != old.rank, Argument::Rank(rank));
        announce(
            "suspicion_changed",
            suspicion != old.suspicion,
            Argument::Suspicion(suspicion),
        );
        announce("plan_changed", plan != old.plan, Argument::Plan(plan));
        announce(
            "metastate_changed",
            metastate != old.metastate,
            Argument::Metastate(metastate),
        );
        announce(
            "reloading_changed",
            reloading != old.reloading,
            value(reloading),
        );
        announce("panic_changed", panicked != old.panicked, value(panicked));
        announce(
            "crouch_changed",
            crouching != old.crouching,
            value(crouching),
        );
    }
}

fn unit_signal(
    unit: UnitId,
    event: &UnitEvent,
    directory: Directory,
    coordinates: Coordinates,
) -> Option<Signal> {
    use UnitEvent::*;
    let place = |&position| Argument::Value(coordinates.vector(position));
    let body = |&body| Argument::Subject(directory.body_node(body));
    let contact = |view| Argument::Contact(ContactSnapshot::of(view, directory, coordinates));
    let message = |view| Argument::Message(MessageSnapshot::of(view, directory, coordinates));
    let (name, arguments) = match event {
        StateChanged { from, to } => ("state_changed", [*from, *to].map(Argument::State).into()),
        RankChanged(rank) => ("rank_changed", vec![Argument::Rank(*rank)]),
        PanicChanged(panicked) => ("panic_changed", vec![value(*panicked)]),
        SuspicionChanged(level) => ("suspicion_changed", vec![Argument::Suspicion(*level)]),
        CrouchChanged(crouching) => ("crouch_changed", vec![value(*crouching)]),
        PlanChanged(plan) => ("plan_changed", vec![Argument::Plan(*plan)]),
        MetastateChanged(new) => ("metastate_changed", vec![Argument::Metastate(*new)]),
        ContactGained(view) => ("contact_gained", vec![contact(view)]),
        ContactLost(view) => ("contact_lost", vec![contact(view)]),
        NoiseHeard(position) => ("noise_heard", vec![place(position)]),
        BodyFound(corpse) => ("body_found", vec![body(corpse)]),
        Shouted(view) => ("shouted", vec![contact(view)]),
        MessageSent(view) | MessageReceived(view) if !compatibility::is_signalled(view.kind) => {
            return None;
        }
        MessageSent(view) => ("message_sent", vec![message(view)]),
        MessageReceived(view) => ("message_received", vec![message(view)]),
        MoveRequested(position) => ("move_requested", vec![place(position)]),
        LinkReached { from, to } => ("link_reached", vec![place(from), place(to)]),
        Link(link, event) => {
            let source = NodeRef(link_node(*link));
            return Some(link_signal(
                source,
                directory.rank_node(unit),
                *event,
                coordinates,
            ));
        }
        AttackRequested(target) => ("attack_requested", vec![body(target)]),
        AttackImminent(target) => ("attack_imminent", vec![body(target)]),
        SuppressRequested(position) => ("suppress_requested", vec![place(position)]),
        GrenadeRequested {
            position,
            flight_time,
        } => (
            "grenade_requested",
            vec![place(position), value(*flight_time)],
        ),
        ReloadingChanged(reloading) => ("reloading_changed", vec![value(*reloading)]),
        CalledOut(callout, position) => (
            "called_out",
            vec![Argument::Callout(*callout), place(position)],
        ),
        OrderCompleted => ("order_completed", Vec::new()),
        OrderFailed(reason) => ("order_failed", vec![Argument::Failure(*reason)]),
        WaypointReached { index, position } => (
            "waypoint_reached",
            vec![value(*index as i64), place(position)],
        ),
        Woke(man) => (
            "ally_woken",
            vec![Argument::Subject(directory.rank_node(*man))],
        ),
        ReinforcementsRequested { count, position } => (
            "reinforcements_requested",
            vec![value(*count), place(position)],
        ),
        PositionsFound { .. } | Fixture(..) | Overheard(_) | RadioShutOut(_) => return None,
    };
    Some(Signal {
        source: directory.rank_node(unit),
        name,
        arguments,
    })
}

fn link_signal(
    source: NodeRef,
    rank: NodeRef,
    event: LinkEvent,
    coordinates: Coordinates,
) -> Signal {
    let rank = Argument::Subject(rank);
    let place = |position| Argument::Value(coordinates.vector(position));
    let (name, arguments) = match event {
        LinkEvent::Started { from, to } => ("crossing_started", vec![rank, place(from), place(to)]),
        LinkEvent::Ended { succeeded } => ("crossing_ended", vec![rank, value(succeeded)]),
        LinkEvent::Refused => ("crossing_refused", vec![rank]),
    };
    Signal {
        source,
        name,
        arguments,
    }
}

/// What the holder of a slot emits.
fn holder_signal(
    objective: ObjectiveId,
    event: &ObjectiveEvent,
    directory: Directory,
) -> Option<Signal> {
    use ObjectiveEvent::*;
    let text = |action: &String| value(StringName::from(action));
    let (unit, name, arguments) = match event {
        RoleLeft(unit) => (unit, "role_left", Vec::new()),
        RoleResumed(unit) => (unit, "role_resumed", Vec::new()),
        ActionStarted {
            unit,
            action,
            anchor,
        } => {
            let trigger = directory.trigger_node(objective).and_then(tree::live_node);
            let anchor = trigger.and_then(|node| node.get_node_or_null(&NodePath::from(anchor)));
            let anchor = Argument::Node(NodeRef(anchor.map(|node| node.instance_id())));
            (unit, "action_started", vec![text(action), anchor])
        }
        ActionCancelled { unit, action } => (unit, "action_cancelled", vec![text(action)]),
        _ => return None,
    };
    Some(Signal {
        source: directory.rank_node(*unit),
        name,
        arguments,
    })
}

fn trigger_signal(
    objective: ObjectiveId,
    event: &ObjectiveEvent,
    directory: Directory,
) -> Option<Signal> {
    use ObjectiveEvent::*;
    let trigger = directory.trigger_node(objective)?;
    let rank = |&unit| Argument::Node(directory.rank_node(unit));
    let (name, arguments) = match event {
        SlotAssigned { unit, slot } => ("slot_assigned", vec![rank(unit), value(*slot as i64)]),
        SlotVacated { unit, slot } => ("slot_vacated", vec![rank(unit), value(*slot as i64)]),
        ProgressChanged(progress) => ("progress_changed", vec![value(*progress)]),
        Interrupted(unit) => ("interrupted", vec![rank(unit)]),
        Completed(unit) => ("completed", vec![rank(unit)]),
        RoleLeft(unit) => ("role_left", vec![rank(unit)]),
        RoleResumed(unit) => ("role_resumed", vec![rank(unit)]),
        ActionStarted { unit, action, .. } => (
            "action_started",
            vec![rank(unit), value(StringName::from(action))],
        ),
        ActionCancelled { .. } => return None,
    };
    Some(Signal {
        source: NodeRef(Some(trigger)),
        name,
        arguments,
    })
}
