//! Something amiss.

use godot::prelude::*;
use squad_ai_core::FixtureKind;

use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, FixtureConfig};

/// A sign that someone has been here: a door left open, a dead lamp, blood, a missing thing.
///
/// The first soldier to see it goes to look, and reports it. Such signs add up.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIEvidence {
    /// The Node2D or Node3D that gives its place. If unset, the parent.
    #[export]
    body: Watched<NodeRef>,
    /// Whether it is there to be seen. Turned off and on again, it is noticed afresh.
    #[export]
    enabled: Watched<bool>,
    /// What it adds to a man's misgivings. A noise adds 0.4. At 0.75 the squad comes, and at 1.15 it searches widely.
    #[export(range = (0.0, 2.0, 0.01))]
    weight: Watched<f32>,
    /// How far off it can be noticed, in metres.
    #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
    reach: Watched<f32>,
    /// Whether the man who notices it puts it right.
    #[export]
    needs_fixing: Watched<bool>,
    /// How long that takes.
    #[export(range = (0.0, 60.0, 0.1, suffix = "s"))]
    use_time: Watched<f32>,
    /// The side that notices it. If empty, any does.
    #[export]
    faction: Watched<StringName>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAIEvidence {
    /// The rank `unit` is the first to see it.
    #[signal]
    fn noticed(unit: Gd<Node>);
    /// He has begun to put it right.
    #[signal]
    fn use_started(unit: Gd<Node>);
    /// He has finished, or if not `completed` was interrupted. `unit` is null if he has been freed.
    #[signal]
    fn use_ended(unit: Option<Gd<Node>>, completed: bool);
    /// He has put it right, and `enabled` is now false. Shut the door or light the lamp.
    #[signal]
    fn fixed(unit: Gd<Node>);
}

simple_member!(SquadAIEvidence, |edits| {
    body: edits.node(),
    enabled: edits.property(true),
    weight: edits.property(0.4),
    reach: edits.property(10.0),
    needs_fixing: edits.property(false),
    use_time: edits.property(1.5),
    faction: edits.property(StringName::default()),
});

#[godot_dyn]
impl Member for SquadAIEvidence {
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
            kind: FixtureKind::Evidence {
                weight: *self.weight,
                needs_fixing: *self.needs_fixing,
            },
            other: None,
        })
    }
}
