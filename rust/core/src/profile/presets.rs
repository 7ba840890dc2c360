//! The riflemen that ship with the addon.

use super::Profile;

/// A built-in rifleman. All three carry the same weapon and differ only in behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Slow to react, and careless of cover.
    Easy,
    /// The standard rifleman.
    Normal,
    /// Quick, watchful and hard to shake.
    Hard,
}

impl Preset {
    /// Looks up "easy", "normal" (also "rifleman") or "hard", in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "easy" => Some(Self::Easy),
            "normal" | "rifleman" => Some(Self::Normal),
            "hard" => Some(Self::Hard),
            _ => None,
        }
    }

    /// The preset's values.
    pub fn profile(self) -> Profile {
        // Compiled in, because Godot leaves loose RON files out of an exported game.
        let text: &[u8] = match self {
            Self::Easy => include_bytes!("../../../../addons/squad_ai/presets/easy.ron"),
            Self::Normal => include_bytes!("../../../../addons/squad_ai/presets/normal.ron"),
            Self::Hard => include_bytes!("../../../../addons/squad_ai/presets/hard.ron"),
        };
        Profile::from_ron_bytes(text).expect("the shipped presets are valid")
    }
}
