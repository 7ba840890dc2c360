//! MOVEMENT_GLIDE: sets the transform, with two rays for each stride and none between.

use squad_ai_core::{Motion, Shift, Vec3};

use super::Mover;
use crate::space::Hit;

/// Metres that one look ahead is good for.
const STRIDE: f32 = 0.45;
/// The same on a level floor with nothing in the way.
const LONG_STRIDE: f32 = 1.5;
/// He looks again once he is this far to the side of where he looked.
const WIDEST_DRIFT: f32 = 0.2;
/// He also does so on turning by more than the angle of which this is the cosine.
const STRAIGHT_ON: f32 = 0.7;
/// Metres of rise below which a floor counts as level.
const LEVEL: f32 = 0.005;
/// Rays find a level floor at heights that differ by this much.
const ROUNDING: f32 = 1e-4;
/// The furthest that the floor may drop within one stride.
const DEEPEST_STEP: f32 = 1.0;
/// How far down he looks for the floor when he has lost it.
const DEEPEST_FALL: f32 = 100.0;
/// A surface that faces up more than this is a ramp, not a wall.
const WALKABLE: f32 = 0.6;
/// The share of his personal radius that he keeps from walls.
const CLEARANCE: f32 = 0.6;
/// The stretch of floor that he last looked at.
#[derive(Clone, Copy)]
struct Lookahead {
    start: Vec3,
    heading: Vec3,
    length: f32,
    /// The height at its end, or `None` with no collider there.
    end_height: Option<f32>,
    wall: Option<Wall>,
}

impl Lookahead {
    /// Whether a step from `from` goes on along it, and stays within it.
    fn covers(&self, from: Vec3, step: Vec3) -> bool {
        let offset = (from + step - self.start).with_y(0.0);
        self.heading.dot(step) > step.length() * STRAIGHT_ON
            && self.heading.dot(offset) <= self.length
            && self.heading.cross(offset).y.abs() <= WIDEST_DRIFT
    }

    fn is_level_and_clear(&self) -> bool {
        self.wall.is_none()
            && (self.end_height).is_some_and(|end| (end - self.start.y).abs() < LEVEL)
    }
}

#[derive(Clone, Copy)]
struct Wall {
    point: Vec3,
    /// The level direction in which it faces.
    normal: Vec3,
}

impl Wall {
    /// One that he is already inside faces no way, and so lets him out.
    fn at(hit: Hit) -> Option<Self> {
        let normal = hit
            .normal
            .with_y(0.0)
            .try_normalize()
            .filter(|_| hit.normal.y < WALKABLE)?;
        Some(Self {
            point: hit.position,
            normal,
        })
    }

    fn gap_to(self, feet: Vec3) -> f32 {
        (feet - self.point).dot(self.normal)
    }
}

#[derive(Default)]
pub struct Glider {
    ahead: Option<Lookahead>,
    /// Where he was last put. If he is elsewhere, the game has moved him.
    left_at: Option<Vec3>,
    /// The last wall that he met, while he is near enough to drift into it.
    wall: Option<Wall>,
}

impl Glider {
    pub fn walk(&mut self, mover: &mut Mover, motion: Motion) {
        if motion.on_link {
            *self = Self::default();
            return mover.cross_link(motion);
        }
        let mut position = mover.pose.position;
        let is_displaced = !(self.left_at).is_some_and(|at| at.abs_diff_eq(position, 0.01));
        let is_still = motion.velocity.with_y(0.0) == Vec3::ZERO;
        // On a slope he may be a little off the floor, which shows once he stands.
        let has_stopped = is_still && self.ahead.is_some_and(|ahead| !ahead.is_level_and_clear());
        if is_displaced || has_stopped {
            self.ahead = None;
            position.y = floor_below(mover, position).unwrap_or(position.y);
        }
        if !is_still {
            position = self.advance(mover, position, motion.velocity * mover.delta);
        }
        mover.place(position, motion.facing);
        self.left_at = Some(position);
    }

    /// What he has seen of the floor still holds when it moves.
    pub fn carry(&mut self, shift: &Shift) {
        self.left_at = self.left_at.map(|place| shift.place(place));
        for wall in [&mut self.wall]
            .into_iter()
            .chain(self.ahead.as_mut().map(|it| &mut it.wall))
            .flatten()
        {
            (wall.point, wall.normal) = (shift.place(wall.point), shift.direction(wall.normal));
        }
        if let Some(ahead) = &mut self.ahead {
            let start = shift.place(ahead.start);
            ahead.end_height = ahead.end_height.map(|end| end + start.y - ahead.start.y);
            (ahead.start, ahead.heading) = (start, shift.direction(ahead.heading));
        }
    }

    fn advance(&mut self, mover: &mut Mover, from: Vec3, wanted: Vec3) -> Vec3 {
        let mut step = wanted.with_y(0.0);
        let Some(heading) = step.try_normalize() else {
            return from;
        };
        if mover.size.trusts_mesh && wanted.y.abs() < LEVEL * mover.delta {
            // After a slope he finds the floor once more.
            let floor = self.ahead.take().and_then(|_| floor_below(mover, from));
            return from.with_y(floor.unwrap_or(from.y)) + step;
        }
        let ahead = match self.ahead {
            Some(known) if known.covers(from, step) => known,
            last => {
                // Two rays could straddle a stair, so the mesh must be level too.
                let seems_level =
                    last.is_some_and(|last| last.is_level_and_clear()) && wanted.y.abs() < LEVEL;
                (seems_level
                    .then(|| look_ahead(mover, from, heading, LONG_STRIDE.max(step.length()))))
                .filter(Lookahead::is_level_and_clear)
                .unwrap_or_else(|| look_ahead(mover, from, heading, STRIDE.max(step.length())))
            }
        };
        let is_near =
            |wall: &Wall| wall.gap_to(from).abs() < WIDEST_DRIFT + mover.size.radius * CLEARANCE;
        self.wall = ahead.wall.or(self.wall.filter(is_near));
        if self.wall.is_some() {
            step = along_walls(mover, from, step);
        }
        let remaining = ahead.length - ahead.heading.dot(from - ahead.start);
        let rise = match ahead.end_height {
            Some(end) if (end - from.y).abs() < ROUNDING => 0.0,
            Some(end) => (end - from.y) * (step.length() / remaining.max(LEVEL)).min(1.0),
            None => wanted.y,
        };
        self.ahead = Some(ahead);
        from + step + Vec3::Y * rise
    }
}

fn floor_below(mover: &mut Mover, feet: Vec3) -> Option<f32> {
    let floor = mover.floor(feet, DEEPEST_FALL);
    if floor.is_none() {
        mover.warn_of_no_floor();
    }
    // With no normal, the ray began inside something.
    let floor = floor.filter(|floor| floor.normal != Vec3::ZERO);
    floor.map(|floor| floor.position.y)
}

fn look_ahead(mover: &mut Mover, feet: Vec3, heading: Vec3, length: f32) -> Lookahead {
    let end = feet + heading * length;
    let met = cast_ahead(mover, feet, heading, length);
    let wall = met.and_then(Wall::at);
    // Where the ground itself rises to his waist, a ray from there would start underneath it.
    let raised = if met.is_some() {
        mover.waist()
    } else {
        Vec3::ZERO
    };
    let floor = wall
        .is_none()
        .then(|| mover.floor(end + raised, DEEPEST_STEP + raised.y));
    let floor = floor.flatten().filter(|floor| floor.normal != Vec3::ZERO);
    Lookahead {
        start: feet,
        heading,
        length,
        end_height: (floor.map(|floor| floor.position.y)).or_else(|| floor_below(mover, feet)),
        wall,
    }
}

/// What he would come too near by going `length` further.
fn cast_ahead(mover: &mut Mover, feet: Vec3, heading: Vec3, length: f32) -> Option<Hit> {
    let waist = feet + mover.waist();
    let reach = length + mover.size.radius * CLEARANCE;
    mover.cast(waist, waist + heading * reach)
}

/// What is left of a step once walls have turned it. In a corner that is nothing.
fn along_walls(mover: &mut Mover, feet: Vec3, mut step: Vec3) -> Vec3 {
    let length = step.length();
    for _ in 0..2 {
        let heading = step.try_normalize();
        let met = heading.and_then(|heading| cast_ahead(mover, feet, heading, length));
        let Some(wall) = met.and_then(Wall::at) else {
            return step;
        };
        // At a glancing angle he meets a wall late, and must edge back out.

        let shortfall = (mover.size.radius * CLEARANCE - wall.gap_to(feet)).clamp(0.0, length);
        step = step.reject_from_normalized(wall.normal) + wall.normal * shortfall;
    }
    Vec3::ZERO
}
