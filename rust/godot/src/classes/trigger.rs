//! An area that hands out roles.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use squad_ai_core::{ObjectiveStatus, UnitId};

use super::WorldLink;
use super::role::SquadAIRole;
use crate::calls::Call;
use crate::member::{Member, MemberState};
use crate::property::{List, NodeRef, Watched};
use crate::settings::{Config, TriggerConfig};
use crate::{checks, threads};

/// An objective that gives a role to each unit who enters its area.
///
/// The first to enter takes the primary role and does the work. Later ones take the secondary
/// roles in order, and the rest queue and guard. When a holder is lost, those behind him move up.
/// Send units here by setting their `objective`.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct ObjectivesTrigger {
    /// The Area2D or Area3D to enter. If unset, a child or the parent. Only its shapes matter:
    /// a unit is inside when his position is, so he needs no collider and layers are ignored.
    /// The shapes and the roles' anchors are read on entering the tree and after any edit.
    #[export]
    area: Watched<NodeRef>,
    /// The side that may take slots. If empty, that of the units sent here, or else any.
    #[export]
    faction: Watched<StringName>,
    /// While false it gives out no slots, and takes back those it gave.
    #[export]
    enabled: Watched<bool>,
    /// Its name in saved games, which must be the same in every run. If empty, its node path.
    #[export]
    save_id: Watched<GString>,

    /// The role that does the work. If unset, he works at the centre for five seconds.
    #[export_group(name = "Roles")]
    #[export]
    primary: Watched<Option<Gd<SquadAIRole>>>,
    /// The other roles, in the order that they are filled.
    #[var(set)]
    #[export]
    secondaries: List<SquadAIRole>,

    /// Whether progress survives a change of primary.
    #[export_group(name = "Completion")]
    #[export]
    keep_progress: Watched<bool>,
    /// Where its units go once it is completed: another trigger, a SquadAITarget or a place.
    #[export]
    next_objective: Watched<NodeRef>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl ObjectivesTrigger {
    /// `unit` took `slot`. Slot 0 is the primary.
    #[signal]
    fn slot_assigned(unit: Option<Gd<Node>>, slot: i32);
    /// `unit` gave up `slot`. He is null if he has been freed.
    #[signal]
    fn slot_vacated(unit: Option<Gd<Node>>, slot: i32);
    /// The share of the work done has changed, by a hundredth or more.
    #[signal]
    fn progress_changed(progress: f32);
    /// The primary stopped working before the work was done. He is null if he has been freed.
    #[signal]
    fn interrupted(unit: Option<Gd<Node>>);
    /// The primary, `unit`, finished the work. It fires once, and everyone is released.
    #[signal]
    fn completed(unit: Option<Gd<Node>>);
    /// A holder broke off to fight.
    #[signal]
    fn role_left(unit: Option<Gd<Node>>);
    /// A holder went back to the step that he left.
    #[signal]
    fn role_resumed(unit: Option<Gd<Node>>);
    /// `unit` reached a KIND_ACTION step, and waits until his `finish_action` is called.
    #[signal]
    fn action_started(unit: Option<Gd<Node>>, action: StringName);

    #[func]
    fn set_secondaries(&mut self, roles: AnyArray) {
        self.secondaries.assign(&roles);
        self.link.revision().bump();
    }

    /// The rank that holds each slot, the primary first, with null for a gap.
    #[func(gd_self)]
    fn get_holders(this: Gd<Self>) -> Array<Option<Gd<Node>>> {
        threads::call(&this, "get_holders", |trigger| {
            let vacant = || vec![None; 1 + trigger.secondaries.0.len()];
            let holders = trigger
                .status()
                .map_or_else(vacant, |status| status.holders);
            let nodes = holders.into_iter();
            nodes.map(|unit| trigger.node_of(unit?)).collect()
        })
    }

    /// The ranks who guard while they wait for a slot, the next in line first.
    #[func(gd_self)]
    fn get_queue(this: Gd<Self>) -> Array<Gd<Node>> {
        threads::call(&this, "get_queue", |trigger| {
            let queue = trigger.status().into_iter().flat_map(|status| status.queue);
            queue.filter_map(|unit| trigger.node_of(unit)).collect()
        })
    }

    /// The share of the work done, from 0 to 1.
    #[func(gd_self)]
    fn get_progress(this: Gd<Self>) -> f32 {
        threads::call(&this, "get_progress", |trigger| {
            trigger.status().map_or(0.0, |status| status.progress)
        })
    }

    /// Whether the work is done.
    #[func(gd_self)]
    fn is_completed(this: Gd<Self>) -> bool {
        threads::call(&this, "is_completed", |trigger| {
            trigger.status().is_some_and(|status| status.completed)
        })
    }

    /// Empties the slots and the progress, so that the objective can be done again.
    #[func(gd_self)]
    fn reset(this: Gd<Self>) {
        threads::call(&this, "reset", |trigger| {
            trigger.link.send(Call::ResetObjective)
        });
    }
}

impl ObjectivesTrigger {
    fn status(&self) -> Option<ObjectiveStatus> {
        self.link.ask(|world, id| world.trigger_status(id))
    }

    fn node_of(&self, unit: UnitId) -> Option<Gd<Node>> {
        self.link.ask(|world, _| world.rank_node(unit).get())
    }
}

#[godot_api]
impl INode for ObjectivesTrigger {
    fn init(base: Base<Node>) -> Self {
        let link = WorldLink::new(&base);
        let edits = link.revision();
        Self {
            area: edits.node(),
            faction: edits.property(StringName::default()),
            enabled: edits.property(true),
            save_id: edits.property(GString::new()),
            primary: edits.property(None),
            secondaries: List::default(),
            keep_progress: edits.property(false),
            next_objective: edits.node(),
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
impl Member for ObjectivesTrigger {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Trigger(TriggerConfig {
            area: self.area.assignment(),
            faction: self.faction.clone(),
            enabled: *self.enabled,
            save_id: self.save_id.clone(),
            keep_progress: *self.keep_progress,
            next_objective: self.next_objective.assignment(),
            primary: self.primary.clone().map(Gd::upcast),
            secondaries: self.secondaries.0.clone().upcast_any_array(),
        })
    }
}
