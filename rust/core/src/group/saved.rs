//! How morale and plans are saved.

use super::plans::{Briefing, Part};
use super::{Morale, Team};
use crate::save::record;

record! {
    Morale { aggression, hiding, stealth, is_timid, odds, losses, leader_lost }
    Team {
        centre, closing, part, shouted_at, won_at, briefing, mates, allies_fighting, next_check_in,
    }
    Briefing { plan, since, roster, flank, mark }
    Part { plan, role, since, flank, mark }
}
