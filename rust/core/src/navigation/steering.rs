//! Bending one man's velocity round his neighbours, and never into them.

use std::sync::LazyLock;

use glam::Vec3;

use super::give_way::Need;
use super::walker::{Place, Walker, allies};
use crate::base::geometry::{GOLDEN_ANGLE, flat, right_of, turned};

/// The sine and cosine of each turn to try. Right comes first and costs less, so that two who
/// meet agree.
static SWERVES: LazyLock<[(f32, f32); 8]> = LazyLock::new(|| {
    [18.0, -18.0, 38.0, -38.0, 62.0, -62.0, 88.0, -88.0]
        .map(|degrees: f32| libm::sincosf(degrees.to_radians()))
});
const LEFT_COST: f32 = 0.06;
/// The cost of changing his mind, which keeps him from dithering between two sides.
const FICKLE_COST: f32 = 0.25;
/// More than any danger, so that he slows or waits rather than dart from side to side.
const TURNING_BACK_COST: f32 = 2.0;
const SLOWING_COST: f32 = 0.45;
const LOOK_AHEAD_TIME: f32 = 1.2;
/// He aims to pass with this much to spare.
const COURTESY: f32 = 0.08;
/// Overlap shallower than this is left alone, so that men at rest stay at rest.
const HARMLESS_OVERLAP: f32 = 0.03;
const PARTING_SPEED: f32 = 1.5;
const BRUSHING_SPEED: f32 = 0.05;

/// The velocity nearest his wish that meets nobody soon. `has_room` tests a direction for ground.
pub fn swerve(
    me: &Walker,
    others: &[Walker],
    distance_left: f32,
    has_room: impl Fn(Vec3) -> bool,
) -> Vec3 {
    let speed = me.wish.length();
    let horizon = LOOK_AHEAD_TIME.min(distance_left / speed);
    let danger = |velocity: Vec3| {
        let soonest = allies(others)
            .map(|other| time_to_meet(me, velocity, other))
            .fold(horizon, f32::min);
        let urgency = 1.0 - soonest / horizon;
        1.5 * urgency * urgency + if soonest < horizon { 0.15 } else { 0.0 }
    };
    let danger_ahead = danger(me.wish);
    if danger_ahead == 0.0 {
        return me.wish;
    }
    let fickleness = |velocity: Vec3| {
        let turns_back = velocity.dot(me.velocity) < 0.0;
        FICKLE_COST * velocity.distance(me.velocity) / speed
            + if turns_back { TURNING_BACK_COST } else { 0.0 }
    };
    let mut best = (
        danger_ahead + fickleness(me.wish).min(2.0 * FICKLE_COST),
        me.wish,
    );
    let swerves = SWERVES.iter().map(|&(sin, cos)| {
        let side_cost = if sin < 0.0 { LEFT_COST } else { 0.0 };
        (
            1.0 - cos + side_cost,
            me.wish * cos + right_of(me.wish) * sin,
        )
    });
    for (price, velocity) in swerves.chain([(SLOWING_COST, me.wish / 2.0)]) {
        let least_cost = price + fickleness(velocity);
        if least_cost >= best.0 {
            continue;
        }
        let cost = least_cost + danger(velocity);
        if cost < best.0 && (price == SLOWING_COST || has_room(velocity / speed)) {
            best = (cost, velocity);
        }
    }
    best.1
}

/// Removes whatever part of a velocity would close more than his half of any gap.
pub fn keep_clear(me: &Walker, mut velocity: Vec3, others: &[Walker], delta: f32) -> Vec3 {
    for _ in 0..2 {
        for other in others {
            let (toward, excess) = closing(me, velocity, other, delta);
            velocity -= toward * excess.max(0.0);
        }
    }
    velocity
}

/// The share of a velocity that takes him into nobody. It is less than all once the ground has bent
/// it, or where he threads between two men and keeping clear of each turns him toward the other.
pub fn safe_share(me: &Walker, velocity: Vec3, others: &[Walker], delta: f32) -> f32 {
    // A player or a man on a link may have him pinned, and will not step back to let him out.
    let squeezes_by = |other: &Walker| match me.precedence.need {
        // Nobody is on a landing yet, and he may have no other way out from the end of a link.
        _ if other.place == Place::Landing => me.wish.dot(other.wish) > 0.0,
        Need::MakingWay => other.is_player(),
        Need::Crossing => other.place == Place::Link,
        _ => false,
    };
    let share_toward = |other: &Walker| {
        // Brushing past is allowed only while they do not overlap, or it would add up.
        let allowed = if me.gap_to(other) > -HARMLESS_OVERLAP {
            BRUSHING_SPEED
        } else {
            1e-3
        };
        let (toward, excess) = closing(me, velocity, other, delta);
        (excess > allowed).then(|| 1.0 - excess / velocity.dot(toward))
    };
    let in_the_way = others.iter().filter(|other| !squeezes_by(other));
    in_the_way.filter_map(share_toward).fold(1.0, f32::min)
}

/// The velocity that parts him from any ally he overlaps. His serial number picks a way out
/// of an exact overlap.
pub fn part(me: &Walker, serial: u32, others: &[Walker], delta: f32) -> Vec3 {
    let overlapping = allies(others).filter(|other| me.gap_to(other) < -HARMLESS_OVERLAP);
    let pushes = overlapping.map(|other| {
        let away = flat(me.position - other.position);
        let away = away
            .try_normalize()
            .unwrap_or_else(|| turned(Vec3::X, serial as f32 * GOLDEN_ANGLE));
        away * -me.gap_to(other) / delta / 2.0
    });
    pushes.sum::<Vec3>().clamp_length_max(PARTING_SPEED)
}

/// The direction of `other`, and by how much a velocity closes on him too fast.
fn closing(me: &Walker, velocity: Vec3, other: &Walker, delta: f32) -> (Vec3, f32) {
    let toward = flat(other.position - me.position).normalize_or_zero();
    // A pursuer may also take up the room that his quarry is leaving.
    let retreat = if other.is_enemy {
        other.velocity.dot(toward).max(0.0)
    } else {
        0.0
    };
    (
        toward,
        velocity.dot(toward) - retreat - me.gap_to(other).max(0.0) / delta / 2.0,
    )
}

fn time_to_meet(me: &Walker, velocity: Vec3, other: &Walker) -> f32 {
    let (offset, closing) = (
        flat(other.position - me.position),
        velocity - other.velocity,
    );
    let reach = me.radius + other.radius + COURTESY;
    let (along, speed_squared) = (offset.dot(closing), closing.length_squared());
    let discriminant = along * along - speed_squared * (offset.length_squared() - reach * reach);
    if along <= 1e-4 || discriminant <= 0.0 {
        return f32::INFINITY;
    }
    ((along - discriminant.sqrt()) / speed_squared).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Faction;

    #[test]
    fn he_slows_to_thread_between_two_men_and_stops_for_one_whom_he_touches() {
        let at = |x, z| Walker::bystander(Faction::default(), Vec3::new(x, 0.0, z), Vec3::ZERO);
        let (me, run, delta) = (at(0.0, 0.0), Vec3::Z * 4.5, 1.0 / 15.0);
        let pair = [at(-0.95, 0.38), at(0.93, 0.51)];
        let share = safe_share(&me, keep_clear(&me, run, &pair, delta), &pair, delta);
        assert!((0.5..1.0).contains(&share), "{share}");
        assert_eq!(safe_share(&me, run, &[at(0.0, 0.8)], delta), 0.0);
    }
}
