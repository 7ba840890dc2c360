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
        if self.shot_lands(body, target) {
            self.hurt(target, SHOT_DAMAGE, body);
        }
    }

    /// A shot is aimed at a random point of the target's height, and scenery stops it.
    fn shot_lands(&mut self, shooter: BodyId, target: BodyId) -> bool {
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
        let wide_by = (arms.error() * spread).to_radians().tan().abs() * gap(muzzle, feet);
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
        if !self.is_alive(victim) {
            self.kill(victim);
        } else if let Some(unit) = self.bodies[victim].unit {
            self.hit(unit, attacker);
        }
    }
}
