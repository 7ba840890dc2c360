//! How one kind of soldier moves, senses, commands and fights.

mod fields;
mod position_query;
mod presets;
pub(crate) mod shared;

pub use position_query::{Demand, Generator, Origin, PositionQuery};
pub use presets::Preset;

use crate::text::{self, FieldError, TextError};

/// Attacks from further than this are shots, which call for cover and a line of fire.
const LONGEST_TOUCH: f32 = 3.0;

macro_rules! define_profile {
    ($(
        $([$group:literal])?
        $(#[doc = $help:literal])*
        $name:ident: $kind:ident = $default:literal
        $(, range($min:literal, $max:literal, $unit:literal))?;
    )*) => {
        /// Every tunable of a soldier. Distances are metres and times are seconds.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Profile {
            $($(#[doc = $help])* pub $name: $kind,)*
            /// Chooses his cover, in place of the built-in choice.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub cover_query: Option<PositionQuery>,
        }

        impl Default for Profile {
            fn default() -> Self {
                Self { $($name: $default,)* cover_query: None }
            }
        }

        impl Profile {
            /// Brings every field into its range, and lists those that were outside it.
            pub fn repair(&mut self) -> Vec<FieldError> {
                let mut errors = Vec::new();
                $($(
                    let range = $min as $kind..=$max as $kind;
                    errors.extend(FieldError::repair(stringify!($name), &mut self.$name, range, $default));
                )?)*
                errors.extend(self.cover_query.iter_mut().flat_map(PositionQuery::repair));
                errors
            }
        }
    };
}
crate::with_profile_fields!(define_profile);

impl Profile {
    /// Reads a profile from the bytes of a RON file. Omitted fields keep their defaults.
    pub fn from_ron_bytes(bytes: &[u8]) -> Result<Self, TextError> {
        let named = ["generator", "origin", "concealment", "line_of_fire"];
        text::parse(bytes, &named, |profile: &mut Self| {
            profile.repair().into_iter().next()
        })
    }

    /// Writes the profile as RON.
    pub fn to_ron(&self) -> String {
        text::write(self)
    }

    /// Whether he attacks from a distance, rather than by touch.
    pub fn is_ranged(&self) -> bool {
        self.attack_range > LONGEST_TOUCH
    }
}
