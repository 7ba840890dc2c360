//! Where a rank aims, and why.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// He only looks where he is going.
            #[constant]
            const AIM_NONE: i32 = 0;
            /// He keeps watch, or looks at something that is no threat.
            #[constant]
            const AIM_WATCHING: i32 = 1;
            /// He heard, glimpsed or was told of something there.
            #[constant]
            const AIM_DISTURBANCE: i32 = 2;
            /// He believes that an enemy is there, but does not see him.
            #[constant]
            const AIM_EXPECTED: i32 = 3;
            /// He is firing at an enemy's cover.
            #[constant]
            const AIM_SUPPRESSING: i32 = 4;
            /// He is about to throw a grenade there.
            #[constant]
            const AIM_THROWING: i32 = 5;
            /// He sees his target there.
            #[constant]
            const AIM_TARGET: i32 = 6;

            /// The point that he aims or looks at, or null. It comes from his beliefs.
            #[func(gd_self)]
            fn get_aim_position(this: Gd<Self>) -> Variant {
                threads::call(&this, "get_aim_position", |rank| {
                    let point = ask(&rank.link, |world, simulation, unit| {
                        Some(world.coordinates().vector(simulation.posture(unit)?.aim?))
                    });
                    point.unwrap_or_default()
                })
            }

            /// Why he aims there: one of the AIM constants.
            #[func(gd_self)]
            fn get_aim_reason(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_aim_reason", |rank| {
                    codes::aim_reason(rank.visible_state().posture.reason)
                })
            }
        }
    };
}

pub(super) use define;
