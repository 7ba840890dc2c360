//! The name of a part of a level.

use godot::prelude::*;

use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, PlaceConfig};

/// Gives an area a name for soldiers to use in their barks.
///
/// Where places overlap, the smallest counts, and of equal ones the nearest.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIPlace {
    /// The words that fill `{place}`, such as "the gate". They are translated.
    #[export]
    place_name: Watched<GString>,
    /// The Area2D or Area3D. If unset, a child or the parent. Only its shapes matter, and it may move.
    #[export]
    area: Watched<NodeRef>,

    link: WorldLink,
    base: Base<Node>,
}

simple_member!(SquadAIPlace, |edits| {
    place_name: edits.property(GString::new()),
    area: edits.node(),
});

#[godot_dyn]
impl Member for SquadAIPlace {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Place(PlaceConfig {
            area: self.area.assignment(),
            name: self.place_name.clone(),
        })
    }
}
