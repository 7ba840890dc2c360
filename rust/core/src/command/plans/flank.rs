//! Half hold the enemy while half go round him.

use glam::Vec3;

use super::{Assessment, Tactic};
use crate::agent::Agent;
use crate::base::geometry::{cheapest, direction, distance_to_segment, flat_distance, turned};
use crate::perception::Beliefs;
use crate::{Plan, PlanRole, Profile};

/// The way round must pass every known enemy at this share of the flankers' range.
const CLEARANCE: f32 = 0.65;

/// Men who attack by touch go round no nearer than this.
const NEAREST_PASS: f32 = 6.0;

pub struct Flank;

impl Tactic for Flank {
    fn score(&self, fight: &Assessment, profile: &Profile) -> f32 {
        // At even odds he closes by bounds first, or half his men would cover nobody.
        let least_odds = if fight.is_out_of_range {
            profile.overwhelming_odds
        } else {
            0.0
        };
        let is_possible =
            fight.men >= profile.min_flank_squad_size as usize && fight.has_open_flank;
        if is_possible && fight.odds >= least_odds && fight.plan != Plan::Flank {
            0.3
        } else {
            0.0
        }
    }

    fn duration(&self, fight: &Assessment, profile: &Profile) -> f32 {
        if fight.men > 1 {
            profile.flank_time + fight.run_to_flank
        } else {
            0.0
        }
    }

    fn role(&self, index: usize, _: f32, _: &Profile) -> PlanRole {
        if index % 2 == 1 {
            PlanRole::Flanker
        } else {
            PlanRole::Covering
        }
    }
}

/// A place on the side of the enemy that has more room, unless both run into his friends.
pub fn open_side(me: Agent, beliefs: &Beliefs, enemy: Vec3) -> Option<Vec3> {
    let (here, profile) = (me.position(), me.profile);
    let front = front(me, enemy);
    let side = |angle: f32| {
        let ideal = enemy + turned(front, angle);
        let spot = me
            .ground()
            .nearest(ideal, front.length() / 2.0, me.layers());
        let is_open = (beliefs.threats(profile.flank_time, me.now)).all(|other| {
            distance_to_segment(other.report.position, here, ideal) > CLEARANCE * front.length()
        });
        let shortfall = spot.map_or(front.length(), |spot| flat_distance(spot, ideal));
        is_open.then_some((shortfall, spot.unwrap_or(ideal)))
    };
    let lean = lean(me);
    let sides = [lean, -lean].into_iter().filter_map(side);
    cheapest(sides, |&(shortfall, _)| shortfall).map(|(_, spot)| spot)
}

/// A place to one side of the enemy, open or not.
pub fn either_side(me: Agent, enemy: Vec3) -> Vec3 {
    me.beside(enemy, turned(front(me, enemy), lean(me)))
}

/// From the enemy toward him, as far as the flankers will be.
fn front(me: Agent, enemy: Vec3) -> Vec3 {
    let (heading, profile) = (direction(enemy, me.position()), me.profile);
    match profile.is_ranged() {
        true => heading * profile.attack_range * profile.flank_range_share,
        false => heading * NEAREST_PASS,
    }
}

/// Squads differ in which way they lean, so that an even choice is not always the same.
fn lean(me: Agent) -> f32 {
    let angle = me.profile.flank_angle_degrees.to_radians();
    if me.soldier.serial.is_multiple_of(2) {
        angle
    } else {
        -angle
    }
}
