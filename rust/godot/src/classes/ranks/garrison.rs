//! The methods of hunts and of guard duty.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Whether he has a part in a hunt that a commander has called.
            #[func(gd_self)]
            fn is_on_hunt(this: Gd<Self>) -> bool {
                threads::call(&this, "is_on_hunt", |rank| {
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
