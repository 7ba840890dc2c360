//! Finding cover: rank the nearby spots by cost, then have the engine test the best few.

use glam::Vec3;

use crate::Line;
use crate::behaviour::Activity;
use crate::geometry::{by_cost, direction, flat_distance, right_of};
use crate::mind::Mind;
use crate::queries::{Blocked, Lines};
use crate::senses::CROUCH_SHARE;
use crate::terrain::Nook;

const CANDIDATES: usize = 5;
/// Two men's cover is at least this far apart.
pub(super) const COVER_GAP: f32 = 1.5;
/// An edge hides him only if it lies this squarely toward the enemy.
const SQUARENESS: f32 = 0.4;
/// He takes no cover nearer the enemy than this, unless he is nearer already.
const STAND_OFF: f32 = 6.0;
const STEP_OUT: f32 = 1.3;
const HALF_SHOULDERS: f32 = 0.2;
/// The share of a crouching man's height that must be hidden.
const HIDDEN_SHARE: f32 = 0.85;

/// What kind of cover he wants.
#[derive(Clone, Copy, Debug)]
pub struct CoverWish {
    /// Progress is measured toward this place.
    pub toward: Vec3,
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
            activity: Activity::MovingToCover,
        }
    }

    pub(super) fn progress(&self, from: Vec3, spot: Vec3) -> f32 {
        flat_distance(from, self.toward) - flat_distance(spot, self.toward)
    }

    fn cost(&self, from: Vec3, spot: Vec3) -> f32 {
        flat_distance(from, spot) - self.bias * self.progress(from, spot)
    }
}

/// A spot under test, at floor level, and the places to either side that he could step out to.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub spot: Vec3,
    pub(super) sides: [Vec3; 2],
}

pub(super) type Candidates = Vec<Candidate>;

impl Candidate {
    /// `None` if it hides nobody; else where he could shoot from, if anywhere.
    pub fn verdict(&self, in_place: Blocked, from_sides: Blocked) -> Option<Option<Vec3>> {
        let [left_hidden, right_hidden, blocked_over, _] = in_place;
        let over = (!blocked_over).then_some(self.spot);
        let beside = self
            .sides
            .iter()
            .zip(from_sides)
            .find(|&(_, blocked)| !blocked);
        (left_hidden && right_hidden).then(|| over.or(beside.map(|(&side, _)| side)))
    }
}

impl Mind<'_> {
    /// Starts testing the cheapest spots, and returns them in order.
    pub(super) fn survey_cover(&mut self, enemy: Vec3, wish: &CoverWish) -> Candidates {
        let (here, radius) = (self.position(), self.profile.cover_search_radius);
        let rivals = self.rival_spots(here, radius + COVER_GAP);
        let nearest_allowed = STAND_OFF.min(enemy.distance(here) - 1.0);
        let is_plausible = |nook: &Nook| {
            let (spot, distance) = (nook.position, nook.position.distance(enemy));
            nook.toward_wall
                .is_none_or(|wall| wall.dot(direction(spot, enemy)) > SQUARENESS)
                && wish.progress(here, spot) >= wish.least_progress
                && distance >= nearest_allowed
                && (wish.move_on_after.is_some()
                    || !wish.needs_shot
                    || distance
                        <= (0.95 * self.profile.attack_range).max(enemy.distance(here) + 3.0))
                && rivals
                    .iter()
                    .all(|&rival| flat_distance(rival, spot) >= COVER_GAP)
                && !self.unit.cover.shuns(spot)
                && self.within_tether(spot) == spot
        };
        let mut nooks =
            self.shared
                .terrain
                .nooks_near(here, radius, self.shared.settings.geometry_cover);
        nooks.retain(is_plausible);
        let cost = |nook: &Nook| wish.cost(here, nook.position) + self.straying(nook.position);
        let nooks = by_cost(nooks, cost);

        let float = self.mesh_float();
        let candidate = |nook: Nook| {
            let footing = self.ground().footing(nook.position, self.layers());
            if (nook.toward_wall.is_some() && footing.is_none())
                || !self.ground().are_joined(here, nook.position)
            {
                return None;
            }
            let spot = footing.map_or(nook.position, |footing| footing - Vec3::Y * float);
            let step = right_of(nook.toward_wall.unwrap_or(direction(spot, enemy))) * STEP_OUT;
            Some(Candidate {
                spot,
                sides: [step, -step].map(|step| self.beside(spot, step).with_y(spot.y)),
            })
        };
        let candidates: Candidates = nooks
            .into_iter()
            .filter_map(candidate)
            .take(CANDIDATES)
            .collect();
        let parts: Vec<Lines> = candidates
            .iter()
            .flat_map(|c| {
                [
                    self.cover_lines(c.spot, c.spot, enemy),
                    c.sides.iter().map(|&s| self.shot_line(s, enemy)).collect(),
                ]
            })
            .collect();
        self.unit
            .probe
            .start(self.id, here.y, parts, &mut self.shared.queries);
        candidates
    }

    /// From the enemy to each shoulder of a man crouching at `spot`, then his shot back.
    pub(super) fn cover_lines(&self, spot: Vec3, firing_spot: Vec3, enemy: Vec3) -> Lines {
        let from = enemy + Vec3::Y * self.profile.eye_height;
        let chest = spot + Vec3::Y * self.profile.height * CROUCH_SHARE * HIDDEN_SHARE;
        let shoulder = right_of(direction(spot, enemy)) * HALF_SHOULDERS;
        let incoming = [chest - shoulder, chest + shoulder].map(|to| Line { from, to });
        incoming
            .into_iter()
            .chain([self.shot_line(firing_spot, enemy)])
            .collect()
    }

    fn shot_line(&self, from: Vec3, enemy: Vec3) -> Line {
        let eye = Vec3::Y * self.profile.eye_height;
        Line {
            from: from + eye,
            to: enemy + eye,
        }
    }
}
