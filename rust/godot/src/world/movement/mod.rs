//! Moves bodies as the simulation wants.

mod glide;
mod slide;

use godot::prelude::*;
use squad_ai_core::{Motion, Pose, Profile, Vec3};

use super::World;
use super::bodies::Body;
use super::rays::Rays;
use crate::mistakes::{Mistake, Warnings};
use crate::space::{Collider, Hit, Space};

/// How the game asked for a body to be moved.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Movement {
    #[default]
    Auto,
    Slide,
    Glide,
    External,
}

#[derive(Default)]
enum Gait {
    #[default]
    External,
    Slide(slide::Slider),
    Glide(glide::Glider),
}

/// What is remembered between frames about moving one body.
#[derive(Default)]
pub struct Driver {
    gait: Gait,
    build: Build,
}

#[derive(Clone, Copy, Default)]
struct Build {
    /// The layers that he stands on and walks into.
    mask: u32,
    height: f32,
    radius: f32,
}

impl Driver {
    pub fn is_external(&self) -> bool {
        matches!(self.gait, Gait::External)
    }

    /// His body has been put somewhere else.
    pub fn forget_footing(&mut self) {
        match &mut self.gait {
            Gait::External => {}
            Gait::Slide(slider) => *slider = slide::Slider::default(),
            Gait::Glide(glider) => *glider = glide::Glider::default(),
        }
    }

    /// Suits the gait to the body. It always finds one that works, even when it gives a mistake.
    pub fn adapt(
        &mut self,
        movement: Movement,
        collider: Option<Collider>,
        profile: &Profile,
    ) -> Result<(), Mistake> {
        let mask = collider.map(|collider| collider.mask);
        self.build = Build {
            mask: mask.filter(|&mask| mask != 0).unwrap_or(u32::MAX),
            height: profile.height,
            radius: profile.personal_radius,
        };
        let is_character = collider.is_some_and(|collider| collider.is_character);
        let slides = is_character && movement != Movement::Glide;
        match (movement, slides, &self.gait) {
            (Movement::External, ..) => self.gait = Gait::External,
            (_, true, Gait::Slide(_)) | (_, false, Gait::Glide(_)) => {}
            (_, true, _) => self.gait = Gait::Slide(slide::Slider::default()),
            (_, false, _) => self.gait = Gait::Glide(glide::Glider::default()),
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
struct Walker<'a> {
    space: &'a mut dyn Space,
    rays: &'a mut Rays,
    warnings: &'a Warnings,
    node: InstanceId,
    body: &'a mut Body,
    build: Build,
    pose: Pose,
    delta: f32,
}

impl Walker<'_> {
    fn cast(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.rays.cast(self.space, from, to, self.build.mask)
    }

    /// What is under `feet`, from waist height down to `depth` below them.
    fn floor(&mut self, feet: Vec3, depth: f32) -> Option<Hit> {
        self.cast(feet + self.waist(), feet - Vec3::Y * depth)
    }

    fn waist(&self) -> Vec3 {
        Vec3::Y * self.build.height / 2.0
    }

    fn warn_of_no_floor(&self) {
        self.warnings.warn_for_all(self.node, Mistake::NoFloor);
    }

    fn place(&mut self, position: Vec3, facing: Vec3) {
        self.body.place(self.space, Pose { position, facing });
    }

    /// A link leads through walls and over gaps, so nothing may stop him.
    fn cross_link(&mut self, motion: Motion) {
        let position = self.pose.position + motion.velocity * self.delta;
        self.place(position, motion.facing);
    }
}

impl World {
    pub(super) fn move_bodies(&mut self, delta: f32) {
        for soldier in self.soldiers.values_mut() {
            let Some(body) = soldier.body.and_then(|body| self.bodies.get_mut(body)) else {
                continue;
            };
            let (Some(unit), Some(pose)) = (soldier.unit, body.pose) else {
                continue;
            };
            let motion = self.simulation.motion(unit);
            body.look(&*self.space, motion.map(|motion| motion.facing));
            let mut walker = Walker {
                space: &mut *self.space,
                rays: &mut self.rays,
                warnings: &self.warnings,
                node: body.node,
                body,
                build: soldier.driver.build,
                pose,
                delta,
            };
            match (&mut soldier.driver.gait, motion) {
                (Gait::External, _) => {}
                (Gait::Slide(slider), Some(motion)) => slider.walk(&mut walker, motion),
                (Gait::Slide(slider), None) => slider.let_go(&walker),
                (Gait::Glide(glider), Some(motion)) => glider.walk(&mut walker, motion),
                (Gait::Glide(glider), None) => *glider = glide::Glider::default(),
            }
        }
    }
}
