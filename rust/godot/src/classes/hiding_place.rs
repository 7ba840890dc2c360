//! A locker, a bed or a crate to hide in.

use godot::prelude::*;
use squad_ai_core::FixtureKind;

use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, FixtureConfig};

/// Hides its `occupant` from sight, until a soldier looks inside.
///
/// A man who lost his enemy beside it always looks, and any other searcher may. Noise still
/// gives the occupant away, and so does a shot. Put it where a man can stand within arm's reach.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIHidingPlace {
    /// The Node2D or Node3D that gives its place. If unset, the parent.
    #[export]
    body: Watched<NodeRef>,
    /// The target or body that is in it, or null. The game moves him there. It is cleared when he is found.
    #[export]
    occupant: Watched<NodeRef>,
    /// The chance that a search which passes it opens it, with no reason to suspect it.
    #[export(range = (0.0, 1.0, 0.01))]
    search_chance: Watched<f32>,
    /// How near a searcher must pass to think of it, in metres.
    #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
    reach: Watched<f32>,
    /// How long a man takes to open it.
    #[export(range = (0.0, 60.0, 0.1, suffix = "s"))]
    use_time: Watched<f32>,
    /// While false it hides nobody, and nobody opens it.
    #[export]
    enabled: Watched<bool>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAIHidingPlace {
    /// The rank `unit` has begun to open it.
    #[signal]
    fn use_started(unit: Gd<Node>);
    /// He has looked inside, or if not `completed` was interrupted. `unit` is null if he has been freed.
    #[signal]
    fn use_ended(unit: Option<Gd<Node>>, completed: bool);
    /// He has found `target_body` in it. Bring that body out into the open.
    #[signal]
    fn occupant_found(unit: Gd<Node>, target_body: Gd<Node>);
}

simple_member!(SquadAIHidingPlace, |edits| {
    body: edits.node(),
    occupant: edits.node(),
    search_chance: edits.property(0.3),
    reach: edits.property(8.0),
    use_time: edits.property(1.2),
    enabled: edits.property(true),
});

#[godot_dyn]
impl Member for SquadAIHidingPlace {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Fixture(FixtureConfig {
            body: self.body.assignment(),
            enabled: *self.enabled,
            faction: StringName::default(),
            reach: *self.reach,
            use_time: *self.use_time,
            kind: FixtureKind::HidingPlace {
                occupant: None,
                search_chance: *self.search_chance,
            },
            other: self.occupant.assignment().id,
        })
    }
}
