//! What a man has to say about an event. It comes only from what he believes.

use glam::Vec3;

use super::BarkCue as Cue;
use crate::base::geometry::cheapest;
use crate::{
    BodyId, Callout, ContactView, LinkEvent, MessageKind, MessageView, Plan, PlanRole, Rank,
    Simulation, Source, State, Suspicion, UnitEvent, UnitId,
};

/// A question carries this far.
const TALKING_RANGE: f32 = 20.0;
/// A man knows where an enemy is if he saw him this few seconds ago.
const FRESH: f32 = 1.0;
/// With news of an enemy this few seconds old, he does not wonder aloud what a noise was.
const STILL_ON_HIS_MIND: f32 = 15.0;

/// Something that a man would like to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// The occasion.
    pub cue: Cue,
    /// Who says it.
    pub speaker: UnitId,
    /// The place that it is about, as he believes it.
    pub place: Option<Vec3>,
    /// The enemy whom it is about.
    pub enemy: Option<BodyId>,
    /// The name of the ally whom it is about.
    pub subject: Option<String>,
    /// Whom he is speaking to.
    pub listener: Option<UnitId>,
    /// Whether it goes over the radio.
    pub by_radio: bool,
}

impl Remark {
    /// Said aloud, to nobody in particular.
    pub fn new(cue: Cue, speaker: UnitId, place: Option<Vec3>) -> Self {
        Self {
            cue,
            speaker,
            place,
            enemy: None,
            subject: None,
            listener: None,
            by_radio: false,
        }
    }

    fn about(cue: Cue, speaker: UnitId, contact: &ContactView) -> Self {
        Self {
            enemy: contact.target,
            ..Self::new(cue, speaker, Some(contact.position))
        }
    }

    /// Whether he can still speak, and would still mean it.
    pub(super) fn holds(&self, simulation: &Simulation) -> bool {
        let Some(status) = simulation
            .status(self.speaker)
            .filter(|it| can_speak(it.state))
        else {
            return false;
        };
        let belief = || belief_in(simulation, self.speaker, self.enemy);
        match self.cue {
            Cue::Contact | Cue::HeIsThere => belief().is_some_and(|it| knows(&it)),
            Cue::LostHim | Cue::WhereIsHe => belief().is_some_and(|it| !it.visible),
            Cue::NoIdea => !belief().is_some_and(|it| knows(&it)),
            Cue::Reloading => status.reloading,
            Cue::Flanking => status.plan_role == PlanRole::Flanker,
            Cue::Noise | Cue::Suspicion => {
                status.suspicion != Suspicion::Alerted
                    && !simulation
                        .contacts(self.speaker)
                        .iter()
                        .any(|it| it.confirmed && it.age < STILL_ON_HIS_MIND)
            }
            Cue::GivingUp | Cue::SectorClear | Cue::ReportClear | Cue::RollAnswer => {
                !matches!(status.state, State::Attack | State::Engage | State::Flee)
            }
            _ => true,
        }
    }

    pub(super) fn is_within_earshot_of(&self, other: &Self, simulation: &Simulation) -> bool {
        gap(simulation, self.speaker, other.speaker).is_some_and(|it| it < TALKING_RANGE)
    }

    /// What a man near by says once he has heard this out.
    pub(super) fn answer(&self, simulation: &Simulation) -> Option<Self> {
        if self.cue != Cue::WhereIsHe || !self.holds(simulation) {
            return None;
        }
        let hearers = hearers(simulation, self.speaker);
        let knower = hearers.iter().find_map(|&(man, _)| {
            let belief = belief_in(simulation, man, self.enemy).filter(knows)?;
            Some(Self::about(Cue::HeIsThere, man, &belief))
        });
        let answer = knower.or_else(|| {
            let (nearest, _) = cheapest(hearers, |&(_, distance)| distance)?;
            Some(Self {
                enemy: self.enemy,
                ..Self::new(Cue::NoIdea, nearest, None)
            })
        })?;
        Some(Self {
            listener: Some(self.speaker),
            ..answer
        })
    }
}

pub fn can_speak(state: State) -> bool {
    !matches!(state, State::Dead | State::KnockedOut | State::Stunned)
}

/// What `unit` has to say about an event of his.
pub fn on_event(simulation: &Simulation, unit: UnitId, event: &UnitEvent) -> Vec<Remark> {
    let plain = |cue| Some(Remark::new(cue, unit, None));
    let remark = match event {
        UnitEvent::ContactGained(contact) => Some(Remark::about(Cue::Contact, unit, contact)),
        UnitEvent::ContactLost(contact) => {
            let asks = !hearers(simulation, unit).is_empty();
            let cues = [Cue::LostHim]
                .into_iter()
                .chain(asks.then_some(Cue::WhereIsHe));
            return cues.map(|cue| Remark::about(cue, unit, contact)).collect();
        }
        UnitEvent::SuspicionChanged(Suspicion::Suspicious)
        | UnitEvent::StateChanged {
            to: State::Investigate,
            ..
        } => hunch(simulation, unit),
        UnitEvent::StateChanged {
            from: State::Search | State::Investigate,
            to: State::Patrol,
        } => plain(Cue::GivingUp),
        UnitEvent::PlanChanged(plan) => manoeuvre(simulation, unit, *plan).and_then(plain),
        UnitEvent::PanicChanged(true) => plain(Cue::Panic),
        UnitEvent::BodyFound(body) => Some(Remark {
            subject: simulation.body_name(*body).map(str::to_owned),
            ..Remark::new(Cue::ManDown, unit, None)
        }),
        UnitEvent::Woke(ally) => Some(Remark {
            listener: Some(*ally),
            ..Remark::new(Cue::Woken, unit, None)
        }),
        UnitEvent::Link(_, LinkEvent::Refused) => plain(Cue::Locked),
        UnitEvent::ReinforcementsRequested { position, .. } => Some(Remark {
            by_radio: true,
            ..Remark::new(Cue::Reinforcements, unit, Some(*position))
        }),
        UnitEvent::CalledOut(callout, place) => Some(Remark {
            by_radio: *callout == Callout::Impostor,
            ..Remark::new(of_callout(*callout), unit, Some(*place))
        }),
        UnitEvent::MessageSent(message) if !message.forged => of_message(simulation, message),
        _ => None,
    };
    Vec::from_iter(remark)
}

fn belief_in(simulation: &Simulation, unit: UnitId, enemy: Option<BodyId>) -> Option<ContactView> {
    simulation
        .contacts(unit)
        .into_iter()
        .find(|it| it.target == enemy && it.confirmed)
}

fn knows(contact: &ContactView) -> bool {
    contact.visible || (contact.first_hand && contact.age < FRESH)
}

/// The squadmates who could answer him, and how far off each is.
fn hearers(simulation: &Simulation, speaker: UnitId) -> Vec<(UnitId, f32)> {
    let distance = |man| {
        let distance = gap(simulation, speaker, man)?;
        (distance < TALKING_RANGE && can_speak(simulation.status(man)?.state))
            .then_some((man, distance))
    };
    simulation
        .squadmates(speaker)
        .into_iter()
        .filter_map(distance)
        .collect()
}

fn gap(simulation: &Simulation, a: UnitId, b: UnitId) -> Option<f32> {
    Some((simulation.pose_of(a)?.position).distance(simulation.pose_of(b)?.position))
}

fn hunch(simulation: &Simulation, unit: UnitId) -> Option<Remark> {
    let own = simulation
        .contacts(unit)
        .into_iter()
        .filter(|it| it.first_hand && it.age < FRESH);
    let newest = cheapest(own, |it| it.age)
        .or_else(|| simulation.motive(unit).filter(|it| it.first_hand))?;
    let cue = match newest.source {
        Source::Noise => Cue::Noise,
        Source::Glimpse => Cue::Suspicion,
        _ => return None,
    };
    Some(Remark::new(cue, unit, Some(newest.position)))
}

fn manoeuvre(simulation: &Simulation, unit: UnitId, plan: Plan) -> Option<Cue> {
    match (plan, simulation.status(unit)?.plan_role) {
        (_, PlanRole::Flanker) => Some(Cue::Flanking),
        (Plan::Bound, PlanRole::Moving) => Some(Cue::Advancing),
        (Plan::FallBack, _) => Some(Cue::FallingBack),
        _ => None,
    }
}

fn of_callout(callout: Callout) -> Cue {
    match callout {
        Callout::UnderFire => Cue::UnderFire,
        Callout::Hazard => Cue::Danger,
        Callout::HoldBack => Cue::HoldBack,
        Callout::Rush => Cue::Rush,
        Callout::Reloading => Cue::Reloading,
        Callout::Covering => Cue::Covering,
        Callout::Grenade => Cue::Grenade,
        Callout::CommanderDown => Cue::CommanderDown,
        Callout::Surrender => Cue::Surrender,
        Callout::Hunt => Cue::Hunt,
        Callout::SectorClear => Cue::SectorClear,
        Callout::HuntOver => Cue::GivingUp,
        Callout::Trick => Cue::Trick,
        Callout::Evidence => Cue::Evidence,
        Callout::Alarm => Cue::Alarm,
        Callout::Impostor => Cue::Impostor,
    }
}

/// Routine traffic within a squad is left unsaid.
fn of_message(simulation: &Simulation, message: &MessageView) -> Option<Remark> {
    use MessageKind as Kind;
    let (sender, receiver) = (
        simulation.status(message.sender)?,
        simulation.status(message.receiver)?,
    );
    let between_officers = sender.rank > Rank::Private && receiver.rank > Rank::Private;
    let is_injected = message
        .contact
        .as_ref()
        .is_some_and(|it| it.source == Source::Injected);
    let (cue, by_radio) = match (message.kind, message.is_order, between_officers) {
        (Kind::StatusRequest, _, true) => (Cue::RollCall, true),
        (Kind::Ok, _, true) => (Cue::RollAnswer, true),
        (Kind::EnemySighted, true, true) if is_injected => (Cue::OrderCamera, true),
        (Kind::EnemySighted, true, true) => (Cue::OrderAttack, true),
        (Kind::EnemySighted, true, false) => (Cue::FollowMe, false),
        (Kind::EnemySighted, false, true) => (Cue::ReportContact, true),
        (Kind::PossibleSighting, true, true) => (Cue::OrderCheck, true),
        (Kind::PossibleSighting, true, false) => (Cue::CheckIt, false),
        (Kind::PossibleSighting, false, true) => (Cue::ReportSuspicion, true),
        (Kind::AllClear, _, true) => (Cue::ReportClear, true),
        (Kind::Resume, _, true) => (Cue::StandDown, true),
        (Kind::Hunt, _, true) => (Cue::OrderHunt, true),
        (Kind::Danger, _, true) => (Cue::OrderAvoid, true),
        (Kind::MemberMissing, ..) => (Cue::ReportMissing, true),
        (Kind::MemberDead, ..) => (Cue::ManDown, between_officers),
        (Kind::LeaderDead, ..) => (Cue::LeaderDown, true),
        (Kind::EnemyDead, ..) => (Cue::EnemyDown, between_officers),
        (Kind::Promotion, ..) if message.subject == Some(message.receiver) => {
            (Cue::Promotion, true)
        }
        _ => return None,
    };
    let cue = if by_radio && !sender.radio_working {
        Cue::Jammed
    } else {
        cue
    };
    let is_to_one =
        between_officers && !matches!(cue, Cue::RollCall | Cue::StandDown | Cue::Jammed);
    Some(Remark {
        subject: message
            .subject
            .and_then(|man| simulation.name_of(man))
            .map(str::to_owned),
        listener: (is_to_one || cue == Cue::Promotion).then_some(message.receiver),
        by_radio,
        ..Remark::new(
            cue,
            message.sender,
            message.contact.as_ref().map(|it| it.position),
        )
    })
}
