//! Health and weapons, with the same figures as the kit's.

use std::f32::consts::TAU;

use squad_ai_core::{BodyId, Command, UnitId, Vec3};

use crate::{Who, World, gap};

pub(crate) const FULL_HEALTH: f32 = 100.0;
const SHOT_DAMAGE: f32 = 25.0;
const TOUCH_DAMAGE: f32 = 100.0;
/// Standard deviation of the aim to left and right, in degrees.
const SPREAD: f32 = 2.2;
const MOVING_SPREAD: f32 = SPREAD * 2.5;
const TARGET_RADIUS: f32 = 0.35;
const CROUCHING_SHARE: f32 = 0.55;

const GRENADE_DAMAGE: f32 = 150.0;
const FUSE_TIME: f32 = 1.8;

pub(crate) struct Grenade {
    thrower: BodyId,
    position: Vec3,
    radius: f32,
    lands_at: Option<f32>,
    bursts_at: f32,
}

/// The luck of every weapon in a world.
pub(crate) struct Arms(fastrand::Rng);

impl Arms {
    /// A draw from the standard normal distribution, by Box and Muller's method.
    fn error(&mut self) -> f32 {
        (-2.0 * (1.0 - self.0.f32()).ln()).sqrt() * (TAU * self.0.f32()).cos()
    }
}

impl World {
    /// Makes attacks real: shots are heard, may miss and do damage, and a touch kills.
    pub fn armed(mut self) -> Self {
        self.arms = Some(Arms(fastrand::Rng::with_seed(self.seed)));
        self
    }

    /// Makes attacks harmless again.
    pub fn cease_fire(&mut self) {
        self.arms = None;
    }

    /// Has a mindless body fire a shot that is heard within `radius`, and hits.
    pub fn shoot(&mut self, shooter: BodyId, victim: UnitId, damage: f32, radius: f32) {
        self.edit_body(shooter, |spec| spec.shot_noise_radius = radius);
        self.hurt(victim.body(self), damage, shooter);
        self.sim.apply(Command::Shot { body: shooter });
    }

    /// Whether nothing stands between one's shoulder and the other's chest.
    pub fn has_shot(&self, shooter: impl Who, target: impl Who) -> bool {
        let point = |body: BodyId| self.position(body) + Vec3::Y * self.height(body) * 0.82;
        !self
            .level
            .blocks_line(point(shooter.body(self)), point(target.body(self)))
    }

    /// Lands the grenades that have been thrown, and bursts them as the kit's do.
    pub(crate) fn tend_grenades(&mut self) {
        let now = self.now();
        for grenade in &mut self.grenades {
            if grenade.lands_at.take_if(|time| *time <= now).is_some() {
                let (position, radius, duration) = (grenade.position, grenade.radius, FUSE_TIME);
                self.sim.apply(Command::Hazard {
                    position,
                    radius,
                    duration,
                });
            }
        }
        for grenade in Vec::from_iter(self.grenades.extract_if(.., |it| it.bursts_at <= now)) {
            for body in Vec::from_iter(self.bodies.keys()) {
                let (place, lift) = (self.position(body), Vec3::Y * 0.3);
                let share = place.distance(grenade.position) / grenade.radius;
                if share < 1.0
                    && self.arms.is_some()
                    && !self
                        .level
                        .blocks_line(grenade.position + lift, place + 2.0 * lift)
                {
                    self.hurt(body, GRENADE_DAMAGE * (1.0 - 0.75 * share), grenade.thrower);
                }
            }
        }
    }

    pub(crate) fn throw(&mut self, unit: UnitId, position: Vec3, flight_time: f32) {
        let (lands_at, radius) = (
            self.now() + flight_time,
            self.spec(unit).profile.grenade_radius,
        );
        let thrower = unit.body(self);
        self.grenades.push(Grenade {
            thrower,
            position,
            radius,
            lands_at: Some(lands_at),
            bursts_at: lands_at + FUSE_TIME,
        });
    }

    /// Lets someone be hit any number of times.
    pub fn make_invulnerable(&mut self, who: impl Who) {
        let body = who.body(self);
        self.bodies[body].health = f32::INFINITY;
    }

    pub(crate) fn attack(&mut self, unit: UnitId, target: BodyId) {
        // Two men can be asked to fire at each other in one tick; the first may have hit.
        let is_able = self.sim.motion(unit).is_some();
        if self.arms.is_none() || !is_able || !self.bodies.contains_key(target) {
            return;
        }
        let body = unit.body(self);
        if !self.spec(unit).profile.is_ranged() {
            return self.hurt(target, TOUCH_DAMAGE, body);
        }
        self.sim.apply(Command::Shot { body });
        if self.shot_lands(body, target, self.status(unit).aim_error) {
            self.hurt(target, SHOT_DAMAGE, body);
        } else if let Some(unit) = self.bodies[target].unit {
            self.near_miss(unit, body);
        }
    }

    /// A shot is aimed at a random point of the target's height, and scenery stops it.
    fn shot_lands(&mut self, shooter: BodyId, target: BodyId, aim_error: f32) -> bool {
        let muzzle = self.position(shooter) + Vec3::Y * self.height(shooter) * 0.85;
        let (feet, height) = (self.position(target), self.height(target));
        let spread = match self.is_moving(shooter) {
            true => MOVING_SPREAD,
            false => SPREAD,
        };
        let Some(arms) = &mut self.arms else {
            return false;
        };
        let aim = feet + Vec3::Y * height * (0.15 + 0.8 * arms.0.f32());
        let wide_by = ((arms.error() * spread).abs() + aim_error)
            .to_radians()
            .tan()
            * gap(muzzle, feet);
        wide_by < TARGET_RADIUS && !self.level.blocks_line(muzzle, aim)
    }

    fn height(&self, body: BodyId) -> f32 {
        let body = &self.bodies[body];
        let crouching = body.unit.is_some_and(|unit| self.status(unit).crouching);
        body.spec.height * if crouching { CROUCHING_SHARE } else { 1.0 }
    }

    fn hurt(&mut self, victim: BodyId, damage: f32, attacker: BodyId) {
        if !self.is_alive(victim) {
            return;
        }
        self.bodies[victim].health -= damage;
        if let Some(unit) = self.bodies[victim]
            .unit
            .filter(|_| self.bodies.contains_key(attacker))
        {
            self.hit(unit, attacker);
        }
        if !self.is_alive(victim) {
            self.kill(victim);
        }
    }
}
