//! How aim and cover are saved.

use super::cover::{Held, Question};
use super::cover_survey::Candidate;
use super::{CoverUse, Ranges, Weapon};
use crate::save::{choice, record};

record! {
    Weapon { foe, fired_at, hit_at, last_attacker, aim, next_attack, masked_since, stalled_since }
    CoverUse { held, question, next_survey, lingers_until, shunned }
    Held { spot, firing_spot, taken_at, reached_at, ducked, switch_at, next_check, blind_checks }
    Ranges {
        enemy, is_in_range, is_at_close_quarters, is_point_blank, is_clear, has_closed,
        steps_the_other_way, flank_reached,
    }
    Candidate { spot, sides }
}

choice! {
    Question { Survey(candidates), StillGood }
}
