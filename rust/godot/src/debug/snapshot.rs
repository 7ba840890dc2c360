//! From the simulation's views to the plain words and places of a frame.

use slotmap::Key;
use squad_ai_core::glam::{Vec2, Vec3Swizzles};
use squad_ai_core::{
    Claim, ContactView, GroundPolygon, MessageKind, MessageView, Plan, Rank, Simulation, Source,
    UnitId, UnitStatus, Vec3,
};

use super::frame::{Belief, Frame, GONE, Id, Incident, Moment, Topic, Unit};

/// Keeps a packet within the size that the engine's debugger will carry.
const MOST_TRIANGLES: usize = 150_000;

pub fn id(unit: UnitId) -> Id {
    unit.data().as_ffi()
}

pub fn frame(simulation: &Simulation, time: Moment, targets: Vec<Vec3>) -> Frame {
    Frame {
        time,
        units: (simulation.units().filter_map(|id| unit(simulation, id))).collect(),
        targets: targets.into_iter().map(Vec3::xz).collect(),
    }
}

pub fn triangles(regions: Vec<Option<Vec<GroundPolygon>>>) -> Vec<Vec2> {
    let fans = regions
        .iter()
        .flatten()
        .flatten()
        .flat_map(|GroundPolygon { corners, .. }| {
            (2..corners.len()).map(|index| [corners[0], corners[index - 1], corners[index]])
        });
    fans.take(MOST_TRIANGLES).flatten().map(Vec3::xz).collect()
}

fn unit(simulation: &Simulation, unit: UnitId) -> Option<Unit> {
    let status = simulation.status(unit)?;
    let incidents = simulation
        .incidents(unit)
        .into_iter()
        .map(|incident| Incident {
            belief: belief(simulation, &incident.contact),
            helpers: incident.helpers.into_iter().map(id).collect(),
        });
    Some(Unit {
        id: id(unit),
        name: name(simulation, unit).to_owned(),
        superior: status.acting_superior.map(id),
        state: status.state,
        awareness: status.awareness,
        pose: (simulation.pose_of(unit)).map(|pose| (pose.position.xz(), pose.facing.xz())),
        path: (simulation.path_ahead(unit).into_iter().map(Vec3::xz)).collect(),
        explanation: simulation.explain(unit),
        summary: summary(&status, simulation.claim_on(unit)),
        beliefs: beliefs(simulation, unit),
        incidents: incidents.collect(),
        whereabouts: whereabouts(simulation, unit),
    })
}

/// Only the likeliest places, since the editor keeps a history of these for every searcher.
fn whereabouts(simulation: &Simulation, unit: UnitId) -> Vec<(Vec2, f32)> {
    const MOST_PLACES: usize = 200;
    let mut chances = simulation.whereabouts(unit);
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    let likely = chances
        .into_iter()
        .take(MOST_PLACES)
        .filter(|&(_, chance)| chance > 0.1);
    likely.map(|(place, chance)| (place.xz(), chance)).collect()
}

fn name(simulation: &Simulation, unit: UnitId) -> &str {
    simulation.name_of(unit).unwrap_or(GONE)
}

fn summary(status: &UnitStatus, claim: Option<(&Claim, bool)>) -> String {
    let rank = match status.rank {
        Rank::None => return String::new(),
        Rank::Private => "Private",
        Rank::Leader => "Squad leader",
        Rank::Commander => "Commander",
    };
    let (plan, role) = (status.plan, status.plan_role);
    let parts = [
        Some(rank.to_owned()),
        Some(format!("goal: {:?}", status.goal)),
        (plan != Plan::None).then(|| format!("plan: {plan:?} ({role:?})")),
        claim.map(|(Claim { name, level }, has_control)| {
            let standing = if has_control {
                "in control"
            } else {
                "outranked"
            };
            format!("behaviour: {name} ({level:?}, {standing})")
        }),
        status.slot.map(|slot| format!("slot {slot}")),
        (status.detection > 0.0).then(|| format!("sight meter {:.0}%", status.detection * 100.0)),
        status.in_cover.then(|| "in cover".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// What he is acting on comes first, so that the witness in his explanation can be followed even
/// after newer word has come by another route.
fn beliefs(simulation: &Simulation, unit: UnitId) -> Vec<Belief> {
    let mut contacts = simulation.contacts(unit);
    let mut earlier = None;
    if let Some(motive) = simulation.motive(unit) {
        let is_motive = |it: &ContactView| {
            (it.target, it.witness, &it.relays) == (motive.target, motive.witness, &motive.relays)
        };
        match contacts.iter().position(is_motive) {
            Some(index) => contacts[..=index].rotate_right(1),
            None => {
                let subject = format!("{}, earlier", subject(simulation, &motive));
                earlier = Some(Belief {
                    subject,
                    ..belief(simulation, &motive)
                });
            }
        }
    }
    let present = contacts.iter().map(|contact| belief(simulation, contact));
    earlier.into_iter().chain(present).collect()
}

fn belief(simulation: &Simulation, contact: &ContactView) -> Belief {
    let deed = match contact.source {
        _ if contact.forged => "is said by a thief to have seen it",
        Source::Evidence => "noticed it",
        Source::Trick => "worked it out",
        Source::Sight if contact.visible && contact.first_hand => "sees it",
        Source::Sight => "saw it",
        Source::Glimpse => "glimpsed it",
        Source::Noise => "heard it",
        Source::Hit => "was hit",
        Source::Body => "found it",
        Source::Silence => "got no answer",
        Source::Injected => "reported it",
        Source::Fire => "came under fire",
        Source::Sense => &format!(
            "sensed it by {}",
            contact.sense.as_deref().unwrap_or_default()
        ),
    };
    Belief {
        subject: subject(simulation, contact).to_owned(),
        deed: deed.to_owned(),
        place: contact.position.xz(),
        witness: contact.witness.map(id),
        relays: contact.relays.iter().copied().map(id).collect(),
        age: contact.age,
        confidence: contact.confidence,
    }
}

pub fn subject<'a>(simulation: &'a Simulation, contact: &ContactView) -> &'a str {
    let known = contact.target.and_then(|body| simulation.body_name(body));
    known.unwrap_or(match contact.source {
        Source::Sight => "an enemy",
        Source::Glimpse | Source::Injected | Source::Sense => "something",
        Source::Noise => "a noise",
        Source::Hit | Source::Fire => "an attacker",
        Source::Body => "a body",
        Source::Silence => "a silence",
        Source::Evidence => "something amiss",
        Source::Trick => "a trickster",
    })
}

pub fn topic(kind: MessageKind) -> Topic {
    use MessageKind::*;
    match kind {
        EnemySighted | PossibleSighting | Hunt => Topic::Sighting,
        MemberMissing | MemberDead | LeaderDead | Promotion | Danger => Topic::Loss,
        EnemyDead | AllClear | Resume | SectorClear => Topic::StandDown,
        StatusRequest | Ok | Searched => Topic::RollCall,
    }
}

pub fn words(simulation: &Simulation, message: &MessageView) -> String {
    let heading = match message.kind {
        MessageKind::StatusRequest => return "Status request".to_owned(),
        MessageKind::Ok => return format!("OK, strength {}", message.strength),
        MessageKind::EnemySighted => "Enemy sighted",
        MessageKind::PossibleSighting => "Possible sighting",
        MessageKind::EnemyDead => "Enemy dead",
        MessageKind::MemberMissing => "Member missing",
        MessageKind::LeaderDead => "Leader dead",
        MessageKind::AllClear => "All clear",
        MessageKind::Resume => "Resume",
        MessageKind::MemberDead => "Member dead",
        MessageKind::Promotion => "Promotion",
        MessageKind::Danger => "Danger",
        MessageKind::Hunt => "Hunt",
        MessageKind::Searched => "Ground searched",
        MessageKind::SectorClear => "Sector clear",
    };
    let about = (message.subject.map(|unit| name(simulation, unit)))
        .or_else(|| Some(subject(simulation, message.contact.as_ref()?)));
    let about = about.map_or_else(String::new, |about| format!(": {about}"));
    let order = if message.is_order { " (order)" } else { "" };
    format!("{heading}{about}{order}")
}
