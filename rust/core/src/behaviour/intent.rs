//! What one think decided, beyond where to go.

use glam::Vec3;

use crate::geometry::{direction, flat, stagger, turned};
use crate::mind::Mind;
use crate::{BodyId, Situation};

const GLANCE_TIME: f32 = 1.5;
/// Half the arc that a fully aware man sweeps with his eyes, in radians.
const WIDEST_SCAN: f32 = 1.5;
const SCAN_PERIOD: f64 = 4.5;
/// How far up and down a man looks while he is after something, in radians.
const STEEPEST_SCAN: f32 = 1.1;
/// Out of step with the sideways scan, so that between them they cover everything.
const NOD_PERIOD: f64 = 3.1;

/// What he is doing, in enough detail to explain it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    AtPost,
    ReturningToPost,
    WalkingRoute,
    PausingOnRoute,
    KeepingFormation,
    Listening,
    Approaching,
    Searching,
    LookingAround,
    Closing,
    Attacking,
    Sidestepping,
    StakingOut,
    Cowering,
    Wandering,
    Flanking,
    FallingBack,
    MovingToCover,
    FiringFromCover,
    Hiding,
    Breaching,
    Travelling,
    Holding,
    Escorting,
    Sweeping,
    Waiting,
    Working,
    Guarding,
    Acting,
    /// He is as near to a trigger as he can get, and it has not taken him in.
    ShutOut,
}

#[derive(Default)]
pub struct Intent {
    pub activity: Activity,
    /// Which way to face. With `None` he faces the way he is going.
    pub gaze: Option<Vec3>,
    /// Radians above level at which he also looks, when he has reason to.
    pub pitch: Option<f32>,
    /// Whether he is reaching over something that his enemy stands on.
    pub leaning: bool,
    pub crouching: bool,
    pub travelling: bool,
    pub destination: Option<crate::movement::Destination>,
    pub uses_cover: bool,
    pub holds_fire: bool,
    /// An obstacle that comes before any enemy.
    pub must_attack: Option<BodyId>,
    /// An objective to attack when there is no enemy in view.
    pub may_attack: Option<BodyId>,
    pub situation: Option<Situation>,
}

impl Mind<'_> {
    pub fn doing(&mut self, activity: Activity) {
        self.unit.intent.activity = activity;
    }

    pub fn face(&mut self, place: Vec3) {
        let offset = place - self.position();
        self.unit.intent.gaze = direction(self.position(), place).try_normalize();
        self.unit.intent.pitch = Some(libm::atan2f(offset.y, flat(offset).length()));
    }

    /// Looks there for a moment, whatever else he is doing.
    pub(super) fn glance(&mut self, place: Vec3) {
        self.unit.conduct.glance = Some((place, self.after(GLANCE_TIME)));
    }

    /// Watches one way, and to either side of it as far as he is alert.
    pub fn keep_watch(&mut self, facing: Vec3) {
        let swing = self.swing(SCAN_PERIOD);
        self.unit.intent.gaze = Some(turned(
            facing,
            swing * WIDEST_SCAN * self.unit.awareness.level(),
        ));
    }

    /// Goes from -1 to 1 and back once in `period`, out of step with other men.
    fn swing(&self, period: f64) -> f32 {
        let phase = self.now / period + f64::from(stagger(self.unit.serial));
        libm::sin(phase * std::f64::consts::TAU) as f32
    }

    /// Lets go of whatever this think did not ask for, and decides where his eyes go.
    pub(super) fn settle_intent(&mut self) {
        match self.unit.intent.destination {
            Some(destination) => self.travel(destination),
            None => self.unit.navigator.stop(),
        }
        if !self.unit.intent.uses_cover {
            self.unit.cover.abandon();
        }
        let searched = self
            .unit
            .errand
            .as_ref()
            .and_then(|errand| errand.search.as_ref()?.spot);
        match self.unit.cover.spot().or(searched) {
            Some(spot) => self
                .shared
                .reservations
                .claim(self.id, self.unit.spec.faction, spot),
            None => self.shared.reservations.release(self.id),
        }
        let glance = self
            .unit
            .conduct
            .glance
            .filter(|&(_, until)| self.now < until);
        let is_absorbed = self.unit.intent.holds_fire && self.unit.cover.spot().is_none();
        let is_free_to_look = !is_absorbed && self.unit.weapon.foe.is_none();
        let glance = glance.map(|(place, _)| place).filter(|_| is_free_to_look);
        if let Some(place) = self.take_aim().or(glance) {
            self.face(place);
        }
        if self.unit.intent.pitch.is_none() && self.unit.errand.is_some() {
            self.unit.intent.pitch = Some(self.swing(NOD_PERIOD) * STEEPEST_SCAN);
        }
    }
}
