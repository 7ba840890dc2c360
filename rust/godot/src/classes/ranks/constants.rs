//! The constants and signals of every rank.

macro_rules! define {
    ($class:ident) => {
        #[godot_api]
        impl $class {
            /// Walking his route, or standing post.
            #[constant]
            const STATE_PATROL: i32 = 0;
            /// Walking to something uncertain.
            #[constant]
            const STATE_INVESTIGATE: i32 = 1;
            /// Running to an enemy that he was told of.
            #[constant]
            const STATE_ENGAGE: i32 = 2;
            /// Fighting an enemy that he has seen.
            #[constant]
            const STATE_ATTACK: i32 = 3;
            /// Looking for what he lost or came to find.
            #[constant]
            const STATE_SEARCH: i32 = 4;
            /// On an objective or an order from the game.
            #[constant]
            const STATE_OBJECTIVE: i32 = 5;
            /// Mute and still.
            #[constant]
            const STATE_DEAD: i32 = 6;
            /// Mute and still until he is revived. To the others he is a body.
            #[constant]
            const STATE_KNOCKED_OUT: i32 = 7;

            /// The dead hold no rank.
            #[constant]
            const RANK_NONE: i32 = 0;
            /// Commands nobody.
            #[constant]
            const RANK_PRIVATE: i32 = 1;
            /// Leads a squad.
            #[constant]
            const RANK_LEADER: i32 = 2;
            /// Sends squads.
            #[constant]
            const RANK_COMMANDER: i32 = 3;

            /// MOVEMENT_SLIDE for a CharacterBody, and MOVEMENT_GLIDE for any other.
            #[constant]
            const MOVEMENT_AUTO: i32 = 0;
            /// Calls `move_and_slide`, with gravity and steps in 3D and floating motion in 2D.
            #[constant]
            const MOVEMENT_SLIDE: i32 = 1;
            /// Sets the transform, on the ground and never through a wall. It costs least.
            #[constant]
            const MOVEMENT_GLIDE: i32 = 2;
            /// The game moves the body, by `get_desired_velocity` or `move_requested`.
            #[constant]
            const MOVEMENT_EXTERNAL: i32 = 3;

            /// After the last waypoint comes the first.
            #[constant]
            const PATROL_LOOP: i32 = 0;
            /// He turns round at each end of the route.
            #[constant]
            const PATROL_BACK_AND_FORTH: i32 = 1;

            /// His superior's profile or difficulty.
            #[constant]
            const DIFFICULTY_INHERIT: i32 = 0;
            /// A rifleman who is slow to react.
            #[constant]
            const DIFFICULTY_EASY: i32 = 1;
            /// The standard rifleman.
            #[constant]
            const DIFFICULTY_NORMAL: i32 = 2;
            /// A rifleman who is quick and watchful.
            #[constant]
            const DIFFICULTY_HARD: i32 = 3;

            /// He suspects nothing.
            #[constant]
            const SUSPICION_NONE: i32 = 0;
            /// He is checking or searching.
            #[constant]
            const SUSPICION_SUSPICIOUS: i32 = 1;
            /// He sees an enemy, or is running to one.
            #[constant]
            const SUSPICION_ALERTED: i32 = 2;

            /// The squad keeps to its route or post.
            #[constant]
            const GOAL_PATROL: i32 = 0;
            /// The squad checks something uncertain.
            #[constant]
            const GOAL_INVESTIGATE: i32 = 1;
            /// The squad is out to kill a known enemy.
            #[constant]
            const GOAL_DESTROY: i32 = 2;
            /// The squad carries out an objective or an order from the game.
            #[constant]
            const GOAL_OBJECTIVE: i32 = 3;

            /// There is no enemy to plan against, or nobody to plan.
            #[constant]
            const PLAN_NONE: i32 = 0;
            /// Everyone closes in.
            #[constant]
            const PLAN_ASSAULT: i32 = 1;
            /// Half cover while half move.
            #[constant]
            const PLAN_BOUND: i32 = 2;
            /// Half hold the enemy while half go round him.
            #[constant]
            const PLAN_FLANK: i32 = 3;
            /// Everyone fights from cover.
            #[constant]
            const PLAN_HOLD: i32 = 4;
            /// Everyone gives ground.
            #[constant]
            const PLAN_FALL_BACK: i32 = 5;
            /// Everyone searches.
            #[constant]
            const PLAN_SWEEP: i32 = 6;

            /// He has no part in a plan.
            #[constant]
            const ROLE_NONE: i32 = 0;
            /// He closes in.
            #[constant]
            const ROLE_ASSAULT: i32 = 1;
            /// He stays and shoots while others move.
            #[constant]
            const ROLE_COVERING: i32 = 2;
            /// He runs to the next position.
            #[constant]
            const ROLE_MOVING: i32 = 3;
            /// He goes round the enemy's side.
            #[constant]
            const ROLE_FLANKER: i32 = 4;
            /// He keeps his ground.
            #[constant]
            const ROLE_DEFENDER: i32 = 5;
            /// He searches.
            #[constant]
            const ROLE_SEARCHER: i32 = 6;

            /// He is not in a fight.
            #[constant]
            const METASTATE_NONE: i32 = 0;
            /// He puts the enemy first, and sees him.
            #[constant]
            const METASTATE_ACTIVE: i32 = 1;
            /// He puts the enemy first, but no path leads there.
            #[constant]
            const METASTATE_ACTIVE_CANNOT_REACH: i32 = 2;
            /// He puts the enemy first, but has lost sight of him.
            #[constant]
            const METASTATE_ACTIVE_ENEMY_NOT_VISIBLE: i32 = 3;
            /// He puts the enemy first, and is in cover or making for it.
            #[constant]
            const METASTATE_ACTIVE_USING_COVER: i32 = 4;
            /// He puts the objective first, and shoots on the way.
            #[constant]
            const METASTATE_PASSIVE: i32 = 5;
            /// He puts the objective first, and no path leads to the enemy.
            #[constant]
            const METASTATE_PASSIVE_CANNOT_REACH: i32 = 6;
            /// He puts the objective first, and has lost sight of the enemy.
            #[constant]
            const METASTATE_PASSIVE_ENEMY_NOT_VISIBLE: i32 = 7;
            /// He puts the objective first, and is making a short stop in cover.
            #[constant]
            const METASTATE_PASSIVE_USING_COVER: i32 = 8;

            /// He went from one of the STATE constants to another.
            #[signal]
            fn state_changed(from: i32, to: i32);
            /// He was promoted, replaced or killed.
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
            /// He got where the game sent him, or as near as he can.
            #[signal]
            fn order_completed();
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
                self.outlook().pack()
            }

            #[func]
            fn set_net_state(&mut self, net_state: i64) {
                self.link.send(Call::Show(Outlook::unpack(net_state)));
            }
        }
    };
}
pub(super) use define;
