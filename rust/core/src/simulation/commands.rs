//! Taking facts and instructions from the game.

use glam::Vec3;

use super::Simulation;
use crate::behaviour::StandingOrder;

use crate::knowledge::Report;
use crate::mind::Mind;
use crate::movement::Progress;
use crate::recording::Input;
use crate::senses::{Noise, Percept, make_noise};
use crate::{BodyId, Command, Order, Rank, Source, UnitId};

/// What a camera's doubtful sighting is worth.
const DOUBTFUL_STRENGTH: f32 = 0.5;

impl Simulation {
    /// Takes a fact or an instruction from the game.
    pub fn apply(&mut self, command: Command) {
        self.journal.note(|| Input::Apply(command));
        match command {
            Command::Order { unit, order } => self.give_order(unit, order),
            Command::MoveFollowed { unit, position } => self.move_followed(unit, position),
            Command::Noise {
                position,
                elevation,
                radius,
                source,
            } => {
                let side = source
                    .and_then(|body| self.bodies.get(body))
                    .map(|body| body.spec.faction);
                self.sound(Noise {
                    position,
                    elevation: finite_elevation(elevation),
                    radius,
                    source: side,
                });
            }
            Command::Shot { body } => self.hear_shot(body),
            Command::Hit {
                unit,
                attacker,
                from,
            } => self.take_hit(unit, attacker, from),
            Command::BodyDied { body } => self.kill_body(body),
            Command::UnitDied { unit } => self.fell(unit, false),
            Command::KnockOut { unit } => self.fell(unit, true),
            Command::Revive { unit } => self.revive(unit),
            Command::Sighting {
                target,
                position,
                elevation,
                recipient,
                confirmed,
            } => {
                self.inject_sighting(
                    target,
                    (position, finite_elevation(elevation)),
                    recipient,
                    confirmed,
                );
            }
            Command::SetHostile { a, b, hostile } => {
                self.shared.factions.set_hostile(a, b, hostile)
            }
            Command::FinishAction {
                unit: id,
                succeeded,
            } => {
                if let Some(unit) = self.units.get_mut(id) {
                    Mind::enter(id, unit, &mut self.shared, |mind| {
                        mind.finish_action(succeeded)
                    });
                }
            }
            Command::FinishMove { unit, arrived } => {
                if let Some(unit) = self
                    .units
                    .get_mut(unit)
                    .filter(|unit| unit.navigator.destination().is_some())
                {
                    let position = unit
                        .spec
                        .body
                        .and_then(|body| self.bodies.get(body))
                        .map_or(unit.pose, |b| b.pose)
                        .position;
                    let progress = if arrived {
                        Progress::Arrived
                    } else {
                        Progress::Stuck
                    };
                    unit.navigator.end(progress, position, self.shared.now);
                }
            }
            Command::ResetObjective { objective } => {
                self.empty_slots(objective);
                if let Some(objective) = self.shared.objectives.get_mut(objective) {
                    objective.reopen();
                }
            }
        }
    }

    /// A unit and everyone under him. A fallen officer's node still speaks for his squad.
    fn addressees(&self, id: UnitId) -> Vec<UnitId> {
        let (chart, is_dead) = (
            &self.shared.chart,
            self.units.get(id).is_none_or(|unit| !unit.alive),
        );
        let founded = chart
            .squad_of(id)
            .filter(|squad| is_dead && squad.founder == id && squad.rank > Rank::Private);
        let mut units = chart.command_of(founded.and_then(|squad| squad.leader).unwrap_or(id));
        units.retain(|&unit| self.units.get(unit).is_some_and(|unit| unit.alive));
        units
    }

    fn give_order(&mut self, id: UnitId, order: Option<Order>) {
        if let Some(Order::GoTo(place) | Order::Follow(place) | Order::Attack(place)) = order
            && !place.is_finite()
        {
            return;
        }
        let mut addressees = self.addressees(id);
        addressees.sort_by_key(|&unit| self.units[unit].spec.body.is_none());
        let pose_of = |unit: UnitId| {
            self.bodies
                .get(self.units[unit].spec.body?)
                .map(|body| body.pose)
        };
        let poses: Vec<_> = addressees.iter().map(|&unit| pose_of(unit)).collect();
        let positions = poses.iter().flatten().map(|pose| pose.position);
        let centre = positions.clone().sum::<Vec3>() / positions.count().max(1) as f32;
        for (ordinal, (addressee, pose)) in addressees.into_iter().zip(poses).enumerate() {
            let unit = &mut self.units[addressee];
            let start = pose.unwrap_or(unit.pose);
            unit.order = order.map(|order| StandingOrder::new(order, id, ordinal, start, centre));
            unit.mission.first = unit.spec.objective;
            Mind::enter(addressee, unit, &mut self.shared, |mind| {
                mind.march().swept.clear()
            });
        }
    }

    fn move_followed(&mut self, id: UnitId, position: Vec3) {
        for standing in self
            .units
            .values_mut()
            .filter_map(|unit| unit.order.as_mut())
        {
            if standing.given_to == id
                && matches!(standing.order, Order::Follow(_))
                && position.is_finite()
            {
                standing.order = Order::Follow(position);
            }
        }
    }

    fn hear_shot(&mut self, id: BodyId) {
        let now = self.shared.now;
        let Some(body) = self.bodies.note_shot(id, now) else {
            return;
        };
        let radius = match body.driver.and_then(|driver| self.units.get_mut(driver)) {
            Some(unit) => {
                unit.weapon.fired_at = now;
                unit.spec.profile.shot_noise_radius
            }
            None => body.spec.shot_noise_radius,
        };
        let (position, source) = (body.pose.position, Some(body.spec.faction));
        self.sound(Noise {
            position,
            elevation: 0.0,
            radius,
            source,
        });
    }

    fn sound(&mut self, noise: Noise) {
        self.bodies.index();
        make_noise(noise, &mut self.units, &self.bodies, &mut self.shared);
    }

    /// It alarms him whoever did it. Only the direction of the attacker reaches him.
    fn take_hit(&mut self, id: UnitId, attacker: Option<BodyId>, from: Option<Vec3>) {
        let Some(unit) = self.units.get_mut(id).filter(|unit| unit.is_afield()) else {
            return;
        };
        let body = attacker.and_then(|attacker| self.bodies.get(attacker));

        let from = from.or(body.map(|body| body.pose.position));
        let toward = from.map_or(Vec3::ZERO, |from| {
            (from - unit.pose.position).normalize_or_zero()
        });
        unit.percepts.push(Percept::Hit { attacker, toward });
    }

    fn inject_sighting(
        &mut self,
        target: Option<BodyId>,
        (position, elevation): (Vec3, f32),
        recipient: Option<UnitId>,
        confirmed: bool,
    ) {
        let target = target.and_then(|id| Some(self.bodies.get(id)?.as_target(id)));
        let sighting = Report::new(Source::Injected, position, None, self.shared.now);
        let strength = if confirmed {
            sighting.strength
        } else {
            DOUBTFUL_STRENGTH
        };
        let report = Report {
            target,
            elevation,
            confirmed,
            strength,
            ..sighting
        };
        let chart = &self.shared.chart;
        let is_top_officer =
            |id| chart.rank(id) > Rank::Private && chart.officers_above(id).next().is_none();
        for (id, unit) in self.units.iter_mut().filter(|_| position.is_finite()) {
            if recipient.map_or_else(|| is_top_officer(id), |recipient| recipient == id) {
                unit.percepts.push(Percept::Camera(report.clone()));
            }
        }
    }
}

fn finite_elevation(elevation: f32) -> f32 {
    if elevation.is_finite() {
        elevation
    } else {
        0.0
    }
}
