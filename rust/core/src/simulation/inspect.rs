//! Reading the simulation. Nothing here changes it.

use glam::Vec3;

use super::Simulation;
use crate::behaviour::{Activity, Controller, explain};
use crate::movement::Progress;
use crate::unit::Unit;
use crate::{
    BodyId, Census, ContactView, Faction, Goal, IncidentView, ObjectiveId, ObjectiveStatus, Order,
    PlanRole, Pose, Refusal, Time, UnitId, UnitStatus,
};

/// A man who is stopped further from a trigger than this may only be waiting for a door to open.
const RIGHT_UP_TO: f32 = 2.5;

impl Simulation {
    /// Game time.
    pub fn now(&self) -> Time {
        self.shared.now
    }

    /// Every unit, living or dead.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.units.keys()
    }

    /// What explanations call a unit. A dead man's name outlasts him for a while.
    pub fn name_of(&self, unit: UnitId) -> Option<&str> {
        self.shared.chart.seat(unit).map(|seat| seat.name.as_str())
    }

    /// The report that a unit is acting on, which may be older than what he now believes.
    pub fn motive(&self, id: UnitId) -> Option<ContactView> {
        let unit = self.units.get(id)?;
        let errand = unit.errand.as_ref()?;
        let is_on_it = unit.conduct.controller == Controller::Errand;
        is_on_it.then(|| errand.report.view(id, &unit.spec.profile, self.shared.now))
    }

    /// Where a unit's body is.
    pub fn pose_of(&self, unit: UnitId) -> Option<Pose> {
        self.pose_of_body(self.units.get(unit)?)
    }

    /// What explanations call a body.
    pub fn body_name(&self, body: BodyId) -> Option<&str> {
        self.bodies.get(body).map(|body| body.spec.name.as_str())
    }

    /// A unit at a glance.
    pub fn status(&self, id: UnitId) -> Option<UnitStatus> {
        let (unit, chart) = (self.units.get(id)?, &self.shared.chart);
        let conduct = &unit.conduct;
        let squad_leader = chart
            .squad_of(id)
            .and_then(|squad| squad.leader)
            .filter(|&leader| self.is_alive(leader));
        Some(UnitStatus {
            state: conduct.state,
            rank: if unit.alive {
                chart.rank(id)
            } else {
                conduct.rank
            },
            awareness: unit.awareness.level(),
            detection: unit.meters.fullest(),
            suspicion: conduct.suspicion,
            aggression: unit.morale.aggression,
            hiding: unit.morale.hiding,
            stealth: unit.morale.stealth,
            panicked: conduct.panicked,
            following_orders: !matches!(conduct.controller, Controller::Errand | Controller::Dead),
            crouching: conduct.crouching,
            in_cover: unit.cover.is_reached(),
            cover: unit.cover.spot(),
            radio_working: unit.alive && unit.radio_working,
            attack_target: unit.weapon.target().or(unit.weapon.foe),
            destination: unit.navigator.destination(),
            acting_superior: chart
                .officers_above(id)
                .find(|&officer| unit.alive && self.is_alive(officer)),
            squad_leader,
            squad_centre: unit.team.centre,
            goal: goal_of(squad_leader.map_or(unit, |leader| &self.units[leader])),
            plan: conduct.plan,
            plan_role: if unit.alive {
                unit.team.part.role
            } else {
                PlanRole::None
            },
            metastate: conduct.metastate,
            objective: unit
                .mission
                .objective
                .filter(|_| unit.alive && unit.order.is_none()),
            slot: unit.mission.duty.as_ref().and_then(|duty| duty.slot),
        })
    }

    /// What a unit believes, most trusted first.
    pub fn contacts(&self, id: UnitId) -> Vec<ContactView> {
        let Some(unit) = self.units.get(id) else {
            return Vec::new();
        };
        let views = unit
            .beliefs
            .contacts()
            .map(|contact| contact.view(id, &unit.spec.profile, self.shared.now));
        let mut contacts: Vec<ContactView> = views.collect();
        contacts.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        contacts
    }

    /// What a unit is doing, why, and how he knows.
    pub fn explain(&self, id: UnitId) -> String {
        let name_of = |body| {
            self.bodies
                .get(body)
                .map_or("an enemy", |body| &body.spec.name)
                .to_owned()
        };
        self.units
            .get(id)
            .map(|unit| explain(id, unit, &self.shared, name_of))
            .unwrap_or_default()
    }

    /// His direct, living subordinates.
    pub fn subordinates(&self, id: UnitId) -> Vec<UnitId> {
        let chart = &self.shared.chart;
        let led = chart.squad_led_by(id).filter(|_| self.is_alive(id));
        let below = led.into_iter().flat_map(|squad| {
            let leaders = squad
                .children
                .iter()
                .filter_map(|&child| chart.squad(child)?.leader);
            squad.privates.iter().copied().chain(leaders)
        });
        below.filter(|&unit| self.is_alive(unit)).collect()
    }

    /// The other living members of his squad, its leader included.
    pub fn squadmates(&self, id: UnitId) -> Vec<UnitId> {
        let members = self
            .shared
            .chart
            .squad_of(id)
            .into_iter()
            .flat_map(|squad| squad.members());
        members
            .filter(|&unit| unit != id && self.is_alive(unit))
            .collect()
    }

    /// The incidents that an officer has open.
    pub fn incidents(&self, officer: UnitId) -> Vec<IncidentView> {
        let Some(unit) = self.units.get(officer) else {
            return Vec::new();
        };
        let views = unit.desk.incidents.iter().map(|incident| IncidentView {
            contact: incident
                .report
                .view(officer, &unit.spec.profile, self.shared.now),
            helpers: incident
                .helpers()
                .filter_map(|squad| self.shared.chart.leader_of(squad))
                .collect(),
        });
        views.collect()
    }

    /// The corners that he has yet to pass.
    pub fn path_ahead(&self, unit: UnitId) -> Vec<Vec3> {
        self.units
            .get(unit)
            .map(|unit| unit.navigator.corners().collect())
            .unwrap_or_default()
    }

    /// A unit's sight meter for one target, 0 to 1.
    pub fn detection_by(&self, unit: UnitId, target: BodyId) -> f32 {
        self.units
            .get(unit)
            .map_or(0.0, |unit| unit.meters.fill_of(target))
    }

    /// The fullest sight meter that anyone has on a target, 0 to 1.
    pub fn detection_of(&self, target: BodyId) -> f32 {
        self.units
            .values()
            .map(|unit| unit.meters.fill_of(target))
            .fold(0.0, f32::max)
    }

    /// Whether a body has died or been knocked out. A load may change that.
    pub fn has_fallen(&self, body: BodyId) -> bool {
        self.bodies.get(body).is_some_and(|body| !body.is_alive())
    }

    /// Whether two factions are enemies.
    pub fn is_hostile(&self, a: Faction, b: Faction) -> bool {
        self.shared.factions.are_hostile(a, b)
    }

    /// An objective at a glance.
    pub fn objective_status(&self, objective: ObjectiveId) -> Option<ObjectiveStatus> {
        self.shared
            .objectives
            .get(objective)
            .map(|objective| objective.status())
    }

    /// The triggers that a man has come right up to in vain, which is a fault in the level.
    pub fn refusals(&self) -> impl Iterator<Item = (ObjectiveId, Refusal)> + '_ {
        let is_shut_out = |unit: &&Unit| {
            unit.intent.activity == Activity::ShutOut
                && unit.navigator.progress() != Progress::Stuck
        };
        self.units.values().filter(is_shut_out).filter_map(|unit| {
            let id = unit
                .mission
                .objective
                .filter(|_| unit.mission.duty.is_none())?;
            let objective = self.shared.objectives.get(id)?;
            let refusal = match objective.side() {
                Some(side) if side != unit.spec.faction => Refusal::WrongFaction,
                _ => Refusal::OutOfReach,
            };
            (objective.spec.position.distance(unit.pose.position) < RIGHT_UP_TO)
                .then_some((id, refusal))
        })
    }

    /// How much the simulation holds.
    pub fn census(&self) -> Census {
        Census {
            units: self.units.len(),
            squads: self.shared.chart.squad_count(),
            incidents: self
                .units
                .values()
                .map(|unit| unit.desk.incidents.len())
                .sum(),
            messages: self.shared.radio.len(),
            queries: self.shared.queries.len(),
            reservations: self.shared.reservations.len(),
            slots: self
                .shared
                .objectives
                .values()
                .map(|objective| objective.places_taken())
                .sum(),
        }
    }

    fn is_alive(&self, unit: UnitId) -> bool {
        self.units.get(unit).is_some_and(|unit| unit.alive)
    }
}

fn goal_of(leader: &Unit) -> Goal {
    let attacks = leader
        .order
        .as_ref()
        .is_some_and(|standing| matches!(standing.order, Order::Attack(_)));
    match &leader.errand {
        _ if leader.is_committed() => Goal::Objective,
        Some(errand) if errand.report.confirmed => Goal::Destroy,
        _ if attacks => Goal::Destroy,
        Some(_) => Goal::Investigate,
        None => Goal::Patrol,
    }
}
