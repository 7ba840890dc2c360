//! A behaviour of the game's own.

pub mod scripts;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use squad_ai_core::Journey;

use super::link::WorldLink;
use super::ranks::codes;
use crate::calls::{Call, Place, Steering};
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::Config;
use crate::{checks, scene, threads};

/// A goal that has moved no further than this, in metres, is the same one.
const SAME_GOAL: f32 = 1.0;

/// A behaviour of your own. Put it under a rank, and give it a script that extends this class.
///
/// In every physics frame `_get_control_level` says whether it wants control. While it has that,
/// it steers him with `go_to`, `face`, `crouch` and `attack`, and he senses and reports as ever.
/// Each instruction stands until the next of its kind, and all lapse when it loses control.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIBehavior {
    /// While false it is never asked, and gives up control.
    #[export]
    enabled: Watched<bool>,
    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAIBehavior {
    /// It does not want control.
    #[constant]
    const LEVEL_NONE: i32 = 0;
    /// It comes before his patrol or post.
    #[constant]
    const LEVEL_PATROL: i32 = 1;
    /// It also comes before a noise, an officer's call and `order_attack`.
    #[constant]
    const LEVEL_INVESTIGATE: i32 = 2;
    /// It also comes before the game's other orders, and his objective.
    #[constant]
    const LEVEL_ORDER: i32 = 3;
    /// It also comes before his own fight or flight.
    #[constant]
    const LEVEL_CONTACT: i32 = 4;

    /// Return one of the LEVEL constants. Among one soldier's behaviours the highest wins, and
    /// of equals the first in the tree.
    #[func(virtual)]
    fn get_control_level(&self) -> i32 {
        Self::LEVEL_NONE
    }

    /// Called when it gains control: at first, after an interruption, and after a load.
    #[func(virtual)]
    fn start(&self) {}

    /// Called in every physics frame while it has control.
    #[func(virtual)]
    fn tick(&self, delta: f64) {
        _ = delta;
    }

    /// Called when it loses control or gives it up.
    #[func(virtual)]
    fn stop(&self) {}

    /// The rank that it serves, or null.
    #[func(gd_self)]
    fn get_unit(this: Gd<Self>) -> Option<Gd<Node>> {
        threads::call(&this, "get_unit", |it| {
            scene::rank_of_behavior(&it.link.node()?)
        })
    }

    /// Whether it is steering him now. Check it after an `await`.
    #[func(gd_self)]
    fn has_control(this: Gd<Self>) -> bool {
        threads::call(&this, "has_control", |it| {
            it.link.ask(|world, id| world.unit_steered_by(id)).is_some()
        })
    }

    /// Sends him to a position, or to where a node is now, keeping to his zone. `pace` is a rank's
    /// PACE_SNEAK, PACE_WALK or, by default, PACE_RUN.
    #[func(gd_self)]
    fn go_to(this: Gd<Self>, position_or_node: Variant, #[opt(default = 4)] pace: i32) {
        let pace = codes::pace(pace).flatten().flatten();
        Self::steer(&this, "go_to", || {
            Steering::Go(Place::from_argument(&position_or_node), pace)
        });
    }

    /// Stops him where he is.
    #[func(gd_self)]
    fn halt(this: Gd<Self>) {
        Self::steer(&this, "halt", || Steering::Halt);
    }

    /// Turns him toward a position or a node, or with null the way that he goes.
    #[func(gd_self)]
    fn face(this: Gd<Self>, position_or_node: Variant) {
        Self::steer(&this, "face", || {
            Steering::Face(Place::from_optional(&position_or_node))
        });
    }

    /// Makes him crouch, or stand.
    #[func(gd_self)]
    fn crouch(this: Gd<Self>, #[opt(default = true)] crouching: bool) {
        Self::steer(&this, "crouch", || Steering::Crouch(crouching));
    }

    /// Makes him attack `target_body` whenever he sees it in range, whatever his rules of
    /// engagement. With null he chooses for himself, as those allow.
    #[func(gd_self)]
    fn attack(this: Gd<Self>, target_body: NodeRef) {
        Self::steer(&this, "attack", || Steering::Attack(target_body.0));
    }

    /// Makes him attack nobody, or lets him attack again.
    #[func(gd_self)]
    fn hold_fire(this: Gd<Self>, #[opt(default = true)] holding: bool) {
        Self::steer(&this, "hold_fire", || Steering::HoldFire(holding));
    }

    /// On a leader, gives `unit` of his squad one of the PLAN_ROLE constants, to play from a
    /// position or a node, or with null from wherever he likes. The leader may give himself one,
    /// and then fights by it. PLAN_ROLE_NONE takes a role back.
    #[func(gd_self)]
    fn give_role(this: Gd<Self>, unit: NodeRef, role: i32, position_or_node: Variant) {
        Self::steer(&this, "give_role", || Steering::Role {
            unit: unit.0,
            role: codes::to_plan_role(role),
            place: Place::from_optional(&position_or_node),
        });
    }

    /// Whether he has got where `go_to` last sent him.
    #[func(gd_self)]
    fn has_arrived(this: Gd<Self>) -> bool {
        threads::call(&this, "has_arrived", |it| {
            it.journey()
                .is_some_and(|it| it.is_over && it.failure.is_none())
        })
    }

    /// Why he has stopped short of it: one of a rank's ORDER_FAILURE constants.
    #[func(gd_self)]
    fn get_move_failure(this: Gd<Self>) -> i32 {
        threads::call(&this, "get_move_failure", |it| {
            it.journey()?.failure.map(codes::failure)
        })
        .unwrap_or_default()
    }
}

impl SquadAIBehavior {
    fn steer(this: &Gd<Self>, method: &'static str, steering: impl FnOnce() -> Steering) {
        threads::call(this, method, |it| it.link.send(Call::Steer(steering())));
    }

    /// `None` if he has been given another goal since the last tick.
    fn journey(&self) -> Option<Journey> {
        let pending = self.link.find_pending(|call| match call {
            Call::Steer(Steering::Go(place, _)) => Some(Some(*place)),
            Call::Steer(Steering::Halt) => Some(None),
            _ => None,
        });
        self.link.ask(|world, id| {
            let journey = world.simulation().journey(world.unit_steered_by(id)?)?;
            let goal = match pending {
                Some(place) => world.coordinates().position(place?, "go_to").ok()?,
                None => journey.goal,
            };
            (goal.distance(journey.goal) < SAME_GOAL).then_some(journey)
        })
    }
}

#[godot_api]
impl INode for SquadAIBehavior {
    fn init(base: Base<Node>) -> Self {
        let link = WorldLink::new(&base);
        Self {
            enabled: link.revision().property(true),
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
impl Member for SquadAIBehavior {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Behavior {
            enabled: *self.enabled,
        }
    }
}
