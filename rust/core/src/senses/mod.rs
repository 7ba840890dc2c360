//! The only bridge from the true state of the world to what units perceive.

mod attention;
mod bodies;
mod hearing;
mod saved;
mod sight;
mod view;

use glam::Vec3;

pub use bodies::{Bodies, Body, CROUCH_SHARE};
pub use hearing::{Noise, Shout, carry_shouts, make_noise, sound_footsteps};
pub use sight::{Eyes, IN_VIEW_TIME, look_around};

use crate::knowledge::{Report, Target};
use crate::{BodyId, Time, UnitId};

/// Something that has reached a unit's senses.
#[derive(Clone, Debug)]
pub enum Percept {
    Enemy(Sighting),
    FallenEnemy(BodyId),
    FallenAlly(Corpse),
    /// One of his men, whom he was calling on the radio.
    Squadmate {
        unit: UnitId,
        position: Vec3,
    },
    Noise {
        position: Vec3,
        elevation: f32,
        time: Time,
    },
    /// `toward` is the direction of the attacker, or zero.
    Hit {
        attacker: Option<BodyId>,
        toward: Vec3,
    },
    /// An ally's shout, or the sight of his alarm.
    Warning {
        from: UnitId,
        report: Report,
    },
    Camera(Report),
}

/// One look at a living enemy.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub target: Target,
    pub position: Vec3,
    pub velocity: Vec3,
    pub time: Time,
    /// The look's worth in seconds of a plain view at half range.
    pub clarity: f32,
    /// The share of him that nothing hides. A glance cannot tell.
    pub exposure: Option<f32>,
    pub firing: bool,
}

#[derive(Clone, Debug)]
pub struct Corpse {
    pub body: BodyId,
    pub unit: Option<UnitId>,
    pub position: Vec3,
    pub just_fell: bool,
    pub found_earlier: bool,
}

impl Percept {
    /// What is left of a percept once the engine has said which lines to it are blocked.
    pub fn through(
        mut self,
        blocked: &[bool],
        perceiver: UnitId,
        bodies: &mut Bodies,
        now: Time,
    ) -> Option<Self> {
        let clear = blocked.iter().filter(|&&blocked| !blocked).count();
        if clear == 0 {
            return None;
        }
        match &mut self {
            Self::Enemy(sighting) => {
                sighting.exposure =
                    (blocked.len() > 1).then(|| clear as f32 / blocked.len() as f32);
            }
            Self::FallenAlly(corpse) => {
                corpse.found_earlier = !bodies.claim_find(corpse.body, perceiver, now);
            }
            _ => {}
        }
        Some(self)
    }
}
