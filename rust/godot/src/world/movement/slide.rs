//! MOVEMENT_SLIDE: the engine's own collisions.

use squad_ai_core::{Motion, Vec3};

use super::Mover;
use crate::space::{Footing, SlideMove};

/// Seconds between the moves that tell a man at rest whether his floor is still there.
const REST_INTERVAL: f32 = 0.5;
/// With no collider this far below, there is no floor to fall to.
const DEEPEST_FALL: f32 = 100.0;

#[derive(Default)]
pub struct Slider {
    footing: Footing,
    /// Where he came to rest, and the seconds until he is moved again regardless.
    rest: Option<(Vec3, f32)>,
    is_driving: bool,
}

impl Slider {
    pub fn walk(&mut self, mover: &mut Mover, motion: Motion) {
        // A body that was added and then positioned is at its old place until physics next steps,
        // and would throw anyone who stands there.
        if !std::mem::replace(&mut self.is_driving, true) {
            return;
        }
        if motion.on_link {
            (self.footing, self.rest) = (Footing::Air, None);
            return mover.cross_link(motion);
        }
        let position = mover.pose.position;
        mover.place(position, motion.facing);

        let is_still = motion.velocity == Vec3::ZERO;
        if let Some((spot, remaining)) = &mut self.rest {
            *remaining -= mover.delta;
            if is_still && *remaining > 0.0 && spot.abs_diff_eq(position, 0.01) {
                return;
            }
        }
        let falls = self.footing != Footing::Air || mover.floor(position, DEEPEST_FALL).is_some();
        if !falls {
            mover.warn_of_no_floor();
        }
        let step = SlideMove {
            velocity: motion.velocity,
            falls,
            footing: self.footing,
            is_carried: mover.is_carried,
            delta: mover.delta,
        };
        self.footing = mover.level.space().slide(mover.body.node(), step);
        let is_settled = self.footing == Footing::Floor || !falls;
        self.rest = (is_still && is_settled).then_some((position, REST_INTERVAL));
    }

    /// He has died, or the game has taken control.
    pub fn let_go(&mut self, mover: &Mover) {
        if std::mem::take(self).is_driving {
            mover.level.space().halt(mover.body.node());
        }
    }
}
