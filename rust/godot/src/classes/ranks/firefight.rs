//! The methods that tie a rank's fire, and the fire that he is under, to the game's weapons.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Says that a shot by `attacker` passed close by him. It tells him roughly which way
            /// that is, and adds to his suppression. A friend's shot is ignored.
            #[func(gd_self)]
            fn report_near_miss(this: Gd<Self>, attacker: Variant) {
                threads::call(&this, "report_near_miss", |rank| {
                    rank.link.send(Call::shot_at(&attacker, false))
                });
            }

            /// The same as the director's `report_danger`, for a level that has no director.
            #[func(gd_self)]
            fn report_danger(this: Gd<Self>, position: Variant, radius: f32, duration: f32) {
                threads::call(&this, "report_danger", |rank| {
                    rank.link.send(Call::danger(&position, radius, duration))
                });
            }

            /// While false he acts as if he were reloading: he keeps down, and leaves the attacking
            /// to others. Use it for ammunition, heat or jams that the game keeps track of.
            #[func(gd_self)]
            fn report_weapon_ready(this: Gd<Self>, ready: bool) {
                Self::direct(&this, "report_weapon_ready", || {
                    Directive::WeaponReady(ready)
                });
            }

            /// Whether he is reloading, or his weapon has been reported not ready.
            #[func(gd_self)]
            fn is_weapon_reloading(this: Gd<Self>) -> bool {
                threads::call(&this, "is_weapon_reloading", |rank| {
                    rank.visible_state().reloading
                })
            }

            /// The rounds in his magazine, or -1 if his profile has no `magazine_size`.
            #[func(gd_self)]
            fn get_rounds_left(this: Gd<Self>) -> i64 {
                threads::call(&this, "get_rounds_left", |rank| {
                    let rounds = status(&rank.link).and_then(|s| s.rounds);
                    rounds.map_or(-1, i64::from)
                })
            }

            /// The grenades that he has yet to throw.
            #[func(gd_self)]
            fn get_grenades_left(this: Gd<Self>) -> i64 {
                threads::call(&this, "get_grenades_left", |rank| {
                    status(&rank.link).map_or(0, |s| s.grenades.into())
                })
            }

            /// How many degrees wide his next shot should go, on top of the weapon's own spread. It
            /// falls while his target stays in view, and rises with his suppression.
            #[func(gd_self)]
            fn get_aim_error(this: Gd<Self>) -> f32 {
                threads::call(&this, "get_aim_error", |rank| {
                    status(&rank.link).map_or(0.0, |s| s.aim_error)
                })
            }

            /// How far enemy fire has cowed him, from 0 to 1. Over 0.5 he is pinned down.
            #[func(gd_self)]
            fn get_suppression(this: Gd<Self>) -> f32 {
                threads::call(&this, "get_suppression", |rank| {
                    status(&rank.link).map_or(0.0, |s| s.suppression)
                })
            }
        }
    };
}

pub(super) use define;
