//! A place for a break.

use godot::prelude::*;
use squad_ai_core::FixtureKind;

use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, FixtureConfig};

/// A place where one calm soldier at a time takes a break: to smoke, sit or talk.
///
/// He stands on it, faces as it does, and still sees and hears. Men with `stay_at_post` take none.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIPastime {
    /// The Node2D or Node3D that gives its place and facing. If unset, the parent.
    #[export]
    body: Watched<NodeRef>,
    /// How long a man stays.
    #[export(range = (0.0, 600.0, 0.1, suffix = "s"))]
    use_time: Watched<f32>,
    /// How long it then stays empty.
    #[export(range = (0.0, 3600.0, 0.1, suffix = "s"))]
    cooldown: Watched<f32>,
    /// How far a man will stroll to it, in metres.
    #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
    reach: Watched<f32>,
    /// Another SquadAIPastime, for a talk. A man at either draws a mate to the other, and they leave together.
    #[export]
    partner: Watched<NodeRef>,
    /// The side that uses it. If empty, any does.
    #[export]
    faction: Watched<StringName>,
    /// While false nobody comes, and whoever is there leaves.
    #[export]
    enabled: Watched<bool>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAIPastime {
    /// The rank `unit` has settled here. Play his animation.
    #[signal]
    fn use_started(unit: Gd<Node>);
    /// His break is over, or if not `completed` was cut short. `unit` is null if he has been freed.
    #[signal]
    fn use_ended(unit: Option<Gd<Node>>, completed: bool);
}

simple_member!(SquadAIPastime, |edits| {
    body: edits.node(),
    use_time: edits.property(12.0),
    cooldown: edits.property(20.0),
    reach: edits.property(12.0),
    partner: edits.node(),
    faction: edits.property(StringName::default()),
    enabled: edits.property(true),
});

#[godot_dyn]
impl Member for SquadAIPastime {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Fixture(FixtureConfig {
            body: self.body.assignment(),
            enabled: *self.enabled,
            faction: self.faction.clone(),
            reach: *self.reach,
            use_time: *self.use_time,
            kind: FixtureKind::Pastime {
                cooldown: *self.cooldown,
                partner: None,
            },
            other: self.partner.assignment().id,
        })
    }
}
