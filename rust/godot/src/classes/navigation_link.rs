//! What a navigation link is, and who may cross it when.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use squad_ai_core::{LinkId, Simulation, UnitId};

use super::WorldLink;
use crate::calls::Call;
use crate::member::{Member, MemberState};
use crate::property::Watched;
use crate::settings::{Config, LinkConfig};
use crate::world::link_id;
use crate::{checks, threads};

/// Makes a navigation link a door, a ladder or the like, at which soldiers take turns.
///
/// Add it as a child of a NavigationLink2D or NavigationLink3D. It says who may cross and how many
/// at once, and lets a script take over each crossing.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAILink {
    /// What it is, for your scripts and for `explain`: one of the KIND constants.
    #[export(enum = (Door = 0, Ladder = 1, Jump = 2, Drop = 3, Lift = 4, Custom = 5))]
    kind: Watched<i32>,
    /// What a link of KIND_CUSTOM is, such as "zip line".
    #[export]
    custom_kind: Watched<StringName>,
    /// Whether it turns everyone away. A soldier finds that out only when he comes up to it.
    #[export]
    locked: Watched<bool>,
    /// The sides that may use it. If empty, every side may. To change it from a script, assign a
    /// whole array.
    #[export]
    allowed_factions: Watched<PackedStringArray>,
    /// How many may be on it at once. They step on one by one, and all go the same way.
    #[export(range = (1.0, 20.0, 1.0, or_greater))]
    capacity: Watched<i32>,
    /// How far from its end the first in the queue waits, in metres.
    #[export(range = (1.0, 10.0, 0.1, suffix = "m"))]
    queue_distance: Watched<f32>,
    /// Whether a soldier who steps on it is left to your script, until it calls `finish_crossing`.
    /// Otherwise he is carried straight across.
    #[export]
    scripted_crossing: Watched<bool>,
    /// How long a soldier who could not cross keeps to other ways, in seconds.
    #[export(range = (5.0, 600.0, 0.1, or_greater, suffix = "s"))]
    retry_time: Watched<f32>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAILink {
    /// A door, a gate or a hatch.
    #[constant]
    const KIND_DOOR: i32 = 0;
    /// Something to climb.
    #[constant]
    const KIND_LADDER: i32 = 1;
    /// A gap to jump over.
    #[constant]
    const KIND_JUMP: i32 = 2;
    /// A ledge to drop from.
    #[constant]
    const KIND_DROP: i32 = 3;
    /// Something to ride.
    #[constant]
    const KIND_LIFT: i32 = 4;
    /// Something of the game's own, which `custom_kind` names.
    #[constant]
    const KIND_CUSTOM: i32 = 5;

    /// `unit` is on the link. His feet are at `from`, and will be at `to` when he is across. It
    /// fires again for a crossing that a loaded save goes on with.
    #[signal]
    fn crossing_started(unit: Option<Gd<Node>>, from: Variant, to: Variant);
    /// `unit` is off the link. He has not `succeeded` if the crossing failed, if he died or was
    /// disabled on the way, or if a save was loaded. It does not fire for one who was freed.
    #[signal]
    fn crossing_ended(unit: Option<Gd<Node>>, succeeded: bool);
    /// `unit` came up to the link, and found it locked or not for his side.
    #[signal]
    fn crossing_refused(unit: Option<Gd<Node>>);

    /// Hands back a soldier in a scripted crossing. If it `succeeded`, he is carried over whatever
    /// is left of the link. If not, he is carried back to where he stepped on, and looks for
    /// another way. It does nothing for a soldier whom this link is not holding.
    #[func(gd_self)]
    fn finish_crossing(this: Gd<Self>, unit: Option<Gd<Node>>, succeeded: bool) {
        let unit = unit.map(|unit| unit.instance_id());
        threads::call(&this, "finish_crossing", |node| {
            node.link.send(Call::FinishCrossing { unit, succeeded })
        });
    }

    /// The ranks who are on the link, the first to step on first.
    #[func(gd_self)]
    fn get_crossing_units(this: Gd<Self>) -> Array<Gd<Node>> {
        threads::call(&this, "get_crossing_units", |node| {
            node.ranks(Simulation::crossing_units)
        })
    }

    /// The ranks who wait at either end: the one whose turn it is, and then in the order they came.
    #[func(gd_self)]
    fn get_waiting_units(this: Gd<Self>) -> Array<Gd<Node>> {
        threads::call(&this, "get_waiting_units", |node| {
            node.ranks(Simulation::waiting_units)
        })
    }
}

impl SquadAILink {
    fn ranks(&self, list: fn(&Simulation, LinkId) -> Vec<UnitId>) -> Array<Gd<Node>> {
        let ranks = self.link.ask(|world, id| {
            let units = list(world.simulation(), link_id(id)).into_iter();
            Some(
                units
                    .filter_map(|unit| world.rank_node(unit).get())
                    .collect(),
            )
        });
        ranks.unwrap_or_default()
    }

    fn noun(&self) -> Option<String> {
        let noun = match *self.kind {
            Self::KIND_DOOR => "door",
            Self::KIND_LADDER => squad_ai_core::LinkSpec::LADDER,
            Self::KIND_JUMP => "jump",
            Self::KIND_DROP => "drop",
            Self::KIND_LIFT => "lift",
            Self::KIND_CUSTOM if self.custom_kind.is_empty() => "link",
            Self::KIND_CUSTOM => return Some(self.custom_kind.to_string()),
            _ => return None,
        };
        Some(noun.into())
    }
}

#[godot_api]
impl INode for SquadAILink {
    fn init(base: Base<Node>) -> Self {
        let link = WorldLink::new(&base);
        let edits = link.revision();
        Self {
            kind: edits.property(Self::KIND_DOOR),
            custom_kind: edits.property(StringName::default()),
            locked: edits.property(false),
            allowed_factions: edits.property(PackedStringArray::new()),
            capacity: edits.property(1),
            queue_distance: edits.property(1.5),
            scripted_crossing: edits.property(false),
            retry_time: edits.property(30.0),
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
impl Member for SquadAILink {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        let factions = self.allowed_factions.as_slice().iter();
        Config::Link(LinkConfig {
            kind: self.noun(),
            locked: *self.locked,
            allowed_factions: factions.map(StringName::from).collect(),
            capacity: *self.capacity,
            queue_distance: *self.queue_distance,
            scripted_crossing: *self.scripted_crossing,
            retry_time: *self.retry_time,
        })
    }
}
