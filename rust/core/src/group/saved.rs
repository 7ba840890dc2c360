//! How morale and plans are saved.

use glam::Vec3;
use smallvec::SmallVec;

use super::plans::{Briefing, Part};
use super::{Morale, Team};
use crate::save::record;
use crate::{BodyId, Plan, PlanRole, Time, UnitId};

record! {
    Morale {
        aggression: f32,
        hiding: f32,
        stealth: f32,
        odds: f32,
        losses: SmallVec<[UnitId; 4]>,
        leader_lost: Option<(UnitId, Time)>,
    }
    Team {
        centre: Option<Vec3>,
        closing: bool,
        part: Part,
        shouted_at: Time,
        won_at: Time,
        briefing: Option<Box<Briefing>>,
        mates: SmallVec<[UnitId; 8]>,
        allies_fighting: usize,
        next_check_in: Time,
    }
    Briefing {
        plan: Plan,
        since: Time,
        roster: SmallVec<[UnitId; 8]>,
        flank: Vec3,
        mark: Option<BodyId>,
    }
    Part { plan: Plan, role: PlanRole, since: Time, flank: Vec3, mark: Option<BodyId> }
}
