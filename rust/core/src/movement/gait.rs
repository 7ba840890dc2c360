//! How one unit moves from step to step: along his path, on the ground, facing the right way.

use glam::Vec3;

use super::give_way::GivingWay;
use super::navigator::Stride;
use crate::geometry::{flat, turn_between, turned};
use crate::ids::{LONG_AGO, since};
use crate::terrain::Ground;
use crate::unit::Unit;
use crate::{Motion, Time, UnitEvent};

/// He counts as in a crowd for this long after he was last held up.
const CROWDED_TIME: f32 = 1.5;
/// Where the ground is unknown, this is as far from his path as he may be pushed.
const LEEWAY: f32 = 0.3;
const ON_PATH: f32 = 0.05;
/// Slower than this he is shuffling, and does not turn to face the way he goes.
const SHUFFLING_SPEED: f32 = 0.2;

pub struct Gait {
    pub motion: Motion,
    /// The velocity that his path calls for.
    pub(super) wish: Vec3,
    /// The velocity that giving way last called for.
    pub(super) yielding: Vec3,
    /// Seconds lately spent held up by allies.
    pub(super) held_up: f32,
    pub(super) crowded_at: Time,
    pub(super) giving_way: Option<GivingWay>,
}

impl Gait {
    pub fn new(facing: Vec3) -> Self {
        let motion = Motion {
            velocity: Vec3::ZERO,
            facing,
            on_link: false,
        };
        Self {
            motion,
            wish: Vec3::ZERO,
            yielding: Vec3::ZERO,
            held_up: 0.0,
            crowded_at: LONG_AGO,
            giving_way: None,
        }
    }

    pub fn speed(&self) -> f32 {
        self.motion.velocity.length()
    }

    pub fn is_crowded(&self, now: Time) -> bool {
        since(self.crowded_at, now) < CROWDED_TIME
    }

    pub fn is_giving_way(&self) -> bool {
        self.giving_way.is_some()
    }
}

/// Takes this step's wish from his path. On a link that is his motion, whoever is about.
pub fn follow_path(unit: &mut Unit, delta: f32, now: Time) -> Option<UnitEvent> {
    let (wish, on_link, event) = match unit.navigator.stride(unit.pose.position, delta, now) {
        Stride::Walk(wish) => (wish, false, None),
        Stride::CrossLink(velocity) => (velocity, true, None),
        Stride::EnterLink { from, to } => {
            (Vec3::ZERO, true, Some(UnitEvent::LinkReached { from, to }))
        }
    };
    unit.gait.wish = wish;
    unit.gait.motion.on_link = on_link;
    if on_link {
        unit.gait.motion.velocity = wish;
    }
    event
}

/// Bends a velocity to stay on the mesh, and gives it the mesh's slope.
pub fn keep_on_ground(unit: &Unit, velocity: Vec3, ground: &Ground, delta: f32) -> Vec3 {
    if velocity.length_squared() < 1e-6 {
        return Vec3::ZERO;
    }
    let layers = unit.spec.navigation_layers;
    let here = unit.pose.position;
    let next = here + velocity * delta;
    let off_track = |position| unit.navigator.off_track(position);
    let is_own_wish = velocity.abs_diff_eq(unit.gait.wish, 1e-4);

    let footing = ground.footing(here, layers);
    let Some(footing) = footing.or_else(|| ground.nearest(here, LEEWAY, layers)) else {
        let strays = !is_own_wish && off_track(next) > LEEWAY.max(off_track(here));
        return if strays { Vec3::ZERO } else { velocity };
    };
    let next = next.with_y(footing.y);
    match ground.footing(next, layers) {
        Some(surface) => velocity.with_y((surface.y - footing.y) / delta),
        // The engine's path is right even where the copy has a gap, as between two regions.
        None if is_own_wish && off_track(next) < ON_PATH => velocity,
        None => {
            let speed = velocity.length();
            let edge = ground.nearest(next, speed * delta + LEEWAY, layers);
            ((edge.unwrap_or(footing) - here.with_y(footing.y)) / delta).clamp_length_max(speed)
        }
    }
}

/// Turns him toward his gaze, else the way he is going.
pub fn turn(unit: &mut Unit, delta: f32) {
    let (gait, facing) = (&mut unit.gait, unit.pose.facing);
    let heading = flat(gait.wish.midpoint(gait.motion.velocity));
    let is_travelling = heading.length() > SHUFFLING_SPEED && !gait.is_giving_way();
    let wanted = unit.intent.gaze.or(is_travelling.then_some(heading));
    let limit = unit.spec.profile.turn_speed_degrees.to_radians() * delta;
    gait.motion.facing = match wanted.map(|wanted| turn_between(facing, wanted)) {
        Some(angle) if angle.abs() > 1e-3 => turned(facing, angle.clamp(-limit, limit)),
        _ => facing,
    };
}
