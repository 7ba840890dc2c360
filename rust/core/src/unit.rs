//! Everything that one soldier is and remembers.

use glam::Vec3;
use slotmap::SlotMap;

use crate::behaviour::{Activity, Conduct, Controller, Errand, Intent, StandingOrder};
use crate::chain::{Desk, Inbox};
use crate::combat::{CoverUse, Ranges, Weapon};
use crate::geometry::{flat, stagger};
use crate::group::{Morale, Team};
use crate::ids::after;
use crate::knowledge::{Awareness, Beliefs, Meters, Report};
use crate::movement::{Gait, Navigator};
use crate::objectives::Mission;
use crate::queries::Probe;
use crate::senses::{CROUCH_SHARE, Eyes, Percept};
use crate::{Order, Pose, Rank, Settings, Source, State, Time, UnitId, UnitSpec};

/// An eye that is fixed to the body differs from it only by rounding, which is less than this.
const EYE_PREFERENCE: f32 = 1e-5;

pub type Units = SlotMap<UnitId, Unit>;

/// What is large and seldom there is boxed, since every step walks all the units.
pub struct Unit {
    pub spec: UnitSpec,
    /// His place in the order of joining, which staggers his timers.
    pub serial: u32,
    pub alive: bool,
    /// Whether he is only out cold, though not `alive`. Nobody else can tell.
    pub knocked_out: bool,
    pub pose: Pose,
    /// Where his eyes are and which way they look, if the game says.
    pub eye: Option<Pose>,
    /// Where he stands when he has nothing else to do.
    pub post: Pose,
    pub rng: fastrand::Rng,
    pub next_think: Time,
    pub radio_working: bool,

    pub eyes: Eyes,
    pub percepts: Vec<Percept>,
    pub inbox: Inbox,
    pub probe: Probe,

    pub meters: Meters,
    pub beliefs: Beliefs,
    pub awareness: Awareness,
    pub morale: Morale,
    pub team: Team,
    /// What he knows as an officer. It dies with him.
    pub desk: Desk,

    pub errand: Option<Box<Errand>>,
    pub order: Option<StandingOrder>,
    pub mission: Mission,
    pub cover: CoverUse,
    pub weapon: Weapon,
    pub ranges: Ranges,

    pub intent: Intent,
    pub conduct: Conduct,
    pub navigator: Navigator,
    pub gait: Gait,
}

impl Unit {
    pub fn new(spec: UnitSpec, pose: Pose, serial: u32, settings: &Settings, now: Time) -> Self {
        let phase = stagger(serial);
        Self {
            serial,
            alive: true,
            knocked_out: false,
            eye: None,
            pose,
            post: pose,
            rng: seeded(settings.seed, serial),
            next_think: after(phase * settings.think_interval, now),
            radio_working: spec.radio_enabled,
            eyes: Eyes::new(phase, now),
            percepts: Vec::new(),
            inbox: Inbox::default(),
            probe: Probe::default(),
            meters: Meters::default(),
            beliefs: Beliefs::default(),
            awareness: Awareness::default(),
            morale: Morale::new(&spec.profile),
            team: Team::new(after(phase * spec.profile.check_in_interval, now)),
            desk: Desk::default(),
            errand: None,
            order: None,
            mission: Mission::new(spec.objective),
            cover: CoverUse::default(),
            weapon: Weapon::default(),
            ranges: Ranges::default(),
            intent: Intent::default(),
            conduct: Conduct::new(spec.rank.max(Rank::Private)),
            navigator: Navigator::default(),
            gait: Gait::new(pose.facing, phase, now),
            spec,
        }
    }

    /// What he knew and meant to do dies with him.
    pub fn die(&mut self) {
        self.alive = false;
        (self.errand, self.order) = (None, None);
        (
            self.desk,
            self.beliefs,
            self.meters,
            self.awareness,
            self.weapon,
        ) = Default::default();
    }

    /// Makes him as he was on joining, alive or dead, for a clock that now reads `now`.
    pub fn start_afresh(&mut self, settings: &Settings, now: Time) {
        let fresh = Self::new(self.spec.clone(), self.pose, self.serial, settings, now);
        let old = std::mem::replace(self, fresh);
        (self.post, self.eye, self.alive, self.knocked_out) =
            (old.post, old.eye, old.alive, old.knocked_out);
        if !old.alive {
            self.conduct = old.conduct;
        }
    }

    /// Where he looks from, and which way.
    pub fn eye_pose(&self) -> Pose {
        let height = self.spec.profile.eye_height
            * if self.intent.crouching {
                CROUCH_SHARE
            } else {
                1.0
            };
        self.eye.unwrap_or(Pose {
            position: self.pose.position + Vec3::Y * height,
            ..self.pose
        })
    }

    /// The level direction that he looks and aims in.
    pub fn eye_facing(&self) -> Vec3 {
        let level = self.eye.and_then(|eye| flat(eye.facing).try_normalize());
        level.unwrap_or(self.pose.facing)
    }

    /// Takes his pose from his body. If the game turns only his eye, that is how he faces.
    pub fn take_pose(&mut self, body: Pose) {
        self.pose = body;
        let (eye, asked) = (self.eye_facing(), self.gait.motion.facing);
        if eye.dot(asked) > body.facing.dot(asked) + EYE_PREFERENCE {
            self.pose.facing = eye;
        }
    }

    /// Whether he is alive and ours to control.
    pub fn is_active(&self) -> bool {
        self.alive && self.spec.enabled
    }

    /// Whether he is active and on the map, where he can sense and move.
    pub fn is_afield(&self) -> bool {
        self.is_active() && self.spec.body.is_some()
    }

    /// Whether he is a private with only his patrol to think about.
    pub fn is_idle(&self) -> bool {
        let conduct = &self.conduct;
        (conduct.controller, conduct.rank) == (Controller::Patrol, Rank::Private)
            && self.awareness.level() == 0.0
            && self.meters.fullest() == 0.0
            && self.errand.is_none()
            && self.order.is_none()
            && self.mission.objective.is_none()
            && self.is_afield()
    }

    /// Whether he is after a confirmed enemy, and not yet reduced to searching for him.
    pub fn is_fighting(&self) -> bool {
        (self.errand.as_ref())
            .is_some_and(|errand| errand.report.confirmed && errand.search.is_none())
    }

    /// What anyone who sees him can tell that he is alarmed about.
    pub fn visible_alarm(&self) -> Option<&Report> {
        let is_alerted = matches!(self.conduct.state, State::Attack | State::Engage)
            && self.intent.activity != Activity::Breaching;
        let report = &self.errand.as_ref().filter(|_| is_alerted)?.report;
        let is_plain = matches!(report.source, Source::Sight | Source::Injected);
        (is_plain && !report.is_fixture()).then_some(report)
    }

    /// Whether the game has given him a job that no officer or hunch may take him from.
    pub fn is_committed(&self) -> bool {
        match &self.order {
            Some(standing) => !matches!(standing.order, Order::Attack(_)),
            None => self.mission.objective.is_some(),
        }
    }
}

/// Each unit draws from his own stream, so that one man's luck never shifts another's.
pub fn seeded(seed: u64, serial: u32) -> fastrand::Rng {
    let level = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(level ^ u64::from(serial).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}
