//! The profiles that ship with the addon.

use super::Profile;

/// A built-in profile. The three difficulties carry the same rifle and differ only in behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Slow to react, and careless of cover.
    Easy,
    /// The standard rifleman.
    Normal,
    /// Quick, watchful and hard to shake.
    Hard,
    /// Flees, and fetches help.
    Civilian,
    /// Keeps with the player, and starts no fight.
    Companion,
    /// Shoots slowly and from far off, from high ground if there is any.
    Marksman,
    /// Fast and low, with keen ears. It bites.
    Dog,
    /// A rifleman who fights fair: in turns and bursts, with reloads, covering fire and grenades.
    Trooper,
}

impl Preset {
    /// Every preset, by name.
    pub const ALL: [(&str, Self); 9] = [
        ("easy", Self::Easy),
        ("normal", Self::Normal),
        ("hard", Self::Hard),
        ("rifleman", Self::Normal),
        ("civilian", Self::Civilian),
        ("companion", Self::Companion),
        ("marksman", Self::Marksman),
        ("dog", Self::Dog),
        ("trooper", Self::Trooper),
    ];

    /// Looks up a name in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let found = Self::ALL
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, preset)| preset)
    }

    /// The preset's values.
    pub fn profile(self) -> Profile {
        // Compiled in, because Godot leaves loose RON files out of an exported game.
        macro_rules! shipped {
            ($name:literal) => {
                include_bytes!(concat!(
                    "../../../../addons/squad_ai/presets/",
                    $name,
                    ".ron"
                ))
            };
        }
        let text: &[u8] = match self {
            Self::Easy => shipped!("easy"),
            Self::Normal => shipped!("normal"),
            Self::Hard => shipped!("hard"),
            Self::Civilian => shipped!("civilian"),
            Self::Companion => shipped!("companion"),
            Self::Marksman => shipped!("marksman"),
            Self::Dog => shipped!("dog"),
            Self::Trooper => shipped!("trooper"),
        };
        Profile::from_ron_bytes(text).expect("the shipped presets are valid")
    }
}
