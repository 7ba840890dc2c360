//! What a rank may call out.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Someone unseen is shooting from about that position.
            #[constant]
            const CALLOUT_UNDER_FIRE: i32 = 0;
            /// He has noticed a danger there, from `report_danger`.
            #[constant]
            const CALLOUT_DANGER: i32 = 1;
            /// He will not go through there.
            #[constant]
            const CALLOUT_HOLD_BACK: i32 = 2;
            /// His squad is about to rush that place.
            #[constant]
            const CALLOUT_RUSH: i32 = 3;
            /// He is reloading.
            #[constant]
            const CALLOUT_RELOADING: i32 = 4;
            /// He is covering a man who reloads.
            #[constant]
            const CALLOUT_COVERING: i32 = 5;
            /// He is about to throw a grenade there.
            #[constant]
            const CALLOUT_GRENADE: i32 = 6;
            /// His commander is dead.
            #[constant]
            const CALLOUT_COMMANDER_DOWN: i32 = 7;
            /// He gives up.
            #[constant]
            const CALLOUT_SURRENDER: i32 = 8;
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
        }
    };
}

pub(super) use define;
