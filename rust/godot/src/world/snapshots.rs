//! Beliefs and messages in the game's terms: nodes for ids, and its own vectors.

use godot::prelude::*;
use squad_ai_core::{ContactView, MessageKind, MessageView, Source};

use super::directory::Directory;
use crate::property::NodeRef;
use crate::space::Coordinates;

/// What a SquadAIContact shows.
pub struct ContactSnapshot {
    pub target_body: NodeRef,
    pub position: Variant,
    pub velocity: Variant,
    pub source: Source,
    pub sense: StringName,
    pub witness: NodeRef,
    pub relays: Vec<NodeRef>,
    pub age: f32,
    pub confidence: f32,
    pub is_confirmed: bool,
    pub is_visible: bool,
    pub is_first_hand: bool,
    pub is_forged: bool,
}

impl ContactSnapshot {
    pub(super) fn of(view: &ContactView, directory: Directory, coordinates: Coordinates) -> Self {
        let rank = |&unit| directory.rank_node(unit);
        Self {
            target_body: (view.target.map(|body| directory.body_node(body))).unwrap_or_default(),
            position: coordinates.vector(view.position),
            velocity: coordinates.vector(view.velocity),
            source: view.source,
            sense: view
                .sense
                .as_ref()
                .map(StringName::from)
                .unwrap_or_default(),
            witness: view.witness.as_ref().map(rank).unwrap_or_default(),
            relays: view.relays.iter().map(rank).collect(),
            age: view.age,
            confidence: view.confidence,
            is_confirmed: view.confirmed,
            is_visible: view.visible,
            is_first_hand: view.first_hand,
            is_forged: view.forged,
        }
    }
}

/// What a SquadAIMessage shows.
pub struct MessageSnapshot {
    pub kind: MessageKind,
    pub sender: NodeRef,
    pub receiver: NodeRef,
    pub subject: NodeRef,
    pub contact: Option<ContactSnapshot>,
    pub is_order: bool,
    pub strength: u32,
    pub duration: f32,
    pub is_forged: bool,
}

impl MessageSnapshot {
    pub(super) fn of(view: &MessageView, directory: Directory, coordinates: Coordinates) -> Self {
        let contact = view.contact.as_ref();
        Self {
            kind: view.kind,
            sender: directory.rank_node(view.sender),
            receiver: directory.rank_node(view.receiver),
            subject: (view.subject.map(|unit| directory.rank_node(unit))).unwrap_or_default(),
            contact: contact.map(|contact| ContactSnapshot::of(contact, directory, coordinates)),
            is_order: view.is_order,
            strength: view.strength,
            duration: view.duration,
            is_forged: view.forged,
        }
    }
}
