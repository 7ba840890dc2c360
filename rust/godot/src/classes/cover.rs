//! A placed cover spot.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::WorldLink;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::Config;
use crate::{checks, threads};

/// Marks a spot where a soldier may take cover.
///
/// He uses it only when the level blocks the line from there to his enemy. Cover along the edges
/// of the navigation mesh is found without markers.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAICover {
    /// The Node2D or Node3D that stands on the spot. If unset, the parent. Its position is read
    /// when this node enters the tree, and whenever this is assigned.
    #[export]
    body: Watched<NodeRef>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl INode for SquadAICover {
    fn init(base: Base<Node>) -> Self {
        let link = WorldLink::new(&base);
        Self {
            body: link.revision().node(),
            link,
            base,
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        checks::warnings_for(self.link.node())
    }

    #[func(gd_self)]
    fn on_get(this: Gd<Self>, property: StringName) -> Option<Variant> {
        threads::read_property(this, &property)
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.link.notify(what);
    }
}

#[godot_dyn]
impl Member for SquadAICover {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Cover(self.body.assignment())
    }
}
