//! What the holder of a slot does.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::text::{self, FieldError, TextError};

const LONGEST_STEP: f32 = 86_400.0;
const LONGEST_TETHER: f32 = 10_000.0;

/// What a step does. Each but `Face` and `Wait` first goes to its anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum StepKind {
    /// Goes to the anchor.
    #[default]
    GoTo,
    /// Turns toward the anchor.
    Face,
    /// Stands for the duration.
    Wait,
    /// Works at the anchor for the duration. Only the primary's work is progress.
    Work,
    /// Keeps watch at the anchor for the duration, or for good if that is 0.
    Guard,
    /// Hands over to the game at the anchor, until told that the action is done.
    Action,
}

impl<'de> Deserialize<'de> for StepKind {
    /// Accepts any letter case, with or without underscores.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = text::variant_name(deserializer)?;
        match name.replace('_', "").to_ascii_lowercase().as_str() {
            "goto" => Ok(Self::GoTo),
            "face" => Ok(Self::Face),
            "wait" => Ok(Self::Wait),
            "work" => Ok(Self::Work),
            "guard" => Ok(Self::Guard),
            "action" => Ok(Self::Action),
            _ => Err(D::Error::custom(format!(
                "there is no step `{name}`; use GoTo, Face, Wait, Work, Guard or Action"
            ))),
        }
    }
}

/// One step of a role.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// What it does.
    pub kind: StepKind,
    /// Names a place in [`TriggerSpec::anchors`](crate::TriggerSpec::anchors). If empty, the
    /// step happens where the one before it did, or for the first at or near the trigger's centre.
    pub anchor: String,
    /// Seconds.
    pub duration: f32,
    /// The name that the game knows an [`Action`](StepKind::Action) by.
    pub action: String,
}

/// The job that goes with a slot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Role {
    /// Done in order. After the last, the holder keeps watch where he is.
    pub steps: Vec<Step>,
    /// Whether the holder may break off to fight.
    pub may_fight: bool,
    /// How far from his post a fight may take him, in metres. At 0 there is no limit.
    pub tether: f32,
    /// Whether the holder keeps this slot when a gap opens ahead of it.
    pub pinned: bool,
}

impl Default for Role {
    fn default() -> Self {
        Self {
            steps: Vec::new(),
            may_fight: true,
            tether: 10.0,
            pinned: false,
        }
    }
}

impl Role {
    /// Reads a role from the bytes of a RON file. Omitted fields keep their defaults.
    pub fn from_ron_bytes(bytes: &[u8]) -> Result<Self, TextError> {
        text::parse(bytes, &["kind"], |role: &mut Self| {
            role.repair().into_iter().next()
        })
    }

    /// Writes the role as RON.
    pub fn to_ron(&self) -> String {
        text::write(self)
    }

    /// Brings every number into its range, and lists those that were outside it.
    pub fn repair(&mut self) -> Vec<FieldError> {
        let durations = self
            .steps
            .iter_mut()
            .map(|s| ("duration", &mut s.duration, LONGEST_STEP));
        let mut errors = Vec::new();
        for (field, value, max) in durations.chain([("tether", &mut self.tether, LONGEST_TETHER)]) {
            if !(0.0..=max).contains(value) {
                errors.push(FieldError::out_of_range(field, f64::from(*value), 0.0, max));
                *value = if *value > max { max } else { 0.0 };
            }
        }
        errors
    }
}
