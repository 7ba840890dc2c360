//! How percepts are saved.

use glam::Vec3;

use super::{Corpse, Eyes, Percept, Shout, Sighting};
use crate::knowledge::{Report, Target};
use crate::save::{choice, record};
use crate::{BodyId, Time, UnitId};

record! {
    Eyes { next_look: Time, last_look: Time, looks: u32 }
    Shout { speaker: UnitId, report: Report, ends: Time }
    Sighting {
        target: Target,
        position: Vec3,
        velocity: Vec3,
        time: Time,
        clarity: f32,
        exposure: Option<f32>,
        firing: bool,
    }
    Corpse {
        body: BodyId,
        unit: Option<UnitId>,
        position: Vec3,
        just_fell: bool,
        found_earlier: bool,
    }
}

choice! {
    Percept {
        Enemy(sighting: Sighting),
        FallenEnemy(body: BodyId),
        FallenAlly(corpse: Corpse),
        Noise { position: Vec3, time: Time },
        Hit { attacker: Option<BodyId>, toward: Vec3 },
        Warning { from: UnitId, report: Report },
        Camera(report: Report),
    }
}
