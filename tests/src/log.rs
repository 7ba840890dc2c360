//! The record of a run.

use std::fmt;

use slotmap::SecondaryMap;
use squad_ai_core::{
    BodyId, Event, MessageKind, MessageView, ObjectiveEvent, PathQuery, State, UnitEvent, UnitId,
};

/// How many lines a failed test prints.
const STORY_LENGTH: usize = 120;

/// A radio message and when it was sent or received.
#[derive(Clone, Copy, Debug)]
pub struct Transmission<'a> {
    /// Seconds since the start.
    pub time: f32,
    message: &'a MessageView,
}

impl std::ops::Deref for Transmission<'_> {
    type Target = MessageView;

    fn deref(&self) -> &MessageView {
        self.message
    }
}

/// Everything that the simulation said, with the time, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// Its events.
    pub events: Vec<(f32, Event)>,
    /// The paths it asked for.
    pub paths: Vec<(f32, PathQuery)>,
    names: SecondaryMap<UnitId, String>,
}

impl Log {
    pub(crate) fn enrol(&mut self, unit: UnitId, name: &str) {
        self.names.insert(unit, name.to_owned());
    }

    /// Forgets what has happened so far.
    pub fn clear(&mut self) {
        self.events.clear();
        self.paths.clear();
    }

    /// What happened to any soldier.
    pub fn of_all(&self) -> impl Iterator<Item = (f32, UnitId, &UnitEvent)> {
        self.events.iter().filter_map(|(time, event)| match event {
            Event::Unit(unit, event) => Some((*time, *unit, event)),
            Event::Objective(..) => None,
        })
    }

    /// What happened to one soldier.
    pub fn of(&self, unit: UnitId) -> impl Iterator<Item = (f32, &UnitEvent)> {
        let his = move |(time, who, event)| (who == unit).then_some((time, event));
        self.of_all().filter_map(his)
    }

    /// The times at which something that `matches` happened to a soldier.
    pub fn times(&self, unit: UnitId, matches: impl Fn(&UnitEvent) -> bool) -> Vec<f32> {
        let time = |(time, event)| matches(event).then_some(time);
        self.of(unit).filter_map(time).collect()
    }

    /// The states that a soldier entered.
    pub fn states(&self, unit: UnitId) -> Vec<State> {
        let entered = |(_, event): (f32, &UnitEvent)| match event {
            UnitEvent::StateChanged { to, .. } => Some(*to),
            _ => None,
        };
        self.of(unit).filter_map(entered).collect()
    }

    /// The times at which a soldier asked to attack `target`.
    pub fn attacks(&self, unit: UnitId, target: BodyId) -> Vec<f32> {
        self.times(unit, |event| *event == UnitEvent::AttackRequested(target))
    }

    /// What happened at objectives.
    pub fn at_objectives(&self) -> impl Iterator<Item = &ObjectiveEvent> {
        self.events.iter().filter_map(|(_, event)| match event {
            Event::Objective(_, event) => Some(event),
            Event::Unit(..) => None,
        })
    }

    /// Every message that anyone began to send.
    pub fn radio(&self) -> impl Iterator<Item = Transmission<'_>> {
        self.of_all().filter_map(|(time, _, event)| match event {
            UnitEvent::MessageSent(message) => Some(Transmission { time, message }),
            _ => None,
        })
    }

    /// The messages of one kind that a soldier began to send.
    pub fn sent(&self, sender: UnitId, kind: MessageKind) -> Vec<Transmission<'_>> {
        let his = |message: &Transmission| message.sender == sender && message.kind == kind;
        self.radio().filter(his).collect()
    }

    /// The messages of one kind that reached a soldier.
    pub fn received(&self, receiver: UnitId, kind: MessageKind) -> Vec<Transmission<'_>> {
        self.of(receiver)
            .filter_map(|(time, event)| match event {
                UnitEvent::MessageReceived(message) if message.kind == kind => {
                    Some(Transmission { time, message })
                }
                _ => None,
            })
            .collect()
    }

    /// An event in a few words, or `None` if it is too common to be of interest.
    fn headline(&self, event: &Event) -> Option<String> {
        let Event::Unit(unit, event) = event else {
            return Some(format!("{event:?}"));
        };
        let words = match event {
            UnitEvent::MessageSent(message) => {
                let order = if message.is_order { " as an order" } else { "" };
                let receiver = &self.names[message.receiver];
                format!("radios {:?} to {receiver}{order}", message.kind)
            }
            UnitEvent::ContactGained(contact) => format!("sees {:.1}", contact.position),
            UnitEvent::ContactLost(contact) => format!("loses {:.1}", contact.position),
            UnitEvent::Shouted(_) => "shouts".to_owned(),
            UnitEvent::MessageReceived(_)
            | UnitEvent::MoveRequested(_)
            | UnitEvent::SuspicionChanged(_)
            | UnitEvent::MetastateChanged(_)
            | UnitEvent::CrouchChanged(_) => return None,
            other => format!("{other:?}"),
        };
        Some(format!("{} {words}", self.names[*unit]))
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(time, event): &(f32, Event)| Some((*time, self.headline(event)?));
        let lines: Vec<(f32, String)> = self.events.iter().filter_map(line).collect();
        for (time, words) in &lines[lines.len().saturating_sub(STORY_LENGTH)..] {
            writeln!(f, "{time:7.2} {words}")?;
        }
        Ok(())
    }
}
