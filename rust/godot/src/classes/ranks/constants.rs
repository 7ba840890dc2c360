//! The constants of every rank.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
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
            /// Running or hiding from an enemy.
            #[constant]
            const STATE_FLEE: i32 = 8;
            /// Senseless and still, after `report_stun`.
            #[constant]
            const STATE_STUNNED: i32 = 9;
            /// Steered by a SquadAIBehavior.
            #[constant]
            const STATE_BEHAVIOR: i32 = 10;
            /// Given up, until nobody watches him. His enemies leave him alone.
            #[constant]
            const STATE_SURRENDERED: i32 = 11;

            /// The dead and the knocked out hold no rank.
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

            /// His body is rotated to face the way that he does.
            #[constant]
            const TURNING_ROTATE: i32 = 0;
            /// A 2D body stays upright, and is mirrored to face left or right. In 3D it is the
            /// same as TURNING_NONE.
            #[constant]
            const TURNING_FLIP: i32 = 1;
            /// His body is never turned. The game shows `get_look_direction` in its own way.
            #[constant]
            const TURNING_NONE: i32 = 2;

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
            /// Each man has the role that a SquadAIBehavior on his leader gave him.
            #[constant]
            const PLAN_CUSTOM: i32 = 7;
            /// One covers a choke where men have fallen, while the rest look for another way or wait.
            /// It reads as PLAN_HOLD unless the project setting `extended_constants` is on.
            #[constant]
            const PLAN_SIEGE: i32 = 8;
            /// They close up on that choke, and go through together on a signal. It reads as
            /// PLAN_ASSAULT unless the project setting `extended_constants` is on.
            #[constant]
            const PLAN_RUSH: i32 = 9;

            /// He has no part in a plan.
            #[constant]
            const PLAN_ROLE_NONE: i32 = 0;
            /// He closes in.
            #[constant]
            const PLAN_ROLE_ASSAULT: i32 = 1;
            /// He stays and shoots while others move.
            #[constant]
            const PLAN_ROLE_COVERING: i32 = 2;
            /// He runs to the next position.
            #[constant]
            const PLAN_ROLE_MOVING: i32 = 3;
            /// He goes round the enemy's side.
            #[constant]
            const PLAN_ROLE_FLANKER: i32 = 4;
            /// He keeps his ground.
            #[constant]
            const PLAN_ROLE_DEFENDER: i32 = 5;
            /// He searches.
            #[constant]
            const PLAN_ROLE_SEARCHER: i32 = 6;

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
        }
    };
}
pub(super) use define;
