//! What is tuned once for a whole level.

use serde::{Deserialize, Serialize};

/// Level-wide settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Seeds every random choice.
    pub seed: u64,
    /// Seconds between one unit's decisions.
    pub think_interval: f32,
    /// Lines tested each step for cover and search spots. Looks and noises are never held
    /// back, or an unseen target could delay a decision.
    pub ray_budget: u32,
    /// Paths found each step.
    pub path_budget: u32,
    /// Whether cover is found along the edges of the ground, beside the placed markers.
    pub geometry_cover: bool,
    /// Metres a unit will run for each metre that cover gains on his objective.
    pub objective_cover_bias: f32,
    /// Share of an objective's team, rounded down, that may break off to fight. 0 to 1.
    pub active_share: f32,
    /// Whether that share is taken of the whole faction, not of those who share the objective.
    pub cap_whole_faction: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            think_interval: 0.1,
            ray_budget: 128,
            path_budget: 4,
            geometry_cover: true,
            objective_cover_bias: 0.5,
            active_share: 0.5,
            cap_whole_faction: false,
        }
    }
}
