//! What a game sees of a soldier: the little that is worth sending to a client.

use squad_ai_core::{Goal, Metastate, Plan, PlanRole, Posture, Rank, State, Suspicion, UnitStatus};

/// Whether a soldier or a target is on his feet.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Life {
    #[default]
    Alive,
    KnockedOut,
    Dead,
}

#[derive(Clone, Copy, PartialEq)]
pub struct VisibleState {
    pub state: State,
    pub rank: Rank,
    pub suspicion: Suspicion,
    pub goal: Goal,
    pub plan: Plan,
    pub plan_role: PlanRole,
    pub metastate: Metastate,
    pub panicked: bool,
    pub crouching: bool,
    pub reloading: bool,
    pub in_cover: bool,
    pub detection: f32,
    pub awareness: f32,
    /// Its `aim` does not reach a client.
    pub posture: Posture,
}

impl VisibleState {
    /// That of a soldier who has yet to do anything.
    pub fn fresh(rank: Rank) -> Self {
        Self {
            state: State::Patrol,
            rank,
            suspicion: Suspicion::None,
            goal: Goal::Patrol,
            plan: Plan::None,
            plan_role: PlanRole::None,
            metastate: None,
            panicked: false,
            crouching: false,
            reloading: false,
            in_cover: false,
            detection: 0.0,
            awareness: 0.0,
            posture: Posture::default(),
        }
    }

    pub fn of(status: &UnitStatus, posture: Posture) -> Self {
        Self {
            state: status.state,
            rank: status.rank,
            suspicion: status.suspicion,
            goal: status.goal,
            plan: status.plan,
            plan_role: status.plan_role,
            metastate: status.metastate,
            panicked: status.panicked,
            crouching: status.crouching,
            reloading: status.reloading,
            in_cover: status.in_cover,
            detection: status.detection,
            awareness: status.awareness,
            posture,
        }
    }

    pub fn life(self) -> Life {
        match self.state {
            State::Dead => Life::Dead,
            State::KnockedOut => Life::KnockedOut,
            _ => Life::Alive,
        }
    }
}
