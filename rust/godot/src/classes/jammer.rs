//! A zone of radio silence.

use godot::prelude::*;

use super::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, JammerConfig};

/// Stops radios near a body from sending and receiving.
///
/// It moves with the body. To its commander, a jammed squad looks silent.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIJammer {
    /// The Node2D or Node3D at the centre of the zone. If unset, the parent.
    #[export]
    body: Watched<NodeRef>,
    /// How far it reaches, in metres.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m"))]
    radius: Watched<f32>,
    /// Whether it is jamming.
    #[export]
    enabled: Watched<bool>,
    /// The side whose radios it jams. If empty, every side's.
    #[export]
    faction: Watched<StringName>,

    link: WorldLink,
    base: Base<Node>,
}

simple_member!(SquadAIJammer, |edits| {
    body: edits.node(),
    radius: edits.property(12.0),
    enabled: edits.property(true),
    faction: edits.property(StringName::default()),
});

#[godot_dyn]
impl Member for SquadAIJammer {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Jammer(JammerConfig {
            body: self.body.assignment(),
            radius: *self.radius,
            enabled: *self.enabled,
            faction: self.faction.clone(),
        })
    }
}
