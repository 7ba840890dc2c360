//! Ground that some soldiers keep off.

use godot::prelude::*;

use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, ForbiddenAreaConfig};

/// Keeps soldiers out of an area, with no need to bake the navigation mesh again.
///
/// They walk round it, and still see and shoot into it. One who is inside may walk out.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIForbiddenArea {
    /// The Area2D or Area3D to keep out of. If unset, a child or the parent. Only its shapes
    /// matter, and it may move.
    #[export]
    area: Watched<NodeRef>,
    /// The sides that keep out. If empty, all do.
    #[export]
    factions: Watched<PackedStringArray>,
    /// While false, anyone may enter.
    #[export]
    enabled: Watched<bool>,
    link: WorldLink,
    base: Base<Node>,
}

simple_member!(SquadAIForbiddenArea, |edits| {
    area: edits.node(),
    factions: edits.property(PackedStringArray::new()),
    enabled: edits.property(true),
});

#[godot_dyn]
impl Member for SquadAIForbiddenArea {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::ForbiddenArea(ForbiddenAreaConfig {
            area: self.area.assignment(),
            factions: self
                .factions
                .as_slice()
                .iter()
                .map(StringName::from)
                .collect(),
            enabled: *self.enabled,
        })
    }
}
