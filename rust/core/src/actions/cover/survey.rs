//! Having the engine test the cheapest few cover spots.

use glam::Vec3;

use super::score::{CoverWish, cover_cost};
use crate::actions::{Actor, Surveyor};
use crate::base::geometry::{by_cost, direction, flat_distance, right_of};
use crate::perception::{cover_lines, shot_line};
use crate::queries::{Blocked, Lines};
use crate::terrain::CoverSpot;

const CANDIDATES: usize = 5;
const STEP_OUT: f32 = 1.3;
/// A man with no aggression runs this many metres further rather than hide where an ally has just died.
const DEATH_COST: f32 = 8.0;

/// A spot under test, at floor level, and the places to either side that he could step out to.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub spot: Vec3,
    pub sides: [Vec3; 2],
}

impl Candidate {
    /// Reads the answer to [`cover_lines`].
    pub fn hides([left_hidden, right_hidden, ..]: Blocked) -> bool {
        left_hidden && right_hidden
    }

    /// Where he could shoot from: over the top, else from one side.
    pub fn firing_spot(
        &self,
        [_, _, blocked_over, _]: Blocked,
        from_sides: Blocked,
    ) -> Option<Vec3> {
        let mut places = [(self.spot, blocked_over)]
            .into_iter()
            .chain(self.sides.into_iter().zip(from_sides));
        places
            .find(|&(_, is_blocked)| !is_blocked)
            .map(|(place, _)| place)
    }
}

/// Asks two questions about each candidate, and gives the candidates in order, cheapest first.
pub fn start(
    actor: &Actor,
    surveyor: &mut Surveyor,
    enemy: Vec3,
    wish: &CoverWish,
    is_shunned: impl Fn(Vec3) -> bool,
) -> Vec<Candidate> {
    let (me, here, profile) = (actor.me, actor.me.position(), actor.me.profile);
    let radius = profile.cover_search_radius;
    let rivals = surveyor.rival_spots(me, here, radius + profile.cover_spacing);
    let is_available = |spot: Vec3| {
        rivals
            .iter()
            .all(|&rival| flat_distance(rival, spot) >= profile.cover_spacing)
            && !is_shunned(spot)
            && actor.may_go(spot)
    };
    let spots = me
        .common
        .terrain
        .cover_spots_near(here, radius, me.common.settings.geometry_cover);
    let priced = spots.into_iter().filter_map(|spot| {
        let cost = cover_cost(spot, wish, here, enemy, profile.attack_range)
            .filter(|_| is_available(spot.position))?;
        let toll = actor
            .facts
            .perception
            .dangers()
            .casualties
            .toll_at(me, spot.position);
        let dread = toll * DEATH_COST * (1.0 - actor.facts.morale.aggression);
        Some((
            spot,
            cost + dread + actor.facts.team.straying(spot.position),
        ))
    });
    let float = me.mesh_float();
    let candidate = |CoverSpot {
                         position,
                         toward_wall,
                     }| {
        let footing = me.ground().footing(position, me.layers());
        if (toward_wall.is_some() && footing.is_none()) || !me.ground().are_joined(here, position) {
            return None;
        }
        let spot = footing.map_or(position, |footing| footing - Vec3::Y * float);
        let step = right_of(toward_wall.unwrap_or(direction(spot, enemy))) * STEP_OUT;
        Some(Candidate {
            spot,
            sides: [step, -step].map(|step| me.beside(spot, step).with_y(spot.y)),
        })
    };
    let ranked = by_cost(priced.collect(), |&(_, cost)| cost).into_iter();
    let candidates: Vec<Candidate> = ranked
        .filter_map(|(spot, _)| candidate(spot))
        .take(CANDIDATES)
        .collect();
    let questions = candidates.iter().flat_map(|&Candidate { spot, sides }| {
        let from_sides = sides
            .into_iter()
            .map(|side| shot_line(profile, side, enemy));
        [
            Lines::from_iter(cover_lines(profile, spot, spot, enemy)),
            from_sides.collect(),
        ]
    });
    surveyor.ask(me, here.y, questions);
    candidates
}
