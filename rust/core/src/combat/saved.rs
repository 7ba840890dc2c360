//! How aim and cover are saved.

use glam::Vec3;

use super::cover::{Held, Question};
use super::cover_survey::{Candidate, Candidates};
use super::{CoverUse, Weapon};
use crate::save::{choice, record};
use crate::{BodyId, Time};

record! {
    Weapon {
        foe: Option<BodyId>,
        fired_at: Time,
        hit_at: Time,
        last_attacker: Option<BodyId>,
        aim: Option<(BodyId, Time)>,
        next_attack: Time,
        masked_since: Option<Time>,
        stalled_since: Option<Time>,
    }
    CoverUse {
        held: Option<Held>,
        question: Option<Question>,
        next_survey: Time,
        shunned: Vec<(Vec3, Time)>,
    }
    Held {
        spot: Vec3,
        firing_spot: Vec3,
        taken_at: Time,
        reached_at: Option<Time>,
        ducked: bool,
        switch_at: Time,
        next_check: Time,
        blind_checks: u32,
    }
    Candidate { spot: Vec3, sides: [Vec3; 2] }
}

choice! {
    Question { Survey(candidates: Candidates), StillGood }
}
