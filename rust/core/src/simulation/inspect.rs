//! Reading the simulation. Nothing here changes it.

use glam::Vec3;

use super::Simulation;
use super::debug_shapes::{DebugLayers, DebugShape, draw};
use super::explain::explain;
use super::pipeline::Pipeline;
use super::posture::{aim_point, posture};
use super::unit::Unit;
use crate::actions::Activity;
use crate::agent::Agent;
use crate::base::ids::SquadId;
use crate::decision::Controller;
use crate::navigation::Progress;
use crate::{
    BodyId, Census, Clue, ContactView, Faction, Goal, IncidentView, Likeness, ObjectiveId,
    ObjectiveStatus, Order, PlanRole, Pose, Posture, Refusal, Rules, State, Time, UnitId,
    UnitStatus,
};

/// A man who is stopped further from a trigger than this may only be waiting for a door to open.
const RIGHT_UP_TO: f32 = 2.5;

impl Simulation {
    /// Game time.
    pub fn now(&self) -> Time {
        self.common.now
    }

    /// Every unit, living or dead.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.units.keys()
    }

    /// What explanations call a unit. A dead man's name outlasts him for a while.
    pub fn name_of(&self, unit: UnitId) -> Option<&str> {
        self.common.chart.seat(unit).map(|seat| seat.name.as_str())
    }

    /// The report that a unit is acting on, which may be older than what he now believes.
    pub fn motive(&self, id: UnitId) -> Option<ContactView> {
        let unit = self.units.get(id)?;
        let pursuit = unit.pursuit()?;
        let is_on_it = unit.pipeline.arbiter.controller() == Controller::Pursuit;
        is_on_it.then(|| {
            pursuit
                .report
                .view(id, &unit.soldier.spec.profile, self.common.now)
        })
    }

    /// Where a unit's body is.
    pub fn pose_of(&self, unit: UnitId) -> Option<Pose> {
        Some(
            self.bodies
                .get(self.units.get(unit)?.soldier.spec.body?)?
                .pose,
        )
    }

    /// What explanations call a body.
    pub fn body_name(&self, body: BodyId) -> Option<&str> {
        self.bodies.get(body).map(|body| body.spec.name.as_str())
    }

    /// A unit at a glance.
    pub fn status(&self, id: UnitId) -> Option<UnitStatus> {
        let (Unit { soldier, pipeline }, chart) = (self.units.get(id)?, &self.common.chart);
        let Pipeline {
            perception,
            navigation,
            mission,
            command,
            arbiter,
            actions,
            announced,
            ..
        } = pipeline;
        let (morale, team) = (command.morale(), command.team());
        let (me, magazine) = (
            Agent::new(id, soldier, &self.common),
            actions.weapon().magazine(),
        );
        let squad_leader = chart
            .squad_of(id)
            .and_then(|squad| squad.leader)
            .filter(|&leader| self.is_alive(leader));
        Some(UnitStatus {
            state: announced.state,
            rank: if soldier.alive {
                chart.rank(id)
            } else {
                announced.rank
            },
            awareness: perception.awareness(),
            detection: perception.detection(),
            suspicion: announced.suspicion,
            aggression: morale.aggression,
            hiding: morale.hiding,
            stealth: morale.stealth,
            panicked: announced.panicked,
            following_orders: !matches!(
                arbiter.controller(),
                Controller::Pursuit | Controller::Dead
            ),
            crouching: announced.crouching,
            in_cover: actions.is_in_cover(),
            cover: actions.cover_spot(),
            radio_working: soldier.alive && command.is_radio_working(),
            attack_target: actions.weapon().target().or(arbiter.foe()),
            destination: navigation.navigator().destination(),
            acting_superior: chart
                .officers_above(id)
                .find(|&officer| soldier.alive && self.is_alive(officer)),
            squad_leader,
            squad_centre: team.centre,
            goal: goal_of(&self.units[squad_leader.unwrap_or(id)]),
            plan: announced.plan,
            plan_role: if soldier.alive {
                team.part.role
            } else {
                PlanRole::None
            },
            metastate: announced.metastate,
            objective: mission.active_objective().filter(|_| soldier.alive),
            slot: mission.duty().and_then(|duty| duty.slot),
            reloading: announced.reloading,
            rounds: magazine.rounds(me.profile),
            grenades: magazine.grenades(me.profile),
            aim_error: actions.weapon().aim_error(&pipeline.facts(me)),
            suppression: perception.dangers().fire.suppression(me),
            hunting: arbiter.pursuit().is_some_and(|it| it.hunt.is_some()),
            reinforcements: command.officer().reinforcements_left(me),
        })
    }

    /// What a unit believes, most trusted first.
    pub fn contacts(&self, id: UnitId) -> Vec<ContactView> {
        let Some(unit) = self.units.get(id) else {
            return Vec::new();
        };
        let views = unit
            .pipeline
            .perception
            .beliefs()
            .contacts()
            .map(|contact| contact.view(id, &unit.soldier.spec.profile, self.common.now));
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
            .map(|unit| {
                explain(
                    Agent::new(id, &unit.soldier, &self.common),
                    &unit.pipeline,
                    &self.claims.objectives,
                    &self.claims.links,
                    name_of,
                )
            })
            .unwrap_or_default()
    }

    /// His direct, living subordinates.
    pub fn subordinates(&self, id: UnitId) -> Vec<UnitId> {
        let chart = &self.common.chart;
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
            .common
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
        let views = unit
            .pipeline
            .command
            .officer()
            .incidents()
            .iter()
            .map(|incident| IncidentView {
                contact: incident
                    .report
                    .view(officer, &unit.soldier.spec.profile, self.common.now),
                helpers: incident
                    .helpers()
                    .filter_map(|squad| self.common.chart.leader_of(squad))
                    .collect(),
            });
        views.collect()
    }

    /// Where a searcher thinks that his enemy may be, each place with its chance as a share of the best.
    pub fn whereabouts(&self, id: UnitId) -> Vec<(Vec3, f32)> {
        let chances = self.units.get(id).and_then(|unit| {
            let (me, pipeline) = unit.view(id, &self.common);
            pipeline.hunter.chances(me, &self.claims.atlas)
        });
        chances.unwrap_or_default()
    }

    /// The events behind the latest detection of a target, the oldest first. The last is the detection.
    pub fn detection_chain(&self, target: BodyId) -> Vec<Clue> {
        self.outbox.casebook.chain_behind(target, self.common.now)
    }

    /// Whether an officer has seen through the thief of a unit's radio.
    pub fn is_radio_shut_out(&self, unit: UnitId) -> bool {
        self.outbox.radio.is_shut_out(unit)
    }

    /// The corners that he has yet to pass.
    pub fn path_ahead(&self, unit: UnitId) -> Vec<Vec3> {
        self.units
            .get(unit)
            .map(|unit| unit.pipeline.navigation.navigator().corners().collect())
            .unwrap_or_default()
    }

    /// A unit's sight meter for one target, 0 to 1.
    pub fn detection_by(&self, unit: UnitId, target: BodyId) -> f32 {
        self.units
            .get(unit)
            .map_or(0.0, |unit| unit.pipeline.perception.detection_of(target))
    }

    /// The fullest sight meter that anyone has on a target, 0 to 1.
    pub fn detection_of(&self, target: BodyId) -> f32 {
        self.units
            .values()
            .map(|unit| unit.pipeline.perception.detection_of(target))
            .fold(0.0, f32::max)
    }

    /// Whether a body has died or been knocked out. A load may change that.
    pub fn has_fallen(&self, body: BodyId) -> bool {
        self.bodies.get(body).is_some_and(|body| !body.is_alive())
    }

    /// The little of [`Self::status`] that is cheap enough to ask of a whole army in each frame.
    pub fn likeness(&self, id: UnitId) -> Option<Likeness> {
        let announced = &self.units.get(id)?.pipeline.announced;
        Some(Likeness {
            state: announced.state,
            rank: announced.rank,
            crouching: announced.crouching,
        })
    }

    /// Where a unit aims and why, and how he stands.
    pub fn posture(&self, id: UnitId) -> Option<Posture> {
        let (me, pipeline) = self.units.get(id)?.view(id, &self.common);
        Some(posture(
            me,
            pipeline,
            self.aim_point(id),
            &self.claims.links,
        ))
    }

    /// The point that a unit aims at, on his target as he believes it to stand.
    pub fn aim_point(&self, id: UnitId) -> Option<Vec3> {
        let (me, pipeline) = self.units.get(id)?.view(id, &self.common);
        aim_point(me, pipeline, |body| self.bodies.get(body)?.spec.aim_height)
    }

    /// The least awareness that the game has set for a faction.
    pub fn alert_level(&self, faction: Faction) -> f32 {
        self.common.factions.alert_level(faction)
    }

    /// How far a unit's attacks reach.
    pub fn attack_range(&self, id: UnitId) -> Option<f32> {
        Some(
            self.units
                .get(id)?
                .view(id, &self.common)
                .0
                .profile
                .attack_range,
        )
    }

    /// The squad that a unit is in, and his side.
    pub(crate) fn allegiance(&self, id: UnitId) -> Option<(Option<SquadId>, Faction)> {
        let (me, _) = self.units.get(id)?.view(id, &self.common);
        Some((me.squad_id(), me.faction()))
    }

    /// Whether two factions are enemies.
    pub fn is_hostile(&self, a: Faction, b: Faction) -> bool {
        self.common.factions.are_hostile(a, b)
    }

    /// An objective at a glance.
    pub fn objective_status(&self, objective: ObjectiveId) -> Option<ObjectiveStatus> {
        self.claims
            .objectives
            .get(objective)
            .map(|objective| objective.status())
    }

    /// The triggers that a man has come right up to in vain, which is a fault in the level.
    pub fn refusals(&self) -> impl Iterator<Item = (ObjectiveId, Refusal)> + '_ {
        let is_shut_out = |unit: &&Unit| {
            unit.pipeline.actions.intent().activity == Activity::ShutOut
                && unit.pipeline.navigation.navigator().progress() != Progress::Stuck
        };
        self.units.values().filter(is_shut_out).filter_map(|unit| {
            let id = unit
                .pipeline
                .mission
                .objective()
                .filter(|_| unit.pipeline.mission.duty().is_none())?;
            let objective = self.claims.objectives.get(id)?;
            let refusal = match objective.side() {
                Some(side) if side != unit.soldier.spec.faction => Refusal::WrongFaction,
                _ => Refusal::OutOfReach,
            };
            (objective.spec.position.distance(unit.soldier.pose.position) < RIGHT_UP_TO)
                .then_some((id, refusal))
        })
    }

    /// Lines and labels for the chosen layers.
    pub fn debug_shapes(&self, layers: DebugLayers) -> Vec<DebugShape> {
        draw(
            &self.units,
            &self.outbox.radio,
            &self.claims.atlas,
            &self.common,
            layers,
        )
    }

    /// How much the simulation holds.
    pub fn census(&self) -> Census {
        Census {
            units: self.units.len(),
            squads: self.common.chart.squad_count(),
            incidents: self
                .units
                .values()
                .map(|unit| unit.pipeline.command.officer().incidents().len())
                .sum(),
            messages: self.outbox.radio.len(),
            queries: self.outbox.queries.len(),
            reservations: self.claims.reservations.len(),
            search_cells: self.claims.atlas.cell_count(),
            slots: self
                .claims
                .objectives
                .values()
                .map(|objective| objective.places_taken())
                .sum(),
        }
    }

    pub(super) fn is_alive(&self, unit: UnitId) -> bool {
        self.units.get(unit).is_some_and(|unit| unit.soldier.alive)
    }
}

fn goal_of(leader: &Unit) -> Goal {
    let mission = &leader.pipeline.mission;
    let attacks = mission
        .order()
        .is_some_and(|standing| matches!(standing.order, Order::Attack(_)));
    match leader.pursuit() {
        _ if mission.is_committed() => Goal::Objective,
        Some(_)
            if leader.pipeline.announced.state == State::Patrol
                && leader.soldier.spec.rules() != Rules::Free =>
        {
            Goal::Patrol
        }
        Some(_) if leader.pipeline.announced.state == State::Flee => Goal::Patrol,
        Some(pursuit) if pursuit.report.confirmed => Goal::Destroy,
        _ if attacks => Goal::Destroy,
        Some(_) => Goal::Investigate,
        None => Goal::Patrol,
    }
}
