//! What the senses give, before a soldier makes anything of it.

use glam::Vec3;

use super::Hazard;
use super::report::{Report, Target};
use crate::{BodyId, FixtureId, Time, UnitId};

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
        is_shot: bool,
        /// The way that its cause was flying, or zero.
        travel: Vec3,
    },
    Evidence(Find),
    /// `toward` is the direction of the attacker, or zero.
    Hit {
        attacker: Option<BodyId>,
        toward: Vec3,
    },
    NearMiss {
        attacker: Option<BodyId>,
        toward: Vec3,
    },
    Hazard(Hazard),
    /// What an ally has called out.
    Word(Word),
    /// An ally's shout, or the sight of his alarm.
    Warning {
        from: UnitId,
        report: Report,
    },
    /// What a camera, a script or someone who came for help has told him.
    Tip(Report),
    /// What a sense of the game's own has found.
    Sensed(Report),
    /// An ally who can fight, seen while he looks for one.
    Helper {
        unit: UnitId,
        position: Vec3,
    },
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
    /// The share of him that nothing hides. A look at his head alone cannot tell.
    pub exposure: Option<f32>,
    pub firing: bool,
    /// Whether he is plainly after someone.
    pub is_alarmed: bool,
}

#[derive(Clone, Debug)]
pub struct Corpse {
    pub body: BodyId,
    pub unit: Option<UnitId>,
    pub position: Vec3,
    pub just_fell: bool,
    pub found_earlier: bool,
    pub fell_at: Time,
    /// The direction of the blow that felled him, to one who saw it. Otherwise zero.
    pub struck_from: Vec3,
}

/// A piece of evidence, as it looks.
#[derive(Clone, Copy, Debug)]
pub struct Find {
    pub id: FixtureId,
    pub position: Vec3,
    pub weight: f32,
    /// How long it takes to put right, if it should be.
    pub fix_time: Option<f32>,
}

/// Something that allies act on when they hear it, other than news of an enemy.
#[derive(Clone, Copy, Debug)]
pub enum Word {
    Hazard(Hazard),
    /// The speaker is reloading until then.
    CoverMe(Time),
    CommanderDead(UnitId),
}

/// A word on its way, as a [`Shout`] is.
pub struct Cry {
    pub speaker: UnitId,
    pub listener: Option<UnitId>,
    pub word: Word,
    pub ends: Time,
}

/// A warning that is heard if the speaker lives to finish it.
pub struct Shout {
    pub speaker: UnitId,
    /// The one man whom it is said to, if it is not for all to hear.
    pub listener: Option<UnitId>,
    pub report: Report,
    pub ends: Time,
}

impl Percept {
    /// What is left of a percept once the engine has said which lines to it are blocked.
    /// `claim_find` says whether he is the first to find a corpse.
    pub fn through(
        mut self,
        blocked: &[bool],
        claim_find: impl FnOnce(BodyId) -> bool,
    ) -> Option<Self> {
        let clear = blocked.iter().filter(|&&blocked| !blocked).count();
        match &mut self {
            _ if clear == 0 => return None,
            Self::Enemy(sighting) => {
                sighting.exposure =
                    (blocked.len() > 1).then(|| clear as f32 / blocked.len() as f32);
            }
            Self::FallenAlly(corpse) => corpse.found_earlier = !claim_find(corpse.body),
            _ => {}
        }
        Some(self)
    }
}
