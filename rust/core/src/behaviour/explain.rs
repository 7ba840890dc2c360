//! A plain sentence or two on what a unit is doing, why, and how he knows.

use super::{Activity, Controller, Errand, Origin};
use crate::ids::since;
use crate::mind::Shared;
use crate::movement::Progress;
use crate::unit::Unit;
use crate::{BodyId, Order, Source, Stance, UnitId};

pub fn explain(
    id: UnitId,
    unit: &Unit,
    shared: &Shared,
    name_of: impl Fn(BodyId) -> String,
) -> String {
    let name = &unit.spec.name;
    let teller = Teller { id, unit, shared };
    let reason = match (unit.conduct.controller, &unit.errand) {
        (Controller::Dead, _) if unit.knocked_out => return format!("{name} is knocked out."),
        (Controller::Dead, _) => return format!("{name} is dead."),
        (Controller::Game, _) => return format!("{name} is under the game's control."),
        (Controller::OffMap, _) => return teller.off_map(),
        (Controller::Errand, Some(errand)) => teller.provenance(errand, name_of),
        (Controller::Errand, None) => "his search found nothing".into(),
        (Controller::Objective, _) => teller.objective(),
        (Controller::Order, _) => teller.order().into(),
        (Controller::Patrol, _) if unit.intent.activity == Activity::AtPost => {
            "he has no route and nothing else calls for him".into()
        }
        (Controller::Patrol, _) => "nothing else calls for him".into(),
    };
    let mut text = format!(
        "{name} is {} because {reason}.",
        phrase(unit.intent.activity)
    );
    if let Some(remark) = teller.hindrance() {
        text = format!("{text} {remark}");
    }
    text
}

struct Teller<'a> {
    id: UnitId,
    unit: &'a Unit,
    shared: &'a Shared,
}

impl Teller<'_> {
    fn name(&self, unit: UnitId) -> &str {
        self.shared
            .chart
            .seat(unit)
            .map_or("someone now gone", |seat| &seat.name)
    }

    fn off_map(&self) -> String {
        let open = self.unit.desk.incidents.len();
        let name = &self.unit.spec.name;
        format!("{name} has no body, so he commands from off the map. Open incidents: {open}.")
    }

    fn provenance(&self, errand: &Errand, name_of: impl Fn(BodyId) -> String) -> String {
        let report = &errand.report;
        let witness = match report.witness {
            Some(witness) if witness == self.id => "he",
            Some(witness) => self.name(witness),
            None => "a camera",
        };
        let target = report.body().map_or_else(|| "something".into(), name_of);
        let age = since(report.time, self.shared.now);
        let is_current = age < 1.0;
        let deed = match report.source {
            Source::Sight if is_current && witness == "he" => format!("sees {target}"),
            Source::Sight => format!("saw {target}"),
            Source::Injected => format!("reported {target}"),
            Source::Glimpse => "glimpsed something".into(),
            Source::Noise if errand.origin == Origin::Fight => "heard an ally fighting".into(),
            Source::Noise => "heard a noise".into(),
            Source::Hit => "was hit by someone unseen".into(),
            Source::Body => "found a body".into(),
            Source::Silence => "got no answer to a roll call".into(),
        };
        let when = if is_current {
            String::new()
        } else {
            format!(" {age:.0} s ago")
        };
        let relays: Vec<&str> = report
            .relays
            .iter()
            .map(|&relay| self.name(relay))
            .collect();
        let route = match relays.as_slice() {
            [] if witness == "he" => String::new(),
            [] => " and told him".into(),
            _ => format!(", and word came through {}", relays.join(", then ")),
        };
        format!("{witness} {deed}{when}{route}")
    }

    fn objective(&self) -> String {
        let mission = &self.unit.mission;
        let objective = mission
            .objective
            .and_then(|id| self.shared.objectives.get(id));
        let name = objective.map_or("his objective", |objective| &objective.spec.name);
        let job = match mission.duty.as_ref().map(|duty| duty.slot) {
            Some(Some(0)) => format!("he holds the primary role at {name}"),
            Some(Some(slot)) => format!("he holds secondary role {slot} at {name}"),
            Some(None) => format!("he is queueing for a role at {name}"),
            None => format!("his objective is {name}"),
        };
        match self.unit.conduct.metastate {
            Some((Stance::Passive, _)) if mission.is_sole_survivor() => {
                format!("{job}, and as the last man he will not turn aside to fight")
            }
            Some((Stance::Passive, _)) => format!("{job}, and he may not break off to fight"),
            _ => job,
        }
    }

    fn order(&self) -> &'static str {
        match self.unit.order.as_ref().map(|standing| standing.order) {
            Some(Order::GoTo(_)) => "the game ordered him to a place",
            Some(Order::Follow(_)) => "the game ordered him to follow",
            Some(Order::Attack(_)) => "the game ordered an attack",
            Some(Order::Hold) | None => "the game ordered him to hold",
        }
    }

    /// Why he stands still when he should not, or else what is wrong with him.
    fn hindrance(&self) -> Option<&'static str> {
        let (unit, navigator) = (self.unit, &self.unit.navigator);
        let remarks = [
            (
                navigator.lacks_mesh,
                "He stands still until there is a navigation mesh to walk on.",
            ),
            (
                navigator.progress() == Progress::Unreachable,
                "He stands still because no path gets any nearer.",
            ),
            (
                navigator.progress() == Progress::Stuck,
                "He stands still because something blocks his way.",
            ),
            (unit.gait.is_giving_way(), "He is letting an ally pass."),
            (
                unit.conduct.panicked,
                "He is in panic over his leader's death.",
            ),
            (!unit.radio_working, "His radio is not working."),
        ];
        remarks
            .into_iter()
            .find(|&(applies, _)| applies)
            .map(|(_, remark)| remark)
    }
}

fn phrase(activity: Activity) -> &'static str {
    match activity {
        Activity::AtPost => "standing post",
        Activity::ReturningToPost => "returning to his post",
        Activity::WalkingRoute => "patrolling",
        Activity::PausingOnRoute => "waiting at a waypoint of his patrol",
        Activity::KeepingFormation => "keeping formation with his squad",
        Activity::Listening => "stopping to look and listen",
        Activity::Approaching => "on his way to the spot",
        Activity::Searching => "searching",
        Activity::LookingAround => "pausing in his search to look round",
        Activity::Closing => "closing in to attack",
        Activity::Attacking => "standing to attack",
        Activity::Sidestepping => "moving for a clear shot",
        Activity::StakingOut => "lying in wait",
        Activity::Cowering => "cowering",
        Activity::Wandering => "looking for a way to an enemy he cannot reach",
        Activity::Flanking => "going round the flank",
        Activity::FallingBack => "falling back",
        Activity::MovingToCover => "running for cover",
        Activity::FiringFromCover => "fighting from cover",
        Activity::Hiding => "keeping his head down in cover",
        Activity::Breaching => "attacking an obstacle in his way",
        Activity::Travelling => "on the move",
        Activity::ShutOut => "standing by, unable to take part,",
        Activity::Holding => "holding his position",
        Activity::Escorting => "keeping close",
        Activity::Sweeping => "sweeping the level for enemies",
        Activity::Waiting => "waiting",
        Activity::Working => "working",
        Activity::Guarding => "standing guard",
        Activity::Acting => "waiting for the game to finish an action",
    }
}
