//! Smoke and bushes.

use godot::prelude::*;

use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{ConcealmentConfig, Config};

/// Makes an area hard to see into and through, as smoke or bushes are.
///
/// Height counts in 3D, so tall grass hides a man only while he crouches.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIConcealment {
    /// The Area2D or Area3D. If unset, a child or the parent. Only its shapes matter, and it may move.
    #[export]
    area: Watched<NodeRef>,
    /// The metres of it that halve a target's visibility. Twice as much leaves a quarter.
    #[export(range = (0.01, 100.0, 0.01, suffix = "m"))]
    half_depth: Watched<f32>,
    /// While false, it hides nothing.
    #[export]
    enabled: Watched<bool>,

    link: WorldLink,
    base: Base<Node>,
}

simple_member!(SquadAIConcealment, |edits| {
    area: edits.node(),
    half_depth: edits.property(0.4),
    enabled: edits.property(true),
});

#[godot_dyn]
impl Member for SquadAIConcealment {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Concealment(ConcealmentConfig {
            area: self.area.assignment(),
            half_depth: *self.half_depth,
            enabled: *self.enabled,
        })
    }
}
