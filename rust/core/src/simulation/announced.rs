//! What the game has been told about a unit, so that each change is announced once.

use crate::actions::{ActionState, Activity};
use crate::command::Cause;
use crate::decision::{Arbiter, Controller, Facts, Pursuit};
use crate::{Metastate, Plan, Rank, Rules, Situation, Stance, State, Suspicion, UnitEvent};

#[derive(Clone, Copy)]
pub struct Announced {
    pub state: State,
    pub rank: Rank,
    pub suspicion: Suspicion,
    pub panicked: bool,
    pub crouching: bool,
    pub reloading: bool,
    pub plan: Plan,
    pub metastate: Metastate,
}

impl Announced {
    pub fn new(rank: Rank) -> Self {
        Self {
            state: State::Patrol,
            rank: rank.max(Rank::Private),
            suspicion: Suspicion::None,
            panicked: false,
            crouching: false,
            reloading: false,
            plan: Plan::None,
            metastate: None,
        }
    }

    /// How he stands after a think.
    pub fn update(self, facts: &Facts, arbiter: &Arbiter, actions: &ActionState) -> Self {
        let (me, is_alive) = (facts.me, facts.me.soldier.alive);
        // With none, his pursuit ended in this think, and the next one finds him a new state.
        let state = state(facts, arbiter, actions).unwrap_or(self.state);
        Self {
            state,
            rank: if is_alive {
                me.chart().rank(me.id)
            } else {
                Rank::None
            },
            suspicion: suspicion(facts, state),
            panicked: is_alive && facts.is_panicked(),
            crouching: actions.intent().crouching,
            reloading: actions.weapon().magazine().is_reloading(),
            plan: if is_alive {
                facts.team.part.plan
            } else {
                Plan::None
            },
            metastate: metastate(facts, arbiter, actions),
        }
    }

    /// What to tell a game that last heard `self`.
    pub fn changes_to(self, next: Self) -> impl Iterator<Item = UnitEvent> {
        let (from, to) = (self.state, next.state);
        let events = [
            (from != to).then_some(UnitEvent::StateChanged { from, to }),
            changed(self.rank, next.rank).map(UnitEvent::RankChanged),
            changed(self.suspicion, next.suspicion).map(UnitEvent::SuspicionChanged),
            changed(self.panicked, next.panicked).map(UnitEvent::PanicChanged),
            changed(self.crouching, next.crouching).map(UnitEvent::CrouchChanged),
            changed(self.reloading, next.reloading).map(UnitEvent::ReloadingChanged),
            changed(self.plan, next.plan).map(UnitEvent::PlanChanged),
            changed(self.metastate, next.metastate).map(UnitEvent::MetastateChanged),
        ];
        events.into_iter().flatten()
    }
}

fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
}

fn state(facts: &Facts, arbiter: &Arbiter, actions: &ActionState) -> Option<State> {
    let intent = actions.intent();
    Some(match arbiter.controller() {
        Controller::Dead if facts.me.soldier.knocked_out => State::KnockedOut,
        Controller::Dead => State::Dead,
        Controller::Stunned => State::Stunned,
        Controller::Behavior => State::Behavior,
        Controller::Surrendered => State::Surrendered,
        // It is over in a moment, and he goes back to what he was doing.
        Controller::Hazard => return None,
        _ if intent.activity == Activity::Breaching => State::Attack,
        Controller::Pursuit if facts.rules() == Rules::Flee => State::Flee,
        Controller::Objective | Controller::Order => State::Objective,
        Controller::Pursuit
            if matches!(
                intent.activity,
                Activity::RunningToAlarm | Activity::SoundingAlarm
            ) =>
        {
            State::Engage
        }
        Controller::Pursuit => {
            let pursuit = arbiter.pursuit()?;
            match pursuit.cause {
                Cause::Contact if intent.situation.is_some() => State::Attack,
                Cause::Contact
                    if intent.activity == Activity::Suppressing
                        || matches!(
                            intent.activity,
                            Activity::Withdrawing | Activity::TakingPlace
                        ) =>
                {
                    State::Attack
                }
                _ if facts.perception.dangers().fire.incoming(facts.me).is_some()
                    || intent.situation == Some(Situation::CannotReach) =>
                {
                    State::Engage
                }
                _ if pursuit.is_searching => State::Search,
                Cause::Contact => State::Search,
                Cause::Gunfire => State::Engage,
                Cause::Told if pursuit.report.confirmed => State::Engage,
                Cause::Told | Cause::Hunch => State::Investigate,
            }
        }
        Controller::Game | Controller::OffMap | Controller::Patrol => State::Patrol,
    })
}

fn suspicion(facts: &Facts, state: State) -> Suspicion {
    match state {
        State::Dead | State::KnockedOut => Suspicion::None,
        State::Attack | State::Engage | State::Flee | State::Surrendered => Suspicion::Alerted,
        _ if facts.beliefs().holds_any_threat() => Suspicion::Alerted,
        State::Investigate | State::Search => Suspicion::Suspicious,
        State::Patrol if facts.rules() == Rules::Free => Suspicion::None,
        // He does not go to look, so only his meter shows it.
        _ if facts.perception.detection() >= facts.me.profile.glimpse_threshold => {
            Suspicion::Suspicious
        }
        State::Objective | State::Patrol | State::Stunned | State::Behavior => Suspicion::None,
    }
}

fn metastate(facts: &Facts, arbiter: &Arbiter, actions: &ActionState) -> Metastate {
    if !arbiter.pursuit().is_some_and(Pursuit::is_own_contact) || !facts.rules().allow_fire() {
        return None;
    }
    let stance = if arbiter.controller() == Controller::Pursuit {
        Stance::Active
    } else {
        Stance::Passive
    };
    let cannot_reach = actions.intent().situation == Some(Situation::CannotReach)
        || facts.mission.has_given_up_on_enemy(facts.me.now);
    let situation = if facts.has_cover {
        Situation::UsingCover
    } else if cannot_reach {
        Situation::CannotReach
    } else if arbiter.foe().is_some() {
        Situation::Plain
    } else {
        Situation::EnemyNotVisible
    };
    Some((stance, situation))
}
