//! An alarm panel.

use godot::prelude::*;
use squad_ai_core::FixtureKind;

use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, FixtureConfig};

/// A panel that a soldier runs to when he finds a body, or sees an enemy and has no radio.
///
/// It tells his top officer, whatever the state of the radios, and all who hear its siren.
/// Put it where a man can stand within arm's reach.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIAlarm {
    /// The Node2D or Node3D that gives its place. If unset, the parent.
    #[export]
    body: Watched<NodeRef>,
    /// While true it does not work. A man finds that out by trying it, and runs to the next.
    #[export]
    sabotaged: Watched<bool>,
    /// How far its siren is heard, in metres. Walls muffle it.
    #[export(range = (0.0, 500.0, 0.1, suffix = "m"))]
    siren_radius: Watched<f32>,
    /// How far a man will run to it, in metres.
    #[export(range = (0.0, 500.0, 0.1, suffix = "m"))]
    reach: Watched<f32>,
    /// How long he takes to set it off, in which he can still be stopped.
    #[export(range = (0.0, 60.0, 0.1, suffix = "s"))]
    use_time: Watched<f32>,
    /// The side that uses it. If empty, any does.
    #[export]
    faction: Watched<StringName>,
    /// While false, everyone knows that it is out of use.
    #[export]
    enabled: Watched<bool>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAIAlarm {
    /// The rank `unit` has reached it.
    #[signal]
    fn use_started(unit: Gd<Node>);
    /// He has worked it, or if not `completed` was stopped. `unit` is null if he has been freed.
    #[signal]
    fn use_ended(unit: Option<Gd<Node>>, completed: bool);
    /// He has set it off.
    #[signal]
    fn sounded(unit: Gd<Node>);
    /// He has found that it does not work.
    #[signal]
    fn sabotage_found(unit: Gd<Node>);
}

simple_member!(SquadAIAlarm, |edits| {
    body: edits.node(),
    sabotaged: edits.property(false),
    siren_radius: edits.property(40.0),
    reach: edits.property(40.0),
    use_time: edits.property(1.5),
    faction: edits.property(StringName::default()),
    enabled: edits.property(true),
});

#[godot_dyn]
impl Member for SquadAIAlarm {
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
            kind: FixtureKind::Alarm {
                works: !*self.sabotaged,
                siren_radius: *self.siren_radius,
            },
            other: None,
        })
    }
}
