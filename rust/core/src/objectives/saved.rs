//! How orders, slots, progress and duties are saved.

use super::duty::Busy;
use super::objective::{Mark, Script};
use super::{
    Behavior, Casting, Charge, Directives, Duty, Mission, Objective, StandingOrder, Steering,
};
use crate::save::{carried, choice, part, record, section};

part! {
    Mission {
        lasting {
            post: post,
            order: order,
            first: mission.first,
            objective: mission.objective,
            duty: mission.duty,
            stance: mission.stance,
            stance_since: mission.stance_since,
            wants_to_fight: mission.wants_to_fight,
            awaits_rebalance: mission.awaits_rebalance,
            team_size: mission.team_size,
            ordinal: mission.ordinal,
            waypoints_passed: mission.waypoints_passed,
            has_arrived: mission.has_arrived,
            cannot_reach_until: mission.cannot_reach_until,
            next_cover_stop: mission.next_cover_stop,
            failure: mission.failure,
            directives: directives,
        }
    }
}

section! {
    Objective {
        completed, holders, queue, inside, sent_side, work_done, shown_progress;
        unsaved spec, scripts
    }
}

record! {
    StandingOrder { order, given_to, ordinal, start, centre @ Place, completed, charge }
    Charge { last_step @ Place, heading @ Direction, facing @ Direction, height }
    Directives { plan, focus, behavior }
    Behavior { claim, steering }
    Steering { goal @ Place, gaze @ Place, crouches, target, holds_fire, roles }
    Casting { unit, role, place @ Place }
    Duty { objective, slot, may_fight, tether, post @ Place, step, spent, busy, away }
}

carried! {
    Script { role, marks }
    Mark { position @ Place, facing @ Direction }
}

choice! {
    Busy { No, Timing, Working, Acting(action), RetryingAt(time) }
}
