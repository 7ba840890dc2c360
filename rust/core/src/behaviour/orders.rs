//! Carrying out the game's orders.

use glam::Vec3;

use super::Activity;
use super::formation::Formation;
use crate::geometry::{cheapest, crowd_offset, direction, is_below, lerp, right_of, turned};
use crate::mind::Mind;
use crate::movement::Destination;
use crate::{Order, Pose, UnitEvent, UnitId};

/// An escort lets his charge get this far from his station before he moves.
const ESCORT_SLACK: f32 = 2.0;
const HUDDLE: f32 = 6.0;
/// A commander keeps this multiple of his sight range from enemies he has had news of lately.
const COMMAND_DISTANCE: f32 = 1.5;
const FIGHT_GOES_ON: f32 = 5.0;
const SWEEP_CHOICES: usize = 8;
const SWEEP_MEMORY: usize = 6;
const SWEEP_ARRIVAL: f32 = 4.0;
/// How far a sweep roams when the ground is unknown.
const BLIND_SWEEP: f32 = 30.0;

/// One man's share of an order.
#[derive(Clone, Debug)]
pub struct StandingOrder {
    pub order: Order,
    pub given_to: UnitId,
    /// His number among those who got it.
    pub(super) ordinal: usize,
    /// Where he stood then, and where the whole command did.
    pub(super) start: Pose,
    pub(super) centre: Vec3,
    pub(super) completed: bool,
}

impl StandingOrder {
    pub fn new(order: Order, given_to: UnitId, ordinal: usize, start: Pose, centre: Vec3) -> Self {
        Self {
            order,
            given_to,
            ordinal,
            start,
            centre,
            completed: false,
        }
    }
}

impl Mind<'_> {
    pub(super) fn follow_order(&mut self) {
        let Some(standing) = self.unit.order.clone() else {
            return;
        };
        match standing.order {
            Order::Hold => {
                self.doing(Activity::Holding);
                let destination =
                    Destination::new(standing.start.position, self.profile.walk_speed);
                self.stand_at(destination, standing.start.facing);
            }
            Order::GoTo(place) => {
                let onward =
                    direction(standing.start.position, place).normalize_or(standing.start.facing);
                if self.gather_at(place, standing.ordinal, onward) {
                    self.complete_order();
                }
            }
            Order::Follow(place) => self.escort(place, standing.ordinal),
            Order::Attack(place) => self.attack_toward(place, &standing),
        }
    }

    /// Where a rifleman was told to hold. One who attacks by touch must go to his enemy.
    pub fn held_position(&self) -> Option<Vec3> {
        let standing = self.unit.order.as_ref()?;
        (standing.order == Order::Hold && self.profile.is_ranged())
            .then_some(standing.start.position)
    }

    /// Runs to his own spot at a place and watches outward. Says whether he is there.
    pub fn gather_at(&mut self, place: Vec3, ordinal: usize, onward: Vec3) -> bool {
        let offset = crowd_offset(ordinal, self.profile.formation_spacing);
        let destination =
            Destination::new(self.spot_in_crowd(place, offset), self.profile.run_speed);
        let is_there = self.stand_at(
            destination.loosely(1.5),
            (onward + offset / 2.0).normalize_or(onward),
        );
        self.doing(if is_there {
            Activity::Holding
        } else {
            Activity::Travelling
        });
        is_there
    }

    /// A few men stay in sight of the place. A host must spill round whatever stands near it.
    fn spot_in_crowd(&self, place: Vec3, offset: Vec3) -> Vec3 {
        let ground = self.ground();
        let shares = (offset.length() > HUDDLE).then_some([1.0, 0.9, 1.1, 0.8, 1.2]);
        (shares.into_iter().flatten())
            .filter_map(|share| ground.footing(place + offset * share, self.layers()))
            .find(|&spot| ground.are_joined(place, spot))
            .unwrap_or_else(|| self.beside(place, offset))
    }

    fn complete_order(&mut self) {
        if self
            .unit
            .order
            .as_mut()
            .is_some_and(|order| !std::mem::replace(&mut order.completed, true))
        {
            self.emit(UnitEvent::OrderCompleted);
        }
    }

    fn escort(&mut self, charge: Vec3, ordinal: usize) {
        let offset = crowd_offset(ordinal + 2, self.profile.formation_spacing);
        let station = self.beside(charge, offset);
        let lag = station.distance(self.position());
        self.doing(Activity::Escorting);
        let is_moving = self.unit.navigator.destination().is_some();
        if lag > ESCORT_SLACK || is_moving {
            let speed = (lag * 1.5)
                .max(self.profile.walk_speed)
                .min(self.profile.run_speed);
            self.go(Destination::new(station, speed).loosely(ESCORT_SLACK));
        } else {
            self.keep_watch(offset.normalize());
        }
    }

    /// Each squad keeps its lane, so that the command advances as a front. Then it sweeps.
    fn attack_toward(&mut self, place: Vec3, standing: &StandingOrder) {
        let brisk = lerp(self.profile.walk_speed, self.stalking_speed(), 0.6);
        let speed = if self.stays_in_command() {
            self.profile.walk_speed
        } else {
            brisk
        };
        let Some(pace) = self.lead_or_follow(Formation::Wedge, speed) else {
            if !self.march().swept.is_empty() {
                self.complete_order();
            }
            return;
        };
        if let Some(enemy) = self.enemy_to_keep_back_from() {
            self.doing(Activity::Holding);
            return self.keep_watch(direction(self.position(), enemy));
        }
        let across = right_of(direction(standing.centre, place));
        let lane_end = self.beside(
            place,
            across * across.dot(standing.start.position - standing.centre),
        );
        let sweeping = self.march().swept.last().copied();
        let goal = sweeping.unwrap_or(lane_end);
        self.doing(if sweeping.is_some() {
            Activity::Sweeping
        } else {
            Activity::Travelling
        });
        let is_over = self.go(Destination::new(goal, pace)).is_over()
            || goal.distance(self.position()) < SWEEP_ARRIVAL
            || (sweeping.is_some() && self.way_is_longer_than(f32::MAX));
        if is_over {
            self.complete_order();
            self.pick_sweep_place();
        }
    }

    /// A commander follows his squads only as far as the edge of the fighting.
    fn enemy_to_keep_back_from(&self) -> Option<Vec3> {
        let threats = self.unit.beliefs.threats(FIGHT_GOES_ON, self.now);
        let mut places = threats.map(|contact| contact.report.position);
        let is_near = |place: &Vec3| {
            let limit = COMMAND_DISTANCE * self.profile.sight_range;
            let is_halted = self.unit.navigator.destination().is_none();
            is_below(
                place.distance(self.position()),
                limit..limit + ESCORT_SLACK,
                is_halted,
            )
        };
        places.find(is_near).filter(|_| self.stays_in_command())
    }

    /// Where an enemy was last known, if the squad has not been there since; else somewhere
    /// far from wherever it has been.
    fn pick_sweep_place(&mut self) {
        let here = self.position();
        let mut swept = std::mem::take(&mut self.march().swept);
        let freshness = |place: Vec3| {
            swept
                .iter()
                .chain([&here])
                .map(|old| old.distance(place))
                .fold(f32::INFINITY, f32::min)
        };
        let leads = self
            .unit
            .beliefs
            .threats(f32::INFINITY, self.now)
            .map(|contact| contact.report.place());
        let lead = cheapest(
            leads.filter(|&lead| freshness(lead) > 2.0 * SWEEP_ARRIVAL),
            |lead| lead.distance(here),
        );
        let mut choices = Vec::new();
        for _ in 0..SWEEP_CHOICES {
            let blind =
                here + turned(Vec3::X, self.random(0.0, std::f32::consts::TAU)) * BLIND_SWEEP;
            choices.push(
                self.shared
                    .terrain
                    .random_place(&mut self.unit.rng)
                    .unwrap_or(blind),
            );
        }
        choices.retain(|&place| self.ground().are_joined(here, place));
        let place = lead.or(cheapest(choices, |&place| {
            0.3 * place.distance(here) - freshness(place)
        }));
        swept.drain(..swept.len().saturating_sub(SWEEP_MEMORY));
        swept.push(place.unwrap_or(here));
        self.march().swept = swept;
    }
}
