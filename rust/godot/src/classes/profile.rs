//! The core's tunables, as a resource.

use godot::global::Error;
use godot::prelude::*;
use squad_ai_core::{Preset, Profile};

use super::position_query::SquadAIPositionQuery;
use super::ron_file;
use crate::property::{Revision, Watch, Watched};
use crate::settings::ProfileSource;

/// What the inspector holds for a field of the core.
pub trait Tunable: Copy {
    type Shown;
    /// The inspector's smallest change.
    const STEP: f64;

    fn show(self) -> Self::Shown;
    fn from_shown(shown: Self::Shown) -> Self;
}

impl Tunable for bool {
    type Shown = bool;
    const STEP: f64 = 1.0;

    fn show(self) -> bool {
        self
    }

    fn from_shown(shown: bool) -> Self {
        shown
    }
}

impl Tunable for f32 {
    type Shown = f32;
    const STEP: f64 = 0.001;

    fn show(self) -> f32 {
        self
    }

    fn from_shown(shown: f32) -> Self {
        shown
    }
}

/// Any integer may be assigned, where a `u32` property would refuse a negative one with a panic.
impl Tunable for u32 {
    type Shown = i64;
    const STEP: f64 = 1.0;

    fn show(self) -> i64 {
        self.into()
    }

    fn from_shown(shown: i64) -> Self {
        u32::try_from(shown.max(0)).unwrap_or(u32::MAX)
    }
}

type Shown<T> = <T as Tunable>::Shown;

fn range_hint<T: Tunable>(min: f64, max: f64, unit: &str) -> String {
    match unit {
        "" => format!("{min},{max},{}", T::STEP),
        "deg" => format!("{min},{max},{},degrees", T::STEP),
        _ => format!("{min},{max},{},suffix:{unit}", T::STEP),
    }
}

fn query_of(profile: &Profile) -> Option<Gd<SquadAIPositionQuery>> {
    let query = profile.cover_query.as_ref()?;
    Some(Gd::from_object(SquadAIPositionQuery::new(query)))
}

// The fragments are `tt`, because the derive macro cannot see through a `literal`.
macro_rules! define_resource {
    ($(
        $([$group:tt])?
        $(#[doc = $help:tt])*
        $name:ident: $kind:ident = $default:tt
        $(, range($min:tt, $max:tt, $unit:tt))?;
    )*) => {
        /// How one kind of soldier moves, senses, commands and fights.
        ///
        /// Assign it to a rank's `profile`, and those under him inherit it. Distances are metres,
        /// in 2D too. The defaults attack by touch; `preset` gives riflemen. Edits made while the
        /// game runs take effect in the next physics frame.
        #[derive(GodotClass)]
        #[class(tool, base = Resource)]
        pub struct SquadAIProfile {
            $(
                $(#[doc = $help])*
                $(#[export_group(name = $group)])?
                $(#[var(hint = RANGE, hint_string = (&range_hint::<$kind>($min, $max, $unit)))])?
                #[export]
                $name: Watched<Shown<$kind>>,
            )*
                /// Chooses where he fights from, in place of the built-in choice of cover.
                #[export_group(name = "Position")]
                #[export]
                cover_query: Watched<Option<Gd<SquadAIPositionQuery>>>,
            revision: Revision,
        }

        impl SquadAIProfile {
            fn new(profile: &Profile) -> Self {
                let revision = Revision::default();
                Self {
                    $($name: revision.property(profile.$name.show()),)*
                    cover_query: revision.property(query_of(profile)),
                    revision,
                }
            }

            fn assign(&mut self, profile: &Profile) {
                $(self.$name.set(profile.$name.show());)*
                self.cover_query.set(query_of(profile));
            }

            fn to_profile(&self) -> Profile {
                Profile {
                    $($name: Tunable::from_shown(*self.$name),)*
                    cover_query: self.cover_query.as_ref().map(|query| query.bind().values()),
                }
            }
        }
    };
}
squad_ai_core::with_profile_fields!(define_resource);

#[godot_api]
impl SquadAIProfile {
    /// A new profile with built-in values. The riflemen "easy", "normal" (also "rifleman") and
    /// "hard" carry the same weapon and differ in behaviour. "trooper" fires it fairly. The others are "civilian", "companion",
    /// "marksman" and "dog". Any other name gives null.
    #[func]
    fn preset(name: GString) -> Option<Gd<Self>> {
        let preset = Preset::named(&name.to_string());
        if preset.is_none() {
            let names = Preset::ALL
                .map(|(name, _)| format!("\"{name}\""))
                .join(", ");
            godot_warn!("Squad AI: SquadAIProfile has no preset \"{name}\". Use one of {names}.");
        }
        Some(Self::from_values(&preset?.profile()))
    }

    /// The profile as RON text, which `load_ron` reads back.
    #[func]
    fn to_ron(&self) -> GString {
        GString::from(&self.to_profile().to_ron())
    }

    /// Replaces every value with those in a RON file. Omitted fields take their defaults. On an
    /// error it prints the file, line and cause, and changes nothing.
    #[func(gd_self)]
    fn load_ron(mut this: Gd<Self>, path: GString) -> Error {
        match ron_file::read(&path, Profile::from_ron_bytes) {
            Ok(profile) => this.bind_mut().assign(&profile),
            Err(error) => return error,
        }
        this.upcast::<Resource>().emit_changed();
        Error::OK
    }
}

impl SquadAIProfile {
    pub fn from_values(profile: &Profile) -> Gd<Self> {
        Gd::from_object(Self::new(profile))
    }
}

#[godot_dyn]
impl ProfileSource for SquadAIProfile {
    fn values(&self) -> Profile {
        self.to_profile()
    }

    fn watches(&self) -> Vec<Watch> {
        let of_query = self.cover_query.as_ref().map(|query| query.bind().watch());
        of_query
            .into_iter()
            .chain([self.revision.watch()])
            .collect()
    }
}

#[godot_api]
impl IResource for SquadAIProfile {
    fn init(_base: Base<Resource>) -> Self {
        Self::new(&Profile::default())
    }
}
