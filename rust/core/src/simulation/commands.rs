//! Taking facts and instructions from the game.

use glam::Vec3;

use super::Simulation;
use crate::agent::Agent;
use crate::base::geometry::flat;
use crate::base::ids::after;
use crate::command::Radio;
use crate::objectives::StandingOrder;
use crate::organisation::Chart;
use crate::perception::senses::Sound;
use crate::perception::{Hazard, Percept, Report};
use crate::recording::Input;
use crate::{BodyId, Command, Order, Plan, Rank, Source, UnitId};

/// What a camera's doubtful sighting is worth.
const DOUBTFUL_STRENGTH: f32 = 0.5;
const MOST_HAZARDS: usize = 256;
const WIDEST_HAZARD: f32 = 200.0;
const LONGEST_HAZARD: f32 = 1e7;

impl Simulation {
    /// Takes a fact or an instruction from the game.
    pub fn apply(&mut self, command: Command) {
        self.journal.note(|| Input::Apply(command.clone()));
        match command {
            Command::Order { unit, order } => self.give_order(unit, order),
            Command::MoveFollowed {
                unit,
                position,
                body,
            } => self.move_followed(unit, position, body),
            Command::LoseFollowed { unit } => self.lose_followed(unit),
            Command::Stun { unit, seconds } => self.stun(unit, seconds),
            Command::ForcePlan { unit, plan } => {
                let plan = plan.filter(|plan| !matches!(plan, Plan::None | Plan::Custom));
                self.direct(unit, |directives| directives.plan = plan);
            }
            Command::Focus { unit, target } => {
                self.direct(unit, |directives| directives.focus = target)
            }
            Command::SetAlertLevel { faction, level } => {
                self.common.factions.set_alert_level(faction, level)
            }
            Command::SetVisibility {
                unit,
                target,
                factor,
            } => {
                if let Some(unit) = self.units.get_mut(unit) {
                    (unit.pipeline.perception)
                        .set_visibility_of(target, finite_or_zero(factor).max(0.0));
                }
            }
            Command::Perceive {
                unit,
                sense,
                position,
                elevation,
                strength,
                target,
            } => {
                let report = Report {
                    elevation: finite_or_zero(elevation),
                    ..self.sensed(unit, sense, position, strength, target)
                };
                if let Some(unit) = self.units.get_mut(unit)
                    && position.is_finite()
                    && strength > 0.0
                {
                    unit.pipeline.perception.receive(Percept::Sensed(report));
                }
            }
            Command::Claim { unit, claim } => self.claim(unit, claim),
            Command::Steer { unit, steer } => self.steer(unit, steer),
            Command::FindPositions {
                unit,
                request,
                query,
                markers,
                around,
            } => self.find_positions(unit, request, *query, &markers, around),
            Command::Noise {
                position,
                elevation,
                radius,
                source,
            } => {
                let side = source
                    .and_then(|body| self.bodies.get(body))
                    .map(|body| body.spec.faction);
                let sound = Sound {
                    position,
                    elevation: finite_or_zero(elevation),
                    radius,
                };
                self.hearing().make_noise(sound, side, false, Vec3::ZERO);
            }
            Command::ThrownNoise {
                position,
                elevation,
                radius,
                travel,
            } => {
                let sound = Sound {
                    position,
                    elevation: finite_or_zero(elevation),
                    radius,
                };
                self.hearing()
                    .make_noise(sound, None, false, flat(travel).normalize_or_zero());
            }
            Command::ForgeAnswer { unit } => self.forge(unit, |radio, owner, officer| {
                radio.forge_answer(owner, officer)
            }),
            Command::ForgeSighting {
                unit,
                position,
                confirmed,
            } => {
                if position.is_finite() {
                    self.forge(unit, |radio, owner, officer| {
                        radio.forge_sighting(owner, officer, position, confirmed)
                    });
                }
            }
            Command::Shot { body } => self.hear_shot(body),
            Command::Hit {
                unit,
                attacker,
                from,
            } => self.take_shot(unit, attacker, from, true),
            Command::NearMiss {
                unit,
                attacker,
                from,
            } => self.take_shot(unit, attacker, from, false),
            Command::Hazard {
                position,
                radius,
                duration,
            } => {
                if position.is_finite() && radius > 0.0 && duration > 0.0 {
                    let (radius, until) = (
                        radius.min(WIDEST_HAZARD),
                        after(duration.min(LONGEST_HAZARD), self.common.now),
                    );
                    self.hazards.add(
                        Hazard {
                            position,
                            radius,
                            until,
                        },
                        MOST_HAZARDS,
                    );
                }
            }
            Command::SetWeaponReady { unit, ready } => {
                if let Some(unit) = self.units.get_mut(unit) {
                    unit.pipeline.actions.set_weapon_ready(ready);
                }
            }
            Command::BodyDied { body } => self.kill_body(body),
            Command::UnitDied { unit } => self.strike_down(unit, false),
            Command::KnockOut { unit } => self.strike_down(unit, true),
            Command::Revive { unit } => self.revive(unit),
            Command::Sighting {
                target,
                position,
                elevation,
                recipient,
                confirmed,
            } => {
                let sighting = Report::new(Source::Injected, position, None, self.common.now);
                let report = Report {
                    target: target.and_then(|id| Some(self.bodies.get(id)?.as_target(id))),
                    elevation: finite_or_zero(elevation),
                    confirmed,
                    strength: if confirmed {
                        sighting.strength
                    } else {
                        DOUBTFUL_STRENGTH
                    },
                    ..sighting
                };
                self.inject(&report, recipient);
            }
            Command::SetHostile { a, b, hostile } => {
                self.common.factions.set_hostile(a, b, hostile)
            }
            Command::FinishAction {
                unit: id,
                succeeded,
            } => {
                if let Some(unit) = self.units.get_mut(id) {
                    let (me, pipeline) = unit.split(id, &self.common);
                    (pipeline.mission).finish_action(
                        me,
                        succeeded,
                        &mut self.claims.objectives,
                        &mut self.outbox.events,
                    );
                }
            }
            Command::FinishMove { unit: id, arrived } => {
                let pose = self.pose_of(id);
                if let Some(unit) = self.units.get_mut(id) {
                    let position = pose.unwrap_or(unit.soldier.pose).position;
                    unit.pipeline
                        .navigation
                        .finish_move(arrived, position, self.common.now);
                }
            }
            Command::FinishCrossing {
                unit,
                link,
                succeeded,
            } => {
                if let Some(crosser) = self.units.get_mut(unit) {
                    let (me, pipeline) = crosser.split(unit, &self.common);
                    (pipeline.navigation).finish_crossing(me, &self.claims.links, link, succeeded);
                }
            }
            Command::ResetObjective { objective } => {
                self.empty_slots(objective);
                if let Some(objective) = self.claims.objectives.get_mut(objective) {
                    objective.reopen();
                }
            }
        }
    }

    /// A unit and everyone under him. A fallen officer's node still speaks for his squad.
    pub(super) fn addressees(&self, id: UnitId) -> Vec<UnitId> {
        let chart = &self.common.chart;
        let founded = chart.squad_of(id).filter(|squad| {
            !self.is_alive(id) && squad.founder == id && squad.rank > Rank::Private
        });
        let mut units = chart.command_of(founded.and_then(|squad| squad.leader).unwrap_or(id));
        units.retain(|&unit| self.is_alive(unit));
        units
    }

    fn give_order(&mut self, id: UnitId, order: Option<Order>) {
        if let Some(Order::GoTo(place) | Order::Follow(place) | Order::Attack(place)) = order
            && !place.is_finite()
        {
            return;
        }
        let mut addressees = self.addressees(id);
        addressees.sort_by_key(|&unit| !self.units[unit].soldier.has_body());
        let poses: Vec<_> = addressees.iter().map(|&unit| self.pose_of(unit)).collect();
        let positions = poses.iter().flatten().map(|pose| pose.position);
        let centre = positions.clone().sum::<Vec3>() / positions.count().max(1) as f32;
        for (ordinal, (addressee, pose)) in addressees.into_iter().zip(poses).enumerate() {
            let (me, pipeline) = self.units[addressee].split(addressee, &self.common);
            let start = pose.unwrap_or(me.soldier.pose);
            pipeline.mission.set_order(
                order.map(|order| StandingOrder::new(order, id, ordinal, start, centre)),
            );
            pipeline.mission.forget_areas_entered(me.soldier);
            self.claims.marches.of(me).end_sweep();
        }
    }

    fn move_followed(&mut self, given_to: UnitId, position: Vec3, body: Option<BodyId>) {
        let body = body
            .and_then(|body| self.bodies.get(body))
            .map(|body| (body.pose.facing, body.height));
        let missions = self
            .units
            .values_mut()
            .map(|unit| &mut unit.pipeline.mission);
        for mission in missions.filter(|it| position.is_finite() && it.follows_for(given_to)) {
            mission.move_followed(position, body);
        }
    }

    fn hear_shot(&mut self, id: BodyId) {
        let now = self.common.now;
        let Some(body) = self.bodies.note_shot(id, now) else {
            return;
        };
        let radius = match body.driver.and_then(|driver| self.units.get_mut(driver)) {
            Some(unit) => {
                unit.pipeline.actions.note_shot(now);
                unit.soldier.spec.profile.shot_noise_radius
            }
            None => body.spec.shot_noise_radius,
        };
        let (sound, side) = (
            Sound::on_the_floor(body.pose.position, radius),
            body.spec.faction,
        );
        self.hearing()
            .make_noise(sound, Some(side), true, Vec3::ZERO);
    }

    /// Has the thief of a man's radio speak to the first officer above him who answers.
    fn forge(&mut self, id: UnitId, speak: impl FnOnce(&mut Radio, Agent, UnitId)) {
        if let Some(owner) = self.units.get(id)
            && let Some(officer) = self
                .common
                .chart
                .officers_above(id)
                .find(|&it| self.is_alive(it))
        {
            speak(
                &mut self.outbox.radio,
                Agent::new(id, &owner.soldier, &self.common),
                officer,
            );
        }
    }

    /// An alarm is heard near by, and wired to the top of the chain of command. For a man who is in
    /// none, such as a civilian, it is wired to every top officer of his side.
    pub(super) fn sound_alarm(&mut self, sounder: UnitId, siren: Sound, report: &Report) {
        self.hearing().sound_siren(siren, sounder, report);
        let chart = &self.common.chart;
        let side_of = |id| self.units[id].soldier.spec.faction;
        let tops = match chart.officers_above(sounder).next() {
            Some(_) => {
                let officers = chart.officers_above(sounder);
                Vec::from_iter(officers.filter(|&it| self.is_alive(it)).last())
            }
            None => Vec::from_iter(self.units.keys().filter(|&id| {
                id != sounder && is_top_officer(chart, id) && side_of(id) == side_of(sounder)
            })),
        };
        for top in tops {
            self.inject(report, Some(top));
        }
    }

    /// A hit alarms him whoever did it, and a miss unless it was a friend's. Only the direction of
    /// the attacker reaches him.
    fn take_shot(
        &mut self,
        id: UnitId,
        attacker: Option<BodyId>,
        from: Option<Vec3>,
        is_hit: bool,
    ) {
        let Some(unit) = self
            .units
            .get_mut(id)
            .filter(|unit| unit.soldier.is_afield())
        else {
            return;
        };
        let from = from.or_else(|| Some(self.bodies.get(attacker?)?.pose.position));
        let toward = from.map_or(Vec3::ZERO, |from| {
            (from - unit.soldier.pose.position).normalize_or_zero()
        });
        let side = attacker
            .and_then(|body| self.bodies.get(body))
            .map(|body| body.spec.faction);
        if is_hit {
            unit.pipeline
                .perception
                .receive(Percept::Hit { attacker, toward });
            if let Some(body) = unit
                .soldier
                .spec
                .body
                .and_then(|body| self.bodies.get_mut(body))
            {
                (body.struck_from, body.struck_at) = (toward, self.common.now);
            }
        } else if side.is_none_or(|side| {
            self.common
                .factions
                .are_hostile(side, unit.soldier.spec.faction)
        }) {
            unit.pipeline
                .perception
                .receive(Percept::NearMiss { attacker, toward });
        }
    }

    /// With no `recipient`, every top officer is told.
    fn inject(&mut self, report: &Report, recipient: Option<UnitId>) {
        let chart = &self.common.chart;
        for (id, unit) in self
            .units
            .iter_mut()
            .filter(|_| report.position.is_finite())
        {
            if recipient.map_or_else(|| is_top_officer(chart, id), |recipient| recipient == id) {
                unit.pipeline
                    .perception
                    .receive(Percept::Tip(report.clone()));
            }
        }
    }
}

fn is_top_officer(chart: &Chart, id: UnitId) -> bool {
    chart.rank(id) > Rank::Private && chart.officers_above(id).next().is_none()
}

fn finite_or_zero(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}
