//! What the game has been told about a unit, so that each change is announced once.

use glam::Vec3;

use super::patrol::RouteWalk;
use super::{Activity, Controller, Origin};
use crate::mind::Mind;
use crate::{Metastate, Plan, Rank, Situation, Stance, State, Suspicion, Time, UnitEvent};

#[derive(Clone)]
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
    pub glance: Option<(Vec3, Time)>,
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

    /// What to tell a game that last heard `self`.
    pub fn changes_to(&self, next: &Self) -> impl Iterator<Item = UnitEvent> + use<> {
        let (from, to) = (self.state, next.state);
        let events = [
            (from != to).then_some(UnitEvent::StateChanged { from, to }),
            changed(self.rank, next.rank).map(UnitEvent::RankChanged),
            changed(self.suspicion, next.suspicion).map(UnitEvent::SuspicionChanged),
            changed(self.panicked, next.panicked).map(UnitEvent::PanicChanged),
            changed(self.crouching, next.crouching).map(UnitEvent::CrouchChanged),
            changed(self.plan, next.plan).map(UnitEvent::PlanChanged),
            changed(self.metastate, next.metastate).map(UnitEvent::MetastateChanged),
        ];
        events.into_iter().flatten()
    }
}

fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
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

        let (crouching, thought_at) = (self.unit.intent.crouching, self.now);
        let next = Conduct {
            controller,
            state,
            rank,
            suspicion,
            panicked,
            crouching,
            plan,
            metastate,
            thought_at,
            ..self.unit.conduct
        };
        for event in self.unit.conduct.changes_to(&next) {
            self.emit(event);
        }
        self.unit.conduct = next;
    }

    fn state(&self, controller: Controller) -> State {
        match (controller, &self.unit.errand) {
            (Controller::Dead, _) if self.unit.knocked_out => State::KnockedOut,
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
            State::Dead | State::KnockedOut => Suspicion::None,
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
