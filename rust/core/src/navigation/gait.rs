//! How one unit moves from step to step: along his path, on the ground, facing the right way.

use glam::Vec3;

use super::give_way::{GivingWay, Precedence};
use super::jam::Jam;
use super::navigator::Stride;
use super::turning::{Gaze, Turning};
use super::{Navigator, Stage, momentum};
use crate::agent::Agent;
use crate::base::geometry::{flat, flat_distance};
use crate::base::ids::{LONG_AGO, after, since};
use crate::{Motion, Time, UnitEvent};

/// Seconds between choices of velocity. He keeps the last one meanwhile.
const STEER_INTERVAL: f32 = 1.0 / 15.0;
/// The same after a sharp swerve, which a long stride would overdo.
const DODGE_INTERVAL: f32 = 1.0 / 30.0;
/// He counts as in a crowd for this long after he was last held up.
const CROWDED_TIME: f32 = 1.5;
/// Where the ground is unknown, this is as far from his path as he may be pushed.
const LEEWAY: f32 = 0.3;
const ON_PATH: f32 = 0.05;

pub struct Gait {
    pub motion: Motion,
    pub(super) next_steer: Time,
    /// As of when he last steered.
    pub(super) precedence: Precedence,
    /// The velocity that his path calls for.
    pub(super) wish: Vec3,
    /// The velocity that giving way last called for.
    pub(super) yielding: Vec3,
    /// Seconds lately spent held up by allies, or on a link by anyone.
    pub(super) held_up: f32,
    /// On a link, the speed that he has in him. It outlasts a halt of a step or two.
    pub(super) impetus: f32,
    pub(super) crowded_at: Time,
    pub(super) giving_way: Option<GivingWay>,
    pub(super) jam: Option<Jam>,
    pub(super) turning: Turning,
}

impl Gait {
    pub fn new(facing: Vec3, phase: f32, now: Time) -> Self {
        let motion = Motion {
            velocity: Vec3::ZERO,
            facing,
            on_link: false,
        };
        Self {
            motion,
            next_steer: after(phase * STEER_INTERVAL, now),
            precedence: Precedence::default(),
            wish: Vec3::ZERO,
            yielding: Vec3::ZERO,
            held_up: 0.0,
            impetus: 0.0,
            crowded_at: LONG_AGO,
            giving_way: None,
            jam: None,
            turning: Turning::default(),
        }
    }

    /// Has him steer in this step if he is to start or stop, so that neither lags.
    pub fn steer_now_if_changed(&mut self, is_to_walk: bool, now: Time) {
        if is_to_walk == (self.wish == Vec3::ZERO) {
            self.next_steer = now;
        }
    }

    /// Rounding must not put it off by a step.
    pub(super) fn is_due(&self, delta: f32, now: Time) -> bool {
        self.next_steer <= after(delta / 2.0, now)
    }

    pub fn is_crowded(&self, now: Time) -> bool {
        since(self.crowded_at, now) < CROWDED_TIME
    }

    pub fn is_giving_way(&self) -> bool {
        self.giving_way.is_some()
    }

    pub(super) fn give_way(&mut self, request: GivingWay) {
        let is_outranked = |present: GivingWay| present.precedence <= request.precedence;
        if !self.motion.on_link && self.giving_way.is_none_or(is_outranked) {
            self.giving_way = Some(request);
        }
    }

    /// Takes a new wish from his path. On a link that is his motion, since he cannot swerve.
    pub fn follow_path(
        &mut self,
        me: Agent,
        navigator: &mut Navigator,
        delta: f32,
    ) -> Option<UnitEvent> {
        let (wish, on_link, event) = match navigator.stride(me, delta) {
            Stride::Walk(wish) => (momentum::pace(me, navigator, wish), false, None),
            Stride::CrossLink(velocity) => (velocity, true, None),
            Stride::EnterLink { from, to } => {
                (Vec3::ZERO, true, Some(UnitEvent::LinkReached { from, to }))
            }
        };
        if on_link != self.motion.on_link {
            (self.held_up, self.giving_way) = (0.0, None);
            self.impetus = self.motion.velocity.length();
        }
        (self.wish, self.motion.on_link) = (wish, on_link);
        self.jam = self.jam_now(me, navigator);
        if on_link {
            self.motion.velocity = wish;
        }
        event
    }

    fn jam_now(&self, me: Agent, navigator: &Navigator) -> Option<Jam> {
        match navigator.stage() {
            Some(stage) if stage.is_on_link() => Some(Jam::off_a_link(me)),
            stage @ (None | Some(Stage::Approaching)) if navigator.destination().is_some() => {
                let is_crowded = self.is_crowded(me.now);
                (self.jam.filter(|jam| jam.lasts(me, is_crowded)))
                    .or_else(|| (is_crowded && stage.is_none()).then(|| Jam::in_a_crowd(me)))
            }
            _ => None,
        }
    }

    /// Moves along his link at `wanted`, once he has got up to that speed.
    pub fn cross_at(&mut self, me: Agent, wanted: Vec3, span: f32) {
        self.impetus = momentum::change_speed(me.profile, self.impetus, wanted.length(), span);
        self.motion.velocity = wanted.clamp_length_max(self.impetus);
    }

    /// Settles how many seconds he will keep the velocity that he now chooses: whole steps, and
    /// never so many as to overshoot a corner.
    pub fn commit(&mut self, me: Agent, navigator: &Navigator, delta: f32) -> f32 {
        let longest = match navigator.next_corner() {
            _ if self.motion.on_link => 0.0,
            Some(corner) => {
                (flat_distance(me.position(), corner) / self.wish.length()).min(STEER_INTERVAL)
            }
            None => STEER_INTERVAL,
        };
        let span = ((longest / delta + 0.01) as u32).max(1) as f32 * delta;
        self.next_steer = me.after(span);
        // A man who is giving way steps aside or back, and keeps facing as he was.
        let speed = if self.is_giving_way() {
            0.0
        } else {
            flat(self.wish).length()
        };
        self.turning.follow(me.position(), navigator, speed, span);
        span
    }

    /// Has him choose again soon, if the velocity that he has chosen is far from his wish.
    pub fn hasten_if_dodging(&mut self, now: Time) {
        let velocity = flat(self.motion.velocity);
        if velocity.distance_squared(self.wish) > velocity.length_squared() / 4.0
            && velocity != Vec3::ZERO
        {
            self.next_steer = self.next_steer.min(after(DODGE_INTERVAL, now));
        }
    }

    /// Bends a velocity to stay on the mesh, and gives it the mesh's slope.
    pub fn keep_on_ground(
        &self,
        me: Agent,
        navigator: &Navigator,
        velocity: Vec3,
        delta: f32,
    ) -> Vec3 {
        if velocity.length_squared() < 1e-6 {
            return Vec3::ZERO;
        }
        let (here, ground, layers) = (me.position(), me.ground(), me.layers());
        let next = here + velocity * delta;
        let is_own_wish = velocity.abs_diff_eq(self.wish, 1e-4);
        let footing = ground.footing(here, layers);
        let Some(footing) = footing.or_else(|| ground.nearest(here, LEEWAY, layers)) else {
            let strays =
                !is_own_wish && navigator.off_track(next) > LEEWAY.max(navigator.off_track(here));
            return if strays { Vec3::ZERO } else { velocity };
        };
        let next = next.with_y(footing.y);
        match ground.footing(next, layers) {
            Some(surface) => velocity.with_y((surface.y - footing.y) / delta),
            // The engine's path is right even where the copy has a gap, as between two regions.
            None if is_own_wish && navigator.off_track(next) < ON_PATH => velocity,
            None if is_own_wish && ground.is_unknown(next) => velocity,
            None => {
                let speed = velocity.length();
                let edge = ground.nearest(next, speed * delta + LEEWAY, layers);
                ((edge.unwrap_or(footing) - here.with_y(footing.y)) / delta).clamp_length_max(speed)
            }
        }
    }

    /// Turns him toward his gaze, else the way he is going.
    pub fn turn(&mut self, me: Agent, gaze: Option<Gaze>, delta: f32) {
        self.motion.facing = self.turning.turn(me, gaze, delta);
    }
}
