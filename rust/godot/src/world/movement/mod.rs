//! Moves bodies as the simulation wants.

mod glide;
mod ride;
mod slide;

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{BodyId, Motion, MovingGround, Pose, Profile, Simulation, UnitId, Vec3};

use super::bodies::{Bodies, Body};
use super::level::Level;
use crate::mistakes::{Mistake, Warnings};
use crate::settings::Movement;
use crate::space::{Collider, Hit, Space};

/// An animation may carry a man this many times faster than he means to go.
const MOST_ROOT_SPEED: f32 = 1.5;

#[derive(Default)]
enum Method {
    #[default]
    External,
    Slide(slide::Slider),
    Glide(glide::Glider),
}

/// What decides how a body is moved.
#[derive(Clone, Copy)]
pub struct Gear {
    pub movement: Movement,
    pub collider: Option<Collider>,
    /// Whether he is only a figure in a crowd.
    pub is_figure: bool,
}

/// What is remembered between frames about moving one body.
struct Driver {
    unit: UnitId,
    body: BodyId,
    method: Method,
    size: BodySize,
    rider: ride::Rider,
    /// The speed that his animation gives him for the next step.
    root_speed: Option<f32>,
}

#[derive(Clone, Copy, Default)]
struct BodySize {
    /// The layers that he stands on and walks into.
    mask: u32,
    height: f32,
    radius: f32,
    /// Whether he goes by the navigation mesh alone where it is level, and casts no rays.
    trusts_mesh: bool,
}

impl Driver {
    /// With root motion the animation says how fast he goes, and he still says where.
    fn paced(&mut self, motion: Motion) -> Motion {
        let Some(speed) = self.root_speed.take().filter(|_| !motion.on_link) else {
            return motion;
        };
        let velocity = (motion.velocity * MOST_ROOT_SPEED).clamp_length_max(speed);
        Motion { velocity, ..motion }
    }

    /// His body has been put somewhere else.
    fn forget_footing(&mut self) {
        match &mut self.method {
            Method::External => {}
            Method::Slide(slider) => *slider = slide::Slider::default(),
            Method::Glide(glider) => *glider = glide::Glider::default(),
        }
    }

    /// Suits the method to the body. It always finds one that works, even when it gives a mistake.
    fn adapt(
        &mut self,
        Gear {
            movement,
            collider,
            is_figure,
        }: Gear,
        profile: &Profile,
    ) -> Result<(), Mistake> {
        let movement = if is_figure { Movement::Glide } else { movement };
        let mask = collider.map(|collider| collider.mask);
        self.size = BodySize {
            mask: mask.filter(|&mask| mask != 0).unwrap_or(u32::MAX),
            height: profile.height,
            radius: profile.personal_radius,
            trusts_mesh: is_figure,
        };
        let is_character = collider.is_some_and(|collider| collider.is_character);
        let slides = is_character && movement != Movement::Glide;
        match (movement, slides, &self.method) {
            (Movement::External, ..) => self.method = Method::External,
            (_, true, Method::Slide(_)) | (_, false, Method::Glide(_)) => {}
            (_, true, _) => self.method = Method::Slide(slide::Slider::default()),
            (_, false, _) => self.method = Method::Glide(glide::Glider::default()),
        }
        match movement {
            Movement::External => Ok(()),
            Movement::Slide if !is_character => Err(Mistake::CannotSlide),
            _ if collider.is_some_and(|collider| collider.is_loose) => Err(Mistake::LooseRigidBody),
            _ => Ok(()),
        }
    }
}

/// One body, for one frame.
struct Mover<'a> {
    level: &'a mut Level,
    warnings: &'a Warnings,
    body: &'a mut Body,
    size: BodySize,
    pose: Pose,
    is_carried: bool,
    delta: f32,
}

impl Mover<'_> {
    fn cast(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.level.cast(from, to, self.size.mask)
    }

    /// What is under `feet`, from waist height down to `depth` below them.
    fn floor(&mut self, feet: Vec3, depth: f32) -> Option<Hit> {
        self.cast(feet + self.waist(), feet - Vec3::Y * depth)
    }

    fn waist(&self) -> Vec3 {
        Vec3::Y * self.size.height / 2.0
    }

    fn warn_of_no_floor(&self) {
        self.warnings
            .warn_for_all(self.body.node(), Mistake::NoFloor);
    }

    fn place(&mut self, position: Vec3, facing: Vec3) {
        self.body
            .place(self.level.space(), Pose { position, facing });
    }

    /// A link leads through walls and over gaps, so nothing may stop him.
    fn cross_link(&mut self, motion: Motion) {
        let position = self.pose.position + motion.velocity * self.delta;
        self.place(position, motion.facing);
    }
}

/// A driver for each soldier who has a body.
#[derive(Default)]
pub struct Drivers {
    drivers: IndexMap<InstanceId, Driver>,
    /// The length of the last frame.
    delta: f32,
    warnings: Warnings,
}

impl Drivers {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    /// Gives a soldier a driver, or suits the one that he has to his settings.
    pub fn adapt(
        &mut self,
        id: InstanceId,
        (unit, body): (UnitId, BodyId),
        gear: Gear,
        profile: &Profile,
    ) {
        let driver = self.drivers.entry(id).or_insert_with(|| Driver {
            unit,
            body,
            method: Method::default(),
            size: BodySize::default(),
            rider: ride::Rider::default(),
            root_speed: None,
        });
        (driver.unit, driver.body) = (unit, body);
        if let Err(mistake) = driver.adapt(gear, profile) {
            self.warnings.warn(id, mistake);
        }
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.drivers.shift_remove(&id);
    }

    pub fn set_root_speed(&mut self, id: InstanceId, speed: f32) {
        if let Some(driver) = self.drivers.get_mut(&id) {
            driver.root_speed = (speed >= 0.0).then_some(speed);
        }
    }

    pub fn forget_footing(&mut self, id: InstanceId) {
        if let Some(driver) = self.drivers.get_mut(&id) {
            driver.forget_footing();
        }
    }

    /// Moves bodies with the ground, before their poses are read. A disabled man is the game's.
    pub fn carry(
        &mut self,
        ground: &MovingGround,
        simulation: &Simulation,
        bodies: &mut Bodies,
        space: &dyn Space,
    ) {
        for driver in self.drivers.values_mut() {
            let Some(body) = bodies.get_mut(driver.body) else {
                continue;
            };
            let Some(from) = body.pose().map(|pose| pose.position) else {
                continue;
            };
            let Some(shift) = ground.shift_at(from) else {
                continue;
            };
            if let Method::Glide(glider) = &mut driver.method {
                glider.carry(shift);
            }
            let velocity = (simulation.motion(driver.unit).map(|motion| motion.velocity))
                .or_else(|| simulation.has_fallen(driver.body).then_some(Vec3::ZERO));
            let Some((velocity, to)) = velocity.zip(body.position_to_carry(space)) else {
                continue;
            };
            let stride = ride::Stride {
                from,
                to,
                wanted: velocity * self.delta,
            };
            let is_ours = !matches!(driver.method, Method::External);
            if driver
                .rider
                .needs_carrying(&stride, shift)
                .unwrap_or(is_ours)
            {
                body.carry(space, shift, shift.is_jump_at(from));
            }
        }
    }

    pub fn move_bodies(
        &mut self,
        simulation: &Simulation,
        bodies: &mut Bodies,
        level: &mut Level,
        delta: f32,
    ) {
        self.delta = delta;
        for driver in self.drivers.values_mut() {
            driver.rider.advance_clock(delta);
            let Some(body) = bodies.get_mut(driver.body) else {
                continue;
            };
            let Some(pose) = body.pose() else { continue };
            let motion = simulation
                .motion(driver.unit)
                .map(|motion| driver.paced(motion));
            body.look(level.space(), motion.map(|motion| motion.facing));
            let mut mover = Mover {
                level,
                warnings: &self.warnings,
                body,
                size: driver.size,
                pose,
                is_carried: driver.rider.is_riding(),
                delta,
            };
            match (&mut driver.method, motion) {
                (Method::External, _) => {}
                (Method::Slide(slider), Some(motion)) => slider.walk(&mut mover, motion),
                (Method::Slide(slider), None) => slider.let_go(&mover),
                (Method::Glide(glider), Some(motion)) => glider.walk(&mut mover, motion),
                (Method::Glide(glider), None) => *glider = glide::Glider::default(),
            }
        }
    }
}
