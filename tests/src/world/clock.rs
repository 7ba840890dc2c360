//! Making time pass.

use squad_ai_core::{Event, MAX_LINES, PathAnswer, PathPoint, Simulation, UnitEvent, Vec3};

use super::Body;
use crate::World;

/// Seconds in one step of the world.
pub const TICK: f32 = 1.0 / 30.0;
/// Less than the room that soldiers keep, so that only a fault brings one up against a wall.
const BODY_RADIUS: f32 = 0.3;

impl World {
    /// Runs for a while.
    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Runs for a while, showing the world to `observer` after every tick.
    pub fn watch(&mut self, seconds: f32, mut observer: impl FnMut(&mut World)) {
        for _ in 0..self.ticks_in(seconds) {
            self.tick();
            observer(self);
        }
    }

    /// Runs until `condition` holds, but no longer than `limit`. Returns how long that took.
    pub fn within(&mut self, limit: f32, mut condition: impl FnMut(&World) -> bool) -> Option<f32> {
        let mut taken = 0;
        while !condition(self) {
            if taken == self.ticks_in(limit) {
                return None;
            }
            self.tick();
            taken += 1;
        }
        Some(taken as f32 * self.tick_length)
    }

    /// Runs until `condition` holds and returns how long that took. Fails the test at `limit`.
    #[track_caller]
    pub fn until(&mut self, limit: f32, condition: impl FnMut(&World) -> bool) -> f32 {
        let Some(taken) = self.within(limit, condition) else {
            panic!("it did not happen within {limit} s");
        };
        taken
    }

    /// Runs for a while, and fails the test if `condition` is ever false.
    #[track_caller]
    pub fn throughout(&mut self, seconds: f32, mut condition: impl FnMut(&World) -> bool) {
        if let Some(taken) = self.within(seconds, |world| !condition(world)) {
            panic!("it held for only {taken:.2} of {seconds} s");
        }
    }

    /// Runs one frame, in the order that an engine does.
    pub fn tick(&mut self) {
        self.tick_with(Simulation::step);
    }

    /// The same, leaving the simulation's own step to `step`.
    pub fn tick_with<R>(&mut self, step: impl FnOnce(&mut Simulation, f32) -> R) -> R {
        for (unit, target) in std::mem::take(&mut self.attacks) {
            self.attack(unit, target);
        }
        self.tend_grenades();
        self.answer_sight();
        self.answer_paths();
        let outcome = step(&mut self.sim, self.tick_length);
        self.move_bodies();
        self.take_events();
        outcome
    }

    fn ticks_in(&self, seconds: f32) -> u32 {
        (seconds / self.tick_length).round() as u32
    }

    fn answer_sight(&mut self) {
        while let Some(query) = self.sim.poll_sight() {
            let mut blocked = [false; MAX_LINES];
            for (blocked, line) in blocked.iter_mut().zip(&query.lines) {
                *blocked = self.level.blocks_line(line.from, line.to);
            }
            let blocked = &blocked[..query.lines.len()];
            if let Some(body) = query.target.and_then(|body| self.bodies.get_mut(body)) {
                body.exposures += u32::from(blocked.contains(&false));
            }
            self.sim.answer_sight(query.ticket, blocked);
        }
    }

    fn answer_paths(&mut self) {
        while let Some(query) = self.sim.poll_path() {
            self.log.paths.push((self.now(), query));
            let answer = if self.navigation_ready {
                let path = self.navigation.path(query.from, query.to);
                PathAnswer::Found(path.into_iter().map(PathPoint::at).collect())
            } else {
                PathAnswer::NotReady
            };
            self.sim.answer_path(query.ticket, answer);
        }
    }

    fn move_bodies(&mut self) {
        for (id, body) in &mut self.bodies {
            let before = body.pose.position;
            if let Some(motion) = body.unit.and_then(|unit| self.sim.motion(unit)) {
                body.pose.facing = motion.facing;
                if !body.rooted && motion.velocity != Vec3::ZERO {
                    let step = motion.velocity * self.tick_length;
                    body.pose.position = self.level.slide(before, step, BODY_RADIUS);
                }
            } else {
                body.follow_script(self.tick_length);
            }
            body.moving = body.pose.position != before;
            self.sim.set_pose(id, body.pose);
        }
    }

    fn take_events(&mut self) {
        let now = self.now();
        for event in Vec::from_iter(self.sim.drain_events()) {
            match event {
                Event::Unit(unit, UnitEvent::AttackRequested(target)) => {
                    self.attacks.push((unit, target))
                }
                Event::Unit(
                    unit,
                    UnitEvent::GrenadeRequested {
                        position,
                        flight_time,
                    },
                ) => self.throw(unit, position, flight_time),
                _ => {}
            }
            self.log.events.push((now, event));
        }
    }
}

impl Body {
    fn follow_script(&mut self, seconds: f32) {
        let Some(&stop) = self.stops.front() else {
            return;
        };
        let pose = &mut self.pose;
        pose.facing = (stop - pose.position).normalize_or(pose.facing);
        pose.position = pose.position.move_towards(stop, self.speed * seconds);
        if pose.position == stop {
            self.stops.pop_front();
        }
    }
}
