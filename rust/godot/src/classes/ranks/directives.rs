//! The constants and methods by which a game overrules a rank, or adds to him.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// His superior's rules. With none his profile decides, and most profiles are free.
            #[constant]
            const ENGAGEMENT_INHERIT: i32 = 0;
            /// He breaks off, fights and searches.
            #[constant]
            const ENGAGEMENT_FREE: i32 = 1;
            /// He keeps to his order or route, and shoots as he goes.
            #[constant]
            const ENGAGEMENT_ON_THE_MOVE: i32 = 2;
            /// He holds fire until he or his squad is attacked, and is then free.
            #[constant]
            const ENGAGEMENT_RETURN_FIRE: i32 = 3;
            /// He sees and reports, and neither attacks nor breaks off.
            #[constant]
            const ENGAGEMENT_HOLD_FIRE: i32 = 4;
            /// He runs to tell an ally who can fight, and hides.
            #[constant]
            const ENGAGEMENT_FLEE: i32 = 5;

            /// His superior's formation, or else FORMATION_AUTO.
            #[constant]
            const FORMATION_INHERIT: i32 = 0;
            /// A column on patrol, a wedge in an attack, and otherwise each man for himself.
            #[constant]
            const FORMATION_AUTO: i32 = 1;
            /// Behind the leader, along his trail.
            #[constant]
            const FORMATION_COLUMN: i32 = 2;
            /// Behind him and to both sides.
            #[constant]
            const FORMATION_WEDGE: i32 = 3;
            /// Abreast of him.
            #[constant]
            const FORMATION_LINE: i32 = 4;
            /// All round him.
            #[constant]
            const FORMATION_RING: i32 = 5;
            /// As `formation_offsets` says.
            #[constant]
            const FORMATION_CUSTOM: i32 = 6;

            /// His superior's pace, or else PACE_AUTO.
            #[constant]
            const PACE_INHERIT: i32 = 0;
            /// Whatever suits the order, which is mostly a run.
            #[constant]
            const PACE_AUTO: i32 = 1;
            /// His profile's `sneak_speed`, which makes no sound.
            #[constant]
            const PACE_SNEAK: i32 = 2;
            /// His profile's `walk_speed`.
            #[constant]
            const PACE_WALK: i32 = 3;
            /// His profile's `run_speed`.
            #[constant]
            const PACE_RUN: i32 = 4;

            /// His superior's stance, or else STANCE_UPRIGHT.
            #[constant]
            const STANCE_INHERIT: i32 = 0;
            /// He stands.
            #[constant]
            const STANCE_UPRIGHT: i32 = 1;
            /// He crouches, so that low cover hides him.
            #[constant]
            const STANCE_CROUCHED: i32 = 2;

            /// He has not fallen short.
            #[constant]
            const ORDER_FAILURE_NONE: i32 = 0;
            /// No path leads there.
            #[constant]
            const ORDER_FAILURE_UNREACHABLE: i32 = 1;
            /// It is outside his zone, or forbidden to him.
            #[constant]
            const ORDER_FAILURE_OUT_OF_BOUNDS: i32 = 2;
            /// Something is in the way. He keeps trying.
            #[constant]
            const ORDER_FAILURE_BLOCKED: i32 = 3;
            /// He was killed or knocked out.
            #[constant]
            const ORDER_FAILURE_FALLEN: i32 = 4;
            /// The node that he followed was freed.
            #[constant]
            const ORDER_FAILURE_LOST: i32 = 5;

            /// Leaves him senseless and still for `seconds`, and cuts off what he was saying. He
            /// forgets nothing, and then carries on.
            #[func(gd_self)]
            fn report_stun(this: Gd<Self>, seconds: f32) {
                Self::direct(&this, "report_stun", || Directive::Stun { seconds });
            }

            /// Makes his squad, and every squad under him, fight by one of the PLAN constants
            /// whatever the odds. PLAN_NONE lets them choose again.
            #[func(gd_self)]
            fn force_plan(this: Gd<Self>, plan: i32) {
                Self::direct(&this, "force_plan", || {
                    Directive::ForcePlan(codes::to_plan(plan))
                });
            }

            /// Makes him and everyone under him put `target_body` before any other enemy, whenever
            /// they know of it. It does not tell them where it is. Null ends the focus.
            #[func(gd_self)]
            fn focus_fire_on(this: Gd<Self>, target_body: NodeRef) {
                Self::direct(&this, "focus_fire_on", || Directive::Focus(target_body.0));
            }

            /// Multiplies the visibility of `target_body` for him alone, as for a disguise. At 0 he
            /// sees it only while it fires, and 1 undoes this.
            #[func(gd_self)]
            fn set_visibility_of(this: Gd<Self>, target_body: NodeRef, factor: f32) {
                let target = target_body.0;
                Self::direct(&this, "set_visibility_of", || Directive::SetVisibility {
                    target,
                    factor,
                });
            }

            /// Says that he perceived something at `position` by a `sense` of your own, such as
            /// "smell". He goes to look, the faster the greater its `strength`. At 1, and with a
            /// `target_body`, it is as good as seeing that for a third of a second.
            #[func(gd_self)]
            fn report_perception(
                this: Gd<Self>,
                sense: StringName,
                position: Variant,
                strength: f32,
                #[opt(default = NodeRef(None))] target_body: NodeRef,
            ) {
                Self::direct(&this, "report_perception", || Directive::Perceive {
                    sense: sense.to_string(),
                    place: Place::from_argument(&position),
                    strength,
                    target: target_body.0,
                });
            }

            /// Asks where he might stand. Await it for an array of positions, the best first. It
            /// takes a few physics frames, and always answers, if only with an empty array.
            #[func(gd_self)]
            fn find_positions(this: Gd<Self>, query: Option<Gd<SquadAIPositionQuery>>) -> Signal {
                let ask = |rank: &Self| find_positions(&rank.link, query, None);
                threads::try_call(&this, "find_positions", ask).unwrap_or_else(Signal::invalid)
            }

            /// The same, with a position or a node in place of the query's `origin`.
            #[func(gd_self)]
            fn find_positions_around(
                this: Gd<Self>,
                query: Option<Gd<SquadAIPositionQuery>>,
                position_or_node: Variant,
            ) -> Signal {
                let around = || Some(Place::from_argument(&position_or_node));
                let ask = |rank: &Self| find_positions(&rank.link, query, around());
                threads::try_call(&this, "find_positions_around", ask)
                    .unwrap_or_else(Signal::invalid)
            }
        }

        impl $class {
            fn direct(
                this: &Gd<Self>,
                method: &'static str,
                directive: impl FnOnce() -> Directive,
            ) {
                threads::call(this, method, |rank| {
                    rank.link.send(Call::Direct(directive()))
                });
            }
        }
    };
}

pub(super) use define;
