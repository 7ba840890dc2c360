//! The signals of every rank.

macro_rules! define {
    ($class:ident) => {
        #[godot_api]
        impl $class {
            /// He went from one of the STATE constants to another.
            #[signal]
            fn state_changed(from: i32, to: i32);
            /// He was promoted, replaced, killed or knocked out.
            #[signal]
            fn rank_changed(rank: i32);
            /// He began or ceased to panic.
            #[signal]
            fn panic_changed(panicked: bool);
            /// He became more or less sure that an enemy is about. See the SUSPICION constants.
            #[signal]
            fn suspicion_changed(suspicion: i32);
            /// He crouched or stood up.
            #[signal]
            fn crouch_changed(crouching: bool);
            /// He is following another of the PLAN constants.
            #[signal]
            fn plan_changed(plan: i32);
            /// His way of fighting changed. See the METASTATE constants.
            #[signal]
            fn metastate_changed(metastate: i32);
            /// He saw an enemy clearly.
            #[signal]
            fn contact_gained(contact: Gd<SquadAIContact>);
            /// That enemy has been out of his sight for the profile's `lost_grace`, or one of
            /// them is dead.
            #[signal]
            fn contact_lost(contact: Gd<SquadAIContact>);
            /// He heard a noise at `position`.
            #[signal]
            fn noise_heard(position: Variant);
            /// He was the first to find this corpse.
            #[signal]
            fn body_found(body: Gd<Node>);
            /// He shouted a warning to those near him.
            #[signal]
            fn shouted(contact: Gd<SquadAIContact>);
            /// He began to transmit. If he dies before the message's `duration`, it is lost.
            #[signal]
            fn message_sent(message: Gd<SquadAIMessage>);
            /// A radio message reached him.
            #[signal]
            fn message_received(message: Gd<SquadAIMessage>);
            /// He set off for a new destination.
            #[signal]
            fn move_requested(position: Variant);
            /// He reached a navigation link and starts across it.
            #[signal]
            fn link_reached(from: Variant, to: Variant);
            /// He strikes or shoots now. The game deals the damage. It fires every
            /// `attack_interval` while the target is seen and in range.
            #[signal]
            fn attack_requested(target_body: Gd<Node>);
            /// He is about to attack this body for the first time in a while, in the profile's
            /// `attack_warning_time`. Use it for a shout or a glint.
            #[signal]
            fn attack_imminent(target_body: Gd<Node>);
            /// He fires one shot at `position`, where he believes that an enemy is hiding.
            #[signal]
            fn suppress_requested(position: Variant);
            /// He throws a grenade, to land at `position` after `flight_time` seconds. He has
            /// found that arc clear, from his eyes and under a gravity of 9.8 m/s².
            #[signal]
            fn grenade_requested(position: Variant, flight_time: f32);
            /// The game has called `report_hit`. `attacker` may be null.
            #[signal]
            fn hit_reported(attacker: Option<Gd<Node>>);
            /// He began or finished reloading.
            #[signal]
            fn reloading_changed(reloading: bool);
            /// He called out one of the CALLOUT constants, about `position`.
            #[signal]
            fn called_out(callout: i32, position: Variant);

            /// He has brought round the rank `ally`, who was knocked out.
            #[signal]
            fn ally_woken(ally: Gd<Node>);

            /// He is short of men to deal with an enemy at `position`. Put `count` more under him,
            /// as a squad or as his own privates, and he will send them.
            #[signal]
            fn reinforcements_requested(count: i32, position: Variant);
            /// He got where an order or a plain `objective` sent him, or as near as he can; or
            /// the target that was his `objective` died.
            #[signal]
            fn order_completed();
            /// He is short of where an order or an `objective` sent him, for one of the
            /// ORDER_FAILURE reasons. If he is as near as he can get, `order_completed` follows.
            #[signal]
            fn order_failed(reason: i32);
            /// He got to a waypoint of his `patrol_route` or `objective_route`. On a squad's
            /// patrol it is the man in front who says so.
            #[signal]
            fn waypoint_reached(index: i32, position: Variant);
            /// He broke off from his role at an ObjectivesTrigger, to fight.
            #[signal]
            fn role_left();
            /// He went back to the step of his role that he left.
            #[signal]
            fn role_resumed();
            /// He reached a KIND_ACTION step, and waits for `finish_action`. `anchor` is null if
            /// the step has none.
            #[signal]
            fn action_started(action: StringName, anchor: Option<Gd<Node>>);
            /// He was taken from a KIND_ACTION step before it finished.
            #[signal]
            fn action_cancelled(action: StringName);

            // A property's accessors must be in the block that has the signals.
            #[func]
            fn get_net_state(&self) -> i64 {
                match threads::allows(&self.base(), "net_state") {
                    true => net_state::pack(self.visible_state()),
                    false => 0,
                }
            }

            #[func]
            fn set_net_state(&mut self, net_state: i64) {
                if threads::allows(&self.base(), "net_state") {
                    self.link.send(Call::Show(net_state::unpack(net_state)));
                }
            }
        }
    };
}
pub(super) use define;
