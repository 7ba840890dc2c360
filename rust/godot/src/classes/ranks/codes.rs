//! Between the core's enums and the ranks' constants.

use godot::builtin::Vector2;
use squad_ai_core::{
    AimReason, Callout, Formation, Goal, Metastate, OrderFailure, Pace, Plan, PlanRole, Preset,
    Rank, Rules, Situation, Stance, State, Suspicion,
};

use super::Private as Codes;
use crate::precision::to_core_2d;
use crate::settings::{Movement, Turning};

/// Defines a function from an enum to its constants, and one back that gives `None` for any other
/// number.
macro_rules! both_ways {
    ($encode:ident, $decode:ident: $kind:ident { $($variant:ident = $code:ident,)* }) => {
        pub fn $encode(value: $kind) -> i32 {
            match value {
                $($kind::$variant => Codes::$code,)*
            }
        }

        pub fn $decode(code: i32) -> Option<$kind> {
            match code {
                $(Codes::$code => Some($kind::$variant),)*
                _ => None,
            }
        }
    };
}

both_ways!(state, to_state: State {
    Patrol = STATE_PATROL,
    Investigate = STATE_INVESTIGATE,
    Engage = STATE_ENGAGE,
    Attack = STATE_ATTACK,
    Search = STATE_SEARCH,
    Objective = STATE_OBJECTIVE,
    Dead = STATE_DEAD,
    KnockedOut = STATE_KNOCKED_OUT,
    Flee = STATE_FLEE,
    Stunned = STATE_STUNNED,
    Behavior = STATE_BEHAVIOR,
    Surrendered = STATE_SURRENDERED,
});

both_ways!(aim_reason, to_aim_reason: AimReason {
    None = AIM_NONE,
    Watching = AIM_WATCHING,
    Disturbance = AIM_DISTURBANCE,
    Expected = AIM_EXPECTED,
    Suppressing = AIM_SUPPRESSING,
    Throwing = AIM_THROWING,
    Target = AIM_TARGET,
});

both_ways!(rank, to_rank: Rank {
    None = RANK_NONE,
    Private = RANK_PRIVATE,
    Leader = RANK_LEADER,
    Commander = RANK_COMMANDER,
});

both_ways!(suspicion, to_suspicion: Suspicion {
    None = SUSPICION_NONE,
    Suspicious = SUSPICION_SUSPICIOUS,
    Alerted = SUSPICION_ALERTED,
});

both_ways!(goal, to_goal: Goal {
    Patrol = GOAL_PATROL,
    Investigate = GOAL_INVESTIGATE,
    Destroy = GOAL_DESTROY,
    Objective = GOAL_OBJECTIVE,
});

both_ways!(plan, to_plan: Plan {
    None = PLAN_NONE,
    Assault = PLAN_ASSAULT,
    Bound = PLAN_BOUND,
    Flank = PLAN_FLANK,
    Hold = PLAN_HOLD,
    FallBack = PLAN_FALL_BACK,
    Sweep = PLAN_SWEEP,
    Custom = PLAN_CUSTOM,
    Siege = PLAN_SIEGE,
    Rush = PLAN_RUSH,
});

both_ways!(plan_role, to_plan_role: PlanRole {
    None = PLAN_ROLE_NONE,
    Assault = PLAN_ROLE_ASSAULT,
    Covering = PLAN_ROLE_COVERING,
    Moving = PLAN_ROLE_MOVING,
    Flanker = PLAN_ROLE_FLANKER,
    Defender = PLAN_ROLE_DEFENDER,
    Searcher = PLAN_ROLE_SEARCHER,
});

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

pub fn to_metastate(code: i32) -> Metastate {
    use Situation::{CannotReach, EnemyNotVisible, Plain, UsingCover};
    let of_stance =
        |stance| [Plain, CannotReach, EnemyNotVisible, UsingCover].map(|it| (stance, it));
    let mut all = [Stance::Active, Stance::Passive]
        .into_iter()
        .flat_map(of_stance);
    all.find(|&it| metastate(Some(it)) == code)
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

pub fn callout(callout: Callout) -> i32 {
    match callout {
        Callout::UnderFire => Codes::CALLOUT_UNDER_FIRE,
        Callout::Hazard => Codes::CALLOUT_DANGER,
        Callout::HoldBack => Codes::CALLOUT_HOLD_BACK,
        Callout::Rush => Codes::CALLOUT_RUSH,
        Callout::Reloading => Codes::CALLOUT_RELOADING,
        Callout::Covering => Codes::CALLOUT_COVERING,
        Callout::Grenade => Codes::CALLOUT_GRENADE,
        Callout::CommanderDown => Codes::CALLOUT_COMMANDER_DOWN,
        Callout::Surrender => Codes::CALLOUT_SURRENDER,
        Callout::Hunt => Codes::CALLOUT_HUNT,
        Callout::SectorClear => Codes::CALLOUT_SECTOR_CLEAR,
        Callout::HuntOver => Codes::CALLOUT_HUNT_OVER,
        Callout::Trick => Codes::CALLOUT_TRICK,
        Callout::Evidence => Codes::CALLOUT_EVIDENCE,
        Callout::Alarm => Codes::CALLOUT_ALARM,
        Callout::Impostor => Codes::CALLOUT_IMPOSTOR,
    }
}

pub fn failure(failure: OrderFailure) -> i32 {
    match failure {
        OrderFailure::Unreachable => Codes::ORDER_FAILURE_UNREACHABLE,
        OrderFailure::OutOfBounds => Codes::ORDER_FAILURE_OUT_OF_BOUNDS,
        OrderFailure::Blocked => Codes::ORDER_FAILURE_BLOCKED,
        OrderFailure::Fallen => Codes::ORDER_FAILURE_FALLEN,
        OrderFailure::Lost => Codes::ORDER_FAILURE_LOST,
    }
}

/// Like the next three, it gives `Some(None)` for the constant that inherits.
pub fn rules(code: i32) -> Option<Option<Rules>> {
    Some(Some(match code {
        Codes::ENGAGEMENT_INHERIT => return Some(None),
        Codes::ENGAGEMENT_FREE => Rules::Free,
        Codes::ENGAGEMENT_ON_THE_MOVE => Rules::OnTheMove,
        Codes::ENGAGEMENT_RETURN_FIRE => Rules::ReturnFire,
        Codes::ENGAGEMENT_HOLD_FIRE => Rules::HoldFire,
        Codes::ENGAGEMENT_FLEE => Rules::Flee,
        _ => return None,
    }))
}

pub fn formation(code: i32, offsets: &[Vector2]) -> Option<Option<Formation>> {
    Some(Some(match code {
        Codes::FORMATION_INHERIT => return Some(None),
        Codes::FORMATION_AUTO => Formation::Automatic,
        Codes::FORMATION_COLUMN => Formation::Column,
        Codes::FORMATION_WEDGE => Formation::Wedge,
        Codes::FORMATION_LINE => Formation::Line,
        Codes::FORMATION_RING => Formation::Ring,
        Codes::FORMATION_CUSTOM => {
            Formation::Offsets(offsets.iter().copied().map(to_core_2d).collect())
        }
        _ => return None,
    }))
}

pub fn pace(code: i32) -> Option<Option<Option<Pace>>> {
    Some(Some(match code {
        Codes::PACE_INHERIT => return Some(None),
        Codes::PACE_AUTO => None,
        Codes::PACE_SNEAK => Some(Pace::Sneak),
        Codes::PACE_WALK => Some(Pace::Walk),
        Codes::PACE_RUN => Some(Pace::Run),
        _ => return None,
    }))
}

pub fn crouches(stance: i32) -> Option<Option<bool>> {
    match stance {
        Codes::STANCE_INHERIT => Some(None),
        Codes::STANCE_UPRIGHT => Some(Some(false)),
        Codes::STANCE_CROUCHED => Some(Some(true)),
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
