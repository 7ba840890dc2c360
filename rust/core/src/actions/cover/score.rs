//! Scoring cover spots.

use glam::Vec3;

use crate::actions::Activity;
use crate::base::geometry::{direction, flat_distance};
use crate::terrain::CoverSpot;

/// A wall hides him only if it lies this squarely toward the enemy, as a cosine.
const SQUARENESS: f32 = 0.4;
/// He takes no cover nearer the enemy than this, unless he is nearer already.
const STAND_OFF: f32 = 6.0;

/// What kind of cover he wants.
#[derive(Clone, Copy, Debug)]
pub struct CoverWish {
    /// Progress is measured toward this place.
    pub toward: Vec3,
    /// Metres that he will run for each metre of progress.
    pub bias: f32,
    pub least_progress: f32,
    /// Whether he must be able to shoot the enemy from it.
    pub needs_shot: bool,
    /// How long after reaching one piece he looks for the next.
    pub move_on_after: Option<f32>,
    /// Whether he moves on in the open if there is no next piece.
    pub insists: bool,
    /// A limit on his stay that is shorter than the profile's.
    pub longest_stay: f32,
    /// Whether he stays down there, and never looks out.
    pub keeps_down: bool,
    /// What running to it is called.
    pub activity: Activity,
}

impl CoverWish {
    pub fn nearby(toward: Vec3, bias: f32) -> Self {
        Self {
            toward,
            bias,
            least_progress: f32::NEG_INFINITY,
            needs_shot: true,
            move_on_after: None,
            insists: false,
            longest_stay: f32::INFINITY,
            keeps_down: false,
            activity: Activity::MovingToCover,
        }
    }

    /// On to the next firing position toward a place, after a pause in each.
    pub fn hop(toward: Vec3, pause: f32) -> Self {
        Self {
            least_progress: 2.5,
            move_on_after: Some(pause),
            ..Self::nearby(toward, 1.1)
        }
    }

    /// The same by any cover at all, and across the open if there is none.
    pub fn dash(toward: Vec3, pause: f32) -> Self {
        Self {
            needs_shot: false,
            insists: true,
            ..Self::hop(toward, pause)
        }
    }

    /// What it adds to a spot that a position query has scored. Only a move with a purpose has a say.
    pub fn bonus(&self, from: Vec3, spot: Vec3) -> Option<f32> {
        let progress = self.progress(from, spot);
        (progress >= self.least_progress)
            .then(|| self.move_on_after.map_or(0.0, |_| self.bias * progress))
    }

    pub fn progress(&self, from: Vec3, spot: Vec3) -> f32 {
        flat_distance(from, self.toward) - flat_distance(spot, self.toward)
    }
}

/// What a spot costs a man at `here`, in metres; `None` if it is no use against `enemy`.
pub fn cover_cost(
    spot: CoverSpot,
    wish: &CoverWish,
    here: Vec3,
    enemy: Vec3,
    attack_range: f32,
) -> Option<f32> {
    let (position, present_range) = (spot.position, enemy.distance(here));
    let (range, progress) = (position.distance(enemy), wish.progress(here, position));
    let means_to_fight_there = wish.needs_shot && wish.move_on_after.is_none();
    let is_useful = spot
        .toward_wall
        .is_none_or(|wall| wall.dot(direction(position, enemy)) > SQUARENESS)
        && progress >= wish.least_progress
        && range >= STAND_OFF.min(present_range - 1.0)
        && (!means_to_fight_there || range <= (0.95 * attack_range).max(present_range + 3.0));
    is_useful.then(|| flat_distance(here, position) - wish.bias * progress)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENEMY: Vec3 = Vec3::new(20.0, 0.0, 0.0);

    /// For a man at the origin with a range of 22 m.
    fn cost(x: f32, toward_wall: Option<Vec3>, wish: &CoverWish) -> Option<f32> {
        cover_cost(
            CoverSpot {
                position: Vec3::X * x,
                toward_wall,
            },
            wish,
            Vec3::ZERO,
            ENEMY,
            22.0,
        )
    }

    #[test]
    fn with_no_bias_the_nearest_wins_and_with_some_the_one_that_gains_ground() {
        let costs = |bias| [-3.0, 5.0].map(|x| cost(x, None, &CoverWish::nearby(ENEMY, bias)));
        assert_eq!(costs(0.0), [Some(3.0), Some(5.0)]);
        assert_eq!(costs(0.5), [Some(4.5), Some(2.5)]);
    }

    #[test]
    fn the_wall_must_lie_toward_the_enemy() {
        let is_useful = |wall| cost(2.0, Some(wall), &CoverWish::nearby(ENEMY, 0.0)).is_some();
        assert_eq!(
            [Vec3::X, Vec3::Z, Vec3::NEG_X].map(is_useful),
            [true, false, false]
        );
    }

    #[test]
    fn a_spot_to_fight_from_is_neither_on_top_of_the_enemy_nor_out_of_range() {
        let wish = CoverWish::nearby(ENEMY, 0.0);
        assert_eq!([15.0, -4.0].map(|x| cost(x, None, &wish)), [None, None]);
        assert!(
            cost(
                -4.0,
                None,
                &CoverWish {
                    needs_shot: false,
                    ..wish
                }
            )
            .is_some()
        );
    }

    #[test]
    fn a_bound_must_gain_ground() {
        let wish = CoverWish {
            least_progress: 2.5,
            ..CoverWish::nearby(ENEMY, 1.0)
        };
        assert_eq!(
            [2.0, 3.0].map(|x| cost(x, None, &wish).is_some()),
            [false, true]
        );
    }
}
