//! A director's properties.

use squad_ai_core::{DebugLayers, Settings};

#[derive(Clone, PartialEq)]
pub struct DirectorConfig {
    pub settings: Settings,
    pub sight_mask: u32,
    pub low_cover_mask: u32,
    pub pixels_per_meter: f32,
    /// What to draw over the game, if anything.
    pub overlay: Option<DebugLayers>,
    pub record_path: String,
}

impl Default for DirectorConfig {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            sight_mask: 1,
            low_cover_mask: 0,
            pixels_per_meter: 32.0,
            overlay: None,
            record_path: String::new(),
        }
    }
}
