//! What the game has been told about a unit, so that each change is announced once.

use glam::Vec3;

use super::patrol::RouteWalk;
use super::{Activity, Controller, Origin};
use crate::mind::Mind;
use crate::{Metastate, Plan, Rank, Situation, Stance, State, Suspicion, Time, UnitEvent};

pub struct Conduct {
    pub controller: Controller,
    pub state: State,
    pub rank: Rank,
    pub suspicion: Suspicion,
    pub panicked: bool,
    pub crouching: bool,
    pub plan: Plan,
    pub metastate: Metastate,
    pub thought_at: Time,
    pub(super) glance: Option<(Vec3, Time)>,
    /// His place on a route of his own, if he has one apart from his squad's.
    pub(super) own_route: RouteWalk,
}

impl Conduct {
    pub fn new(rank: Rank) -> Self {
        Self {
            controller: Controller::Patrol,
            state: State::Patrol,
            rank,
            suspicion: Suspicion::None,
            panicked: false,
            crouching: false,
            plan: Plan::None,
            metastate: None,
            thought_at: 0.0,
            glance: None,
            own_route: RouteWalk::default(),
        }
    }
}

/// Stores a value, and returns it if it differs from the last.
fn changed<T: Copy + PartialEq>(shown: &mut T, value: T) -> Option<T> {
    (std::mem::replace(shown, value) != value).then_some(value)
}

impl Mind<'_> {
    pub(super) fn publish(&mut self, controller: Controller) {
        let (state, metastate) = (self.state(controller), self.metastate(controller));
        let suspicion = self.suspicion(state);
        let alive = self.unit.alive;
        let rank = if alive {
            self.shared.chart.rank(self.id)
        } else {
            Rank::None
        };
        let panicked = alive && self.is_panicked();
        let plan = if alive {
            self.unit.team.part.plan
        } else {
            Plan::None
        };

        let conduct = &mut self.unit.conduct;
        (conduct.controller, conduct.thought_at) = (controller, self.now);
        let from = conduct.state;
        let events = [
            changed(&mut conduct.state, state).map(|to| UnitEvent::StateChanged { from, to }),
            changed(&mut conduct.rank, rank).map(UnitEvent::RankChanged),
            changed(&mut conduct.suspicion, suspicion).map(UnitEvent::SuspicionChanged),
            changed(&mut conduct.panicked, panicked).map(UnitEvent::PanicChanged),
            changed(&mut conduct.crouching, self.unit.intent.crouching)
                .map(UnitEvent::CrouchChanged),
            changed(&mut conduct.plan, plan).map(UnitEvent::PlanChanged),
            changed(&mut conduct.metastate, metastate).map(UnitEvent::MetastateChanged),
        ];
        for event in events.into_iter().flatten() {
            self.emit(event);
        }
    }

    fn state(&self, controller: Controller) -> State {
        match (controller, &self.unit.errand) {
            (Controller::Dead, _) => State::Dead,
            _ if self.unit.intent.activity == Activity::Breaching => State::Attack,
            (Controller::Objective | Controller::Order, _) => State::Objective,
            (Controller::Errand, Some(errand)) => match errand.origin {
                Origin::Contact if self.unit.intent.situation.is_some() => State::Attack,
                _ if errand.search.is_some() => State::Search,
                Origin::Contact => State::Search,
                Origin::Fight => State::Engage,
                Origin::Order if errand.report.confirmed => State::Engage,
                Origin::Order | Origin::Hunch => State::Investigate,
            },
            // His errand ended in this think; the next one finds him a new state.
            (Controller::Errand, None) => self.unit.conduct.state,
            (Controller::Game | Controller::OffMap | Controller::Patrol, _) => State::Patrol,
        }
    }

    fn suspicion(&self, state: State) -> Suspicion {
        let has_noticed = self.unit.meters.fullest() >= self.profile.glimpse_threshold;
        match state {
            State::Dead => Suspicion::None,
            State::Attack | State::Engage => Suspicion::Alerted,
            _ if self
                .unit
                .beliefs
                .contacts()
                .any(|c| c.held && c.is_threat()) =>
            {
                Suspicion::Alerted
            }
            State::Investigate | State::Search => Suspicion::Suspicious,
            State::Objective if has_noticed => Suspicion::Suspicious,
            State::Objective | State::Patrol => Suspicion::None,
        }
    }

    fn metastate(&self, controller: Controller) -> Metastate {
        if !self.has_own_contact() {
            return None;
        }
        let stance = if controller == Controller::Errand {
            Stance::Active
        } else {
            Stance::Passive
        };
        let situation = if self.unit.cover.spot().is_some() {
            Situation::UsingCover
        } else if self.unit.intent.situation == Some(Situation::CannotReach)
            || self.now < self.unit.mission.cannot_reach_until
        {
            Situation::CannotReach
        } else if self.unit.weapon.foe.is_some() {
            Situation::Plain
        } else {
            Situation::EnemyNotVisible
        };
        Some((stance, situation))
    }
}
