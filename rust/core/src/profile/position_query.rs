//! A recipe for choosing a place to stand.

use serde::{Deserialize, Serialize};

use crate::text::FieldError;

/// Where a query's spots come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Generator {
    /// Placed cover, and the edges of the ground.
    #[default]
    Cover,
    /// A circle about the origin.
    Ring,
    /// Any ground, on any storey.
    Ground,
    /// Places that the game has marked.
    Markers,
}

/// What a query's spots lie round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// The man who asks.
    #[default]
    Unit,
    /// Where he believes that his enemy is.
    Enemy,
}

/// How much a test of sight matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Demand {
    /// It is not made.
    #[default]
    Ignore,
    /// A spot that passes scores more.
    Prefer,
    /// A spot that fails is dropped.
    Require,
}

/// Generates spots, drops those outside its limits, and ranks the rest. Distances are metres.
/// Each weight is the score for one metre, so a negative one prefers less.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PositionQuery {
    /// Where the spots come from.
    pub generator: Generator,
    /// What they lie round.
    pub origin: Origin,
    /// How far from the origin they reach.
    pub radius: f32,
    /// The gap between them.
    pub spacing: f32,
    /// The engine's name for the markers.
    pub marker_group: String,
    /// Whether the enemy cannot see a man who crouches there.
    pub concealment: Demand,
    /// Whether a man who stands there can see the enemy.
    pub line_of_fire: Demand,
    /// The score for each preferred test that a spot passes.
    pub preference_bonus: f32,
    /// The shortest walk there.
    pub min_walk: f32,
    /// The longest walk there.
    pub max_walk: f32,
    /// For the length of the walk.
    pub walk_weight: f32,
    /// The walk must keep this far from the enemy, or no nearer than it starts.
    pub enemy_clearance: f32,
    /// The least distance from the enemy.
    pub min_range: f32,
    /// The greatest distance from the enemy.
    pub max_range: f32,
    /// For the distance from the enemy.
    pub range_weight: f32,
    /// The least height above the origin.
    pub min_height: f32,
    /// The greatest height above the origin.
    pub max_height: f32,
    /// For the height.
    pub height_weight: f32,
    /// The least distance from an ally, or from a spot that one has taken.
    pub ally_spacing: f32,
    /// For the distance from the nearest ally, up to `radius`.
    pub ally_weight: f32,
    /// How many of the best spots are put to the engine.
    pub max_tested: u32,
    /// How many spots the answer holds.
    pub max_results: u32,
}

impl Default for PositionQuery {
    fn default() -> Self {
        Self {
            generator: Generator::Cover,
            origin: Origin::Unit,
            radius: 10.0,
            spacing: 1.5,
            marker_group: String::new(),
            concealment: Demand::Ignore,
            line_of_fire: Demand::Ignore,
            preference_bonus: 10.0,
            min_walk: 0.0,
            max_walk: 100.0,
            walk_weight: -1.0,
            enemy_clearance: 0.0,
            min_range: 0.0,
            max_range: 500.0,
            range_weight: 0.0,
            min_height: -100.0,
            max_height: 100.0,
            height_weight: 0.0,
            ally_spacing: 1.5,
            ally_weight: 0.0,
            max_tested: 48,
            max_results: 4,
        }
    }
}

impl PositionQuery {
    /// Brings every number into its range, and lists those that were outside it.
    pub fn repair(&mut self) -> Vec<FieldError> {
        let (usual, mut errors) = (Self::default(), Vec::new());
        macro_rules! keep_within {
            ($($($field:ident),+: $range:expr;)*) => {$($(
                errors.extend(FieldError::repair(stringify!($field), &mut self.$field, $range, usual.$field));
            )+)*};
        }
        keep_within! {
            radius: 0.5..=200.0;
            spacing: 0.25..=50.0;
            min_walk, max_walk, min_range, max_range: 0.0..=1000.0;
            enemy_clearance, ally_spacing, preference_bonus: 0.0..=100.0;
            min_height, max_height: -100.0..=100.0;
            walk_weight, range_weight, height_weight, ally_weight: -100.0..=100.0;
            max_tested: 1..=256;
            max_results: 1..=32;
        }
        errors
    }
}
