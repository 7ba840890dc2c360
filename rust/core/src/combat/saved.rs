//! How aim and cover are saved.

use super::cover::{Held, Question};
use super::cover_survey::Candidate;
use super::{CoverUse, Weapon};
use crate::save::{choice, record};

record! {
    Weapon { foe, fired_at, hit_at, last_attacker, aim, next_attack, masked_since, stalled_since }
    CoverUse { held, question, next_survey, shunned }
    Held { spot, firing_spot, taken_at, reached_at, ducked, switch_at, next_check, blind_checks }
    Candidate { spot, sides }
}

choice! {
    Question { Survey(candidates), StillGood }
}
