//! A fallen man's radio, in the player's hands.

use godot::prelude::*;

use super::link::WorldLink;
use super::message::SquadAIMessage;
use super::simple_member::simple_member;
use crate::calls::{Call, Forgery, Place};
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, StolenRadioConfig};
use crate::threads;

/// Lets a player listen in on his enemies' radio, and speak in a fallen man's name.
///
/// Add it to the player, and set `taken_from` when he picks one up. An officer shuts it out once
/// it has told him too many lies, or speaks after he has learned that its owner is dead.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIStolenRadio {
    /// The Node2D or Node3D that carries it, for jammers and `radio_range`. If unset, the parent.
    #[export]
    body: Watched<NodeRef>,
    /// The rank whose radio it is, or his body. He must be dead or knocked out, and stay in the tree.
    #[export]
    taken_from: Watched<NodeRef>,
    /// Whether each roll call is answered as it comes, with no need to call `answer_roll_call`.
    #[export]
    answers_roll_calls: Watched<bool>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAIStolenRadio {
    /// It has picked up a message between any two men of its owner's side.
    #[signal]
    fn message_overheard(message: Gd<SquadAIMessage>);
    /// The rank `officer` is calling its owner, and will miss him after his `reply_timeout`.
    #[signal]
    fn roll_called(officer: Gd<Node>);
    /// The rank `officer` has seen through it. It now neither hears nor is heard.
    #[signal]
    fn shut_out(officer: Gd<Node>);

    /// Tells its owner's officer that all is well.
    #[func(gd_self)]
    fn answer_roll_call(this: Gd<Self>) {
        threads::call(&this, "answer_roll_call", |radio| {
            radio.link.send(Call::Forge(Forgery::Answer))
        });
    }

    /// Tells its owner's officer of an enemy at `position`, or unless `confirmed` of a glimpse.
    #[func(gd_self)]
    fn send_false_sighting(
        this: Gd<Self>,
        position: Variant,
        #[opt(default = true)] confirmed: bool,
    ) {
        threads::call(&this, "send_false_sighting", |radio| {
            radio.link.send(Call::Forge(Forgery::Sighting {
                place: Place::from_argument(&position),
                confirmed,
            }));
        });
    }

    /// Whether an officer has seen through it.
    #[func(gd_self)]
    fn is_shut_out(this: Gd<Self>) -> bool {
        threads::call(&this, "is_shut_out", |radio| {
            radio
                .link
                .ask(|world, id| world.is_radio_shut_out(id))
                .unwrap_or(false)
        })
    }
}

simple_member!(SquadAIStolenRadio, |edits| {
    body: edits.node(),
    taken_from: edits.node(),
    answers_roll_calls: edits.property(false),
});

#[godot_dyn]
impl Member for SquadAIStolenRadio {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::StolenRadio(StolenRadioConfig {
            body: self.body.assignment(),
            taken_from: self.taken_from.assignment(),
            answers_roll_calls: *self.answers_roll_calls,
        })
    }
}
