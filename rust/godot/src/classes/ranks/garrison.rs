//! The constants and methods of hunts and of guard duty.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// He is taking his squad on a hunt for an enemy who was lost there.
            #[constant]
            const CALLOUT_HUNT: i32 = 9;
            /// He has searched all of his sector.
            #[constant]
            const CALLOUT_SECTOR_CLEAR: i32 = 10;
            /// He is calling off his squad's hunt.
            #[constant]
            const CALLOUT_HUNT_OVER: i32 = 11;
            /// He has seen through a trick, and thinks that whoever is behind it is there.
            #[constant]
            const CALLOUT_TRICK: i32 = 12;
            /// He has noticed a SquadAIEvidence there.
            #[constant]
            const CALLOUT_EVIDENCE: i32 = 13;
            /// He is running to the SquadAIAlarm there.
            #[constant]
            const CALLOUT_ALARM: i32 = 14;
            /// He has found that a voice on the radio is a thief's.
            #[constant]
            const CALLOUT_IMPOSTOR: i32 = 15;

            /// Whether he has a part in a hunt that a commander has called.
            #[func(gd_self)]
            fn is_on_manhunt(this: Gd<Self>) -> bool {
                threads::call(&this, "is_on_manhunt", |rank| {
                    status(&rank.link).is_some_and(|s| s.hunting)
                })
            }

            /// How many more men he may ask for by `reinforcements_requested`.
            #[func(gd_self)]
            fn get_reinforcements_left(this: Gd<Self>) -> i64 {
                threads::call(&this, "get_reinforcements_left", |rank| {
                    status(&rank.link).map_or(0, |s| s.reinforcements.into())
                })
            }
        }
    };
}

pub(super) use define;
