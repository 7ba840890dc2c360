//! Between the core's enums and the ranks' constants.

use squad_ai_core::{
    Goal, Metastate, Plan, PlanRole, Preset, Rank, Situation, Stance, State, Suspicion,
};

use super::Private as Codes;
use crate::hub::Life;
use crate::world::{Movement, Turning};

pub fn state(state: State) -> i32 {
    match state {
        State::Patrol => Codes::STATE_PATROL,
        State::Investigate => Codes::STATE_INVESTIGATE,
        State::Engage => Codes::STATE_ENGAGE,
        State::Attack => Codes::STATE_ATTACK,
        State::Search => Codes::STATE_SEARCH,
        State::Objective => Codes::STATE_OBJECTIVE,
        State::Dead => Codes::STATE_DEAD,
        State::KnockedOut => Codes::STATE_KNOCKED_OUT,
    }
}

pub fn life(state: i32) -> Life {
    match state {
        Codes::STATE_DEAD => Life::Dead,
        Codes::STATE_KNOCKED_OUT => Life::KnockedOut,
        _ => Life::Alive,
    }
}

pub fn rank(rank: Rank) -> i32 {
    match rank {
        Rank::None => Codes::RANK_NONE,
        Rank::Private => Codes::RANK_PRIVATE,
        Rank::Leader => Codes::RANK_LEADER,
        Rank::Commander => Codes::RANK_COMMANDER,
    }
}

pub fn suspicion(suspicion: Suspicion) -> i32 {
    match suspicion {
        Suspicion::None => Codes::SUSPICION_NONE,
        Suspicion::Suspicious => Codes::SUSPICION_SUSPICIOUS,
        Suspicion::Alerted => Codes::SUSPICION_ALERTED,
    }
}

pub fn goal(goal: Goal) -> i32 {
    match goal {
        Goal::Patrol => Codes::GOAL_PATROL,
        Goal::Investigate => Codes::GOAL_INVESTIGATE,
        Goal::Destroy => Codes::GOAL_DESTROY,
        Goal::Objective => Codes::GOAL_OBJECTIVE,
    }
}

pub fn plan(plan: Plan) -> i32 {
    match plan {
        Plan::None => Codes::PLAN_NONE,
        Plan::Assault => Codes::PLAN_ASSAULT,
        Plan::Bound => Codes::PLAN_BOUND,
        Plan::Flank => Codes::PLAN_FLANK,
        Plan::Hold => Codes::PLAN_HOLD,
        Plan::FallBack => Codes::PLAN_FALL_BACK,
        Plan::Sweep => Codes::PLAN_SWEEP,
    }
}

pub fn plan_role(role: PlanRole) -> i32 {
    match role {
        PlanRole::None => Codes::PLAN_ROLE_NONE,
        PlanRole::Assault => Codes::PLAN_ROLE_ASSAULT,
        PlanRole::Covering => Codes::PLAN_ROLE_COVERING,
        PlanRole::Moving => Codes::PLAN_ROLE_MOVING,
        PlanRole::Flanker => Codes::PLAN_ROLE_FLANKER,
        PlanRole::Defender => Codes::PLAN_ROLE_DEFENDER,
        PlanRole::Searcher => Codes::PLAN_ROLE_SEARCHER,
    }
}

pub fn metastate(metastate: Metastate) -> i32 {
    use Situation::{CannotReach, EnemyNotVisible, Plain, UsingCover};
    use Stance::{Active, Passive};
    match metastate {
        None => Codes::METASTATE_NONE,
        Some((Active, Plain)) => Codes::METASTATE_ACTIVE,
        Some((Active, CannotReach)) => Codes::METASTATE_ACTIVE_CANNOT_REACH,
        Some((Active, EnemyNotVisible)) => Codes::METASTATE_ACTIVE_ENEMY_NOT_VISIBLE,
        Some((Active, UsingCover)) => Codes::METASTATE_ACTIVE_USING_COVER,
        Some((Passive, Plain)) => Codes::METASTATE_PASSIVE,
        Some((Passive, CannotReach)) => Codes::METASTATE_PASSIVE_CANNOT_REACH,
        Some((Passive, EnemyNotVisible)) => Codes::METASTATE_PASSIVE_ENEMY_NOT_VISIBLE,
        Some((Passive, UsingCover)) => Codes::METASTATE_PASSIVE_USING_COVER,
    }
}

/// The preset for a difficulty, which for DIFFICULTY_INHERIT is `Some(None)`.
pub fn difficulty(code: i32) -> Option<Option<Preset>> {
    match code {
        Codes::DIFFICULTY_INHERIT => Some(None),
        Codes::DIFFICULTY_EASY => Some(Some(Preset::Easy)),
        Codes::DIFFICULTY_NORMAL => Some(Some(Preset::Normal)),
        Codes::DIFFICULTY_HARD => Some(Some(Preset::Hard)),
        _ => None,
    }
}

pub fn movement(code: i32) -> Option<Movement> {
    match code {
        Codes::MOVEMENT_AUTO => Some(Movement::Auto),
        Codes::MOVEMENT_SLIDE => Some(Movement::Slide),
        Codes::MOVEMENT_GLIDE => Some(Movement::Glide),
        Codes::MOVEMENT_EXTERNAL => Some(Movement::External),
        _ => None,
    }
}

pub fn turning(code: i32) -> Option<Turning> {
    match code {
        Codes::TURNING_ROTATE => Some(Turning::Rotate),
        Codes::TURNING_FLIP => Some(Turning::Flip),
        Codes::TURNING_NONE => Some(Turning::None),
        _ => None,
    }
}

pub fn is_back_and_forth(patrol_mode: i32) -> Option<bool> {
    match patrol_mode {
        Codes::PATROL_LOOP => Some(false),
        Codes::PATROL_BACK_AND_FORTH => Some(true),
        _ => None,
    }
}
